//! Numbers, IP addresses and ISO times are most of the attribute values that differ between FlowFiles. They need only
//! sixteen characters, so they are stored two to a byte.

const ALPHABET: &[u8; 16] = b"0123456789.-:TZ ";
const SHORTEST: usize = 3;
pub const LONGEST: usize = 32;
const OUTSIDE: u8 = 0x10;

const CODES: [u8; 256] = {
    let (mut codes, mut code) = ([OUTSIDE; 256], 0);
    while code < ALPHABET.len() {
        codes[ALPHABET[code] as usize] = code as u8;
        code += 1;
    }
    codes
};

const PAIRS: [[u8; 2]; 256] = {
    let (mut pairs, mut byte) = ([[0; 2]; 256], 0);
    while byte < pairs.len() {
        pairs[byte] = [ALPHABET[byte & 0xF], ALPHABET[byte >> 4]];
        byte += 1;
    }
    pairs
};

/// The packed text, in as many bytes as half its length, rounded up. `None` if it has to stay as it is.
#[inline]
pub fn pack(text: &[u8]) -> Option<[u8; LONGEST / 2]> {
    let code = |byte: u8| CODES[usize::from(byte)];
    if !(SHORTEST..=LONGEST).contains(&text.len()) || code(text[0]) == OUTSIDE {
        return None;
    }
    let (mut packed, pairs) = ([0; LONGEST / 2], text.as_chunks().0);
    let mut seen = code(text[text.len() - 1]);
    packed[(text.len() - 1) / 2] = seen;
    for (byte, &[low, high]) in packed.iter_mut().zip(pairs) {
        (*byte, seen) = (code(low) | code(high) << 4, seen | code(low) | code(high));
    }
    (seen & OUTSIDE == 0).then_some(packed)
}

#[inline]
pub fn unpack(packed: &[u8]) -> [u8; LONGEST] {
    let mut text = [0; LONGEST];
    for (pair, &byte) in text.as_chunks_mut().0.iter_mut().zip(packed) {
        *pair = PAIRS[usize::from(byte)];
    }
    text
}
