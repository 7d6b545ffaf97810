//! JSON scanning and JsonPath, with the results and spelling that NiFi gives.
//!
//! One scanner holds the grammar. An [`Extractor`] reads several paths from a document in memory, a [`Splitter`]
//! streams the elements of an array, and [`JsonPath`] itself serves the Expression Language. They build a tree only
//! for paths that need one.

mod compact;
mod error;
mod extract;
mod names;
mod number;
mod path;
mod print;
mod scan;
mod split;
mod string;
mod trie;
mod value;
mod window;

pub use error::{JsonError, PathError, SelectError};
pub use extract::{Extraction, Extractor, Selected, Text};
pub use number::java_double;
pub use path::{Edit, JsonPath, Scalar};
pub use print::{Layout, write_document};
pub use scan::{Trailing, document_text};
pub use split::{Batch, Piece, SplitError, Splitter};
pub use string::{escape_supplementary, write_string};

/// How deep arrays and objects may nest; the same as in NiFi.
pub const MAX_DEPTH: usize = 1000;

/// The most text that is held in memory at once: a whole document, or one element of a streamed array.
pub const MAX_HELD_BYTES: usize = 512 << 20;
