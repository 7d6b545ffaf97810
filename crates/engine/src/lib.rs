//! The live graph: queues, scheduler, sessions and statistics.
//!
//! A [`Plan`] is a flow that has been validated against a [`Registry`] of component types. An [`Engine`] applies a
//! plan to a store and runs it. Nothing polls: a node is poked when input, room or its time arrives, and then hands
//! a job to the executor if it can run. `docs/architecture.md` has the whole picture.

mod browse;
mod bulletins;
mod connection;
mod cron;
mod engine;
mod executor;
mod figures;
mod graph;
mod idle;
mod inspect;
mod intervene;
mod memory;
mod node;
mod outside;
mod plan;
pub mod probes;
mod registry;
mod repeats;
mod replay;
mod runtime;
mod services;
mod status;
mod suspects;
mod timers;
mod valve;
mod verify;

pub use browse::{Filter, HOLDING_ID, Listing, Queued};
pub use bulletins::Bulletin;
pub use engine::{Engine, StartFailure, UnknownComponent};
pub use figures::{
    Bottleneck, Cause, Figures, Forecast, Prediction, PredictionOptions, QueueFigures, RunningTask, Strain, Totals,
};
pub use inspect::Sample;
pub use intervene::Amendment;
pub use memory::ComponentCounters;
pub use plan::{Kind, Overrides, Plan, Readiness, Replanner, Report};
pub use registry::Registry;
pub use repeats::Repeats;
pub use runtime::{DEFAULT_MASKED_ATTRIBUTES, Mode, Options};
pub use status::{ComponentStatus, QueueStatus, RouteStatus, RunState, Status};
pub use verify::Verification;

/// On a FlowFile in the holding queue, the id of the connection that it was taken from.
pub const HELD_FROM_ATTRIBUTE: &str = "millrace.held.from";
