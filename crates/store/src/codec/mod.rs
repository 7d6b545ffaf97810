//! The encodings of stored data. Numbers are LEB128, signed ones zigzagged, and text has its length in front.

mod digits;
pub mod frame;
pub mod records;
pub mod steps;

use std::{fmt::Display, io};

use crc_fast::{CrcAlgorithm, Digest};

/// The version of every format in a data folder. A folder of a later version is refused.
pub const FORMAT_VERSION: u8 = 1;

/// An error that means that stored bytes are not what was written.
pub fn damaged(what: impl Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.to_string())
}

/// CRC-32C of the bytes, which also depends on where they belong, so that stale or misplaced data never passes.
#[inline]
pub fn checksum(file: u64, place: u64, bytes: &[u8]) -> u32 {
    let seed = (file.rotate_left(40) ^ place).wrapping_add(FORMAT_VERSION.into()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mut digest = Digest::new(CrcAlgorithm::Crc32Iscsi);
    digest.update(bytes);
    digest.finalize() as u32 ^ (seed >> 32) as u32
}

pub trait Put {
    fn number(&mut self, number: u64);
    fn bytes(&mut self, bytes: &[u8]);

    #[inline]
    fn signed(&mut self, number: i64) {
        self.number((number << 1 ^ number >> 63) as u64);
    }

    /// Writes a number as its distance from `previous`, which it then replaces.
    #[inline]
    fn delta(&mut self, previous: &mut u64, number: u64) {
        self.signed(number.wrapping_sub(std::mem::replace(previous, number)) as i64);
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut put: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.number(items.len() as u64);
        items.for_each(|item| put(self, item));
    }
}

impl Put for Vec<u8> {
    #[inline]
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.push(number as u8);
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.extend_from_slice(bytes);
    }
}

/// Reads what [`Put`] wrote.
pub struct Input<'a>(pub &'a [u8]);

#[cold]
pub fn malformed() -> io::Error {
    damaged("stored data is malformed")
}

#[inline]
fn as_text(bytes: &[u8]) -> io::Result<&str> {
    str::from_utf8(bytes).map_err(|_| malformed())
}

impl<'a> Input<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> io::Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(malformed)
    }

    #[inline]
    pub fn byte(&mut self) -> io::Result<u8> {
        self.0.split_off_first().copied().ok_or_else(malformed)
    }

    #[inline]
    pub fn number(&mut self) -> io::Result<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(malformed())
    }

    #[inline]
    pub fn small<T: TryFrom<u64>>(&mut self) -> io::Result<T> {
        self.number()?.try_into().map_err(|_| malformed())
    }

    #[inline]
    pub fn signed(&mut self) -> io::Result<i64> {
        let number = self.number()?;
        Ok((number >> 1) as i64 ^ -((number & 1) as i64))
    }

    #[inline]
    pub fn delta(&mut self, previous: &mut u64) -> io::Result<u64> {
        *previous = previous.wrapping_add(self.signed()? as u64);
        Ok(*previous)
    }

    #[inline]
    pub fn bytes(&mut self) -> io::Result<&'a [u8]> {
        let count = self.small()?;
        self.take(count)
    }

    #[inline]
    pub fn text(&mut self) -> io::Result<&'a str> {
        as_text(self.bytes()?)
    }

    pub fn string(&mut self) -> io::Result<String> {
        self.text().map(str::to_owned)
    }

    pub fn list<T, C: FromIterator<T>>(&mut self, mut get: impl FnMut(&mut Self) -> io::Result<T>) -> io::Result<C> {
        (0..self.number()?).map(|_| get(self)).collect()
    }
}
