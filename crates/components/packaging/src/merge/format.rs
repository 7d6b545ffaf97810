//! The formats that a bin can be packed in.

use millrace_api::{ContentWriter, prelude::*};

use super::{
    archive::{EntryNames, TarOptions, TarPacker, ZipOptions, ZipPacker},
    avro::{AvroOptions, AvroPacker},
    concatenation::{Concatenation, Delimiters},
    flow_files::FlowFilePacker,
};
use crate::package::Version;

#[derive(Choice)]
pub enum Format {
    /// A tar archive. An entry's mode is the attribute `tar.permissions`, in octal, or else 644.
    #[choice("TAR")]
    Tar(EntryNames, TarOptions),
    /// A zip archive. A FlowFile whose name is already in it is left out.
    #[choice("ZIP")]
    Zip(EntryNames, ZipOptions),
    /// Contents with their attributes, which UnpackContent restores.
    #[choice("FlowFile Stream, v3")]
    StreamV3,
    /// Like version 3, without the mark that starts each FlowFile.
    #[choice("FlowFile Stream, v2")]
    StreamV2,
    /// For each FlowFile, a tar archive of its attributes and its content.
    #[choice("FlowFile Tar, v1")]
    TarV1,
    /// The contents, one after another.
    #[choice("Binary Concatenation")]
    Concatenation(Delimiters),
    /// One Avro data file. A FlowFile whose schema or codec differs from the first one's is left out.
    #[choice("Avro")]
    Avro(AvroOptions),
}

/// Writes one bundle.
pub trait Packer {
    /// An error fails the whole bin.
    fn add(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Packed>;

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

pub enum Packed {
    Yes,
    /// Nothing was written, for this reason, and the bundle goes on.
    LeftOut(Error),
}

impl Format {
    pub fn check(&self, problems: &mut Problems) {
        if let Self::Concatenation(delimiters) = self {
            delimiters.check(problems);
        }
    }

    pub fn packer<'a>(&'a self, out: &'a mut ContentWriter) -> Box<dyn Packer + 'a> {
        match self {
            Self::Tar(names, options) => Box::new(TarPacker::new(names, options, out)),
            Self::Zip(names, options) => Box::new(ZipPacker::new(names, options, out)),
            Self::StreamV3 => Box::new(FlowFilePacker { version: Version::Three, out }),
            Self::StreamV2 => Box::new(FlowFilePacker { version: Version::Two, out }),
            Self::TarV1 => Box::new(FlowFilePacker { version: Version::One, out }),
            Self::Concatenation(delimiters) => Box::new(Concatenation::new(delimiters, out)),
            Self::Avro(options) => Box::new(AvroPacker::new(options, out)),
        }
    }

    /// A concatenation has no type of its own.
    pub fn mime_type(&self) -> Option<&'static str> {
        match self {
            Self::Tar(..) => Some("application/tar"),
            Self::Zip(..) => Some("application/zip"),
            Self::StreamV3 => Some(Version::Three.mime_type()),
            Self::StreamV2 => Some(Version::Two.mime_type()),
            Self::TarV1 => Some(Version::One.mime_type()),
            Self::Concatenation(_) => None,
            Self::Avro(_) => Some("application/avro-binary"),
        }
    }

    /// What is added to the bundle's name. An Avro file is not named after its members at all.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Tar(..) => Some(".tar"),
            Self::Zip(..) => Some(".zip"),
            Self::StreamV3 | Self::StreamV2 | Self::TarV1 => Some(".pkg"),
            Self::Concatenation(_) => Some(""),
            Self::Avro(_) => None,
        }
    }
}
