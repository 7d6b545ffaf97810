//! The crate's tests, through its public interface.

mod dates;
mod errors;
mod manual;
mod parameters;
mod templates;

use std::{borrow::Cow, path::PathBuf};

use indexmap::IndexMap;
use jiff::{Timestamp, tz::TimeZone};
use millrace_expression::{Dialect, Environment, Scope, Template};

/// Attributes in a fixed order, one value of state and a clock that stands still.
#[derive(Default)]
struct Fixture(IndexMap<String, String>);

impl Scope for Fixture {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.0.get(name).map(Cow::from)
    }

    fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn state(&self, key: &str) -> Option<Cow<'_, str>> {
        (key == "total").then_some("41".into())
    }

    fn now(&self) -> Timestamp {
        Timestamp::constant(1_709_622_489, 45_000_000)
    }
}

fn utc(dialect: Dialect) -> Environment {
    Environment { dialect, zone: TimeZone::UTC, ..Environment::default() }
}

fn repository_path(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../..", path].iter().collect()
}

fn attributes(pairs: &[(&str, &str)]) -> Fixture {
    Fixture(pairs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect())
}

fn compile(text: &str) -> Template {
    Template::compile(text, &utc(Dialect::V2)).unwrap_or_else(|error| panic!("{}", error.render(text)))
}

/// The value, or the message of the failure.
fn evaluate(text: &str, pairs: &[(&str, &str)]) -> String {
    compile(text).evaluate(&attributes(pairs)).map_or_else(|error| error.to_string(), String::from)
}
