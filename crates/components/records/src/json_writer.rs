//! JsonRecordSetWriter.

use std::{io::Write, sync::Arc};

use millrace_api::{Scope, prelude::*};
use millrace_record::{
    Record, Schema,
    json::{self, Layout},
};
use millrace_services::{RecordWriter, RecordWriterFactory};

use crate::{schema_settings::SchemaSettings, time_settings::TimeSettings};

/// Writes records as a JSON array, or as one object on each line. As in NiFi, a date pattern that gives only digits
/// writes milliseconds since 1970.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.json.JsonRecordSetWriter",
    tags("records", "json", "writer"),
    unsupported("Schema Cache" = "Remove it."),
    no_effect(
        "Serialized JSON Input Handling" = "Records are always written from their values.",
        "Compression Level" = "It belongs to a compression format that is refused.",
        "Schema Reference Writer" = "It belongs to a schema strategy that is refused.",
        "Schema Registry" = "It belongs to a schema strategy that is refused.",
        "Schema Name" = "It belongs to a schema strategy that is refused.",
        "Schema Version" = "It belongs to a schema strategy that is refused.",
        "Schema Branch" = "It belongs to a schema strategy that is refused.",
        "Schema Text" = "It belongs to a schema strategy that is refused.",
        "Schema Reference Reader" = "It belongs to a schema strategy that is refused."
    )
)]
pub struct JsonRecordSetWriter {
    #[property(flatten)]
    _schema: SchemaSettings,

    #[property(flatten)]
    times: TimeSettings,

    /// Whether each field gets an indented line of its own.
    #[property("Pretty Print JSON", default = "false")]
    pretty: bool,

    /// Which fields without a value are left out.
    #[property("Suppress Null Values", default = "never-suppress")]
    suppression: Suppression,

    /// Whether very large and very small numbers may have an exponent.
    #[property("Allow Scientific Notation", default = "false")]
    allows_exponents: bool,

    /// How the records are put together.
    #[property("Output Grouping", default = "output-array")]
    grouping: Grouping,

    /// How the output is compressed.
    #[property("Compression Format", default = "none")]
    _compression: Compression,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Suppression {
    /// None: they are written as `null`.
    #[choice("never-suppress")]
    Never,
    /// All.
    #[choice("always-suppress")]
    Always,
    /// Those that the record does not mention.
    #[choice("suppress-missing")]
    Missing,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Grouping {
    /// In one array.
    #[choice("output-array")]
    Array,
    /// One on each line.
    #[choice("output-oneline")]
    Lines,
}

#[derive(Choice, Clone, Copy)]
enum Compression {
    /// It is not.
    #[choice("none")]
    None,
    /// With gzip.
    #[choice("gzip", unsupported = "Choose 'none', and add CompressContent.")]
    Gzip,
    /// With bzip2.
    #[choice("bzip2", unsupported = "Choose 'none', and add CompressContent.")]
    Bzip2,
    /// With xz.
    #[choice("xz-lzma2", unsupported = "Choose 'none', and add CompressContent.")]
    Xz,
    /// With Snappy.
    #[choice("snappy", unsupported = "Choose 'none', and add CompressContent.")]
    Snappy,
    /// With Snappy, in frames.
    #[choice("snappy framed", unsupported = "Choose 'none', and add CompressContent.")]
    SnappyFramed,
    /// With Zstandard.
    #[choice("zstd", unsupported = "Choose 'none', and add CompressContent.")]
    Zstd,
}

impl ControllerService for JsonRecordSetWriter {
    type Interface = dyn RecordWriterFactory;

    fn check(&self, problems: &mut Problems) {
        if self.pretty && self.grouping == Grouping::Lines {
            problems.invalid("Pretty Print JSON", "it must be false when each record is to have one line");
        }
    }

    fn enable(self, _: &Handle) -> Result<Arc<Self::Interface>> {
        Ok(Arc::new(Factory(json::Options {
            layout: match self.grouping {
                Grouping::Lines => Layout::Lines,
                Grouping::Array if self.pretty => Layout::PrettyArray,
                Grouping::Array => Layout::Array,
            },
            writes_null: self.suppression != Suppression::Always,
            writes_missing: self.suppression == Suppression::Never,
            allows_exponents: self.allows_exponents,
            times: self.times.into(),
        })))
    }
}

struct Factory(json::Options);

impl RecordWriterFactory for Factory {
    fn writer<'a>(
        &'a self,
        _: &'a Schema,
        _: &dyn Scope,
        out: &'a mut dyn Write,
    ) -> Result<Box<dyn RecordWriter + 'a>> {
        Ok(Box::new(Writer(json::Writer::new(&self.0, out))))
    }
}

struct Writer<'a>(json::Writer<'a, &'a mut dyn Write>);

impl RecordWriter for Writer<'_> {
    fn write(&mut self, record: &Record<'_>) -> Result<()> {
        Ok(self.0.write(record)?)
    }

    fn finish(self: Box<Self>, file: &mut FlowFile) -> Result<()> {
        file.set("mime.type", "application/json");
        Ok(self.0.finish()?)
    }
}
