//! A small catalogue, and shorthands.

use std::path::{Path, PathBuf};

use millrace_flow::*;

pub fn catalogue() -> Catalogue {
    let named = |name: &str| PropertyInfo { name: name.into(), ..PropertyInfo::default() };
    let secret = |name| PropertyInfo { sensitive: true, ..named(name) };
    let service = |name| PropertyInfo { names_service: true, ..named(name) };
    let default = |name, value: &str| PropertyInfo { default: Some(value.into()), ..named(name) };
    [
        ("processors.standard.GetFile", vec![default("Batch Size", "10"), default("Polling Interval", "30 sec")]),
        ("processors.standard.PutFile", vec![]),
        ("processors.standard.InvokeHTTP", vec![secret("Request Password"), service("SSL Context Service")]),
        ("ssl.StandardSSLContextService", vec![secret("Truststore Password")]),
    ]
    .into_iter()
    .map(|(class, properties)| TypeInfo {
        class: format!("org.apache.nifi.{class}"),
        properties,
        ..TypeInfo::default()
    })
    .collect()
}

pub fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(in_crate("tests/fixtures").join(name)).expect("the fixture exists")
}

pub fn try_open(bytes: impl AsRef<[u8]>, key: Option<&str>) -> Result<Opened, OpenError> {
    open_bytes("f", bytes.as_ref(), OpenOptions { catalogue: &catalogue(), key })
}

#[track_caller]
pub fn flow(bytes: impl AsRef<[u8]>) -> Flow {
    try_open(bytes, None).unwrap_or_else(|error| panic!("{error}")).flow
}

#[track_caller]
pub fn error(bytes: impl AsRef<[u8]>) -> String {
    try_open(bytes, None).expect_err("the file is refused").to_string()
}

pub fn yaml(flow: &Flow, layout: Layout) -> String {
    write_yaml(flow, &catalogue(), layout).text
}

pub fn definition(flow: &Flow, version: &str) -> Export {
    write_definition(flow, &catalogue(), version.parse().expect("a version")).expect("a NiFi 2")
}

pub fn differences(before: &Flow, after: &Flow) -> Vec<String> {
    diff(before, after, &catalogue()).iter().map(ToString::to_string).collect()
}

#[track_caller]
pub fn component<'f>(flow: &'f Flow, name: &str) -> &'f Component {
    flow.components().find(|component| component.name == name).expect("the component exists")
}

/// Checks that YAML and then a flow definition keep the flow's meaning, and with the layout its every field.
#[track_caller]
pub fn assert_survives(original: &Flow) {
    let expected = without_secrets(original, &catalogue()).0;
    for layout in [Layout::Keep, Layout::Omit] {
        let from_yaml = flow(yaml(original, layout));
        assert_eq!(differences(&expected, &from_yaml), [""; 0], "through YAML, {layout:?}");
        let from_definition = flow(definition(&from_yaml, "2.11").text);
        assert_eq!(differences(&expected, &from_definition), [""; 0], "through a definition, {layout:?}");
        assert_same_fields(&from_yaml, &from_definition);
        if layout == Layout::Keep {
            assert_same_fields(&expected, &from_yaml);
        }
    }
}

#[track_caller]
fn assert_same_fields(expected: &Flow, actual: &Flow) {
    let catalogue = catalogue();
    let [expected, actual] = [expected, actual].map(|flow| {
        let mut flow = flow.clone();
        flow.for_each_component_mut(|component| {
            component.original_class.clear();
            component.notes.sort_by(|a, b| a.property.cmp(&b.property));
            let defaults = [("Batch Size", "10"), ("Polling Interval", "30 sec")];
            if component.short_class() == "GetFile" {
                component.properties.retain(|name, value| !defaults.contains(&(name, value)));
            }
        });
        format!("{:#?}", without_secrets(&flow, &catalogue).0)
    });
    assert_eq!(expected.lines().zip(actual.lines()).find(|(expected, actual)| expected != actual), None);
}
