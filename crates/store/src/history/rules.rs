//! Derives events from commits, by NiFi's rules for automatic provenance.

use std::{collections::BTreeMap, io, ops::ControlFlow, sync::Arc};

use foldhash::{HashMap, HashSet};
use millrace_flowfile::{self as flowfile, EventKind, Page, Position, QueueId, Record, RouteId, UuidKey};

use super::{Event, EventType, MASK, Relatives, Snapshot};
use crate::{
    Catalog, ComponentEntry, ComponentNumber, OPERATOR,
    codec::{
        frame::{CommitFrame, Path, Source, Steps},
        malformed,
    },
    page::Pager,
};

/// The attribute that counts a processor's retries starts with this.
const RETRY_COUNT: &str = "retryCount.";

/// Tells the story of one segment.
pub struct Narrator<'a> {
    key: UuidKey,
    pager: &'a Pager,
    is_masked: &'a dyn Fn(&str) -> bool,
    /// `None` once it has had enough.
    visit: Option<&'a mut dyn FnMut(Event) -> ControlFlow<()>>,
    components: HashMap<ComponentNumber, (Arc<str>, Arc<ComponentEntry>)>,
    connections: HashMap<QueueId, String>,
    /// The FlowFiles that the segment has mentioned and that are still queued.
    queued: HashMap<u64, Record>,
}

/// What a commit did with one FlowFile.
struct Change {
    path: Path,
    before: Option<Record>,
    after: Record,
    edited: bool,
    rewritten: bool,
}

/// What the events of one commit share.
struct Scene<'a> {
    blank: Event,
    changes: HashMap<u64, &'a Change>,
    joins: &'a [Vec<u64>],
    /// The parents of forks and clones.
    parents: HashSet<u64>,
    /// The explicit events that are still to be told.
    reported: BTreeMap<u64, Vec<(EventKind, String)>>,
}

