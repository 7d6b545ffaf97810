//! The engine's side of one task's session: takes, commits and waits.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use millrace_api::{
    ERROR_ATTRIBUTE, Level,
    host::{Acknowledge, BoxFuture, Demand, Host},
};
use millrace_flowfile::{Batch, Changes, Millis, Position, RouteId, UuidKey};
use millrace_store::{Commit, Depth};
use tokio::sync::oneshot;

use super::{
    Node,
    job::Ticket,
    routing::{Traffic, amend},
};
use crate::{
    HELD_FROM_ATTRIBUTE, Kind,
    connection::{Connection, route_batch},
    executor::Executor,
    plan::Pace,
};

/// The content that one batch may have, unless one FlowFile has more. What a transform makes of it stays in cache.
const TRANSFORM_BYTES: u64 = 512 << 10;
const PROCESSOR_BYTES: u64 = 32 << 20;
/// A loop that commits this often without letting anything out is reported.
const SPIN_LIMIT: u64 = 100_000;

pub struct TaskHost {
    node: Arc<Node>,
    ticket: Arc<Ticket>,
    batch_bytes: u64,
    /// What an output port adds to the FlowFiles of a batch that it lets out.
    stamps: Arc<[(String, String)]>,
    traffic: Traffic,
}

impl TaskHost {
    pub fn new(node: Arc<Node>, ticket: Arc<Ticket>, is_transform: bool) -> Self {
        let batch_bytes = if is_transform { TRANSFORM_BYTES } else { PROCESSOR_BYTES };
        Self { node, ticket, batch_bytes, stamps: Arc::default(), traffic: Traffic::default() }
    }

    fn limit(&self, demand: Demand) -> Depth {
        let node = &self.node;
        match (demand, &node.plan.recipe) {
            _ if node.valve_as(Kind::InputPort).is_some_and(|valve| !valve.plan.single_batch) => {
                Depth { count: 1, bytes: 0 }
            }
            (Demand::UpTo(most), _) => Depth { count: most as u64, bytes: u64::MAX },
            _ if node.is_careful() => Depth { count: 1, bytes: 0 },
            (Demand::Batch(most), Some(recipe)) if node.plan.pace != Pace::Unlimited => {
                Depth { count: most.min(recipe.definition.spec.per_trigger) as u64, bytes: u64::MAX }
            }
            (Demand::Batch(most), _) => {
                let (room, most) = (node.room(), most.min(node.batch_size.load(Relaxed)) as u64);
                Depth { count: most.min(room.count.max(1)), bytes: self.batch_bytes.min(room.bytes) }
            }
        }
    }

    fn pass_valve(&mut self) -> bool {
        let (node, store) = (&self.node, &self.node.runtime.store);
        if let Some(valve) = node.valve_as(Kind::OutputPort) {
            return valve.release(store).map(|stamps| self.stamps = stamps).is_some();
        }
        node.valve_as(Kind::InputPort).is_none_or(|valve| valve.admit(&node.plan.id, store))
    }

    /// Sends a FlowFile that keeps bringing the process down to the holding queue.
    fn set_aside(&self, batch: Arc<Batch>, source: &Connection) -> io::Result<()> {
        const REASON: &str = "Millrace ended abruptly three times with this FlowFile in hand";
        let (node, mut changes) = (&self.node, route_batch(&batch, |_| RouteId::HOLD));
        let uuid = self.uuid_key().uuid(batch.records[0].id);
        amend(&mut changes, 0, ERROR_ATTRIBUTE, Some(REASON));
        amend(&mut changes, 0, HELD_FROM_ATTRIBUTE, Some(&source.plan().id));
        node.runtime.commit_batch(node.number, batch, changes, &[])?;
        node.complain(Level::Error, format_args!("{REASON}, so it is in the holding queue: {uuid}"));
        source.source().inspect(|upstream| upstream.poke());
        node.runtime.store.sync()
    }

    /// Books a commit, and wakes the neighbours that it gave input or room.
    fn publish(&self, now: Millis) {
        let (node, traffic) = (&self.node, &self.traffic);
        traffic.book(&node.routing, &mut node.tally.lock());
        self.ticket.produced.fetch_or(!traffic.is_empty(), Relaxed);
        let mut progressed = traffic.leaves_cycles(&node.routing);
        if self.ticket.last_commit.load(Relaxed) {
            Executor::finishing();
        }
        for (output, count) in traffic.arrivals(&node.routing) {
            output.entered.fetch_add(count, Relaxed);
            output.announce_arrival(&node.runtime);
        }
        for input in node.inputs.iter().filter(|input| traffic.took_from(input.queue.id())) {
            input.source().inspect(|source| source.poke());
            progressed |= !input.in_cycle();
        }
        if progressed {
            node.runtime.note_progress(now);
            node.spins.store(0, Relaxed);
        } else if !traffic.is_empty() && node.spins.fetch_add(1, Relaxed) == SPIN_LIMIT {
            node.complain(
                Level::Warn,
                "FlowFiles keep going round a loop through it, and none leaves. Give the loop a way out.",
            );
        }
    }
}

