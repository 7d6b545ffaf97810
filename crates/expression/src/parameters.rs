//! `#{name}` references in property values.
//!
//! Whether a property may refer to a sensitive parameter is the caller's rule to check, with [`references`].

use std::ops::Range;

use indexmap::IndexSet;

use crate::{Environment, syntax::expression_ranges};

/// A reference to a parameter that the context does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the parameter '{name}' is not defined")]
pub struct UndefinedParameter {
    pub name: String,
}

/// The parameters that `text` refers to, inside expressions too, once each and in order of appearance.
pub fn references(text: &str, expressions_allowed: bool) -> Vec<String> {
    // Double quotes around a name are the Expression Language's, so they count only where it is allowed.
    let names = marks(text, false).into_iter().filter_map(|mark| mark.name);
    let names: IndexSet<_> = names.map(|name| if expressions_allowed { unquote(name, '"') } else { name }).collect();
    names.into_iter().map(str::to_owned).collect()
}

/// Replaces references with their values and `##` before a brace with `#`. The result is `None` when `text` is
/// nothing but references to parameters without a value. If expressions are allowed, references inside `${…}` stay,
/// though they too must be defined.
pub fn substitute(
    text: &str,
    environment: &Environment,
    expressions_allowed: bool,
) -> Result<Option<String>, UndefinedParameter> {
    let parameter =
        |name: &str| environment.parameters.get(name).ok_or_else(|| UndefinedParameter { name: name.into() });
    references(text, expressions_allowed).iter().try_for_each(|name| parameter(name).map(drop))?;
    replace(text, expressions_allowed, |name| Ok(parameter(name)?.value.as_deref()))
}

pub(crate) fn replace<'v, E>(
    text: &str,
    skip_expressions: bool,
    value_of: impl Fn(&str) -> Result<Option<&'v str>, E>,
) -> Result<Option<String>, E> {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    let mut has_value = text.is_empty();
    for Mark { hashes, end, name } in marks(text, skip_expressions) {
        out.push_str(&text[copied..hashes.start]);
        out.push_str(&text[hashes.start..][..hashes.len() / 2]);
        if let Some(name) = name {
            let value = value_of(name)?;
            has_value |= value.is_some();
            out.push_str(value.unwrap_or_default());
        } else {
            out.push_str(&text[hashes.end..end]);
        }
        copied = end;
    }
    out.push_str(&text[copied..]);
    Ok((has_value || !out.is_empty()).then_some(out))
}

/// A run of `#` and the braces that follow it.
struct Mark<'a> {
    hashes: Range<usize>,
    end: usize,
    /// `None` when an even run of `#` escapes the braces.
    name: Option<&'a str>,
}

fn marks(text: &str, skip_expressions: bool) -> Vec<Mark<'_>> {
    let expressions = if skip_expressions { expression_ranges(text) } else { Vec::new() };
    let mut expressions = expressions.into_iter().peekable();
    let mut marks = Vec::new();
    // The next `}` and the next `'` are remembered, so that no part of the text is searched twice.
    let (mut at, mut close, mut quote) = (0, 0, 0);
    while let Some(found) = text[at..].find("#{") {
        let brace = at + found + 1;
        while expressions.next_if(|expression| expression.end <= brace).is_some() {}
        if let Some(expression) = expressions.next_if(|expression| expression.contains(&brace)) {
            at = expression.end;
            continue;
        }
        if close < brace {
            let Some(length) = text[brace..].find('}') else { break };
            close = brace + length;
        }
        let hashes = at + text[at..brace].trim_end_matches('#').len()..brace;
        let name = unquote(&text[brace + 1..close], '\'');
        let escaped = hashes.len().is_multiple_of(2);
        let start = brace + 1 + (close - brace - 1 - name.len()) / 2;
        if quote < start {
            quote = text[start..].find('\'').map_or(text.len(), |length| start + length);
        }
        if !escaped && quote < start + name.len() {
            at = brace;
            continue;
        }
        at = close + 1;
        marks.push(Mark { hashes, end: at, name: (!escaped).then_some(name) });
    }
    marks
}

pub(crate) fn unquote(name: &str, quote: char) -> &str {
    name.strip_prefix(quote).and_then(|name| name.strip_suffix(quote)).unwrap_or(name)
}
