//! Random transactions, each built as the store's changes and as the model's.

use std::{
    io::{self, Write},
    rc::Rc,
    sync::LazyLock,
};

use bytes::Bytes;
use millrace_flowfile::{
    AttributeLog, Changes, Content, ContentAccess, ContentWriter, Family, Origin, Page, QueueId, Record, RouteId,
    SpilledPage,
};
use millrace_store::Store;

use super::{model::File, world::World};
use crate::rig::step;

static NOISE: LazyLock<Bytes> = LazyLock::new(|| {
    let mut noise = vec![0; 400_000];
    fastrand::Rng::with_seed(1).fill(&mut noise);
    noise.into()
});

#[derive(Default)]
pub struct Session {
    pub changes: Changes,
    /// In order: each FlowFile as the commit leaves it, the queue that it came from, and its route.
    pub results: Vec<(File, Option<QueueId>, RouteId)>,
}

/// A record on loan, and what the model says of it.
pub struct Taken {
    pub input: usize,
    pub index: usize,
    pub queue: QueueId,
    pub record: Record,
    pub file: Rc<File>,
}

pub struct Builder<'a> {
    pub world: &'a mut World,
    pub store: &'a Store,
    pub session: Session,
}

impl Builder<'_> {
    fn noise(&mut self, sizes: std::ops::Range<usize>) -> Bytes {
        let size = self.world.random.usize(sizes);
        let start = self.world.random.usize(..NOISE.len() - size);
        NOISE.slice(start..start + size)
    }

    fn write(&mut self, fill: impl FnOnce(&mut ContentWriter) -> io::Result<()>) -> io::Result<Content> {
        let mut writer = ContentWriter::new(ContentAccess::new(self.store.packs()));
        fill(&mut writer)?;
        writer.finish(&mut self.session.changes.holds, |bytes| Content::Inline(Bytes::copy_from_slice(bytes)))
    }

    /// Fresh content: empty, small, packed at commit, streamed to the shared pack, or in a pack of its own.
    fn content(&mut self) -> io::Result<(Content, Bytes)> {
        let (sizes, expected) = match self.world.random.u8(..100) {
            0..10 => (0..1, 0),
            10..70 => (1..60, 0),
            70..94 => (60..9000, 0),
            94..97 => (33_000..50_000, 0),
            97..99 => (33_000..50_000, u64::MAX),
            _ => (262_000..300_000, u64::MAX),
        };
        let bytes = self.noise(sizes);
        let content = self.write(|writer| {
            writer.expect(expected);
            writer.write_all(&bytes)
        })?;
        Ok((content, bytes))
    }

    /// Makes random writes to a log, and the same to a file.
    fn edit(&mut self, file: &mut File) -> AttributeLog {
        let (random, mut log) = (&mut self.world.random, AttributeLog::default());
        for _ in 0..random.u8(..4) {
            let name = ["priority", "filename", "größe", "x"][random.usize(..4)];
            let value = match random.u8(..20) {
                0..4 => None,
                4..6 => Some(String::new()),
                6 => Some("é".repeat(random.usize(..400))),
                _ => Some(random.u8(..5).to_string()),
            };
            log.push(name, value.as_deref());
            match value {
                Some(value) => file.attributes.insert(name.into(), value),
                None => file.attributes.remove(name),
            };
        }
        log
    }

    fn route(&mut self) -> RouteId {
        if self.world.one_in(30) { RouteId::HOLD } else { RouteId(self.world.random.u16(..4)) }
    }

    fn penalty(&mut self) -> i64 {
        if self.world.one_in(12) { self.world.now + self.world.random.i64(1..60) } else { 0 }
    }

    /// Adds a new FlowFile. The record does not have what `file` shares with its family.
    fn bear(&mut self, mut file: File, mut record: Record, origin: Origin, route: RouteId) {
        record.attributes.own.append(&self.edit(&mut file));
        (file.id, file.entered) = (self.world.reserve_ids(self.store, 1), self.world.now);
        (record.id, record.entered, record.lineage_start) = (file.id, file.entered, file.lineage_start);
        file.penalized_until = self.penalty();
        self.session.changes.add_birth(record, origin, route, file.penalized_until);
        self.session.results.push((file, None, route));
    }

    fn bear_content(&mut self, (content, bytes): (Content, Bytes), origin: Origin, route: RouteId) {
        let file = File { content: bytes, lineage_start: self.world.now, ..File::default() };
        self.bear(file, Record { content, ..Record::default() }, origin, route);
    }

    pub fn create(&mut self) -> io::Result<()> {
        let (route, from) = (self.route(), self.session.changes.steps.len());
        for _ in 0..self.world.random.u8(1..10) {
            let content = self.content()?;
            self.bear_content(content, Origin::Created, route);
            if self.world.one_in(25) {
                self.store.spill(&mut self.session.changes, from, self.world.now)?;
            }
        }
        Ok(())
    }

    pub fn remember(&mut self) {
        let (random, changes) = (&mut self.world.random, &mut self.session.changes);
        for _ in 0..random.u8(1..3) {
            let value = (random.u8(..3) > 0).then(|| random.u32(..).to_string());
            changes.state.push((format!("key {}", random.u8(..3)), value));
            changes.counters.push((format!("counter {}", random.u8(..2)), random.i64(-5..100)));
        }
    }

    pub fn transform(&mut self, taken: &Taken) -> io::Result<()> {
        let route = match self.world.random.u8(..10) {
            0 => RouteId::REQUEUE,
            1 => RouteId::REMOVE,
            _ => self.route(),
        };
        let (mut file, mut step) = ((*taken.file).clone(), step(taken.input, taken.index, route));
        let (edits, start) = (self.edit(&mut file), self.session.changes.edits.size());
        self.session.changes.edits.append(&edits);
        step.edits = start..start + edits.size();
        if self.world.one_in(4) {
            let (content, bytes) = if self.world.one_in(2) { self.content()? } else { self.slice(taken) };
            (step.content, file.content) = (Some(content), bytes);
        }
        file.penalized_until = self.penalty();
        step.penalized_until = file.penalized_until;
        self.session.changes.steps.push(step);
        self.session.results.push((file, Some(taken.queue), route));
        Ok(())
    }

    pub fn pass(&mut self, taken: &Taken, route: RouteId) {
        self.session.changes.steps.push(step(taken.input, taken.index, route));
        self.session.results.push((File { penalized_until: 0, ..(*taken.file).clone() }, Some(taken.queue), route));
    }

    fn slice(&mut self, taken: &Taken) -> (Content, Bytes) {
        let size = taken.file.content.len();
        let start = self.world.random.usize(..=size);
        let end = self.world.random.usize(start..=size.min(start + 6000));
        (taken.record.content.slice(start as u64..end as u64), taken.file.content.slice(start..end))
    }

    pub fn copy(&mut self, taken: &Taken) {
        let origin = [Origin::Clone, Origin::Fork][self.world.random.usize(..2)](taken.file.id);
        let route = self.route();
        self.bear((*taken.file).clone(), taken.record.clone(), origin, route);
    }

    /// Children that share their parent's attributes and a late count. Some spill, and those pages may be cloned.
    pub fn split(&mut self, taken: &Taken) -> io::Result<()> {
        let (count, route) = (self.world.random.u8(1..30), RouteId(self.world.random.u16(..4)));
        let mut child = (*taken.file).clone();
        child.attributes.insert("fragment.count".into(), count.to_string());
        let changes = &mut self.session.changes;
        let (family, from, first_page) = (changes.families.len(), changes.steps.len(), changes.pages.len());
        changes.families.push(Family { parent: child.id, shared: AttributeLog::default() });
        let first_child = self.session.results.len();
        for _ in 0..count {
            let (content, bytes) = if self.world.one_in(8) { self.content()? } else { self.slice(taken) };
            let (file, record) = (File { content: bytes, ..child.clone() }, Record { content, ..Record::default() });
            self.bear(file, record, Origin::Split(family as u32), route);
            if self.world.one_in(12) {
                self.store.spill(&mut self.session.changes, from, self.world.now)?;
            }
        }
        let shared = child.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        self.session.changes.families[family].shared = shared;
        if self.world.one_in(2) {
            self.clone_pages(first_page, first_child);
        }
        Ok(())
    }

    fn clone_pages(&mut self, first_page: usize, first_child: usize) {
        let (route, after_steps) = (self.route(), self.session.changes.steps.len());
        let children = self.session.results[first_child..].to_vec();
        for index in first_page..self.session.changes.pages.len() {
            let spilled = self.session.changes.pages[index].clone();
            let (least, greatest) = spilled.page.ids;
            let id_shift = self.world.reserve_ids(self.store, greatest - least + 1) - least;
            for (file, ..) in children.iter().filter(|(file, ..)| (least..=greatest).contains(&file.id)) {
                self.session.results.push((File { id: file.id + id_shift, ..file.clone() }, None, route));
            }
            let page = Page { id_shift, ..spilled.page };
            self.session.changes.pages.push(SpilledPage { page, route, origin: spilled.origin, after_steps });
        }
    }

    /// One child whose content chains its parents' with separators.
    pub fn join(&mut self, parents: &[Taken]) -> io::Result<()> {
        let (separator, mut bytes) = (self.noise(0..3), Vec::new());
        let content = self.write(|writer| {
            for parent in parents.iter().filter(|parent| parent.file.content.len() < 60_000) {
                bytes.extend_from_slice(&parent.file.content);
                bytes.extend_from_slice(&separator);
                writer.append(&parent.record.content)?;
                writer.write_all(&separator)?;
            }
            Ok(())
        })?;
        let (origin, route) = (Origin::Join(self.session.changes.joins.len() as u32), self.route());
        self.session.changes.joins.push(parents.iter().map(|parent| parent.file.id).collect());
        self.bear_content((content, bytes.into()), origin, route);
        parents.iter().for_each(|parent| self.pass(parent, RouteId::REMOVE));
        Ok(())
    }
}
