//! Searches of history, set beside a plain filter of all its events, with indexes that are whole, missing and damaged.

use std::{io, ops::ControlFlow};

use fastrand::Rng;
use millrace_flowfile::{AttributeLog, Changes, Family, Origin, Record, RouteId, Step};
use millrace_store::{
    Disk, Folder, Options, SimulatedDisk,
    history::{Event, EventId, EventType, Field, Finding, Query, Term},
};

use crate::rig::{FIRST, Masks, NOW, NOWHERE, Rig, SECOND, eventually, search, step, tiny, up_to, used};

const COLOURS: [&str; 4] = ["red", "Green", "blue?", "2027-01-31T06:00:00Z"];

fn options() -> Options {
    Options { history_bytes: u64::MAX, replay_bytes: u64::MAX, page_memory: 1 << 20, queue_memory: 1 << 24, ..tiny() }
}

/// Three segments of several blocks, in which FlowFiles are made, split, changed and dropped.
fn busy_history(disk: &SimulatedDisk) -> io::Result<Rig> {
    let (rig, mut random) = (Rig::open(disk, options())?, Rng::with_seed(1));
    for round in 0..90 {
        rig.create(round * 10..round * 10 + 10, round as usize % 7)?;
        let batch = rig.first.take(up_to(random.u64(1..20)), NOW, 0)?.expect("a batch");
        let mut changes = Changes::default();
        let shared = AttributeLog::from_iter([("colour", COLOURS[round as usize % 4]), ("padding", &"x".repeat(3000))]);
        changes.families.push(Family { parent: batch.records[0].id, shared });
        for child in 0..3 {
            let route = [FIRST, FIRST, NOWHERE][child];
            changes.add_birth(rig.record(round * 10 + child as u64, 3), Origin::Split(0), route, 0);
            if round % 9 == 0 {
                rig.store.spill(&mut changes, 0, NOW)?;
            }
        }
        let original = batch.records[batch.records.len() - 1].clone();
        let copy = Record { id: rig.store.reserve_ids(1), ..original };
        changes.add_birth(copy, Origin::Clone(original.id), SECOND, 0);
        for index in 0..batch.records.len() {
            let start = changes.edits.size();
            if random.bool() {
                changes.edits.push("colour", COLOURS.get(random.usize(..5)).copied());
            }
            let route = [FIRST, FIRST, SECOND, NOWHERE, RouteId::REMOVE][random.usize(..5)];
            changes.steps.push(Step { edits: start..changes.edits.size(), ..step(0, index, route) });
        }
        rig.commit(&mut [batch], &mut changes)?;
        if round % 30 == 29 && round < 89 { rig.store.checkpoint()? } else { rig.store.sync()? }
    }
    Ok(rig)
}

fn attribute(name: &str, value: &str, is_inverse: bool) -> Term {
    Term::new(Field::Attribute(name.into()), value, is_inverse)
}

fn has(event: &Event, name: &str, test: impl Fn(&str) -> bool) -> bool {
    event.after.as_ref().and_then(|after| after.attribute(name, &Masks)).is_some_and(|value| test(&value))
}

fn ids(events: &[Event]) -> Vec<EventId> {
    events.iter().map(|event| event.id).collect()
}

fn having(terms: &[Term]) -> Query {
    Query { terms: terms.into(), ..Query::default() }
}

type Test<'a> = &'a dyn Fn(&Event) -> bool;

/// Returns the ids of all events.
fn check_searches(rig: &Rig) -> io::Result<Vec<EventId>> {
    let all = search(&rig.store, &Query::default())?;
    assert!(all.is_sorted_by(|later, earlier| later.id > earlier.id));
    let fork = all.iter().rfind(|event| event.kind == EventType::Fork).expect("a fork");
    let (child, middle) = (fork.children.uuids().next().expect("a child"), all[all.len() / 2].id);
    let (red, drop) = (attribute("colour", "RED", false), Term::new(Field::Type, "drop", false));
    let is_red = |event: &Event| has(event, "colour", |value| value == "red");
    let size = |event: &Event| event.after.as_ref().map_or(0, |after| after.content().len());
    let searches: [(Query, Test); _] = [
        (having(&[attribute("number", "451", false)]), &|event| has(event, "number", |value| value == "451")),
        (having(&[attribute("number", "*7*1", false)]), &|it| {
            has(it, "number", |n| n.contains('7') && n.ends_with('1'))
        }),
        (having(std::slice::from_ref(&red)), &is_red),
        (having(&[attribute("colour", "red", true)]), &|event| !is_red(event)),
        (having(&[attribute("colour", "blue?", false)]), &|event| has(event, "colour", |value| value == "blue?")),
        (having(&[attribute("colour", "2027-01-31t06:00:00z", false)]), &|it| has(it, "colour", |v| v == COLOURS[3])),
        (having(&[red, attribute("number", "3*", false), drop]), &|event| {
            is_red(event) && has(event, "number", |value| value.starts_with('3')) && event.kind == EventType::Drop
        }),
        (having(&[Term::new(Field::Type, "F??K", false)]), &|event| event.kind == EventType::Fork),
        (having(&[Term::exact(Field::Relationship, "second")]), &|it| it.relationship.as_deref() == Some("second")),
        (having(&[Term::exact(Field::SourceQueue, "first")]), &|event| event.source_queue.is_some()),
        (having(&[Term::exact(Field::ComponentId, "worker")]), &|_| true),
        (having(&[Term::exact(Field::Uuid, &child.to_string())]), &|it| {
            it.uuid == child || it.children.contains(child)
        }),
        (Query { sizes: 4..=5, ..Query::default() }, &|event| (4..=5).contains(&size(event))),
        (Query { ids: EventId(0)..middle, ..Query::default() }, &|event| event.id < middle),
    ];
    for (query, test) in searches {
        let mut expected: Vec<_> = all.iter().filter(|event| test(event)).map(|event| event.id).collect();
        assert!(!expected.is_empty(), "{query:?}");
        assert_eq!(ids(&search(&rig.store, &query)?), expected, "{query:?}");
        expected.reverse();
        assert_eq!(ids(&search(&rig.store, &Query { oldest_first: true, ..query })?), expected);
    }
    let later = Query { times: NOW + 1..=i64::MAX, ..Query::default() };
    for query in [later, having(&[attribute("colour", "blues", false)]), having(&[Term::exact(Field::Uuid, "x")])] {
        assert_eq!(ids(&search(&rig.store, &query)?), []);
    }
    Ok(ids(&all))
}

