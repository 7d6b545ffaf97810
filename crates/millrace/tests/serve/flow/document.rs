//! docs/openapi.json.

use std::{env, fs};

use serde_json::Value;

use crate::support::repository;

#[test]
fn the_openapi_document_is_current() {
    let (file, current) =
        (repository("docs/openapi.json"), millrace_server::openapi().to_pretty_json().unwrap() + "\n");
    if env::var_os("WRITE_OPENAPI").is_some() {
        fs::write(&file, &current).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == current, "run `cargo xtask docs`");
}

#[test]
fn the_openapi_document_defines_all_that_it_names_once() {
    let text = millrace_server::openapi().to_json().unwrap();
    let document: Value = serde_json::from_str(&text).unwrap();
    let named = text.split("\"#/components/schemas/").skip(1).filter_map(|rest| rest.split('"').next());
    assert_eq!(Vec::from_iter(named.filter(|name| document["components"]["schemas"][name].is_null())), [""; 0]);
    let operations =
        document["paths"].as_object().unwrap().values().flat_map(|path| path.as_object().unwrap().values());
    let mut ids: Vec<_> = operations.map(|operation| operation["operationId"].as_str().unwrap()).collect();
    ids.sort_unstable();
    assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None);
}
