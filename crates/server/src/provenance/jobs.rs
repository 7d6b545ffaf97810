//! Work on history that can outlast a request. Each has a thread, and a client polls it and may cancel it.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use jiff::Timestamp;
use millrace_control::{
    Control,
    provenance::{Event, Finding},
};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::{sync::watch, time};
use utoipa::ToSchema;
use uuid::Uuid;

use super::event_dto::date_and_time;
use crate::{App, Caller, Error, Result};

/// The first answer waits this long for the end, so that most need no second.
const PATIENCE: Duration = Duration::from_millis(300);
/// A client need not delete what it made. It is forgotten this long after its end, or for newer ones.
const LIFE: Duration = Duration::from_mins(10);
const MOST_KEPT: usize = 24;
const MOST_RUNNING: usize = 8;

pub struct Job<T> {
    id: String,
    uri: String,
    submitted: Timestamp,
    pub state: Mutex<State<T>>,
    is_cancelled: AtomicBool,
    ended: watch::Receiver<()>,
}

pub struct State<T> {
    progress: f64,
    pub errors: Vec<String>,
    pub results: T,
}

/// What every such request says of itself.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProvenanceJobDTO {
    id: String,
    uri: String,
    submission_time: String,
    /// It is kept at least until then, unless many newer ones come.
    expiration: String,
    percent_completed: u8,
    pub finished: bool,
}

impl<T> Job<T> {
    fn has_ended(&self) -> bool {
        self.ended.has_changed().is_err()
    }

    async fn end(&self) {
        self.ended.clone().changed().await.ok();
    }

    /// Ask for this before the results, which are then whole if it says that they are.
    pub fn describe(&self) -> ProvenanceJobDTO {
        let (finished, submitted) = (self.has_ended(), self.submitted.as_millisecond());
        ProvenanceJobDTO {
            id: self.id.clone(),
            uri: self.uri.clone(),
            submission_time: date_and_time(submitted),
            expiration: date_and_time(submitted + LIFE.as_millis() as i64),
            percent_completed: if finished { 100 } else { (self.state.lock().progress * 99.0) as u8 },
            finished,
        }
    }

    /// Notes a finding of its search. `keep` takes an event, and says whether to go on.
    pub fn hear(&self, finding: Finding, keep: impl FnOnce(&mut State<T>, Event) -> bool) -> ControlFlow<()> {
        let (mut state, mut goes_on) = (self.state.lock(), !self.is_cancelled.load(Ordering::Relaxed));
        match finding {
            Finding::Progress(part) => state.progress = part,
            Finding::Fault(error) => state.errors.push(format!("Part of history cannot be read: {error}.")),
            Finding::Event(event) => goes_on &= keep(&mut state, *event),
        }
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

pub struct Jobs<T>(Arc<Mutex<Vec<Arc<Job<T>>>>>);

impl<T> Default for Jobs<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Send + 'static> Jobs<T> {
    /// `route` is where it can be found, without its id.
    pub async fn start(
        &self,
        (app, caller, route): (&App, &Caller, &str),
        results: T,
        work: impl FnOnce(&Control, &Job<T>) -> millrace_control::Result<()> + Send + 'static,
    ) -> Result<Arc<Job<T>>> {
        let (id, (running, ended)) = (Uuid::new_v4().to_string(), watch::channel(()));
        let job = Arc::new(Job {
            uri: caller.uri(format_args!("{route}/{id}")),
            id,
            submitted: Timestamp::now(),
            state: Mutex::new(State { progress: 0.0, errors: Vec::new(), results }),
            is_cancelled: AtomicBool::new(false),
            ended,
        });
        self.admit(job.clone())?;
        let (control, worked) = (app.control.clone(), job.clone());
        let thread = thread::Builder::new().name("provenance".into()).spawn(move || {
            let failure = work(&control, &worked).err();
            worked.state.lock().errors.extend(failure.map(|error| error.to_string()));
            drop(running);
        });
        thread.map_err(Error::internal)?;

        let (jobs, id, mut ended) = (self.0.clone(), job.id.clone(), job.ended.clone());
        tokio::spawn(async move {
            ended.changed().await.ok();
            time::sleep(LIFE).await;
            jobs.lock().retain(|job| job.id != id);
        });
        time::timeout(PATIENCE, job.end()).await.ok();
        Ok(job)
    }

    fn admit(&self, job: Arc<Job<T>>) -> Result<()> {
        let mut jobs = self.0.lock();
        if jobs.iter().filter(|job| !job.has_ended()).count() >= MOST_RUNNING {
            return Err(Error::conflict(format_args!(
                "{MOST_RUNNING} such requests are running. Delete one, or wait."
            )));
        }
        if let Some(oldest) = jobs.iter().position(|job| job.has_ended()).filter(|_| jobs.len() >= MOST_KEPT) {
            jobs.remove(oldest);
        }
        jobs.push(job);
        Ok(())
    }

    pub fn get(&self, id: &str) -> Result<Arc<Job<T>>> {
        let found = self.0.lock().iter().find(|job| job.id == id).cloned();
        found.ok_or_else(|| {
            Error::not_found(format_args!("There is no request '{id}'. It was deleted, or has expired."))
        })
    }

    /// Forgets it, and waits until it has stopped.
    pub async fn cancel(&self, id: &str) -> Result<Arc<Job<T>>> {
        let job = self.get(id)?;
        job.is_cancelled.store(true, Ordering::Relaxed);
        self.0.lock().retain(|job| job.id != id);
        job.end().await;
        Ok(job)
    }
}
