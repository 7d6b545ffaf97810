//! The two Java framings of Snappy, in which each block follows its length as four big-endian bytes.

use std::io::{BufRead, Read, Seek, Write};

use millrace_api::prelude::*;

use crate::input::{read_array, read_bytes};

/// A stream in the standard framing that has no content. The library writes nothing for it, which others cannot read.
pub const EMPTY_FRAMED: &[u8] = b"\xff\x06\0\0sNaPpY";

/// A mark of eight bytes, the version, and the oldest version that can read it.
const JAVA_HEADER: [u8; 16] = *b"\x82SNAPPY\0\0\0\0\x01\0\0\0\x01";
const BLOCK: u64 = 32 * 1024;
/// A block is decompressed in memory.
const MAX_BLOCK: u64 = 256 << 20;

pub fn write_java_stream(input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
    out.write_all(&JAVA_HEADER)?;
    write_blocks(input, out, false)
}

pub fn write_hadoop_blocks(input: &mut dyn BufRead, out: &mut dyn Write) -> Result<()> {
    write_blocks(input, out, true)
}

fn write_blocks(input: &mut dyn BufRead, out: &mut dyn Write, with_plain_length: bool) -> Result<()> {
    let (mut encoder, mut plain, mut packed) = (snap::raw::Encoder::new(), Vec::new(), Vec::new());
    while input.take(BLOCK).read_to_end(&mut plain)? > 0 {
        packed.resize(snap::raw::max_compress_len(plain.len()), 0);
        let length = encoder.compress(&plain, &mut packed)?;
        if with_plain_length {
            out.write_all(&(plain.len() as u32).to_be_bytes())?;
        }
        out.write_all(&(length as u32).to_be_bytes())?;
        out.write_all(&packed[..length])?;
        plain.clear();
    }
    Ok(())
}

/// Reads all of the input. Without the header, it is one bare block.
pub fn read_java_stream(input: &mut (impl BufRead + Seek), out: &mut dyn Write) -> Result<()> {
    let has_header = read_array::<8>(input).is_ok_and(|mark| mark == JAVA_HEADER[..8]);
    input.rewind()?;
    if !has_header {
        let mut block = Vec::new();
        input.take(MAX_BLOCK + 1).read_to_end(&mut block)?;
        return read_block(&block, out);
    }
    while !input.fill_buf()?.is_empty() {
        let start = read_array(input)?;
        if start == JAVA_HEADER[..4] {
            read_array::<12>(input)?;
        } else {
            let length = u64::from(u32::from_be_bytes(start));
            read_block(&read_bytes(input, length.min(MAX_BLOCK + 1))?, out)?;
        }
    }
    Ok(())
}

fn read_block(block: &[u8], out: &mut dyn Write) -> Result<()> {
    if snap::raw::decompress_len(block)?.max(block.len()) as u64 > MAX_BLOCK {
        bail!("a block is larger than the limit of {}", DataSize(MAX_BLOCK));
    }
    Ok(out.write_all(&snap::raw::Decoder::new().decompress_vec(block)?)?)
}
