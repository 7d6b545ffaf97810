//! Functions that take regular expressions.

use std::cell::RefCell;

use millrace_regex::{Groups, MatchError, Regex, Replacement};

use super::{Check, Function, Input};
use crate::{
    EvaluationError,
    call::{Call, Required, share},
    error::{Result, excerpt},
    text::{Text, check_length, is_blank, java_trim},
    value::{Outcome, Value},
};

const REGEX: Input = Input::Prepared(|text, _| share(Regex::new(text)), Check::Early);
pub(crate) const LATE_REGEX: Input = Input::Prepared(|text, _| share(Regex::new(text)), Check::Late);
const MAPPINGS: Input = Input::Prepared(|text, dialect| share(mappings(text, dialect)), Check::Early);

pub(super) const FUNCTIONS: &[Function] = &[
    Function::text_test("find", &[REGEX], |text, call| search(call, |regex| Ok(regex.find(&text)?.is_some()))),
    Function::text_test("matches", &[REGEX], |text, call| search(call, |regex| regex.matches(&text))),
    Function::on_text("replaceFirst", &[LATE_REGEX, Input::Text], |text, call| replace(text, call, 1)),
    Function::on_text("replaceAll", &[LATE_REGEX, Input::Text], |text, call| replace(text, call, usize::MAX)),
    Function::on_text("replaceByPattern", &[MAPPINGS], replace_by_pattern).unreserved(),
];

impl From<MatchError> for EvaluationError {
    fn from(error: MatchError) -> Self {
        Self::new(error)
    }
}

fn search<'a>(call: Call<'a, '_>, found: impl Fn(&Regex) -> Result<bool, MatchError>) -> Outcome<'a> {
    Ok(call.prepared::<Regex>(0)?.map_or(Ok(false), |regex| found(&regex))?.into())
}

fn replace<'a>(text: Text<'a>, call: Call<'a, '_>, limit: usize) -> Outcome<'a> {
    thread_local! {
        static GROUPS: RefCell<Groups> = const { RefCell::new(Groups::new()) };
    }
    let regex = call.prepared::<Regex>(0).required("the regular expression")?;
    let replacement = call.text(1)?;
    let mut replaced = String::new();
    let count = GROUPS.with_borrow_mut(|groups| {
        regex.replace_with(&text, limit, groups, &mut replaced, |groups, out| {
            Replacement::new(Ok(replacement.as_deref()).required("the replacement")?)
                .expand(&regex, &text, groups, out)?;
            check_length(out.len())
        })
    })?;
    if count == 0 { Ok(text.into()) } else { Value::built(replaced) }
}

struct Mapping {
    pattern: Regex,
    replacement: String,
}

/// Reads `pattern:replacement, …`. As in NiFi, a pair with a blank side or a bad pattern is skipped.
fn mappings(text: &str, dialect: crate::Dialect) -> Result<Vec<Mapping>, String> {
    let pairs = text.trim_end_matches(',');
    let mut mappings = Vec::new();
    for pair in pairs.split(',').filter(|_| !pairs.is_empty() && !is_blank(text, dialect)) {
        let mut sides = java_trim(pair).trim_end_matches(':').split(':');
        let (Some(pattern), Some(replacement)) = (sides.next(), sides.next()) else {
            return Err(format!("{} is not a pair of the form pattern:replacement", excerpt(pair)));
        };
        if !is_blank(pattern, dialect) && !is_blank(replacement, dialect) {
            mappings.extend(Regex::new(pattern).map(|pattern| Mapping { pattern, replacement: replacement.into() }));
        }
    }
    Ok(mappings)
}

fn replace_by_pattern<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    for mapping in call.prepared::<Vec<Mapping>>(0)?.as_deref().into_iter().flatten() {
        if mapping.pattern.matches(&text)? {
            return Value::built(&mapping.replacement);
        }
    }
    Ok(text.into())
}
