//! Indexes a segment in one pass that builds no records.
//!
//! The filters get the values that a block writes, not those that its FlowFiles have. A search finds the writes, and
//! follows those FlowFiles by their ids.

use std::{io, sync::Arc};

use millrace_flowfile::{AttributeLog, Millis, Position};

use super::{Block, Index, Key, filter::Keys};
use crate::{
    codec::{
        Input, checksum,
        frame::{CommitFrame, Frame, Source},
        malformed,
        records::StoredEntry,
    },
    disk::DiskFile,
    history::{
        Component, EventType, Field,
        names::Names,
        outline::{Layout, deed_in, ids_of},
        rules::Deed,
    },
    journal::group::{self, Group, HEADER},
};

const BLOCK_BYTES: u64 = 64 << 10;
/// Small groups are read this many bytes at a time.
const READ_BYTES: u64 = 256 << 10;
/// A block's ids are kept as this many runs at most, and without gaps as small as this.
const ID_RUNS: usize = 16;
const ID_GAP: u64 = 64;
/// A commit remembers this many kinds of step as indexed.
const DEEDS: usize = 16;

/// It can go on where it stopped, as the segment grows.
#[derive(Default)]
pub struct Builder {
    pub index: Arc<Index>,
    /// Where the next group starts.
    offset: u64,
    names: Names,
    block: Option<Block>,
    keys: Keys,
}

impl Builder {
    /// Indexes the groups before `end`, while `goes_on`. It says whether it came to the end.
    pub fn catch_up(
        &mut self,
        file: &dyn DiskFile,
        segment: u64,
        end: u64,
        goes_on: &dyn Fn() -> bool,
    ) -> io::Result<bool> {
        let mut buffer = Vec::new();
        while self.offset < end && self.index.damaged_at.is_none() {
            if !goes_on() {
                return Ok(false);
            }
            let (start, mut header) = (self.offset, [0; HEADER]);
            file.read_at(&mut header, start)?;
            let first_group =
                group::body_length(&header).map_or(u64::MAX, |length| length.saturating_add(HEADER as u64));
            let size = first_group.max(READ_BYTES).min(end - start) as usize;
            buffer.resize(size.max(buffer.len()), 0);
            let count = file.read_at(&mut buffer[..size], start)?;
            let bytes = &buffer[..count];
            let added = self.add_groups(bytes, segment);
            self.end_block(bytes, start, segment);
            if added.is_ok() && self.offset == start && group::is_end(bytes, 0) {
                break;
            } else if added.is_err() || self.offset == start {
                Arc::make_mut(&mut self.index).damaged_at = Some(self.offset);
            }
        }
        Ok(true)
    }

    /// Takes the good, whole groups that these bytes start with.
    fn add_groups(&mut self, bytes: &[u8], segment: u64) -> io::Result<()> {
        let start = self.offset;
        let rest = |offset: u64| bytes.get((offset - start) as usize..).unwrap_or_default();
        while let Some(group) = Group::starting(rest(self.offset), segment, self.offset as usize) {
            let (mut input, mut position) = (Input(group.body), group.first);
            let body_end = self.offset + (HEADER + group.body.len()) as u64;
            while let left_in_group @ 1.. = input.0.len() as u64 {
                let (frame, at) = (input.bytes()?, body_end - left_in_group);
                let mut block = self.block.take().unwrap_or_else(|| Block {
                    bytes: at..at,
                    left_in_group,
                    first_position: position,
                    slots: self.index.next_slot()..self.index.next_slot(),
                    times: (Millis::MAX, Millis::MIN),
                    ..Block::default()
                });
                let added = self.add_frame(&mut block, position, frame);
                let block = self.block.insert(block);
                added?;
                (block.bytes.end, position) = (body_end - input.0.len() as u64, position + 1);
                if block.bytes.end - block.bytes.start >= BLOCK_BYTES {
                    self.end_block(bytes, start, segment);
                }
            }
            self.offset = group.end as u64;
        }
        Ok(())
    }

    /// `bytes` are those of the segment from `start` on.
    fn end_block(&mut self, bytes: &[u8], start: u64, segment: u64) {
        let Some(mut block) = self.block.take() else { return };
        let own = &bytes[(block.bytes.start - start) as usize..(block.bytes.end - start) as usize];
        let index = Arc::make_mut(&mut self.index);
        block.checksum = checksum(segment, block.bytes.start, own);
        block.words = index.filters.push(&mut self.keys);
        block.ids.coarsen(ID_RUNS);
        index.blocks.push(block);
    }

