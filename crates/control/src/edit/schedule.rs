//! Starting, stopping, enabling and disabling.

use std::collections::HashMap;

use indexmap::IndexMap;
use millrace_api::{Input, Problem};
use millrace_flow::{Connection, Entry, Group, Id, Item, Processor, ScheduledState, Service};

use super::{Author, Transaction};
use crate::{
    Control, Result, Snapshot,
    error::{Named, refuse},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Start,
    Stop,
    Enable,
    Disable,
}

impl Snapshot {
    /// Why each of these nodes cannot start, for those that cannot. Files may have come or gone, so it validates anew.
    fn obstacles(&self, nodes: &[&Entry]) -> HashMap<Id, String> {
        let around = |node: &'_ Entry| -> Vec<&Entry> {
            let Some(node) = self.entry(&node.id) else { return Vec::new() };
            std::iter::once(node).chain(self.touching(&node.id)).chain(self.ancestors(&node.id)).collect()
        };
        let involved: IndexMap<_, _> =
            nodes.iter().flat_map(|node| around(node)).map(|entry| (&entry.id, entry)).collect();
        let trial = self.planner.plan_trial(self, involved.into_values());
        let problems: HashMap<_, _> = trial.reports.iter().map(|report| (&*report.id, &*report.problems)).collect();
        let obstacle = |node: &&Entry| {
            around(node).into_iter().find_map(|entry| {
                let found = problems.get(&*entry.id).copied().unwrap_or_else(|| self.problems_of_port(&entry.id));
                let list = found.iter().map(Problem::to_string).reduce(|list, next| format!("{list}; {next}"))?;
                let reason = match entry.get::<Connection>() {
                    _ if entry.id == node.id => list,
                    Some(connection) => format!("the {} is not valid: {list}", self.describe(connection)),
                    None => format!("the {} is not valid: {list}", Named(entry)),
                };
                Some((node.id.clone(), reason))
            })
        };
        nodes.iter().filter_map(obstacle).collect()
    }

    fn check_can_start(&self, node: &Entry) -> Result<()> {
        if node.item.state() == Some(ScheduledState::Disabled) {
            refuse!(Conflict, "The {} cannot start while it is disabled.", Named(node));
        }
        match self.obstacles(&[node]).into_values().next() {
            Some(reason) => refuse!(Conflict, "The {} cannot start: {reason}", Named(node)),
            None => Ok(()),
        }
    }
}

impl Transaction {
    /// Gives a command to a processor, port, service or reporting task, or to every processor and port in a group that can obey it.
    pub fn schedule(&mut self, id: &str, command: Command) -> Result<()> {
        let entry = self.find(id)?;
        let id = entry.id.clone();
        match (&entry.item, command) {
            (Item::Group(_), _) => {
                let nodes = self.subtree(&id).map(|entry| entry.id.clone()).collect();
                self.schedule_all(nodes, command);
                return Ok(());
            }
            (Item::Service(_), Command::Enable | Command::Disable) => {
                self.set_enabled(vec![id.clone()], command == Command::Enable)?;
            }
            (item, _) if item.state().is_none() => {
                refuse!(Invalid, "The {} cannot be started or stopped.", Named(entry))
            }
            (_, Command::Start) => {
                self.check_can_start(entry)?;
                self.set_state(&id, ScheduledState::Running);
            }
            (_, Command::Disable) => self.set_state(&id, ScheduledState::Disabled),
            _ => self.schedule_all(vec![id.clone()], command),
        }
        // A command to one component raises its revision even if it changes nothing, as in NiFi.
        self.touched.insert(id);
        Ok(())
    }

    /// Enables or disables the services in a group and in those inside it.
    pub fn enable_services(&mut self, group: &str, enabled: bool) -> Result<()> {
        self.get::<Group>(group)?;
        let services = self.subtree(group).filter(|entry| entry.get::<Service>().is_some());
        self.set_enabled(services.map(|entry| entry.id.clone()).collect(), enabled)
    }

    /// Starts or stops the processors that use a service, or enables or disables the services that do.
    pub fn schedule_references(&mut self, service: &str, command: Command) -> Result<()> {
        self.get::<Service>(service)?;
        let users = self.users_of_services(&[service.into()], true).into_iter().map(|user| user.id.clone()).collect();
        match command {
            Command::Start | Command::Stop => self.schedule_all(users, command),
            Command::Enable | Command::Disable => self.set_enabled(users, command == Command::Enable)?,
        }
        Ok(())
    }

