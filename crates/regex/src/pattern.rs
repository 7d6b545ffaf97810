//! A compiled regular expression, with the operations of Java's `Pattern` and `Matcher`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use crate::program::Program;
use crate::syntax::{self, Anchor, Group, Node, Syntax};
use crate::{Flags, Groups, MatchError, PatternError, Replacement};

/// A regular expression in Java's syntax. Clones share the compiled code, and threads match without locking.
#[derive(Clone)]
pub struct Regex(Arc<Compiled>);

struct Compiled {
    source: String,
    flags: Flags,
    /// The name of each capturing group, from group 1.
    names: Vec<Option<String>>,
    anywhere: Program,
    whole: OnceLock<Result<Program, String>>,
    /// For patterns with `\G`, which stays at an empty match although the next must start later.
    after_empty: Option<Program>,
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Self, PatternError> {
        Self::with_flags(pattern, Flags::NONE)
    }

    pub fn with_flags(pattern: &str, flags: Flags) -> Result<Self, PatternError> {
        let Syntax { root, names } = syntax::parse(pattern, flags)?;
        let compile = |root| Program::new(root, names.len()).map_err(|reason| PatternError { reason, position: 0 });
        let moved_on = Node::Group(Group::Ahead { negated: true }, Box::new(Node::Anchor(Anchor::PreviousMatchEnd)));
        let after_empty = root.uses_previous_match().then(|| compile(Node::Sequence(vec![moved_on, root.clone()])));
        let (after_empty, anywhere) = (after_empty.transpose()?, compile(root)?);
        let source = pattern.to_owned();
        Ok(Self(Arc::new(Compiled { source, flags, names, anywhere, whole: OnceLock::new(), after_empty })))
    }

    /// A pattern that matches exactly `text`, as `Pattern.quote` writes it.
    pub fn quote(text: &str) -> String {
        format!(r"\Q{}\E", text.replace(r"\E", r"\E\\E\Q"))
    }

    /// The pattern as it was written.
    pub fn as_str(&self) -> &str {
        &self.0.source
    }

    pub fn flags(&self) -> Flags {
        self.0.flags
    }

    /// The number of capturing groups, not counting group 0.
    pub fn group_count(&self) -> usize {
        self.0.names.len()
    }

    /// The number and name of each named group, in order.
    pub fn group_names(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(&self.0.names).filter_map(|(group, name)| Some((group, name.as_deref()?)))
    }

    /// The number of the group called `name`.
    pub fn group_index(&self, name: &str) -> Option<usize> {
        self.group_names().find_map(|(group, candidate)| (candidate == name).then_some(group))
    }

    /// Whether the whole of `text` matches.
    pub fn matches(&self, text: &str) -> Result<bool, MatchError> {
        with_spare_groups(|groups| self.matches_into(text, groups))
    }

    /// Like [`Self::matches`], and records the groups.
    pub fn matches_into(&self, text: &str, groups: &mut Groups) -> Result<bool, MatchError> {
        let whole = self.0.whole.get_or_init(|| {
            let root = self.0.anywhere.root().clone();
            let anchored = vec![Node::Anchor(Anchor::TextStart), root, Node::Anchor(Anchor::TextEnd)];
            Program::new(Node::Sequence(anchored), self.group_count())
        });
        whole.as_ref().map_err(|reason| MatchError::Engine(reason.clone()))?.search(text, 0, groups)
    }

    /// The byte range of the first match in `text`.
    pub fn find(&self, text: &str) -> Result<Option<Range<usize>>, MatchError> {
        with_spare_groups(|groups| self.find_into(text, groups).map(|_| groups.range(0)))
    }

    /// Finds the first match in `text` and records its groups.
    pub fn find_into(&self, text: &str, groups: &mut Groups) -> Result<bool, MatchError> {
        self.find_after(text, None, groups)
    }

    /// Finds the match after the one in `groups`, or the first if `groups` holds none.
    pub fn find_next(&self, text: &str, groups: &mut Groups) -> Result<bool, MatchError> {
        self.find_after(text, groups.range(0), groups)
    }

