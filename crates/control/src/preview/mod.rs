//! Trying an expression or a processor on one FlowFile, without changing anything.
//!
//! A queued FlowFile is tried as people are shown it, with its credentials masked, so no trial can reveal them.

mod expression;
mod scratch_flow;
mod step;

use std::io::Read;

use millrace_api::DataSize;
pub use millrace_engine::Sample;

pub use self::{
    expression::{Evaluation, Mistake},
    step::{Excerpt, Preview, Proposal},
};
use crate::{Control, Error, Result, queues::Queued};

/// A preview holds its input in memory.
const LARGEST_INPUT: DataSize = DataSize(16 << 20);

/// The FlowFile to try something on.
pub enum Specimen {
    /// Without a uuid, the first in the queue.
    Queued {
        queue: String,
        uuid: Option<String>,
    },
    Given(Sample),
}

impl Control {
    fn queued(&self, queue: &str, uuid: Option<&str>) -> Result<Queued> {
        uuid.map_or_else(|| self.queue(queue).first(), |uuid| self.queue(queue).flow_file(uuid))
    }

    fn whole(&self, specimen: Specimen) -> Result<Sample> {
        let fits = |size| {
            let complaint = || format!("A preview takes up to {LARGEST_INPUT}, and this is {}.", DataSize(size));
            (size <= LARGEST_INPUT.0).then_some(()).ok_or_else(|| Error::Invalid(complaint()))
        };
        match specimen {
            Specimen::Given(sample) => fits(sample.content.len() as u64).map(|()| sample),
            Specimen::Queued { queue, uuid } => {
                let (file, mut content) = (self.queued(&queue, uuid.as_deref())?, Vec::new());
                fits(file.size)?;
                self.engine().content(&file).read_to_end(&mut content)?;
                Ok(Sample { attributes: file.attributes, content })
            }
        }
    }
}
