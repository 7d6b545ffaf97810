//! Turns text into bytes, a piece at a time.

use encoding_rs::EncoderResult;

use super::catalogue::{Codec, Order};
use super::{Charset, CharsetError, stand_in};

pub struct Encoder {
    charset: Charset,
    started: bool,
    /// Holds the shift state of a multi-byte set.
    library: Option<encoding_rs::Encoder>,
}

impl Encoder {
    pub(super) fn new(charset: Charset) -> Self {
        Self { charset, started: false, library: None }
    }

    /// Appends the bytes of the next `text`. Call it once with `last` set, with empty text if need be.
    pub fn encode(&mut self, mut text: &str, last: bool, bytes: &mut Vec<u8>) -> Result<(), CharsetError> {
        let charset = self.charset;
        let unencodable = |character| CharsetError::Unencodable { charset, character };
        let starts = !text.is_empty() && !std::mem::replace(&mut self.started, true);
        match &charset.0.codec {
            Codec::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Codec::Utf16 { order, marked } => {
                let units = (*marked && starts).then_some(0xFEFF).into_iter().chain(text.encode_utf16());
                bytes.extend(units.flat_map(if *order == Order::Big { u16::to_be_bytes } else { u16::to_le_bytes }));
            }
            Codec::Utf32(order) => {
                let to_bytes = if *order == Some(Order::Little) { u32::to_le_bytes } else { u32::to_be_bytes };
                bytes.extend(text.chars().map(u32::from).flat_map(to_bytes));
            }
            Codec::SingleByte(table) => {
                bytes.reserve(text.len());
                for character in text.chars() {
                    let byte = table.bytes.get(character as usize).copied().flatten();
                    bytes.push(byte.or_else(|| stand_in::byte_of(character)).ok_or_else(|| unencodable(character))?);
                }
            }
            Codec::MultiByte(encoding) => loop {
                bytes.reserve(text.len() + 16);
                let library = self.library.get_or_insert_with(|| encoding.new_encoder());
                match library.encode_from_utf8_to_vec_without_replacement(text, bytes, last) {
                    (EncoderResult::InputEmpty, _) => break,
                    (EncoderResult::OutputFull, read) => text = &text[read..],
                    (EncoderResult::Unmappable(character), _) => return Err(unencodable(character)),
                }
            },
        }
        Ok(())
    }
}
