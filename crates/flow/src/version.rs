//! NiFi release numbers.

use std::fmt;
use std::str::FromStr;

/// A NiFi release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct NifiVersion {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl NifiVersion {
    /// The release whose names the model uses.
    pub const CURRENT: Self = Self::new(2, 11, 0);

    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }

    pub fn is_nifi1(self) -> bool {
        self.major < 2
    }
}

impl Default for NifiVersion {
    fn default() -> Self {
        Self::CURRENT
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a NiFi version such as 2.11.0")]
pub struct InvalidVersion(String);

impl FromStr for NifiVersion {
    type Err = InvalidVersion;

    /// Accepts `2.3`, `2.0.0-M4` and vendors' longer forms such as `1.18.0.2.1.5.0-215`.
    fn from_str(text: &str) -> Result<Self, InvalidVersion> {
        let mut numbers = text.split(['.', '-']).map_while(|part| part.parse().ok());
        match (numbers.next(), numbers.next()) {
            (Some(major), Some(minor)) => Ok(Self::new(major, minor, numbers.next().unwrap_or(0))),
            _ => Err(InvalidVersion(text.into())),
        }
    }
}

impl TryFrom<String> for NifiVersion {
    type Error = InvalidVersion;

    fn try_from(text: String) -> Result<Self, InvalidVersion> {
        text.parse()
    }
}

impl fmt::Display for NifiVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}
