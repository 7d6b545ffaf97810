//! What one browser has been told, and so what is news to it.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::response::sse::Event;
use millrace_control::{Control, Snapshot, Status, Statuses, monitor::Prediction, queues::HOLDING_ID};
use millrace_flow::{Entry, Id, ItemKind};
use parking_lot::Mutex;
use serde::Serialize;

use super::payloads::{BulletinsEvent, Figures, FlowEvent, StatusEvent};
use crate::{App, Error, Result, guard::Token, lookout::LiveBulletin, nifi::predictions};

/// Summing takes 2 to 3 µs for an item, so this keeps it under a hundredth of a core however large the flow.
const SUMS_LAST_PER_ITEM: Duration = Duration::from_micros(400);

/// The latest sums of all groups, which all browsers share, and until when they will do.
#[derive(Default)]
pub struct SharedStatuses(Mutex<Option<(Instant, Arc<Statuses>)>>);

impl SharedStatuses {
    fn get(&self, control: &Control, root: &str) -> Result<Arc<Statuses>> {
        let (mut latest, now) = (self.0.lock(), Instant::now());
        if let Some((_, statuses)) = latest.as_ref().filter(|(until, _)| now < *until) {
            return Ok(statuses.clone());
        }
        let statuses = Arc::new(control.status(root)?);
        *latest = Some((now + SUMS_LAST_PER_ITEM * statuses.count() as u32, statuses.clone()));
        Ok(statuses)
    }
}

pub struct Watcher {
    app: App,
    token: Token,
    group: Option<String>,
    version: Option<u64>,
    components: HashMap<Id, Figures>,
    instance: Option<Figures>,
    bulletins_seen: Option<i64>,
}

impl Watcher {
    pub fn new(app: App, token: Token, group: Option<String>) -> Self {
        Self { app, token, group, version: None, components: HashMap::new(), instance: None, bulletins_seen: None }
    }

    /// The events since the last look, or `None` once the login has ended. It blocks.
    pub fn look(&mut self) -> Result<Option<Vec<Event>>> {
        if self.app.own.users.authenticate(&self.token.0)?.is_none() {
            return Ok(None);
        }
        let (snapshot, mut events) = (self.app.control.snapshot(), Vec::new());
        let version = snapshot.number();
        if self.version.replace(version) != Some(version) {
            events.push(event("flow", FlowEvent { version })?);
            self.components.retain(|id, _| snapshot.entry(id).is_some());
            self.instance = None;
        }
        let status = self.status(&snapshot)?;
        if self.instance.replace(status.instance) != Some(status.instance) || !status.components.is_empty() {
            events.push(event("status", status)?);
        }
        let news = self.app.lookout.bulletin_news(&mut self.bulletins_seen)?;
        if !news.is_empty() {
            let bulletins = news.iter().map(|stored| LiveBulletin::new(stored, &snapshot)).collect();
            events.push(event("bulletins", BulletinsEvent { bulletins })?);
        }
        Ok(Some(events))
    }

    fn status(&mut self, snapshot: &Snapshot) -> Result<StatusEvent> {
        let control = &self.app.control;
        let sums = self.app.own.statuses.get(control, snapshot.root())?;
        let figures = |(entry, own): (&&Entry, Status)| {
            let mut figures = Figures::from(own);
            match entry.item.kind() {
                ItemKind::Processor | ItemKind::InputPort | ItemKind::OutputPort => {
                    figures.run_status = Some(snapshot.run_state(&entry.id).into());
                }
                ItemKind::Group => figures = sums.get(&entry.id).into(),
                ItemKind::Connection if own.prediction == Prediction::default() => {}
                ItemKind::Connection => figures.predictions = predictions(control, &own),
                _ => return None,
            }
            Some((entry.id.clone(), figures))
        };
        let group = self.group.as_deref().and_then(|id| snapshot.entry(id));
        let entries = Vec::from_iter(group.into_iter().flat_map(|group| snapshot.children(&group.id).chain([group])));
        let shown = entries.iter().zip(control.observed(snapshot).own_statuses(&entries)).filter_map(figures);
        let changed = shown.filter(|(id, now)| self.components.insert(id.clone(), *now) != Some(*now));
        let components = changed.map(|(id, now)| (id.to_string(), now)).collect();
        let mut instance = Figures::from(sums.get(snapshot.root()));
        instance.flow_files_held = control.queue(HOLDING_ID).depth()?.count;
        Ok(StatusEvent { components, instance })
    }
}

fn event(name: &str, data: impl Serialize) -> Result<Event> {
    Event::default().event(name).json_data(data).map_err(Error::internal)
}
