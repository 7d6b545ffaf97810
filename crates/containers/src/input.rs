//! Reading the fields of binary containers, where an early end means that the content was cut short.

use std::io::{self, Read};

use millrace_api::{Content, Error, Result};

pub fn cut_short() -> Error {
    Error::new("the content is cut short")
}

pub fn read_array<const N: usize>(input: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    match input.read_exact(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(cut_short()),
        Err(error) => Err(error.into()),
    }
}

/// Memory is taken as the bytes come, so a false `length` costs nothing.
pub fn read_bytes(input: &mut impl Read, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length.min(1 << 16) as usize);
    if (input.take(length).read_to_end(&mut bytes)? as u64) < length {
        return Err(cut_short());
    }
    Ok(bytes)
}

/// A range that the content itself states, and so may lie outside it.
pub fn stated_slice(content: &Content, start: u64, length: u64) -> Result<Content> {
    let end = start.checked_add(length).filter(|end| *end <= content.len()).ok_or_else(cut_short)?;
    Ok(content.slice(start..end))
}

pub fn skip(input: &mut impl Read, length: u64) -> Result<()> {
    if io::copy(&mut input.take(length), &mut io::sink())? < length {
        return Err(cut_short());
    }
    Ok(())
}
