//! Java's regular expressions, replacement strings and character sets.

mod backtracker;
mod charset;
mod error;
mod flags;
mod groups;
mod pattern;
mod replacement;

pub use charset::{Charset, CharsetError};
pub use error::{MatchError, PatternError};
pub use flags::Flags;
pub use groups::Groups;
pub use pattern::Regex;
pub use replacement::Replacement;
