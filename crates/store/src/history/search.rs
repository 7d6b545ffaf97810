//! Searching, segment by segment, in four sieves of which each is dearer than the last.
//!
//! 1. The index gives the blocks that can have a match.
//! 2. For each attribute that is asked for, a skim of the blocks that write such a value gives the FlowFiles that had it.
//! 3. The outlines of the blocks that mention those give events, which are tested on all but attributes and size.
//! 4. Only for the events that are left are the FlowFiles worked out.

use std::{
    io,
    ops::{ControlFlow, Range},
    sync::Arc,
};

use millrace_flowfile::{Millis, Position, UuidKey};

use super::{
    Component, Event, EventId, EventType, Field, History, Masking, Query, Relatives, Snapshot, Term,
    holders::holders,
    index::{Block, Key},
    masking::hide_in_uri,
    names::Names,
    outline::{Happening, Kin, Outline},
    recall::Forms,
    segment::{Placed, Segment},
};
use crate::id_runs::IdRuns;

/// How many events have their FlowFiles worked out together: few at first, since a page may be all that is wanted.
const FIRST_BATCH: usize = 64;
const LARGEST_BATCH: usize = 16 * 1024;

pub enum Finding {
    Event(Box<Event>),
    /// The part of history that has been searched, from 0 to 1. It comes often, so that a search can be ended.
    Progress(f64),
    /// A segment cannot be read, or not to its end. The search goes on with the next.
    Fault(io::Error),
}

/// Why the search of a segment ended early.
enum Halt {
    Enough,
    Fault(io::Error),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Fault(error)
    }
}

struct Search<'a> {
    query: &'a Query,
    masking: &'a dyn Masking,
    hear: &'a mut dyn FnMut(Finding) -> ControlFlow<()>,
    key: UuidKey,
    involving: Option<IdRuns>,
    /// The terms that `involving` does not stand for, each with the key that it needs of a block.
    terms: Vec<(&'a Term, Option<Key>)>,
    /// The part of the whole that the segment in hand is, and how much of it is done.
    progress: (Range<f64>, f64),
    /// Events that still lack their FlowFiles, each with the id of that.
    pending: Vec<(u64, Event)>,
    batch: usize,
}

impl History {
    /// Tells `hear` of the durable events that match, in order, until it breaks.
    pub fn search(
        &self,
        query: &Query,
        masking: &dyn Masking,
        hear: &mut dyn FnMut(Finding) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let mut search = Search::new(query, masking, hear, self.0.key);
        let keys: Vec<_> = search.terms.iter().filter_map(|(_, key)| *key).collect();
        let mut segments = self.segments()?;
        let can_match = search.can_match();
        segments.retain(|&number| can_match && !search.slots_in(number).is_empty());
        let part = 1.0 / segments.len() as f64;
        for (done, number) in search.in_order(segments.into_iter()).enumerate() {
            search.progress = (done as f64 * part..(done + 1) as f64 * part, 0.0);
            let opened = Segment::open(&self.0, number, &keys).map_err(Halt::from);
            let searched = opened.and_then(|segment| segment.map_or(Ok(()), |segment| search.segment(&segment)));
            search.pending.clear();
            let told = match searched {
                Err(Halt::Fault(error)) => search.tell(Finding::Fault(error)),
                other => other.and_then(|()| search.advance(1.0)),
            };
            if told.is_err() {
                break;
            }
        }
        Ok(())
    }
}

impl<'a> Search<'a> {
    fn new(
        query: &'a Query,
        masking: &'a dyn Masking,
        hear: &'a mut dyn FnMut(Finding) -> ControlFlow<()>,
        key: UuidKey,
    ) -> Self {
        let mut involving = query.involving.as_deref().map(|uuids| IdRuns::of_uuids(uuids, key));
        let mut terms = Vec::new();
        for term in &query.terms {
            match term.pattern.literal() {
                Some(text) if term.field == Field::Uuid && !term.is_inverse && involving.is_none() => {
                    involving = Some(IdRuns::of_uuids(uuid::Uuid::try_parse_ascii(&text).ok().as_slice(), key));
                }
                _ => terms.push((term, term.key())),
            }
        }
        Self {
            query,
            masking,
            hear,
            key,
            involving,
            terms,
            progress: (0.0..1.0, 0.0),
            pending: Vec::new(),
            batch: FIRST_BATCH,
        }
    }

