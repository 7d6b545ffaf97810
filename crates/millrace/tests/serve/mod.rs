//! `millrace serve`, used over its socket.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod durability;
mod events;
mod flow;
mod guards;
mod harness;
mod https;
mod login;
mod queues;
mod secrets;
mod starting;
mod trials;
