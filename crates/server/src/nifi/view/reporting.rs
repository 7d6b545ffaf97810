//! Reporting tasks.

use millrace_flow::{Entry, ReportingTask};

use super::{View, processor::scheduling};
use crate::nifi::dto::{PermissionsDTO, ReportingTaskDTO, ReportingTaskEntity, ReportingTaskStatusDTO, UserFacts};

impl View<'_> {
    pub fn reporting_task(&self, entry: &Entry, task: &ReportingTask) -> ReportingTaskEntity {
        let (scheduling_strategy, scheduling_period) = scheduling(&task.schedule);
        let UserFacts { id, state: run_status, active_thread_count, .. } = self.user_facts(entry);
        let component = ReportingTaskDTO {
            id,
            settings: task.into(),
            facts: self.type_facts(entry, &task.component),
            state: task.state.into(),
            scheduling_strategy,
            scheduling_period,
            values: self.property_values(entry, &task.component),
            active_thread_count,
        };
        ReportingTaskEntity {
            envelope: self.envelope(entry),
            bulletins: self.bulletins_of(&entry.id),
            component,
            status: ReportingTaskStatusDTO {
                run_status,
                validation_status: self.validation_status(entry),
                active_thread_count,
            },
            operate_permissions: PermissionsDTO::ALL,
        }
    }
}
