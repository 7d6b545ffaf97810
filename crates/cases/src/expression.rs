//! Runs an expression case.

use std::borrow::Cow;

use anyhow::{Context, Result};
use jiff::tz::TimeZone;
use millrace_api::expression::{Dialect, Environment, Scope, Template};
use millrace_flow::NifiVersion;

use crate::format::{Case, Refusal, TextOr, Texts};

/// Attributes in the order of the file, which `allMatchingAttributes` can show.
struct InOrder<'a>(&'a Texts);

impl Scope for InOrder<'_> {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.0.get(name).map(Cow::from)
    }

    fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }
}

fn environment(version: NifiVersion) -> Environment {
    let dialect = if version.is_nifi1() { Dialect::V1 } else { Dialect::V2 };
    Environment { dialect, zone: TimeZone::UTC, ..Environment::default() }
}

pub fn run(case: &Case, version: NifiVersion) -> Result<Vec<String>> {
    let expected = match case.expected()? {
        TextOr::Text(refusal) => Err(*refusal),
        TextOr::Map(outcome) => Ok(outcome.value.as_deref().context("`expect` has no `value`")?),
    };
    let result = match Template::compile(case.expression.as_deref().unwrap_or_default(), &environment(version)) {
        Ok(template) => (template.evaluate(&InOrder(&case.attributes)).map(String::from))
            .map_err(|error| (Refusal::Failed, error.to_string())),
        Err(error) => Err((Refusal::Invalid, error.message)),
    };
    if result.as_deref().map_err(|(refusal, _)| *refusal) == expected {
        return Ok(Vec::new());
    }
    let expected = expected.map_or_else(|refusal| refusal.to_string(), |value| format!("{value:?}"));
    let got = result.map_or_else(|(refusal, cause)| format!("{refusal}: {cause}"), |value| format!("{value:?}"));
    Ok(vec![format!("expected {expected}\n     got {got}")])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Suite;

    fn damage(text: &str, random: &mut fastrand::Rng) -> String {
        const INSERTS: [&str; 14] =
            ["", "é", "😀", "$", "${", "}", "{", "'", "\"", "\\", "#", "-", "[", "99999999999999999"];
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let end = text.ceil_char_boundary(start + random.usize(..3));
        [&text[..start], INSERTS[random.usize(..INSERTS.len())], &text[end..]].concat()
    }

    fn try_damaged(case: &Case, environment: &Environment, random: &mut fastrand::Rng) {
        let expression = case.expression.as_deref().unwrap();
        for round in 0..20 {
            let text = if round % 2 == 0 { damage(expression, random) } else { expression.into() };
            let damaged = case.attributes.iter().map(|(name, value)| (name.clone(), damage(value, random))).collect();
            match Template::compile(&text, environment) {
                Ok(template) => {
                    let written = template.write(&InOrder(&damaged), &mut String::new());
                    assert_eq!(written.is_ok(), template.evaluate(&InOrder(&damaged)).is_ok(), "{text}");
                }
                Err(error) => assert!(text.is_char_boundary(error.offset), "{text}: {error:?}"),
            }
        }
    }

    #[test]
    fn damaged_cases_give_an_answer_or_a_located_error() {
        let (mut random, mut count) = (fastrand::Rng::with_seed(1), 0);
        for suite in Suite::find(concat!(env!("CARGO_MANIFEST_DIR"), "/../../cases/expressions").as_ref()) {
            let file = suite.unwrap().file;
            let environment = environment(file.nifi);
            file.cases.iter().for_each(|case| try_damaged(&case.value, &environment, &mut random));
            count += file.cases.len();
        }
        assert!(count > 1000, "only {count} cases were found");
    }
}
