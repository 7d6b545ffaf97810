//! Changes to groups, connections, ports, funnels and labels.

use millrace_control::{Error, Result, Snapshot, Transaction};
use millrace_flow::{Connection, Funnel, Group, ItemKind, Label, Port, Prioritizer, RemoteGroup};

use super::{Change, parameters::context_name, required};
use crate::nifi::dto::{
    ConnectionChange, FunnelChange, LabelChange, PortChange, PortFunction, ProcessGroupChange,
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

    fn spread(&self, edit: &mut Transaction, id: &str) -> Result<()> {
        let Some(context) = self.parameter_context.as_ref().filter(|_| self.with_children) else { return Ok(()) };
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
        for (end, reference) in [(&mut connection.source, self.source), (&mut connection.destination, self.destination)]
        {
            if let Some(reference) = reference {
                *end = required(reference.id, "the id of each end")?;
            }
        }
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
