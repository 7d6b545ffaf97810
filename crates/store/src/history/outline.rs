//! The events of one commit, without their attributes and content.
//!
//! Every event that a commit could have has a slot, so an event's id follows from the counts in frames' headers. The
//! slots are those of sends, forks, births, other reported events, and the other three phases. A phase has a slot for
//! each subject, and the subjects are the steps and then the records of the pages.

use std::{cell::OnceCell, io, ops::Range, sync::Arc};

use foldhash::{HashMap, HashSet};
use millrace_flowfile::{self as flowfile, EventKind, Page, QueueId};

use super::{
    Component, EventType,
    rules::{Deed, Mentions, PHASES},
};
use crate::{
    codec::frame::{CommitFrame, Path, Source},
    id_runs::IdRuns,
    page::Pager,
};

/// Where each kind of slot starts.
#[derive(Clone, Copy)]
pub struct Layout {
    subjects: u64,
    forks: u64,
    reported: u64,
    phases: [u64; PHASES.len()],
}

impl Layout {
    pub fn of(commit: &CommitFrame<'_>) -> Self {
        let forks = commit.events.len() as u64;
        let births = forks + commit.steps.remaining + commit.pages.len() as u64;
        let subjects = commit.steps.remaining + commit.pages.iter().map(|(.., page)| page.count).sum::<u64>();
        let changes = births + subjects + commit.events.len() as u64;
        let phases = [births, changes, changes + subjects, changes + 2 * subjects];
        Self { subjects, forks, reported: births + subjects, phases }
    }

    pub fn slots(self) -> u64 {
        self.phases[PHASES.len() - 1] + self.subjects
    }
}

/// The range that a page's ids lie in.
pub fn ids_of(page: &Page) -> Range<u64> {
    page.ids.0.wrapping_add(page.id_shift)..page.ids.1.wrapping_add(page.id_shift) + 1
}

/// The deed of the record with this id.
pub fn deed_in(page: &Page, path: Path, id: u64) -> Deed {
    Deed::of_page(path, (page.id_shift != 0).then(|| id.wrapping_sub(page.id_shift)))
}

/// An event, as far as its commit alone tells it.
pub struct Happening<'a> {
    pub kind: EventType,
    pub file: u64,
    /// The FlowFile whose attributes it shows.
    pub shown: u64,
    /// The way that that one went, if the commit moved it.
    pub path: Option<Path>,
    pub kin: Kin<'a>,
    /// A reported event's text.
    pub note: Option<&'a str>,
}

pub enum Kin<'a> {
    None,
    Fork(&'a Fork),
    Join(&'a [u64]),
    Copy(u64),
}

pub struct Fork {
    parent: u64,
    children: IdRuns,
    /// The children in pages that have given way, if their ids do not follow from the pages' summaries.
    pub unknown: u64,
}

impl Happening<'_> {
    pub fn source(&self) -> Option<QueueId> {
        self.path?.source.queue()
    }

    pub fn relationship<'c>(&self, component: &'c Component) -> Option<&'c str> {
        component.relationship(self.path.filter(|_| self.kind != EventType::Replay)?.route)
    }

    pub fn parents(&self) -> IdRuns {
        match self.kin {
            Kin::None => IdRuns::default(),
            Kin::Join(parents) => parents.iter().copied().collect(),
            Kin::Fork(_) | Kin::Copy(_) => IdRuns::from_iter([self.file]),
        }
    }

    pub fn children(&self) -> IdRuns {
        match self.kin {
            Kin::None => IdRuns::default(),
            Kin::Fork(fork) => fork.children.clone(),
            Kin::Join(_) => IdRuns::from_iter([self.file]),
            Kin::Copy(child) => IdRuns::from_iter([child]),
        }
    }

    #[inline]
    pub fn involves(&self, ids: &IdRuns) -> bool {
        ids.contains(self.file)
            || match self.kin {
                Kin::None => false,
                Kin::Fork(fork) => ids.meets(&fork.children),
                Kin::Join(parents) => parents.iter().any(|parent| ids.contains(*parent)),
                Kin::Copy(child) => ids.contains(child),
            }
    }
}

struct PageOfSubjects {
    first_subject: u64,
    path: Path,
    page: Page,
    /// Only if they have gaps. There are none if the page has given way.
    ids: OnceCell<Vec<u64>>,
}

impl PageOfSubjects {
    fn is_dense(&self) -> bool {
        self.page.ids.1 - self.page.ids.0 + 1 == self.page.count
    }

    fn sparse_ids(&self, pager: &Pager) -> &[u64] {
        self.ids.get_or_init(|| pager.read(&self.page).into_iter().flatten().map(|record| record.id).collect())
    }
}

