//! Provenance: the events that follow from the journal's retained segments.
//!
//! Nothing is written for history's sake. Each segment is read alone, and its commits are turned into NiFi's events.

mod event;
mod rules;

use std::{io, ops::ControlFlow, sync::Arc};

pub use self::event::{Event, EventType, MASK, Relatives, Snapshot};
use self::rules::Narrator;
use crate::{
    Store,
    codec::{damaged, frame::Frame},
    disk::{Folder, list_numbered, numbered},
    journal::group::{Group, is_end},
    store::Core,
};

/// Reads the history of an open store, without holding up its commits.
#[derive(Clone)]
pub struct History(Arc<Core>);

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

    /// Gives `visit` the events of a segment's durable commits, in order, until it breaks. The values of attributes
    /// whose names are `is_masked` are hidden. A segment that has just given way is [`io::ErrorKind::NotFound`].
    pub fn read(
        &self,
        segment: u64,
        is_masked: &dyn Fn(&str) -> bool,
        visit: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let (name, (last_segment, last_offset)) = (numbered(segment), self.0.journal.durable_end());
        let bytes = self.0.disk.open(Folder::Journal, &name)?.read_all()?;
        let mut narrator = Narrator::new(self.0.key, &self.0.pager, is_masked, visit);
        let mut offset = 0;
        while !is_end(&bytes, offset) && (segment, offset as u64) < (last_segment, last_offset) {
            let group = Group::at(&bytes, segment, offset)
                .ok_or_else(|| damaged(format_args!("journal/{name} is damaged at byte {offset}")))?;
            for (frame, position) in group.frames().zip(group.first..) {
                match Frame::decode(frame?)? {
                    Frame::Catalog(catalog) => narrator.use_catalog(catalog),
                    Frame::Amendment(amendment) => narrator.use_catalog(amendment.changed),
                    Frame::Commit(commit) => narrator.commit(position, *commit)?,
                }
                if narrator.is_done() {
                    return Ok(());
                }
            }
            offset = group.end;
        }
        Ok(())
    }
}
