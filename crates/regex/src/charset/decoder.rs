//! Turns bytes into text, a piece at a time.

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use super::catalogue::{Codec, Order, Table};
use super::{Charset, CharsetError, stand_in};

/// What becomes of bytes that mean nothing in the character set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecodable {
    Fail,
    /// They read as U+FFFD. This is for searching: text decoded so must never replace the bytes.
    Mark,
    /// In a single-byte set they become [`stand_in`]s, which its encoder turns back. In any other they fail.
    StandIn,
}

pub struct Decoder {
    charset: Charset,
    undecodable: Undecodable,
    state: State,
    /// How many bytes have been read.
    offset: u64,
}

enum State {
    Library(encoding_rs::Decoder),
    SingleByte(&'static Table),
    Utf32 { order: Option<Order>, unit: u32 },
}

impl Decoder {
    pub(super) fn new(charset: Charset, undecodable: Undecodable) -> Self {
        let state = match &charset.0.codec {
            Codec::Utf8 => State::Library(UTF_8.new_decoder_without_bom_handling()),
            Codec::Utf16 { order, marked } => {
                let encoding = if *order == Order::Big { UTF_16BE } else { UTF_16LE };
                State::Library(if *marked {
                    encoding.new_decoder()
                } else {
                    encoding.new_decoder_without_bom_handling()
                })
            }
            Codec::Utf32(order) => State::Utf32 { order: *order, unit: 0 },
            Codec::SingleByte(table) => State::SingleByte(table),
            Codec::MultiByte(encoding) => State::Library(encoding.new_decoder_without_bom_handling()),
        };
        Self { charset, undecodable, state, offset: 0 }
    }

    /// Appends the text of the next `bytes`. Unless they are the `last`, they may end in the middle of a character.
    pub fn decode(&mut self, mut bytes: &[u8], last: bool, text: &mut String) -> Result<(), CharsetError> {
        let Self { charset, undecodable, state, offset } = self;
        let mark = |offset| match undecodable {
            Undecodable::Mark => Ok(char::REPLACEMENT_CHARACTER),
            _ => Err(CharsetError::Undecodable { charset: *charset, offset }),
        };
        match state {
            State::Library(decoder) => loop {
                text.reserve(bytes.len() + 16);
                let (result, read) = decoder.decode_to_string_without_replacement(bytes, text, last);
                bytes = &bytes[read..];
                *offset += read as u64;
                match result {
                    DecoderResult::InputEmpty => break,
                    DecoderResult::OutputFull => {}
                    DecoderResult::Malformed(bad, after) => {
                        text.push(mark(offset.saturating_sub((bad + after).into()))?)
                    }
                }
            },
            State::SingleByte(table) => {
                text.reserve(bytes.len());
                for &byte in bytes {
                    text.push(match table.characters[usize::from(byte)] {
                        Some(character) => character,
                        None if *undecodable == Undecodable::StandIn => stand_in::for_byte(byte),
                        None => mark(*offset)?,
                    });
                    *offset += 1;
                }
            }
            State::Utf32 { order, unit } => {
                for &byte in bytes {
                    *unit = *unit << 8 | u32::from(byte);
                    *offset += 1;
                    if *offset % 4 == 0 {
                        let guess = if unit.swap_bytes() == 0xFEFF { Order::Little } else { Order::Big };
                        let code = if *order.get_or_insert(guess) == Order::Big { *unit } else { unit.swap_bytes() };
                        if (*offset, code) != (4, 0xFEFF) {
                            text.push(char::from_u32(code).map_or_else(|| mark(*offset - 4), Ok)?);
                        }
                    }
                }
                if last && *offset % 4 != 0 {
                    text.push(mark(*offset - *offset % 4)?);
                }
            }
        }
        Ok(())
    }
}
