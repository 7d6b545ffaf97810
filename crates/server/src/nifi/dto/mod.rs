//! The JSON of the routes, under NiFi's names.
//!
//! An `Entity` or `DTO` is an answer. A `Change` is what a request may say of the same thing: each member is optional,
//! and those that cannot be set are ignored, so a client may send back what it was given.

mod bulletin;
mod common;
mod connection;
mod editing;
mod entities;
mod flow;
mod group;
pub mod lenient;
mod parameter;
mod processor;
mod property;
mod reporting;
mod service;
mod settings;
mod simple;
mod status;
mod transfer;
mod trends;
mod types;

pub use self::{
    bulletin::*, common::*, connection::*, editing::*, entities::*, flow::*, group::*, parameter::*, processor::*,
    property::*, reporting::*, service::*, simple::*, status::*, transfer::*, trends::*, types::*,
};
