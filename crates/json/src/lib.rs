//! JSON scanning and Jayway-style JsonPath.

use std::borrow::Cow;

/// A compiled JsonPath.
#[derive(Debug, Clone)]
pub struct JsonPath(String);

/// The text is not a JsonPath.
#[derive(Debug, Clone, thiserror::Error)]
#[error("invalid JsonPath: {0}")]
pub struct PathError(String);

/// The text is not JSON.
#[derive(Debug, thiserror::Error)]
#[error("invalid JSON: {0}")]
pub struct JsonError(String);

/// A value that an edit writes. Text stays a JSON string, even when it looks like JSON.
#[derive(Debug, Clone, Copy)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Whole(i64),
    Decimal(f64),
    Text(&'a str),
}

/// A change to every place that a path selects.
#[derive(Debug, Clone, Copy)]
pub enum Edit<'a> {
    /// Replaces the value.
    Set(Scalar<'a>),
    /// Appends to the array.
    Add(Scalar<'a>),
    /// Adds or replaces a member of the object.
    Put { key: &'a str, value: Scalar<'a> },
    /// Removes the value.
    Delete,
}

impl JsonPath {
    pub fn compile(text: &str) -> Result<Self, PathError> {
        Ok(Self(text.to_owned()))
    }

    /// The result of the Expression Language's `jsonPath`: empty when the path selects nothing.
    /// Fails only when `json` is empty or not JSON.
    pub fn read_text<'a>(&self, json: &'a str) -> Result<Cow<'a, str>, JsonError> {
        Err(JsonError(format!("{} cannot be read from {json} yet", self.0)))
    }

    /// The result of `jsonPathSet`, `jsonPathAdd`, `jsonPathPut` or `jsonPathDelete`, including
    /// what they give for a missing path. Fails only when `json` is empty or not JSON.
    pub fn edit_text(&self, json: &str, edit: Edit<'_>) -> Result<String, JsonError> {
        Err(JsonError(format!("{edit:?} cannot be applied to {json} yet")))
    }
}
