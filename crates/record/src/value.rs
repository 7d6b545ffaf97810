//! A record's values, which borrow from the input where they can.

use std::borrow::Cow;

use jiff::{Timestamp, civil};

use crate::{Field, Schema};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// The schema has the field, and the input did not mention it.
    Missing,
    Null,
    Boolean(bool),
    Long(i64),
    Double(f64),
    String(Cow<'a, str>),
    Date(civil::Date),
    Time(civil::Time),
    Timestamp(Timestamp),
    Array(Vec<Value<'a>>),
    Record(Record<'a>),
}

/// Values in the order of the schema's fields, so that a name is looked up once for a whole set of records.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<'a> {
    schema: &'a Schema,
    values: Vec<Value<'a>>,
}

impl<'a> Record<'a> {
    /// Fields past the last value are [missing](Value::Missing).
    ///
    /// # Panics
    /// If there are more values than fields.
    pub fn new(schema: &'a Schema, mut values: Vec<Value<'a>>) -> Self {
        assert!(values.len() <= schema.fields.len(), "a value has no field");
        values.resize(schema.fields.len(), Value::Missing);
        Self { schema, values }
    }

    pub fn fields(&self) -> impl Iterator<Item = (&Field, &Value<'a>)> {
        self.schema.fields.iter().zip(&self.values)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::String(text.into())
    }
}
