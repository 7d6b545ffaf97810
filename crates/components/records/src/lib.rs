//! Services that write records.

mod json_writer;
mod schema_settings;
mod time_settings;

use millrace_api::{Definition, service};

pub fn definitions() -> Vec<Definition> {
    vec![service::<json_writer::JsonRecordSetWriter>()]
}
