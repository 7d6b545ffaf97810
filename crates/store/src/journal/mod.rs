//! The journal's writing end. A commit takes its position at once; one committer makes groups of them durable.
//!
//! The committer syncs the packs that a group refers to, writes the group, and syncs it. So at most one group is
//! unsynced, and no durable frame refers to content that is not. After a failed sync nothing more is accepted.

pub mod group;

use std::{
    collections::{BTreeSet, VecDeque},
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use millrace_flowfile::Position;
use parking_lot::{Condvar, Mutex};

use crate::{
    codec::Put,
    disk::{BLOCK, Disk, DiskFile, Folder, numbered},
    packs::PackFiles,
    space::{Space, is_full},
};

/// This much is written without waiting for the interval.
const EAGER_BYTES: usize = 2 << 20;
/// Commits wait while this much is unwritten.
const MAX_PENDING: usize = 12 << 20;
/// An idle journal gets a seal after this long, so that damage to synced data cannot pass for a torn tail.
const SEAL_AFTER: Duration = Duration::from_millis(250);
/// Groups up to this size are followed by filler, up to this much.
const SMALL_GROUP: u64 = 64 << 10;
const MOST_FILLER: u64 = 1 << 20;
const RETRY_WHEN_FULL: Duration = Duration::from_millis(200);

/// Called with whether a commit became durable.
pub type Acknowledge = Box<dyn FnOnce(bool) + Send>;

pub struct Journal {
    disk: Arc<dyn Disk>,
    packs: Arc<PackFiles>,
    space: Arc<Space>,
    pending: Mutex<Pending>,
    work: Condvar,
    room: Condvar,
    writer: Mutex<Writer>,
    durable: AtomicU64,
}

#[derive(Default)]
struct Pending {
    /// One for each segment that has unwritten frames.
    groups: VecDeque<PendingGroup>,
    last: Position,
    bytes: usize,
    since: Option<Instant>,
    /// In order of position.
    waiters: VecDeque<(Position, Acknowledge)>,
    spare: Vec<u8>,
    /// The last group that was written has frames.
    unsealed: bool,
    /// The last write found the disk full.
    stalled: bool,
    has_committer: bool,
    failure: Option<String>,
    closing: bool,
}

struct PendingGroup {
    segment: u64,
    first: Position,
    last: Position,
    buffer: Vec<u8>,
    packs: BTreeSet<u64>,
}

#[derive(Default)]
struct Writer {
    segment: u64,
    file: Option<Arc<dyn DiskFile>>,
    offset: u64,
    /// Where the filler ends.
    filled: u64,
}

impl Pending {
    fn check(&self) -> io::Result<()> {
        match &self.failure {
            Some(failure) => Err(io::Error::other(format!("the store has stopped: {failure}"))),
            None => Ok(()),
        }
    }

    fn is_urgent(&self) -> bool {
        self.bytes >= EAGER_BYTES || !self.waiters.is_empty()
    }
}

impl Journal {
    pub fn new(
        disk: Arc<dyn Disk>,
        packs: Arc<PackFiles>,
        space: Arc<Space>,
        segment: u64,
        position: Position,
    ) -> Self {
        let (work, room) = Default::default();
        let writer = Mutex::new(Writer { segment, ..Writer::default() });
        let pending = Mutex::new(Pending { last: position, ..Pending::default() });
        Self { disk, packs, space, pending, work, room, writer, durable: position.into() }
    }

    pub fn position(&self) -> Position {
        self.pending.lock().last
    }

    pub fn durable(&self) -> Position {
        self.durable.load(Ordering::Acquire)
    }

    /// Why the store has stopped, if it has.
    pub fn failure(&self) -> Option<String> {
        self.pending.lock().failure.clone()
    }

    /// Waits until the committer has caught up. It fails if the committer cannot.
    pub fn await_room(&self) -> io::Result<()> {
        let mut pending = self.pending.lock();
        while pending.bytes >= MAX_PENDING && pending.has_committer && pending.failure.is_none() {
            if pending.stalled {
                return Err(io::ErrorKind::StorageFull.into());
            }
            self.room.wait(&mut pending);
        }
        pending.check()
    }

    /// Gives a frame its position. It will not be durable before these packs are.
    pub fn append(&self, segment: u64, frame: &[u8], packs: impl IntoIterator<Item = u64>) -> io::Result<Position> {
        let pending = &mut *self.pending.lock();
        pending.check()?;
        let was_urgent = pending.is_urgent();
        pending.last += 1;
        let (last, earlier) = (pending.last, pending.groups.pop_back_if(|group| group.segment == segment));
        let mut group = earlier.unwrap_or_else(|| {
            let mut buffer = std::mem::take(&mut pending.spare);
            buffer.resize(group::HEADER, 0);
            PendingGroup { segment, first: last, last, buffer, packs: BTreeSet::new() }
        });
        group.last = last;
        group.buffer.bytes(frame);
        group.packs.extend(packs);
        pending.groups.push_back(group);
        pending.bytes += frame.len();
        if pending.since.is_none() || pending.is_urgent() != was_urgent {
            pending.since.get_or_insert_with(Instant::now);
            self.work.notify_one();
        }
        Ok(last)
    }

    /// Asks for a sync now, and calls `acknowledge` when it is done. Calls come in the order of their positions.
    pub fn when_durable(&self, position: Position, acknowledge: Acknowledge) {
        let mut pending = self.pending.lock();
        let durable = position <= self.durable();
        if durable || pending.failure.is_some() {
            drop(pending);
            return acknowledge(durable);
        }
        let place = pending.waiters.partition_point(|(other, _)| *other <= position);
        pending.waiters.insert(place, (position, acknowledge));
        self.work.notify_one();
    }

    /// Makes every commit so far durable, and these packs too.
    pub fn sync(&self, packs: impl IntoIterator<Item = u64>) -> io::Result<()> {
        let mut writer = self.writer.lock();
        let mut pending = self.pending.lock();
        pending.check()?;
        let mut groups = std::mem::take(&mut pending.groups);
        (pending.bytes, pending.since) = (0, None);
        drop(pending);
        self.room.notify_all();
        self.packs.sync(packs).map_err(|error| self.fail(error))?;
        while let Some(mut group) = groups.pop_front() {
            if let Err(error) = self.write(&mut writer, &mut group) {
                let mut pending = self.pending.lock();
                for group in std::iter::once(group).chain(groups).rev() {
                    pending.bytes += group.buffer.len();
                    pending.groups.push_front(group);
                }
                (pending.stalled, pending.since) = (true, Some(Instant::now()));
                self.room.notify_all();
                return Err(error);
            }
            self.space.note_padding((group.buffer.len().next_multiple_of(BLOCK) - group.buffer.len()) as u64);
            self.announce(group);
        }
        Ok(())
    }

    /// Follows the last group with an empty one, unless one follows it already.
    pub fn seal(&self) -> io::Result<()> {
        let mut writer = self.writer.lock();
        let mut pending = self.pending.lock();
        pending.check()?;
        // After a failed write, the place of the next group must be written by that group again.
        if !std::mem::take(&mut pending.unsealed) || pending.stalled {
            return Ok(());
        }
        drop(pending);
        let (segment, last, buffer) = (writer.segment, self.durable(), vec![0; group::HEADER]);
        self.write(&mut writer, &mut PendingGroup { segment, first: last + 1, last, buffer, packs: BTreeSet::new() })
    }

    /// Lets go of a segment that a checkpoint has made history.
    pub fn close_segments_before(&self, segment: u64) {
        let mut writer = self.writer.lock();
        if writer.segment < segment {
            *writer = Writer { segment, ..Writer::default() };
            self.pending.lock().unsealed = false;
        }
    }

    /// The segment and offset before which everything is durable.
    pub fn durable_end(&self) -> (u64, u64) {
        let writer = self.writer.lock();
        (writer.segment, writer.offset)
    }

    /// A full disk leaves the group to be written again. Any other failure stops the store.
    fn write(&self, writer: &mut Writer, group: &mut PendingGroup) -> io::Result<()> {
        self.packs.sync(group.packs.iter().copied()).map_err(|error| self.fail(error))?;
        let unless_full = |error: io::Error| if is_full(&error) { error } else { self.fail(error) };
        let file = match &writer.file {
            Some(file) if writer.segment == group.segment => file.clone(),
            _ => {
                let create = || self.disk.create(Folder::Journal, &numbered(group.segment));
                let file = self.space.with_reserve(create).map_err(unless_full)?;
                self.disk.sync_folder(Folder::Journal).map_err(|error| self.fail(error))?;
                *writer = Writer { segment: group.segment, file: Some(file.clone()), ..Writer::default() };
                file
            }
        };
        let size = group::finish(&mut group.buffer, group.segment, writer.offset, group.first);
        self.space.with_reserve(|| file.write_at(&group.buffer, writer.offset)).map_err(unless_full)?;
        let end = writer.offset + size;
        if size <= SMALL_GROUP && end >= writer.filled {
            writer.filled = end + self.fill(&*file, end).map_err(|error| self.fail(error))?;
        }
        file.sync().map_err(|error| self.fail(error))?;
        writer.offset = end;
        Ok(())
    }

    /// Writes ahead of the groups, and says how far. A sync that need not record new blocks takes half as long.
    fn fill(&self, file: &dyn DiskFile, from: u64) -> io::Result<u64> {
        let length = (from / 4).min(MOST_FILLER) as usize / BLOCK * BLOCK;
        if length == 0 || self.space.is_crowded() {
            return Ok(0);
        }
        match file.write_at(&vec![group::FILLER; length], from) {
            Ok(()) => Ok(length as u64),
            Err(error) if is_full(&error) => file.truncate(from).map(|()| 0),
            Err(error) => Err(error),
        }
    }

    fn announce(&self, mut written: PendingGroup) {
        let mut pending = self.pending.lock();
        (pending.unsealed, pending.stalled) = (true, false);
        // The committer owes a seal, even if another thread did the writing.
        self.work.notify_one();
        written.buffer.clear();
        if written.buffer.capacity() <= MAX_PENDING {
            pending.spare = written.buffer;
        }
        // A waiter that comes while others are being called joins the list, so that calls keep their order.
        loop {
            let due = pending.waiters.partition_point(|(position, _)| *position <= written.last);
            if due == 0 {
                return self.durable.store(written.last, Ordering::Release);
            }
            let waiters: Vec<_> = pending.waiters.drain(..due).collect();
            parking_lot::MutexGuard::unlocked(&mut pending, || waiters.into_iter().for_each(|(_, call)| call(true)));
        }
    }

    /// Stops the store. What the disk holds after a failed sync is unknown until it is read again.
    pub fn fail(&self, error: io::Error) -> io::Error {
        let mut pending = self.pending.lock();
        pending.failure.get_or_insert_with(|| error.to_string());
        let waiters = std::mem::take(&mut pending.waiters);
        drop(pending);
        self.room.notify_all();
        waiters.into_iter().for_each(|(_, acknowledge)| acknowledge(false));
        io::Error::other(error)
    }

    /// The committer. It returns after [`close`](Self::close).
    pub fn run(&self, interval: Duration) {
        let mut pending = self.pending.lock();
        pending.has_committer = true;
        while !pending.closing && pending.failure.is_none() {
            let since = pending.since;
            let job: fn(&Self) -> io::Result<()> = match since {
                Some(since) => {
                    let due = since + if pending.stalled { RETRY_WHEN_FULL } else { interval };
                    if (pending.stalled || !pending.is_urgent()) && !self.work.wait_until(&mut pending, due).timed_out()
                    {
                        continue;
                    }
                    |journal| journal.sync([])
                }
                None if self.work.wait_for(&mut pending, SEAL_AFTER).timed_out() => Self::seal,
                None => continue,
            };
            // A failure is on record, and every later call reports it.
            parking_lot::MutexGuard::unlocked(&mut pending, || job(self).ok());
            if pending.since.is_none() && !pending.unsealed && !pending.closing {
                pending.spare = Vec::new();
                self.work.wait(&mut pending);
            }
        }
        pending.has_committer = false;
        self.room.notify_all();
    }

    pub fn close(&self) {
        self.pending.lock().closing = true;
        self.work.notify_all();
    }
}
