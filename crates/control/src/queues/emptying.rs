//! Emptying queues, on a thread of its own, since millions of FlowFiles take longer than a request should.

use std::{ops::ControlFlow, sync::Arc, thread, time::Duration};

use millrace_flow::{Group, ItemKind};
use millrace_store::Depth;
use parking_lot::{Condvar, Mutex};

use crate::{Control, Result};

pub struct Emptying {
    progress: Mutex<Progress>,
    ended: Condvar,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub original: Depth,
    pub dropped: Depth,
    pub cancelled: bool,
    pub finished: bool,
    pub failure: Option<String>,
}

impl Control {
    /// Starts to drop what waits in a connection or in the holding queue.
    pub fn empty_queue(self: &Arc<Self>, user: &str, id: &str) -> Result<Arc<Emptying>> {
        self.empty(user, vec![id.into()])
    }

    /// Starts to drop what waits in every connection in and below a group.
    pub fn empty_group(self: &Arc<Self>, user: &str, group: &str) -> Result<Arc<Emptying>> {
        let snapshot = self.snapshot();
        snapshot.get::<Group>(group)?;
        let connections = snapshot.subtree(group).filter(|entry| entry.item.kind() == ItemKind::Connection);
        let has_data = |id: &String| self.queue(id).depth().is_ok_and(|depth| depth.count > 0);
        self.empty(user, connections.map(|entry| entry.id.to_string()).filter(has_data).collect())
    }

    fn empty(self: &Arc<Self>, user: &str, queues: Vec<String>) -> Result<Arc<Emptying>> {
        let mut progress = Progress::default();
        for id in &queues {
            progress.original += self.queue(id).depth()?;
        }
        let emptying = Arc::new(Emptying { progress: Mutex::new(progress), ended: Condvar::new() });
        let (control, shared, user) = (self.clone(), emptying.clone(), user.to_owned());
        thread::Builder::new().name("emptying".into()).spawn(move || shared.run(&control, &user, &queues))?;
        Ok(emptying)
    }
}

impl Emptying {
    fn run(&self, control: &Control, user: &str, queues: &[String]) {
        let outcome = queues.iter().take_while(|_| !self.progress.lock().cancelled).try_for_each(|id| {
            tracing::info!("{user} empties the queue {id}.");
            control.engine().empty_queue(id, &mut |dropped| {
                let mut progress = self.progress.lock();
                progress.dropped += dropped;
                if progress.cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        let mut progress = self.progress.lock();
        (progress.finished, progress.failure) = (true, outcome.err().map(|error| error.to_string()));
        self.ended.notify_all();
    }

    /// Waits up to `patience` for the end.
    pub fn progress(&self, patience: Duration) -> Progress {
        let mut progress = self.progress.lock();
        self.ended.wait_while_for(&mut progress, |progress| !progress.finished, patience);
        progress.clone()
    }

    /// What is already dropped stays so.
    pub fn cancel(&self) {
        let mut progress = self.progress.lock();
        progress.cancelled |= !progress.finished;
    }
}
