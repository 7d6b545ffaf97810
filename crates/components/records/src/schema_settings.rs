//! The properties that choose a writer's schema, and how it is recorded.

use millrace_api::prelude::*;

#[derive(Properties)]
pub struct SchemaSettings {
    /// How the output names its schema.
    #[property("Schema Write Strategy", default = "no-schema")]
    _write: WriteStrategy,

    /// Which schema the records are written with.
    #[property("Schema Access Strategy", default = "inherit-record-schema")]
    _access: AccessStrategy,
}

#[derive(Choice, Clone, Copy)]
enum WriteStrategy {
    /// It does not.
    #[choice("no-schema")]
    Nothing,
    /// By name, in the attribute `schema.name`.
    #[choice("schema-name", unsupported = "Choose 'no-schema'.")]
    Name,
    /// In full, in the attribute `avro.schema`.
    #[choice("full-schema-attribute", unsupported = "Choose 'no-schema'.")]
    Text,
    /// Through another service.
    #[choice("schema-reference-writer", unsupported = "Choose 'no-schema'.")]
    Reference,
    /// NiFi 1.x's Confluent header.
    #[choice("confluent-encoded", unsupported = "Choose 'no-schema'.")]
    Confluent,
    /// NiFi 1.x's Hortonworks attributes.
    #[choice("hwx-schema-ref-attributes", unsupported = "Choose 'no-schema'.")]
    HortonworksAttributes,
    /// NiFi 1.x's Hortonworks header.
    #[choice("hwx-content-encoded-schema", unsupported = "Choose 'no-schema'.")]
    HortonworksHeader,
}

#[derive(Choice, Clone, Copy)]
enum AccessStrategy {
    /// The one that they have.
    #[choice("inherit-record-schema")]
    Inherit,
    /// One from a registry.
    #[choice("schema-name", unsupported = "Choose 'inherit-record-schema'.")]
    Name,
    /// The one in Schema Text.
    #[choice("schema-text-property", unsupported = "Choose 'inherit-record-schema'.")]
    Text,
}
