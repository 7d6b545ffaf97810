//! Provenance: the events that follow from the journal's retained segments.
//!
//! A commit writes nothing for history's sake. Each segment is read alone: its index says which blocks can matter,
//! their commits are outlined as NiFi's events, and only the FlowFiles of the events that are wanted are worked out.

mod event;
mod holders;
mod index;
mod masking;
mod names;
mod outline;
mod pattern;
mod query;
mod recall;
mod replay;
mod rules;
mod search;
mod segment;

use std::{
    collections::BTreeSet,
    io,
    sync::{Arc, atomic::Ordering},
};

use millrace_flowfile::Millis;
use uuid::Uuid;

pub(crate) use self::index::Indexing;
pub use self::{
    event::{Event, EventId, EventType, Relatives, Snapshot},
    masking::{MASK, Masking},
    names::Component,
    query::{Field, Query, Term},
    replay::Replays,
    search::Finding,
};
use self::{
    outline::ids_of,
    segment::{Placed, Segment},
};
use crate::{
    Store,
    disk::{Folder, list_numbered},
    id_runs::IdRuns,
    store::Core,
};

/// Reads the history of an open store, without holding up its commits.
#[derive(Clone)]
pub struct History(Arc<Core>);

/// How far history reaches, and the disk that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Retention {
    pub oldest: Option<Millis>,
    /// With the indexes.
    pub history_bytes: u64,
    pub history_budget: u64,
    /// The content that has left the flow, as of the latest checkpoint.
    pub content_bytes: u64,
    pub content_budget: u64,
}

/// The ids of what some FlowFiles went through, also where that left no event.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub components: BTreeSet<String>,
    pub connections: BTreeSet<String>,
}

impl Store {
    pub fn history(&self) -> History {
        History(self.core.clone())
    }
}

impl History {
    /// The numbers of the retained segments, oldest first.
    pub fn segments(&self) -> io::Result<Vec<u64>> {
        Ok(list_numbered(&*self.0.disk, Folder::Journal)?.into_iter().map(|(segment, _)| segment).collect())
    }

    fn opened(&self) -> io::Result<impl DoubleEndedIterator<Item = io::Result<Segment<'_>>>> {
        Ok(self.segments()?.into_iter().filter_map(|number| Segment::open(&self.0, number, &[]).transpose()))
    }

    /// An id that is greater than those of the durable events, and not than that of any later one.
    pub fn end(&self) -> io::Result<EventId> {
        let newest = self.opened()?.next_back().transpose()?;
        Ok(newest.map_or(EventId(0), |segment| EventId::new(segment.number, segment.index.next_slot())))
    }

    /// The time of the first commit that moved a FlowFile, of those that are kept.
    pub fn oldest(&self) -> io::Result<Option<Millis>> {
        let first = |segment: Segment<'_>| Some(segment.index.blocks.iter().find(|it| !it.slots.is_empty())?.times.0);
        self.opened()?.find_map(|segment| segment.map(first).transpose()).transpose()
    }

    pub fn retention(&self) -> io::Result<Retention> {
        let used = |folder| io::Result::Ok(self.0.disk.list(folder)?.iter().map(|(_, size)| size).sum::<u64>());
        Ok(Retention {
            oldest: self.oldest()?,
            history_bytes: used(Folder::Journal)? + used(Folder::Index)?,
            history_budget: self.0.options.history_bytes,
            content_bytes: self.0.replayable_bytes.load(Ordering::Relaxed),
            content_budget: self.0.options.replay_bytes,
        })
    }

    /// It passes over what cannot be read, which a search for the same FlowFiles reports.
    pub fn trail(&self, uuids: &[Uuid]) -> io::Result<Trail> {
        let (ids, mut trail) = (IdRuns::of_uuids(uuids, self.0.key), Trail::default());
        self.opened()?.flatten().for_each(|segment| drop(trail.extend(&segment, &ids)));
        Ok(trail)
    }
}

impl Trail {
    fn extend(&mut self, segment: &Segment<'_>, ids: &IdRuns) -> io::Result<()> {
        let mut buffer = Vec::new();
        for block in segment.index.blocks.iter().filter(|block| ids.meets(&block.ids)) {
            for Placed { position, mut commit, .. } in segment.commits(block, &mut buffer)? {
                let paged = commit.pages.iter().filter(|(.., page)| ids.overlaps(&ids_of(page)));
                let mut paths: Vec<_> = paged.map(|(_, path, _)| *path).collect();
                while commit.steps.advance()? {
                    paths.extend(ids.contains(commit.steps.id).then_some(commit.steps.path));
                }
                paths.dedup();
                for path in paths {
                    let names = segment.names()?;
                    let ends = [path.source.queue(), path.destination].map(|queue| names.connection(queue));
                    self.connections.extend(ends.into_iter().flatten().map(|id| id.to_string()));
                    self.components.insert(names.component(commit.component, position).id.clone());
                }
            }
        }
        Ok(())
    }
}
