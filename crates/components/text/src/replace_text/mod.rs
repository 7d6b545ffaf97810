//! ReplaceText: its settings, and how they choose an edit and what it is applied to.

mod by_line;
mod edit;
mod regex_replacement;
mod values;
mod variables;

use std::io::Write;

use memchr::memmem::Finder;
use millrace_api::{prelude::*, regex::Groups};

use self::{
    by_line::{LineByLine, Selection},
    edit::{Edit, EditBuffers},
    regex_replacement::RegexReplacement,
    values::{Insertion, Search},
};

const DEFAULT_SEARCH: &str = "(?s)(^.*$)";

/// Edits the content as text: replaces what a search finds, adds text before or after, or writes it anew.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.ReplaceText", tags("text", "regex", "replace", "edit"))]
pub struct ReplaceText {
    /// The kind of edit.
    #[property("Replacement Strategy", default = "Regex Replace")]
    strategy: Strategy,

    /// What to look for. In a regular expression, the result of an expression is matched as plain text.
    #[property(
        "Search Value",
        default = DEFAULT_SEARCH,
        when("Replacement Strategy", "Regex Replace", "Literal Replace")
    )]
    search: Search,

    /// The new text. With `Regex Replace`, `$1` stands for a group and `${'$1':toUpper()}` passes one to an
    /// expression. A backslash then makes the next character literal, even in the result of an expression, unless
    /// something other than a digit follows a `$`: that makes the whole value literal.
    #[property(
        "Replacement Value",
        default = "$1",
        when("Replacement Strategy", "Regex Replace", "Literal Replace", "Always Replace", "Prepend", "Append")
    )]
    replacement: Insertion,

    /// What goes before the text.
    #[property("Text to Prepend", required, when("Replacement Strategy", "Surround"))]
    prefix: Option<Insertion>,

    /// What goes after the text.
    #[property("Text to Append", required, when("Replacement Strategy", "Surround"))]
    suffix: Option<Insertion>,

    /// How the content is encoded. In UTF-8 and single-byte sets, invalid bytes pass through unchanged; in others the
    /// FlowFile fails. A character that the set lacks is written as `?` if it is in a value without expressions, and
    /// otherwise fails the FlowFile.
    #[property("Character Set", default = "UTF-8")]
    charset: Charset,

    /// The largest content that is searched as a whole, and the most characters in a line (8,192 are always allowed).
    #[property("Maximum Buffer Size", default = "1 MB")]
    buffer_size: DataSize,

    /// What each edit sees.
    #[property("Evaluation Mode", default = "Line-by-Line")]
    mode: Mode,

    /// Which lines are edited, when that is done line by line.
    #[property("Line-by-Line Evaluation Mode", default = "All")]
    selection: Selection,

    #[state]
    before: String,
    #[state]
    after: String,
    #[state]
    groups: Groups,
    #[state]
    buffers: EditBuffers,
    #[state]
    line: Vec<u8>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Strategy {
    /// Puts the replacement before the text.
    Prepend,
    /// Puts the replacement after the text, and before a line's ending.
    Append,
    /// Puts one text before and another after.
    Surround,
    /// Replaces each match of a regular expression. The search `.*` acts as `Always Replace`.
    #[choice("Regex Replace")]
    Regex,
    /// Replaces each occurrence of plain text.
    #[choice("Literal Replace")]
    Literal,
    /// Replaces all the text, except a line's ending.
    #[choice("Always Replace")]
    Always,
    /// Replaces `${name}` and `${name:-default}` in the content with attributes. `$${` gives a plain `${`.
    #[choice("Substitute Variables")]
    Variables,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mode {
    /// One line at a time, with its ending. The content may have any size.
    #[choice("Line-by-Line")]
    ByLine,
    /// The whole content.
    #[choice("Entire text")]
    Whole,
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles that were edited, or had nothing to replace.
    #[route(announces_content)]
    Success,
    /// FlowFiles that are too large for the buffer, or for which the replacement cannot be made.
    #[route(failure)]
    Failure,
}

impl ReplaceText {
    /// Whether the search is one that NiFi takes to mean "everything", without running it.
    fn searches_for_everything(&self) -> bool {
        let clears = self.mode == Mode::Whole && self.replacement.constant() == Some("");
        self.search.source() == ".*" || (clears && self.search.source() == DEFAULT_SEARCH)
    }

    /// Evaluates the new text: `after` for what is appended, and `before` for everything else.
    fn evaluate_insertions(&mut self, file: &FlowFile) -> Result<()> {
        self.before.clear();
        self.after.clear();
        match (self.strategy, &self.prefix, &self.suffix) {
            (Strategy::Prepend | Strategy::Always | Strategy::Literal, ..) => {
                self.replacement.write(file, &mut self.before)
            }
            (Strategy::Append, ..) => self.replacement.write(file, &mut self.after),
            (Strategy::Surround, Some(prefix), Some(suffix)) => {
                prefix.write(file, &mut self.before)?;
                suffix.write(file, &mut self.after)
            }
            _ => Ok(()),
        }
    }

    /// Adds to the content without reading it.
    fn surround(&self, content: &Content, cx: &mut Context) -> Result<Content> {
        cx.count_as_copied(content.len(), 0);
        cx.write(|out| {
            out.write_all(&self.charset.encode(&self.before)?)?;
            out.append(content)?;
            Ok(out.write_all(&self.charset.encode(&self.after)?)?)
        })
    }

    /// Returns the edited content, or `None` if there is nothing to change.
    fn edit(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Option<Content>> {
        let (regex, needle);
        let mut edit = match self.strategy {
            Strategy::Prepend | Strategy::Append | Strategy::Surround => {
                Edit::Surround { before: &self.before, after: &self.after }
            }
            Strategy::Always => Edit::Overwrite(&self.before),
            Strategy::Variables => Edit::Variables(file),
            Strategy::Literal => {
                needle = self.search.text(file)?;
                Edit::Literal { finder: &Finder::new(needle.as_bytes()), with: &self.before }
            }
            Strategy::Regex => {
                regex = self.search.regex(file)?;
                let with = RegexReplacement::new(&regex, &self.replacement, file, &mut self.after);
                Edit::Regex { regex: &regex, with, groups: &mut self.groups }
            }
        };
        if self.mode == Mode::ByLine {
            let by_line = LineByLine { charset: self.charset, selection: self.selection, longest: self.buffer_size };
            return by_line.edit(file.content(), cx, &mut edit, &mut self.line, &mut self.buffers).map(Some);
        }
        let bytes = cx.bytes(file.content(), self.buffer_size.0).context("'Maximum Buffer Size'")?;
        edit.apply_to_whole(&bytes, self.charset, &mut self.buffers, cx)
    }
}

impl Transform for ReplaceText {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        let problem = match self.strategy {
            Strategy::Regex => self.search.problem_as_regex(),
            Strategy::Literal => self.search.problem_as_text(),
            _ => None,
        };
        if let Some(problem) = problem {
            problems.push(problem.of("Search Value"));
        }
    }

    fn start(&mut self, _: &Handle) -> Result<()> {
        if self.strategy == Strategy::Regex && self.searches_for_everything() {
            self.strategy = Strategy::Always;
        }
        for insertion in [&mut self.replacement].into_iter().chain(&mut self.prefix).chain(&mut self.suffix) {
            insertion.fit_to(self.charset);
        }
        Ok(())
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        self.evaluate_insertions(file)?;
        let content = match (self.mode, self.strategy) {
            (Mode::Whole, Strategy::Always) => Some(cx.content(self.charset.encode(&self.before)?)?),
            (Mode::Whole, Strategy::Prepend | Strategy::Append | Strategy::Surround) => {
                Some(self.surround(file.content(), cx)?)
            }
            _ => self.edit(file, cx)?,
        };
        if let Some(content) = content {
            file.set_content(content);
        }
        Ok(Route::Success)
    }
}