    /// The byte range of every match. An empty match may directly follow one that is not empty.
    pub fn find_iter<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Result<Range<usize>, MatchError>> + 'a {
        let next = move |previous| {
            with_spare_groups(|groups| self.find_after(text, previous, groups).map(|_| groups.range(0))).transpose()
        };
        std::iter::successors(next(None), move |previous| next(Some(previous.clone().ok()?)))
    }

    fn find_after(&self, text: &str, previous: Option<Range<usize>>, groups: &mut Groups) -> Result<bool, MatchError> {
        let start = match previous {
            None => 0,
            Some(previous) if !previous.is_empty() => previous.end,
            Some(previous) if previous.end < text.len() => match &self.0.after_empty {
                Some(program) => return program.search(text, previous.end, groups),
                None => text.ceil_char_boundary(previous.end + 1),
            },
            Some(_) => {
                groups.clear();
                return Ok(false);
            }
        };
        self.0.anywhere.search(text, start, groups)
    }

    /// Splits `text` around matches, as `String.split` does.
    ///
    /// A positive `limit` caps the number of pieces. Zero drops empty pieces at the end, and a negative one keeps them.
    pub fn split<'t>(&self, text: &'t str, limit: i32) -> Result<Vec<&'t str>, MatchError> {
        let most_cuts = if limit > 0 { limit as usize - 1 } else { usize::MAX };
        let cuts = self.find_iter(text).filter(|cut| cut != &Ok(0..0)).take(most_cuts);
        let (mut pieces, mut start) = (Vec::new(), 0);
        for cut in cuts {
            let cut = cut?;
            pieces.push(&text[start..cut.start]);
            start = cut.end;
        }
        pieces.push(&text[start..]);
        while limit == 0 && !text.is_empty() && pieces.pop_if(|piece| piece.is_empty()).is_some() {}
        Ok(pieces)
    }

    pub fn replace_first<'t>(&self, text: &'t str, replacement: Replacement) -> Result<Cow<'t, str>, MatchError> {
        self.replace(text, 1, replacement)
    }

    pub fn replace_all<'t>(&self, text: &'t str, replacement: Replacement) -> Result<Cow<'t, str>, MatchError> {
        self.replace(text, usize::MAX, replacement)
    }

    fn replace<'t>(&self, text: &'t str, limit: usize, replacement: Replacement) -> Result<Cow<'t, str>, MatchError> {
        with_spare_groups(|groups| {
            let mut output = String::new();
            let replaced = self.replace_with(text, limit, groups, &mut output, |groups, output| {
                replacement.expand(self, text, groups, output)
            })?;
            Ok(if replaced == 0 { Cow::Borrowed(text) } else { Cow::Owned(output) })
        })
    }

    /// Appends `text` to `output`, with what `replace` appends in place of each of the first `limit` matches.
    ///
    /// Returns the number of matches replaced. If there is none, nothing is appended.
    pub fn replace_with<E: From<MatchError>>(
        &self,
        text: &str,
        limit: usize,
        groups: &mut Groups,
        output: &mut String,
        mut replace: impl FnMut(&Groups, &mut String) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut replaced, mut copied) = (0, 0);
        groups.clear();
        while replaced < limit
            && self.find_next(text, groups)?
            && let Some(found) = groups.range(0)
        {
            if replaced == 0 {
                output.reserve(text.len());
            }
            output.push_str(&text[copied..found.start]);
            replace(groups, output)?;
            (replaced, copied) = (replaced + 1, found.end);
        }
        if replaced > 0 {
            output.push_str(&text[copied..]);
        }
        Ok(replaced)
    }
}

/// Lends this thread's buffer to a search whose caller has none. `search` must not borrow it again.
fn with_spare_groups<T>(search: impl FnOnce(&mut Groups) -> T) -> T {
    thread_local!(static SPARE: RefCell<Groups> = const { RefCell::new(Groups::new()) });
    SPARE.with_borrow_mut(search)
}

impl FromStr for Regex {
    type Err = PatternError;

    fn from_str(pattern: &str) -> Result<Self, PatternError> {
        Self::new(pattern)
    }
}

impl fmt::Display for Regex {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl fmt::Debug for Regex {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Regex").field(&self.as_str()).finish()
    }
}
