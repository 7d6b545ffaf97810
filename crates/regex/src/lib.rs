//! Java's regular expressions, replacement strings and character sets.
//!
//! Patterns mean what they do in Java 21. Each is parsed here and run by PCRE2's just-in-time compiler. Where
//! backtracking grows costly, an automaton first skips the text that cannot match; a search that is still too costly
//! ends with a [`MatchError`].

mod backtracker;
mod charset;
mod error;
mod flags;
mod groups;
mod pattern;
mod program;
mod replacement;
mod scout;
mod syntax;
mod translate;

pub use charset::{Charset, CharsetError, Decoder, Encoder, Undecodable, stand_in};
pub use error::{MatchError, PatternError};
pub use flags::Flags;
pub use groups::Groups;
pub use pattern::Regex;
pub use replacement::Replacement;
