//! The functions that can end a path, such as `length()` and `sum()`.

use super::walk::{Select, Walk};
use super::{Path, Step};
use crate::error::SelectError;
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct Call {
    pub(super) function: Function,
    pub(super) arguments: Vec<Argument>,
}

#[derive(Debug)]
pub(super) enum Argument {
    /// Runs on the whole document, even when it starts with `@`.
    Path(Path),
    Literal(Value<'static>),
}

#[derive(Debug, Clone)]
pub(super) enum Function {
    /// Of the numbers in the array and the arguments.
    Statistic(fn(&[f64]) -> f64),
    Length,
    Keys,
    Concat,
    Append,
    Element(isize),
    Index,
    /// NiFi finds this out only when the path runs, and a flow that never reaches it must still start.
    Unknown(Box<str>),
}

impl Function {
    pub fn named(name: &str) -> Self {
        match name {
            "min" => Self::Statistic(|numbers| numbers.iter().copied().fold(f64::INFINITY, f64::min)),
            "max" => Self::Statistic(|numbers| numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max)),
            "sum" => Self::Statistic(sum),
            "avg" => Self::Statistic(|numbers| sum(numbers) / numbers.len() as f64),
            "stddev" => Self::Statistic(standard_deviation),
            "length" | "size" => Self::Length,
            "keys" => Self::Keys,
            "concat" => Self::Concat,
            "append" => Self::Append,
            "first" => Self::Element(0),
            "last" => Self::Element(-1),
            "index" => Self::Index,
            _ => Self::Unknown(name.into()),
        }
    }
}

fn sum(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |sum, number| sum + number)
}

/// From the sum of squares, because another formula would give other last digits than NiFi.
fn standard_deviation(numbers: &[f64]) -> f64 {
    let (count, sum) = (numbers.len() as f64, sum(numbers));
    let squares: f64 = numbers.iter().map(|number| number * number).sum();
    (squares / count - sum * sum / count / count).max(0.0).sqrt()
}

impl Call {
    pub(super) fn reads_root(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument, Argument::Path(_)))
    }

    /// `alone` says that the result is the path's whole result, not one in a list.
    pub(super) fn apply<'a>(&self, subject: &Value<'a>, alone: bool, walk: Walk<'_, 'a>) -> Select<Value<'a>> {
        let arguments = self.arguments.iter().map(|argument| match argument {
            Argument::Path(path) => walk.select_from_root(path),
            Argument::Literal(value) => Ok(value.clone()),
        });
        let arguments = arguments.collect::<Select<Vec<_>>>()?;
        let spread = arguments.iter().flat_map(|argument| match argument {
            Value::Array(elements) => elements,
            single => std::slice::from_ref(single),
        });
        match &self.function {
            Function::Statistic(statistic) => {
                let numbers: Vec<_> = subject.elements().iter().chain(spread).filter_map(Value::as_double).collect();
                if numbers.is_empty() { Err(SelectError::NoValues) } else { Ok(Value::double(statistic(&numbers))) }
            }
            Function::Length => Ok(self.length(subject, arguments.first())),
            Function::Keys => Ok(keys(subject, alone)),
            Function::Concat => {
                let strings = subject.elements().iter().filter(|element| matches!(element, Value::Text(_)));
                let parts = strings.chain(spread.filter(|value| !matches!(value, Value::Null)));
                Ok(Value::Text(parts.map(java_text).collect::<String>().into()))
            }
            Function::Append => Ok(match subject {
                Value::Array(elements) => Value::Array(elements.iter().chain(&arguments).cloned().collect()),
                other => other.clone(),
            }),
            Function::Element(index) => element(subject, *index),
            Function::Index => {
                element(subject, spread.filter_map(Value::as_double).next().ok_or(SelectError::NoValues)? as isize)
            }
            Function::Unknown(name) => Err(SelectError::UnknownFunction(name.clone())),
        }
    }

    /// Given an indefinite path, counts what all its matches hold, so `$..book.length()` is the number of books.
    fn length<'a>(&self, subject: &Value<'a>, argument: Option<&Value<'a>>) -> Value<'a> {
        let measured = argument.unwrap_or(subject);
        match self.arguments.first() {
            Some(Argument::Path(path)) if !path.definite && !matches!(path.steps.last(), Some(Step::Call(_))) => {
                Value::whole(measured.children().map(|found| found.children().count()).sum::<usize>())
            }
            _ if measured.is_container() => Value::whole(measured.children().count()),
            _ => Value::Null,
        }
    }
}

/// NiFi prints the names as JSON only within a list; alone they are the text `[a, b]`.
fn keys<'a>(subject: &Value<'a>, alone: bool) -> Value<'a> {
    let Value::Object(members) = subject else { return Value::Null };
    let names = Value::Array(members.iter().map(|(name, _)| Value::Text(name.clone())).collect());
    if alone { Value::Text(java_text(&names).into()) } else { names }
}

fn element<'a>(subject: &Value<'a>, index: isize) -> Select<Value<'a>> {
    super::walk::element(subject.elements(), index).cloned().ok_or(SelectError::NoValues)
}

/// How Java's lists and maps print themselves, in the spelling that `Value::Text` holds.
fn java_text(value: &Value) -> String {
    match value {
        Value::Text(text) => text.to_string(),
        Value::Array(elements) => format!("[{}]", elements.iter().map(java_text).collect::<Vec<_>>().join(", ")),
        Value::Object(members) => {
            let members: Vec<_> = members.iter().map(|(name, value)| format!("{name}={}", java_text(value))).collect();
            format!("{{{}}}", members.join(", "))
        }
        _ => value.to_json(),
    }
}
