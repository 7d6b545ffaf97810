//! NiFi's Expression Language, parameter references and Java's date patterns.
//!
//! A property value goes through [`parameters::substitute`], then [`Template::compile`], once. The template is then
//! evaluated against a [`Scope`] for each FlowFile.

mod environment;
mod error;
pub mod parameters;
mod scope;
mod template;

pub use environment::{Dialect, Environment, Parameter};
pub use error::{EvaluationError, SyntaxError};
pub use scope::{NoAttributes, Scope};
pub use template::Template;