pub struct Outline<'a> {
    pager: &'a Pager,
    pub component: Arc<Component>,
    layout: Layout,
    /// Each with its place among the subjects, and its FlowFile.
    steps: Vec<(u64, u64, Deed)>,
    /// The steps that can have events of their own.
    eventful: IdRuns,
    paths: OnceCell<HashMap<u64, Path>>,
    pages: Vec<PageOfSubjects>,
    forks: Vec<Fork>,
    joins: Vec<Vec<u64>>,
    /// `None` for one that repeats another.
    reported: Vec<Option<flowfile::Event>>,
    mentions: HashMap<u64, Mentions>,
}

impl<'a> Outline<'a> {
    /// With `shown`, it may leave out the events that show other FlowFiles.
    pub fn read(
        commit: CommitFrame<'_>,
        component: Arc<Component>,
        pager: &'a Pager,
        shown: Option<&IdRuns>,
    ) -> io::Result<Self> {
        let layout = Layout::of(&commit);
        let CommitFrame { events, joins, pages: paged, steps: mut step, .. } = commit;
        let (steps, eventful, paths, pages, forks, reported, mentions) = Default::default();
        let mut outline =
            Self { pager, component, layout, steps, eventful, paths, pages, forks, joins, reported, mentions };
        let (mut fork_places, mut latest) = (HashMap::default(), None);
        let (mut paged, mut first_subject) = (paged.into_iter().peekable(), step.remaining);
        // A stretch of ids that are known not to be shown.
        let mut unwanted = 0..0;
        for index in 0.. {
            while let Some((_, path, page)) = paged.next_if(|(after_steps, ..)| *after_steps as u64 <= index) {
                let page = PageOfSubjects { first_subject, path, page, ids: OnceCell::new() };
                first_subject += page.page.count;
                outline.add_page(page, &mut fork_places);
            }
            if !step.advance()? {
                break;
            }
            match step.path.source {
                Source::Fork(parent) => outline.fork(parent, &mut fork_places).children.add(step.id..step.id + 1),
                Source::Clone(parent) => outline.mentions.entry(parent).or_default().has_other_event = true,
                _ => {}
            }
            if let Some(shown) = shown.filter(|_| !unwanted.contains(&step.id)) {
                unwanted = step.id..shown.at_or_after(step.id).map_or(u64::MAX, |run| run.start);
            }
            // A clone's event shows its parent.
            if unwanted.contains(&step.id) && !matches!(step.path.source, Source::Clone(_)) {
                continue;
            }
            let deed = Deed::of(&step);
            latest.take_if(|(known, _)| *known != deed);
            if latest.get_or_insert_with(|| (deed, deed.possible_events(&outline.component).next().is_some())).1 {
                outline.eventful.add(index..index + 1);
            }
            outline.steps.push((index, step.id, deed));
        }
        outline.add_reported(events);
        Ok(outline)
    }

    #[inline]
    fn fork(&mut self, parent: u64, places: &mut HashMap<u64, usize>) -> &mut Fork {
        if let Some(last) = self.forks.len().checked_sub(1).filter(|last| self.forks[*last].parent == parent) {
            return &mut self.forks[last];
        }
        let place = *places.entry(parent).or_insert_with(|| {
            self.mentions.entry(parent).or_default().has_other_event = true;
            self.forks.push(Fork { parent, children: IdRuns::default(), unknown: 0 });
            self.forks.len() - 1
        });
        &mut self.forks[place]
    }

    fn add_page(&mut self, page: PageOfSubjects, fork_places: &mut HashMap<u64, usize>) {
        if let (Source::Fork(parent), 0) = (page.path.source, page.page.id_shift) {
            let (pager, fork) = (self.pager, self.fork(parent, fork_places));
            if page.is_dense() {
                fork.children.add(ids_of(&page.page));
            } else {
                page.sparse_ids(pager).iter().for_each(|&id| fork.children.add(id..id + 1));
                fork.unknown += page.page.count - page.sparse_ids(pager).len() as u64;
            }
        }
        self.pages.push(page);
    }

    fn add_reported(&mut self, events: Vec<flowfile::Event>) {
        let mut known = HashSet::default();
        let is_first: Vec<_> = events.iter().map(|event| known.insert((event.file, event.kind, &event.uri))).collect();
        for (event, is_first) in events.into_iter().zip(is_first) {
            let mentions = self.mentions.entry(event.file).or_default();
            mentions.has_other_event = true;
            mentions.is_imported |= matches!(event.kind, EventKind::Receive | EventKind::Fetch);
            mentions.is_replay |= event.kind == EventKind::Replay;
            self.reported.push(is_first.then_some(event));
        }
    }

