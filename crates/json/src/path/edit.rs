//! The Expression Language's `jsonPathSet`, `jsonPathAdd`, `jsonPathPut` and `jsonPathDelete`.

use std::ptr;

use foldhash::HashMap;

use super::JsonPath;
use super::walk::Place;
use crate::error::{JsonError, SelectError};
use crate::string;
use crate::value::Value;

/// A value that an edit writes. Text stays a JSON string, even when it looks like JSON.
#[derive(Debug, Clone, Copy)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Whole(i64),
    Decimal(f64),
    Text(&'a str),
}

impl Scalar<'_> {
    fn to_value(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Bool(value) => Value::Bool(value),
            Self::Whole(number) => Value::whole(number),
            Self::Decimal(number) => Value::double(number),
            Self::Text(text) => Value::text(text),
        }
    }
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

impl Edit<'_> {
    fn is_allowed(self, target: &Value, place: Place) -> bool {
        match (self, place) {
            (_, Place::ElementFromEnd | Place::Nowhere) => false,
            (Self::Set(_) | Self::Delete, _) => !matches!(place, Place::Root),
            (_, Place::Members(..)) => false,
            _ if matches!(target, Value::Null) => true,
            (Self::Add(_), _) => matches!(target, Value::Array(_)) && !matches!(place, Place::Element),
            (Self::Put { .. }, _) => matches!(target, Value::Object(_)),
        }
    }
}

impl JsonPath {
    /// The edited document. As in NiFi, an edit that does not suit its target gives empty text, and so does a `Put`
    /// whose path is missing; other edits then change nothing. Fails only when `json` is not one JSON document.
    pub fn edit_text(&self, json: &str, edit: Edit<'_>) -> Result<String, JsonError> {
        let root = Value::parse(json, usize::MAX)?;
        let mut editor = Editor { edit, targets: HashMap::default() };
        let mut allowed = true;
        let walked = self.path().for_each_match(&root, &mut |value, place| {
            allowed &= edit.is_allowed(value, place);
            match place {
                Place::Members(object, names) => editor.targets.insert(address(object), Target::Members(names.into())),
                _ => editor.targets.insert(address(value), Target::Whole),
            };
        });
        let missing = walked == Err(SelectError::NotFound) || (walked.is_ok() && editor.targets.is_empty());
        let edited = match edit {
            Edit::Put { .. } if missing => None,
            _ if missing => Some(root.clone()),
            _ if allowed && walked.is_ok() => editor.apply(&root),
            _ => None,
        };
        Ok(edited.map_or_else(String::new, |document| document.to_json()))
    }
}

/// Identifies a value within its tree.
fn address(value: &Value) -> usize {
    ptr::from_ref(value).addr()
}

enum Target {
    Whole,
    Members(Box<[Box<str>]>),
}

struct Editor<'e> {
    edit: Edit<'e>,
    targets: HashMap<usize, Target>,
}

impl Editor<'_> {
    /// The value with all edits made in and below it; `None` if it is deleted.
    fn apply<'a>(&self, original: &Value<'a>) -> Option<Value<'a>> {
        let value = match original {
            Value::Array(elements) => Value::Array(elements.iter().filter_map(|element| self.apply(element)).collect()),
            Value::Object(members) => Value::Object(
                members.iter().filter_map(|(name, value)| Some((name.clone(), self.apply(value)?))).collect(),
            ),
            scalar => scalar.clone(),
        };
        match self.targets.get(&address(original)) {
            Some(target) => self.change(value, target),
            None => Some(value),
        }
    }

    fn change<'a>(&self, value: Value<'a>, target: &Target) -> Option<Value<'a>> {
        let members = value.members().iter().cloned();
        Some(match (self.edit, target) {
            (Edit::Delete, Target::Whole) => return None,
            (Edit::Delete, Target::Members(names)) => {
                Value::object(members.filter(|member| names.iter().all(|name| member.0 != **name)))
            }
            (Edit::Set(new), Target::Whole) => new.to_value(),
            (Edit::Set(new), Target::Members(names)) => {
                Value::object(members.chain(names.iter().map(|name| (name.to_string().into(), new.to_value()))))
            }
            _ if matches!(value, Value::Null) => Value::Null,
            (Edit::Add(new), _) => Value::Array(value.children().cloned().chain([new.to_value()]).collect()),
            (Edit::Put { key, value }, _) => {
                Value::object(members.chain([(string::escape(key).into(), value.to_value())]))
            }
        })
    }
}
