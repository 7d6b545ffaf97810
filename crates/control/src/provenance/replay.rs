//! Replays: a copy of an event's input goes to the back of the connection that the input came from.

use std::{
    collections::{BTreeMap, HashMap},
    fmt, io,
    ops::ControlFlow,
    sync::Arc,
};

use millrace_flow::Connection;
use millrace_store::history::Replays;

use super::{Event, EventType, Field, Finding, Query, Term, Version};
use crate::{Control, Error, Result, error::refuse, queues::blame};

/// Copies are committed when they are this many, or this large.
const BATCH_COUNT: u64 = 1000;
const BATCH_BYTES: u64 = 8 << 20;
/// The latest event that has an input is sought among this many.
const LATEST: usize = 100;

/// Why an event cannot be replayed. A later one is nearer to success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    NoInput,
    NoConnection,
    ContentGone,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoInput => "The FlowFile began here, so there is no input to send again.",
            Self::NoConnection => "The FlowFile was not taken from a connection that the flow still has.",
            Self::ContentGone => "The content is no longer kept.",
        })
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        Self::Conflict(obstacle.to_string())
    }
}

/// How a replay of many stands. It counts FlowFiles, and only those copies that are durable.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub replayed: u64,
    pub skipped: BTreeMap<Obstacle, u64>,
}

impl Control {
    /// The input of an event, and the connection that a copy of it would go to. Its content may have given way.
    pub fn replayable<'a>(&self, event: &'a Event) -> Result<(&'a Version, &'a Arc<str>), Obstacle> {
        let input = event.before.as_ref().ok_or(Obstacle::NoInput)?;
        let connection = event.source_queue.as_ref().filter(|id| self.snapshot().get::<Connection>(id).is_ok());
        Ok((input, connection.ok_or(Obstacle::NoConnection)?))
    }

    /// Returns the REPLAY event.
    pub fn replay(&self, user: &str, event: &Event) -> Result<Event> {
        let ((input, connection), mut replays) = (self.replayable(event)?, self.engine().replays(user));
        let copy = copy(&mut replays, input)??;
        self.commit_replays(replays, &event.component.id, connection)?;
        tracing::info!("{user} replayed the FlowFile {} from the event {}, as {copy}.", event.uuid, event.id);
        let terms = vec![Term::exact(Field::Type, EventType::Replay.name())];
        let told = self.events(&Query { terms, involving: Some(vec![copy]), ..Query::default() }, 1)?.pop();
        told.ok_or_else(|| Error::NotFound("The FlowFile was replayed, but that history has given way already.".into()))
    }

    /// The latest event of a component that has an input, or else just its latest.
    pub fn latest_to_replay(&self, component: &str) -> Result<Option<Event>> {
        Ok(self.latest_events(component, LATEST)?.into_iter().min_by_key(|event| event.before.is_none()))
    }

    /// Replays each FlowFile that the query finds once, from its first event that allows it, until `hear` breaks. That
    /// is told all but the events. A dry run only counts.
    pub fn replay_all(
        &self,
        user: &str,
        mut query: Query,
        is_dry_run: bool,
        hear: &mut dyn FnMut(Finding, &Tally) -> ControlFlow<()>,
    ) -> Result<()> {
        // The copies must not be found in their turn. The oldest go first, before the copies' content displaces theirs.
        (query.ids.end, query.oldest_first) = (query.ids.end.min(self.provenance().end()?), true);
        let (fates, batches, pending, tally) = Default::default();
        let mut replay = ReplayOfMany { control: self, user, is_dry_run, fates, batches, pending, tally };
        let (mut outcome, mut flow) = (Ok(()), ControlFlow::Continue(()));
        self.search_events(&query, &mut |finding| {
            match finding {
                Finding::Event(event) => outcome = replay.take(&event),
                other => flow = hear(other, &replay.tally),
            }
            if outcome.is_ok() { flow } else { ControlFlow::Break(()) }
        })?;
        if outcome.is_ok() && flow.is_continue() {
            outcome = replay.commit();
        }
        if !is_dry_run {
            tracing::info!("{user} replayed {} FlowFiles that matched a search.", replay.tally.replayed);
        }
        let _ = hear(Finding::Progress(1.0), &replay.tally);
        outcome
    }

    fn commit_replays(&self, replays: Replays, component: &str, connection: &str) -> Result<()> {
        // Held, so that no edit deletes the connection as empty.
        let writer = self.core.writer.lock();
        if writer.closed {
            refuse!(Conflict, "The server is stopping.");
        }
        self.snapshot().get::<Connection>(connection).map_err(|_| Obstacle::NoConnection)?;
        self.engine().commit_replays(replays, component, connection).map_err(blame)
    }
}

fn copy(replays: &mut Replays, input: &Version) -> Result<Result<uuid::Uuid, Obstacle>> {
    match replays.add(input) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(Err(Obstacle::ContentGone)),
        added => Ok(Ok(added?)),
    }
}

/// What has come of a FlowFile so far. It only ever grows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Unseen,
    Skipped(Obstacle),
    Replayed,
}

struct ReplayOfMany<'a> {
    control: &'a Control,
    user: &'a str,
    is_dry_run: bool,
    /// By id, in rows, since ids come close together and can be many millions.
    fates: HashMap<u64, [Fate; 32]>,
    /// By component and connection.
    batches: BTreeMap<(String, Arc<str>), Replays>,
    /// The count and size of what those hold.
    pending: (u64, u64),
    tally: Tally,
}

impl ReplayOfMany<'_> {
    fn fate(&mut self, event: &Event) -> &mut Fate {
        let id = self.control.engine().store().uuid_key().id(event.uuid).unwrap_or_default();
        &mut self.fates.entry(id / 32).or_insert([Fate::Unseen; 32])[id as usize % 32]
    }

    fn take(&mut self, event: &Event) -> Result<()> {
        let earlier = *self.fate(event);
        if earlier == Fate::Replayed {
            return Ok(());
        }
        let fate = self.attempt(event)?.map_or_else(Fate::Skipped, |()| Fate::Replayed).max(earlier);
        *self.fate(event) = fate;
        if let Fate::Skipped(obstacle) = earlier {
            *self.tally.skipped.entry(obstacle).or_default() -= 1;
        }
        match fate {
            Fate::Skipped(obstacle) => *self.tally.skipped.entry(obstacle).or_default() += 1,
            _ if self.is_dry_run => self.tally.replayed += 1,
            _ if self.pending.0 >= BATCH_COUNT || self.pending.1 >= BATCH_BYTES => self.commit()?,
            _ => {}
        }
        Ok(())
    }

    fn attempt(&mut self, event: &Event) -> Result<Result<(), Obstacle>> {
        let (input, connection) = match self.control.replayable(event) {
            Ok((input, _)) if self.is_dry_run => {
                return Ok(self.control.has_content(input).then_some(()).ok_or(Obstacle::ContentGone));
            }
            Ok(found) => found,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let batch = self.batches.entry((event.component.id.clone(), connection.clone()));
        let copied = copy(batch.or_insert_with(|| self.control.engine().replays(self.user)), input)?;
        Ok(copied.map(|_| self.pending = (self.pending.0 + 1, self.pending.1 + input.content().len())))
    }

    fn commit(&mut self) -> Result<()> {
        self.pending = (0, 0);
        for ((component, connection), replays) in std::mem::take(&mut self.batches) {
            if let count @ 1.. = replays.changes.births.len() as u64 {
                self.control.commit_replays(replays, &component, &connection)?;
                self.tally.replayed += count;
            }
        }
        Ok(())
    }
}
