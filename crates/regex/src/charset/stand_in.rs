//! Carries undecodable bytes through an edit of the text around them.
//!
//! Each such byte becomes one of the last 256 code points, which are for private use, and is turned back afterwards.
//! A pattern that names U+FFFD, which Java would have put there, matches these too.

use std::borrow::Cow;

pub(crate) const FIRST: u32 = 0x10_FF00;

pub(super) fn for_byte(byte: u8) -> char {
    char::from_u32(FIRST + u32::from(byte)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub(super) fn byte_of(character: char) -> Option<u8> {
    u32::from(character).checked_sub(FIRST)?.try_into().ok()
}

/// Reads UTF-8. The result is borrowed if that is valid; otherwise it holds stand-ins, and needs [`restore`].
pub fn from_utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match byte_of(character) {
                // A real character that looks like a stand-in is carried as its bytes.
                Some(_) => text.extend(character.encode_utf8(&mut [0; 4]).bytes().map(for_byte)),
                None => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(for_byte));
    }
    text.into()
}

/// Appends `text` as UTF-8, with the original byte for each stand-in.
pub fn restore(text: &str, output: &mut Vec<u8>) {
    for character in text.chars() {
        match byte_of(character) {
            Some(byte) => output.push(byte),
            None => output.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
