//! Java's regular expressions, replacement strings and character sets.
