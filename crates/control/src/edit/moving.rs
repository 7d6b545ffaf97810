//! Moving items to another group, with ports for the connections that then cross a border.

use indexmap::IndexSet;
use millrace_flow::{Connection, Entry, Group, Id, Item, Port, Position, ScheduledState};

use super::{Transaction, integrity::End};
use crate::{
    Result, Snapshot,
    error::{Named, refuse},
    free_name, fresh_id,
};

/// How far above or below its neighbour a new port is drawn.
const PORT_GAP: f64 = 220.0;

impl Transaction {
    /// Connections follow their ends. Queues keep their data, and what runs goes on.
    pub fn move_into(&mut self, ids: &[impl AsRef<str>], group: &str) -> Result<()> {
        self.get::<Group>(group)?;
        let (start, mut connections, mut moved) = (self.after.clone(), IndexSet::new(), Vec::new());
        for id in ids {
            let entry = start.find(id.as_ref())?;
            if self.is_within(group, &entry.id) {
                refuse!(Invalid, "The {} cannot be moved into itself.", Named(entry));
            }
            if entry.get::<Connection>().is_some() || entry.parent.as_deref() == Some(group) {
                continue;
            }
            let ends = std::iter::once(entry).chain(start.children(&entry.id));
            connections.extend(ends.flat_map(|end| start.touching(&end.id)).map(|connection| connection.id.clone()));
            self.offer_context(group, start.context_of(entry), &entry.item);
            self.alter(&entry.id, |entry| entry.parent = Some(group.into()));
            moved.push(entry);
        }
        connections.iter().try_for_each(|connection| self.reroute(connection))?;
        self.check_services_in_reach(&start, &moved)
    }

    /// Gives a group that has no parameter context the one that a newcomer refers to.
    pub(crate) fn offer_context(&mut self, group: &str, context: Option<&str>, newcomer: &Item) {
        let lacks_one = self.get::<Group>(group).is_ok_and(|group| group.parameter_context.is_none());
        if lacks_one && context.is_some() && newcomer.texts().any(|text| text.contains("#{")) {
            self.alter(group, |entry| {
                if let Item::Group(group) = &mut entry.item {
                    group.parameter_context = context.map(str::to_owned);
                }
            });
        }
    }

    fn check_services_in_reach(&self, start: &Snapshot, moved: &[&Entry]) -> Result<()> {
        let inside: Vec<_> = moved.iter().flat_map(|entry| start.subtree(&entry.id)).collect();
        let services: Vec<_> = inside.iter().filter(|entry| matches!(entry.item, Item::Service(_))).collect();
        let users = start.users_of_services(&Vec::from_iter(services.iter().map(|entry| entry.id.clone())), false);
        for user in inside.iter().copied().chain(users) {
            for id in user.item.component().into_iter().flat_map(|component| component.properties.values()) {
                let Some(service) = start.entry(id).filter(|entry| matches!(entry.item, Item::Service(_))) else {
                    continue;
                };
                let sees = |flow: &Snapshot| {
                    Ok::<_, crate::Error>(flow.can_see(flow.find(&user.id)?.parent.as_deref(), flow.find(id)?))
                };
                if sees(start)? && !sees(self)? {
                    refuse!(Conflict, "The {} would be out of reach of the {}.", Named(user), Named(service));
                }
            }
        }
        Ok(())
    }

    /// Puts a connection where its ends are. If they are in different groups, it becomes the last leg of a way through
    /// new ports, so that its data still waits in front of its destination.
    fn reroute(&mut self, id: &Id) -> Result<()> {
        let mut last = self.get::<Connection>(id)?.clone();
        let ends = [(&last.source, End::Source), (&last.destination, End::Destination)];
        let [Some(from), Some(to)] = ends.map(|(id, end)| self.group_of_end(id, end).cloned()) else {
            refuse!(Conflict, "The {} would have to leave the root group.", self.describe(&last));
        };
        let way_out_of = |start: &Id, other: &Id| -> Vec<Id> {
            let groups = std::iter::once(start).chain(self.ancestors(start).map(|group| &group.id));
            groups.take_while(|group| !self.is_within(other, group)).cloned().collect()
        };
        let exits = way_out_of(&from, &to).into_iter().map(|group| (group, End::Source));
        let entries = way_out_of(&to, &from).into_iter().rev().map(|group| (group, End::Destination));
        let original = last.clone();
        for (group, side) in exits.chain(entries) {
            let port = self.add_port(&group, side, &original);
            let leg = Connection {
                id: fresh_id().to_string(),
                source: std::mem::replace(&mut last.source, port.to_string()),
                destination: port.to_string(),
                relationships: std::mem::take(&mut last.relationships),
                limits: last.limits.clone(),
                ..Connection::default()
            };
            (last.bends, last.label_index) = (Vec::new(), 0);
            let parent = self.group_of_end(&leg.source, End::Source).cloned();
            self.write(Entry {
                id: leg.id.as_str().into(),
                parent,
                order: self.next_order(),
                item: Item::Connection(leg),
            });
        }
        self.alter(id, |entry| (entry.parent, entry.item) = (Some(to), Item::Connection(last)));
        Ok(())
    }

    /// A port on the way from or to the end of a connection that lies in `group`. It runs if either end does.
    fn add_port(&mut self, group: &Id, side: End, connection: &Connection) -> Id {
        let (end, word, gap, wrap): (_, _, _, fn(Port) -> Item) = match side {
            End::Source => (&connection.source, "From", PORT_GAP, Item::OutputPort),
            End::Destination => (&connection.destination, "To", -PORT_GAP, Item::InputPort),
        };
        let neighbour =
            self.entry(end).into_iter().chain(self.ancestors(end)).find(|near| near.parent.as_ref() == Some(group));
        let near = neighbour.and_then(|near| near.item.position()).unwrap_or_default();
        let is_occupied = |at: &Position| self.children(group).any(|other| other.item.position() == Some(*at));
        let mut places = (0..u32::MAX).map(|step| Position { x: near.x + f64::from(step) * 260.0, y: near.y + gap });
        let name = format!("{word} {}", self.entry(end).map_or("remote port", |end| end.item.name()));
        let runs = |id: &String| self.entry(id).is_some_and(|end| end.item.state() == Some(ScheduledState::Running));
        let id = fresh_id();
        let port = Port {
            id: id.to_string(),
            name: free_name(&name, |name| self.children_of::<Port>(group).any(|(_, port)| port.name == name)),
            state: if runs(&connection.source) || runs(&connection.destination) {
                ScheduledState::Running
            } else {
                ScheduledState::Stopped
            },
            position: places.find(|at| !is_occupied(at)).unwrap_or(near),
            ..Port::default()
        };
        self.write(Entry { id: id.clone(), parent: Some(group.clone()), order: self.next_order(), item: wrap(port) });
        id
    }
}
