//! Processors that merge, unpack, compress and hash content.

pub mod bins;
mod hash;
mod input;
mod merge;
mod package;
mod tarball;
mod zipfile;

use millrace_api::{Definition, processor, transform};

pub fn definitions() -> Vec<Definition> {
    vec![transform::<hash::CryptographicHashContent>(), processor::<merge::MergeContent>()]
}
