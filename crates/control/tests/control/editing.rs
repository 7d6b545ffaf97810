//! Transactions, revisions, notices, and the rules that keep a flow whole.

use millrace_control::{Author, Command, Error, RunState, Transaction};
use millrace_flow::{Connection, Funnel, Group, Item, Port, Position, Processor};

use crate::rig::{Rig, SINGLE, ada, assert_refused, connection, entries};

const NESTED: &str = "
processors:
  emit: {type: Emit, properties: {limit: 0}}
  step: {type: Step, terminate: [success]}
groups:
  inner:
    inputs: [entry]
    outputs: [exit]
    processors: {deep: {type: Step}}
    connections: [entry -> deep, deep -> exit]
connections: [emit -> inner/entry, inner/exit -> step]";

#[test]
fn a_flow_is_built_from_nothing_and_runs() {
    let rig = Rig::empty();
    let root = rig.root();
    rig.change(|edit| {
        let mut emit = edit.new_processor("Emit")?;
        emit.component.set("limit", Some("3".into()));
        let emit = edit.add(Some(&root), Item::Processor(emit))?;
        let end = edit.add(Some(&root), Item::Funnel(Funnel::default()))?;
        edit.add(Some(&root), connection(&emit, &end, &["success"]))?;
        edit.schedule(&root, Command::Start)
    });
    assert_eq!(rig.drain("Emit -> funnel"), ["0", "1", "2"]);
    assert_refused(rig.try_change(|edit| edit.new_processor("Word")), Error::Invalid, "no processor of the type");
}

#[test]
fn an_edit_restarts_only_what_it_changes() {
    let rig = Rig::running(NESTED);
    rig.set("deep", "word", Some("new"));
    rig.change(|edit| edit.update(&rig.id("step"), |step: &mut Processor| step.position.x += 10.0));
    rig.change(|edit| edit.update(&rig.id("exit -> step"), |link: &mut Connection| link.limits.max_count = 5));
    rig.change(|edit| edit.update(&rig.id("inner"), |group: &mut Group| group.comments = "Hello".into()));
    assert_eq!((rig.starts("deep"), rig.starts("step")), (2, 1));
    assert_eq!(rig.run_state("deep"), RunState::Running);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let rig = Rig::running(SINGLE);
    let before = rig.snapshot();
    let result = rig.try_change(|edit| {
        edit.update(&rig.id("step"), |step: &mut Processor| step.component.set("word", Some("b".into())))?;
        edit.add(Some(&rig.root()), connection(&rig.id("step"), "nowhere", &["success"]))
    });
    assert_refused(result, Error::Invalid, "'nowhere', which is not in the flow");
    assert_eq!((rig.snapshot().number(), entries(&rig.snapshot())), (before.number(), entries(&before)));
    assert_eq!((rig.says("step"), rig.starts("step")), (vec!["a".to_owned()], 1));
    assert!(rig.history().unwrap().undo.is_empty());
}

#[test]
fn a_stale_revision_is_refused_unless_its_client_made_the_last_change() {
    let rig = Rig::stopped(SINGLE);
    let id = rig.id("step");
    let rename = |client: Option<&str>, version| {
        let author = Author { user: "bea".into(), client_id: client.map(str::to_owned) };
        rig.edit(&author, "Comment", |edit| {
            edit.expect(&id, version)?;
            edit.update(&id, |step: &mut Processor| step.component.comments += "!")
        })
    };
    assert_refused(rename(None, 4), Error::StaleRevision, "is now at 0");
    rename(Some("one"), 0).unwrap();
    assert_refused(rename(Some("two"), 0), Error::StaleRevision, "is now at 1");
    rename(Some("one"), 0).unwrap();
    let revision = rig.restart().snapshot().revision(&id);
    assert_eq!((revision.version, revision.client_id.as_deref(), &*revision.last_modifier), (2, Some("one"), "bea"));
}

#[test]
fn connections_cross_borders_only_through_ports() {
    let rig = Rig::stopped(NESTED);
    let connect = |group: &str, source, destination, relationships: &[&str]| {
        rig.try_change(|edit| edit.add(Some(group), connection(&rig.id(source), &rig.id(destination), relationships)))
    };
    let (root, inner) = (rig.root(), rig.id("inner"));
    for (group, source, destination) in [
        (&root, "emit", "deep"),
        (&inner, "emit", "deep"),
        (&root, "emit", "exit"),
        (&root, "entry", "step"),
        (&root, "emit", "inner"),
    ] {
        assert_refused(connect(group, source, destination, &["success"]), Error::Invalid, "There can be no connection");
    }
    assert_refused(connect(&root, "emit", "step", &[]), Error::Invalid, "at least one relationship");
    assert_refused(connect(&root, "emit", "step", &["glory"]), Error::Invalid, "no relationship 'glory'");
    connect(&root, "step", "entry", &["failure"]).unwrap();
    connect(&inner, "entry", "exit", &[]).unwrap();
}

