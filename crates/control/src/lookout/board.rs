//! Stored bulletins. Those of one source, level and pattern are one row, until somebody acknowledges it.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicI64, Ordering::SeqCst},
};

use millrace_api::{Level, Millis};
use millrace_engine::{Bulletin, Repeats};
use millrace_flow::FlowIndex;
use rusqlite::{Connection, Params};
use serde::{Deserialize, Serialize};

use super::{Lookout, from_json, to_json};
use crate::{Result, database};

/// Past these, warnings and errors that nobody has acknowledged stay longest, and then the newest.
const KEPT: u32 = 5000;
const KEPT_OF_SOURCE: u32 = 200;
const KEPT_FOR: Millis = 30 * 86_400_000;
const SWEEP_EVERY: Millis = 3_600_000;
const EXAMPLES: usize = 10;
/// How long the canvas shows one that is less than a warning.
const NOTE_SHOWN_FOR: Millis = 300_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredBulletin {
    /// A later one has a greater id.
    #[serde(skip)]
    pub id: i64,
    #[serde(with = "StoredLevel")]
    pub level: Level,
    pub source_id: String,
    pub source_name: String,
    /// The ids and names of the groups around the source when it last came, the innermost first.
    pub groups: Vec<(String, String)>,
    pub count: u64,
    pub first: Millis,
    pub last: Millis,
    /// It stands for messages that were too many and too varied to keep apart.
    pub is_mixed: bool,
    /// The newest first.
    pub examples: Vec<Example>,
    pub acknowledged: Option<Acknowledgement>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Level")]
enum StoredLevel {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    pub time: Millis,
    pub message: String,
    /// The uuid of the FlowFile that it is about.
    pub file: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Acknowledgement {
    pub user: String,
    pub time: Millis,
}

/// Each text needs only to be found, in any case.
#[derive(Clone, Debug, Default)]
pub struct BulletinSearch {
    pub id: Option<i64>,
    /// Leaves out those that began after the one with this id.
    pub last_id: Option<i64>,
    /// In an example's message or uuid.
    pub message: String,
    pub source_name: String,
    pub source_id: String,
    /// In the name or id of any group around the source.
    pub group: String,
    pub least_level: Option<Level>,
    pub acknowledged: Option<bool>,
}

impl BulletinSearch {
    fn matcher(&self) -> impl Fn(&StoredBulletin) -> bool {
        let texts = [&self.message, &self.source_name, &self.source_id, &self.group];
        let [message, name, source, group] = texts.map(|text| text.trim().to_lowercase());
        let has = |text: &String, part: &str| part.is_empty() || text.to_lowercase().contains(part);
        move |it| {
            self.id.is_none_or(|id| it.id == id)
                && self.last_id.is_none_or(|last| it.id <= last)
                && self.least_level.is_none_or(|least| it.level >= least)
                && self.acknowledged.is_none_or(|wanted| it.acknowledged.is_some() == wanted)
                && has(&it.source_name, &name)
                && has(&it.source_id, &source)
                && (group.is_empty() || it.groups.iter().any(|(id, name)| has(id, &group) || has(name, &group)))
                && it
                    .examples
                    .iter()
                    .flat_map(|one| one.file.iter().chain([&one.message]))
                    .any(|text| has(text, &message))
        }
    }
}

pub struct Board {
    /// It rises with each write, and each row has that of its last.
    version: AtomicI64,
    next_sweep: AtomicI64,
}

impl Board {
    pub fn open(database: &Connection) -> Result<Self> {
        let version: i64 =
            database.query_row("SELECT coalesce(max(version), 0) FROM bulletins", [], |row| row.get(0))?;
        Ok(Self { version: version.into(), next_sweep: 0.into() })
    }

    /// Returns the id under which each is stored.
    pub fn record(
        &self,
        database: &mut Connection,
        flow: &FlowIndex,
        all: &[Repeats],
        now: Millis,
    ) -> Result<Vec<i64>> {
        if all.is_empty() && now < self.next_sweep.load(SeqCst) {
            return Ok(Vec::new());
        }
        self.next_sweep.store(now + SWEEP_EVERY, SeqCst);
        let transaction = database::begin(database)?;
        let ids = all.iter().map(|repeats| self.add(&transaction, flow, repeats)).collect::<Result<_>>()?;
        let surplus = |rows: &str, kept: u32| {
            let doomed =
                format!("SELECT id FROM bulletins {rows} ORDER BY urgent DESC, last DESC LIMIT -1 OFFSET {kept}");
            transaction.prepare_cached(&format!("DELETE FROM bulletins WHERE id IN ({doomed})"))
        };
        for source in HashSet::<_>::from_iter(all.iter().map(|repeats| &repeats.examples[0].component_id)) {
            surplus("WHERE source = ?1", KEPT_OF_SOURCE)?.execute([source])?;
        }
        surplus("", KEPT)?.execute([])?;
        transaction.prepare_cached("DELETE FROM bulletins WHERE last < ?1")?.execute([now - KEPT_FOR])?;
        transaction.commit()?;
        Ok(ids)
    }

    fn add(&self, database: &Connection, flow: &FlowIndex, repeats: &Repeats) -> Result<i64> {
        let first = &repeats.examples[0];
        let (source_id, kind) = (&first.component_id, kind(repeats));
        let mut open = select(database, "WHERE source = ?1 AND kind = ?2", (source_id, &kind), |_| true, 1)?;
        let StoredBulletin { id, count, first: began, examples, .. } = open.pop().unwrap_or_else(|| blank(first));
        let example = |one: &Bulletin| Example { time: one.time, message: one.message.clone(), file: one.file.clone() };
        let stored = StoredBulletin {
            groups: flow.ancestors(source_id).map(|group| (group.id.to_string(), group.item.name().into())).collect(),
            count: count + repeats.count,
            last: repeats.last,
            is_mixed: repeats.is_mixed,
            examples: repeats.examples.iter().rev().map(example).chain(examples).take(EXAMPLES).collect(),
            first: began,
            id,
            ..blank(first)
        };
        self.put(database, &stored, Some(&kind))
    }

    /// An id of 0 makes a new row. A row without a kind takes no more repeats.
    fn put(&self, database: &Connection, stored: &StoredBulletin, kind: Option<&str>) -> Result<i64> {
        let (version, is_urgent) =
            (self.version.fetch_add(1, SeqCst) + 1, kind.is_some() && stored.level >= Level::Warn);
        let row = (stored.id, version, &stored.source_id, kind, is_urgent, stored.last, to_json(stored)?);
        database
            .prepare_cached("REPLACE INTO bulletins VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7)")?
            .execute(row)?;
        Ok(database.last_insert_rowid())
    }
}

/// What tells a source's bulletins apart.
pub fn kind(repeats: &Repeats) -> String {
    let first = &repeats.examples[0];
    if repeats.is_mixed { format!("{:?}", first.level) } else { format!("{:?}: {}", first.level, first.pattern()) }
}

fn blank(first: &Bulletin) -> StoredBulletin {
    let (id, groups, count, is_mixed, examples, acknowledged) = Default::default();
    let (source_id, source_name) = (first.component_id.clone(), first.component_name.clone());
    let Bulletin { level, time, .. } = *first;
    StoredBulletin {
        id,
        level,
        source_id,
        source_name,
        groups,
        count,
        first: time,
        last: time,
        is_mixed,
        examples,
        acknowledged,
    }
}

/// The latest first.
fn select(
    database: &Connection,
    rows: &str,
    values: impl Params,
    is_wanted: impl Fn(&StoredBulletin) -> bool,
    most: usize,
) -> Result<Vec<StoredBulletin>> {
    let mut query =
        database.prepare_cached(&format!("SELECT id, body FROM bulletins {rows} ORDER BY last DESC, id DESC"))?;
    let all = query.query_map(values, |row| row.try_into())?.map(|row| {
        let (id, json): (i64, String) = row?;
        Ok(StoredBulletin { id, ..from_json(&json)? })
    });
    all.filter(|found| found.as_ref().map_or(true, &is_wanted)).take(most).collect()
}

impl Lookout {
    /// The one that came last is first.
    pub fn search_bulletins(&self, search: &BulletinSearch, most: usize) -> Result<Vec<StoredBulletin>> {
        select(&self.database.lock(), "", [], search.matcher(), most)
    }

    /// With no version yet, those that the canvas shows. With one, those that have changed since. It moves it on.
    pub fn bulletin_news(&self, seen: &mut Option<i64>) -> Result<Vec<StoredBulletin>> {
        if *seen == Some(self.board.version.load(SeqCst)) {
            return Ok(Vec::new());
        }
        let database = self.database.lock();
        let (rows, bound) = match seen.replace(self.board.version.load(SeqCst)) {
            Some(seen) => ("WHERE version > ?1", seen),
            None => ("WHERE urgent OR (kind NOT NULL AND last > ?1)", self.now() - NOTE_SHOWN_FOR),
        };
        select(&database, rows, [bound], |_| true, KEPT as usize)
    }

    /// Acknowledges those that match, and says how many they are.
    pub fn acknowledge(&self, user: &str, search: &BulletinSearch) -> Result<usize> {
        self.acknowledge_if(user, search.matcher())
    }

    /// NiFi's clearing: the bulletins of these sources up to a time leave its board, and the stored ones are
    /// acknowledged. It says how many left the board.
    pub fn clear_bulletins(&self, user: &str, sources: &HashSet<String>, until: Millis) -> Result<usize> {
        self.look(&mut self.ledger.lock());
        self.acknowledge_if(user, |it| it.last <= until && sources.contains(&it.source_id))?;
        Ok(self.control.engine().clear_bulletins(|it| it.time <= until && sources.contains(&it.component_id)))
    }

    fn acknowledge_if(&self, user: &str, is_meant: impl Fn(&StoredBulletin) -> bool) -> Result<usize> {
        let mut database = self.database.lock();
        let transaction = database::begin(&mut database)?;
        let mut meant = select(&transaction, "WHERE kind NOT NULL", [], is_meant, usize::MAX)?;
        for stored in &mut meant {
            stored.acknowledged = Some(Acknowledgement { user: user.into(), time: self.now() });
            self.board.put(&transaction, stored, None)?;
        }
        transaction.commit()?;
        Ok(meant.len())
    }
}