    /// In order, ranges that hold all the slots in use, or at least those of events that involve these ids.
    pub fn slots(&self, involving: Option<&IdRuns>) -> Vec<Range<u64>> {
        let matters = |PageOfSubjects { path, page, .. }: &&PageOfSubjects| {
            deed_in(page, *path, 0).possible_events(&self.component).next().is_some()
                && involving
                    .is_none_or(|ids| ids.overlaps(&ids_of(page)) || ids.overlaps(&(page.ids.0..page.ids.1 + 1)))
        };
        let paged = self.pages.iter().filter(matters).map(|it| it.first_subject..it.first_subject + it.page.count);
        let subjects: Vec<_> = self.eventful.runs().iter().cloned().chain(paged).collect();
        let phase = |&start: &u64| subjects.iter().map(move |run| start + run.start..start + run.end);
        let Layout { forks, reported, phases, .. } = self.layout;
        let mut slots: Vec<_> = phases.iter().flat_map(phase).collect();
        slots.insert(subjects.len(), reported..reported + self.reported.len() as u64);
        slots.insert(0, 0..forks + self.forks.len() as u64);
        slots
    }

    #[inline]
    pub fn at(&self, slot: u64) -> Option<Happening<'_>> {
        let Layout { forks, reported, phases, .. } = self.layout;
        if slot < forks || (reported..phases[1]).contains(&slot) {
            let happening =
                self.of_report(self.reported[slot.checked_sub(reported).unwrap_or(slot) as usize].as_ref()?)?;
            // NiFi records a delivery as it happens, and so before whatever else comes of that FlowFile.
            let comes_first = happening.kind == EventType::Send && happening.source().is_some();
            return (comes_first == (slot < forks)).then_some(happening);
        }
        let Some(phase) = phases.iter().rposition(|start| *start <= slot) else {
            let fork = self.forks.get((slot - forks) as usize)?;
            return Some(self.of_parent(EventType::Fork, fork.parent, Kin::Fork(fork)));
        };
        let (id, deed) = self.subject(slot - phases[phase])?;
        let kind =
            deed.event(PHASES[phase], &self.component, || self.mentions.get(&id).copied().unwrap_or_default())?;
        let kin = match (kind, deed.path.source) {
            (EventType::Clone, Source::Clone(parent)) => return Some(self.of_parent(kind, parent, Kin::Copy(id))),
            (EventType::Join, Source::Join(join)) => Kin::Join(self.joins.get(join as usize)?),
            _ => Kin::None,
        };
        Some(Happening { kind, file: id, shown: id, path: Some(deed.path), kin, note: None })
    }

    fn of_parent<'s>(&self, kind: EventType, parent: u64, kin: Kin<'s>) -> Happening<'s> {
        Happening { kind, file: parent, shown: parent, path: self.path_of(parent), kin, note: None }
    }

    fn of_report<'s>(&self, event: &'s flowfile::Event) -> Option<Happening<'s>> {
        let (shown, path) = (event.file, self.path_of(event.file));
        let (file, kin) = match (event.kind, path.map(|path| path.source)) {
            (EventKind::Replay, Some(Source::Clone(parent))) => (parent, Kin::Copy(shown)),
            // What came in and was removed at once left no trace, but an effect on the outside still happened.
            (EventKind::Receive | EventKind::Fetch, None) => return None,
            _ => (shown, Kin::None),
        };
        Some(Happening { kind: event.kind.into(), file, shown, path, kin, note: Some(&event.uri) })
    }

    #[inline]
    fn subject(&self, index: u64) -> Option<(u64, Deed)> {
        let in_place = self.steps.get(index as usize).filter(|step| step.0 == index);
        let sought = || Some(&self.steps[self.steps.binary_search_by_key(&index, |step| step.0).ok()?]);
        if let Some(&(_, id, deed)) = in_place.or_else(sought) {
            return Some((id, deed));
        }
        let page = self.pages[..self.pages.partition_point(|page| page.first_subject <= index)].last()?;
        let place = Some(index - page.first_subject).filter(|place| *place < page.page.count)?;
        let id = match page.is_dense() {
            true => ids_of(&page.page).start + place,
            false => *page.sparse_ids(self.pager).get(place as usize)?,
        };
        Some((id, deed_in(&page.page, page.path, id)))
    }

    /// The way that the commit sent a parent, or a FlowFile with a reported event.
    fn path_of(&self, id: u64) -> Option<Path> {
        let paths = self.paths.get_or_init(|| {
            let mentioned = self.steps.iter().filter(|(_, id, _)| self.mentions.contains_key(id));
            mentioned.map(|(_, id, deed)| (*id, deed.path)).collect()
        });
        let has_it = |page: &&PageOfSubjects| {
            ids_of(&page.page).contains(&id) && (page.is_dense() || page.sparse_ids(self.pager).contains(&id))
        };
        paths.get(&id).copied().or_else(|| Some(self.pages.iter().find(has_it)?.path))
    }
}