#[test]
fn bad_values_are_refused() {
    let rig = Rig::stopped(NESTED);
    let (root, step, link) = (rig.root(), rig.id("step"), rig.id("exit -> step"));
    let change_step = |change: fn(&mut Processor)| rig.try_change(|edit| edit.update(&step, change));
    assert_refused(change_step(|step| step.position.y = f64::NAN), Error::Invalid, "not a number");
    assert_refused(change_step(|step| step.concurrent_tasks = u32::MAX), Error::Invalid, "concurrent tasks");
    assert_refused(change_step(|step| step.component.name = " ".into()), Error::Invalid, "needs a name");
    let resize = |link: &mut Connection| link.limits.max_size = "big".into();
    assert_refused(rig.try_change(|edit| edit.update(&link, resize)), Error::Invalid, "Size Threshold");
    let port = || Item::InputPort(Port { name: "entry".into(), ..Port::default() });
    assert_refused(rig.try_change(|edit| edit.add(Some(&rig.id("inner")), port())), Error::Conflict, "already has");
    assert_refused(rig.try_change(|edit| edit.add(None, port())), Error::Invalid, "needs a group");
    assert_refused(rig.try_change(|edit| edit.add(Some(&step), port())), Error::NotFound, "no group");
    assert_refused(rig.try_change(|edit| edit.add_as(&step, Some(&root), port())), Error::Conflict, "in use");
    assert_refused(rig.try_change(|edit| edit.add_as("", Some(&root), port())), Error::Invalid, "not a uuid");
    assert_refused(rig.try_change(|edit| edit.remove(&root)), Error::Invalid, "root group");
    let nest = |edit: &mut Transaction| {
        let group = || Item::Group(Group { name: "deeper".into(), ..Group::default() });
        (0..51).try_fold(root.clone(), |outer, _| edit.add(Some(&outer), group()))
    };
    assert_refused(rig.try_change(nest), Error::Invalid, "50 deep");
}

#[test]
fn nothing_that_holds_data_is_deleted() {
    let rig = Rig::stopped(NESTED);
    rig.feed("entry -> deep", "precious");
    for name in ["entry -> deep", "deep", "entry", "inner"] {
        assert_refused(rig.try_change(|edit| edit.remove(&rig.id(name))), Error::Conflict, "still holds data");
    }
    assert_eq!(rig.drain("entry -> deep"), ["precious"]);
    rig.change(|edit| edit.remove(&rig.id("inner")));
    assert_eq!(rig.snapshot().entries().count(), 3);
    assert_eq!(rig.engine().status().queues.len(), 0);
}

#[test]
fn deleting_a_busy_connection_strands_no_data() {
    let rig = Rig::stopped(
        "{processors: {emit: {type: Emit, properties: {limit: 3000}}, step: {type: Step, terminate: [success]}},
          connections: [emit -> step]}",
    );
    let (root, link, ada) = (rig.root(), rig.id("emit -> step"), ada());
    rig.edit(&ada, "Start", |edit| edit.schedule(&root, Command::Start)).unwrap();
    for _ in 0..30 {
        match rig.edit(&ada, "Delete", |edit| edit.remove(&link)) {
            Ok(()) => {
                assert_eq!(rig.engine().status().queues.len(), 0);
                rig.undo(&ada).unwrap();
            }
            refused => assert_refused(refused, Error::Conflict, "still holds data"),
        }
    }
    rig.settle();
    assert_eq!(rig.counters()[0].value, 3000);
}

#[test]
fn moving_into_a_group_makes_ports_and_keeps_the_data() {
    let rig = Rig::running(
        "{parameters: {w: b}, funnels: [in, out], connections: [in -> one, one -> two, two -> three, three -> out],
          processors: {one: {type: Step}, two: {type: Step, properties: {word: '#{w}'}}, three: {type: Step}}}",
    );
    rig.command("two", Command::Stop).unwrap();
    rig.feed("funnel -> one", "early ");
    let group = |name: &str| {
        Item::Group(Group { name: name.into(), position: Position { x: 5.0, y: 5.0 }, ..Group::default() })
    };
    rig.change(|edit| {
        let outer = edit.add(Some(&rig.root()), group("outer"))?;
        let inner = edit.add(Some(&outer), group("inner"))?;
        edit.move_into(&[rig.id("two")], &inner)
    });
    assert_eq!(
        (rig.queued("To two -> two"), rig.snapshot().entries().filter(|it| it.get::<Port>().is_some()).count()),
        (1, 4)
    );
    rig.command("two", Command::Start).unwrap();
    rig.feed("funnel -> one", "late ");
    assert_eq!(rig.drain("three -> funnel"), ["early b", "late b"]);
    let into_itself = rig.try_change(|edit| edit.move_into(&[rig.id("outer")], &rig.id("inner")));
    assert_refused(into_itself, Error::Invalid, "into itself");
}

#[test]
fn a_move_keeps_services_in_reach() {
    let rig = Rig::stopped(
        "groups: {inner: {services: {voice: {type: Word, properties: {text: x}}},
                          processors: {step: {type: Step, properties: {speaker: voice}}}}}",
    );
    let move_out = |name| rig.try_change(|edit| edit.move_into(&[rig.id(name)], &rig.root()));
    assert_refused(move_out("step"), Error::Conflict, "out of reach of the service 'voice'");
    move_out("voice").unwrap();
    move_out("step").unwrap();
    let back = rig.try_change(|edit| edit.move_into(&[rig.id("voice")], &rig.id("inner")));
    assert_refused(back, Error::Conflict, "out of reach");
}

#[test]
fn subscribers_learn_of_changes_and_of_nothing_else() {
    let rig = Rig::stopped(SINGLE);
    let (mut changes, link, step) = (rig.subscribe(), rig.id("funnel -> step"), rig.id("step"));
    rig.change(|edit| edit.expect(&step, 0));
    assert!(!changes.has_changed().unwrap());
    rig.change(|edit| edit.remove(&link));
    assert!(changes.has_changed().unwrap());
    assert_eq!(changes.borrow_and_update().run_state(&step), RunState::Invalid);
}
