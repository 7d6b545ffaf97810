//! Reads a commit's steps one at a time. Nothing is allocated for a step whose record is not asked for.

use std::{io, sync::Arc};

use millrace_flowfile::{AttributeLog, Millis, Record, RouteId};

use super::{
    Input,
    frame::{Path, Source},
    malformed,
    records::{ContentDecoder, LogDecoder, RecordDecoder, StoredEntry},
};

pub(super) const JUMP: u8 = 1;
pub(super) const NEW_PATH: u8 = 1 << 1;
pub(super) const FULL: u8 = 1 << 2;
pub(super) const NEW_EDITS: u8 = 1 << 3;
pub(super) const CONTENT: u8 = 1 << 4;
pub(super) const PENALTY: u8 = 1 << 5;

/// A cursor, which shows the step that [`advance`](Self::advance) came to last.
pub struct Steps<'a> {
    input: Input<'a>,
    pub remaining: u64,
    time: Millis,
    parent: u64,
    flags: u8,
    earlier_flags: u8,
    pub id: u64,
    pub path: Path,
    penalized_until: Millis,
    records: RecordDecoder<'a>,
    contents: ContentDecoder<'a>,
    edits: LogDecoder<'a>,
    /// The edits, once a step has applied them. Many steps in a row can have the same.
    built_edits: Option<AttributeLog>,
}

impl<'a> Steps<'a> {
    /// The numbers and the decoder go on from the frame's header.
    pub(super) fn new(
        mut input: Input<'a>,
        time: Millis,
        id: u64,
        parent: u64,
        records: RecordDecoder<'a>,
    ) -> io::Result<Self> {
        let remaining = input.number()?;
        if remaining > 0 && input.0.first().is_none_or(|flags| flags & NEW_PATH == 0) {
            return Err(malformed());
        }
        let path = Path { source: Source::Created, route: RouteId::REMOVE, destination: None };
        let (flags, earlier_flags, penalized_until, contents, edits, built_edits) = Default::default();
        Ok(Self {
            input,
            remaining,
            time,
            parent,
            flags,
            earlier_flags,
            id,
            path,
            penalized_until,
            records,
            contents,
            edits,
            built_edits,
        })
    }

    /// Says whether there was another step.
    #[inline]
    pub fn advance(&mut self) -> io::Result<bool> {
        let Some(remaining) = self.remaining.checked_sub(1) else { return Ok(false) };
        let input = &mut self.input;
        let flags = input.byte()?;
        let has = |bit| flags & bit != 0;
        (self.remaining, self.earlier_flags, self.flags) = (remaining, self.flags, flags);
        self.id = if has(JUMP) { input.delta(&mut self.id)? } else { self.id.wrapping_add(1) };
        if has(NEW_PATH) {
            self.path = Path::get(input, &mut self.parent)?;
        }
        if has(FULL) {
            self.records.read(input)?;
        }
        if has(NEW_EDITS) {
            self.edits.read(input)?;
            self.built_edits = None;
        }
        if has(CONTENT) {
            self.contents.read(input)?;
        }
        self.penalized_until = if has(PENALTY) { self.time.wrapping_add(input.signed()?) } else { 0 };
        Ok(true)
    }

    /// The record before this step, if the segment has not had it yet.
    pub fn record(&self) -> io::Result<Option<Record>> {
        (self.flags & FULL != 0).then(|| self.records.record(self.id)).transpose()
    }

    /// That record's own attributes, and those that it shares.
    #[inline]
    pub fn attributes(&self) -> Option<(&[StoredEntry<'a>], Option<&Arc<AttributeLog>>)> {
        (self.flags & FULL != 0).then(|| (self.records.own.entries(), self.records.shared.as_ref()))
    }

    #[inline]
    pub fn edits(&self) -> &[StoredEntry<'a>] {
        self.edits.entries()
    }

    /// Whether the edits differ from those of the step before.
    #[inline]
    pub fn has_new_edits(&self) -> bool {
        self.flags & NEW_EDITS != 0
    }

    /// Whether it has the path and edits of the step before, and new content if that had.
    #[inline]
    pub fn is_like_the_last(&self) -> bool {
        self.flags & (NEW_PATH | NEW_EDITS | CONTENT) == self.earlier_flags & CONTENT
    }

    #[inline]
    pub fn has_content(&self) -> bool {
        self.flags & CONTENT != 0
    }

    /// Turns the record before this step into the one after it.
    pub fn apply(&mut self, record: &mut Record) -> io::Result<()> {
        let content = self.has_content().then(|| self.contents.content()).transpose()?;
        let edits = match &self.built_edits {
            Some(edits) => edits,
            None => self.built_edits.insert(self.edits.log()?),
        };
        record.advance(edits, 0..edits.size(), content, self.time, self.penalized_until);
        Ok(())
    }
}
