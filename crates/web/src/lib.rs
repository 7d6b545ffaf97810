//! The front end, as `build.rs` built it from `web/`. Only the program links it, so a change to it compiles little.

/// Each file's path, and its content compressed with gzip.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
