//! Undo and redo of every kind of edit.

use millrace_control::{Command, Error, Result, RunState, Transaction};
use millrace_flow::{Connection, Group, Item, Label, ParameterContext, Position, Processor};

use crate::rig::{Rig, SINGLE, ada, assert_refused, connection, entries, flow};

const FLOW: &str = "
parameters: {word: a}
services: {voice: {type: Word, properties: {text: v}}, spare: {type: Word, properties: {text: s}}}
processors:
  step: {type: Step, properties: {word: '#{word}', speaker: voice, secret: hush}}
  next: {type: Step, properties: {word: n}}
groups: {inner: {processors: {deep: {type: Emit, properties: {limit: 0}, terminate: [success]}}}}
funnels: [in, out]
connections: [in -> step, step -> next, next -> out]";

type Edit = fn(&Rig, &mut Transaction) -> Result<()>;

const EDITS: &[(&str, Edit)] = &[
    ("Add", |rig, edit| edit.add(Some(&rig.root()), Item::Label(Label::default())).map(drop)),
    ("Drag", |rig, edit| edit.update(&rig.id("step"), |step: &mut Processor| step.position.x = 0.1)),
    ("Set", |rig, edit| edit.update(&rig.id("step"), |step: &mut Processor| step.component.set("secret", None))),
    ("Connect", |rig, edit| {
        edit.add(Some(&rig.root()), connection(&rig.id("next"), &rig.id("step"), &["failure"])).map(drop)
    }),
    ("Redirect", |rig, edit| {
        edit.update(&rig.id("funnel -> step"), |link: &mut Connection| link.destination = rig.id("next").to_string())
    }),
    ("Delete", |rig, edit| edit.remove(&rig.id("step"))),
    ("Delete a group", |rig, edit| edit.remove(&rig.id("inner"))),
    ("Delete a service", |rig, edit| edit.remove(&rig.id("spare"))),
    ("Disable", |rig, edit| edit.schedule(&rig.id("step"), Command::Disable)),
    ("Disable a service", |rig, edit| edit.schedule(&rig.id("spare"), Command::Disable)),
    ("Unbind", |rig, edit| edit.update(&rig.root(), |root: &mut Group| root.parameter_context = None)),
    ("Rename a context", |rig, edit| {
        edit.update(&rig.id("parameters"), |context: &mut ParameterContext| context.name = "other".into())
    }),
    ("Move", |rig, edit| edit.move_into(&[rig.id("next")], &rig.id("inner"))),
    ("Duplicate", |rig, edit| edit.duplicate(&[rig.id("step"), rig.id("next")], &rig.id("inner"), None).map(drop)),
    ("Import", |rig, edit| edit.import(&rig.root(), flow(FLOW), None, Position::default()).map(drop)),
    ("Replace", |rig, edit| edit.replace(&rig.root(), flow(SINGLE))),
    ("Replace text", |rig, edit| edit.replace_text(&rig.root(), "a", "b").map(drop)),
];

#[test]
fn every_kind_of_edit_is_undone_and_redone_across_restarts() {
    let mut rig = Rig::running(FLOW);
    let original = entries(&rig.snapshot());
    for (name, change) in EDITS {
        rig.edit(&ada(), name, |edit| change(&rig, edit)).unwrap();
        let edited = entries(&rig.snapshot());
        assert_ne!(edited, original, "{name}");
        rig = rig.restart();
        assert_eq!(entries(&rig.snapshot()), edited, "{name}");
        for _ in 0..2 {
            assert_eq!(rig.undo(&ada()).unwrap().name, *name);
            assert_eq!(entries(&rig.snapshot()), original, "{name}");
            rig.redo(&ada()).unwrap();
            assert_eq!(entries(&rig.snapshot()), edited, "{name}");
        }
        rig.undo(&ada()).unwrap();
        rig.feed("funnel -> step", "");
        assert_eq!(rig.drain("next -> funnel"), ["avhushn"], "{name}");
    }
    assert_refused(rig.undo(&ada()), Error::Conflict, "nothing to undo");
}

#[test]
fn undo_leaves_starts_and_stops_alone() {
    let rig = Rig::running(SINGLE);
    rig.set("step", "word", Some("b"));
    rig.command("step", Command::Stop).unwrap();
    assert_eq!(rig.undo(&ada()).unwrap().group, Some(rig.root()));
    assert_eq!(rig.run_state("step"), RunState::Stopped);
    rig.command("step", Command::Start).unwrap();
    assert_eq!(rig.says("step"), ["a"]);
    rig.redo(&ada()).unwrap();
    assert_eq!(rig.says("step"), ["b"]);
}

#[test]
fn a_new_edit_ends_what_could_be_redone() {
    let rig = Rig::stopped(SINGLE);
    ["b", "c"].iter().for_each(|word| rig.set("step", "word", Some(word)));
    rig.undo(&ada()).unwrap();
    let lengths = || rig.history().map(|history| (history.undo.len(), history.redo.len())).unwrap();
    assert_eq!(lengths(), (1, 1));
    rig.set("step", "word", Some("d"));
    assert_eq!(lengths(), (2, 0));
}

#[test]
fn undo_loses_no_data_and_brings_state_back() {
    let rig = Rig::running(
        "{processors: {emit: {type: Emit, properties: {limit: 2}}}, funnels: [out], connections: [emit -> out]}",
    );
    assert_eq!(rig.drain("emit -> funnel").len(), 2);
    rig.change(|edit| edit.remove(&rig.id("emit")));
    let rig = rig.restart();
    rig.undo(&ada()).unwrap();
    rig.settle();
    assert_eq!((rig.run_state("emit"), rig.queued("emit -> funnel")), (RunState::Running, 0));
    rig.feed("emit -> funnel", "x");
    assert_refused(rig.redo(&ada()), Error::Conflict, "still holds data");
    rig.drain("emit -> funnel");
    rig.redo(&ada()).unwrap();
}
