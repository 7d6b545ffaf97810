//! The seam between components and the engine that runs them. Component authors need none of it.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    io,
    pin::Pin,
    sync::Arc,
};

use millrace_expression::Environment;
use millrace_flowfile::{Batch, Changes, Millis, Packs, Position, UuidKey};

pub use crate::session::{Progress, panic_message};
use crate::{
    Clock, Context, FlowFile, Handle, Level, Monitor, Next, Problem, Result, RouteSpec, ServiceSlot, Session,
    SharedValues, Source, Touch,
};

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Called with whether a commit became durable.
pub type Acknowledge = Box<dyn FnOnce(bool) + Send>;

/// What the engine does for one component, from any thread.
pub trait Link: Send + Sync {
    fn id(&self) -> &str;
    fn name(&self) -> &str;
    fn clock(&self) -> &Clock;
    fn packs(&self) -> Arc<dyn Packs>;
    fn monitor(&self) -> Option<Arc<dyn Monitor>>;
    fn wake(&self);
    fn is_back_pressured(&self) -> bool;
    fn is_masked(&self, attribute: &str) -> bool;
    /// The text without the flow's secrets and the values of the FlowFile's masked attributes.
    fn redact(&self, text: &str, file: Option<&FlowFile>) -> String;
    fn logs(&self, level: Level) -> bool;
    fn log(&self, level: Level, message: &str, file: Option<&FlowFile>);
    /// Like `log`, but a storm of them is counted instead.
    fn complain(&self, level: Level, message: &str, file: Option<&FlowFile>);
}

/// How many FlowFiles a session asks for.
#[derive(Clone, Copy, Debug)]
pub enum Demand {
    UpTo(usize),
    /// Up to this many, and fewer if the schedule or the room downstream calls for it.
    Batch(usize),
}

/// What the engine does for one task's session.
pub trait Host: Send + Sync {
    fn uuid_key(&self) -> UuidKey;
    /// The first of `count` unused ids.
    fn reserve_ids(&mut self, count: u64) -> u64;
    /// Lower ids were given out before the data folder was last opened.
    fn first_id(&self) -> u64;
    fn penalty(&self) -> Millis;
    fn has_input(&self) -> bool;
    fn is_flushing(&self) -> bool;
    fn is_connected(&self, route: usize) -> bool;
    fn state(&self, key: &str) -> Option<String>;
    fn state_entries(&self) -> BTreeMap<String, String>;

    fn take(&mut self, demand: Demand) -> io::Result<Option<Arc<Batch>>>;
    /// Resolves when the component may act on the batch. `None` means now.
    fn await_input(&self, batch: &Batch) -> Option<BoxFuture<'static, io::Result<()>>>;
    /// Returns what no commit has consumed of the batch.
    fn give_back(&mut self, batch: Arc<Batch>, penalized_until: Millis);
    /// Replaces the steps of new FlowFiles, from this step on, with pages.
    fn spill(&mut self, changes: &mut Changes, from: usize) -> io::Result<()>;
    /// Makes the changes take hold. An input that is wholly consumed may be left empty.
    fn commit(&mut self, inputs: &mut [Arc<Batch>], changes: &mut Changes) -> io::Result<Position>;
    fn durable(&self, position: Position) -> BoxFuture<'static, io::Result<()>>;
    fn when_durable(&self, position: Position, acknowledge: Acknowledge);
}

/// What a flow says about one component.
pub struct Settings<'a> {
    pub properties: Vec<(&'a str, &'a str)>,
    /// The user-named properties that the flow marks as secret.
    pub sensitive: &'a BTreeSet<String>,
    pub annotation: Option<&'a str>,
    pub environment: &'a Environment,
    /// Finds a service by id, or says why it cannot be used.
    pub services: &'a dyn Fn(&str) -> Result<Arc<ServiceSlot>, String>,
    pub shared: &'a SharedValues,
}

/// The result of validation.
pub struct Loaded {
    /// Present only if there are no problems.
    pub instance: Option<Instance>,
    /// Known once every property has parsed.
    pub routes: Option<Vec<RouteSpec>>,
    pub problems: Vec<Problem>,
    /// What the settings reach outside Millrace.
    pub touches: Vec<(Touch, String)>,
    /// The values of sensitive properties, which logs must hide.
    pub secrets: Vec<String>,
}

pub enum Instance {
    Transform(Box<dyn AnyTransform>),
    Processor(Box<dyn AnyProcessor>),
    Service(Box<dyn AnyService>),
}

pub trait AnyTransform: Send {
    fn is_pure(&self) -> bool;
    fn start(&mut self, handle: &Handle) -> Result<()>;
    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<usize>;
}

pub trait AnyProcessor: Send {
    fn source(&self) -> Source;
    fn start<'a>(&'a mut self, handle: &'a Handle) -> BoxFuture<'a, Result<()>>;
    fn trigger<'a>(&'a mut self, session: &'a mut Session) -> BoxFuture<'a, Result<Next>>;
    fn stop(&mut self) -> BoxFuture<'_, ()>;
}

pub trait AnyService: Send {
    /// The result holds an `Arc` of the service's interface.
    fn enable(self: Box<Self>, handle: &Handle) -> Result<Box<dyn Any + Send + Sync>>;
}
