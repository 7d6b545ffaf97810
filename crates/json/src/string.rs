//! Escaping and unescaping the characters of JSON strings.

use std::borrow::Cow;

/// The place of the first quote, backslash or control character at or after `at`, or the end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn next_special(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    // Most strings are a few bytes long, where eight at a time inline beats a call into `memchr`.
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        // Flipping one bit moves the quote next to the control characters, so one range test finds both.
        let quote_or_control = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
        let backslash = (word ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
        let found = (quote_or_control | backslash) & !word & (ONES * 0x80);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    while bytes.get(at).is_some_and(|&byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        at += 1;
    }
    at
}

/// Appends `text` as a JSON string, escaping only what JSON requires.
#[inline]
pub fn write_string(out: &mut String, text: &str) {
    out.push('"');
    write_escaped(out, text);
    out.push('"');
}

#[inline]
fn write_escaped(out: &mut String, mut text: &str) {
    loop {
        let (plain, rest) = text.split_at(next_special(text.as_bytes(), 0));
        out.push_str(plain);
        let Some(special) = rest.bytes().next() else { return };
        write_escape(out, special.into());
        text = &rest[1..];
    }
}

/// Spells each character beyond the Basic Multilingual Plane, such as an emoji, as a pair of escapes.
pub fn escape_supplementary(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for character in json.chars() {
        match character.encode_utf16(&mut [0; 2]) {
            [_] => out.push(character),
            pair => pair.iter().for_each(|&unit| write_escape(&mut out, unit)),
        }
    }
    out
}

/// Appends the escape for one UTF-16 unit.
fn write_escape(out: &mut String, unit: u16) {
    match unit {
        0x08 => out.push_str("\\b"),
        0x09 => out.push_str("\\t"),
        0x0A => out.push_str("\\n"),
        0x0C => out.push_str("\\f"),
        0x0D => out.push_str("\\r"),
        0x22 => out.push_str("\\\""),
        0x5C => out.push_str("\\\\"),
        _ => {
            out.push_str("\\u");
            out.extend([12, 8, 4, 0].map(|shift| char::from(b"0123456789ABCDEF"[usize::from(unit >> shift & 15)])));
        }
    }
}

/// The normal spelling of plain text.
pub(crate) fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    write_escaped(&mut out, text);
    out
}

/// Respells a string's characters as [`write_string`] would. Equal strings then have equal spellings, and half a
/// surrogate pair, which no Rust string can hold, survives as its escape.
pub(crate) fn normalize(raw: &str) -> String {
    let mut out = String::with_capacity(raw.len());
    decode(raw, |piece| match piece {
        Ok(text) => write_escaped(&mut out, text),
        Err(surrogate) => write_escape(&mut out, surrogate),
    });
    out
}

/// The text that a string's characters stand for; `None` if they hold half of a surrogate pair.
pub(crate) fn unescape(raw: &str) -> Option<Cow<'_, str>> {
    if !raw.contains('\\') {
        return Some(Cow::Borrowed(raw));
    }
    let (mut out, mut whole) = (String::with_capacity(raw.len()), true);
    decode(raw, |piece| match piece {
        Ok(text) => out.push_str(text),
        Err(_) => whole = false,
    });
    whole.then_some(Cow::Owned(out))
}

/// The string's UTF-16 units, by which Java measures and orders text.
pub(crate) fn utf16_units(raw: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(raw.len());
    decode(raw, |piece| match piece {
        Ok(text) => units.extend(text.encode_utf16()),
        Err(surrogate) => units.push(surrogate),
    });
    units
}

pub(crate) fn utf16_length(raw: &str) -> usize {
    let mut length = 0;
    decode(raw, |piece| length += piece.map_or(1, |text| text.encode_utf16().count()));
    length
}

/// Gives runs of text, and lone surrogates as errors. An unknown escape stands for its own character, as it does in
/// the strings of a path.
fn decode(mut raw: &str, mut piece: impl FnMut(Result<&str, u16>)) {
    while let Some((plain, escaped)) = raw.split_once('\\') {
        piece(Ok(plain));
        raw = &raw[plain.len()..];
        let units = [unicode_escape(raw), raw.get(6..).and_then(unicode_escape)];
        let character = match char::decode_utf16(units.into_iter().map_while(|unit| unit)).next() {
            Some(decoded) => {
                raw = &raw[6 * decoded.as_ref().map_or(1, |character| character.len_utf16())..];
                decoded.map_err(|error| error.unpaired_surrogate())
            }
            None => {
                let mut rest = escaped.chars();
                let letter = rest.next();
                raw = rest.as_str();
                Ok(match letter {
                    Some('b') => '\u{8}',
                    Some('f') => '\u{C}',
                    Some('n') => '\n',
                    Some('r') => '\r',
                    Some('t') => '\t',
                    other => other.unwrap_or('\\'),
                })
            }
        };
        match character {
            Ok(character) => piece(Ok(character.encode_utf8(&mut [0; 4]))),
            Err(surrogate) => piece(Err(surrogate)),
        }
    }
    piece(Ok(raw));
}

fn unicode_escape(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()
}
