//! JsonPath in the dialect that NiFi uses (Jayway's): the compiled form.

mod cursor;
mod edit;
mod filter;
mod filter_parse;
mod function;
mod parse;
mod read;
mod walk;

use std::fmt;
use std::sync::Arc;

pub use edit::{Edit, Scalar};

use crate::error::PathError;
use crate::trie::Trie;
use filter::Filter;
use function::Call;

/// A compiled JsonPath. Cheap to clone.
#[derive(Debug, Clone)]
pub struct JsonPath(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    text: Box<str>,
    path: Path,
    /// Present if the path can be read without a tree.
    trie: Option<Trie>,
}

impl JsonPath {
    pub fn compile(text: &str) -> Result<Self, PathError> {
        let path = parse::whole_path(text)?;
        Ok(Self(Arc::new(Compiled { text: text.into(), trie: Trie::new([&path]), path })))
    }

    /// A definite path gives one value or is not found. Any other gives a list, perhaps an empty one.
    pub fn is_definite(&self) -> bool {
        self.0.path.definite
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0.path
    }
}

impl fmt::Display for JsonPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.text)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Path {
    pub steps: Vec<Step>,
    definite: bool,
}

impl Path {
    pub fn new(steps: Vec<Step>) -> Self {
        let definite = steps.iter().enumerate().all(|(index, step)| step.is_definite(index + 1 == steps.len()));
        Self { steps, definite }
    }
}

/// Names are held in the spelling that `string::normalize` gives.
#[derive(Debug, Clone)]
pub(crate) enum Step {
    Name(Box<str>),
    /// `['a','b']`: one object of those members at the end of a path, each member in turn elsewhere.
    Names(Box<[Box<str>]>),
    Indexes(Box<[i32]>),
    Slice(Option<i32>, Option<i32>),
    Wildcard,
    /// `..`: the next step, at every depth.
    Descend,
    Filter(Arc<Filter>),
    Call(Arc<Call>),
}

impl Step {
    fn is_definite(&self, is_last: bool) -> bool {
        match self {
            Self::Name(_) | Self::Call(_) => true,
            Self::Names(_) => is_last,
            Self::Indexes(indexes) => indexes.len() == 1,
            Self::Slice(..) | Self::Wildcard | Self::Descend | Self::Filter(_) => false,
        }
    }

    /// Whether the step looks at more of the document than the value it is given.
    pub fn reads_root(&self) -> bool {
        match self {
            Self::Filter(filter) => filter.reads_root(),
            Self::Call(call) => call.reads_root(),
            _ => false,
        }
    }
}
