//! The compression formats, and the streaming conversion to and from each.

use std::io::{self, BufRead, Read, Seek, Write};

use flate2::Compression;
use liblzma::stream::{CONCATENATED, Check, Filters, LzmaOptions, Stream};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use millrace_api::prelude::*;
use zstd::zstd_safe::{CCtx, DCtx, ResetDirective};

use super::snappy;
use crate::input::{cut_short, read_array, skip};

/// Large enough for a decoder to work mostly in its fast loop, and small enough for the processor's cache.
const BUFFER: usize = 128 * 1024;
/// The most memory that the header of an LZMA or xz stream may ask for. Level 9 needs 65 MiB.
const MAX_LZMA_MEMORY: u64 = 1 << 30;
/// The dictionary size of each of xz's levels, as a power of two.
const LZMA_DICTIONARIES: [u32; 10] = [18, 20, 21, 22, 22, 23, 23, 24, 25, 26];
const LZMA_LEVEL: u32 = 5;

#[derive(Choice, Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// The format that the attribute `mime.type` names. With any other type the FlowFile passes unchanged, and with
    /// none it fails.
    #[choice("use mime.type attribute")]
    ByMimeType,
    /// `.gz`
    #[choice("gzip")]
    Gzip,
    /// Deflate in zlib's wrapper, `.zlib`. Like NiFi, it is labelled `application/gzip`.
    #[choice("deflate")]
    Deflate,
    /// `.bz2`
    #[choice("bzip2")]
    Bzip2,
    /// `.xz`
    #[choice("xz-lzma2")]
    Xz,
    /// The forerunner of xz, `.lzma`.
    #[choice("lzma")]
    Lzma,
    /// The stream format of snappy-java, `.snappy`. One bare Snappy block of up to 256 MB can be read too.
    #[choice("snappy")]
    Snappy,
    /// Hadoop's block format, `.snappy`. It can only be written.
    #[choice("snappy-hadoop")]
    SnappyHadoop,
    /// Snappy's standard framing, `.sz`.
    #[choice("snappy framed")]
    SnappyFramed,
    /// `.lz4`
    #[choice("lz4-framed")]
    Lz4,
    /// Zstandard, `.zst`.
    #[choice("zstd")]
    Zstd,
    /// `.br`
    #[choice("brotli")]
    Brotli,
}

impl Format {
    /// The format that a type names. One that names none leaves the format undecided.
    pub fn of(mime_type: &str) -> Self {
        match mime_type.strip_prefix("application/").unwrap_or_default() {
            "gzip" | "x-gzip" => Self::Gzip,
            "deflate" | "x-deflate" => Self::Deflate,
            "bzip2" | "x-bzip2" => Self::Bzip2,
            "x-xz" => Self::Xz,
            "x-lzma" => Self::Lzma,
            "x-snappy" => Self::Snappy,
            "x-snappy-hadoop" => Self::SnappyHadoop,
            "x-snappy-framed" => Self::SnappyFramed,
            "x-lz4-framed" => Self::Lz4,
            "zstd" => Self::Zstd,
            "x-brotli" => Self::Brotli,
            _ => Self::ByMimeType,
        }
    }

    /// The MIME type and the extension, if the format is decided.
    pub fn labels(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::ByMimeType => return None,
            Self::Gzip => ("application/gzip", ".gz"),
            Self::Deflate => ("application/gzip", ".zlib"),
            Self::Bzip2 => ("application/x-bzip2", ".bz2"),
            Self::Xz => ("application/x-xz", ".xz"),
            Self::Lzma => ("application/x-lzma", ".lzma"),
            Self::Snappy => ("application/x-snappy", ".snappy"),
            Self::SnappyHadoop => ("application/x-snappy-hadoop", ".snappy"),
            Self::SnappyFramed => ("application/x-snappy-framed", ".sz"),
            Self::Lz4 => ("application/x-lz4-framed", ".lz4"),
            Self::Zstd => ("application/zstd", ".zst"),
            Self::Brotli => ("application/x-brotli", ".br"),
        })
    }
}

/// The library's level 1 is a shortcut that compresses far less than zlib's, which its level 2 matches.
pub fn deflate_level(level: u32) -> Compression {
    Compression::new(if level == 1 { 2 } else { level })
}

/// Working memory, kept from one FlowFile to the next.
#[derive(Default)]
pub struct Codec {
    buffer: Vec<u8>,
    zstd_encoder: Option<CCtx<'static>>,
    zstd_decoder: Option<DCtx<'static>>,
}