impl<'a> Narrator<'a> {
    pub fn new(
        key: UuidKey,
        pager: &'a Pager,
        is_masked: &'a dyn Fn(&str) -> bool,
        visit: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Self {
        let (components, connections, queued) = Default::default();
        Self { key, pager, is_masked, visit: Some(visit), components, connections, queued }
    }

    pub fn is_done(&self) -> bool {
        self.visit.is_none()
    }

    /// Earlier names stay, for the last commits of a component that is being removed.
    pub fn use_catalog(&mut self, catalog: Catalog) {
        self.components
            .extend(catalog.components.into_iter().map(|(id, entry)| (entry.number, (id.into(), entry.into()))));
        self.connections.extend(catalog.queues.into_iter().map(|(connection, entry)| (entry.id, connection)));
    }

    pub fn commit(&mut self, position: Position, commit: CommitFrame<'_>) -> io::Result<()> {
        let CommitFrame { component, time, events, joins, pages, steps, .. } = commit;
        let changes = self.changes(steps, time)?;
        let (component_id, component) = self.components.get(&component).cloned().unwrap_or_default();
        let mut scene = Scene {
            blank: Event { position, time, component_id, component, ..Event::default() },
            changes: changes.iter().map(|change| (change.after.id, change)).collect(),
            joins: &joins,
            parents: HashSet::default(),
            reported: BTreeMap::new(),
        };
        for flowfile::Event { kind, file, uri } in events {
            let (known, event) = (scene.reported.entry(file).or_default(), (kind, uri));
            if !known.contains(&event) {
                known.push(event);
            }
        }
        self.births(&mut scene, &changes, &pages)?;
        for change in &changes {
            self.steps(&mut scene, change);
        }
        for (_, path, page) in &pages {
            self.page(&mut scene, *path, page)?;
        }
        // What is left is about FlowFiles that the commit did not move. An effect on the outside still happened.
        for (id, reported) in std::mem::take(&mut scene.reported) {
            let about = self.about_id(&scene, id);
            let counts = |kind| about.after.is_some() || matches!(kind, EventKind::Send | EventKind::RemoteInvocation);
            for (kind, uri) in reported.into_iter().filter(|(kind, _)| counts(*kind)) {
                let transit_uri = Some(self.hide(uri, self.queued.get(&id)));
                self.tell(Event { kind: kind.into(), transit_uri, ..about.clone() });
            }
        }
        let queued = changes.into_iter().filter(|change| change.path.destination.is_some());
        self.queued.extend(queued.map(|change| (change.after.id, change.after)));
        Ok(())
    }

    fn changes(&mut self, mut steps: Steps<'_>, time: flowfile::Millis) -> io::Result<Vec<Change>> {
        let mut changes = Vec::new();
        while let Some(mut step) = steps.next_step()? {
            let mut after = step.record.take().or(self.queued.remove(&step.id)).ok_or_else(malformed)?;
            let (path, rewritten) = (step.path, step.content.is_some());
            let before = matches!(path.source, Source::Queue(_)).then(|| after.clone());
            let is_retry = |name: &str| path.route == RouteId::REQUEUE && name.starts_with(RETRY_COUNT);
            let edited = step.edits.entries().any(|(name, _)| !is_retry(name));
            step.apply(&mut after, time);
            changes.push(Change { path, before, after, edited, rewritten });
        }
        Ok(changes)
    }

    /// Forks, joins and clones come first, so that a FlowFile exists before anything happens to it.
    fn births(&mut self, scene: &mut Scene, changes: &[Change], pages: &[(usize, Path, Page)]) -> io::Result<()> {
        let (key, mut forks) = (self.key, BTreeMap::new());
        let mut pages = pages.iter().filter(|(.., page)| page.id_shift == 0).peekable();
        for done in 0..=changes.len() {
            while let Some((_, path, page)) = pages.next_if(|(after_steps, ..)| *after_steps <= done) {
                let Source::Fork(parent) = path.source else { continue };
                let children = forks.entry(parent).or_insert_with(|| Relatives::new(key, []));
                if page.ids.1 - page.ids.0 + 1 == page.count {
                    children.add(page.ids.0..=page.ids.1);
                } else {
                    let records = self.read(page)?;
                    records.iter().for_each(|record| children.add(record.id..=record.id));
                    children.add_unknown(page.count - records.len() as u64);
                }
            }
            if let Some(Change { path: Path { source: Source::Fork(parent), .. }, after, .. }) = changes.get(done) {
                forks.entry(*parent).or_insert_with(|| Relatives::new(key, [])).add(after.id..=after.id);
            }
        }
        for (parent, children) in forks {
            scene.parents.insert(parent);
            let parents = Relatives::new(key, [parent]);
            self.tell(Event { kind: EventType::Fork, parents, children, ..self.about_id(scene, parent) });
        }
        for change in changes {
            let (kind, parents, about) = match change.path.source {
                Source::Join(join) => {
                    let parents = scene.joins.get(join as usize).ok_or_else(malformed)?;
                    (EventType::Join, Relatives::new(key, parents.iter().copied()), self.about(scene, change))
                }
                Source::Clone(parent) => {
                    scene.parents.insert(parent);
                    (EventType::Clone, Relatives::new(key, [parent]), self.about_id(scene, parent))
                }
                _ => continue,
            };
            self.tell(Event { kind, parents, children: Relatives::new(key, [change.after.id]), ..about });
        }
        Ok(())
    }

    /// The events of FlowFiles that a huge session wrote to a page. A page with shifted ids is a clone of the original.
    fn page(&mut self, scene: &mut Scene, path: Path, page: &Page) -> io::Result<()> {
        let only_forked = matches!(path.source, Source::Fork(_)) && page.id_shift == 0 && path.destination.is_some();
        if self.is_done() || (only_forked && scene.reported.is_empty() && !scene.blank.component.routing) {
            return Ok(());
        }
        for after in self.read(page)? {
            let mut change = Change { path, before: None, after, edited: false, rewritten: false };
            if page.id_shift != 0 {
                let original = Record { id: change.after.id.wrapping_sub(page.id_shift), ..change.after.clone() };
                change.path.source = Source::Clone(original.id);
                self.tell(Event {
                    kind: EventType::Clone,
                    uuid: self.key.uuid(original.id),
                    after: Some(self.snapshot(&original)),
                    parents: Relatives::new(self.key, [original.id]),
                    children: Relatives::new(self.key, [change.after.id]),
                    ..scene.blank.clone()
                });
            }
            self.steps(scene, &change);
        }
        Ok(())
    }

    /// The records of a page, or none if it has given way.
    fn read(&self, page: &Page) -> io::Result<Vec<Record>> {
        match self.pager.read(page) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(Vec::new()),
            records => records,
        }
    }

