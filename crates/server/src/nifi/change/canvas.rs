//! Changes to groups, connections, ports, funnels and labels.

use millrace_control::{Error, Result, Snapshot, Transaction};
use millrace_flow::{Connection, Funnel, Group, ItemKind, Label, Port, Prioritizer, Processor, RemoteGroup};

use super::{Change, Measure, parameters::context_name, required};
use crate::nifi::dto::{
    ConnectionChange, FunnelChange, LabelChange, PortChange, PortFunction, ProcessGroupChange, Reference,
    RemoteProcessGroupChange, RequestedState,
};

impl Change for ProcessGroupChange {
    type Part = Group;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// As in NiFi, a new group starts with the limits of the one around it.
    fn blank(&self, edit: &Transaction, parent: Option<&str>) -> Result<Group> {
        let parent = edit.get::<Group>(required(parent, "a group")?)?;
        Ok(Group { default_limits: parent.default_limits.clone(), ..Group::default() })
    }

    fn apply(self, group: &mut Group, flow: &Snapshot) -> Result<()> {
        self.settings.apply(group);
        if let Some(context) = self.parameter_context {
            group.parameter_context = context.id.map(|id| context_name(flow, &id)).transpose()?;
        }
        Ok(())
    }

    fn measures(group: &Group) -> Vec<Measure<'_>> {
        Measure::of_queue(&group.default_limits)
    }

    fn spread(&self, edit: &mut Transaction, id: Option<&str>) -> Result<()> {
        let (Some(id), Some(context), true) = (id, &self.parameter_context, self.with_children) else { return Ok(()) };
        let name = context.id.as_ref().map(|id| context_name(edit, id)).transpose()?;
        let groups = edit.subtree(id).filter(|entry| entry.item.kind() == ItemKind::Group);
        for id in groups.map(|entry| entry.id.clone()).collect::<Vec<_>>() {
            edit.update(&id, |group: &mut Group| group.parameter_context.clone_from(&name))?;
        }
        Ok(())
    }
}

impl Change for ConnectionChange {
    type Part = Connection;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn blank(&self, edit: &Transaction, group: Option<&str>) -> Result<Connection> {
        required(self.source.as_ref().and(self.destination.as_ref()), "a source and a destination")?;
        let group = edit.get::<Group>(required(group, "a group")?)?;
        Ok(Connection { limits: group.default_limits.clone(), ..Connection::default() })
    }

    fn apply(self, connection: &mut Connection, flow: &Snapshot) -> Result<()> {
        self.settings.apply(connection);
        let end = |given: Option<Reference>, old: &String| match given {
            Some(reference) => required(reference.id, "the id of each end"),
            None => Ok(old.clone()),
        };
        let (source, destination) =
            (end(self.source, &connection.source)?, end(self.destination, &connection.destination)?);
        if (&source, &destination) != (&connection.source, &connection.destination) {
            check_ends(flow, &source, &destination)?;
        }
        (connection.source, connection.destination) = (source, destination);
        // NiFi's clients name a relationship for ports and funnels too.
        if flow.entry(&connection.source).is_none_or(|source| source.item.kind() != ItemKind::Processor) {
            connection.relationships.clear();
        }
        if let Some(classes) = self.prioritizers {
            connection.prioritizers = classes.iter().map(|class| Prioritizer::from_name(class)).collect();
        }
        if let Some(bends) = self.bends {
            connection.bends = bends.into_iter().map(Into::into).collect();
        }
        Ok(())
    }

    /// A relationship that gets a connection is no longer auto-terminated, or deleting that would drop its data.
    fn spread(&self, edit: &mut Transaction, id: Option<&str>) -> Result<()> {
        let old_source = || Some(edit.get::<Connection>(id?).ok()?.source.clone());
        let source = self.source.as_ref().and_then(|source| source.id.clone()).or_else(old_source).unwrap_or_default();
        for name in self.settings.selected_relationships.iter().flatten() {
            if edit.get::<Processor>(&source).is_ok_and(|processor| processor.auto_terminated.contains(name)) {
                edit.update(&source, |processor: &mut Processor| processor.auto_terminated.retain(|it| it != name))?;
            }
        }
        Ok(())
    }

    fn measures(connection: &Connection) -> Vec<Measure<'_>> {
        Measure::of_queue(&connection.limits)
    }
}

fn check_ends(flow: &Snapshot, source: &str, destination: &str) -> Result<()> {
    for end in [source, destination].into_iter().filter(|end| flow.remote_port(end).is_none()) {
        flow.find(end)?;
    }
    if source == destination && flow.get::<Funnel>(source).is_ok() {
        return Err(Error::Invalid("A funnel cannot lead back to itself.".into()));
    }
    Ok(())
}

impl Change for PortChange {
    type Part = Port;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn apply(self, port: &mut Port, _: &Snapshot) -> Result<()> {
        self.settings.apply(port);
        port.failure = self.port_function.map_or(port.failure, |function| function == PortFunction::Failure);
        Ok(())
    }

    fn state(&self) -> Option<RequestedState> {
        self.state.map(Into::into)
    }
}

impl Change for FunnelChange {
    type Part = Funnel;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn apply(self, funnel: &mut Funnel, _: &Snapshot) -> Result<()> {
        self.settings.apply(funnel);
        Ok(())
    }
}

impl Change for LabelChange {
    type Part = Label;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn apply(self, label: &mut Label, _: &Snapshot) -> Result<()> {
        self.settings.apply(label);
        Ok(())
    }
}

impl Change for RemoteProcessGroupChange {
    type Part = RemoteGroup;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn blank(&self, _: &Transaction, _: Option<&str>) -> Result<RemoteGroup> {
        Err(Error::Conflict("Site-to-site is not supported, so a remote group cannot be created.".into()))
    }

    fn apply(self, remote: &mut RemoteGroup, _: &Snapshot) -> Result<()> {
        remote.position = self.position.map_or(remote.position, Into::into);
        Ok(())
    }
}
