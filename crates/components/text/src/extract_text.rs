//! ExtractText.

use std::{borrow::Cow, num::NonZeroUsize};

use millrace_api::{
    prelude::*,
    regex::{Flags, Groups},
};

use crate::search::Head;

const MOST_GROUPS: usize = 40;

/// Copies what regular expressions find in the content to attributes.
///
/// For a property called `x`, group 1 goes to both `x` and `x.1`, group 2 to `x.2`, and the whole match to `x.0`. A
/// group that is empty, or takes no part in the match, sets nothing.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.ExtractText", tags("text", "regex", "extract", "attributes"))]
pub struct ExtractText {
    /// How the content is encoded. A byte that is not valid in it matches, and is copied, as U+FFFD.
    #[property("Character Set", default = "UTF-8")]
    charset: Charset,

    /// How much of the content is searched. The rest is passed on unseen.
    #[property("Maximum Buffer Size", default = "1 MB")]
    buffer_size: DataSize,

    /// A longer group is cut to this many characters. One beyond U+FFFF counts as two.
    #[property("Maximum Capture Group Length", default = "1024")]
    longest_group: NonZeroUsize,

    #[property(flatten)]
    options: MatchOptions,

    /// Whether the whole match is copied too. If not, each regular expression needs a group.
    #[property("Include Capture Group 0", default = "true")]
    include_whole: bool,

    /// Whether to go on after the first match. Later matches continue the numbering, so with two groups the second
    /// match sets `x.3` and `x.4`. Named groups get the suffixes `.1`, `.2` and so on.
    #[property("Enable Repeating Capture Group", default = "false")]
    repeating: bool,

    /// Whether `(?<id>...)` goes to `x.id`, and the whole match to `x`. Every group then needs a name.
    #[property("Enable Named Groups", default = "false")]
    named: bool,

    /// A regular expression with at most 40 groups.
    #[property("Attribute name")]
    patterns: Dynamic<String>,

    #[state]
    extractors: Vec<Extractor>,
    #[state]
    groups: Groups,
}

#[derive(Properties)]
struct MatchOptions {
    /// Whether an accented letter matches both as one character and as a letter followed by combining marks.
    #[property("Enable Canonical Equivalence", default = "false")]
    canonical: bool,

    /// Whether ASCII letters match in either case, as with `(?i)`.
    #[property("Enable Case-insensitive Matching", default = "false")]
    ignore_case: bool,

    /// Whether white space and `#` comments in the pattern are skipped, as with `(?x)`.
    #[property("Permit Whitespace and Comments in Pattern", default = "false")]
    comments: bool,

    /// Whether `.` matches line endings too, as with `(?s)`.
    #[property("Enable DOTALL Mode", default = "false")]
    dot_all: bool,

    /// Whether the pattern is plain text.
    #[property("Enable Literal Parsing of the Pattern", default = "false")]
    literal: bool,

    /// Whether `^` and `$` match at every line, as with `(?m)`.
    #[property("Enable Multiline Mode", default = "false")]
    multiline: bool,

    /// Whether ignoring case covers all of Unicode, as with `(?u)`.
    #[property("Enable Unicode-aware Case Folding", default = "false")]
    unicode_case: bool,

    /// Whether `\w`, `\d`, `\s`, `\b` and the POSIX classes cover all of Unicode, as with `(?U)`.
    #[property("Enable Unicode Predefined Character Classes", default = "false")]
    unicode_classes: bool,

    /// Whether only a line feed ends a line, as with `(?d)`.
    #[property("Enable Unix Lines Mode", default = "false")]
    unix_lines: bool,
}

impl MatchOptions {
    fn flags(&self) -> Flags {
        Flags::NONE
            .with(Flags::CANON_EQ, self.canonical)
            .with(Flags::CASE_INSENSITIVE, self.ignore_case)
            .with(Flags::COMMENTS, self.comments)
            .with(Flags::DOTALL, self.dot_all)
            .with(Flags::LITERAL, self.literal)
            .with(Flags::MULTILINE, self.multiline)
            .with(Flags::UNICODE_CASE, self.unicode_case)
            .with(Flags::UNICODE_CHARACTER_CLASS, self.unicode_classes)
            .with(Flags::UNIX_LINES, self.unix_lines)
    }
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles that were given at least one attribute.
    #[route(announces_attributes)]
    Matched,
    /// FlowFiles that were given none.
    Unmatched,
}

