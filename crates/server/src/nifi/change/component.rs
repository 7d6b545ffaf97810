//! Changes to processors and services.

use millrace_control::{Error, Result, Snapshot, Transaction};
use millrace_flow::{Component, Processor, Schedule, Service, short_class};

use super::{Change, Measure, required};
use crate::nifi::dto::{
    ControllerServiceChange, ProcessorChange, PropertyChanges, RequestedState, SchedulingStrategy, ServiceState,
};

const EVERY_SECOND: &str = "* * * * * ?";

impl Change for ProcessorChange {
    type Part = Processor;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn blank(&self, edit: &Transaction, _: Option<&str>) -> Result<Processor> {
        edit.new_processor(required(self.r#type.as_deref(), "the processor's type")?).map_err(unknown_type)
    }

    fn type_name(&self) -> Option<&str> {
        self.r#type.as_deref().map(short_class)
    }

    fn apply(self, processor: &mut Processor, _: &Snapshot) -> Result<()> {
        self.settings.apply(processor);
        let Some(config) = self.config else { return Ok(()) };
        config.settings.apply(processor);
        config.values.apply(&mut processor.component);
        match (config.scheduling_strategy, &processor.schedule) {
            (Some(SchedulingStrategy::CronDriven), Schedule::Timer(_)) => {
                processor.schedule = Schedule::Cron(EVERY_SECOND.into());
            }
            (Some(SchedulingStrategy::TimerDriven), Schedule::Cron(_)) => processor.schedule = Schedule::default(),
            _ => {}
        }
        if let Some(period) = config.scheduling_period {
            let (Schedule::Timer(old) | Schedule::Cron(old)) = &mut processor.schedule;
            *old = period;
        }
        Ok(())
    }

    fn measures(processor: &Processor) -> Vec<Measure<'_>> {
        let mut measures = vec![
            Measure::Duration("Penalty Duration", &processor.penalty),
            Measure::Duration("Yield Duration", &processor.yield_duration),
            Measure::Duration("Maximum Back Off Period", &processor.max_backoff),
            Measure::Tasks(processor.concurrent_tasks),
        ];
        if let Schedule::Timer(period) = &processor.schedule {
            measures.push(Measure::Duration("Run Schedule", period));
        }
        measures
    }

    fn state(&self) -> Option<RequestedState> {
        self.state.map(Into::into)
    }
}

impl Change for ControllerServiceChange {
    type Part = Service;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn blank(&self, edit: &Transaction, _: Option<&str>) -> Result<Service> {
        edit.new_service(required(self.r#type.as_deref(), "the service's type")?).map_err(unknown_type)
    }

    fn type_name(&self) -> Option<&str> {
        self.r#type.as_deref().map(short_class)
    }

    fn apply(self, service: &mut Service, _: &Snapshot) -> Result<()> {
        self.settings.apply(service);
        self.values.apply(&mut service.component);
        Ok(())
    }

    fn state(&self) -> Option<RequestedState> {
        self.state.map(|state| match state {
            ServiceState::Enabled | ServiceState::Enabling => RequestedState::Enabled,
            ServiceState::Disabled | ServiceState::Disabling => RequestedState::Disabled,
        })
    }
}

/// NiFi answers 409 for a type that it lacks.
fn unknown_type(refusal: Error) -> Error {
    Error::Conflict(refusal.to_string())
}

impl PropertyChanges {
    fn apply(self, component: &mut Component) {
        component.sensitive_properties.extend(self.sensitive_dynamic_property_names.into_iter().flatten());
        for (name, value) in self.properties.into_iter().flatten() {
            component.set(&name, value.map(String::from));
        }
        if let Some(annotation) = self.annotation_data {
            component.annotation = Some(annotation).filter(|text| !text.is_empty());
        }
    }
}
