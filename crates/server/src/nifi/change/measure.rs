//! Settings that hold a duration, a size or a count.

use millrace_api::{DataSize, Value, expression::parameters::references};
use millrace_control::{Error, Result};
use millrace_flow::QueueLimits;

/// A setting's name and value.
#[derive(PartialEq)]
pub enum Measure<'a> {
    Duration(&'static str, &'a str),
    Size(&'static str, &'a str),
    Tasks(u32),
}

impl<'a> Measure<'a> {
    pub fn of_queue(limits: &'a QueueLimits) -> Vec<Self> {
        vec![Self::Duration("FlowFile Expiration", &limits.expiration), Self::Size("Size Threshold", &limits.max_size)]
    }

    /// One that refers to a parameter is left to validation.
    pub fn check(&self) -> Result<()> {
        let (name, text, problem) = match *self {
            Self::Duration(name, text) => (name, text, <std::time::Duration as Value>::parse(text).err()),
            Self::Size(name, text) => (name, text, <DataSize as Value>::parse(text).err()),
            Self::Tasks(0) => return Err(Error::Invalid("Concurrent Tasks must be at least 1.".into())),
            Self::Tasks(_) => return Ok(()),
        };
        match problem.filter(|_| references(text, false).is_empty()) {
            Some(problem) => Err(Error::Invalid(problem.of(name).to_string())),
            None => Ok(()),
        }
    }
}
