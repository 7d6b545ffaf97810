//! The flow as it is now. An edit writes the rows of the items that it touched, and no others.

use std::{
    io,
    iter::once,
    path::{Path, PathBuf},
};

use millrace_engine::Replanner;
use millrace_flow::{Entry, FlowIndex, Id, Item, ScheduledState};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Key, sealing::forget_secrets};
use crate::{Error, Result, Revision, Snapshot, control::Writer};

/// An entry as its row has it, in JSON.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    parent: Option<String>,
    order: u64,
    pub item: Item,
}

impl Stored {
    pub fn of(entry: &Entry) -> Self {
        Self { parent: entry.parent.as_deref().map(str::to_owned), order: entry.order, item: entry.item.clone() }
    }

    pub fn into_entry(self, id: Id) -> Entry {
        Entry { id, parent: self.parent.map(Id::from), order: self.order, item: self.item }
    }
}

pub struct Loaded {
    /// Not yet validated.
    pub snapshot: Snapshot,
    /// Where the folder was when it was last open.
    pub folder: PathBuf,
    /// The items whose secrets the key did not open.
    pub forgetful: Vec<Id>,
}

/// Whether the flow is more than the empty one that a first start makes.
pub fn has_flow(database: &Connection) -> Result<bool> {
    let query = "SELECT EXISTS (SELECT 1 FROM flow WHERE revision > 0 OR next_order > 1)";
    Ok(database.query_row(query, [], |row| row.get(0))?)
}

pub fn clear(database: &Connection) -> Result<()> {
    Ok(database.execute_batch("DELETE FROM flow; DELETE FROM items")?)
}

pub fn load(database: &Connection, key: &Key, planner: &Replanner, may_forget: bool) -> Result<Option<Loaded>> {
    let head = database.query_row("SELECT root, revision, next_order, folder FROM flow", [], |row| row.try_into());
    let Some((root, number, next_order, folder)): Option<(String, i64, i64, String)> = head.optional()? else {
        return Ok(None);
    };
    let mut snapshot = Snapshot::new(FlowIndex::empty(root.into()), planner.clone());
    snapshot.number = number as u64;
    snapshot.flow.reserve_orders(next_order as u64);
    let mut forgetful = Vec::new();
    let mut query = database.prepare("SELECT id, entry, secrets, version, client_id, modifier FROM items")?;
    for row in query.query_map([], |row| row.try_into())? {
        let (id, json, secrets, version, client_id, last_modifier): (String, String, _, i64, _, _) = row?;
        let mut entry = parse::<Stored>(&json)?.into_entry(id.into());
        match key.unseal(secrets, once(&mut entry.item)) {
            Err(_) if may_forget => {
                forget_secrets(&mut entry.item);
                forgetful.push(entry.id.clone());
            }
            unsealed => unsealed?,
        }
        // This release may know of secrets in a type that the one before did not have.
        entry.item.component_mut().into_iter().for_each(|component| snapshot.catalogue.annotate(component));
        snapshot.revisions.insert_mut(entry.id.clone(), Revision { version: version as u64, client_id, last_modifier });
        snapshot.flow.insert(entry);
    }
    Ok(Some(Loaded { snapshot, folder: folder.into(), forgetful }))
}

/// Stores the items as the snapshot has them, and deletes those that it lacks.
pub fn save(database: &Connection, key: &Key, snapshot: &Snapshot, ids: &[Id], writer: &Writer) -> Result<()> {
    database
        .prepare_cached(
            "INSERT INTO flow (only, root, revision, next_order) VALUES (1, ?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET revision = ?2, next_order = ?3",
        )?
        .execute((&**snapshot.root(), snapshot.number as i64, snapshot.next_order() as i64))?;
    let mut delete = database.prepare_cached("DELETE FROM items WHERE id = ?1")?;
    let mut put = database.prepare_cached(
        "INSERT INTO items VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET entry = ?2, secrets = ?3, version = ?4, client_id = ?5, modifier = ?6",
    )?;
    for id in ids {
        let Some(mut entry) = snapshot.entry(id).map(Stored::of) else {
            delete.execute([&**id])?;
            continue;
        };
        if writer.paused.contains(id) && entry.item.state() == Some(ScheduledState::Stopped) {
            entry.item.set_state(ScheduledState::Running);
        }
        let secrets = key.seal(once(&mut entry.item))?;
        let json = serde_json::to_string(&entry).map_err(io::Error::from)?;
        let Revision { version, client_id, last_modifier } = snapshot.revision(id);
        put.execute((&**id, json, secrets, version as i64, client_id, last_modifier))?;
    }
    Ok(())
}

pub fn save_folder(database: &Connection, folder: &Path) -> Result<()> {
    database.execute("UPDATE flow SET folder = ?1 WHERE folder <> ?1", [folder.to_string_lossy()])?;
    Ok(())
}

pub(super) fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::Storage(format!("the stored flow is damaged: {error}")))
}
