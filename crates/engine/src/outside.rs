//! What the engine lends to those who watch it from outside the flow: its services, its reactor and its bulletins.

use std::sync::Arc;

use millrace_api::{Interface, Level, Monitor};
use millrace_flow::{Entry, FlowIndex};

use crate::{Bulletin, Engine, Repeats, Replanner, bulletins::Reporter, plan::bulletin_level, services::ServicePool};

impl Engine {
    /// Gives reporting tasks their view of the instance. Call it once, before they start.
    pub fn set_monitor(&self, monitor: Arc<dyn Monitor>) {
        self.runtime.monitor.get_or_init(|| monitor);
    }

    /// Enables a copy of a service, whatever its state in the flow. The error holds no secret.
    pub fn enable_service<I: Interface + ?Sized>(
        &self,
        planner: &Replanner,
        flow: &FlowIndex,
        entry: &Entry,
    ) -> Result<Arc<I>, String> {
        let (recipe, loaded) = planner.load(flow, entry).map_err(|problem| problem.to_string())?;
        if let Some(problem) = loaded.problems.first() {
            return Err(problem.to_string());
        }
        let reactor = self.reactor.lock().as_ref().map(|reactor| reactor.handle().clone());
        let _context = reactor.as_ref().map(|reactor| reactor.enter());
        let service = ServicePool::default().service(&Arc::new(recipe), &self.runtime);
        let enabled = service.enable(&self.runtime).and_then(|()| service.slot.get());
        enabled.map_err(|error| self.redact(&error.to_string()))
    }

    /// Runs it on the reactor. It is dropped at shutdown.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.reactor.lock().iter().zip([work]).for_each(|(reactor, work)| drop(reactor.spawn(work)));
    }

    /// Posts a warning in a component's name.
    pub fn warn(&self, entry: &Entry, message: &str) {
        let level = entry.item.component().and_then(bulletin_level);
        let (reporter, runtime) = (Reporter::new(&entry.id, entry.item.name(), level), &self.runtime);
        reporter.log(&runtime.bulletins, runtime.clock.millis(), Level::Warn, message, None);
    }

    /// Every bulletin since the last call, counted by kind.
    pub fn take_repeats(&self) -> Vec<Repeats> {
        self.runtime.bulletins.tallies.take()
    }

    /// Removes some of the latest [`bulletins`](Self::bulletins), and says how many.
    pub fn clear_bulletins(&self, is_cleared: impl Fn(&Bulletin) -> bool) -> usize {
        self.runtime.bulletins.clear(is_cleared)
    }
}
