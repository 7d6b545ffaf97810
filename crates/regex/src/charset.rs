//! Java's character sets.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// A character set, by Java's names and with Java's meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(&'static encoding_rs::Encoding);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CharsetError {
    #[error("`{0}` is not a known character set")]
    Unknown(String),
    #[error("the content is not valid {0}")]
    Undecodable(&'static str),
}

impl Charset {
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    pub fn for_name(name: &str) -> Result<Self, CharsetError> {
        encoding_rs::Encoding::for_label(name.as_bytes()).map(Self).ok_or_else(|| CharsetError::Unknown(name.into()))
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub fn is_utf8(self) -> bool {
        self == Self::UTF_8
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, CharsetError> {
        self.0.decode_without_bom_handling_and_without_replacement(bytes).ok_or(CharsetError::Undecodable(self.name()))
    }

    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, CharsetError> {
        Ok(self.0.encode(text).0)
    }
}

impl Default for Charset {
    fn default() -> Self {
        Self::UTF_8
    }
}

impl FromStr for Charset {
    type Err = CharsetError;

    fn from_str(name: &str) -> Result<Self, CharsetError> {
        Self::for_name(name)
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
