//! Connections, ports, funnels, labels and remote groups.

use millrace_control::RunState;
use millrace_flow::{Connection, Entry, Funnel, Item, Label, Port, RemoteGroup, RemotePort};

use super::{View, group_of};
use crate::nifi::dto::*;

impl View<'_> {
    pub fn connection(&self, entry: &Entry, connection: &Connection) -> ConnectionEntity {
        let (source, destination) = (self.connectable(&connection.source), self.connectable(&connection.destination));
        let bends: Vec<_> = connection.bends.iter().map(|&bend| bend.into()).collect();
        let available = self.entry(&connection.source).and_then(|source| {
            let relationships = self.relationships(source, source.get()?, self.report(&source.id));
            Some(relationships.into_iter().map(|relationship| relationship.name).collect())
        });
        ConnectionEntity {
            envelope: self.envelope(entry),
            status: self.connection_status(entry, connection),
            bends: bends.clone(),
            label_index: connection.label_index,
            source_id: source.id.clone(),
            source_group_id: source.group_id.clone(),
            source_type: source.r#type,
            destination_id: destination.id.clone(),
            destination_group_id: destination.group_id.clone(),
            destination_type: destination.r#type,
            component: ConnectionDTO {
                id: entry.id.to_string(),
                parent_group_id: group_of(entry),
                source,
                destination,
                settings: connection.into(),
                available_relationships: available.unwrap_or_default(),
                prioritizers: connection.prioritizers.iter().map(|prioritizer| prioritizer.class().into()).collect(),
                bends,
                validation_errors: self.validation_errors(&entry.id),
            },
        }
    }

    pub(super) fn connectable(&self, id: &str) -> ConnectableDTO {
        let (r#type, group_id, name) = match (self.entry(id), self.remote_port(id)) {
            (Some(entry @ Entry { item: Item::Funnel(_), .. }), _) => {
                (ConnectableType::Funnel, group_of(entry), "Funnel")
            }
            (Some(entry), _) => (connectable_type(entry), group_of(entry), entry.item.name()),
            (_, Some((remote, port, true))) => (ConnectableType::RemoteInputPort, remote.id.to_string(), &*port.name),
            (_, Some((remote, port, false))) => (ConnectableType::RemoteOutputPort, remote.id.to_string(), &*port.name),
            (None, None) => (ConnectableType::Processor, String::new(), ""),
        };
        let running = self.run_state(id) == RunState::Running;
        ConnectableDTO { id: id.into(), r#type, group_id, name: name.into(), running }
    }

    pub fn port(&self, entry: &Entry, port: &Port) -> PortEntity {
        let component = PortDTO {
            id: entry.id.to_string(),
            parent_group_id: group_of(entry),
            settings: port.into(),
            state: port.state.into(),
            r#type: connectable_type(entry),
            port_function: if port.failure { PortFunction::Failure } else { PortFunction::Standard },
            validation_errors: self.validation_errors(&entry.id),
        };
        PortEntity {
            envelope: self.envelope(entry),
            position: port.position.into(),
            bulletins: self.bulletins_of(&entry.id),
            port_type: component.r#type,
            component,
            status: self.port_status(entry, port),
            operate_permissions: PermissionsDTO::ALL,
        }
    }

    pub fn funnel(&self, entry: &Entry, funnel: &Funnel) -> FunnelEntity {
        let component =
            FunnelDTO { id: entry.id.to_string(), parent_group_id: group_of(entry), settings: funnel.into() };
        FunnelEntity { envelope: self.envelope(entry), position: funnel.position.into(), component }
    }

    pub fn label(&self, entry: &Entry, label: &Label) -> LabelEntity {
        LabelEntity {
            envelope: self.envelope(entry),
            position: label.position.into(),
            dimensions: DimensionsDTO { width: label.width, height: label.height },
            component: LabelDTO { id: entry.id.to_string(), parent_group_id: group_of(entry), settings: label.into() },
        }
    }

    pub fn remote_group(&self, entry: &Entry, remote: &RemoteGroup) -> RemoteProcessGroupEntity {
        let named = |port: &RemotePort| NamedDTO { id: port.id.clone(), name: port.name.clone() };
        let component = RemoteProcessGroupDTO {
            id: entry.id.to_string(),
            parent_group_id: group_of(entry),
            position: remote.position.into(),
            name: remote.name.clone(),
            comments: remote.comments.clone(),
            target_uris: remote.urls.clone(),
            validation_errors: self.validation_errors(&entry.id),
            contents: RemoteProcessGroupContentsDTO {
                input_ports: remote.input_ports.iter().map(named).collect(),
                output_ports: remote.output_ports.iter().map(named).collect(),
            },
        };
        let (envelope, status) = (self.envelope(entry), self.remote_group_status(entry, remote));
        RemoteProcessGroupEntity { envelope, position: component.position, component, status }
    }
}

fn connectable_type(entry: &Entry) -> ConnectableType {
    match entry.item {
        Item::InputPort(_) => ConnectableType::InputPort,
        Item::OutputPort(_) => ConnectableType::OutputPort,
        _ => ConnectableType::Processor,
    }
}
