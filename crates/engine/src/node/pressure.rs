//! Back pressure: whether a node may run, and which of its inputs it may take from.

use std::sync::Arc;

use millrace_flowfile::Millis;
use millrace_store::Depth;

use super::Node;
use crate::{Kind, connection::Connection};

impl Node {
    fn full_outputs(&self) -> impl Iterator<Item = &Arc<Connection>> {
        self.routing.outputs.iter().filter(|output| output.is_full())
    }

    fn any_destination(&self) -> bool {
        self.plan.recipe.as_ref().is_some_and(|recipe| recipe.definition.spec.any_destination)
    }

    /// A port that admits a whole batch must not stop halfway.
    fn ignores_pressure(&self) -> bool {
        self.valve_as(Kind::InputPort).is_some_and(|valve| valve.plan.single_batch)
    }

    /// Whether it may bring no new data in.
    pub fn is_blocked(&self) -> bool {
        if self.any_destination() {
            return !self.routing.has_route_with_room(&self.plan);
        }
        self.full_outputs().next().is_some() && !self.ignores_pressure()
    }

    /// The room in its fullest output.
    pub(super) fn room(&self) -> Depth {
        let mut least = Depth { count: u64::MAX, bytes: u64::MAX };
        if !self.any_destination() && !self.ignores_pressure() {
            for room in self.routing.outputs.iter().map(|output| output.room()) {
                least = Depth { count: least.count.min(room.count), bytes: least.bytes.min(room.bytes) };
            }
        }
        least
    }

    /// Under back pressure, only data that is already inside a jammed loop moves, since nothing else could free it.
    pub(super) fn may_take_from(&self, input: &Arc<Connection>, blocked: bool) -> bool {
        let is_self_loop = || self.routing.outputs.iter().any(|output| Arc::ptr_eq(output, input));
        !blocked || (input.in_cycle() && (is_self_loop() || self.full_outputs().all(|output| is_jammed(output, input))))
    }

    /// When an input that it may take from will next have something. That can be long past.
    pub(super) fn input_at(&self, blocked: bool) -> Option<Millis> {
        if self.valve_as(Kind::InputPort).is_some_and(|valve| !valve.may_admit(&self.plan.id))
            || self.valve_as(Kind::OutputPort).is_some_and(|valve| !valve.may_release())
        {
            return None;
        }
        let waiting = self.inputs.iter().filter_map(|input| Some((input, input.queue.available_at()?)));
        waiting.filter(|(input, _)| self.may_take_from(input, blocked)).map(|(_, time)| time).min()
    }
}

/// Whether a path of full connections leads from `start` to `end`.
fn is_jammed(start: &Arc<Connection>, end: &Arc<Connection>) -> bool {
    let (mut path, mut visited) = (vec![start.clone()], 0);
    while let Some(connection) = path.get(visited) {
        if Arc::ptr_eq(connection, end) {
            return true;
        }
        let Some(node) = connection.destination() else { return false };
        for output in node.full_outputs().filter(|output| output.in_cycle()) {
            if !path.iter().any(|known| Arc::ptr_eq(known, output)) {
                path.push(output.clone());
            }
        }
        visited += 1;
    }
    false
}