impl Codec {
    /// `size` is that of the input. Windows are no larger than it, so that small content is quick to set up for.
    pub fn compress(
        &mut self,
        format: Format,
        level: u32,
        input: &mut dyn BufRead,
        size: u64,
        out: &mut dyn Write,
    ) -> Result<()> {
        match format {
            Format::ByMimeType => bail!("the format is not known"),
            Format::Gzip => feed(input, flate2::write::GzEncoder::new(out, deflate_level(level)))?.finish()?,
            Format::Deflate => feed(input, flate2::write::ZlibEncoder::new(out, deflate_level(level)))?.finish()?,
            Format::Bzip2 => {
                let blocks = bzip2::Compression::new((size / 80_000 + 1).min(9) as u32);
                feed(input, bzip2::write::BzEncoder::new(out, blocks))?.finish()?
            }
            Format::Xz => {
                let stream =
                    Stream::new_stream_encoder(Filters::new().lzma2(&lzma_options(level, size)?), Check::Crc64)?;
                feed(input, liblzma::write::XzEncoder::new_stream(out, stream))?.finish()?
            }
            Format::Lzma => {
                let stream = Stream::new_lzma_encoder(&lzma_options(LZMA_LEVEL, size)?)?;
                feed(input, liblzma::write::XzEncoder::new_stream(out, stream))?.finish()?
            }
            Format::Snappy => return snappy::write_java_stream(input, out),
            Format::SnappyHadoop => return snappy::write_hadoop_blocks(input, out),
            Format::SnappyFramed if size == 0 => return Ok(out.write_all(snappy::EMPTY_FRAMED)?),
            Format::SnappyFramed => return Ok(feed(input, snap::write::FrameEncoder::new(out))?.flush()?),
            Format::Lz4 => {
                let blocks = if size <= 1 << 16 { BlockSize::Max64KB } else { BlockSize::Max256KB };
                let frame = FrameInfo::new().block_size(blocks).content_checksum(true);
                feed(input, FrameEncoder::with_frame_info(frame, out))?.finish()?
            }
            Format::Zstd => {
                let context = self.zstd_encoder.get_or_insert_with(CCtx::create);
                context.reset(ResetDirective::SessionOnly).map_err(zstd_error)?;
                let mut encoder = zstd::Encoder::with_context(out, context);
                encoder.set_parameter(zstd::zstd_safe::CParameter::CompressionLevel(2 * level as i32))?;
                encoder.set_pledged_src_size(Some(size))?;
                encoder.include_checksum(true)?;
                feed(input, encoder)?.finish()?
            }
            Format::Brotli => {
                let lgwin = (size + 16).next_power_of_two().ilog2().clamp(10, 22) as i32;
                let (quality, size_hint) = (level as i32, size as usize);
                let options = brotli::enc::BrotliEncoderParams { quality, lgwin, size_hint, ..Default::default() };
                // Its writer would swallow an error in the last write.
                let encoder = brotli::CompressorReader::with_params(input, BUFFER.min(size_hint + 1), &options);
                return Ok(drain(encoder, out, &mut self.buffer)?);
            }
        };
        Ok(())
    }

    /// Decompresses streams until the input ends.
    pub fn decompress(&mut self, format: Format, input: &mut (impl BufRead + Seek), out: &mut dyn Write) -> Result<()> {
        // Some zstd writers leave nothing at all for empty content.
        if format != Format::Zstd && input.fill_buf()?.is_empty() {
            bail!("it is empty");
        }
        while !input.fill_buf()?.is_empty() {
            self.decompress_stream(format, input, out)?;
        }
        Ok(())
    }

    fn decompress_stream(
        &mut self,
        format: Format,
        input: &mut (impl BufRead + Seek),
        out: &mut dyn Write,
    ) -> Result<()> {
        let buffer = &mut self.buffer;
        let xz = |input, stream| liblzma::bufread::XzDecoder::new_stream(input, stream);
        let done = match format {
            Format::ByMimeType => bail!("the format is not known"),
            Format::Gzip => drain(flate2::bufread::GzDecoder::new(input), out, buffer),
            Format::Deflate => drain(flate2::bufread::ZlibDecoder::new(input), out, buffer),
            Format::Bzip2 => drain(bzip2::bufread::BzDecoder::new(input), out, buffer),
            Format::Xz => drain(xz(input, Stream::new_stream_decoder(MAX_LZMA_MEMORY, CONCATENATED)?), out, buffer),
            Format::Lzma => drain(xz(input, Stream::new_lzma_decoder(MAX_LZMA_MEMORY)?), out, buffer),
            Format::Snappy => return snappy::read_java_stream(input, out),
            Format::SnappyHadoop => bail!("that format can only be written"),
            Format::SnappyFramed => drain(snap::read::FrameDecoder::new(input), out, buffer),
            Format::Lz4 => {
                if let [0x50..=0x5f, 0x2a, 0x4d, 0x18] = read_array(input)? {
                    // A skippable frame, which holds no content.
                    let size = u32::from_le_bytes(read_array(input)?);
                    return skip(input, size.into());
                }
                input.seek_relative(-4)?;
                drain(FrameDecoder::new(input), out, buffer)
            }
            Format::Zstd => {
                let context = self.zstd_decoder.get_or_insert_with(DCtx::create);
                context.reset(ResetDirective::SessionOnly).map_err(zstd_error)?;
                drain(zstd::Decoder::with_context(input, context), out, buffer)
            }
            Format::Brotli => return read_brotli(input, out, buffer),
        };
        done.map_err(|error| if error.kind() == io::ErrorKind::UnexpectedEof { cut_short() } else { error.into() })
    }
}

