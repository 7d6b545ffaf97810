//! Plans connections: their limits and their order.

use std::time::Duration;

use millrace_api::{DataSize, Problem};
use millrace_flow::Connection;
use millrace_flowfile::Millis;
use millrace_store::{Depth, Prioritizer};

use super::{Kind, Place, Planner, Report, parameters::setting};

#[derive(Clone)]
pub struct ConnectionPlan {
    pub id: String,
    pub label: String,
    pub source: String,
    pub destination: String,
    pub limits: Limits,
    pub order: Vec<Prioritizer>,
    /// Data that goes through it can come back to it.
    pub in_cycle: bool,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// It is full at either figure.
    pub full_at: Depth,
    pub expiration: Option<Millis>,
}

impl Planner<'_> {
    fn name_of_end(&self, id: &str) -> Option<&str> {
        let node = self.flow.entry(id).filter(|entry| entry.item.is_node()).map(|entry| entry.item.name());
        node.or_else(|| Some(&self.flow.remote_port(id)?.1.name))
    }

    pub(super) fn plan_connection(&mut self, connection: &Connection, place: &Place) {
        let Connection { id, source, destination, limits, .. } = connection;
        let mut problems = Vec::new();
        let [from, to] = [source, destination].map(|end| {
            self.name_of_end(end).unwrap_or_else(|| {
                problems.push(Problem::new(format_args!("its end '{end}' is not in the flow")));
                "?"
            })
        });
        let DataSize(bytes) = setting("Size Threshold", &limits.max_size, &place.environment, &mut problems);
        let expiration: Duration =
            setting("FlowFile Expiration", &limits.expiration, &place.environment, &mut problems);
        let mut order = Vec::new();
        for prioritizer in &connection.prioritizers {
            match prioritizer {
                millrace_flow::Prioritizer::FirstInFirstOut => order.push(Prioritizer::FirstIn),
                millrace_flow::Prioritizer::OldestFirst => order.push(Prioritizer::OldestLineage),
                millrace_flow::Prioritizer::NewestFirst => order.push(Prioritizer::NewestLineage),
                millrace_flow::Prioritizer::PriorityAttribute => order.push(Prioritizer::PriorityAttribute),
                millrace_flow::Prioritizer::Other(class) => problems.push(Problem::unsupported(format_args!(
                    "The prioritizer {class} is not built. Set a `priority` attribute, and order by that."
                ))),
            }
        }
        let relationships: Vec<_> =
            connection.relationships.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
        let through = if relationships.is_empty() { String::new() } else { format!(" ({})", relationships.join(", ")) };
        let label = format!("{from}{through} -> {to}");
        if !problems.is_empty() {
            self.plan.reports.push(Report::new(Kind::Connection, id, &label, &place.path).with(problems, true));
        }
        let unless_off = |limit| if limit == 0 { u64::MAX } else { limit };
        let [first, second] = [source, destination].map(|end| self.basis.cycles.get(end.as_str()));
        self.plan.connections.push(ConnectionPlan {
            id: id.clone(),
            label,
            source: source.clone(),
            destination: destination.clone(),
            limits: Limits {
                full_at: Depth { count: unless_off(limits.max_count), bytes: unless_off(bytes) },
                expiration: (!expiration.is_zero()).then_some(expiration.as_millis() as Millis),
            },
            order,
            in_cycle: first.is_some() && first == second,
        });
    }
}
