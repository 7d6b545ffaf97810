//! Stored bulletins, and alerts.

mod alerts;
mod bulletins;
mod rules;

use millrace_control::lookout::Lookout;
use utoipa_axum::router::OpenApiRouter;

pub use self::bulletins::LiveBulletin;
use crate::{App, Result};

pub fn routes() -> OpenApiRouter<App> {
    bulletins::routes().merge(alerts::routes()).merge(rules::routes())
}

impl App {
    /// Like [`blocking`](Self::blocking), with the lookout.
    async fn with_lookout<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Lookout) -> millrace_control::Result<T> + Send + 'static,
    ) -> Result<T> {
        let lookout = self.lookout.clone();
        self.blocking(move |_| Ok(work(&lookout)?)).await
    }
}
