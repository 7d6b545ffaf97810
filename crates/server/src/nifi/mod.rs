//! NiFi's REST API for the flow, and the additions that the canvas needs.
//!
//! A [route](routes) applies a [change] to the flow, through `Control`, and answers with a [view] of the result.

mod call;
mod change;
mod clipboard;
pub mod dto;
pub mod recent;
mod routes;
pub mod text;
mod view;

pub use routes::routes;
pub use view::predictions;
