//! The frame that records one commit.
//!
//! It is a header, the writes to state and counters, explicit events, the parents of joins, adopted pages, and then
//! the steps. A step is a flag byte and whatever differs from the step before, so a FlowFile that is only routed
//! costs one byte. A FlowFile is written in full the first time that a segment mentions it, so a segment stands alone.

use std::{io, sync::Arc};

use millrace_flowfile::{Batch, Changes, Event, EventKind, Millis, Origin, Page, QueueId, RouteId, Subject};

use super::{
    Input, Put, malformed,
    records::{ContentCoder, LogEncoder, RecordDecoder, RecordEncoder},
    steps::{CONTENT, FULL, JUMP, NEW_EDITS, NEW_PATH, PENALTY, Steps},
};
use crate::{Catalog, ComponentNumber, amend::Amendment, page};

const COMMIT: u8 = 1;
const CATALOG: u8 = 2;
pub const AMENDMENT: u8 = 3;

const EVENT_KINDS: [EventKind; 5] =
    [EventKind::Receive, EventKind::Fetch, EventKind::Send, EventKind::RemoteInvocation, EventKind::Replay];

/// Where a step's FlowFile came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Queue(QueueId),
    Created,
    Clone(u64),
    Fork(u64),
    /// The child of one of the frame's joins.
    Join(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub source: Source,
    pub route: RouteId,
    /// `None` ends the FlowFile's life.
    pub destination: Option<QueueId>,
}

impl Source {
    pub fn queue(self) -> Option<QueueId> {
        if let Self::Queue(queue) = self { Some(queue) } else { None }
    }

    #[inline]
    pub fn born(origin: Origin, changes: &Changes) -> Self {
        match origin {
            Origin::Created => Self::Created,
            Origin::Clone(parent) => Self::Clone(parent),
            Origin::Fork(parent) => Self::Fork(parent),
            Origin::Split(family) => Self::Fork(changes.families[family as usize].parent),
            Origin::Join(join) => Self::Join(join),
        }
    }
}

impl Path {
    fn put(self, out: &mut Vec<u8>, parent: &mut u64) {
        match self.source {
            Source::Created => out.number(0),
            Source::Clone(id) | Source::Fork(id) => {
                out.number(if matches!(self.source, Source::Clone(_)) { 1 } else { 2 });
                out.delta(parent, id);
            }
            Source::Join(join) => {
                out.number(3);
                out.number(join.into());
            }
            Source::Queue(queue) => out.number(4 + u64::from(queue.0)),
        }
        out.signed((self.route.0 as i16).into());
        out.number(self.destination.map_or(0, |queue| u64::from(queue.0) + 1));
    }

    pub(super) fn get(input: &mut Input<'_>, parent: &mut u64) -> io::Result<Self> {
        let source = match input.small::<u32>()? {
            0 => Source::Created,
            1 => Source::Clone(input.delta(parent)?),
            2 => Source::Fork(input.delta(parent)?),
            3 => Source::Join(input.small()?),
            queue => Source::Queue(QueueId(queue - 4)),
        };
        let route = RouteId(input.signed()? as u16);
        Ok(Self { source, route, destination: input.small::<u32>()?.checked_sub(1).map(QueueId) })
    }
}

/// A commit, with the path of each of its steps and pages worked out.
pub struct Routed<'a> {
    pub component: ComponentNumber,
    pub time: Millis,
    pub segment: u64,
    pub inputs: &'a [Arc<Batch>],
    pub changes: &'a Changes,
    /// Runs of steps, each with its length.
    pub paths: &'a [(Path, usize)],
    pub page_paths: &'a [Path],
}

pub fn put_catalog(out: &mut Vec<u8>, catalog: &Catalog) {
    out.push(CATALOG);
    catalog.put(out);
}

