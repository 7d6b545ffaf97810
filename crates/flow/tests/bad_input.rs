//! Broken files get a place and a cause.

use crate::support::*;

#[test]
fn all_of_a_yaml_flows_problems_are_reported_together() {
    let text = "\
parameter-context: prod
services:
  tls: {type: StandardSSLContextService}
processors:
  fetch:
    type: GetFiles
    concurent-tasks: 2
    retry-count: many
  call:
    type: InvokeHTTP
    state: paused
    properties:
      SSL Context Service: tsl
      Body: {a: b}
      Nothing:
  untyped: {}
groups:
  a/b: {}
  inner: {outputs: [out]}
funnels: [call, join]
connections:
  - fetch -> innre
  - fetch -> inner
  - fetch -> inner/out
  - join [success] -> fetch
  - fetch to join
";
    let expected = "\
f:1:20: unknown parameter context `prod`
f:6:11: unknown type `GetFiles`; did you mean `GetFile`?
f:7:5: unknown key `concurent-tasks`; did you mean `concurrent-tasks`?
f:8:18: `retry-count`: expected a whole number from 0 up, found `many`
f:11:12: `state`: expected one of stopped, running, disabled, found `paused`
f:13:28: unknown service `tsl`; did you mean `tls`?
f:14:13: expected text, found a map; if it is meant as text, put it in quotes
f:15:7: `Nothing` has no value; write \"\" for empty text
f:16:3: `type` is missing
f:18:3: a key cannot contain `/`; a `name` under it can
f:20:11: this group has two things called `call`
f:22:5: unknown destination `innre`; did you mean `inner`?
f:23:5: `inner` is a group; name a port, as `inner/PORT`
f:24:5: the port `inner/out` can only be a source here
f:25:5: `join` is not a processor, so it has no relationships
f:26:5: expected `SOURCE [RELATIONSHIP, ...] -> DESTINATION`, found `fetch to join`";
    assert_eq!(error(text), expected);
}

#[test]
fn all_of_a_nifi_flows_problems_are_reported_together() {
    let json =
        fixture("definition.json").replace("Count\": 2", "Count\": -2").replace("{\"id\": \"far\"}", "{\"id\": \"x\"}");
    let expected = "\
f:16:7: `concurrentlySchedulableTaskCount`: expected a whole number from 0 up, found `-2`
f:41:70: the destination of this connection, `x`, is not in its group";
    assert_eq!(error(json), expected);
    let xml = fixture("flow.xml").replace("<id>funnel</id>", "<id>in</id>");
    assert!(error(xml).starts_with("f:31:7: two things in this group have the id `in`\nf:33:"));
}

#[test]
fn each_kind_of_broken_file_names_its_cause() {
    for (bytes, expected) in [
        (&b""[..], "f: the file is empty"),
        (b"{\"a\": 1}", "f: this is neither"),
        (b"<html/>", "f: this is neither"),
        (b"{\"flowContents\": {\n  \"name\": 1,}}", "f:2:13: not valid JSON: trailing comma"),
        (b"<template>\n<a></b>", "f:2:4: not valid XML: expected `</a>`"),
        (b"<template>&secret;</template>", "f:1:11: not valid XML"),
        (b"<!DOCTYPE t [<!ENTITY e SYSTEM 'e.txt'>]><template>&e;</template>", "f:1:1: a flow may not have a DOCTYPE"),
        (b"name: caf\xe9", "f:1:10: this is not UTF-8"),
        (b"\x1f\x8b\x08", "f: cannot unpack it"),
        (b"processors:\n  a: [\n", "not valid YAML"),
        (b"processors:\n  a: {}\n  a: {}", "f:3:3: `a` appears twice"),
        (b"processors: {}\n---\nprocessors: {}", "f:3:1: a second YAML document"),
        (b"PK\x03\x04\xff", "f: this is a zip archive"),
        (b"<template><a></a", "not found before end of input"),
        (b"// exported\n{\"flowContents\": {}}", "f:1:1: JSON has no comments"),
        (b"variables:\n  a: *.csv", "put a value that starts with `*` in quotes"),
        (b"variables: {a: ${now()}}", "put a value that holds `${` in quotes"),
        ("name:\u{a0}a\ngroups: {}".as_bytes(), "f:1:1: this has a no-break space"),
        ("variables:\n\u{a0}\u{a0}a: b\ngroups: {}".as_bytes(), "f:2:1: this has a no-break space"),
        (b"format: 2", "f:1:9: this release reads only `format: 1`"),
        (b"variables:\n  a: /srv #{b}\ngroups: {}", "f:2:11: YAML reads `#{` as a comment"),
        (b"funnels: [a, b]\nlayout: {/a: {id: x}, /b: {id: x}}\ngroups: {}", "f:1:14: the layout gives `/b` the id"),
    ] {
        assert!(error(bytes).contains(expected), "{}", error(bytes));
    }
}

#[test]
fn a_nifi_file_that_is_cut_off_is_refused() {
    for name in ["definition.json", "flow.xml", "template.xml"] {
        let text = fixture(name);
        for length in (0..text.trim_end().len()).step_by(7) {
            assert!(try_open(&text.as_bytes()[..length], None).is_err(), "{name} at {length}");
        }
    }
}

#[test]
fn a_no_break_space_in_quotes_is_kept() {
    assert_survives(&flow("variables: {a: \"b:\u{a0}c\", \"d:\u{a0}\": e}\ngroups: {}"));
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["{\"a\":", "<a>", "- ", "[", "? "] {
        let message = error(opening.repeat(100_000));
        assert!(message.contains("too deeply") || message.contains("limit"), "{message}");
    }
}

#[test]
fn groups_nest_to_the_limit_in_every_form() {
    let nested = |depth| format!("{}{{}}{}", "{groups: {g: ".repeat(depth), "}}".repeat(depth));
    assert_survives(&flow(nested(50)));
    assert!(error(nested(51)).contains("nested more than 50 deep"));
}

#[test]
fn aliases_cannot_expand_without_bound() {
    let levels: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert!(error(format!("a0: &a0 {}\n{levels}", "x".repeat(1000))).contains("aliases expand to more than"));
}

#[test]
fn unpacking_stops_at_the_limit() {
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut member, &vec![b' '; 1 << 20]).unwrap();
    assert!(error(member.finish().unwrap().repeat(257)).contains("more than the limit of 256 MB"));
}

#[test]
fn a_flood_of_problems_is_counted() {
    let message = error(format!("connections:\n{}", "- x\n".repeat(150)));
    assert_eq!((message.lines().count(), message.lines().last()), (101, Some("f: and 50 more problems")));
}
