//! The names and types of a record's fields.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub data_type: DataType,
    pub nullable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DataType {
    Boolean,
    Long,
    Double,
    String,
    /// A day of the calendar, which is the same in every zone.
    Date,
    Time,
    Timestamp,
    Array(Box<DataType>),
    Record(Schema),
}

impl Field {
    pub fn required(name: impl Into<String>, data_type: DataType) -> Self {
        Self { name: name.into(), data_type, nullable: false }
    }

    pub fn nullable(name: impl Into<String>, data_type: DataType) -> Self {
        Self { nullable: true, ..Self::required(name, data_type) }
    }
}

impl FromIterator<Field> for Schema {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        Self { fields: fields.into_iter().collect() }
    }
}
