//! One revision of the flow, with what validation found in it.

use std::{
    ops::Deref,
    sync::{Arc, LazyLock},
};

use millrace_api::{Problem, Touch, expression::Environment};
use millrace_engine::{Plan, Registry, Replanner, Report, RunState};
use millrace_flow::{Catalogue, Entry, FlowIndex, Id, Item, Part, ScheduledState};
use rpds::{HashTrieMapSync, HashTrieSetSync};

use crate::{Error, Result};

/// It never changes, and a copy is cheap. It holds secrets in clear: show only what `shown` methods give.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) flow: FlowIndex,
    pub(crate) number: u64,
    pub(crate) revisions: HashTrieMapSync<Id, Revision>,
    pub(crate) planner: Replanner,
    pub(crate) catalogue: Arc<Catalogue>,
    reports: HashTrieMapSync<Id, Report>,
    /// Components that a file or folder which appears could make valid.
    pub(crate) awaiting_files: HashTrieSetSync<Id>,
}

/// How often one item has been changed, and by whom last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    pub version: u64,
    pub client_id: Option<String>,
    pub last_modifier: String,
}

static LEADS_NOWHERE: LazyLock<[Problem; 1]> = LazyLock::new(|| [Problem::new("it needs an outgoing connection")]);

impl Deref for Snapshot {
    type Target = FlowIndex;

    fn deref(&self) -> &FlowIndex {
        &self.flow
    }
}

impl Snapshot {
    /// With no reports and no revisions yet.
    pub(crate) fn new(flow: FlowIndex, planner: Replanner) -> Self {
        let catalogue = Arc::new(planner.registry().catalogue());
        let (revisions, reports, awaiting_files) = Default::default();
        Self { flow, number: 0, revisions, planner, catalogue, reports, awaiting_files }
    }

    /// The flow's revision, which rises with every edit, and whenever a file that appears makes something valid.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn registry(&self) -> &Registry {
        self.planner.registry()
    }

    pub fn find(&self, id: &str) -> Result<&Entry> {
        self.entry(id).ok_or_else(|| Error::NotFound(format!("The flow has nothing with the id '{id}'.")))
    }

    pub fn get<T: Part>(&self, id: &str) -> Result<&T> {
        let part = self.entry(id).and_then(Entry::get);
        part.ok_or_else(|| Error::NotFound(format!("The flow has no {} with the id '{id}'.", T::NOUN)))
    }

    pub fn revision(&self, id: &str) -> Revision {
        self.revisions.get(id).cloned().unwrap_or_default()
    }

    /// Every processor and service has one. Other items have one only if they have problems.
    pub fn report(&self, id: &str) -> Option<&Report> {
        self.reports.get(id)
    }

    pub fn problems(&self, id: &str) -> &[Problem] {
        match self.report(id) {
            Some(report) => &report.problems,
            None => self.problems_of_port(id),
        }
    }

    /// Validation passes over a port that leads nowhere, since a flow may run without it.
    pub(crate) fn problems_of_port(&self, id: &str) -> &'static [Problem] {
        let is_port =
            self.entry(id).is_some_and(|entry| matches!(entry.item, Item::InputPort(_) | Item::OutputPort(_)));
        if is_port && self.outgoing(id).next().is_none() { &*LEADS_NOWHERE } else { &[] }
    }

    /// A service is `Running` while it is enabled. An item's own `state` is what was asked for: one that was running
    /// when an edit made it invalid runs again once it is mended.
    pub fn run_state(&self, id: &str) -> RunState {
        let state = self.entry(id).and_then(|entry| match &entry.item {
            Item::Service(service) if service.disabled => Some(ScheduledState::Disabled),
            Item::Service(_) | Item::Funnel(_) => Some(ScheduledState::Running),
            item => item.state(),
        });
        match state {
            Some(ScheduledState::Disabled) => RunState::Disabled,
            _ if !self.problems(id).is_empty() => RunState::Invalid,
            Some(ScheduledState::Running) => RunState::Running,
            _ => RunState::Stopped,
        }
    }

    /// The parameters and variables that the components of a group see. It holds secrets in clear.
    pub fn environment(&self, group: Option<&str>) -> Arc<Environment> {
        self.planner.environment(&self.flow, group.map(Id::from).as_ref())
    }

    /// Takes the reports of a plan in place of those that it outdates.
    pub(crate) fn take_reports(&mut self, plan: &mut Plan) {
        let outdated = plan.part.iter().flatten().cloned();
        for id in outdated.chain(plan.reports.iter().map(|report| report.id.as_str().into())) {
            self.reports.remove_mut(&id);
            self.awaiting_files.remove_mut(&id);
        }
        for report in plan.reports.drain(..) {
            let id = Id::from(report.id.as_str());
            let blames_property = report.problems.iter().any(|problem| problem.property.is_some());
            if blames_property && report.touches.iter().any(|(touch, _)| *touch == Touch::Path) {
                self.awaiting_files.insert_mut(id.clone());
            }
            self.reports.insert_mut(id, report);
        }
    }
}