#[test]
fn a_search_finds_what_a_filter_of_all_events_does_whatever_became_of_the_index() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = busy_history(&disk)?;
    let all = check_searches(&rig)?;
    rig.store.close()?;
    let indexes = disk.list(Folder::Index)?;
    assert_eq!(indexes.len(), 2);

    let rig = Rig::open(&disk, options())?;
    let [first, second] = [0, 1].map(|index| disk.open(Folder::Index, &indexes[index].0));
    let (first, second) = (first?, second?);
    first.write_at(b"damage", 40)?;
    second.write_at(&[0; 600], second.size()? - 600)?;
    assert_eq!(check_searches(&rig)?, all);
    Ok(())
}

#[test]
fn no_search_tells_anything_of_a_secret() -> io::Result<()> {
    let (rig, mut changes) = (Rig::open(&SimulatedDisk::default(), options())?, Changes::default());
    let attributes = AttributeLog::from_iter([("token", "abc"), ("note", "is hunter2!")]).into();
    changes.add_birth(Record { attributes, ..rig.record(0, 0) }, Origin::Created, FIRST, 0);
    rig.commit(&mut [], &mut changes).and_then(|_| rig.store.sync())?;
    let count =
        |name, value, is_inverse| search(&rig.store, &having(&[attribute(name, value, is_inverse)])).map(|it| it.len());
    for (name, right, wrong) in [
        ("token", "abc", "abd"),
        ("token", "a*", "b*"),
        ("note", "is hunter2!", "is hunter3!"),
        ("note", "is h*", "is i*"),
    ] {
        assert_eq!([count(name, right, false)?, count(name, wrong, false)?], [0, 0]);
        assert_eq!([count(name, right, true)?, count(name, wrong, true)?], [1, 1]);
    }
    assert_eq!(count("note", "is *!", false)?, 1);
    Ok(())
}

#[test]
fn a_search_tells_its_progress_and_stops_when_asked() -> io::Result<()> {
    let rig = busy_history(&SimulatedDisk::default())?;
    let progress_until = |end: f64| {
        let mut parts = Vec::new();
        let query = having(&[attribute("colour", "*none*", false)]);
        let heard = rig.store.history().search(&query, &Masks, &mut |finding| {
            let Finding::Progress(part) = finding else { panic!("there is nothing to find") };
            parts.push(part);
            if part < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        heard.map(|()| parts)
    };
    let parts = progress_until(2.0)?;
    assert!(parts.is_sorted() && parts.last() == Some(&1.0), "{parts:?}");
    assert!(progress_until(0.3)?.last() < Some(&0.5));
    Ok(())
}

#[test]
fn closed_segments_are_indexed_unasked_and_indexes_give_way_with_them() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, Options { index_history: true, ..tiny() })?;
    let names = |folder| Vec::from_iter(disk.list(folder).expect("a listing").into_iter().map(|(name, _)| name));
    for round in 0..30 {
        rig.create([round], 5).and_then(|_| rig.store.checkpoint())?;
        eventually(|| names(Folder::Journal).iter().all(|name| names(Folder::Index).contains(name)));
    }
    drop(rig);
    let rig = Rig::open(&disk, tiny())?;
    assert!(names(Folder::Index).iter().all(|name| names(Folder::Journal).contains(name)));
    let retention = rig.store.history().retention()?;
    assert_eq!(retention.history_bytes, used(&disk, Folder::Journal) + used(&disk, Folder::Index));
    assert!(retention.history_bytes <= retention.history_budget && retention.oldest == Some(NOW), "{retention:?}");
    Ok(())
}

#[test]
fn a_tap_copies_no_more_than_its_allowance() -> io::Result<()> {
    let rig = Rig::open(&SimulatedDisk::default(), options())?;
    let tap = rig.first.clone().tap(3);
    let collect = |more| {
        let (passed, records) = tap.collect(more);
        (
            passed,
            Vec::from_iter(records.iter().filter_map(|record| record.attributes.get("number")?.parse::<u64>().ok())),
        )
    };
    rig.create(0..10, 1)?;
    assert_eq!(collect(1), (10, vec![0, 1, 2]));
    let mut changes = Changes::default();
    (10..20).for_each(|number| changes.add_birth(rig.record(number, 1), Origin::Created, FIRST, 0));
    rig.store.spill(&mut changes, 0, NOW).and_then(|()| rig.commit(&mut [], &mut changes))?;
    assert_eq!(collect(100), (20, vec![10]));
    rig.create(20..30, 1)?;
    assert_eq!(collect(0), (30, vec![20, 21, 22]));
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(0..30));
    Ok(())
}
