//! Where a node's relationships lead, and the copies and notes that a commit needs for them.

use std::{ops::Range, sync::Arc};

use foldhash::HashMap;
use millrace_flowfile::{
    Announcement, Batch, Changes, EventKind, Millis, Origin, QueueId, Record, RouteId, SpilledPage, Subject,
};
use millrace_store::{Depth, HOLDING};

use super::{Node, Tally};
use crate::{HELD_FROM_ATTRIBUTE, connection::Connection, plan::NodePlan};

/// Each relationship has a route, for its first connection. Its other connections have further routes, after those.
pub struct Routing {
    pub outputs: Vec<Arc<Connection>>,
    /// By route, the queue. `None` drops.
    pub destinations: Vec<Option<QueueId>>,
    /// By route, the connection.
    connections: Vec<Option<Arc<Connection>>>,
    names: Vec<String>,
    /// By relationship, its further routes.
    copies: Vec<Range<u16>>,
}

impl Routing {
    /// The name of each route's relationship.
    pub fn names(plan: &NodePlan) -> Vec<String> {
        let further = plan.routes.iter().flat_map(|route| route.connections.iter().skip(1).map(move |_| route));
        plan.routes.iter().chain(further).map(|route| route.spec.name.to_string()).collect()
    }

    /// What history shows for each relationship.
    pub fn announcements(plan: &NodePlan) -> Vec<Announcement> {
        let routing = plan.recipe.as_ref().is_some_and(|recipe| recipe.definition.spec.routing);
        plan.routes.iter().map(|route| if routing { Announcement::Route } else { route.spec.announcement }).collect()
    }

    pub fn new(plan: &NodePlan, find: impl Fn(&[String]) -> Vec<Arc<Connection>>) -> Self {
        let each: Vec<_> = plan.routes.iter().map(|route| find(&route.connections)).collect();
        let mut connections: Vec<_> = each.iter().map(|connections| connections.first().cloned()).collect();
        let mut copies = Vec::new();
        for further in each.iter().map(|connections| connections.iter().skip(1)) {
            let start = connections.len() as u16;
            connections.extend(further.cloned().map(Some));
            copies.push(start..connections.len() as u16);
        }
        let destination = |(route, connection): (usize, &Option<Arc<Connection>>)| match connection {
            Some(connection) => Some(connection.queue.id()),
            None => plan.routes[route].holds.then_some(HOLDING),
        };
        let destinations = connections.iter().enumerate().map(destination).collect();
        let mut outputs = each.concat();
        outputs.sort_by_key(|output| output.queue.id());
        outputs.dedup_by_key(|output| output.queue.id());
        Self { outputs, destinations, connections, names: Self::names(plan), copies }
    }

    pub fn has_route_with_room(&self, plan: &NodePlan) -> bool {
        let usable = |index: &usize| plan.routes[*index].spec.is_visible() && !plan.routes[*index].spec.added;
        (0..plan.routes.len()).filter(usable).any(|index| {
            let routes = std::iter::once(index).chain(self.copies[index].clone().map(usize::from));
            !routes.filter_map(|route| self.connections[route].as_ref()).any(|connection| connection.is_full())
        })
    }

    fn copies_of(&self, route: RouteId) -> impl Iterator<Item = RouteId> + use<> {
        self.copies.get(usize::from(route.0)).cloned().unwrap_or_default().map(RouteId)
    }

    #[inline]
    fn holds(&self, route: RouteId) -> bool {
        route == RouteId::HOLD || self.destinations.get(usize::from(route.0)) == Some(&Some(HOLDING))
    }
}

/// Writes one more attribute in a step.
pub fn amend(changes: &mut Changes, step: usize, name: &str, value: Option<&str>) {
    let Changes { steps, edits, births, .. } = changes;
    let step = &mut steps[step];
    if let Subject::Born(index) = step.subject {
        return births[index as usize].record.attributes.own.push(name, value);
    }
    if step.edits.end != edits.size() || step.edits.is_empty() {
        step.edits = edits.repeat(step.edits.clone());
    }
    edits.push(name, value);
    step.edits.end = edits.size();
}

impl Node {
    /// Adds a port's attributes, notes where held FlowFiles came from, and copies those that go to several connections.
    pub(super) fn prepare(&self, inputs: &[Arc<Batch>], changes: &mut Changes, stamps: &[(String, String)]) {
        let routing = &self.routing;
        for index in 0..changes.steps.len() {
            stamps.iter().for_each(|(name, value)| amend(changes, index, name, Some(value)));
            let step = &changes.steps[index];
            if let (Subject::Taken { input, .. }, true) = (step.subject, routing.holds(step.route)) {
                let source = self.inputs.iter().find(|source| source.queue.id() == inputs[input as usize].queue);
                amend(
                    changes,
                    index,
                    HELD_FROM_ATTRIBUTE,
                    source.map(|source| source.plan()).as_ref().map(|plan| &*plan.id),
                );
            }
        }
        if routing.destinations.len() > routing.copies.len() {
            self.fan_out(inputs, changes);
        }
    }

