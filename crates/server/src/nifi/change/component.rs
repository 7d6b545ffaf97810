//! Changes to processors, services and reporting tasks.

use millrace_control::{Error, Result, Snapshot, Transaction};
use millrace_flow::{Component, Processor, ReportingTask, Schedule, Service, short_class};

use super::{Change, Measure, required};
use crate::nifi::dto::{
    ControllerServiceChange, ProcessorChange, PropertyChanges, ReportingTaskChange, RequestedState, SchedulingStrategy,
    ServiceState,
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
        reschedule(&mut processor.schedule, config.scheduling_strategy, config.scheduling_period, Schedule::default());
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

impl Change for ReportingTaskChange {
    type Part = ReportingTask;

    fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    fn blank(&self, edit: &Transaction, _: Option<&str>) -> Result<ReportingTask> {
        edit.new_reporting_task(required(self.r#type.as_deref(), "the reporting task's type")?).map_err(unknown_type)
    }

    fn type_name(&self) -> Option<&str> {
        self.r#type.as_deref().map(short_class)
    }

    fn apply(self, task: &mut ReportingTask, _: &Snapshot) -> Result<()> {
        self.settings.apply(task);
        self.values.apply(&mut task.component);
        reschedule(
            &mut task.schedule,
            self.scheduling_strategy,
            self.scheduling_period,
            ReportingTask::default().schedule,
        );
        Ok(())
    }

    fn measures(task: &ReportingTask) -> Vec<Measure<'_>> {
        match &task.schedule {
            Schedule::Timer(period) => vec![Measure::Duration("Run Schedule", period)],
            Schedule::Cron(_) => Vec::new(),
        }
    }

    fn state(&self) -> Option<RequestedState> {
        self.state.map(Into::into)
    }
}

fn reschedule(schedule: &mut Schedule, strategy: Option<SchedulingStrategy>, period: Option<String>, timer: Schedule) {
    match (strategy, &schedule) {
        (Some(SchedulingStrategy::CronDriven), Schedule::Timer(_)) => *schedule = Schedule::Cron(EVERY_SECOND.into()),
        (Some(SchedulingStrategy::TimerDriven), Schedule::Cron(_)) => *schedule = timer,
        _ => {}
    }
    if let Some(period) = period {
        let (Schedule::Timer(old) | Schedule::Cron(old)) = schedule;
        *old = period;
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
