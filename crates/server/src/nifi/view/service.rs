//! Controller services, and what uses them.

use std::collections::{BTreeSet, HashMap, HashSet};

use millrace_control::RunState;
use millrace_flow::{Entry, Id, Item, ScheduledState, Service};

use super::{View, parent, types};
use crate::nifi::dto::{
    ControllerServiceDTO, ControllerServiceEntity, ControllerServiceReferencingComponentDTO,
    ControllerServiceReferencingComponentEntity, ControllerServiceStatusDTO, PermissionsDTO, ReferenceType,
    ServiceState, UserFacts,
};

/// A longer chain of services is cut short, to spare the stack.
const DEEPEST_USER: usize = 16;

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
        self.unseen_users(service, &mut HashSet::new(), DEEPEST_USER)
    }

    /// Services can use each other in a ring, so each one's users are told once.
    fn unseen_users(
        &self,
        service: &Id,
        seen: &mut HashSet<Id>,
        levels: usize,
    ) -> Vec<ControllerServiceReferencingComponentEntity> {
        if levels == 0 || !seen.insert(service.clone()) {
            return Vec::new();
        }
        let describe = |user: &Entry| {
            let (reference_type, referencing_components) = match user.item {
                Item::Processor(_) => (ReferenceType::Processor, Vec::new()),
                Item::Service(_) => (ReferenceType::ControllerService, self.unseen_users(&user.id, seen, levels - 1)),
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
        let users = self.users.get_or_init(|| self.users_in_order()).get(service);
        users.into_iter().flatten().filter_map(|user| self.entry(user)).map(describe).collect()
    }

    fn users_in_order(&self) -> HashMap<Id, Vec<Id>> {
        let in_order = |(service, users): (&str, Vec<&Entry>)| {
            let users = BTreeSet::from_iter(users.into_iter().map(|user| (user.order, &user.id)));
            (service.into(), users.into_iter().map(|(_, id)| id.clone()).collect())
        };
        self.users_by_service().into_iter().map(in_order).collect()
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
