//! UpdateCounter.

use millrace_api::prelude::*;

/// Adds to a counter for each FlowFile. Counters are kept with the FlowFiles, so a crash never counts one twice.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.UpdateCounter", tags("counter", "monitoring"))]
pub struct UpdateCounter {
    /// Which counter to change.
    #[property("Counter Name", non_empty)]
    name: Expr,

    /// A whole number to add. It may be negative.
    #[property("Delta", default = "1")]
    delta: Expr<i64>,
}

impl Transform for UpdateCounter {
    type Route = Success;

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Success> {
        cx.count(&self.name.eval(file)?, *self.delta.eval(file)?);
        Ok(Success)
    }
}
