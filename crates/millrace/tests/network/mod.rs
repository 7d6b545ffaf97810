//! The components that use the network, run by the real binary against servers on loopback.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod error_digest;
pub mod flow;
pub mod http;
pub mod invoke_http;
mod listen_http;
mod oauth;
pub mod put_email;
pub mod smtp;
pub mod tls;
