//! CompressContent.

mod codec;
mod snappy;

use millrace_api::prelude::*;

pub use self::codec::deflate_level;
use self::codec::{Codec, Format};

/// Compresses or decompresses content.
///
/// Streams that were joined end to end are all decompressed. Content that is cut short, has a wrong checksum or is
/// followed by anything else fails.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.CompressContent",
    tags("compress", "decompress", "gzip", "bzip2", "xz", "zstd", "snappy", "lz4", "brotli"),
    writes("mime.type" = "The format's type after compressing. It is removed after decompressing.")
)]
pub struct CompressContent {
    /// Which way to convert.
    #[property("Mode", default = "compress")]
    mode: Mode,

    /// The format of the compressed content.
    #[property("Compression Format", default = "use mime.type attribute")]
    format: Format,

    /// From 0, which is fastest, to 9, which is smallest. For gzip and deflate, 0 does not compress. For zstd the
    /// number is doubled, and 0 means zstd's level 3.
    #[property(
        "Compression Level",
        default = "1",
        when("Mode", "compress"),
        when("Compression Format", "use mime.type attribute", "gzip", "deflate", "xz-lzma2", "zstd", "brotli")
    )]
    level: Bounded<0, 9>,

    /// Whether the format's extension is added to `filename` when compressing, and taken off when decompressing.
    #[property("Update Filename", default = "false")]
    update_filename: bool,

    #[state]
    codec: Codec,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Mode {
    /// Plain content becomes compressed.
    #[choice("compress")]
    Compress,
    /// Compressed content becomes plain.
    #[choice("decompress")]
    Decompress,
}

#[derive(Routes)]
pub enum Route {
    /// Converted FlowFiles, and those whose `mime.type` names no format.
    Success,
    /// FlowFiles that could not be converted, unchanged.
    #[route(failure)]
    Failure,
}

impl Transform for CompressContent {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        if self.mode == Mode::Decompress && self.format == Format::SnappyHadoop {
            problems.invalid("Compression Format", "snappy-hadoop can only be written");
        }
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let format = match self.format {
            Format::ByMimeType => Format::of(&file.get("mime.type").context("there is no attribute 'mime.type'")?),
            format => format,
        };
        let Some((mime_type, extension)) = format.labels() else { return Ok(Route::Success) };

        let (mut input, size) = (cx.reader(file.content()), file.content().len());
        let content = cx.write(|out| match self.mode {
            Mode::Compress => self.codec.compress(format, self.level.0 as u32, &mut input, size, out),
            Mode::Decompress => {
                out.expect(size);
                let done = self.codec.decompress(format, &mut input, out);
                done.with_context(|| format!("the content cannot be decompressed as {}", format.as_str()))
            }
        })?;
        file.set_content(content);

        match self.mode {
            Mode::Compress => file.set("mime.type", mime_type),
            Mode::Decompress => file.remove("mime.type"),
        }
        if self.update_filename {
            let mut name = file.get("filename").unwrap_or_default().into_owned();
            let stem = name.len().saturating_sub(extension.len());
            match self.mode {
                Mode::Compress => name.push_str(extension),
                Mode::Decompress if name.as_bytes()[stem..].eq_ignore_ascii_case(extension.as_bytes()) => {
                    name.truncate(stem);
                }
                Mode::Decompress => {}
            }
            file.set("filename", name);
        }
        Ok(Route::Success)
    }
}
