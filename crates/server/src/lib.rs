//! The REST API, login and live events. `docs/server.md` is its manual.

mod access;
mod app;
mod caller;
mod certificate;
mod config;
mod connection;
mod diagnostics;
mod error;
mod events;
mod extract;
mod guard;
mod lookout;
mod nifi;
mod page;
mod provenance;
mod queues;
mod router;
mod server;
mod trials;

use self::{
    app::App,
    caller::Caller,
    error::{Error, Result},
    extract::{Created, Json},
};
pub use self::{
    certificate::CERTIFICATE_FILE,
    config::{Config, PublicUrl, Transport},
    router::openapi,
    server::{ADDRESS_FILE, Bound, Server},
};
