//! Controller services, and what uses them.

use std::collections::HashSet;

use millrace_control::RunState;
use millrace_flow::{Entry, Id, Item, ScheduledState, Service};

use super::{View, parent, types};
use crate::nifi::dto::{
    ControllerServiceDTO, ControllerServiceEntity, ControllerServiceReferencingComponentDTO,
    ControllerServiceReferencingComponentEntity, ControllerServiceStatusDTO, PermissionsDTO, ReferenceType,
    ServiceState, UserFacts,
};

impl View<'_> {
    pub fn service(&self, entry: &Entry, service: &Service) -> ControllerServiceEntity {
        let state = match self.run_state(&entry.id) {
            _ if service.disabled => ServiceState::Disabled,
            RunState::Running => ServiceState::Enabled,
            _ => ServiceState::Enabling,
        };
        let component = ControllerServiceDTO {
            id: entry.id.to_string(),
            parent_group_id: parent(entry),
            settings: service.into(),
            facts: self.type_facts(entry, &service.component),
            controller_service_apis: self.definition(&service.component).map(types::apis).unwrap_or_default(),
            state,
            values: self.property_values(entry, &service.component),
            referencing_components: self.users(&entry.id),
        };
        ControllerServiceEntity {
            envelope: self.envelope(entry),
            bulletins: self.bulletins_of(&entry.id),
            parent_group_id: parent(entry),
            component,
            status: ControllerServiceStatusDTO { run_status: state, validation_status: self.validation_status(entry) },
            operate_permissions: PermissionsDTO::ALL,
        }
    }

    pub fn users(&self, service: &Id) -> Vec<ControllerServiceReferencingComponentEntity> {
        self.unseen_users(service, &mut HashSet::new())
    }

    /// Services can use each other in a ring, so each one's users are told once.
    fn unseen_users(&self, service: &Id, seen: &mut HashSet<Id>) -> Vec<ControllerServiceReferencingComponentEntity> {
        if !seen.insert(service.clone()) {
            return Vec::new();
        }
        let describe = |user: &Entry| {
            let (reference_type, referencing_components) = match user.item {
                Item::Processor(_) => (ReferenceType::Processor, Vec::new()),
                Item::Service(_) => (ReferenceType::ControllerService, self.unseen_users(&user.id, seen)),
                Item::ReportingTask(_) => (ReferenceType::ReportingTask, Vec::new()),
                _ => (ReferenceType::ParameterProvider, Vec::new()),
            };
            let component = ControllerServiceReferencingComponentDTO {
                facts: self.user_facts(user),
                group_id: parent(user),
                r#type: user.item.component().map(|component| component.short_class().into()).unwrap_or_default(),
                reference_type,
                referencing_components,
            };
            let (envelope, bulletins) = (self.envelope(user), self.bulletins_of(&user.id));
            ControllerServiceReferencingComponentEntity {
                envelope,
                bulletins,
                component,
                operate_permissions: PermissionsDTO::ALL,
            }
        };
        self.references(service).into_iter().map(describe).collect()
    }

    pub(super) fn user_facts(&self, user: &Entry) -> UserFacts {
        UserFacts {
            id: user.id.to_string(),
            name: user.item.name().into(),
            state: match (&user.item, user.item.state()) {
                (Item::Service(Service { disabled: true, .. }), _) | (_, Some(ScheduledState::Disabled)) => "DISABLED",
                (Item::Service(_), _) => "ENABLED",
                (_, Some(ScheduledState::Running)) => "RUNNING",
                _ => "STOPPED",
            },
            active_thread_count: self.status(&user.id).active_tasks,
            validation_errors: self.validation_errors(&user.id),
        }
    }
}
