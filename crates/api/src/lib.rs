//! What a component author sees.
//!
//! A component is one struct (its settings), one enum (its relationships) and one method. It implements
//! [`Transform`] if it handles one FlowFile at a time without waiting, [`Processor`] if it creates data, keeps
//! FlowFiles between calls or awaits the network, [`ControllerService`] if others share it, and [`ReportingTask`] if
//! it watches the whole instance.
//! `docs/writing-components.md` is the guide.

extern crate self as millrace_api;

mod clock;
mod component;
mod definition;
mod error;
mod flow_file;
mod handle;
pub mod host;
mod property;
mod reporting;
mod routes;
mod session;
mod spec;
pub mod words;

pub use bytes::Bytes;
pub use millrace_expression::{self as expression, Scope};
pub use millrace_flowfile::{Content, ContentReader, ContentWriter, Millis};
pub use millrace_macros::{Choice, Component, Properties, Routes};
pub use millrace_regex::{self as regex, Charset, Regex};

pub use crate::{
    clock::Clock,
    component::{Component, ControllerService, Next, Processor, Source, Transform},
    definition::{ComponentKind, Definition, processor, reporting_task, service, transform},
    error::{Error, ErrorContext, Result},
    flow_file::FlowFile,
    handle::{Handle, Level},
    property::*,
    reporting::{
        ConnectionStatus, FlowStatus, MetricSelection, Monitor, ProcessorStatus, ReportingTask, Usage, Volume,
    },
    routes::{RouteList, RouteSpec, Routes, Success},
    session::{Child, Context, Durable, ERROR_ATTRIBUTE, Held, Join, Session, Split},
    spec::{Input, Spec},
};

/// What nearly every component uses.
pub mod prelude {
    pub use std::time::Duration;

    pub use crate::{
        Bounded, Charset, Choice, Component, Content, Context, ControllerService, DataSize, Dynamic, Env, Error,
        ErrorContext, Expr, FlowFile, Handle, Level, Next, Problem, Problems, Processor, Properties, Regex, Result,
        RouteList, Routes, Secret, Service, Session, Source, Success, Touch, Transform, Value, ValueKind, bail,
    };
}
