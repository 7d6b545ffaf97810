//! Undo and redo. Reversing an edit is an edit, whose own reversal goes on the other stack.

use millrace_api::Millis;
use millrace_flow::{Entry, Id, ScheduledState};

use super::{Author, Transaction};
use crate::{
    Control, Result,
    control::Core,
    error::refuse,
    storage::{
        edits::{self, Reversal, Stack},
        items::Stored,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditRecord {
    pub revision: u64,
    pub name: String,
    pub user: String,
    pub time: Millis,
    /// The group in which it was made.
    pub group: Option<Id>,
}

/// In each list, the edit that would be reversed next comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub undo: Vec<EditRecord>,
    pub redo: Vec<EditRecord>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    New,
    Reverses(Stack, &'a EditRecord),
}

impl Control {
    /// Takes back the latest edit, whoever made it. Starting and stopping are not edits, and are left as they are.
    pub fn undo(&self, author: &Author) -> Result<EditRecord> {
        self.reverse(Stack::Undo, author)
    }

    pub fn redo(&self, author: &Author) -> Result<EditRecord> {
        self.reverse(Stack::Redo, author)
    }

    pub fn history(&self) -> Result<History> {
        let database = self.database();
        Ok(History { undo: edits::list(&database, Stack::Undo)?, redo: edits::list(&database, Stack::Redo)? })
    }

    fn reverse(&self, stack: Stack, author: &Author) -> Result<EditRecord> {
        let mut writer = self.core.writer.lock();
        let Some(record) = edits::list(&self.database(), stack)?.into_iter().next() else {
            refuse!(Conflict, "There is nothing to {}.", stack.word());
        };
        let reversals = edits::reversals(&self.database(), &self.core.key, record.revision)?;
        let mut edit = Transaction::new(self.snapshot(), author.clone());
        for Reversal { id, was, keeps_state } in reversals {
            let Some(mut entry) = was.map(|was| was.into_entry(id.as_str().into())) else {
                edit.erase(id.into());
                continue;
            };
            if let Some(state) = edit.entry(&id).and_then(|current| current.item.state()).filter(|_| keeps_state) {
                entry.item.set_state(state);
            }
            edit.write(entry);
        }
        self.core.commit(&mut writer, edit, &record.name, Origin::Reverses(stack, &record))?;
        Ok(record)
    }
}

impl Core {
    /// Stores how to reverse an edit.
    pub(super) fn record(
        &self,
        database: &rusqlite::Connection,
        edit: &Transaction,
        name: &str,
        origin: Origin,
    ) -> Result<()> {
        let pairs = edit.touched.iter().map(|id| (id, edit.before.entry(id), edit.entry(id)));
        let (stack, group) = match origin {
            Origin::Reverses(stack, reversed) => {
                edits::remove(database, reversed.revision)?;
                (if stack == Stack::Undo { Stack::Redo } else { Stack::Undo }, reversed.group.clone())
            }
            Origin::New if pairs.clone().all(|(_, old, new)| differ_only_in_running(old, new)) => return Ok(()),
            Origin::New => {
                edits::clear_redo(database)?;
                let homes = pairs.clone().filter_map(|(_, old, new)| old.or(new)?.parent.as_ref());
                let lasts = |group: &&Id| edit.before.entry(group).and(edit.entry(group)).is_some();
                (Stack::Undo, homes.into_iter().find(lasts).cloned())
            }
        };
        let state = |entry: Option<&Entry>| entry.map(|entry| entry.item.state());
        let reversal = |(id, old, new): (&Id, Option<&Entry>, _)| Reversal {
            id: id.to_string(),
            was: old.map(Stored::of),
            keeps_state: state(old) == state(new),
        };
        let (user, time) = (edit.author.user.clone(), self.clock.millis());
        let record = EditRecord { revision: edit.number, name: name.into(), user, time, group };
        edits::push(database, &self.key, stack, &record, pairs.map(reversal).collect())
    }
}

fn differ_only_in_running(old: Option<&Entry>, new: Option<&Entry>) -> bool {
    let stopped = |entry: &Entry| {
        let mut entry = entry.clone();
        if entry.item.state() == Some(ScheduledState::Running) {
            entry.item.set_state(ScheduledState::Stopped);
        }
        entry
    };
    old.map(stopped) == new.map(stopped)
}
