//! Decides whether a value passes the condition inside `[?( )]`.

use std::cmp::Ordering;

use millrace_regex::Regex;

use super::walk::{Select, Walk};
use super::{Path, Step};
use crate::error::SelectError;
use crate::value::Value;
use crate::{number, string};

#[derive(Debug)]
pub(crate) enum Filter {
    Any(Vec<Filter>),
    All(Vec<Filter>),
    Not(Box<Filter>),
    /// NiFi runs this path on the item, even when it starts with `$`.
    Exists(Path),
    Compare(Operand, Operator, Operand),
}

#[derive(Debug)]
pub(crate) enum Operand {
    Item(Path),
    Root(Path),
    Literal(Value<'static>),
    Pattern(Regex),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Operator {
    Equal {
        same_kind: bool,
        negated: bool,
    },
    Order(fn(Ordering) -> bool),
    Matches,
    In {
        negated: bool,
    },
    Contains,
    SubsetOf,
    AnyOf,
    NoneOf,
    Size,
    Empty,
    Exists,
    /// Parses, but needs an operand that the text of a path cannot express, and so rejects every item.
    Unusable,
}

impl Operator {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "==" | "!=" | "===" | "!==" => Self::Equal { same_kind: name.len() == 3, negated: name.starts_with('!') },
            "<" => Self::Order(Ordering::is_lt),
            "<=" => Self::Order(Ordering::is_le),
            ">" => Self::Order(Ordering::is_gt),
            ">=" => Self::Order(Ordering::is_ge),
            "=~" => Self::Matches,
            "in" => Self::In { negated: false },
            "nin" => Self::In { negated: true },
            "contains" => Self::Contains,
            "subsetof" => Self::SubsetOf,
            "anyof" => Self::AnyOf,
            "noneof" => Self::NoneOf,
            "size" => Self::Size,
            "empty" => Self::Empty,
            "exists" => Self::Exists,
            "all" | "type" | "matches" => Self::Unusable,
            _ => return None,
        })
    }

    /// An operand is `None` when its path is not found.
    fn apply(self, left: Option<&Value>, right: Option<&Value>) -> Select<bool> {
        use Value::{Array, Bool, Number, Object, Text};
        let has = |list: &[Value], wanted: &Value| list.iter().any(|element| loosely_equal(wanted, element));
        Ok(match (self, left, right) {
            (Self::Equal { same_kind, negated }, ..) => {
                let equal = left.zip(right).is_some_and(|(left, right)| {
                    if same_kind && !matches!((left, right), (Number(_), Number(_))) {
                        identical(left, right)
                    } else {
                        loosely_equal(left, right)
                    }
                });
                equal != negated
            }
            (Self::Order(accepts), Some(Number(left)), Some(Number(right))) => {
                number::compare(left, right).is_some_and(accepts)
            }
            (Self::Order(accepts), Some(Text(left)), Some(Text(right))) => accepts(order_text(left, right)),
            (Self::In { negated }, _, Some(list @ (Array(_) | Object(_)))) => {
                left.is_some_and(|wanted| has(list.elements(), wanted)) != negated
            }
            (Self::Contains, Some(Text(text)), Some(Text(part))) => {
                string::unescape(text).zip(string::unescape(part)).is_some_and(|(text, part)| text.contains(&*part))
            }
            (Self::Contains, Some(Array(list)), Some(wanted)) => has(list, wanted),
            (Self::SubsetOf, Some(Array(left)), Some(Array(right))) => left.iter().all(|wanted| has(right, wanted)),
            (Self::AnyOf, Some(Array(left)), Some(Array(right))) => left.iter().any(|wanted| has(right, wanted)),
            (Self::NoneOf, Some(Array(left)), Some(Array(right))) => !left.iter().any(|wanted| has(right, wanted)),
            (Self::SubsetOf | Self::AnyOf | Self::NoneOf, _, Some(Object(_)))
            | (Self::SubsetOf | Self::AnyOf | Self::NoneOf, Some(Object(_)), Some(Array(_))) => false,
            (Self::Size, Some(Text(text)), Some(size)) => is_size(size, string::utf16_length(text)),
            (Self::Size, Some(Array(list)), Some(size)) => is_size(size, list.len()),
            (Self::Empty, Some(Text(text)), Some(Bool(empty))) => text.is_empty() == *empty,
            (Self::Empty, Some(container @ (Array(_) | Object(_))), Some(Bool(empty))) => {
                container.children().next().is_none() == *empty
            }
            (Self::Exists, Some(Bool(left)), Some(Bool(right))) => left == right,
            (Self::Empty, Some(Text(_) | Array(_) | Object(_)), _)
            | (Self::In { .. } | Self::SubsetOf | Self::AnyOf | Self::NoneOf | Self::Exists | Self::Unusable, ..) => {
                return Err(SelectError::WrongKind);
            }
            (Self::Order(_) | Self::Matches | Self::Contains | Self::Size | Self::Empty, ..) => false,
        })
    }
}

