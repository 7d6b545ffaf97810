//! Processors that merge, unpack, compress and hash content.

pub mod bins;
mod compress;
mod hash;
mod merge;
mod unpack;
mod zipfile;

use millrace_api::{Definition, processor, transform};
use millrace_containers::{input, package, tarball};

/// The `mime.type` of content that may be anything.
const UNKNOWN_TYPE: &str = "application/octet-stream";

pub fn definitions() -> Vec<Definition> {
    vec![
        transform::<compress::CompressContent>(),
        transform::<hash::CryptographicHashContent>(),
        processor::<merge::MergeContent>(),
        transform::<unpack::UnpackContent>(),
    ]
}