struct Extractor {
    name: String,
    regex: Regex,
    /// The attribute for each group of the first match, from group 0.
    attributes: Vec<String>,
}

impl ExtractText {
    fn extractor(&self, name: &str, pattern: &str) -> Result<Extractor, Problem> {
        let regex = Regex::with_flags(pattern, self.options.flags()).map_err(Problem::new)?;
        let count = regex.group_count();
        if count > MOST_GROUPS {
            return Err(Problem::new(format_args!("it has {count} groups, and the limit is {MOST_GROUPS}")));
        } else if count == 0 && !self.include_whole {
            return Err(Problem::new("it needs a group in parentheses, as 'Include Capture Group 0' is false"));
        } else if self.named && regex.group_names().count() < count {
            return Err(Problem::new("with 'Enable Named Groups', each group must be (?<name>...) or (?:...)"));
        }
        let attributes = if self.named {
            let groups = regex.group_names().map(|(_, group)| format!("{name}.{group}"));
            [name.to_owned()].into_iter().chain(groups).collect()
        } else {
            (0..=count).map(|group| format!("{name}.{group}")).collect()
        };
        Ok(Extractor { name: name.to_owned(), regex, attributes })
    }

    /// Sets the attributes of one match, which has `earlier` matches before it, and says whether there were any.
    #[inline]
    fn copy_groups(&self, extractor: &Extractor, earlier: usize, text: &str, file: &mut FlowFile) -> bool {
        let Extractor { name, regex, attributes } = extractor;
        // Without groups the numbering never moves on, so each match takes the place of the first.
        let offset = earlier * if self.named { 1 } else { regex.group_count() };
        let mut copied = false;
        for (group, attribute) in attributes.iter().enumerate().skip(usize::from(!self.include_whole || offset > 0)) {
            let value = match self.groups.get(text, group) {
                Some(whole) if self.named && group == 0 => whole,
                Some(value) if !value.is_empty() => shorten(value, self.longest_group.get()),
                _ => continue,
            };
            let attribute: Cow<str> = match offset {
                0 => attribute.into(),
                _ if self.named => format!("{attribute}.{offset}").into(),
                _ => format!("{name}.{}", group + offset).into(),
            };
            file.set(&attribute, value);
            if (group, offset, self.named) == (1, 0, false) {
                file.set(name, value);
            }
            copied = true;
        }
        copied
    }
}

/// The start of `text` that fits in `units` UTF-16 code units.
#[inline]
fn shorten(text: &str, mut units: usize) -> &str {
    if text.len() <= units {
        return text;
    }
    let overflows = |character: char| units.checked_sub(character.len_utf16()).map(|left| units = left).is_none();
    &text[..text.find(overflows).unwrap_or(text.len())]
}

impl Transform for ExtractText {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        for (name, pattern) in self.patterns.iter() {
            if let Err(problem) = self.extractor(name, pattern) {
                problems.push(problem.of(name));
            }
        }
    }

    fn start(&mut self, _: &Handle) -> Result<()> {
        let extractors = self.patterns.iter().map(|(name, pattern)| self.extractor(name, pattern));
        self.extractors = extractors.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let head = Head::read(file, cx, self.buffer_size)?;
        let text = head.text(self.charset)?;
        let mut copied = false;
        for extractor in &self.extractors {
            self.groups.clear();
            for earlier in 0..if self.repeating { usize::MAX } else { 1 } {
                let found = extractor.regex.find_next(&text, &mut self.groups);
                if !found.with_context(|| format!("'{}'", extractor.name))? {
                    break;
                }
                copied |= self.copy_groups(extractor, earlier, &text, file);
            }
        }
        Ok(if copied { Route::Matched } else { Route::Unmatched })
    }
}
