//! From a transaction to a revision: check it, plan it, store it, run it, and tell subscribers.

use std::sync::Arc;

use millrace_engine::Plan;
use millrace_flow::{Connection, Id};

use super::{Author, Transaction, undo::Origin};
use crate::{
    Control, Result, Revision, Snapshot,
    control::{Core, Writer},
    database,
    error::refuse,
    storage::{former_secrets, hide_secrets, items},
};

impl Control {
    /// Makes all the changes or none. They are durable, and in force, when it returns. Components that run are
    /// restarted if the edit affects them. `name` is what undo calls the edit.
    pub fn edit<T>(
        &self,
        author: &Author,
        name: &str,
        change: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let mut writer = self.core.writer.lock();
        let mut transaction = Transaction::new(self.snapshot(), author.clone());
        let value = change(&mut transaction)?;
        self.core.commit(&mut writer, transaction, name, Origin::New)?;
        Ok(value)
    }
}

impl Core {
    pub(super) fn commit(&self, writer: &mut Writer, mut edit: Transaction, name: &str, origin: Origin) -> Result<()> {
        if writer.closed {
            refuse!(Conflict, "Millrace is shutting down.");
        }
        if edit.touched.is_empty() && edit.scheduled.iter().all(|id| !writer.paused.contains(id)) {
            return Ok(());
        }
        edit.stop_new_sources();
        edit.check_integrity()?;
        let lost: Vec<_> = edit.touched.iter().filter(|id| edit.entry(id).is_none()).cloned().collect();
        self.check_empty(&edit.before, &lost)?;
        let plan = edit.plan()?;

        let resumed: Vec<_> = edit.scheduled.iter().filter(|id| writer.paused.remove(*id)).cloned().collect();
        let ids: Vec<_> = edit.touched.iter().chain(&resumed).cloned().collect();
        hide_secrets(&self.engine, edit.touched.iter().filter_map(|id| edit.entry(id)));
        let mut is_stored = false;
        let applied = self.engine.revise(&plan, || {
            // The ends of the lost connections have stopped now, so nothing more can come.
            if self.check_empty(&edit.before, &lost)? {
                // Or a crash could rewind to a moment when they had data.
                self.engine.store().sync()?;
            }
            let mut database = self.database.lock();
            let transaction = database::begin(&mut database)?;
            items::save(&transaction, &self.key, &edit, &ids, writer)?;
            let [before, after] = [&*edit.before, &edit.after].map(|flow| ids.iter().filter_map(|id| flow.entry(id)));
            former_secrets::keep(&transaction, &self.key, before, after)?;
            self.record(&transaction, &edit, name, origin)?;
            transaction.commit()?;
            is_stored = true;
            Ok(())
        });
        if is_stored {
            self.snapshot.send_replace(Arc::new(edit.after));
        } else {
            writer.paused.extend(resumed);
        }
        applied
    }

    /// Refuses to lose data. Says whether any of the items is a connection.
    fn check_empty(&self, before: &Snapshot, lost: &[Id]) -> Result<bool> {
        let connections: Vec<&Connection> = lost.iter().filter_map(|id| before.entry(id)?.get()).collect();
        let figures = self.engine.figures(connections.iter().map(|connection| connection.id.as_str()));
        if let Some((connection, _)) =
            connections.iter().zip(figures).find(|(_, figures)| figures.queue.queued.count > 0)
        {
            refuse!(Conflict, "The {} still holds data. Empty its queue first.", before.describe(connection));
        }
        Ok(!connections.is_empty())
    }

    /// Validates again the components that lack a file or folder, if it has come.
    pub(crate) fn look_for_files(&self) -> Result<()> {
        let seen = self.snapshot();
        let trial = seen.planner.plan_trial(&seen, seen.awaiting_files.iter().filter_map(|id| seen.entry(id)));
        let differing = trial.reports.iter().filter(|report| report.problems != seen.problems(&report.id));
        let again: Vec<Id> = differing.map(|report| report.id.as_str().into()).collect();
        if again.is_empty() {
            return Ok(());
        }
        let _writer = self.writer.lock();
        let mut next = Snapshot::clone(&self.snapshot());
        let mut plan = next.planner.plan_edit(&next.flow, &next.flow, &[], &again);
        next.take_reports(&mut plan);
        next.number += 1;
        self.engine.revise(&plan, || Result::<()>::Ok(()))?;
        self.snapshot.send_replace(Arc::new(next));
        Ok(())
    }
}

impl Transaction {
    /// Makes `after` the next revision, and returns what the engine must change.
    fn plan(&mut self) -> Result<Plan> {
        let (before, after) = (&self.before, &mut self.after);
        after.number += 1;
        for id in &self.touched {
            if after.entry(id).is_none() {
                after.revisions.remove_mut(id);
                continue;
            }
            let Author { user, client_id } = self.author.clone();
            let revision = Revision { version: before.revision(id).version + 1, client_id, last_modifier: user };
            after.revisions.insert_mut(id.clone(), revision);
        }
        let touched: Vec<_> = self.touched.iter().cloned().collect();
        let mut plan = after.planner.plan_edit(before, &after.flow, &touched, &[]);
        after.take_reports(&mut plan);
        for id in &self.authored {
            let Some(connection) = after.entry(id).and_then(|entry| entry.get::<Connection>()) else { continue };
            if let Some(problem) = after.problems(id).iter().find(|problem| !before.problems(id).contains(problem)) {
                refuse!(Invalid, "The {} is not valid: {problem}", after.describe(connection));
            }
        }
        Ok(plan)
    }
}
