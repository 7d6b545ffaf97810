//! Properties. A field's type is its validator: a component that was built cannot meet an unparsable literal later.

mod expression;
mod fields;
mod loader;
mod path;
mod problem;
mod service;
mod spec;
mod units;
mod values;

pub use expression::{Env, Expr};
pub use fields::{Dynamic, Field, Properties, PropertyType, Secret};
pub use loader::{Loader, SharedValues};
pub use problem::{Problem, Problems};
pub use service::{Interface, Service, ServiceSlot};
pub use spec::{ChoiceSpec, Condition, Expressions, PropertyList, PropertySpec, Touch, ValueKind};
pub use units::DataSize;
pub use values::{Bounded, Choice, Directory, ExistingFile, Value};
