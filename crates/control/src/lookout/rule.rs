//! An alert rule, as a person writes it and as it is understood.

use std::time::Duration;

use millrace_api::{Interface, Level, Millis, Value};
use millrace_flow::{Entry, ItemKind, Service};
use millrace_services::AlertChannel;
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result, Snapshot,
    error::{Named, refuse},
};

const LONGEST_TEXT: usize = 200;

/// Durations are spelled as in a flow, such as `5 mins`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub kind: RuleKind,
    /// Its kind says what this is.
    pub threshold: String,
    /// The id of the one group, component or connection that it watches.
    pub scope: Option<String>,
    /// For errors: what a message must have in it, in any case.
    pub containing: String,
    /// For errors: whether warnings count too.
    pub warnings: bool,
    /// The ids of services.
    pub channels: Vec<String>,
    /// How long news is gathered before it is sent.
    pub digest: String,
    /// How often an alert that lasts is told again.
    pub reminder: Option<String>,
    /// Whether the end of an alert is told.
    pub recovery: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleKind {
    Errors,
    QueueLevel,
    BackPressure,
    OldestFlowFile,
    Silence,
    Disk,
    Certificate,
    Heartbeat,
}

#[derive(Clone, Copy)]
pub enum Condition {
    Errors { least: Level, over_after: Millis },
    Heartbeat { every: Millis },
    Measured(Measure),
}

/// What is found by looking, every few seconds.
#[derive(Clone, Copy)]
pub enum Measure {
    QueuePercent(u8),
    QueueCount(u64),
    FullWithin(Millis),
    OlderThan(Millis),
    SilentFor(Millis),
    DiskPercent(u8),
    ExpiresWithin(Millis),
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub condition: Condition,
    pub digest: Millis,
    pub reminder: Option<Millis>,
}

pub fn duration(what: &str, text: &str, least_seconds: u64) -> Result<Millis> {
    match Duration::parse(text) {
        Ok(duration) if duration.as_secs() >= least_seconds => Ok(duration.as_millis() as Millis),
        Ok(_) => refuse!(Invalid, "The {what} must be at least a second."),
        Err(problem) => refuse!(Invalid, "The {what}: {problem}."),
    }
}

fn percent(text: &str) -> Result<u8> {
    let number = text.trim().strip_suffix('%').and_then(|number| number.trim_end().parse().ok());
    let refusal = || Error::Invalid(format!("The threshold: '{text}' is not a share from '1%' to '100%'."));
    number.filter(|number| (1..=100).contains(number)).ok_or_else(refusal)
}

impl Rule {
    pub(super) fn terms(&self) -> Result<Terms> {
        let (text, time) = (&self.threshold, || duration("threshold", &self.threshold, 1));
        let least = if self.warnings { Level::Warn } else { Level::Error };
        let condition = match self.kind {
            RuleKind::Errors => Condition::Errors { least, over_after: time()? },
            RuleKind::Heartbeat => Condition::Heartbeat { every: time()? },
            RuleKind::QueueLevel if text.contains('%') => Condition::Measured(Measure::QueuePercent(percent(text)?)),
            RuleKind::QueueLevel => match text.trim().parse() {
                Ok(count @ 1..) => Condition::Measured(Measure::QueueCount(count)),
                _ => refuse!(
                    Invalid,
                    "The threshold: '{text}' is neither a share such as '80%' nor a count such as '5000'."
                ),
            },
            RuleKind::BackPressure => Condition::Measured(Measure::FullWithin(time()?)),
            RuleKind::OldestFlowFile => Condition::Measured(Measure::OlderThan(time()?)),
            RuleKind::Silence => Condition::Measured(Measure::SilentFor(time()?)),
            RuleKind::Disk => Condition::Measured(Measure::DiskPercent(percent(text)?)),
            RuleKind::Certificate => Condition::Measured(Measure::ExpiresWithin(time()?)),
        };
        let reminder = self.reminder.as_ref().map(|text| duration("reminder", text, 1)).transpose()?;
        Ok(Terms { condition, digest: duration("digest", &self.digest, 0)?, reminder })
    }

    /// Refuses what could never alert as its writer means it to.
    pub(super) fn check(&self, flow: &Snapshot) -> Result<()> {
        if self.name.trim().is_empty() {
            refuse!(Invalid, "The rule needs a name.");
        }
        if [&self.name, &self.containing].iter().any(|text| text.chars().count() > LONGEST_TEXT) {
            refuse!(Invalid, "A rule's name, and the text that it looks for, have at most {LONGEST_TEXT} characters.");
        }
        if self.kind != RuleKind::Errors && (self.warnings || !self.containing.is_empty()) {
            refuse!(Invalid, "Only a rule on errors looks at the level and text of messages.");
        }
        if let Some(id) = &self.scope {
            let Some(entry) = flow.entry(id) else { refuse!(Invalid, "What the rule watches is not in the flow.") };
            if !self.kind.can_watch(entry) {
                refuse!(Invalid, "This kind of rule cannot watch the {}.", Named(entry));
            }
        }
        if self.channels.is_empty() {
            refuse!(Invalid, "The rule needs a channel.");
        }
        if !self.channels.iter().all(|id| flow.channel(id).is_some()) {
            refuse!(Invalid, "One of the rule's channels is not in the flow.");
        }
        Ok(())
    }

    pub(super) fn covers(&self, flow: &Snapshot, id: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope == id || flow.is_within(id, scope))
    }

    /// Whether the alerts of one would also be those of the other.
    pub(super) fn watches_as(&self, other: &Self) -> bool {
        (self.kind, &self.scope, &self.containing, self.warnings)
            == (other.kind, &other.scope, &other.containing, other.warnings)
    }
}

impl RuleKind {
    fn can_watch(self, entry: &Entry) -> bool {
        let (kind, is_node) = (entry.item.kind(), entry.item.is_node());
        match self {
            Self::Errors => is_node || matches!(kind, ItemKind::Group | ItemKind::Service | ItemKind::ReportingTask),
            Self::QueueLevel | Self::BackPressure | Self::OldestFlowFile => {
                matches!(kind, ItemKind::Group | ItemKind::Connection)
            }
            Self::Silence => is_node || matches!(kind, ItemKind::Group | ItemKind::Connection),
            Self::Disk | Self::Certificate | Self::Heartbeat => false,
        }
    }
}

impl Snapshot {
    /// Whether it is a service with this interface.
    pub(super) fn provides<I: Interface + ?Sized>(&self, entry: &Entry) -> bool {
        let definition = entry.get().and_then(|service: &Service| self.registry().find(&service.component.class));
        definition.is_some_and(|definition| definition.interface == Some(I::NAME))
    }

    pub(super) fn channel(&self, id: &str) -> Option<&Entry> {
        self.entry(id).filter(|entry| self.provides::<dyn AlertChannel>(entry))
    }
}
