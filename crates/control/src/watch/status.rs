//! What components, connections and groups hold now, and what they have done in the last five minutes.

use std::{collections::HashMap, time::Duration};

use millrace_engine::{Figures, RunState, Totals};
use millrace_flow::{Entry, Id, Item};
use millrace_store::Depth;

use crate::{Control, Result, Snapshot};

/// Edits wait while figures are read.
const READ_AT_A_TIME: usize = 500;

/// A group's is the sum of all inside it, but its input and output are those of its own ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub queued: Depth,
    /// A connection is at one of its thresholds.
    pub full: bool,
    pub percent_count: u8,
    pub percent_bytes: u8,
    pub active_tasks: usize,
    pub counts: StateCounts,
    pub input: Depth,
    pub output: Depth,
    /// Bytes of content.
    pub read: u64,
    pub written: u64,
    pub tasks: u64,
    pub busy: Duration,
}

/// Of processors and ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateCounts {
    pub running: u32,
    pub stopped: u32,
    pub invalid: u32,
    pub disabled: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Statuses(HashMap<Id, Status>);

impl Statuses {
    /// All zeros for an id that it lacks.
    pub fn get(&self, id: &str) -> Status {
        self.0.get(id).copied().unwrap_or_default()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl Status {
    fn new(snapshot: &Snapshot, entry: &Entry, figures: Figures) -> Self {
        let Figures { queued, percent_count, percent_bytes, active_tasks, recent } = figures;
        let Totals { input, output, read, written, tasks, busy } = recent;
        let state = entry.item.state().map(|_| snapshot.run_state(&entry.id));
        let [running, stopped, invalid, disabled] =
            [RunState::Running, RunState::Stopped, RunState::Invalid, RunState::Disabled]
                .map(|counted| u32::from(state == Some(counted)));
        let (counts, full) =
            (StateCounts { running, stopped, invalid, disabled }, percent_count.max(percent_bytes) == 100);
        Self {
            queued,
            full,
            percent_count,
            percent_bytes,
            active_tasks,
            counts,
            input,
            output,
            read,
            written,
            tasks,
            busy,
        }
    }

    fn add_member(&mut self, item: &Item, member: &Self) {
        self.queued += member.queued;
        self.active_tasks += member.active_tasks;
        self.counts.running += member.counts.running;
        self.counts.stopped += member.counts.stopped;
        self.counts.invalid += member.counts.invalid;
        self.counts.disabled += member.counts.disabled;
        self.read += member.read;
        self.written += member.written;
        self.tasks += member.tasks;
        self.busy += member.busy;
        match item {
            Item::InputPort(_) => self.input += member.input,
            Item::OutputPort(_) => self.output += member.output,
            _ => {}
        }
    }
}

impl Control {
    /// The status of an item and, for a group, of everything inside it.
    pub fn status(&self, id: &str) -> Result<Statuses> {
        let snapshot = self.snapshot();
        let entries: Vec<_> = snapshot.subtree(&snapshot.find(id)?.id).collect();
        let own = self.own_statuses(&snapshot, &entries);
        let mut statuses = HashMap::<_, Status>::with_capacity(entries.len());
        // Backwards, a group comes after its contents.
        for (entry, own) in entries.into_iter().zip(own).rev() {
            let status = *statuses.entry(entry.id.clone()).or_insert(own);
            if let Some(group) = entry.parent.as_ref().filter(|_| &*entry.id != id) {
                statuses.entry(group.clone()).or_default().add_member(&entry.item, &status);
            }
        }
        Ok(Statuses(statuses))
    }

    /// The status of each entry without what is inside it, so a group's is all zeros.
    pub fn own_statuses(&self, snapshot: &Snapshot, entries: &[&Entry]) -> Vec<Status> {
        let read = |entries: &[&Entry]| self.engine().figures(entries.iter().map(|entry| &*entry.id));
        let figures = entries.chunks(READ_AT_A_TIME).flat_map(read);
        entries.iter().zip(figures).map(|(entry, figures)| Status::new(snapshot, entry, figures)).collect()
    }
}
