//! A commit: store its content, append its frame, and only then move its records between queues.

use std::{cell::RefCell, io, sync::Arc};

use bytes::Bytes;
use millrace_flowfile::{
    Batch, Changes, Content, Millis, Origin, PackHold, Position, QueueId, Record, RouteId, SpilledPage, Step, Subject,
};

use crate::{
    ComponentNumber, Depth, HOLDING, Store,
    codec::frame::{self, Path, Routed, Source},
    space::Need,
    store::{Core, Live},
};

pub struct Commit<'a> {
    pub component: ComponentNumber,
    pub time: Millis,
    /// The batches that steps refer to. One whose last records are consumed may be left empty.
    pub inputs: &'a mut [Arc<Batch>],
    pub changes: &'a mut Changes,
    /// The queue of each relationship. `None` drops what is sent there.
    pub destinations: &'a [Option<QueueId>],
}

/// Scratch space larger than this is not kept for the next commit.
const KEPT_SCRATCH: usize = 2 << 20;
/// A step can be one byte, and takes about as long to replay as this many more.
const STEP_REPLAY_COST: usize = 4;

thread_local!(static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

fn with_scratch<T>(job: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    SCRATCH.with_borrow_mut(|scratch| {
        // Before the job, since the last one may have panicked.
        scratch.clear();
        let result = job(scratch);
        scratch.clear();
        scratch.shrink_to(KEPT_SCRATCH);
        result
    })
}

impl Store {
    /// Makes the changes take hold, whole or not at all. They are visible on return, and durable soon after.
    pub fn commit(&self, mut commit: Commit<'_>) -> io::Result<Position> {
        let core = &*self.core;
        core.backlog.await_checkpoint();
        core.journal.await_room()?;
        let Changes { steps, births, holds, .. } = commit.changes;
        let fresh = steps.iter_mut().filter_map(|step| step.content.as_mut());
        core.store_content(fresh.chain(births.iter_mut().map(|birth| &mut birth.record.content)), holds)?;
        commit.changes.seal_families();

        let live = core.live.read();
        let paths = commit.paths(&live);
        let changes = &*commit.changes;
        let page_path = |page: &SpilledPage| commit.path(Source::born(page.origin, changes), page.route, &live);
        let page_paths: Vec<_> = changes.pages.iter().map(page_path).collect();
        // It fails only if the store has stopped, which the next append reports.
        live.segment_begun.call_once(|| drop(core.append_catalog(live.segment, &live.catalog)));
        let (position, size) = with_scratch(|out| {
            let (component, time, segment, inputs) = (commit.component, commit.time, live.segment, &*commit.inputs);
            frame::put_commit(
                out,
                &Routed { component, time, segment, inputs, changes, paths: &paths, page_paths: &page_paths },
            );
            let only_drops =
                paths.iter().map(|(path, _)| path).chain(&page_paths).all(|path| path.destination.is_none());
            core.space.claim(out.len() as u64, if only_drops { Need::Release } else { Need::Journal })?;
            // Holding the memories while the frame takes its place keeps them in the journal's order.
            let remembers = !changes.state.is_empty() || !changes.counters.is_empty();
            let memories = remembers.then(|| core.memories.lock());
            let position = core.journal.append(segment, out, changes.holds.iter().map(|hold| hold.pack))?;
            if let Some(mut memories) = memories {
                memories.entry(component).or_default().apply(&changes.state, &changes.counters);
            }
            io::Result::Ok((position, out.len()))
        })?;
        let replay_cost = size + STEP_REPLAY_COST * changes.steps.len();
        let (growth, released) = commit.apply(&live, position, &paths, &page_paths);
        core.backlog.add_commit(replay_cost as u64, growth);
        if released > 0 {
            core.backlog.add_released(released);
        }
        Ok(position)
    }

    /// Replaces the steps of a split's children and of parentless FlowFiles, from step `from` on, with pages. They
    /// take hold when the commit adopts them.
    pub fn spill(&self, changes: &mut Changes, from: usize, time: Millis) -> io::Result<()> {
        let born = |step: &Step| if let Subject::Born(index) = step.subject { Some(index as usize) } else { None };
        let Some(first) = changes.steps[from..].iter().find_map(born) else { return Ok(()) };
        let contents = changes.births[first..].iter_mut().map(|birth| &mut birth.record.content);
        self.core.store_content(contents, &mut changes.holds)?;

        let mut births = changes.births.split_off(first).into_iter();
        let mut groups: Vec<((RouteId, Origin, u32), Vec<Record>)> = Vec::new();
        // A split's page spans no gap in the ids, so history knows its children even after the page has given way.
        let (mut gaps, mut next_id) = (0, 0);
        for step in changes.steps.split_off(from) {
            let Some(mut birth) = born(&step).and_then(|_| births.next()) else {
                changes.steps.push(step);
                continue;
            };
            let is_next = std::mem::replace(&mut next_id, birth.record.id + 1) == birth.record.id;
            gaps += u32::from(!is_next && matches!(birth.origin, Origin::Split(_)));
            let key = (step.route, birth.origin, gaps);
            if !matches!(birth.origin, Origin::Created | Origin::Split(_)) {
                changes.add_birth(birth.record, birth.origin, step.route, step.penalized_until);
                continue;
            }
            (birth.record.queued, birth.record.penalized_until) = (time, step.penalized_until);
            match groups.iter_mut().rev().find(|(known, _)| *known == key) {
                Some((_, records)) => records.push(birth.record),
                None => groups.push((key, vec![birth.record])),
            }
        }
        for ((route, origin, _), records) in groups {
            let pages = self.core.pager.write(&records, Need::Content, &mut changes.holds)?;
            let after_steps = changes.steps.len();
            changes.pages.extend(pages.into_iter().map(|page| SpilledPage { page, route, origin, after_steps }));
        }
        changes.holds.dedup_by_key(|hold| hold.pack);
        Ok(())
    }
}

impl Core {
    /// Moves fresh content to a pack in one write, unless there is so little that it rides in the frame.
    fn store_content<'a>(
        &self,
        contents: impl Iterator<Item = &'a mut Content>,
        holds: &mut Vec<PackHold>,
    ) -> io::Result<()> {
        let fresh: Vec<_> =
            contents.filter(|content| matches!(content, Content::Inline(bytes) if !bytes.is_empty())).collect();
        if fresh.iter().map(|content| content.memory()).sum::<usize>() <= self.options.inline_bytes {
            for content in fresh {
                // A copy lets go of the larger buffer that the bytes were cut from.
                if let Content::Inline(bytes) = content {
                    *bytes = Bytes::copy_from_slice(bytes);
                }
            }
            return Ok(());
        }
        with_scratch(|gathered| {
            let (mut starts, mut previous) = (Vec::with_capacity(fresh.len()), None);
            for content in &fresh {
                let Content::Inline(bytes) = content else { continue };
                if previous.replace(bytes.as_ptr_range()) != Some(bytes.as_ptr_range()) {
                    gathered.extend_from_slice(bytes);
                }
                starts.push((gathered.len() - bytes.len()) as u64);
            }
            let (extent, hold) = self.pager.packs.append_shared(gathered, Need::Content)?;
            holds.push(hold);
            for (content, start) in fresh.into_iter().zip(starts) {
                *content = Content::Stored(extent.slice(start..start + content.len()));
            }
            Ok(())
        })
    }
}