impl Filter {
    /// An operator that meets the wrong kind of value rejects the item outright, even under a negation.
    pub(super) fn accepts<'a>(&self, item: &Value<'a>, walk: Walk<'_, 'a>) -> Select<bool> {
        match self.holds(item, walk) {
            Err(SelectError::WrongKind | SelectError::UnknownFunction(_)) => Ok(false),
            outcome => outcome,
        }
    }

    fn holds<'a>(&self, item: &Value<'a>, walk: Walk<'_, 'a>) -> Select<bool> {
        match self {
            Self::Any(terms) | Self::All(terms) => {
                let decisive = matches!(self, Self::Any(_));
                for term in terms {
                    if term.holds(item, walk)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            Self::Not(filter) => filter.holds(item, walk).map(|holds| !holds),
            Self::Exists(path) => found(walk.requiring_names().select(path, item)).map(|value| value.is_some()),
            Self::Compare(Operand::Pattern(pattern), Operator::Matches, subject)
            | Self::Compare(subject, Operator::Matches, Operand::Pattern(pattern)) => {
                matches(pattern, subject.value(item, walk)?.as_ref())
            }
            Self::Compare(left, operator, right) => {
                operator.apply(left.value(item, walk)?.as_ref(), right.value(item, walk)?.as_ref())
            }
        }
    }

    pub(super) fn reads_root(&self) -> bool {
        match self {
            Self::Any(terms) | Self::All(terms) => terms.iter().any(Self::reads_root),
            Self::Not(filter) => filter.reads_root(),
            Self::Exists(path) => path.steps.iter().any(Step::reads_root),
            Self::Compare(left, _, right) => [left, right].iter().any(|operand| match operand {
                Operand::Root(_) => true,
                Operand::Item(path) => path.steps.iter().any(Step::reads_root),
                Operand::Literal(_) | Operand::Pattern(_) => false,
            }),
        }
    }
}

impl Operand {
    fn value<'a>(&self, item: &Value<'a>, walk: Walk<'_, 'a>) -> Select<Option<Value<'a>>> {
        match self {
            Self::Item(path) => found(walk.select(path, item)),
            Self::Root(path) => found(walk.select_from_root(path)),
            Self::Literal(value) => Ok(Some(value.clone())),
            Self::Pattern(_) => Ok(None),
        }
    }
}

fn found(selected: Select<Value>) -> Select<Option<Value>> {
    match selected {
        Err(SelectError::NotFound) => Ok(None),
        other => other.map(Some),
    }
}

/// An array matches if any element does. What has no text of its own is matched as the empty string.
fn matches(pattern: &Regex, subject: Option<&Value>) -> Select<bool> {
    let candidates = match subject {
        Some(Value::Array(elements)) => elements,
        other => std::slice::from_ref(other.unwrap_or(&Value::Null)),
    };
    for candidate in candidates {
        let text = match candidate {
            Value::Null | Value::Array(_) | Value::Object(_) => "".into(),
            scalar => scalar.to_plain().ok_or(SelectError::LoneSurrogate)?,
        };
        if pattern.matches(&text).map_err(|error| SelectError::Pattern(error.to_string().into()))? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_size(size: &Value, length: usize) -> bool {
    size.as_double().is_some_and(|size| size.trunc() == length as f64)
}

/// Where a number meets a string, the left side decides how they are compared.
fn loosely_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right) | Value::Text(right)) => {
            number::compare(left, right) == Some(Ordering::Equal)
        }
        (Value::Text(left), Value::Number(right)) => left == right,
        _ => identical(left, right),
    }
}

fn identical(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Null, Value::Null) => true,
        (Value::Bool(left), Value::Bool(right)) => left == right,
        (Value::Number(left), Value::Number(right)) | (Value::Text(left), Value::Text(right)) => left == right,
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right.iter()).all(|(left, right)| identical(left, right))
        }
        (Value::Object(left), Value::Object(right)) if left.len() == right.len() => {
            let right: foldhash::HashMap<_, _> = right.iter().map(|(name, value)| (&**name, value)).collect();
            left.iter().all(|(name, value)| right.get(&**name).is_some_and(|other| identical(value, other)))
        }
        _ => false,
    }
}

fn order_text(left: &str, right: &str) -> Ordering {
    let plain = |text: &str| text.is_ascii() && !text.contains('\\');
    if plain(left) && plain(right) {
        left.cmp(right)
    } else {
        string::utf16_units(left).cmp(&string::utf16_units(right))
    }
}
