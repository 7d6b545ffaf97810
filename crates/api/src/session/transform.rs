//! The loop that takes a [`Transform`](crate::Transform) through a batch, undoing and routing what fails.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
};

use millrace_flowfile::{RouteId, Subject};

use super::{Context, Session};
use crate::{Error, FlowFile, flow_file::Base, host::AnyTransform};

/// How far a transform got with a batch. What it did before that is ready to commit.
pub struct Progress {
    /// The first record that it has not handled.
    pub next: usize,
    /// It panicked, so its state cannot be trusted.
    pub panicked: bool,
    /// Why the rest of the batch must wait.
    pub unavailable: Option<Error>,
}

/// The sizes of a transaction's lists before one FlowFile.
struct Mark {
    steps: usize,
    edits: usize,
    births: usize,
    pages: usize,
    events: usize,
    state: usize,
    counters: usize,
}

impl Context {
    #[inline]
    fn mark(&mut self) -> Mark {
        let changes = &self.changes;
        self.spill_from = changes.steps.len();
        Mark {
            steps: changes.steps.len(),
            edits: changes.edits.size(),
            births: changes.births.len(),
            pages: changes.pages.len(),
            events: changes.events.len(),
            state: changes.state.len(),
            counters: changes.counters.len(),
        }
    }

    fn undo(&mut self, mark: &Mark, file: &mut FlowFile) {
        self.changes.steps.truncate(mark.steps);
        self.changes.edits.truncate(mark.edits);
        self.changes.births.truncate(mark.births);
        self.changes.pages.truncate(mark.pages);
        self.changes.events.truncate(mark.events);
        self.changes.counters.truncate(mark.counters);
        self.truncate_state(mark.state);
        self.unsettled = 0;
        file.forget_edits();
    }
}

impl FlowFile {
    #[inline]
    fn forget_edits(&mut self) {
        self.edits.truncate(0);
        self.new_content = None;
        self.penalized = false;
    }
}

#[doc(hidden)]
impl Session {
    /// Transforms a borrowed batch from record `from` on, until it ends or the transaction is full.
    pub fn transform(&mut self, transform: &mut dyn AnyTransform, input: u32, from: usize) -> Progress {
        let count = self.batch_len(input);
        let mut file = self.open_taken(input, 0);
        let cx = &mut self.context;
        // The transform only borrows this FlowFile, so it cannot forget it.
        cx.unsettled -= 1;
        let mut progress = Progress { next: from, panicked: false, unavailable: None };
        while progress.next < count && !progress.panicked && !cx.is_full() {
            let index = progress.next as u32;
            if let Base::Taken { index: current, .. } = &mut file.base {
                *current = index;
            }
            let mark = cx.mark();
            let outcome =
                catch_unwind(AssertUnwindSafe(|| transform.transform(&mut file, cx))).unwrap_or_else(|panic| {
                    progress.panicked = true;
                    Err(Error::new(panic_message(&*panic)))
                });
            let outcome = outcome.map(|route| cx.resolve(route));
            if outcome.is_ok() && cx.unsettled > 0 {
                cx.spoil("a child FlowFile was neither transferred nor removed");
            }
            let route = match (cx.cursor.access().take_fault(), cx.broken.take(), outcome) {
                (None, None, Ok((route, penalize))) => {
                    file.penalized |= penalize;
                    route
                }
                (Some(fault), ..) => {
                    cx.undo(&mark, &mut file);
                    if !fault.is_damage() {
                        progress.unavailable = Some(Error::new(fault.message));
                        break;
                    }
                    cx.blame(&mut file, &Error::new(fault.message));
                    RouteId::HOLD
                }
                (None, _, Err(error)) | (None, Some(error), _) => {
                    cx.undo(&mark, &mut file);
                    if error.is_unavailable() {
                        progress.unavailable = Some(error);
                        break;
                    }
                    cx.blame(&mut file, &error)
                }
            };
            cx.add_step(&mut file, Subject::Taken { input, index }, route);
            file.forget_edits();
            progress.next += 1;
        }
        progress
    }
}

/// Says what a caught panic was about.
pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
    format!("the component panicked: {}", text.unwrap_or("no message"))
}
