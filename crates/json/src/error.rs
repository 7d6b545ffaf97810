//! What can go wrong with a document, a path, or a path on a document.

use crate::MAX_DEPTH;

/// The text is not JSON, or is past a limit.
#[derive(Debug, Clone, thiserror::Error)]
#[error("invalid JSON at byte {offset}: {fault}")]
pub struct JsonError {
    pub(crate) offset: u64,
    pub(crate) fault: Fault,
}

/// The cause of a [`JsonError`]. One byte, so that the scanner's results stay in registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the text ends too soon")]
    End,
    #[error("expected a value")]
    ExpectedValue,
    #[error("expected a name in double quotes")]
    ExpectedName,
    #[error("expected ':'")]
    ExpectedColon,
    #[error("expected ',' or a closing bracket")]
    ExpectedComma,
    #[error("malformed number")]
    Number,
    #[error("unknown escape in a string")]
    Escape,
    #[error("a string holds an unescaped line break or control character")]
    Control,
    #[error("a string holds half of a surrogate pair, which cannot be written as text")]
    LoneSurrogate,
    #[error("the bytes are not UTF-8")]
    Encoding,
    #[error("the text starts with a byte-order mark; save it as UTF-8 without one")]
    ByteOrderMark,
    #[error("the whole document is null")]
    NullDocument,
    #[error("more text follows the document, and would be lost")]
    Trailing,
    #[error("a string is longer than Max String Length")]
    LongString,
    #[error("arrays and objects nest more than {MAX_DEPTH} deep")]
    Deep,
}

/// The text is not a JsonPath.
#[derive(Debug, Clone, thiserror::Error)]
#[error("invalid JsonPath at character {}: {reason}", position + 1)]
pub struct PathError {
    /// How many characters come before the fault.
    pub position: usize,
    /// The same in bytes.
    pub offset: usize,
    pub reason: String,
}

/// A path gave no result on a valid document.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SelectError {
    #[error("the path is not in the document")]
    NotFound,
    #[error("a filter or operator was applied to the wrong kind of value")]
    WrongKind,
    #[error("there is no function named '{0}'")]
    UnknownFunction(Box<str>),
    #[error("the function needs an array that has the values it works on")]
    NoValues,
    #[error("a filter's pattern failed: {0}")]
    Pattern(Box<str>),
    #[error("the string holds half of a surrogate pair, which cannot be written as text")]
    LoneSurrogate,
}