pub fn put_commit(out: &mut Vec<u8>, commit: &Routed<'_>) {
    let changes = commit.changes;
    out.push(COMMIT);
    out.number(commit.component.0.into());
    out.signed(commit.time);
    out.list(&changes.state, |out, (key, value)| {
        out.text(key);
        out.list(value, |out, value| out.text(value));
    });
    out.list(&changes.counters, |out, (name, change)| {
        out.text(name);
        out.signed(*change);
    });
    let (mut id, mut previous_uri) = (0, "");
    out.list(&changes.events, |out, Event { kind, file, uri }| {
        let common = uri.bytes().zip(previous_uri.bytes()).take_while(|(new, old)| new == old).count();
        let common = uri.floor_char_boundary(common);
        out.number((common * EVENT_KINDS.len() + *kind as usize) as u64);
        out.text(&uri[common..]);
        out.delta(&mut id, *file);
        previous_uri = uri;
    });
    out.list(&changes.joins, |out, parents| out.list(parents, |out, parent| out.delta(&mut id, *parent)));

    let (mut records, mut parent) = (RecordEncoder::default(), 0);
    out.list(changes.pages.iter().zip(commit.page_paths), |out, (spilled, path)| {
        out.number(spilled.after_steps as u64);
        path.put(out, &mut parent);
        page::put_summary(out, &spilled.page, &mut records);
    });

    out.number(changes.steps.len() as u64);
    let (mut edit_logs, mut contents) = (LogEncoder::default(), ContentCoder::default());
    let (mut steps, mut previous_edits) = (changes.steps.iter(), 0..0);
    for &(path, run) in commit.paths {
        let mut flags = NEW_PATH;
        for step in steps.by_ref().take(run) {
            let record = changes.record(commit.inputs, step.subject);
            let full = record.segment != commit.segment || matches!(step.subject, Subject::Born(_));
            flags |= flag(JUMP, record.id != id.wrapping_add(1))
                | flag(FULL, full)
                | flag(NEW_EDITS, !changes.edits.ranges_equal(&step.edits, &previous_edits))
                | flag(CONTENT, step.content.is_some())
                | flag(PENALTY, step.penalized_until != 0);
            out.push(flags);
            if flags & JUMP != 0 {
                out.delta(&mut id, record.id);
            }
            id = record.id;
            if flags & NEW_PATH != 0 {
                path.put(out, &mut parent);
            }
            if full {
                records.put(out, record);
            }
            if flags & NEW_EDITS != 0 {
                edit_logs.put(out, changes.edits.entries_in(step.edits.clone()));
                previous_edits = step.edits.clone();
            }
            if let Some(content) = &step.content {
                contents.put(out, content);
            }
            if flags & PENALTY != 0 {
                out.signed(step.penalized_until.wrapping_sub(commit.time));
            }
            flags = 0;
        }
    }
}

#[inline]
fn flag(bit: u8, set: bool) -> u8 {
    if set { bit } else { 0 }
}

pub enum Frame<'a> {
    Catalog(Catalog),
    Amendment(Amendment),
    Commit(Box<CommitFrame<'a>>),
}

/// A decoded commit. Its steps are read one at a time.
pub struct CommitFrame<'a> {
    pub component: ComponentNumber,
    pub time: Millis,
    pub state: Vec<(String, Option<String>)>,
    pub counters: Vec<(String, i64)>,
    pub events: Vec<Event>,
    pub joins: Vec<Vec<u64>>,
    /// Each page, after the number of steps that come before it.
    pub pages: Vec<(usize, Path, Page)>,
    pub steps: Steps<'a>,
}

impl<'a> Frame<'a> {
    pub fn decode(bytes: &'a [u8]) -> io::Result<Self> {
        let mut input = Input(bytes);
        match input.byte()? {
            CATALOG => Catalog::get(&mut input).map(Self::Catalog),
            AMENDMENT => Amendment::get(&mut input).map(Self::Amendment),
            COMMIT => CommitFrame::decode(input).map(|commit| Self::Commit(Box::new(commit))),
            _ => Err(malformed()),
        }
    }
}

impl<'a> CommitFrame<'a> {
    fn decode(mut input: Input<'a>) -> io::Result<Self> {
        let (component, time) = (ComponentNumber(input.small()?), input.signed()?);
        let state = input.list(|input| Ok((input.string()?, input.list::<_, Vec<_>>(Input::string)?.pop())))?;
        let counters = input.list(|input| Ok((input.string()?, input.signed()?)))?;
        let (mut id, mut uri) = (0, String::new());
        let events = input.list(|input| {
            let code: usize = input.small()?;
            uri = [uri.get(..code / EVENT_KINDS.len()).ok_or_else(malformed)?, input.text()?].concat();
            Ok(Event { kind: EVENT_KINDS[code % EVENT_KINDS.len()], file: input.delta(&mut id)?, uri: uri.clone() })
        })?;
        let joins = input.list(|input| input.list(|input| input.delta(&mut id)))?;
        let (mut records, mut parent) = (RecordDecoder::default(), 0);
        let pages = input.list(|input| {
            Ok((input.small()?, Path::get(input, &mut parent)?, page::get_summary(input, &mut records)?))
        })?;
        let steps = Steps::new(input, time, id, parent, records)?;
        Ok(Self { component, time, state, counters, events, joins, pages, steps })
    }
}