    fn fan_out(&self, inputs: &[Arc<Batch>], changes: &mut Changes) {
        let (routing, store) = (&self.routing, &self.runtime.store);
        let mut id =
            store.reserve_ids(changes.steps.iter().map(|step| routing.copies_of(step.route).count() as u64).sum());
        let mut pages = std::mem::take(&mut changes.pages).into_iter().peekable();
        let steps = std::mem::take(&mut changes.steps);
        for (index, step) in steps.into_iter().map(Some).chain([None]).enumerate() {
            while let Some(spilled) = pages.next_if(|spilled| spilled.after_steps <= index) {
                let spilled = SpilledPage { after_steps: changes.steps.len(), ..spilled };
                for route in routing.copies_of(spilled.route) {
                    let (mut copy, (least, most)) = (SpilledPage { route, ..spilled.clone() }, spilled.page.ids);
                    copy.page.id_shift = store.reserve_ids(most - least + 1) - least;
                    changes.pages.push(copy);
                }
                changes.pages.push(spilled);
            }
            let Some(step) = step else { break };
            changes.steps.push(step.clone());
            for route in routing.copies_of(step.route) {
                let original = changes.record(inputs, step.subject);
                let (origin, mut copy) = (Origin::Clone(original.id), Record { id, ..original.clone() });
                copy.advance(&changes.edits, step.edits.clone(), step.content.clone(), original.queued, 0);
                changes.add_birth(copy, origin, route, step.penalized_until);
                id += 1;
            }
        }
    }
}

/// What one commit takes and sends. It is measured before the commit, which moves the records away.
#[derive(Default)]
pub struct Traffic {
    taken: Depth,
    sources: Vec<QueueId>,
    /// By route.
    sent: Vec<Depth>,
    removed: u64,
    held: u64,
    requeued: u64,
    retried: u64,
    received: Depth,
    delivered: Depth,
    /// Of one of its FlowFiles, which stands for all.
    lineage_millis: u64,
}

impl Traffic {
    pub fn measure(&mut self, routing: &Routing, inputs: &[Arc<Batch>], changes: &Changes, retried: u64, now: Millis) {
        self.sources.clear();
        self.sent.clear();
        self.sent.resize(routing.destinations.len(), Depth::default());
        (self.taken, self.removed, self.held, self.requeued, self.retried) = (Depth::default(), 0, 0, 0, retried);
        for step in &changes.steps {
            let size = changes.record(inputs, step.subject).content.len();
            if let (Subject::Taken { input, .. }, false) = (step.subject, step.route == RouteId::REQUEUE) {
                self.taken.add(size);
                let queue = inputs[input as usize].queue;
                if !self.sources.contains(&queue) {
                    self.sources.push(queue);
                }
            }
            match (self.sent.get_mut(usize::from(step.route.0)), step.route) {
                (Some(sent), _) => sent.add(step.content.as_ref().map_or(size, |content| content.len())),
                (None, RouteId::REQUEUE) => self.requeued += 1,
                (None, RouteId::HOLD) => self.held += 1,
                (None, _) => self.removed += 1,
            }
        }
        for SpilledPage { page, route, .. } in &changes.pages {
            if let Some(sent) = self.sent.get_mut(usize::from(route.0)) {
                *sent += Depth { count: page.count, bytes: page.content_bytes };
            }
        }
        let middle = changes.steps.get(changes.steps.len() / 2).map(|step| changes.record(inputs, step.subject));
        self.lineage_millis = middle.map_or(0, |record| (now - record.lineage_start).max(0).unsigned_abs());
        self.measure_events(inputs, changes);
    }

    fn measure_events(&mut self, inputs: &[Arc<Batch>], changes: &Changes) {
        (self.received, self.delivered) = Default::default();
        if changes.events.is_empty() {
            return;
        }
        let sizes = HashMap::from_iter(changes.steps.iter().map(|step| {
            let record = changes.record(inputs, step.subject);
            (record.id, step.content.as_ref().unwrap_or(&record.content).len())
        }));
        for event in &changes.events {
            let size = sizes.get(&event.file).copied().unwrap_or_default();
            match event.kind {
                EventKind::Receive | EventKind::Fetch => self.received.add(size),
                EventKind::Send => self.delivered.add(size),
                _ => {}
            }
        }
    }

    fn routes(&self) -> impl Iterator<Item = (usize, Depth)> {
        self.sent.iter().copied().enumerate().filter(|(_, sent)| sent.count > 0)
    }

    pub fn book(&self, routing: &Routing, tally: &mut Tally) {
        tally.taken += self.taken;
        (tally.removed, tally.retried) = (tally.removed + self.removed, tally.retried + self.retried);
        tally.received += self.received;
        tally.delivered += self.delivered;
        let mut finished = self.removed;
        tally.ended += self.removed;
        for (route, sent) in self.routes() {
            finished += sent.count;
            tally.ended += if routing.destinations[route].is_none() { sent.count } else { 0 };
        }
        tally.finished += finished;
        tally.lineage_millis = tally.lineage_millis.wrapping_add(finished.wrapping_mul(self.lineage_millis));
        for (route, sent) in self.routes().filter(|(route, _)| *route < routing.copies.len()) {
            match tally.sent.get_mut(&routing.names[route]) {
                Some(total) => *total += sent,
                None => drop(tally.sent.insert(routing.names[route].clone(), sent)),
            }
        }
    }

    pub fn arrivals<'a>(&'a self, routing: &'a Routing) -> impl Iterator<Item = (&'a Arc<Connection>, u64)> {
        self.routes().filter_map(|(route, sent)| Some((routing.connections[route].as_ref()?, sent.count)))
    }

    pub fn took_from(&self, queue: QueueId) -> bool {
        self.sources.contains(&queue)
    }

    pub fn is_empty(&self) -> bool {
        self.taken.count == 0 && self.requeued == 0 && self.routes().next().is_none()
    }

    /// Whether any FlowFile went somewhere from which it cannot come back.
    pub fn leaves_cycles(&self, routing: &Routing) -> bool {
        let leaves = |(route, _): (usize, _)| {
            routing.connections[route].as_ref().is_none_or(|connection| !connection.in_cycle())
        };
        self.removed + self.held + self.retried > 0 || self.routes().any(leaves)
    }
}