impl Host for TaskHost {
    fn uuid_key(&self) -> UuidKey {
        self.node.runtime.store.uuid_key()
    }

    fn reserve_ids(&mut self, count: u64) -> u64 {
        self.node.runtime.store.reserve_ids(count)
    }

    fn first_id(&self) -> u64 {
        self.node.runtime.first_id
    }

    fn penalty(&self) -> Millis {
        self.node.plan.penalty
    }

    fn has_input(&self) -> bool {
        self.node.plan.source.is_none()
    }

    fn is_flushing(&self) -> bool {
        self.ticket.flushing.load(Relaxed)
    }

    fn is_connected(&self, route: usize) -> bool {
        self.node.plan.routes.get(route).is_some_and(|route| !route.connections.is_empty())
    }

    fn state(&self, key: &str) -> Option<String> {
        self.node.runtime.store.state(self.node.number, key)
    }

    fn state_entries(&self) -> BTreeMap<String, String> {
        self.node.runtime.store.state_entries(self.node.number)
    }

    fn take(&mut self, demand: Demand) -> io::Result<Option<Arc<Batch>>> {
        if !self.pass_valve() {
            return Ok(None);
        }
        let (node, limit) = (&self.node, self.limit(demand));
        let (now, blocked) = (node.runtime.clock.millis(), node.is_blocked());
        let first = node.next_input.load(Relaxed);
        for index in (first..first + node.inputs.len()).map(|index| index % node.inputs.len()) {
            let input = &node.inputs[index];
            if input.queue.available_at().is_none_or(|time| time > now) || !node.may_take_from(input, blocked) {
                continue;
            }
            let batch =
                self.ticket.show().and_then(|_valid| input.take(&node.runtime, limit, now, self.ticket.borrower))?;
            let Some(batch) = batch else { continue };
            if node.runtime.suspects.is_poison(node.number, &batch) {
                self.set_aside(batch, input)?;
                continue;
            }
            node.runtime.suspects.note_in_hand(self.ticket.borrower, node.number, &batch);
            node.next_input.store(index + 1, Relaxed);
            node.claimed();
            return Ok(Some(batch));
        }
        Ok(None)
    }

    fn await_input(&self, batch: &Batch) -> Option<BoxFuture<'static, io::Result<()>>> {
        let must_be_durable = self.node.has_effect() || self.node.is_careful();
        (must_be_durable && batch.position > self.node.runtime.store.durable()).then(|| self.durable(batch.position))
    }

    fn give_back(&mut self, batch: Arc<Batch>, penalized_until: Millis) {
        if let Some(input) = self.node.inputs.iter().find(|input| input.queue.id() == batch.queue) {
            input.queue.give_back(batch, penalized_until, self.node.runtime.clock.millis());
        }
    }

    fn spill(&mut self, changes: &mut Changes, from: usize) -> io::Result<()> {
        let runtime = &self.node.runtime;
        let now = runtime.clock.millis();
        runtime.note_progress(now);
        runtime.store.spill(changes, from, now)
    }

    fn commit(&mut self, inputs: &mut [Arc<Batch>], changes: &mut Changes) -> io::Result<Position> {
        let (node, store) = (&self.node, &self.node.runtime.store);
        let time = node.runtime.clock.millis();
        changes.seal_families();
        let pause = node.retry(inputs, changes, time);
        node.prepare(inputs, changes, &self.stamps);
        self.traffic.measure(&node.routing, inputs, changes, pause.retried, time);
        let commit = Commit { component: node.number, time, inputs, changes, destinations: &node.routing.destinations };
        let position = self.ticket.show().and_then(|_valid| store.commit(commit))?;
        if let Some(until) = pause.until {
            node.yield_for(until);
        }
        self.publish(time);
        Ok(position)
    }

    fn durable(&self, position: Position) -> BoxFuture<'static, io::Result<()>> {
        let (sender, receiver) = oneshot::channel();
        self.when_durable(position, Box::new(move |durable| sender.send(durable).unwrap_or_default()));
        let runtime = self.node.runtime.clone();
        Box::pin(async move {
            match receiver.await {
                Ok(true) => Ok(()),
                _ => Err(io::Error::other(runtime.store.failure().unwrap_or_else(|| "the store is closed".into()))),
            }
        })
    }

    fn when_durable(&self, position: Position, acknowledge: Acknowledge) {
        self.node.runtime.store.when_durable(position, acknowledge);
    }
}
