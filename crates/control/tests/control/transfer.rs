//! Import, export, copy, paste and replace.

use millrace_control::{Command, Error, ExportForm, RunState};
use millrace_flow::{Flow, Group, Id, ParameterContext, Position, Processor};

use crate::rig::{Rig, SINGLE, ada, assert_refused, entries, flow};

const SERVED: &str = "
name: Served
services: {voice: {type: Word, properties: {text: v}}}
groups:
  inner:
    processors: {step: {type: Step, state: running, properties: {speaker: voice, secret: hush}}}
    funnels: [in, out]
    connections: [in -> step, step -> out]";

fn import(rig: &Rig, flow: Flow) -> Id {
    rig.change(|edit| edit.import(&rig.root(), flow, None, Position::default()))
}

/// The flow after a trip through a file.
fn exported(rig: &Rig, flow: Flow) -> Flow {
    let text = rig.export(&flow, ExportForm::Definition).unwrap().text;
    rig.open_flow("export.json", text.as_bytes(), None).unwrap().flow
}

#[test]
fn an_import_arrives_stopped_under_new_ids() {
    let rig = Rig::empty();
    let first = import(&rig, flow(SERVED));
    assert_eq!(rig.run_state("step"), RunState::Stopped);
    rig.change(|edit| edit.schedule(&first, Command::Start));
    assert_eq!(rig.says("step"), ["vhush"]);
    let second = import(&rig, flow(SERVED));
    let snapshot = rig.snapshot();
    assert_eq!([&first, &second].map(|group| snapshot.subtree(group).count()), [8, 8]);
    assert_eq!(snapshot.needs(&second).unwrap().problems, []);
    assert_refused(rig.open_flow("notes.txt", b"hello", None), Error::Invalid, "notes.txt: this is neither");
}

#[test]
fn named_contexts_are_merged_and_a_files_own_parameters_are_not() {
    let rig = Rig::running(
        "{parameters: {word: ours}, parameter-contexts: {shared: {parameters: {kept: ours}}}, processors: {}}",
    );
    let theirs = "{name: New, parameters: {word: theirs}, parameter-contexts: {shared: {parameters: {kept: theirs, added: theirs}}}, processors: {}}";
    let group = import(&rig, flow(theirs));
    let values = |name| {
        let context = rig.snapshot().get::<ParameterContext>(&rig.id(name)).unwrap().clone();
        Vec::from_iter(context.parameters.into_iter().filter_map(|parameter| parameter.value))
    };
    assert_eq!(
        [values("shared"), values("parameters"), values("New parameters")],
        [vec!["ours", "theirs"], vec!["ours"], vec!["theirs"]]
    );
    assert_eq!(rig.snapshot().get::<Group>(&group).unwrap().parameter_context.as_deref(), Some("New parameters"));
}

#[test]
fn an_exported_group_finds_or_brings_its_outer_services() {
    let source = Rig::stopped(SERVED);
    let export =
        |with_services| exported(&source, source.snapshot().extract(&source.id("inner"), with_services).unwrap());
    let lacks = |rig: &Rig, flow| {
        let group = import(rig, flow);
        let problems = rig.snapshot().needs(&group).unwrap().problems;
        Vec::from_iter(problems.into_iter().filter_map(|need| need.problem.property))
    };
    assert_eq!(lacks(&Rig::empty(), export(false)), ["speaker", "secret"]);
    assert_eq!(lacks(&Rig::empty(), export(true)), ["secret"]);
    let namesake = Rig::stopped("{services: {other: {type: Word, name: voice, properties: {text: x}}}}");
    assert_eq!(lacks(&namesake, export(false)), ["secret"]);
}

#[test]
fn a_paste_keeps_wires_services_and_secrets() {
    let rig = Rig::running(SERVED);
    let (inner, snapshot) = (rig.id("inner"), rig.snapshot());
    let nodes: Vec<_> =
        snapshot.children(&inner).filter(|entry| entry.item.is_node()).map(|entry| entry.id.clone()).collect();
    let clipboard = exported(&rig, snapshot.copy(&nodes).unwrap());
    let pasted = rig.change(|edit| edit.paste(&rig.root(), clipboard, Some(Position { x: 900.0, y: 40.0 })));
    let snapshot = rig.snapshot();
    let positions = || pasted.iter().filter_map(|id| snapshot.entry(id)?.item.position());
    let corner = positions().fold((f64::MAX, f64::MAX), |(x, y), at| (at.x.min(x), at.y.min(y)));
    assert_eq!((pasted.len(), corner), (5, (900.0, 40.0)));
    rig.change(|edit| edit.remove(&inner));
    assert_eq!(rig.run_state("step"), RunState::Stopped);
    rig.command("step", Command::Start).unwrap();
    assert_eq!(rig.says("step"), ["vhush"]);
    assert_refused(snapshot.copy(&[&inner, &nodes[0]]), Error::Invalid, "same group");
}

