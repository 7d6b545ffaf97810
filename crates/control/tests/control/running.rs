//! Run states, of processors, groups and services.

use millrace_control::{Command, Error, RunState};
use millrace_engine::Sample;
use millrace_flow::{ExecutionEngine, Group, Service};

use crate::rig::{Rig, SINGLE, ada, assert_refused, await_that};

const SERVED: &str = "
services:
  first: {type: Word, properties: {text: one}}
  second: {type: Word, properties: {text: two, after: first}}
processors:
  step: {type: Step, properties: {speaker: second}}
  other: {type: Step}
funnels: [in, side, out]
connections: [in -> step, step -> out, side -> other, other -> out]";

#[test]
fn a_group_starts_what_can_run() {
    let rig = Rig::stopped(
        "processors:
           good: {type: Emit, properties: {limit: 1}, terminate: [success]}
           bad: {type: Emit, terminate: [success]}
           off: {type: Emit, properties: {limit: 1}, terminate: [success], state: disabled}
         ",
    );
    let states = || ["good", "bad", "off"].map(|name| rig.run_state(name));
    let command_all = |command| rig.change(|edit| edit.schedule(&rig.root(), command));
    command_all(Command::Start);
    assert_eq!(states(), [RunState::Running, RunState::Invalid, RunState::Disabled]);
    assert_refused(rig.command("bad", Command::Start), Error::Conflict, "'limit': it needs a value");
    assert_refused(rig.command("off", Command::Start), Error::Conflict, "disabled");
    rig.set("bad", "limit", Some("1"));
    command_all(Command::Enable);
    assert_eq!(states(), [RunState::Running, RunState::Stopped, RunState::Stopped]);
    command_all(Command::Disable);
    command_all(Command::Stop);
    assert_eq!(states(), [RunState::Stopped, RunState::Disabled, RunState::Disabled]);
}

#[test]
fn nothing_starts_in_a_group_whose_engine_is_not_built() {
    let rig = Rig::stopped(SINGLE);
    rig.change(|edit| {
        edit.update(&rig.root(), |group: &mut Group| group.execution_engine = ExecutionEngine::Stateless)
    });
    assert_refused(rig.command("step", Command::Start), Error::Conflict, "stateless engine is not built");
}

#[test]
fn a_processor_that_an_edit_breaks_resumes_when_it_is_mended() {
    let rig = Rig::running(SINGLE);
    rig.set("step", "word", Some("#{missing}"));
    assert_eq!((rig.run_state("step"), rig.says("step").len()), (RunState::Invalid, 0));
    rig.set("step", "word", Some("b"));
    assert_eq!(rig.drain("step -> funnel"), ["b"]);
}

#[test]
fn a_processor_that_loses_its_input_does_not_become_a_source() {
    let rig = Rig::running(
        "{processors: {call: {type: Call, terminate: [success]}}, funnels: [in], connections: [in -> call]}",
    );
    rig.change(|edit| edit.remove(&rig.id("funnel -> call")));
    assert_eq!(rig.run_state("call"), RunState::Stopped);
    rig.undo(&ada()).unwrap();
    assert_eq!(rig.run_state("call"), RunState::Running);
}

#[test]
fn running_once_makes_one_flow_file_and_state_can_be_cleared() {
    let rig = Rig::stopped(
        "{processors: {emit: {type: Emit, properties: {limit: 2}}}, funnels: [out], connections: [emit -> out]}",
    );
    let id = rig.id("emit");
    rig.run_once(&id).unwrap();
    rig.settle();
    assert_eq!((rig.drain("emit -> funnel"), rig.run_state("emit")), (vec!["0".to_owned()], RunState::Stopped));
    assert_eq!(rig.state(&id).unwrap()["next"], "1");

    rig.command("emit", Command::Start).unwrap();
    assert_refused(rig.run_once(&id), Error::Conflict, "already running");
    assert_refused(rig.clear_state(&id), Error::Conflict, "until it has stopped");
    rig.command("emit", Command::Stop).unwrap();
    rig.clear_state(&id).unwrap();
    let rig = rig.restart();
    rig.command("emit", Command::Start).unwrap();
    assert_eq!(rig.drain("emit -> funnel"), ["1", "0", "1"]);
}

#[test]
fn terminating_gives_back_what_is_in_hand() {
    let rig = Rig::running(
        "{processors: {call: {type: Call, terminate: [success]}}, funnels: [in], connections: [in -> call]}",
    );
    let id = rig.id("call");
    rig.engine().enqueue(&rig.id("funnel -> call"), [Sample { content: "x".into(), ..Sample::default() }]).unwrap();
    await_that(|| rig.engine().bulletins().iter().any(|bulletin| bulletin.message == "calling"));
    assert_eq!(rig.status(&id).unwrap().get(&id).active_tasks, 1);
    rig.terminate(&ada(), &id).unwrap();
    assert_eq!((rig.drain("funnel -> call"), rig.run_state("call")), (vec!["x".to_owned()], RunState::Stopped));
}

#[test]
fn a_service_is_changed_under_its_users() {
    let rig = Rig::running(SERVED);
    assert_eq!(rig.says("step"), ["onetwo"]);
    rig.set("first", "text", Some("uno"));
    assert_eq!(rig.says("step"), ["unotwo"]);
    assert_eq!((rig.starts("step"), rig.starts("other")), (2, 1));
}

#[test]
fn changing_a_busy_service_neither_loses_nor_reorders_data() {
    let rig = Rig::running(SERVED);
    let (input, first) = (rig.id("funnel -> step"), rig.id("first"));
    for round in 0..20 {
        let sample = |number| Sample { content: format!("{number} ").into(), ..Sample::default() };
        rig.engine().enqueue(&input, (round * 200..(round + 1) * 200).map(sample)).unwrap();
        let change = |service: &mut Service| service.component.set("text", Some(round.to_string()));
        rig.edit(&ada(), "Set", |edit| edit.update(&first, change)).unwrap();
    }
    rig.settle();
    let numbers =
        rig.drain("step -> funnel").into_iter().map(|text| text.split_once(' ').unwrap().0.parse::<u32>().unwrap());
    assert!(numbers.eq(0..4000));
}

#[test]
fn a_service_stays_while_something_runs_with_it() {
    let rig = Rig::running(SERVED);
    let first = rig.id("first");
    assert_refused(rig.command("first", Command::Disable), Error::Conflict, "processor 'step' runs with it");
    assert_refused(rig.try_change(|edit| edit.remove(&first)), Error::Conflict, "processor 'step' runs with it");
    rig.change(|edit| edit.schedule_references(&first, Command::Stop));
    rig.change(|edit| edit.enable_services(&rig.root(), false));
    let states = || ["first", "step", "other"].map(|name| rig.run_state(name));
    assert_eq!(states(), [RunState::Disabled, RunState::Invalid, RunState::Running]);
    rig.change(|edit| {
        edit.schedule(&first, Command::Enable)?;
        edit.schedule_references(&first, Command::Enable)?;
        edit.schedule_references(&first, Command::Start)
    });
    assert_eq!((states(), rig.says("step")), ([RunState::Running; 3], vec!["onetwo".to_owned()]));
}

#[test]
fn a_folder_that_appears_makes_its_processor_valid() {
    let rig = Rig::running(SINGLE);
    let folder = rig.folder.path().join("later");
    rig.set("step", "folder", folder.to_str());
    assert_eq!(rig.run_state("step"), RunState::Invalid);
    let number = rig.snapshot().number();
    std::fs::create_dir(folder).unwrap();
    await_that(|| rig.snapshot().number() > number);
    assert_eq!(rig.says("step"), ["a"]);
}
