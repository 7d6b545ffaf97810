//! Taking FlowFiles in large batches, of which a trigger may use only a part.

use std::collections::VecDeque;

use millrace_api::{Held, prelude::*};

/// A commit takes no further file once it has this much, so that the next processor can start on large ones.
pub const BYTES_PER_COMMIT: u64 = 16 << 20;

/// The FlowFiles that were taken and are not yet handled. They stay in their queue.
#[derive(Default)]
pub struct Intake(VecDeque<Held>);

impl Intake {
    const BATCH: usize = 512;

    /// Takes a batch unless some of the last is left, and says how many FlowFiles are at hand.
    pub async fn fill(&mut self, session: &mut Session) -> Result<usize> {
        if self.0.is_empty() {
            let files = session.take_batch(Self::BATCH).await?;
            self.0.extend(files.into_iter().map(|file| session.hold(file)));
        }
        Ok(self.0.len())
    }

    pub fn next(&mut self, session: &mut Session) -> Result<Option<FlowFile>> {
        self.0.pop_front().map(|held| session.resume(held)).transpose()
    }

    /// Leaves a FlowFile for the next trigger.
    pub fn put_back(&mut self, session: &mut Session, file: FlowFile) {
        self.0.push_front(session.hold(file));
    }

    pub fn next_trigger(&self) -> Next {
        if self.0.is_empty() { Next::Ready } else { Next::After(Duration::ZERO) }
    }
}
