//! Processors.

use std::collections::BTreeSet;

use millrace_api::{Input, RouteSpec};
use millrace_control::Report;
use millrace_flow::{Entry, Processor, Schedule};

use super::{View, group_of, types};
use crate::nifi::dto::{
    PermissionsDTO, ProcessorConfigDTO, ProcessorDTO, ProcessorEntity, RelationshipDTO, SchedulingStrategy,
};

impl View<'_> {
    pub fn processor(&self, entry: &Entry, processor: &Processor) -> ProcessorEntity {
        let spec = self.definition(&processor.component).map(|definition| &definition.spec);
        let input_requirement = types::input_requirement(spec.map_or(Input::Allowed, |spec| spec.input));
        let (scheduling_strategy, scheduling_period) = scheduling(&processor.schedule);
        let values = self.property_values(entry, &processor.component);
        let component = ProcessorDTO {
            id: entry.id.to_string(),
            parent_group_id: group_of(entry),
            settings: processor.into(),
            facts: self.type_facts(entry, &processor.component),
            state: processor.state.into(),
            relationships: self.relationships(entry, processor, self.report(&entry.id)),
            supports_parallel_processing: spec.is_none_or(|spec| !spec.serial),
            supports_batching: false,
            execution_node_restricted: false,
            input_requirement,
            config: ProcessorConfigDTO { values, scheduling_strategy, scheduling_period, settings: processor.into() },
        };
        ProcessorEntity {
            envelope: self.envelope(entry),
            position: processor.position.into(),
            bulletins: self.bulletins_of(&entry.id),
            component,
            input_requirement,
            status: self.processor_status(entry, processor),
            operate_permissions: PermissionsDTO::ALL,
        }
    }

    /// Where the type is missing, they are those that the flow mentions.
    pub(super) fn relationships(
        &self,
        entry: &Entry,
        processor: &Processor,
        report: Option<&Report>,
    ) -> Vec<RelationshipDTO> {
        let mut relationships = match report.filter(|_| self.definition(&processor.component).is_some()) {
            Some(report) => types::relationships(&report.relationships, processor),
            None => {
                let connected = self.outgoing(&entry.id).flat_map(|connection| &connection.relationships);
                let names: BTreeSet<_> = connected.chain(&processor.auto_terminated).collect();
                let route = |name: &String| RouteSpec { name: name.clone().into(), ..RouteSpec::new("", "") };
                types::relationships(&Vec::from_iter(names.into_iter().map(route)), processor)
            }
        };
        if self.brief {
            relationships.iter_mut().for_each(|relationship| relationship.description = "");
        }
        relationships
    }
}

pub fn scheduling(schedule: &Schedule) -> (SchedulingStrategy, String) {
    match schedule {
        Schedule::Timer(period) => (SchedulingStrategy::TimerDriven, period.clone()),
        Schedule::Cron(expression) => (SchedulingStrategy::CronDriven, expression.clone()),
    }
}
