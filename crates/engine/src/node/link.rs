//! What a component's [`Handle`](millrace_api::Handle) reaches.

use std::sync::{Arc, Weak, atomic::Ordering};

use millrace_api::{Clock, FlowFile, Level, Monitor, host::Link};
use millrace_flowfile::Packs;

use super::Node;
use crate::{bulletins::Reporter, runtime::Runtime};

pub struct ComponentLink {
    pub runtime: Arc<Runtime>,
    pub reporter: Reporter,
    /// A service has none.
    pub node: Weak<Node>,
}

impl Link for ComponentLink {
    fn id(&self) -> &str {
        &self.reporter.id
    }

    fn name(&self) -> &str {
        &self.reporter.name
    }

    fn clock(&self) -> &Clock {
        &self.runtime.clock
    }

    fn packs(&self) -> Arc<dyn Packs> {
        self.runtime.store.packs()
    }

    fn monitor(&self) -> Option<Arc<dyn Monitor>> {
        self.runtime.monitor.get().cloned()
    }

    fn wake(&self) {
        if let Some(node) = self.node.upgrade().filter(|node| !node.woken.swap(true, Ordering::SeqCst)) {
            node.poke();
        }
    }

    fn is_back_pressured(&self) -> bool {
        self.node.upgrade().is_none_or(|node| node.is_blocked()) || self.runtime.store.is_crowded()
    }

    fn is_masked(&self, attribute: &str) -> bool {
        self.runtime.bulletins.is_masked(attribute)
    }

    fn redact(&self, text: &str, file: Option<&FlowFile>) -> String {
        self.runtime.bulletins.redact(text, file)
    }

    fn logs(&self, level: Level) -> bool {
        self.reporter.logs(level)
    }

    fn log(&self, level: Level, message: &str, file: Option<&FlowFile>) {
        self.reporter.log(&self.runtime.bulletins, self.clock().millis(), level, message, file);
    }

    fn complain(&self, level: Level, message: &str, file: Option<&FlowFile>) {
        self.reporter.complain(&self.runtime.bulletins, self.clock().millis(), level, message, file);
    }
}