    /// Everything that happened to one FlowFile, but for being forked, joined or cloned.
    fn steps(&mut self, scene: &mut Scene, change: &Change) {
        let Path { source, route, destination } = change.path;
        let reported = scene.reported.remove(&change.after.id).unwrap_or_default();
        let component = &scene.blank.component;
        let relationship = component.routes.get(usize::from(route.0));
        let mut events = Vec::new();
        let imported = reported.iter().any(|(kind, _)| matches!(kind, EventKind::Receive | EventKind::Fetch));
        if source == Source::Created && !imported {
            events.push((EventType::Create, None));
        }
        for (kind, uri) in reported {
            events.push((kind.into(), Some(self.hide(uri, change.before.iter().chain([&change.after])))));
        }
        let removed = matches!(route, RouteId::REMOVE | RouteId::EXPIRE);
        if change.rewritten && !removed {
            events.push((EventType::ContentModified, None));
        }
        let loops = destination.map(Source::Queue) == Some(source) && &*scene.blank.component_id != OPERATOR;
        if route == RouteId::HOLD || (component.routing && relationship.is_some() && !loops) {
            events.push((EventType::Route, None));
        }
        if change.edited && !removed && events.is_empty() && !scene.parents.contains(&change.after.id) {
            events.push((EventType::AttributesModified, None));
        }
        if destination.is_none() {
            events.push((if route == RouteId::EXPIRE { EventType::Expire } else { EventType::Drop }, None));
        }
        if events.is_empty() {
            return;
        }
        let about = self.about(scene, change);
        for (kind, transit_uri) in events {
            let relationship = relationship.filter(|_| matches!(kind, EventType::Route | EventType::Drop)).cloned();
            self.tell(Event { kind, transit_uri, relationship, ..about.clone() });
        }
    }

    /// An event about the FlowFile, with no type yet.
    fn about(&self, scene: &Scene, change: &Change) -> Event {
        let source_queue = match change.path.source {
            Source::Queue(queue) => self.connections.get(&queue).cloned(),
            _ => None,
        };
        Event {
            uuid: self.key.uuid(change.after.id),
            before: change.before.as_ref().map(|record| self.snapshot(record)),
            after: Some(self.snapshot(&change.after)),
            source_queue,
            ..scene.blank.clone()
        }
    }

    fn about_id(&self, scene: &Scene, id: u64) -> Event {
        let Some(change) = scene.changes.get(&id) else {
            let held = self.queued.get(&id).map(|record| self.snapshot(record));
            return Event { uuid: self.key.uuid(id), before: held.clone(), after: held, ..scene.blank.clone() };
        };
        self.about(scene, change)
    }

    fn snapshot(&self, record: &Record) -> Arc<Snapshot> {
        Snapshot::of(record, self.key, self.is_masked)
    }

    /// The URI without the values of these records' masked attributes.
    fn hide<'r>(&self, uri: String, records: impl IntoIterator<Item = &'r Record>) -> String {
        let attributes = records.into_iter().flat_map(|record| record.attributes.to_map());
        let secrets = attributes.filter(|(name, value)| !value.is_empty() && (self.is_masked)(name));
        secrets.fold(uri, |uri, (_, secret)| uri.replace(secret, MASK))
    }

    fn tell(&mut self, event: Event) {
        self.visit.take_if(|visit| visit(event).is_break());
    }
}
