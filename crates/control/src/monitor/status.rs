//! What components, connections and groups hold now, and what they have done in the last five minutes.

use std::{collections::HashMap, time::Duration};

use millrace_api::Millis;
use millrace_engine::{Figures, Prediction, RunState};
use millrace_flow::{Entry, Id, Item, ItemKind};
use millrace_store::Depth;

use super::{Observed, read_in_parts};
use crate::{Result, Snapshot};

/// A group's is the sum of all inside it, but its input and output are those of its own ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub queued: Depth,
    /// A connection is at one of its thresholds.
    pub full: bool,
    pub percent_count: u8,
    pub percent_bytes: u8,
    /// A connection's thresholds. One that is off is `u64::MAX`.
    pub full_at: Depth,
    /// All that could be taken from a connection is penalized.
    pub penalized: bool,
    /// When the oldest FlowFile that is queued was made.
    pub oldest_created: Option<Millis>,
    pub prediction: Prediction,
    pub active_tasks: usize,
    pub counts: StateCounts,
    pub input: Depth,
    pub output: Depth,
    /// From outside the flow, and to there.
    pub received: Depth,
    pub sent: Depth,
    /// What entered a group's connections, plus what left them.
    pub transferred: Depth,
    pub removed: u64,
    /// Bytes of content.
    pub read: u64,
    pub written: u64,
    pub tasks: u64,
    pub busy: Duration,
    /// How long the FlowFiles that a node finished with had been in the flow.
    pub mean_lineage: Duration,
}

/// Of processors and ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateCounts {
    pub running: u32,
    pub stopped: u32,
    pub invalid: u32,
    pub disabled: u32,
    /// The ports of remote groups, none of which runs.
    pub remote_ports: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Statuses(HashMap<Id, Status>);

impl Statuses {
    /// All zeros for an id that it lacks.
    pub fn get(&self, id: &str) -> Status {
        self.0.get(id).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Status)> {
        self.0.iter()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl Status {
    fn new(snapshot: &Snapshot, entry: &Entry, Figures { queue, active_tasks, recent }: Figures) -> Self {
        let state = entry.item.state().filter(|_| entry.item.is_node()).map(|_| snapshot.run_state(&entry.id));
        let [running, stopped, invalid, disabled] =
            [RunState::Running, RunState::Stopped, RunState::Invalid, RunState::Disabled]
                .map(|counted| u32::from(state == Some(counted)));
        let remote_ports = match &entry.item {
            Item::RemoteGroup(remote) => (remote.input_ports.len() + remote.output_ports.len()) as u32,
            _ => 0,
        };
        Self {
            queued: queue.queued,
            full: queue.percent_count.max(queue.percent_bytes) == 100,
            percent_count: queue.percent_count,
            percent_bytes: queue.percent_bytes,
            full_at: queue.full_at,
            penalized: queue.penalized,
            oldest_created: queue.oldest_created,
            prediction: queue.prediction,
            active_tasks,
            counts: StateCounts { running, stopped, invalid, disabled, remote_ports },
            input: recent.input,
            output: recent.output,
            received: recent.received,
            sent: recent.sent,
            transferred: Depth::default(),
            removed: recent.removed,
            read: recent.read,
            written: recent.written,
            tasks: recent.tasks,
            busy: recent.busy,
            mean_lineage: recent.mean_lineage(),
        }
    }

    fn add_member(&mut self, kind: ItemKind, member: &Self) {
        self.queued += member.queued;
        self.oldest_created = self.oldest_created.into_iter().chain(member.oldest_created).min();
        self.active_tasks += member.active_tasks;
        self.counts.running += member.counts.running;
        self.counts.stopped += member.counts.stopped;
        self.counts.invalid += member.counts.invalid;
        self.counts.disabled += member.counts.disabled;
        self.counts.remote_ports += member.counts.remote_ports;
        self.received += member.received;
        self.sent += member.sent;
        self.transferred += member.transferred;
        self.read += member.read;
        self.written += member.written;
        self.tasks += member.tasks;
        self.busy += member.busy;
        match kind {
            ItemKind::InputPort => self.input += member.input,
            ItemKind::OutputPort => self.output += member.output,
            ItemKind::Connection => [member.input, member.output].into_iter().for_each(|part| self.transferred += part),
            _ => {}
        }
    }
}

impl Observed<'_> {
    /// The status of an item and, for a group, of everything inside it.
    pub fn status(&self, id: &str) -> Result<Statuses> {
        let entries: Vec<_> = self.flow.subtree(&self.flow.find(id)?.id).collect();
        Ok(self.sum(&entries, id))
    }

    /// Of what has data or recent work, and of the groups around that. It leaves out what is idle, so it is quick
    /// however large the flow, and its counts of states are incomplete.
    pub(super) fn active_statuses(&self) -> Statuses {
        let mut depths = HashMap::new();
        for id in self.engine.active_ids() {
            let path = Vec::from_iter(self.flow.entry(&id).into_iter().chain(self.flow.ancestors(&id)));
            depths.extend(path.into_iter().rev().enumerate().map(|(depth, entry)| (&entry.id, (depth, entry))));
        }
        let mut entries = Vec::from_iter(depths.into_values());
        entries.sort_unstable_by_key(|(depth, _)| *depth);
        self.sum(&Vec::from_iter(entries.into_iter().map(|(_, entry)| entry)), self.flow.root())
    }

    /// Each group must come before its contents.
    fn sum(&self, entries: &[&Entry], top: &str) -> Statuses {
        let mut statuses = HashMap::<_, Status>::with_capacity(entries.len());
        for (entry, own) in entries.iter().zip(self.own_statuses(entries)).rev() {
            let status = *statuses.entry(entry.id.clone()).or_insert(own);
            if let Some(group) = entry.parent.as_ref().filter(|_| &*entry.id != top) {
                statuses.entry(group.clone()).or_default().add_member(entry.item.kind(), &status);
            }
        }
        Statuses(statuses)
    }

    /// The status of each entry without what is inside it, so a group's is all zeros.
    pub fn own_statuses(&self, entries: &[&Entry]) -> Vec<Status> {
        let figures = read_in_parts(entries, |ids| self.engine.figures(ids));
        entries.iter().zip(figures).map(|(entry, figures)| Status::new(self.flow, entry, figures)).collect()
    }
}
