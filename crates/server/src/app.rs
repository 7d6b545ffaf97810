//! What every route shares.

use std::sync::Arc;

use millrace_control::{Control, lookout::Lookout, users::Users};
use tokio::sync::watch;

use crate::{Config, Error, Result, access::Throttle, events::SharedStatuses, queues::Requests};

#[derive(Clone)]
pub struct App {
    pub control: Arc<Control>,
    pub lookout: Arc<Lookout>,
    pub own: Arc<Own>,
}

/// What the server keeps for itself.
pub struct Own {
    pub config: Config,
    pub users: Arc<Users>,
    /// Whoever holds it may hash a password, so that hashing takes one core and one buffer.
    pub throttle: Arc<tokio::sync::Mutex<Throttle>>,
    pub statuses: SharedStatuses,
    pub queue_requests: Requests,
    pub provenance: crate::provenance::Requests,
    /// Changes when the server stops.
    pub closed: watch::Receiver<bool>,
}

impl App {
    pub fn new(
        control: Arc<Control>,
        lookout: Arc<Lookout>,
        users: Arc<Users>,
        config: Config,
        closed: watch::Receiver<bool>,
    ) -> Self {
        let (throttle, statuses, queue_requests, provenance) = Default::default();
        Self {
            control,
            lookout,
            own: Arc::new(Own { config, users, throttle, statuses, queue_requests, provenance, closed }),
        }
    }

    /// Resolves the alias `root`.
    pub fn group_id(&self, id: String) -> String {
        if id == "root" { self.control.snapshot().root().to_string() } else { id }
    }

    /// Does work that may wait for a lock or the disk, off the reactor. It finishes even if the client goes away.
    pub async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Arc<Control>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let control = self.control.clone();
        tokio::task::spawn_blocking(move || work(&control)).await.map_err(Error::internal)?
    }

    /// Like [`blocking`](Self::blocking), with the users.
    pub async fn with_users<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Users) -> millrace_control::Result<T> + Send + 'static,
    ) -> Result<T> {
        let own = self.own.clone();
        self.blocking(move |_| Ok(work(&own.users)?)).await
    }
}