    fn add_frame(&mut self, block: &mut Block, position: Position, frame: &[u8]) -> io::Result<()> {
        let catalog = match Frame::decode(frame)? {
            Frame::Commit(commit) => return self.add_commit(block, position, *commit),
            Frame::Catalog(catalog) => catalog,
            Frame::Amendment(amendment) => amendment.changed,
        };
        self.names.add(position, catalog);
        block.has_names = true;
        Ok(())
    }

    fn add_commit(&mut self, block: &mut Block, position: Position, commit: CommitFrame<'_>) -> io::Result<()> {
        let slots = Layout::of(&commit).slots();
        if slots == 0 {
            return Ok(());
        }
        let CommitFrame { component, time, events, joins, pages, steps: mut step, .. } = commit;
        let component = self.names.component(component, position);
        self.add_field(Field::ComponentId, &component.id);
        self.add_field(Field::ComponentName, &component.entry.name);
        self.add_field(Field::ComponentType, component.kind());
        for event in &events {
            self.add_field(Field::Type, EventType::from(event.kind).name());
            self.add_field(Field::TransitUri, &event.uri);
            block.ids.add_within(event.file..event.file + 1, ID_GAP);
        }
        joins.iter().flatten().for_each(|&parent| block.ids.add_within(parent..parent + 1, ID_GAP));
        for (_, path, page) in &pages {
            let deed = deed_in(page, *path, 0);
            self.add_deed(deed, &component);
            block.has_paged_events |= !events.is_empty() || deed.possible_events(&component).next().is_some();
            block.ids.add(ids_of(page));
            if let Source::Fork(parent) = path.source {
                block.ids.add(parent..parent + 1);
            }
        }

        let (mut latest, mut deeds, mut layer) = (None, Vec::new(), None);
        let (mut own_names, mut edited_names) = (Vec::new(), Vec::new());
        while step.advance()? {
            if !step.is_like_the_last()
                && let deed = Deed::of(&step)
                && latest.replace(deed) != Some(deed)
            {
                if let Source::Fork(parent) | Source::Clone(parent) = deed.path.source {
                    block.ids.add_within(parent..parent + 1, ID_GAP);
                }
                if !deeds.contains(&deed.anonymous()) {
                    deeds.truncate(DEEDS - 1);
                    deeds.push(deed.anonymous());
                    self.add_deed(deed, &component);
                }
            }
            block.ids.add_within(step.id..step.id.checked_add(1).ok_or_else(malformed)?, ID_GAP);
            if let Some((own, shared)) = step.attributes() {
                self.add_entries(own, &mut own_names);
                if let Some(shared) =
                    shared.filter(|shared| layer.replace(Arc::as_ptr(shared)) != Some(Arc::as_ptr(shared)))
                {
                    self.add_layer(shared);
                }
            }
            if step.has_new_edits() {
                self.add_entries(step.edits(), &mut edited_names);
            }
        }
        block.times = (block.times.0.min(time), block.times.1.max(time));
        block.slots.end += slots;
        Ok(())
    }

    fn add_deed(&mut self, deed: Deed, component: &Component) {
        let fork = matches!(deed.path.source, Source::Fork(_)).then_some(EventType::Fork);
        deed.possible_events(component).chain(fork).for_each(|kind| self.add_field(Field::Type, kind.name()));
        if let Some(relationship) = component.relationship(deed.path.route) {
            self.add_field(Field::Relationship, relationship);
        }
        if let Some(connection) = self.names.connection(deed.path.source.queue()) {
            self.keys.add_value(Field::SourceQueue.key(), connection.as_bytes());
        }
    }

    fn add_field(&mut self, field: Field, value: &str) {
        self.keys.add_value(field.key(), value.as_bytes());
    }

    /// `names` has the key of the name that was last at each place, since that is seldom another.
    #[inline]
    fn add_entries<'a>(&mut self, entries: &[StoredEntry<'a>], names: &mut Vec<(&'a [u8], Key)>) {
        names.resize(entries.len().max(names.len()), (&[], Key::default()));
        for (entry, (name, key)) in entries.iter().zip(names).filter(|(entry, _)| !entry.is_repeat) {
            if !std::ptr::eq(*name, entry.name) {
                (*name, *key) = (entry.name, Key::attribute(entry.name));
                self.keys.add(*key);
            }
            entry.with_value(|value| self.keys.add(key.with(value)));
        }
    }

    fn add_layer(&mut self, layer: &AttributeLog) {
        for (name, value) in layer.entries() {
            self.keys.add_value(Key::attribute(name.as_bytes()), value.unwrap_or_default().as_bytes());
        }
    }
}
