//! Sending copies of past FlowFiles through the flow again.

use std::io;

use millrace_flowfile::AttributeLog;
use millrace_store::{Commit, OPERATOR, history::Replays};

use crate::Engine;

impl Engine {
    /// Starts a batch of copies, which get NiFi's marks of a replay.
    pub fn replays(&self, user: &str) -> Replays {
        let now = self.runtime.clock.now();
        let mut edits = AttributeLog::from_iter([("flowfile.replay", "true")]);
        edits.set("flowfile.replay.timestamp", &now.strftime("%a %b %d %H:%M:%S UTC %Y").to_string());
        ["discard.reason", "alternate.identifier"].into_iter().for_each(|name| edits.push(name, None));
        self.store().history().replays(user, edits, now.as_millisecond())
    }

    /// Puts the copies at the back of a connection, durably. History shows that under the component, while the flow
    /// has it.
    pub fn commit_replays(&self, mut replays: Replays, component: &str, connection: &str) -> io::Result<()> {
        let (catalog, time) = (self.store().catalog(), self.runtime.clock.millis());
        let entry = catalog.components.get(component).or(catalog.components.get(OPERATOR));
        let component = entry.map(|entry| entry.number).unwrap_or_default();
        let (changes, destinations) = (&mut replays.changes, &[Some(self.queue(connection)?.id())]);
        self.store().commit(Commit { component, time, inputs: &mut [], changes, destinations })?;
        self.conclude([connection])
    }
}
