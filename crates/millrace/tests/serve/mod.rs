//! `millrace serve`, used over its socket.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod alerts;
mod durability;
mod events;
mod figures;
mod flow;
mod guards;
pub mod harness;
mod https;
mod login;
mod provenance;
mod queues;
mod secrets;
mod starting;
mod trials;
