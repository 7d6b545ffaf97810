//! The two ways an expression goes wrong: when it is compiled and when it is evaluated.

/// How many characters of the line are shown on each side of the caret.
const CONTEXT: usize = 60;

/// A property value that is not valid Expression Language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub message: String,
    /// The byte offset of the offending character in the compiled text.
    pub offset: usize,
}

impl SyntaxError {
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), offset }
    }

    /// The message, then the offending line of `source` with a caret under the character.
    pub fn render(&self, source: &str) -> String {
        let (before, after) = source.split_at(source.floor_char_boundary(self.offset));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let hidden = before.chars().count().saturating_sub(CONTEXT);
        let before: String = before.chars().skip(hidden).collect();
        let after: String = after.lines().next().unwrap_or_default().chars().take(CONTEXT).collect();
        let indent: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
        format!("{}\n{before}{after}\n{indent}^", self.message)
    }
}

/// An expression that has no answer for the values it was given.
// Boxed so that it is one word, which keeps the evaluator's results small.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.function.map(|name| format!("{name}(): ")).unwrap_or_default(), .0.message)]
pub struct EvaluationError(Box<Failure>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Failure {
    function: Option<&'static str>,
    message: String,
}

impl EvaluationError {
    #[cold]
    pub(crate) fn new(message: impl std::fmt::Display) -> Self {
        Self(Box::new(Failure { function: None, message: message.to_string() }))
    }

    /// Names the function that failed, unless an inner one is named already.
    #[cold]
    pub(crate) fn within(mut self, function: &'static str) -> Self {
        self.0.function.get_or_insert(function);
        self
    }
}

pub(crate) type Result<T, E = EvaluationError> = std::result::Result<T, E>;

/// Quotes a user's text for a message, cut short if it is long.
pub(crate) fn excerpt(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(CONTEXT)];
    format!(
        "\"{}{}\"",
        shown.replace('\n', "\\n").replace('\r', "\\r"),
        if shown.len() < text.len() { "…" } else { "" }
    )
}
