//! Expressions over several values: `anyAttribute`, `allDelineatedValues` and their kin.

use millrace_regex::Regex;

use crate::{
    EvaluationError,
    call::{Argument, Call},
    error::Result,
    node::{Context, Step, apply},
    text::check_length,
    value::{Outcome, Value},
};

pub(crate) struct Multi {
    pub source: Source,
    /// Applied to each value.
    pub steps: Box<[Step]>,
    pub reduction: Reduction,
}

pub(crate) enum Source {
    Named(Vec<String>),
    Matching(Vec<Regex>),
    /// The text and the regular expression that splits it.
    Delineated(Box<[Argument]>),
}

pub(crate) enum Reduction {
    Any,
    All,
    Count,
    /// Holds the separator.
    Join(Box<[Argument]>),
}

impl Multi {
    pub fn evaluate<'a>(&'a self, context: &Context<'a>) -> Outcome<'a> {
        let mut values = self.source.values(context)?;
        if values.is_empty() {
            values.push(Value::Null);
        }
        let results = values.into_iter().map(|value| apply(value, &self.steps, context));
        match &self.reduction {
            Reduction::Any => decide(results, true),
            Reduction::All => decide(results, false),
            Reduction::Count => {
                results.map(|result| Ok(i64::from(counts(&result?)))).sum::<Result<_>>().map(Value::Whole)
            }
            Reduction::Join(arguments) => {
                let separator = Call { arguments, context }.text(0)?;
                let mut joined = String::new();
                for (index, result) in results.enumerate() {
                    joined.push_str(if index == 0 { "" } else { separator.as_deref().unwrap_or("null") });
                    result?.write(&mut joined);
                    check_length(joined.len())?;
                }
                Value::built(joined)
            }
        }
    }
}

pub(crate) fn counts(value: &Value<'_>) -> bool {
    !matches!(value, Value::Null | Value::Boolean(false))
}

/// Stops at the first result that equals `decisive`. A null makes the answer false if it comes first, else is skipped.
fn decide<'a>(results: impl Iterator<Item = Outcome<'a>>, decisive: bool) -> Outcome<'a> {
    for (index, result) in results.enumerate() {
        match result?.boolean() {
            None if index == 0 => return Ok(false.into()),
            Some(result) if result == decisive => return Ok(decisive.into()),
            _ => {}
        }
    }
    Ok((!decisive).into())
}

impl Source {
    fn values<'a>(&'a self, context: &Context<'a>) -> Result<Vec<Value<'a>>> {
        match self {
            Self::Named(names) => names.iter().map(|name| context.lookup(name)).collect(),
            Self::Matching(patterns) => {
                let names = context.scope.names();
                let mut values = Vec::new();
                for (pattern, name) in patterns.iter().flat_map(|pattern| names.iter().map(move |name| (pattern, name)))
                {
                    if pattern.matches(name).map_err(EvaluationError::new)? {
                        values.push(context.lookup(name)?);
                    }
                }
                Ok(values)
            }
            Self::Delineated(arguments) => {
                let call = Call { arguments, context };
                let Some(text) = call.text(0)? else { return Ok(Vec::new()) };
                let Some(delimiter) = call.prepared::<Regex>(1)? else { return Ok(Vec::new()) };
                delimiter.split(&text, 0).map_err(EvaluationError::new)?.into_iter().map(Value::built).collect()
            }
        }
    }
}