    fn schedule_all(&mut self, mut ids: Vec<Id>, command: Command) {
        let (from, to) = match command {
            Command::Start => (ScheduledState::Stopped, ScheduledState::Running),
            Command::Stop => (ScheduledState::Running, ScheduledState::Stopped),
            Command::Enable => (ScheduledState::Disabled, ScheduledState::Stopped),
            Command::Disable => (ScheduledState::Stopped, ScheduledState::Disabled),
        };
        if command == Command::Stop {
            self.scheduled.extend(ids.iter().cloned());
        }
        ids.retain(|id| self.entry(id).is_some_and(|entry| entry.item.state() == Some(from)));
        if command == Command::Start {
            let obstacles = self.obstacles(&Vec::from_iter(ids.iter().filter_map(|id| self.entry(id))));
            ids.retain(|id| !obstacles.contains_key(id));
        }
        ids.iter().for_each(|id| self.set_state(id, to));
    }

    fn set_state(&mut self, id: &Id, state: ScheduledState) {
        self.scheduled.insert(id.clone());
        self.alter(id, |entry| entry.item.set_state(state));
    }

    fn set_enabled(&mut self, mut ids: Vec<Id>, enabled: bool) -> Result<()> {
        ids.retain(|id| self.get::<Service>(id).is_ok_and(|service| service.disabled == enabled));
        let users = if enabled { Vec::new() } else { self.users_of_services(&ids, true) };
        if let Some(user) = users.into_iter().find(|user| user.item.state() == Some(ScheduledState::Running)) {
            refuse!(Conflict, "The service cannot be disabled while the {} runs with it.", Named(user));
        }
        ids.iter().try_for_each(|id| self.update(id, |service: &mut Service| service.disabled = !enabled))
    }

    /// A processor that also works without input would, on losing its last, begin to make data of its own.
    pub(super) fn stop_new_sources(&mut self) {
        let has_input = |flow: &Snapshot, id: &str| flow.incoming(id).any(|input| input.source != id);
        let becomes_source = |entry: &&Entry| {
            let running = entry.get::<Processor>().filter(|processor| processor.state == ScheduledState::Running);
            let definition = running.and_then(|processor| self.registry().find(&processor.component.class));
            definition.is_some_and(|definition| definition.spec.input == Input::Allowed)
                && has_input(&self.before, &entry.id)
                && !has_input(self, &entry.id)
        };
        let were = self.touched.iter().filter_map(|id| self.before.entry(id)?.get::<Connection>());
        let ends = were.filter_map(|connection| self.entry(&connection.destination));
        let ids: Vec<_> = ends.filter(becomes_source).map(|entry| entry.id.clone()).collect();
        ids.iter().for_each(|id| self.set_state(id, ScheduledState::Stopped));
    }
}

impl Control {
    /// Triggers a stopped processor once, if it has input and room. It returns at once.
    pub fn run_once(&self, id: &str) -> Result<()> {
        self.core.look_for_files()?;
        let (_writer, snapshot) = (self.core.writer.lock(), self.snapshot());
        let (processor, entry) = (snapshot.get::<Processor>(id)?, snapshot.find(id)?);
        if processor.state == ScheduledState::Running {
            refuse!(Conflict, "The {} is already running.", Named(entry));
        }
        snapshot.check_can_start(entry)?;
        Ok(self.engine().run_once(id)?)
    }

    /// Stops a processor, or all in a group, without waiting: the FlowFiles in hand go back to their queues.
    pub fn terminate(&self, author: &Author, id: &str) -> Result<()> {
        let snapshot = self.snapshot();
        let is_running = |entry: &Entry| entry.item.state() == Some(ScheduledState::Running);
        if snapshot.subtree(id).any(is_running) {
            self.edit(author, "Stop", |edit| edit.schedule(id, Command::Stop))?;
        }
        let mut processors =
            snapshot.subtree(&snapshot.find(id)?.id).filter(|entry| entry.get::<Processor>().is_some());
        Ok(processors.try_for_each(|processor| self.engine().terminate(&processor.id))?)
    }
}
