//! UnpackContent.

mod entries;
mod flow_files;
mod tar;
mod zip;

use jiff::tz::TimeZone;
use millrace_api::prelude::*;

use self::{entries::Entries, zip::ZipOptions};
use crate::package::Version;

const IDENTIFIER: &str = "fragment.identifier";

/// Makes a FlowFile of each file in an archive, or of each FlowFile in a package.
///
/// If any of it is cut short or has a wrong checksum, nothing is unpacked.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.UnpackContent",
    tags("unpack", "extract", "archive", "tar", "zip", "unzip"),
    writes(
        "filename" = "The last part of the entry's name, which never leads to another folder.",
        "path" = "The rest of the name, or `/`. It is as the archive has it, and so may hold `..`.",
        "mime.type" = "`application/octet-stream`, unless a packaged FlowFile has a type.",
        "fragment.identifier" = "A uuid that an archive shares with its entries.",
        "fragment.index" = "The entry's number, from 1.",
        "fragment.count" = "How many entries were unpacked.",
        "segment.original.filename" = "The archive's name, without `.tar`, `.zip` or `.pkg`.",
        "file.size" = "The entry's size. It is -1 for an entry of a zip that states it only after its data.",
        "file.lastModifiedTime" = "When the file was last changed.",
        "file.creationTime" = "When it was made, if the archive says, or else when it was last changed.",
        "file.lastAccessTime" = "When it was last read, if the archive says.",
        "file.lastMetadataChange" = "When its metadata was last changed, if a tar says.",
        "file.permissions" = "Its permissions in a tar, such as `rw-r--r--`. For a zip they are all `-`.",
        "file.owner" = "Its owner in a tar.",
        "file.group" = "Its group in a tar.",
        "file.encryptionMethod" = "In a zip: `NONE`, `ZIP_STANDARD` or `AES`."
    )
)]
pub struct UnpackContent {
    /// What kind of container the content is.
    #[property("Packaging Format", default = "use mime.type attribute")]
    format: Format,

    /// Only entries of a tar or zip in whose whole name this is found are unpacked.
    #[property("File Filter", default = ".*")]
    filter: Regex,

    #[property(flatten, when("Packaging Format", "zip", "use mime.type attribute"))]
    zip: ZipOptions,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Format {
    /// The format that the attribute `mime.type` names. With any other type the FlowFile goes to `success` unchanged,
    /// and with none it fails.
    #[choice("use mime.type attribute")]
    ByMimeType,
    /// A tar archive. A hard link gets its target's content, and a symbolic link is an empty file.
    #[choice("tar")]
    Tar,
    /// A zip archive.
    #[choice("zip")]
    Zip,
    /// What MergeContent writes as `FlowFile Stream, v3`.
    #[choice("flowfile-stream-v3")]
    StreamV3,
    /// What MergeContent writes as `FlowFile Stream, v2`.
    #[choice("flowfile-stream-v2")]
    StreamV2,
    /// What MergeContent writes as `FlowFile Tar, v1`.
    #[choice("flowfile-tar-v1")]
    TarV1,
}

impl Format {
    /// The format that a type names. One that names none leaves the format undecided.
    fn of(mime_type: &str) -> Self {
        match mime_type.to_ascii_lowercase().as_str() {
            "application/zip" => Self::Zip,
            known if known == Version::Three.mime_type() => Self::StreamV3,
            known if known == Version::Two.mime_type() => Self::StreamV2,
            known if known == Version::One.mime_type() => Self::TarV1,
            other if other.contains("tar") => Self::Tar,
            _ => Self::ByMimeType,
        }
    }
}

#[derive(Routes)]
pub enum Route {
    /// What was unpacked, and FlowFiles whose `mime.type` names no format.
    Success,
    /// Containers that were unpacked.
    Original,
    /// Containers that are broken, or that yield nothing.
    #[route(failure)]
    Failure,
}

impl Transform for UnpackContent {
    type Route = Route;

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let format = match self.format {
            Format::ByMimeType => Format::of(&file.get("mime.type").context("there is no attribute 'mime.type'")?),
            format => format,
        };
        let unpacked = match format {
            Format::ByMimeType => return Ok(Route::Success),
            Format::Tar => self.unpack_archive(file, cx, tar::unpack),
            Format::Zip => self.unpack_archive(file, cx, |content, entries, cx| self.zip.unpack(content, entries, cx)),
            Format::StreamV3 => flow_files::unpack(Version::Three, file, cx),
            Format::StreamV2 => flow_files::unpack(Version::Two, file, cx),
            Format::TarV1 => flow_files::unpack(Version::One, file, cx),
        };
        match unpacked.with_context(|| format!("the content cannot be unpacked as {}", format.as_str()))? {
            0 => bail!("the container has nothing to unpack"),
            count => file.set_number("fragment.count", count),
        }
        Ok(Route::Original)
    }
}

impl UnpackContent {
    fn unpack_archive(
        &self,
        file: &mut FlowFile,
        cx: &mut Context,
        read: impl FnOnce(&Content, &mut Entries<'_>, &mut Context) -> Result<()>,
    ) -> Result<u64> {
        let mut entries = Entries { split: cx.split(file), filter: &self.filter, zone: TimeZone::system() };
        read(file.content(), &mut entries, cx)?;

        let (split, identifier) = (entries.split, uuid::Uuid::new_v4().to_string());
        let name = file.get("filename").unwrap_or_default();
        let stem = [".tar", ".zip", ".pkg"].iter().find_map(|extension| name.strip_suffix(extension));
        split.share(cx, "segment.original.filename", stem.unwrap_or(&name));
        split.share(cx, "mime.type", crate::UNKNOWN_TYPE);
        split.share(cx, IDENTIFIER, &identifier);
        split.share(cx, "fragment.count", split.count().to_string());
        file.set(IDENTIFIER, identifier);
        Ok(split.count())
    }
}
