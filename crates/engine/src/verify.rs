//! Trying a component's settings out, without disturbing what runs.

use std::sync::Arc;

use millrace_api::{Problem, Touch};
use millrace_flow::{Entry, FlowIndex};

use crate::{Engine, Replanner, services::ServicePool};

#[derive(Debug, Default)]
pub struct Verification {
    /// What is wrong with its properties. Its wiring is not looked at.
    pub problems: Vec<Problem>,
    pub touches: Vec<(Touch, String)>,
    /// Whether the services that it names could be enabled, and it too if it is one. `None` if none was tried.
    pub enabled: Option<Result<(), String>>,
}

impl Engine {
    /// Validates a processor or service, and enables copies of the services involved, which are then dropped.
    pub fn verify(&self, planner: &Replanner, flow: &FlowIndex, entry: &Entry) -> Verification {
        let (recipe, loaded) = match planner.load(flow, entry) {
            Ok(loaded) => loaded,
            Err(problem) => return Verification { problems: vec![problem], ..Verification::default() },
        };
        let is_service = recipe.definition.interface.is_some();
        let enabled = (loaded.problems.is_empty() && (is_service || !recipe.services.is_empty())).then(|| {
            let reactor = self.reactor.lock().as_ref().map(|reactor| reactor.handle().clone());
            let _context = reactor.as_ref().map(|reactor| reactor.enter());
            let (mut pool, runtime) = (ServicePool::default(), &self.runtime);
            let enabled = if is_service {
                pool.service(&Arc::new(recipe), runtime).enable(runtime)
            } else {
                pool.services_for(&recipe, runtime).enable(runtime)
            };
            enabled.map_err(|error| runtime.bulletins.redact(&error.to_string(), None))
        });
        Verification { problems: loaded.problems, touches: loaded.touches, enabled }
    }
}
