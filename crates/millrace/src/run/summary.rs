//! What a run prints at its end: what moved where, what was dropped, and what is left.

use std::{collections::HashMap, fmt, path::Path, time::Duration};

use millrace_api::DataSize;
use millrace_engine::{ComponentStatus, Kind, QueueStatus, RouteStatus, Status};
use millrace_flow::{Connection, Flow};
use millrace_store::DamagedPage;

use super::watch::Ending;
use crate::{
    check::address,
    table::{
        Align::{Left, Right},
        Table, counted, grouped,
    },
    terminal::one_line,
};

pub struct Summary<'a> {
    pub flow: &'a Flow,
    pub status: &'a Status,
    /// The queues before the engine stopped, when they could still say why their data waits.
    pub reasons: &'a [QueueStatus],
    pub damaged: &'a [DamagedPage],
    pub ending: Ending,
    pub took: Duration,
    pub folder: &'a Path,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = [self.moves(), self.counters(), self.losses(), self.leftovers(), self.verdict()];
        sections.iter().filter(|section| !section.is_empty()).try_for_each(|section| write!(f, "\n{section}\n"))
    }
}

impl Summary<'_> {
    fn moves(&self) -> String {
        let names: HashMap<_, _> =
            self.status.components.iter().map(|component| (&component.id, &*component.name)).collect();
        let mut outputs = HashMap::<_, Vec<&Connection>>::new();
        for connection in self.flow.root.descendants().flat_map(|group| &group.connections) {
            outputs.entry(&connection.source).or_default().push(connection);
        }
        let destinations = |component: &ComponentStatus, route: &RouteStatus| {
            let carriers = outputs.get(&component.id).into_iter().flatten();
            let carriers = carriers
                .filter(|output| component.kind != Kind::Processor || output.relationships.contains(&route.name));
            match carriers.filter_map(|output| names.get(&output.destination).copied()).collect::<Vec<_>>() {
                _ if route.dropped && route.failure => "(dropped)".into(),
                _ if route.dropped => "(end)".into(),
                names if names.is_empty() => "(holding queue)".into(),
                names => names.join(", "),
            }
        };
        let [taken, sent, size] = ["In", "Out", "Size"].map(|heading| (heading, Right));
        let mut table = Table::new([("Component", Left), taken, sent, size, ("Relationship", Left), ("To", Left)]);
        for component in &self.status.components {
            let mut lead = [address(&component.path, &component.name), grouped(component.taken.count)];
            for route in component.routes.iter().filter(|route| route.sent.count > 0) {
                let [name, taken] = std::mem::take(&mut lead);
                let relationship = if component.kind == Kind::Processor { &*route.name } else { "" };
                let (sent, size) = (grouped(route.sent.count), DataSize(route.sent.bytes));
                table.row([&name, &taken, &sent, &size, &relationship, &destinations(component, route)]);
            }
            if component.kind == Kind::Processor && !lead[1].is_empty() {
                table.row([&lead[0], &lead[1], &0, &"", &"", &""]);
            }
        }
        table.to_string()
    }

    fn counters(&self) -> String {
        let mut table = Table::new([("Component", Left), ("Counter", Left), ("Value", Right)]);
        for component in &self.status.components {
            component
                .counters
                .iter()
                .for_each(|(name, value)| table.row([&address(&component.path, &component.name), name, value]));
        }
        if table.is_empty() { String::new() } else { table.to_string() }
    }

    fn losses(&self) -> String {
        let dropped = self.status.components.iter().flat_map(|component| {
            let routes = component.routes.iter().filter(|route| route.dropped && route.failure && route.sent.count > 0);
            routes.map(|route| {
                let (count, name) = (counted(route.sent.count, "FlowFile"), address(&component.path, &component.name));
                format!("Dropped at a failure relationship: {count} at {name} ({}).", one_line(&route.name))
            })
        });
        let expired = self.status.queues.iter().filter(|queue| queue.expired > 0);
        let expired = expired
            .map(|queue| format!("Expired: {} in {}.", counted(queue.expired, "FlowFile"), one_line(&queue.label)));
        dropped.chain(expired).chain(self.damaged.iter().map(ToString::to_string)).collect::<Vec<_>>().join("\n")
    }

    fn leftovers(&self) -> String {
        let reasons: HashMap<_, _> =
            self.reasons.iter().filter_map(|queue| Some((&queue.id, queue.reason.as_deref()?))).collect();
        let mut table = Table::new([("Left in", Left), ("FlowFiles", Right), ("Size", Right), ("Why", Left)]);
        for QueueStatus { id, label, depth, .. } in self.status.queues.iter().filter(|queue| queue.depth.count > 0) {
            let reason = reasons.get(id).unwrap_or(&"they came as the run was ending");
            table.row([label, &grouped(depth.count), &DataSize(depth.bytes), reason]);
        }
        let held = self.status.holding;
        if held.count > 0 {
            let reason = "they failed, and the flow has no route for that; --release-held tries them again";
            table.row([&"the holding queue", &grouped(held.count), &DataSize(held.bytes), &reason]);
        }
        if table.is_empty() { String::new() } else { table.to_string() }
    }

    fn verdict(&self) -> String {
        let ending = match self.ending {
            Ending::Idle => "Finished",
            Ending::TimeUp => "Stopped",
            Ending::Interrupted => "Interrupted",
            Ending::NoProgress => "Timed out without progress",
            Ending::StoreFailed => "Broke off",
        };
        let left =
            match self.status.queues.iter().map(|queue| queue.depth.count).sum::<u64>() + self.status.holding.count {
                0 => "Every queue is empty".into(),
                count => format!("Left in {} for the next run: {}", self.folder.display(), counted(count, "FlowFile")),
            };
        let damage = match self.damaged.iter().map(|damaged| damaged.page.count).sum() {
            0 => String::new(),
            count => format!(" Not delivered, because the data folder is damaged: {}.", counted(count, "FlowFile")),
        };
        format!("{ending} after {:.2} s. {left}.{damage}", self.took.as_secs_f64())
    }
}
