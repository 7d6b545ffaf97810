//! Keeping watch for the operator: stored bulletins, alert rules and their messages. `docs/alerts.md` is its manual.
//!
//! A round each second takes the engine's counts of bulletins and stores them, brings each rule's incidents up to
//! date, turns their news into messages, and moves those towards their channels. Alerts live in memory and are stored
//! when they change, so they go out even while the disk is full.

mod board;
mod findings;
mod incidents;
mod ledger;
mod outbox;
mod rule;
mod site;

use std::{
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use millrace_api::Millis;
use parking_lot::Mutex;
use rusqlite::Connection;

pub(crate) use self::site::title;
use self::{board::Board, ledger::Ledger};
pub use self::{
    board::{Acknowledgement, BulletinSearch, Example, StoredBulletin},
    ledger::RuleStatus,
    outbox::{Delivery, Message},
    rule::{Rule, RuleKind},
    site::Site,
};
use crate::{Control, Error, Result, database};

const ROUND: Duration = Duration::from_secs(1);

/// Its methods block.
pub struct Lookout {
    control: Arc<Control>,
    site: Site,
    board: Board,
    /// It is locked before the database.
    ledger: Mutex<Ledger>,
    /// A connection of its own, so that no edit waits behind a search.
    database: Mutex<Connection>,
    /// Why the last write failed, if it did.
    failure: Mutex<Option<Error>>,
}

/// The thread that does a lookout's rounds.
pub struct Rounds(mpsc::Sender<()>, JoinHandle<()>);

impl Lookout {
    pub fn open(control: Arc<Control>, site: Site) -> Result<Self> {
        let database = database::open(control.folder())?;
        let (board, ledger) = (Board::open(&database)?, Ledger::load(&database, control.core.clock.millis())?);
        Ok(Self { control, site, board, ledger: ledger.into(), database: database.into(), failure: None.into() })
    }

    pub fn start(self: Arc<Self>) -> Result<Rounds> {
        let (sender, receiver) = mpsc::channel();
        let thread = thread::Builder::new().name("lookout".into()).spawn(move || {
            while receiver.recv_timeout(ROUND) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.round();
            }
            self.look(&mut self.ledger.lock());
        })?;
        Ok(Rounds(sender, thread))
    }

    /// Whoever has not called [`start`](Self::start) calls this.
    pub fn round(&self) {
        let mut ledger = self.ledger.lock();
        self.look(&mut ledger);
        ledger.outbox.send(&self.control, self.now());
    }

    fn look(&self, ledger: &mut Ledger) {
        let (repeats, now) = (self.control.engine().take_repeats(), self.now());
        let ids = self.board.record(&mut self.database.lock(), &self.control.snapshot(), &repeats, now);
        ledger.outbox.note_outcomes(&self.control, now);
        ledger.update(self, &repeats, ids.as_deref().unwrap_or_default());
        let saved = ledger.save(&mut self.database.lock());
        if let Err(error) = ids.and(saved)
            && self.failure.lock().replace(error.clone()).is_none_or(|earlier| earlier != error)
        {
            tracing::error!("Bulletins and alerts cannot be stored, though alerts are still sent: {error}");
        }
    }

    fn now(&self) -> Millis {
        self.control.core.clock.millis()
    }
}

impl Rounds {
    /// Stores what has come since the last round.
    pub fn stop(self) {
        drop(self.0);
        self.1.join().ok();
    }
}

fn to_json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(std::io::Error::from)?)
}

fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::Storage(format!("a stored bulletin or alert is damaged: {error}")))
}
