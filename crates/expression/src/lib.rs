//! NiFi's Expression Language, parameter references and Java's date patterns.
//!
//! A property value goes through [`parameters::substitute`], then [`Template::compile`], once. The template is then
//! evaluated against a [`Scope`] for each FlowFile.

mod call;
pub mod date;
mod environment;
mod error;
mod functions;
mod multi;
mod node;
mod number;
pub mod parameters;
mod scope;
mod syntax;
mod system;
mod template;
mod text;
mod value;

pub use environment::{Dialect, Environment, Parameter};
pub use error::{EvaluationError, SyntaxError};
pub use functions::function_names;
pub use scope::{NoAttributes, Scope};
pub use template::Template;
