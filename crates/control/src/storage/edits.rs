//! The stacks of edits that can be undone and redone. A row holds what it takes to reverse one.

use std::io;

use millrace_flow::{Id, Item};
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::{
    Key,
    items::{Stored, parse},
};
use crate::{EditRecord, Result};

/// Older edits can no longer be undone.
const DEPTH: u32 = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Stack {
    Undo,
    Redo,
}

/// How to put one item back as it was.
#[derive(Serialize, Deserialize)]
pub struct Reversal {
    pub id: String,
    /// `None` if the edit added it.
    pub was: Option<Stored>,
    /// The edit neither started nor stopped it, so neither does the reversal.
    pub keeps_state: bool,
}

impl Stack {
    pub fn word(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Redo => "redo",
        }
    }
}

fn items(reversals: &mut [Reversal]) -> impl Iterator<Item = &mut Item> {
    reversals.iter_mut().filter_map(|reversal| reversal.was.as_mut()).map(|entry| &mut entry.item)
}

pub fn push(
    database: &Connection,
    key: &Key,
    stack: Stack,
    edit: &EditRecord,
    mut reversals: Vec<Reversal>,
) -> Result<()> {
    let secrets = key.seal(items(&mut reversals))?;
    let json = serde_json::to_string(&reversals).map_err(io::Error::from)?;
    let EditRecord { revision, name, user, time, group } = edit;
    let row = (*revision as i64, stack.word(), time, user, name, group.as_deref(), secrets, json);
    database.prepare_cached("INSERT INTO edits VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)")?.execute(row)?;
    let oldest = "SELECT revision FROM edits WHERE stack = 'undo' ORDER BY revision DESC LIMIT 1 OFFSET ?1";
    database.prepare_cached(&format!("DELETE FROM edits WHERE revision = ({oldest})"))?.execute([DEPTH])?;
    Ok(())
}

pub fn remove(database: &Connection, revision: u64) -> Result<()> {
    database.execute("DELETE FROM edits WHERE revision = ?1", [revision as i64])?;
    Ok(())
}

pub fn clear_redo(database: &Connection) -> Result<()> {
    database.prepare_cached("DELETE FROM edits WHERE stack = 'redo'")?.execute([])?;
    Ok(())
}

pub fn clear(database: &Connection) -> Result<()> {
    Ok(database.execute_batch("DELETE FROM edits")?)
}

/// The top comes first.
pub fn list(database: &Connection, stack: Stack) -> Result<Vec<EditRecord>> {
    let record = |row: &Row<'_>| {
        let (revision, name, user, time, group): (i64, _, _, _, Option<String>) = row.try_into()?;
        Ok(EditRecord { revision: revision as u64, name, user, time, group: group.map(Id::from) })
    };
    let query = "SELECT revision, name, user, time, group_id FROM edits WHERE stack = ?1 ORDER BY revision DESC";
    Ok(database.prepare_cached(query)?.query_map([stack.word()], record)?.collect::<Result<_, _>>()?)
}

pub fn reversals(database: &Connection, key: &Key, revision: u64) -> Result<Vec<Reversal>> {
    let query = "SELECT reversal, secrets FROM edits WHERE revision = ?1";
    let (json, secrets): (String, _) = database.query_row(query, [revision as i64], |row| row.try_into())?;
    let mut reversals: Vec<_> = parse(&json)?;
    key.unseal(secrets, items(&mut reversals))?;
    Ok(reversals)
}
