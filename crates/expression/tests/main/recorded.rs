//! Runs the cases that were recorded on NiFi.

use std::fs;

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

#[test]
fn expressions_give_what_nifi_gave() {
    let (mut count, mut mismatches) = (0, Vec::new());
    for entry in fs::read_dir(repository_path("cases/expressions")).unwrap() {
        let recording: Recording = serde_saphyr::from_str(&fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap();
        let dialect = if recording.nifi.starts_with("1.") { Dialect::V1 } else { Dialect::V2 };
        count += recording.cases.len();
        mismatches.extend(recording.cases.iter().filter_map(|case| mismatch(case, dialect)));
    }
    assert!(count > 1000, "only {count} cases were found");
    assert!(mismatches.is_empty(), "{} of {count} cases differ:\n{}", mismatches.len(), mismatches.join("\n"));
}
