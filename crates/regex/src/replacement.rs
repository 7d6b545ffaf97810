//! Java's replacement strings.

use std::borrow::Cow;

use crate::{Groups, MatchError, Regex};

/// What takes the place of a match. As in Java, a malformed one is an error only once something matches.
#[derive(Clone, Copy, Debug)]
pub struct Replacement<'a> {
    text: &'a str,
    literal: bool,
}

impl<'a> Replacement<'a> {
    /// Text in which `$1` and `${name}` stand for groups, and a backslash makes the next character literal.
    pub fn new(text: &'a str) -> Self {
        Self { text, literal: false }
    }

    /// Text that is inserted as it stands.
    pub fn literal(text: &'a str) -> Self {
        Self { text, literal: true }
    }

    /// Escapes `text` so that [`Self::new`] inserts it as it stands, as `Matcher.quoteReplacement` does.
    pub fn quote(text: &str) -> Cow<'_, str> {
        if text.contains(['\\', '$']) { text.replace('\\', r"\\").replace('$', r"\$").into() } else { text.into() }
    }

    /// Appends the replacement for the match of `regex` in `text` that `groups` holds.
    pub fn expand(self, regex: &Regex, text: &str, groups: &Groups, output: &mut String) -> Result<(), MatchError> {
        let mut rest = self.text;
        while !self.literal
            && let Some(special) = rest.bytes().position(|byte| matches!(byte, b'\\' | b'$'))
        {
            output.push_str(&rest[..special]);
            let after = &rest[special + 1..];
            rest = if rest.as_bytes()[special] == b'$' {
                let (group, after) = group_reference(regex, after).map_err(MatchError::Replacement)?;
                output.push_str(groups.get(text, group).unwrap_or_default());
                after
            } else {
                let mut characters = after.chars();
                let escaped = characters.next();
                output.push(escaped.ok_or_else(|| MatchError::Replacement("ends in a lone backslash".into()))?);
                characters.as_str()
            };
        }
        output.push_str(rest);
        Ok(())
    }
}

/// Reads what follows a `$`, and returns the group that it names and the remaining text.
fn group_reference<'a>(regex: &Regex, text: &'a str) -> Result<(usize, &'a str), String> {
    if let Some(braced) = text.strip_prefix('{') {
        let (name, rest) = braced.split_once('}').ok_or("has a `${` without a `}`")?;
        let group = regex.group_index(name).ok_or_else(|| format!("uses ${{{name}}}, but no group has that name"))?;
        return Ok((group, rest));
    }
    let mut digits = text.bytes().take_while(u8::is_ascii_digit).map(|digit| usize::from(digit - b'0'));
    let mut group = digits.next().ok_or(r"has a `$` that names no group; write `\$` for a dollar sign")?;
    if group > regex.group_count() {
        return Err(format!("uses ${group}, but the regular expression has no such group"));
    }
    // Further digits belong to the number only while it still names a group.
    let mut length = 1;
    while let Some(longer) = digits.next().map(|digit| group * 10 + digit).filter(|&n| n <= regex.group_count()) {
        (group, length) = (longer, length + 1);
    }
    Ok((group, &text[length..]))
}
