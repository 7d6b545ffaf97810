//! Things that have a type and properties: processors, services and reporting tasks.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Position;
use super::keyword::keyword_enum;

/// Property values by name, in the file's order. An unset property is absent; empty text is a value.
/// A property that names a service holds the service's id.
pub type Properties = IndexMap<String, String>;

/// What processors, services, reporting tasks and parameter providers share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Component {
    pub id: String,
    pub name: String,
    pub comments: String,
    /// Today's NiFi class name, with its package where that is known.
    pub class: String,
    /// The class name as the file had it.
    pub original_class: String,
    /// Its version says which release's names the properties go by. `None` means today's.
    pub bundle: Option<Bundle>,
    pub properties: Properties,
    /// Properties that the file marks as secret, set or not.
    pub sensitive_properties: BTreeSet<String>,
    /// Properties that the file shows to name a service.
    pub service_properties: BTreeSet<String>,
    /// Free-form settings, such as UpdateAttribute's advanced rules.
    pub annotation: Option<String>,
    pub bulletin_level: BulletinLevel,
    /// Saved by NiFi 0.x or 1.x, so dates are lenient and a cron schedule is Quartz's.
    pub nifi1: bool,
    /// What the import could not carry over. A component with a note must not run.
    pub notes: Vec<Note>,
}

impl Component {
    /// The class name without its package.
    pub fn short_class(&self) -> &str {
        crate::short_class(&self.class)
    }
}

/// The NiFi archive that a class came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bundle {
    pub group: String,
    pub artifact: String,
    pub version: String,
}

/// Something about one property that a person must settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub kind: NoteKind,
    pub property: String,
    /// A whole sentence, with what to do.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoteKind {
    /// The file holds an encrypted value that could not be read. The property is unset.
    MissingSecret,
    /// The flow uses a setting that today's component lacks. The property stays, under its old name.
    Unsupported,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Processor {
    pub component: Component,
    pub schedule: Schedule,
    pub concurrent_tasks: u32,
    pub run_duration_millis: u64,
    pub penalty: String,
    pub yield_duration: String,
    pub execution_node: ExecutionNode,
    pub auto_terminated: BTreeSet<String>,
    pub retried: BTreeSet<String>,
    pub retry_count: u32,
    pub backoff: Backoff,
    pub max_backoff: String,
    pub state: ScheduledState,
    pub style: BTreeMap<String, String>,
    pub position: Position,
}

impl Default for Processor {
    fn default() -> Self {
        Self {
            component: Component::default(),
            schedule: Schedule::default(),
            concurrent_tasks: 1,
            run_duration_millis: 0,
            penalty: "30 sec".into(),
            yield_duration: "1 sec".into(),
            execution_node: ExecutionNode::default(),
            auto_terminated: BTreeSet::new(),
            retried: BTreeSet::new(),
            retry_count: 10,
            backoff: Backoff::default(),
            max_backoff: "10 mins".into(),
            state: ScheduledState::default(),
            style: BTreeMap::new(),
            position: Position::default(),
        }
    }
}

/// A controller service.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Service {
    pub component: Component,
    /// Switched off by its owner. Flow definitions do not record this, so their services are never disabled.
    pub disabled: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportingTask {
    pub component: Component,
    pub schedule: Schedule,
    pub state: ScheduledState,
}

impl Default for ReportingTask {
    fn default() -> Self {
        let schedule = Schedule::Timer("5 mins".into());
        Self { component: Component::default(), schedule, state: ScheduledState::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Schedule {
    /// The pause between runs.
    Timer(String),
    /// Quartz's dialect if [`Component::nifi1`], else Spring's.
    Cron(String),
}

impl Default for Schedule {
    fn default() -> Self {
        Self::Timer("0 sec".into())
    }
}

keyword_enum! {
    /// The state in which a component was saved. Flow definitions record only whether it is disabled.
    ScheduledState {
        #[default]
        Stopped = "ENABLED" | "stopped",
        Running = "RUNNING" | "running",
        Disabled = "DISABLED" | "disabled",
    }
}

keyword_enum! {
    /// The least severe log message that becomes a bulletin.
    BulletinLevel {
        Trace = "TRACE" | "trace",
        Debug = "DEBUG" | "debug",
        Info = "INFO" | "info",
        #[default]
        Warn = "WARN" | "warn",
        Error = "ERROR" | "error",
        Fatal = "FATAL" | "fatal",
        None = "NONE" | "none",
    }
}

keyword_enum! {
    ExecutionNode {
        #[default]
        All = "ALL" | "all",
        Primary = "PRIMARY" | "primary",
    }
}

keyword_enum! {
    /// What waits between retries.
    Backoff {
        #[default]
        PenalizeFlowFile = "PENALIZE_FLOWFILE" | "penalize",
        YieldProcessor = "YIELD_PROCESSOR" | "yield",
    }
}
