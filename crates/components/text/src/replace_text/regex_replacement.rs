//! What takes the place of a match: the replacement's expressions, then NiFi's rules for dollar signs, then Java's.

use std::borrow::Cow;

use jiff::Timestamp;
use millrace_api::{
    Scope,
    prelude::*,
    regex::{Groups, Replacement},
};

use super::values::Insertion;

pub struct RegexReplacement<'a> {
    regex: &'a Regex,
    value: &'a Insertion,
    file: &'a FlowFile,
    /// The evaluated value.
    text: &'a mut String,
    /// Whether `text` is to be inserted as it stands. `None` while it needs evaluating.
    is_literal: Option<bool>,
}

impl<'a> RegexReplacement<'a> {
    pub fn new(regex: &'a Regex, value: &'a Insertion, file: &'a FlowFile, buffer: &'a mut String) -> Self {
        Self { regex, value, file, text: buffer, is_literal: None }
    }

    /// Appends the replacement for the match in `searched` that `groups` holds.
    #[inline]
    pub fn expand(&mut self, searched: &str, groups: &Groups, out: &mut String) -> Result<()> {
        let is_literal = match self.is_literal {
            Some(is_literal) => is_literal,
            None => self.evaluate(searched, groups)?,
        };
        let replacement = if is_literal { Replacement::literal(self.text) } else { Replacement::new(self.text) };
        Ok(replacement.expand(self.regex, searched, groups, out)?)
    }

    fn evaluate(&mut self, searched: &str, groups: &Groups) -> Result<bool> {
        let group_count = self.regex.group_count();
        self.text.clear();
        let scope = WithGroups { file: self.file, searched, groups, group_count };
        self.value.write_escaped(&scope, self.text, &escape_references)?;
        if let Some(dollar) = first_missing_group(self.text, group_count) {
            self.text.insert(dollar, '\\');
        }
        let is_literal = self.text.as_bytes().windows(2).any(|pair| pair[0] == b'$' && !pair[1].is_ascii_digit());
        self.is_literal = self.value.constant().map(|_| is_literal);
        Ok(is_literal)
    }
}

/// The offset of each `$` that a digit follows.
fn references(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'$', bytes).filter(|dollar| bytes.get(dollar + 1).is_some_and(u8::is_ascii_digit))
}

/// Keeps a `$1` in the result of an expression from standing for a group.
fn escape_references(result: &str, out: &mut String) {
    let mut copied = 0;
    for dollar in references(result) {
        out.extend([&result[copied..dollar], "\\"]);
        copied = dollar;
    }
    out.push_str(&result[copied..]);
}

/// The reference to a missing group that NiFi forgives, and takes as plain text.
///
/// It forgives only the first, only if there are groups at all, and only after a character that is neither a
/// backslash nor part of a reference that it has looked at.
fn first_missing_group(text: &str, group_count: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut looked_to = 0;
    references(text).find(|&dollar| {
        if dollar == looked_to || bytes[dollar - 1] == b'\\' {
            return false;
        }
        looked_to = dollar + 1 + bytes[dollar + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        group_count > 0 && usize::from(bytes[dollar + 1] - b'0') > group_count
    })
}

/// A FlowFile's attributes, and the groups of a match as `$0`, `$1` and so on.
struct WithGroups<'a> {
    file: &'a FlowFile,
    searched: &'a str,
    groups: &'a Groups,
    group_count: usize,
}

impl Scope for WithGroups<'_> {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        match name.strip_prefix('$').and_then(|number| number.parse().ok()) {
            Some(group) if group <= self.group_count => self.groups.get(self.searched, group).map(Cow::Borrowed),
            _ => Scope::get(self.file, name),
        }
    }

    fn names(&self) -> Vec<String> {
        (0..=self.group_count).map(|group| format!("${group}")).chain(self.file.names()).collect()
    }

    fn now(&self) -> Timestamp {
        self.file.now()
    }
}
