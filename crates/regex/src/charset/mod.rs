//! Java's character sets. What cannot be converted is an error unless the caller asks for something else.

mod catalogue;
mod decoder;
mod encoder;
pub mod stand_in;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use catalogue::{Codec, Definition};
pub use decoder::{Decoder, Undecodable};
pub use encoder::Encoder;

/// A character set, by Java's names and with Java's meanings.
#[derive(Clone, Copy)]
pub struct Charset(&'static Definition);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CharsetError {
    #[error("`{0}` is not a known character set")]
    Unknown(String),
    #[error("the content is not valid {charset} at byte {offset}")]
    Undecodable { charset: Charset, offset: u64 },
    #[error("{charset} cannot represent the character {character:?}")]
    Unencodable { charset: Charset, character: char },
}

impl Charset {
    pub const UTF_8: Self = Self(&catalogue::UTF_8);

    /// Looks up a name or alias, in any case.
    pub fn for_name(name: &str) -> Result<Self, CharsetError> {
        catalogue::find(name).map(Self).ok_or_else(|| CharsetError::Unknown(name.into()))
    }

    /// Java's canonical name.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    pub fn is_utf8(self) -> bool {
        matches!(self.0.codec, Codec::Utf8)
    }

    /// Decodes a whole text. As in Java, a byte-order mark stays in the text for UTF-8, UTF-16BE and UTF-16LE.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, CharsetError> {
        self.decode_with(bytes, Undecodable::Fail)
    }

    pub fn decode_with(self, bytes: &[u8], undecodable: Undecodable) -> Result<Cow<'_, str>, CharsetError> {
        if self.reads_as_utf8(bytes)
            && let Ok(text) = str::from_utf8(bytes)
        {
            return Ok(text.into());
        }
        let mut text = String::new();
        self.decoder(undecodable).decode(bytes, true, &mut text)?;
        Ok(text.into())
    }

    /// Encodes a whole text. UTF-16 gets a byte-order mark, unless the text is empty.
    pub fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, CharsetError> {
        if self.reads_as_utf8(text.as_bytes()) {
            return Ok(text.as_bytes().into());
        }
        let mut bytes = Vec::new();
        self.encoder().encode(text, true, &mut bytes)?;
        Ok(bytes.into())
    }

    pub fn decoder(self, undecodable: Undecodable) -> Decoder {
        Decoder::new(self, undecodable)
    }

    pub fn encoder(self) -> Encoder {
        Encoder::new(self)
    }

    fn reads_as_utf8(self, bytes: &[u8]) -> bool {
        match &self.0.codec {
            Codec::Utf8 => true,
            Codec::SingleByte(table) => table.extends_ascii && bytes.is_ascii(),
            _ => false,
        }
    }
}

impl Default for Charset {
    fn default() -> Self {
        Self::UTF_8
    }
}

impl PartialEq for Charset {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Charset {}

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

impl fmt::Debug for Charset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
