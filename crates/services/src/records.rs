//! Writing records, in whichever format the flow chose.

use std::io::Write;

use millrace_api::{FlowFile, Interface, Result, Scope};
use millrace_record::{Record, Schema};

pub trait RecordWriterFactory: Send + Sync {
    /// Begins a set of records that all have `schema`. Expressions in the service's settings see `scope`.
    fn writer<'a>(
        &'a self,
        schema: &'a Schema,
        scope: &dyn Scope,
        out: &'a mut dyn Write,
    ) -> Result<Box<dyn RecordWriter + 'a>>;
}

impl Interface for dyn RecordWriterFactory {
    const NAME: &'static str = "record writer";
}

/// Streams one set of records.
pub trait RecordWriter {
    fn write(&mut self, record: &Record<'_>) -> Result<()>;

    /// Ends the content, and gives its FlowFile the `mime.type` and whatever names the schema.
    fn finish(self: Box<Self>, file: &mut FlowFile) -> Result<()>;
}
