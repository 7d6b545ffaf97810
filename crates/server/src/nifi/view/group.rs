//! Process groups and their contents.

use millrace_flow::{Entry, Group, Id, ItemKind, Port};

use super::{View, parent, status::counts};
use crate::nifi::dto::{
    FlowBreadcrumbEntity, FlowDTO, NamedDTO, ParameterContextReferenceEntity, PermissionsDTO, ProcessGroupDTO,
    ProcessGroupEntity, ProcessGroupFlowDTO, ProcessGroupFlowEntity, ProcessGroupSummary,
};

impl View<'_> {
    pub fn group(&self, entry: &Entry, group: &Group) -> ProcessGroupEntity {
        let status = self.status(&entry.id);
        let count = |kind, public| {
            let ports = self.children_of::<Port>(&entry.id);
            ports.filter(|(entry, port)| entry.item.kind() == kind && port.remote_access == public).count()
        };
        let [(local_input_port_count, public_input_port_count), (local_output_port_count, public_output_port_count)] =
            [ItemKind::InputPort, ItemKind::OutputPort].map(|kind| (count(kind, false), count(kind, true)));
        let summary = ProcessGroupSummary {
            parameter_context: self.context_of(group),
            counts: counts(&status),
            input_port_count: local_input_port_count + public_input_port_count,
            output_port_count: local_output_port_count + public_output_port_count,
            local_input_port_count,
            local_output_port_count,
            public_input_port_count,
            public_output_port_count,
        };
        let component = ProcessGroupDTO {
            id: entry.id.to_string(),
            parent_group_id: parent(entry),
            settings: group.into(),
            summary: summary.clone(),
            validation_errors: self.validation_errors(&entry.id),
        };
        ProcessGroupEntity {
            envelope: self.envelope(entry),
            position: group.position.into(),
            bulletins: self.bulletins_of(&entry.id),
            component,
            status: self.group_status_of(entry, group, &status, 0),
            summary,
        }
    }

    pub fn group_flow(&self, entry: &Entry, group: &Group) -> ProcessGroupFlowEntity {
        let process_group_flow = ProcessGroupFlowDTO {
            id: entry.id.to_string(),
            uri: self.caller.uri(format_args!("/flow/process-groups/{}", entry.id)),
            parent_group_id: parent(entry),
            parameter_context: self.context_of(group),
            breadcrumb: self.breadcrumb(entry),
            flow: self.contents(&Vec::from_iter(self.children(&entry.id))),
            last_refreshed: self.now.clone(),
        };
        ProcessGroupFlowEntity {
            revision: self.revision_of(&entry.id),
            permissions: PermissionsDTO::ALL,
            process_group_flow,
        }
    }

    /// What an edit has added.
    pub fn added(&self, ids: &[Id]) -> FlowDTO {
        self.contents(&Vec::from_iter(ids.iter().filter_map(|id| self.entry(id))))
    }

    fn contents(&self, entries: &[&Entry]) -> FlowDTO {
        let all = || entries.iter().copied();
        FlowDTO {
            process_groups: self.show_all(ItemKind::Group, all(), Self::group),
            remote_process_groups: self.show_all(ItemKind::RemoteGroup, all(), Self::remote_group),
            processors: self.show_all(ItemKind::Processor, all(), Self::processor),
            input_ports: self.show_all(ItemKind::InputPort, all(), Self::port),
            output_ports: self.show_all(ItemKind::OutputPort, all(), Self::port),
            connections: self.show_all(ItemKind::Connection, all(), Self::connection),
            labels: self.show_all(ItemKind::Label, all(), Self::label),
            funnels: self.show_all(ItemKind::Funnel, all(), Self::funnel),
        }
    }

    pub fn breadcrumb(&self, group: &Entry) -> FlowBreadcrumbEntity {
        FlowBreadcrumbEntity {
            id: group.id.to_string(),
            permissions: PermissionsDTO::ALL,
            breadcrumb: NamedDTO::from(group),
            parent_breadcrumb: self.ancestors(&group.id).next().map(|parent| Box::new(self.breadcrumb(parent))),
        }
    }

    fn context_of(&self, group: &Group) -> Option<ParameterContextReferenceEntity> {
        Some(self.context_named(group.parameter_context.as_ref()?)?.0.into())
    }
}
