//! The flow as plain data. Every `Default` is NiFi's.
//!
//! Durations and sizes stay text, as they may hold parameter references. Ids are unique in the whole flow.
//! A data folder keeps these types by their serde names, so renaming a field or variant needs a migration.

mod component;
mod connection;
mod group;
mod keyword;
mod parameters;

use serde::{Deserialize, Serialize};

pub use component::{
    Backoff, BulletinLevel, Bundle, Component, ExecutionNode, Note, NoteKind, Processor, Properties, ReportingTask,
    Schedule, ScheduledState, Service,
};
pub use connection::{Connection, LoadBalanceCompression, LoadBalanceStrategy, Prioritizer, QueueLimits};
pub use group::{
    ExecutionEngine, FlowFileConcurrency, Funnel, Group, Label, OutboundPolicy, Port, RemoteGroup, RemotePort,
};
pub use keyword::Keyword;
pub use parameters::{Parameter, ParameterContext};

/// A whole flow: one root group, and what belongs to the instance around it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flow {
    pub root: Group,
    pub parameter_contexts: Vec<ParameterContext>,
    /// Services of instance scope.
    pub services: Vec<Service>,
    pub reporting_tasks: Vec<ReportingTask>,
    pub parameter_providers: Vec<Component>,
    /// Services that properties refer to but that the file does not hold.
    pub external_services: Vec<ExternalService>,
    /// The instance's thread limit, where the file states one.
    pub max_threads: Option<u32>,
}

/// A service that was outside the exported group, known only by id and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExternalService {
    pub id: String,
    pub name: String,
}

/// A point on the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

impl Flow {
    pub fn parameter_context(&self, name: &str) -> Option<&ParameterContext> {
        self.parameter_contexts.iter().find(|context| context.name == name)
    }

    /// Every processor, service, reporting task and parameter provider.
    pub fn components(&self) -> impl Iterator<Item = &Component> {
        let in_groups = self.root.descendants().flat_map(|group| {
            let services = group.services.iter().map(|service| &service.component);
            group.processors.iter().map(|processor| &processor.component).chain(services)
        });
        in_groups
            .chain(self.services.iter().map(|service| &service.component))
            .chain(self.reporting_tasks.iter().map(|task| &task.component))
            .chain(&self.parameter_providers)
    }

    /// Visits every processor, service, reporting task and parameter provider.
    pub fn for_each_component_mut(&mut self, mut visit: impl FnMut(&mut Component)) {
        self.root.for_each_group_mut(&mut |group| {
            group.processors.iter_mut().for_each(|processor| visit(&mut processor.component));
            group.services.iter_mut().for_each(|service| visit(&mut service.component));
        });
        self.services.iter_mut().for_each(|service| visit(&mut service.component));
        self.reporting_tasks.iter_mut().for_each(|task| visit(&mut task.component));
        self.parameter_providers.iter_mut().for_each(visit);
    }
}
