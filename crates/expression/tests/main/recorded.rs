//! Runs the cases that were recorded on NiFi.

use std::{error::Error, fs};

use millrace_expression::{Dialect, Template};
use serde::Deserialize;

use crate::{Fixture, repository_path, utc};

#[derive(Deserialize)]
struct Recording {
    nifi: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    expression: String,
    #[serde(default)]
    attributes: Fixture,
    expect: Expected,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Expected {
    Value {
        value: String,
    },
    /// `invalid` or `failed`.
    Refusal(String),
}

fn mismatch(case: &Case, dialect: Dialect) -> Option<String> {
    let result = Template::compile(&case.expression, &utc(dialect))
        .map_err(|error| ("invalid", error.message))
        .and_then(|template| {
            template.evaluate(&case.attributes).map(String::from).map_err(|error| ("failed", error.to_string()))
        });
    let agrees = match (&result, &case.expect) {
        (Ok(result), Expected::Value { value }) => result == value,
        (Err((kind, _)), Expected::Refusal(expected)) => kind == expected,
        _ => false,
    };
    (!agrees).then(|| {
        format!("{dialect:?} {} {:?}: expected {:?}, got {result:?}", case.expression, case.attributes.0, case.expect)
    })
}

fn recorded_cases() -> Result<Vec<(Dialect, Case)>, Box<dyn Error>> {
    let mut cases = Vec::new();
    for entry in fs::read_dir(repository_path("cases/expressions"))? {
        let recording: Recording = serde_saphyr::from_str(&fs::read_to_string(entry?.path())?)?;
        let dialect = if recording.nifi.starts_with("1.") { Dialect::V1 } else { Dialect::V2 };
        cases.extend(recording.cases.into_iter().map(|case| (dialect, case)));
    }
    assert!(cases.len() > 1000, "only {} cases were found", cases.len());
    Ok(cases)
}

#[test]
fn expressions_give_what_nifi_gave() {
    let cases = recorded_cases().unwrap();
    let mismatches: Vec<_> = cases.iter().filter_map(|(dialect, case)| mismatch(case, *dialect)).collect();
    assert!(mismatches.is_empty(), "{} of {} cases differ:\n{}", mismatches.len(), cases.len(), mismatches.join("\n"));
}

fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    const INSERTS: [&str; 14] =
        ["", "é", "😀", "$", "${", "}", "{", "'", "\"", "\\", "#", "-", "[", "99999999999999999"];
    let start = text.floor_char_boundary(random.usize(..=text.len()));
    let end = text.ceil_char_boundary(start + random.usize(..3));
    [&text[..start], INSERTS[random.usize(..INSERTS.len())], &text[end..]].concat()
}

#[test]
fn damaged_cases_give_an_answer_or_a_located_error() {
    let mut random = fastrand::Rng::with_seed(1);
    for (dialect, case) in recorded_cases().unwrap() {
        for round in 0..20 {
            let text = if round % 2 == 0 { damage(&case.expression, &mut random) } else { case.expression.clone() };
            let damaged = case.attributes.0.iter().map(|(name, value)| (name.clone(), damage(value, &mut random)));
            let attributes = Fixture(damaged.collect());
            match Template::compile(&text, &utc(dialect)) {
                Ok(template) => {
                    let written = template.write(&attributes, &mut String::new());
                    assert_eq!(written.is_ok(), template.evaluate(&attributes).is_ok(), "{text}");
                }
                Err(error) => assert!(text.is_char_boundary(error.offset), "{text}: {error:?}"),
            }
        }
    }
}
