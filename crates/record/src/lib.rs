//! Records: their schemas, their values, and the formats that hold them. Nothing here knows of FlowFiles.

pub mod json;
mod schema;
mod times;
mod value;

pub use schema::{DataType, Field, Schema};
pub use times::{TimeFormats, WrittenTime};
pub use value::{Record, Value};