/// Brotli's own reader reads ahead, and so would hide what follows the stream.
fn read_brotli(input: &mut dyn BufRead, out: &mut dyn Write, buffer: &mut Vec<u8>) -> Result<()> {
    use brotli::{BrotliResult, enc::StandardAlloc};

    buffer.resize(BUFFER, 0);
    let heap = StandardAlloc::default();
    let (mut state, mut total) = (brotli::BrotliState::new_strict(heap, heap, heap), 0);
    loop {
        let piece = input.fill_buf()?;
        let (mut unread, mut room, mut read, mut written) = (piece.len(), buffer.len(), 0, 0);
        let result = brotli::BrotliDecompressStream(
            &mut unread,
            &mut read,
            piece,
            &mut room,
            &mut written,
            buffer,
            &mut total,
            &mut state,
        );
        let at_end = piece.is_empty();
        input.consume(read);
        out.write_all(&buffer[..written])?;
        match result {
            BrotliResult::ResultSuccess => return Ok(()),
            BrotliResult::ResultFailure => bail!("the stream is not valid"),
            BrotliResult::NeedsMoreInput if at_end && written == 0 => return Err(cut_short()),
            BrotliResult::NeedsMoreInput | BrotliResult::NeedsMoreOutput => {}
        }
    }
}

fn lzma_options(level: u32, size: u64) -> Result<LzmaOptions> {
    let mut options = LzmaOptions::new_preset(level)?;
    options.dict_size(size.next_power_of_two().clamp(1 << 12, 1 << LZMA_DICTIONARIES[level as usize]) as u32);
    Ok(options)
}

fn zstd_error(code: usize) -> Error {
    Error::new(zstd::zstd_safe::get_error_name(code))
}

/// Writes all of the input to an encoder, which is returned to be finished.
fn feed<W: Write>(input: &mut dyn BufRead, mut encoder: W) -> io::Result<W> {
    loop {
        let piece = input.fill_buf()?;
        if piece.is_empty() {
            return Ok(encoder);
        }
        encoder.write_all(piece)?;
        let length = piece.len();
        input.consume(length);
    }
}

fn drain(mut source: impl Read, out: &mut dyn Write, buffer: &mut Vec<u8>) -> io::Result<()> {
    buffer.resize(BUFFER, 0);
    loop {
        match source.read(buffer)? {
            0 => return Ok(()),
            count => out.write_all(&buffer[..count])?,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Cursor};

    use super::*;

    fn readable_formats() -> impl Iterator<Item = Format> {
        let formats = Format::CHOICES.iter().map(|choice| Format::parse(choice.value).unwrap());
        formats.filter(|format| !matches!(format, Format::ByMimeType | Format::SnappyHadoop))
    }

    fn text(lines: u64) -> Vec<u8> {
        (0..lines).flat_map(|line| format!("{} mill race\n", line * line * 7919).into_bytes()).collect()
    }

    fn compress(codec: &mut Codec, format: Format, level: u32, plain: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        codec.compress(format, level, &mut &*plain, plain.len() as u64, &mut packed).unwrap();
        packed
    }

    /// The input comes in odd pieces, as stored content does.
    fn decompress(codec: &mut Codec, format: Format, packed: &[u8]) -> Result<Vec<u8>> {
        let mut plain = Vec::new();
        codec.decompress(format, &mut BufReader::with_capacity(61, Cursor::new(packed)), &mut plain)?;
        Ok(plain)
    }

    #[test]
    fn joined_streams_of_any_size_and_level_come_back() {
        let codec = &mut Codec::default();
        let parts = [(1, text(15_000)), (0, text(0)), (9, text(1)), (0, text(300)), (5, text(300))];
        let whole: Vec<u8> = parts.iter().flat_map(|(_, plain)| plain.clone()).collect();
        for format in readable_formats() {
            let joined: Vec<u8> =
                parts.iter().flat_map(|(level, plain)| compress(codec, format, *level, plain)).collect();
            assert!(decompress(codec, format, &joined).unwrap() == whole, "{format:?}");
        }
    }

    #[test]
    fn a_cut_or_a_tail_is_an_error_that_does_not_outlast_its_input() {
        let (codec, plain) = (&mut Codec::default(), text(10));
        for format in readable_formats() {
            let packed = compress(codec, format, 1, &plain);
            // Snappy's streams mark no end, so their headers alone are whole, empty streams.
            let header = match format {
                Format::Snappy => 16,
                Format::SnappyFramed => snappy::EMPTY_FRAMED.len(),
                Format::Zstd => 0,
                _ => usize::MAX,
            };
            for length in (0..packed.len()).filter(|length| *length != header) {
                assert!(decompress(codec, format, &packed[..length]).is_err(), "{format:?} cut to {length}");
            }
            assert!(decompress(codec, format, &[&packed[..], b"and a tail"].concat()).is_err(), "{format:?}");
            assert_eq!(decompress(codec, format, &packed).unwrap(), plain, "{format:?}");
        }
    }
}