    /// A masked attribute matches nothing.
    fn can_match(&self) -> bool {
        self.involving.as_ref().is_none_or(|ids| ids.count() > 0)
            && !self.wanted_attributes().any(|(name, ..)| self.masking.is_masked(name))
    }

    fn wanted_attributes(&self) -> impl Iterator<Item = (&'a str, &'a Term, Key)> {
        self.terms.iter().filter_map(|&(term, key)| match &term.field {
            Field::Attribute(name) => Some((name.as_str(), term, key?)),
            _ => None,
        })
    }

    fn slots_in(&self, segment: u64) -> Range<u64> {
        let slot = |id: EventId| id.0.saturating_sub(EventId::new(segment, 0).0).min(EventId::SLOTS);
        slot(self.query.ids.start)..slot(self.query.ids.end)
    }

    fn in_order<I: DoubleEndedIterator>(&self, mut items: I) -> impl Iterator<Item = I::Item> + use<I> {
        let oldest_first = self.query.oldest_first;
        std::iter::from_fn(move || if oldest_first { items.next() } else { items.next_back() })
    }

    fn tell(&mut self, finding: Finding) -> Result<(), Halt> {
        (self.hear)(finding).continue_value().ok_or(Halt::Enough)
    }

    fn advance(&mut self, part_of_segment: f64) -> Result<(), Halt> {
        self.progress.1 = part_of_segment;
        let Range { start, end } = self.progress.0;
        self.tell(Finding::Progress(start + (end - start) * part_of_segment))
    }

    fn segment(&mut self, segment: &Segment<'_>) -> Result<(), Halt> {
        let mut blocks: Vec<_> = segment.index.blocks.iter().filter(|block| self.admits(segment, block)).collect();
        let mut suspects: Option<IdRuns> = None;
        for (name, term, key) in Vec::from_iter(self.wanted_attributes()) {
            let Some(last) = blocks.last().map(|block| block.first_position) else { break };
            let earlier = segment.index.blocks.iter().take_while(|block| block.first_position <= last);
            let writers = earlier.filter(|block| {
                (block.has_paged_events || segment.index.may_have(block, key))
                    && suspects.as_ref().is_none_or(|ids| ids.meets(&block.ids))
            });
            let holders = holders(segment, writers, name, term)?;
            let narrowed = suspects.map(|ids| ids.intersection(&holders)).unwrap_or(holders);
            blocks.retain(|block| narrowed.meets(&block.ids));
            suspects = Some(narrowed);
        }

        let (count, mut buffer) = (blocks.len() as f64, Vec::new());
        for (done, block) in self.in_order(blocks.into_iter()).enumerate() {
            self.advance(done as f64 / count)?;
            for placed in self.in_order(segment.commits(block, &mut buffer)?.into_iter()) {
                self.commit(segment, placed, suspects.as_ref())?;
            }
        }
        self.flush(segment)?;
        segment.index.damaged_at.map_or(Ok(()), |at| Err(segment.damage(at).into()))
    }

    fn admits(&self, segment: &Segment<'_>, block: &Block) -> bool {
        let (times, slots) = (&self.query.times, self.slots_in(segment.number));
        let mut own_fields = self.terms.iter().filter(|(term, _)| !matches!(term.field, Field::Attribute(_)));
        slots.start.max(block.slots.start) < slots.end.min(block.slots.end)
            && block.times.0 <= *times.end()
            && block.times.1 >= *times.start()
            && self.involving.as_ref().is_none_or(|ids| ids.meets(&block.ids))
            && own_fields.all(|(_, key)| key.is_none_or(|key| segment.index.may_have(block, key)))
    }

    fn commit(&mut self, segment: &Segment<'_>, placed: Placed<'_>, suspects: Option<&IdRuns>) -> Result<(), Halt> {
        let (Placed { position, first_slot, commit }, names) = (placed, segment.names()?);
        let (time, component) = (commit.time, names.component(commit.component, position));
        if !self.query.times.contains(&time) || !self.passes_component(&component) {
            return Ok(());
        }
        let outline = Outline::read(commit, component, &segment.core.pager, suspects)?;
        let wanted = self.slots_in(segment.number);
        let clip = |run: Range<u64>| wanted.start.max(first_slot + run.start)..wanted.end.min(first_slot + run.end);
        for slot in self.in_order(outline.slots(self.involving.as_ref()).into_iter().flat_map(clip)) {
            let Some(happening) = outline.at(slot - first_slot) else { continue };
            if suspects.is_some_and(|ids| !ids.contains(happening.shown))
                || self.involving.as_ref().is_some_and(|ids| !happening.involves(ids))
                || !self.passes_outline(&happening, &outline.component, names)
            {
                continue;
            }
            let id = EventId::new(segment.number, slot);
            let event = self.sketch(&happening, (id, position, time), outline.component.clone(), names);
            self.pending.push((happening.shown, event));
            if self.pending.len() >= self.batch {
                self.flush(segment)?;
                self.batch = LARGEST_BATCH.min(self.batch * 4);
            }
        }
        Ok(())
    }