impl Commit<'_> {
    fn path(&self, source: Source, route: RouteId, live: &Live) -> Path {
        let destination = match (route, source) {
            (RouteId::REMOVE | RouteId::EXPIRE, _) => None,
            (RouteId::REQUEUE, Source::Queue(queue)) => Some(queue),
            (RouteId(index), _) => self.destinations.get(usize::from(index)).copied().unwrap_or(Some(HOLDING)),
        };
        let existing = |queue| if live.queues.contains_key(&queue) { queue } else { HOLDING };
        Path { source, route, destination: destination.map(existing) }
    }

    /// The runs of steps that go the same way.
    fn paths(&self, live: &Live) -> Vec<(Path, usize)> {
        let mut paths: Vec<(Path, usize)> = Vec::new();
        for step in &self.changes.steps {
            let source = match step.subject {
                Subject::Taken { input, .. } => Source::Queue(self.inputs[input as usize].queue),
                Subject::Born(index) => Source::born(self.changes.births[index as usize].origin, self.changes),
            };
            match paths.last_mut() {
                Some((path, run)) if path.route == step.route && path.source == source => *run += 1,
                _ => paths.push((self.path(source, step.route, live), 1)),
            }
        }
        paths
    }

    /// Moves the records. Returns how much more memory a replay of this segment would need for them, and the size of the
    /// content of those that were dropped.
    fn apply(&mut self, live: &Live, position: Position, paths: &[(Path, usize)], page_paths: &[Path]) -> (i64, u64) {
        let mut loans = self.end_loans(live);
        let Changes { steps, edits, births, pages, .. } = self.changes;
        let mut arrivals = Arrivals { live, position, time: self.time, lists: Vec::new() };
        let mut pages = pages.drain(..).zip(page_paths).peekable();
        let (mut loan, mut growth, mut released, mut done) = (0, 0, 0, 0);
        for &(path, run) in paths {
            let remaining = steps.len() - done;
            for step in &mut steps[done..done + run] {
                while let Some((spilled, path)) = pages.next_if(|(spilled, _)| spilled.after_steps <= done) {
                    arrivals.push_page(spilled, path);
                }
                done += 1;
                let record = match step.subject {
                    Subject::Born(index) => std::mem::take(&mut births[index as usize].record),
                    Subject::Taken { input, index } => {
                        if loans[loan].input != input {
                            loan = loans.partition_point(|loan| loan.input < input);
                        }
                        let original = loans[loan].record(self.inputs, index);
                        growth -= if original.segment == live.segment { original.memory() as i64 } else { 0 };
                        let size = original.content.len();
                        loans[loan].consumed.add(size);
                        if path.destination.is_none() {
                            released += size;
                            continue;
                        }
                        loans[loan].take(self.inputs, index)
                    }
                };
                let Some(destination) = path.destination else { continue };
                // Changing it where it will stay is quicker than moving what was just changed.
                let record = arrivals.list(destination, remaining).push_mut(record);
                record.advance(edits, step.edits.clone(), step.content.take(), self.time, step.penalized_until);
                record.segment = live.segment;
                growth += record.memory() as i64;
            }
        }
        pages.for_each(|(spilled, path)| arrivals.push_page(spilled, path));
        arrivals.flush();
        loans.iter().for_each(|loan| live.queues[&loan.queue].subtract(loan.consumed));
        (growth, released)
    }

    /// Tells the queues what was consumed. The result is in order of input.
    fn end_loans(&mut self, live: &Live) -> Vec<Loan> {
        let mut taken: Vec<(u32, Vec<u32>)> = Vec::new();
        for (step, remaining) in self.changes.steps.iter().zip((1..=self.changes.steps.len()).rev()) {
            let Subject::Taken { input, index } = step.subject else { continue };
            match taken.last_mut() {
                Some((last, indexes)) if *last == input => indexes.push(index),
                _ => {
                    let mut indexes = Vec::with_capacity(if taken.is_empty() { remaining } else { 4 });
                    indexes.push(index);
                    taken.push((input, indexes));
                }
            }
        }
        taken.sort_by_key(|(input, _)| *input);
        taken.dedup_by(|(input, more), (earlier, indexes)| {
            input == earlier && {
                indexes.append(more);
                true
            }
        });
        let end = |(input, indexes): (u32, Vec<u32>)| {
            let batch = &mut self.inputs[input as usize];
            let ended = live.queues[&batch.queue].consume(batch, &indexes);
            let owned = Arc::get_mut(batch).filter(|_| ended).map(|batch| std::mem::take(&mut batch.records));
            Loan { input, queue: batch.queue, owned, consumed: Depth::default() }
        };
        taken.into_iter().map(end).collect()
    }
}