#[test]
fn a_new_version_keeps_queues_state_and_secrets() {
    let version = |name, word, limit| {
        flow(&format!(
            "processors:
               emit: {{type: Emit, name: {name}, properties: {{limit: {limit}}}}}
               step: {{type: Step, properties: {{word: {word}}}, missing-secrets: [secret]}}
             \nfunnels: [out]\nconnections: [emit -> step, step -> out]"
        ))
    };
    let rig = Rig::empty();
    let group = import(&rig, version("first", "a", 1));
    rig.set("step", "secret", Some("!"));
    rig.change(|edit| edit.schedule(&group, Command::Start));
    rig.change(|edit| edit.replace(&group, version("renamed", "b", 2)));
    assert_eq!(rig.drain("step -> funnel"), ["0a!", "1b!"]);

    let starts = rig.starts("step");
    let download = exported(&rig, rig.snapshot().extract(&group, false).unwrap());
    rig.change(|edit| edit.replace(&group, download));
    assert_eq!((rig.starts("step"), rig.run_state("step")), (starts, RunState::Running));

    rig.feed("step -> funnel", "waiting");
    assert_refused(rig.try_change(|edit| edit.replace(&group, flow("processors: {}"))), Error::Conflict, "holds data");
}

#[test]
fn the_same_version_changes_nothing() {
    let file = "
external-services: [far]
processors: {step: {type: Step, properties: {speaker: far}}}
remote-groups: {there: {urls: 'https://nifi.example', inputs: [door]}}
connections: [step -> there/door]";
    let rig = Rig::empty();
    let group = import(&rig, flow(file));
    let before = entries(&rig.snapshot());
    for same in [flow(file), rig.snapshot().extract(&group, false).unwrap()] {
        rig.change(|edit| edit.replace(&group, same));
        assert_eq!(entries(&rig.snapshot()), before);
    }
}

#[test]
fn a_version_from_elsewhere_is_matched_by_names() {
    let (rig, elsewhere) = (Rig::stopped(SINGLE), Rig::empty());
    rig.feed("funnel -> step", "waiting ");
    let (step, group) = (rig.id("step"), import(&elsewhere, flow(SINGLE)));
    elsewhere.set("step", "word", Some("b"));
    rig.change(|edit| edit.replace(&rig.root(), elsewhere.snapshot().extract(&group, false)?));
    rig.command("step", Command::Start).unwrap();
    assert_eq!((rig.id("step"), rig.drain("step -> funnel")), (step, vec!["waiting b".to_owned()]));
}

#[test]
fn a_path_is_replaced_in_properties_and_in_the_parameters_that_they_use() {
    let rig = Rig::stopped(
        "{parameters: {used: /old/a, unused: /old/b},
          processors: {step: {type: Step, properties: {word: '#{used}', other: /old/c, secret: /old/d}}}}",
    );
    assert_eq!(rig.change(|edit| edit.replace_text(&rig.root(), "/old", "/new")), 2);
    let snapshot = rig.snapshot();
    let properties = &snapshot.get::<Processor>(&rig.id("step")).unwrap().component.properties;
    assert_eq!(Vec::from_iter(properties.values()), ["#{used}", "/new/c", "/old/d"]);
    let values =
        snapshot.effective_parameters("parameters").into_iter().filter_map(|(_, found)| found.value.as_deref());
    assert_eq!(Vec::from_iter(values), ["/new/a", "/old/b"]);
}

#[test]
#[ignore = "set MILLRACE_FLOW_CORPUS to a folder of flows"]
fn every_flow_of_a_corpus_is_imported_stored_replaced_and_undone() {
    let folder = std::env::var("MILLRACE_FLOW_CORPUS").expect("MILLRACE_FLOW_CORPUS names a folder");
    let mut rig = Rig::empty();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(opened) = rig.open_flow("flow", &std::fs::read(&path).unwrap(), None) else { continue };
        println!("{}", path.display());
        let group = import(&rig, opened.flow.clone());
        let imported = entries(&rig.snapshot());
        rig.change(|edit| edit.replace(&group, opened.flow));
        exported(&rig, rig.snapshot().extract(&group, true).unwrap());
        rig = rig.restart();
        assert!(entries(&rig.snapshot()) == imported);
        while rig.undo(&ada()).is_ok() {}
        assert_eq!(rig.snapshot().entries().count(), 1);
    }
}
