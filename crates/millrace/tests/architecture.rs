//! What each crate never depends on, directly or through another of ours.

use std::{
    collections::{BTreeMap, BTreeSet},
    process::Command,
};

use serde_json::Value;

use crate::support::repository;

const COMPONENTS: &str = "millrace-components-*";
const HTTP: &[&str] = &["hyper*", "http*", "axum*", "reqwest"];
const FILE_FORMATS: &[&str] = &["serde_json", "serde-saphyr", "quick-xml", "roxmltree", "toml"];
const ANYTHING_THAT_RUNS: &[&str] = &["millrace-api", "millrace-engine", "millrace-store", "tokio", COMPONENTS];
const IO: &[&str] = &["millrace-api", "millrace-flowfile", "millrace-store", "tokio"];

/// Each crate of the workspace, with what it needs to build. Tests may use more.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(repository("")).output();
    let metadata: Value = serde_json::from_slice(&output.expect("cargo runs").stdout).expect("cargo prints JSON");
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
    let name = |item: &Value| item["name"].as_str().unwrap_or_default().to_owned();
    let needs = |package: &Value| items(&package["dependencies"]).filter(|need| need["kind"] != "dev");
    items(&metadata["packages"])
        .map(|package| (name(&package), needs(&package).map(|need| name(&need)).collect()))
        .collect()
}

fn fits(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(name == pattern, |prefix| name.starts_with(prefix))
}

#[test]
fn layers_depend_only_downwards() {
    let rules: [(&str, &[&[&str]]); _] = [
        ("millrace-server", &[&[COMPONENTS, "millrace-web"]]),
        ("millrace-control", &[&[COMPONENTS], HTTP]),
        ("millrace-engine", &[&[COMPONENTS], HTTP]),
        (COMPONENTS, &[&["millrace-engine", "millrace-store"]]),
        ("millrace-services", &[&[COMPONENTS, "millrace-engine", "millrace-store"]]),
        ("millrace-flow", &[ANYTHING_THAT_RUNS]),
        ("millrace-store", &[&[COMPONENTS, "millrace-engine", "millrace-flow"]]),
        ("millrace-api", &[&["millrace-engine", "millrace-store"]]),
        ("millrace-macros", &[&["millrace-*"]]),
        ("millrace-expression", &[IO, HTTP]),
        ("millrace-record", &[IO, HTTP]),
    ];
    let direct = dependencies();
    for (pattern, forbidden) in rules {
        let crates: Vec<_> = direct.keys().filter(|name| fits(pattern, name)).collect();
        assert!(!crates.is_empty(), "no crate is called {pattern}");
        for name in crates {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![name]);
            while let Some(next) = pending.pop() {
                pending.extend(direct.get(next).into_iter().flatten().filter(|need| reached.insert(*need)));
            }
            reached.retain(|need| forbidden.concat().iter().any(|pattern| fits(pattern, need)));
            assert!(reached.is_empty(), "{name} depends on {reached:?}");
        }
    }
    let formats: Vec<_> =
        direct["millrace-engine"].iter().filter(|need| FILE_FORMATS.contains(&need.as_str())).collect();
    assert!(formats.is_empty(), "the engine reads {formats:?}");
    assert!(!direct["millrace-server"].contains(&"millrace-store".into()), "the server goes round `control`");
}

#[test]
fn only_the_program_links_components() {
    let mut users = dependencies();
    users.retain(|name, needs| !fits(COMPONENTS, name) && needs.iter().any(|need| fits(COMPONENTS, need)));
    assert_eq!(Vec::from_iter(users.keys()), ["millrace"]);
}
