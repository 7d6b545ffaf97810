//! Our YAML form.

use millrace_flow::*;

use crate::support::*;

const SMALL: &str = "
processors:
  fetch: {type: GetFile, properties: {Batch Size: 10, File Filter: 007, Path Filter: no, Age: 1.10}}
  store: {type: PutFile}
connections:
  - fetch -> store
  - store [failure] -> store
";

#[test]
fn the_manuals_examples_open_and_survive() {
    let manual = std::fs::read_to_string(in_crate("../../docs/flow-files.md")).unwrap();
    let examples: Vec<_> = manual.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(examples.len(), 3);
    examples.into_iter().for_each(|example| assert_survives(&flow(example)));
}

#[test]
fn every_key_survives() {
    let flow = flow(fixture("everything.yaml"));
    let inner = &flow.root.groups[0];
    assert_eq!(component(&flow, "outer user").properties["SSL Context Service"], flow.services[0].component.id);
    assert_eq!(component(&flow, "inner user").properties["SSL Context Service"], inner.services[0].component.id);
    assert_eq!(inner.connections[0].limits.max_count, 5);
    assert_eq!(flow.root.processors[0].component.id, "my-call");
    assert_survives(&flow);
}

#[test]
fn values_are_text_and_defaults_are_left_out() {
    let flow = flow(SMALL);
    assert_eq!(component(&flow, "fetch").properties.values().collect::<Vec<_>>(), ["10", "007", "no", "1.10"]);
    assert!(flow.root.connections[0].relationships.contains("success"));
    assert!(!yaml(&flow, Layout::Omit).contains("Batch Size"));
}

#[test]
fn derived_ids_never_change() {
    let ids = |text: &str| flow(text).root.connections.into_iter().map(|connection| connection.id).collect::<Vec<_>>();
    assert_eq!(ids(SMALL)[0], "b4aaf026-0e72-538a-b0fe-8f180d93495a");
    let edited = format!("name: Other{}", SMALL.replace("[failure]", "[failure, success]").replace("007", "8"));
    assert_eq!(ids(&edited), ids(SMALL));
}

#[test]
fn what_has_no_position_is_laid_out_along_the_flow() {
    let positions = |text: &str| flow(text).root.processors.iter().map(|each| each.position).collect::<Vec<_>>();
    let free = positions(SMALL);
    assert!(free[0].x == free[1].x && free[0].y < free[1].y);
    let partly = positions(&format!("{SMALL}layout:\n  /fetch: {{at: [5, 280]}}"));
    assert!(partly[0] == Position { x: 5.0, y: 280.0 } && partly[1].x > 400.0);
}

#[test]
fn namesakes_keep_their_keys_when_written_again() {
    let processors: String =
        (1..12).map(|n| format!("  p{n}: {{name: Same, type: PutFile, every: {n} sec}}\n")).collect();
    let original = flow(format!("processors:\n{processors}  Same 2: {{type: GetFile}}\n"));
    let written = yaml(&original, Layout::Omit);
    assert_eq!(yaml(&flow(&written), Layout::Omit), written);
    assert_survives(&original);
}

#[test]
fn any_text_survives_anywhere() {
    let pieces =
        ["", " ", "\n", "\t", "\r", "a", "#", "#{", ": ", "- ", "'", "\"", "\\", "->", "[", "/", "\u{85}", "null"];
    let pairs = pieces.iter().flat_map(|a| pieces.map(|b| format!("{a}{b}")));
    let others =
        ["connections", "layout", "type", "<<", "~", "---", "a\n  \nb", "a\n \n", "\u{feff}é😀", &"long".repeat(400)];
    for text in pairs.flat_map(|pair| [format!("x\n{pair}y{pair}"), pair]).chain(others.map(String::from)) {
        let mut original = flow(SMALL);
        let Group { processors, connections, labels, variables, .. } = &mut original.root;
        processors[0].component.name.clone_from(&text);
        processors[0].component.properties.insert(text.clone(), text.clone());
        processors[0].auto_terminated.insert(text.clone());
        connections[0].relationships.insert(text.clone());
        variables.insert(text.clone(), text.clone());
        labels.push(Label { id: "label".into(), text: text.clone(), ..Label::default() });
        let written = yaml(&original, Layout::Keep);
        let read = try_open(&written, None).unwrap_or_else(|error| panic!("{error}\n{written}")).flow;
        assert_eq!(differences(&original, &read), [""; 0], "{text:?}");
    }
}

#[test]
fn a_note_lapses_when_it_is_dealt_with() {
    let notes = |properties: &str| {
        let settings = "type: InvokeHTTP, missing-secrets: [Request Password], unsupported: {Old: Gone.}";
        component(&flow(format!("processors: {{p: {{{settings}, properties: {{{properties}}}}}}}")), "p").notes.len()
    };
    assert_eq!((notes("Old: x"), notes("Request Password: y")), (2, 0));
}

#[test]
fn a_flow_can_sit_inside_another_document() {
    let text = "cases:\n  - flow: &shared\n      processors: {a: {type: PutFile}}\n  - flow: *shared\n  - flow: {procesors: {}}\n";
    let document = YamlDocument::parse("cases.yaml", text).unwrap();
    let at = |index| document.flow_at(&["cases", index, "flow"], &catalogue()).map_err(|error| error.to_string());
    assert_eq!(at("1").unwrap().root.processors[0].component.name, "a");
    assert_eq!(at("2").unwrap_err(), "cases.yaml:5:12: unknown key `procesors`; did you mean `processors`?");
    assert_eq!(at("3").unwrap_err(), "cases.yaml: there is no flow at `cases/3/flow`");
}
