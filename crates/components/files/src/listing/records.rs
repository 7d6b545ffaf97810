//! A listing as one FlowFile of records.

use std::sync::LazyLock;

use jiff::Timestamp;
use millrace_api::prelude::*;
use millrace_record::{DataType, Field, Record, Schema, Value};
use millrace_services::RecordWriterFactory;

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let known = [
        ("filename", DataType::String),
        ("path", DataType::String),
        ("directory", DataType::Boolean),
        ("size", DataType::Long),
        ("lastModified", DataType::Timestamp),
    ];
    let optional = ["permissions", "owner", "group"].map(|name| Field::nullable(name, DataType::String));
    known.into_iter().map(|(name, data_type)| Field::required(name, data_type)).chain(optional).collect()
});

/// `folder` is a full path that ends with a slash.
pub fn record<'a>(folder: &'a str, name: &'a str, size: u64, modified: Timestamp) -> Record<'a> {
    let path = folder.strip_suffix('/').filter(|path| !path.is_empty()).unwrap_or(folder);
    let (size, modified) = (Value::Long(size.cast_signed()), Value::Timestamp(modified));
    let values =
        vec![name.into(), path.into(), Value::Boolean(false), size, modified, Value::Null, Value::Null, Value::Null];
    Record::new(&SCHEMA, values)
}

pub fn send_records<'a>(
    records: impl ExactSizeIterator<Item = Record<'a>>,
    format: &dyn RecordWriterFactory,
    cx: &mut Context,
) -> Result<()> {
    let mut file = cx.create();
    file.set_number("record.count", records.len());
    let content = cx.write(|out| {
        let mut writer = format.writer(&SCHEMA, &file, out)?;
        for record in records {
            writer.write(&record)?;
        }
        writer.finish(&mut file)
    })?;
    file.set_content(content);
    cx.transfer(file, Success);
    Ok(())
}
