//! Reporting tasks, and what they see of the instance.

use std::{collections::BTreeMap, path::Path, time::Duration};

use crate::{
    Component, Handle, Next, Problems, Result, Session, Source,
    host::{AnyProcessor, BoxFuture},
};

/// A component that belongs to no group, and looks at the whole instance on a schedule, through [`Handle::monitor`].
///
/// Its methods run on the engine's worker threads, where they may block, inside a Tokio runtime's context.
pub trait ReportingTask: Component {
    /// Checks the properties against each other, once each has passed alone.
    fn check(&self, _problems: &mut Problems) {}

    fn start(&mut self, _handle: &Handle) -> Result<()> {
        Ok(())
    }

    /// An error becomes a bulletin, and the next report comes as scheduled.
    fn report(&mut self, handle: &Handle) -> Result<()>;

    fn stop(&mut self) -> impl Future<Output = ()> + Send {
        async {}
    }
}

/// The instance, as a reporting task sees it. Its methods block.
pub trait Monitor: Send + Sync {
    fn status(&self) -> Result<FlowStatus>;
    /// Of the file system that holds this path.
    fn disk(&self, path: &Path) -> Result<Usage>;
    /// The process's resident memory, out of that of the machine or container.
    fn memory(&self) -> Result<Usage>;
    /// In Prometheus's text format.
    fn metrics(&self, selection: &MetricSelection) -> Result<String>;
}

/// In bytes.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub used: u64,
    pub total: u64,
}

#[derive(Clone, Debug)]
pub struct MetricSelection {
    /// The value of the label `instance`.
    pub instance: String,
    /// Whether the groups inside the root are included.
    pub groups: bool,
    pub components: bool,
    pub process: bool,
}

pub struct FlowStatus {
    /// What the traffic covers: five minutes, or less after a start.
    pub period: Duration,
    pub processors: Vec<ProcessorStatus>,
    pub connections: Vec<ConnectionStatus>,
}

/// FlowFiles, and their size.
#[derive(Clone, Copy)]
pub struct Volume {
    pub count: u64,
    pub bytes: u64,
}

pub struct ProcessorStatus {
    pub id: String,
    pub name: String,
    /// Without its package.
    pub class: String,
    pub state: &'static str,
    pub input: Volume,
    pub output: Volume,
    pub read: u64,
    pub written: u64,
    pub tasks: u64,
    pub busy: Duration,
    pub counters: BTreeMap<String, i64>,
}

pub struct ConnectionStatus {
    pub id: String,
    pub label: String,
    pub input: Volume,
    pub output: Volume,
    pub queued: Volume,
}

/// A reporting task as the engine runs it: a processor without connections that always wants another trigger.
pub(crate) struct Scheduled<T>(pub T);

impl<T: ReportingTask> AnyProcessor for Scheduled<T> {
    fn source(&self) -> Source {
        Source::Repeating
    }

    fn start<'a>(&'a mut self, handle: &'a Handle) -> BoxFuture<'a, Result<()>> {
        handle.wake();
        Box::pin(async { self.0.start(handle) })
    }

    fn trigger<'a>(&'a mut self, session: &'a mut Session) -> BoxFuture<'a, Result<Next>> {
        session.handle().wake();
        Box::pin(async { self.0.report(session.handle()).map(|()| Next::OnWake) })
    }

    fn stop(&mut self) -> BoxFuture<'_, ()> {
        Box::pin(self.0.stop())
    }
}