    fn passes_component(&self, component: &Component) -> bool {
        self.terms.iter().all(|(term, _)| match term.field {
            Field::ComponentId => term.accepts(Some(&component.id)),
            Field::ComponentName => term.accepts(Some(&component.entry.name)),
            Field::ComponentType => term.accepts(Some(component.kind())),
            _ => true,
        })
    }

    #[inline]
    fn passes_outline(&self, happening: &Happening<'_>, component: &Component, names: &Names) -> bool {
        self.terms.iter().all(|(term, _)| match term.field {
            Field::Type => term.accepts(Some(happening.kind.name())),
            Field::Uuid => {
                let uuid = self.key.uuid(happening.file).hyphenated();
                term.accepts(Some(uuid.encode_lower(&mut uuid::Uuid::encode_buffer())))
            }
            Field::Relationship => term.accepts(happening.relationship(component)),
            Field::SourceQueue => term.accepts(names.connection(happening.source()).map(|id| &**id)),
            Field::TransitUri => term.is_inverse || happening.note.is_some_and(|uri| term.may_match(uri.as_bytes())),
            _ => true,
        })
    }

    /// The event without its FlowFile, and with its URI not yet masked.
    fn sketch(
        &self,
        happening: &Happening<'_>,
        (id, position, time): (EventId, Position, Millis),
        component: Arc<Component>,
        names: &Names,
    ) -> Event {
        let (key, kind, note) = (self.key, happening.kind, happening.note.map(str::to_owned));
        let (replayed_by, transit_uri) = if kind == EventType::Replay { (note, None) } else { (None, note) };
        let unknown = if let Kin::Fork(fork) = happening.kin { fork.unknown } else { 0 };
        Event {
            id,
            kind,
            position,
            time,
            uuid: key.uuid(happening.file),
            before: None,
            after: None,
            parents: Relatives { key, ids: happening.parents(), unknown: 0 },
            children: Relatives { key, ids: happening.children(), unknown },
            source_queue: names.connection(happening.source()).cloned(),
            destination_queue: names.connection(happening.path.and_then(|path| path.destination)).cloned(),
            relationship: happening.relationship(&component).map(str::to_owned),
            component,
            transit_uri,
            replayed_by,
        }
    }

    fn flush(&mut self, segment: &Segment<'_>) -> Result<(), Halt> {
        let recalled = segment.recall(self.pending.iter().map(|(shown, event)| (event.position, *shown)))?;
        for (shown, mut event) in std::mem::take(&mut self.pending) {
            let forms @ Forms { before, after } = &recalled[&event.position][&shown];
            event.transit_uri =
                event.transit_uri.map(|uri| hide_in_uri(self.masking, &uri, before.iter().chain(after)));
            if self.passes_whole(&event, forms) {
                let uuid = self.key.uuid(shown);
                [event.before, event.after] =
                    [before, after].map(|form| form.clone().map(|record| Snapshot { uuid, record }));
                self.tell(Finding::Event(Box::new(event)))?;
            }
        }
        // A commit with huge pages is long enough for somebody to give up.
        self.advance(self.progress.1)
    }

    fn passes_whole(&self, event: &Event, Forms { after, .. }: &Forms) -> bool {
        self.query.sizes.contains(&after.as_ref().map_or(0, |record| record.content.len()))
            && self.terms.iter().all(|(term, _)| match &term.field {
                Field::TransitUri => term.accepts(event.transit_uri.as_deref()),
                Field::Attribute(name) => {
                    let value = after.as_ref().and_then(|record| record.attributes.get(name));
                    let value = value.filter(|value| term.may_match(value.as_bytes()));
                    term.accepts(value.map(|value| self.masking.show(name, value)).as_deref())
                }
                _ => true,
            })
    }
}
