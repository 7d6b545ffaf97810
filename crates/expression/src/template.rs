//! A whole property value: literal text with expressions in it.

use std::{borrow::Cow, ops::Range, sync::Arc};

use crate::{Environment, EvaluationError, Scope, SyntaxError};

/// A compiled property value.
#[derive(Clone, Debug)]
pub struct Template(Arc<(String, Vec<Range<usize>>)>);

pub(crate) fn expression_ranges(text: &str) -> Vec<Range<usize>> {
    text.match_indices("${").filter_map(|(at, _)| Some(at..at + text[at..].find('}')? + 1)).collect()
}

impl Template {
    /// Compiles a property value whose parameters have been substituted.
    pub fn compile(text: &str, _environment: &Environment) -> Result<Self, SyntaxError> {
        let ranges = expression_ranges(text);
        for range in &ranges {
            if let Some(at) = text[range.start + 2..range.end].find([':', '(', '{']) {
                return Err(SyntaxError::new(range.start + 2 + at, "unknown function"));
            }
        }
        Ok(Self(Arc::new((text.into(), ranges))))
    }

    pub fn source(&self) -> &str {
        &self.0.0
    }

    /// The value, if it is the same for every scope.
    pub fn constant(&self) -> Option<&str> {
        self.0.1.is_empty().then(|| self.source())
    }

    pub fn evaluate<'a>(&'a self, scope: &'a dyn Scope) -> Result<Cow<'a, str>, EvaluationError> {
        let mut out = String::new();
        self.write(scope, &mut out)?;
        Ok(out.into())
    }

    /// Appends the value to `out`.
    pub fn write(&self, scope: &dyn Scope, out: &mut String) -> Result<(), EvaluationError> {
        self.write_escaped(scope, out, &|text, out| out.push_str(text))
    }

    /// Appends the value to `out`, passing each expression's result, but no literal text, through `escape`.
    pub fn write_escaped(
        &self,
        scope: &dyn Scope,
        out: &mut String,
        escape: &dyn Fn(&str, &mut String),
    ) -> Result<(), EvaluationError> {
        let mut at = 0;
        for (range, name) in self.0.1.iter().zip(self.attribute_names()) {
            out.push_str(&self.source()[at..range.start]);
            escape(&scope.get(name).unwrap_or_default(), out);
            at = range.end;
        }
        out.push_str(self.source().get(at..).ok_or_else(|| EvaluationError::new("bad range"))?);
        Ok(())
    }

    /// Whether the value is `true`, in any case and with any surrounding space.
    pub fn test(&self, scope: &dyn Scope) -> Result<bool, EvaluationError> {
        Ok(self.evaluate(scope)?.trim().eq_ignore_ascii_case("true"))
    }

    /// Whether the text is one expression with nothing around it.
    pub fn is_single_expression(&self) -> bool {
        self.0.1.first() == Some(&(0..self.source().len()))
    }

    /// Whether the text is one expression whose last function gives a Boolean.
    pub fn is_boolean(&self) -> bool {
        false
    }

    /// The names that are read, as far as they are known without evaluating.
    pub fn attribute_names(&self) -> Vec<&str> {
        self.0.1.iter().map(|range| &self.source()[range.start + 2..range.end - 1]).collect()
    }
}
