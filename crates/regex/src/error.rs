//! What can go wrong when a pattern is compiled or matched.

/// A pattern that is not a valid regular expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} at character {} of the regular expression", .position + 1)]
pub struct PatternError {
    /// What is wrong.
    pub reason: String,
    /// Where it is wrong, in characters from 0.
    pub position: usize,
}

/// A search or replacement that could not be finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    #[error("the regular expression backtracks too much on this text; avoid repeats within repeats, as in (a+)+")]
    TooManySteps,
    #[error("the regular expression repeats a group too often on this text; repeat a character class instead")]
    TooDeep,
    #[error("the regular expression could not be run: {0}")]
    Engine(String),
    #[error("the replacement {0}")]
    Replacement(String),
}