/// One input batch, during a commit.
struct Loan {
    input: u32,
    queue: QueueId,
    /// The records, if nobody else can see them any more, so that they move without being copied.
    owned: Option<Vec<Record>>,
    consumed: Depth,
}

impl Loan {
    #[inline]
    fn record<'a>(&'a self, inputs: &'a [Arc<Batch>], index: u32) -> &'a Record {
        &self.owned.as_ref().unwrap_or(&inputs[self.input as usize].records)[index as usize]
    }

    #[inline]
    fn take(&mut self, inputs: &[Arc<Batch>], index: u32) -> Record {
        match &mut self.owned {
            Some(records) => std::mem::take(&mut records[index as usize]),
            None => self.record(inputs, index).clone(),
        }
    }
}

/// Gathers records for each queue, so that a queue is locked once.
struct Arrivals<'a> {
    live: &'a Live,
    position: Position,
    time: Millis,
    lists: Vec<(QueueId, Vec<Record>)>,
}

impl Arrivals<'_> {
    #[inline]
    fn list(&mut self, queue: QueueId, at_most: usize) -> &mut Vec<Record> {
        let index = self.lists.iter().position(|(known, _)| *known == queue).unwrap_or_else(|| {
            self.lists.push((queue, Vec::with_capacity(if self.lists.is_empty() { at_most } else { 1 })));
            self.lists.len() - 1
        });
        &mut self.lists[index].1
    }

    fn push_page(&mut self, spilled: SpilledPage, path: &Path) {
        self.flush();
        if let Some(queue) = path.destination {
            self.live.queues[&queue].push_page(spilled.page, self.position);
        }
    }

    fn flush(&mut self) {
        for (queue, mut records) in self.lists.drain(..) {
            records.shrink_to(records.len() * 2);
            self.live.queues[&queue].push(records, self.position, self.time);
        }
    }
}
