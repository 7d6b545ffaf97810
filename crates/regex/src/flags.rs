//! The flags of `java.util.regex.Pattern`.

use std::ops::{BitOr, BitOrAssign};

/// A set of matching options, combined with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u16);

impl Flags {
    pub const NONE: Self = Self(0);
    /// `(?d)`: only a line feed ends a line.
    pub const UNIX_LINES: Self = Self(1);
    /// `(?i)`: ASCII letters match in either case.
    pub const CASE_INSENSITIVE: Self = Self(2);
    /// `(?x)`: white space and `#` comments in the pattern are skipped.
    pub const COMMENTS: Self = Self(4);
    /// `(?m)`: `^` and `$` match at every line.
    pub const MULTILINE: Self = Self(8);
    /// The pattern is plain text.
    pub const LITERAL: Self = Self(16);
    /// `(?s)`: `.` matches line endings too.
    pub const DOTALL: Self = Self(32);
    /// `(?u)`: `CASE_INSENSITIVE` covers all of Unicode.
    pub const UNICODE_CASE: Self = Self(64);
    /// An accented letter matches whether it is composed or decomposed.
    pub const CANON_EQ: Self = Self(128);
    /// `(?U)`: `\w`, `\d`, `\s`, `\b` and the POSIX classes cover all of Unicode. Implies `UNICODE_CASE`.
    pub const UNICODE_CHARACTER_CLASS: Self = Self(256);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Returns this set with `other` turned on or off.
    #[must_use]
    pub fn with(self, other: Self, on: bool) -> Self {
        Self(if on { self.0 | other.0 } else { self.0 & !other.0 })
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other, true)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
