//! The engine's life, and the commands that start and stop its components.

use std::{
    fmt, io,
    sync::{Arc, atomic::Ordering},
    thread,
};

use millrace_api::{Regex, Source};
use millrace_store::Store;
use parking_lot::{Mutex, RwLock};

use crate::{
    Bulletin, DEFAULT_MASKED_ATTRIBUTES, Options, Plan,
    bulletins::Bulletins,
    executor::Executor,
    figures::Samples,
    graph::{self, Graph, stop_all},
    node::{Node, Wanted},
    runtime::{CORES, Runtime},
    suspects::Suspects,
};

/// Runs one flow on one store. Its methods block, so they are not for an async task.
pub struct Engine {
    pub(crate) runtime: Arc<Runtime>,
    pub(crate) graph: RwLock<Graph>,
    pub(crate) samples: Mutex<Samples>,
    /// Tokio runs sockets and components' background tasks, and no trigger. `None` after shutdown.
    pub(crate) reactor: Mutex<Option<tokio::runtime::Runtime>>,
}

#[derive(Clone, Debug)]
pub struct StartFailure {
    pub id: String,
    pub name: String,
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct UnknownComponent(pub String);

impl fmt::Display for UnknownComponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the flow has no component or connection with the id '{}'", self.0)
    }
}

impl std::error::Error for UnknownComponent {}

impl Engine {
    /// An engine with no flow yet.
    pub fn new(store: Store, options: Options) -> io::Result<Self> {
        let Options { mode, clock, threads, masked_attributes } = options;
        let threads = threads.unwrap_or((*CORES * 4).max(10));
        let mut reactor = tokio::runtime::Builder::new_multi_thread();
        let reactor = reactor
            .worker_threads((*CORES / 2).clamp(1, threads.max(1)))
            .thread_name("reactor")
            .enable_all()
            .build()?;
        let masked =
            masked_attributes.map_or_else(|| Regex::new(DEFAULT_MASKED_ATTRIBUTES), Ok).map_err(io::Error::other)?;
        let runtime = Arc::new(Runtime {
            suspects: Suspects::open(&store)?,
            first_id: store.reserve_ids(0),
            store,
            mode,
            last_progress: clock.millis().into(),
            clock,
            executor: Executor::new(threads, reactor.handle().clone()),
            timers: Default::default(),
            bulletins: Bulletins::new(masked),
            monitor: Default::default(),
            activity: Default::default(),
            sources_stopped: false.into(),
        });
        if !runtime.clock.is_fake() {
            let runtime = runtime.clone();
            thread::Builder::new().name("timers".into()).spawn(move || runtime.timers.run(&runtime.clock))?;
        }
        Ok(Self { runtime, graph: RwLock::default(), samples: Mutex::default(), reactor: Mutex::new(Some(reactor)) })
    }

    pub fn store(&self) -> &Store {
        &self.runtime.store
    }

    /// Loads a flow, or changes the one that runs. New components are stopped, changed ones are restarted if they
    /// were running, and the rest are not disturbed. The data of a connection that is gone stays in the store.
    pub fn apply(&self, plan: &Plan) -> io::Result<()> {
        graph::change(&self.graph, plan, &self.runtime, |_, was| was, || Ok(()))
    }

    /// Like [`apply`](Self::apply), but each component of the plan gets the run state that its flow gives it.
    /// `confirm` runs once those that change have stopped. If it fails, they run on as they were.
    pub fn revise<E: From<io::Error>>(&self, plan: &Plan, confirm: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let wanted = |id: &str, _| if plan.running.contains(id) { Wanted::Running } else { Wanted::Stopped };
        graph::change(&self.graph, plan, &self.runtime, wanted, confirm).inspect(|()| self.forget_figures(plan))
    }

    /// Starts every valid component that is not disabled. Sources start last, and only if all else could, so that
    /// a flow that cannot run takes in no data. One that failed keeps trying until it is stopped.
    pub fn start_all(&self) -> Vec<StartFailure> {
        let graph = self.graph.read();
        let start = |stage: fn(Option<Source>) -> bool| {
            let nodes = graph.nodes.iter().filter(|node| stage(node.plan.source));
            nodes.clone().for_each(|node| node.set_wanted(Wanted::Running));
            let failure = |node: &Arc<Node>| {
                Some(StartFailure {
                    reason: node.await_start()?,
                    id: node.plan.id.clone(),
                    name: node.plan.name.clone(),
                })
            };
            Some(nodes.filter_map(failure).collect::<Vec<_>>()).filter(|failures| !failures.is_empty())
        };
        start(|source| source.is_none())
            .or_else(|| start(|source| source == Some(Source::Listening)))
            .or_else(|| start(|source| source.is_some()))
            .unwrap_or_default()
    }

    pub(crate) fn node(&self, id: &str) -> Result<Arc<Node>, UnknownComponent> {
        self.graph.read().by_id.get(id).cloned().ok_or_else(|| UnknownComponent(id.into()))
    }

    pub fn start(&self, id: &str) -> Result<(), UnknownComponent> {
        self.node(id).map(|node| node.set_wanted(Wanted::Running))
    }

    /// Starts no more triggers. Those under way finish, and then what it holds goes back to its queues.
    pub fn stop(&self, id: &str) -> Result<(), UnknownComponent> {
        self.node(id).map(|node| node.set_wanted(Wanted::Stopped))
    }

    /// Starts it, triggers it once if it has input and room, and stops it.
    pub fn run_once(&self, id: &str) -> Result<(), UnknownComponent> {
        self.node(id).map(|node| node.set_wanted(Wanted::Once))
    }

    /// Stops it without waiting: triggers under way are abandoned, and their FlowFiles go back to their queues.
    pub fn terminate(&self, id: &str) -> Result<(), UnknownComponent> {
        self.node(id).map(|node| node.terminate())
    }

    /// Takes in no more data. What is inside keeps moving.
    pub fn stop_sources(&self) {
        self.runtime.sources_stopped.store(true, Ordering::Relaxed);
        stop_all(self.graph.read().nodes.iter().filter(|node| node.plan.source == Some(Source::Listening)));
    }

    /// The latest bulletins, oldest first.
    pub fn bulletins(&self) -> Vec<Bulletin> {
        self.runtime.bulletins.recent()
    }

    /// Stops every component and makes everything durable. The status can still be read.
    pub fn shutdown(&self) -> io::Result<()> {
        let Some(reactor) = self.reactor.lock().take() else { return Ok(()) };
        self.stop_sources();
        stop_all(self.graph.read().nodes.iter());
        self.runtime.timers.close();
        let closed = self.runtime.store.close().and(self.runtime.suspects.close());
        self.runtime.executor.close();
        reactor.shutdown_background();
        closed
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Err(error) = self.shutdown() {
            tracing::error!("The data folder was not closed cleanly: {error}");
        }
    }
}
