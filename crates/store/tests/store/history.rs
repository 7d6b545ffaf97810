//! Provenance events, read back from the journal.

use std::{collections::BTreeMap, io, sync::Arc};

use millrace_flowfile::{
    self as flowfile, Announcement, AttributeLog, Batch, Changes, Content, EventKind, Family, Origin, Page, Record,
    RouteId, SpilledPage, Step,
};
use millrace_store::{
    Declaration, Options, SimulatedDisk,
    history::{Event, EventId, MASK, Query, Relatives, Snapshot},
};
use uuid::Uuid;

use crate::rig::{FIRST, Masks, NOW, NOWHERE, Rig, SECOND, read, search, step, tiny, up_to};

fn rig() -> io::Result<Rig> {
    Rig::open(&SimulatedDisk::default(), Options { replay_bytes: u64::MAX, page_memory: 1 << 20, ..tiny() })
}

/// Queues FlowFiles, takes them, and starts a segment that has not heard of them.
fn taken(rig: &Rig, count: u64) -> io::Result<Arc<Batch>> {
    rig.create(0..count, 30)?;
    rig.store.checkpoint()?;
    Ok(rig.first.take(up_to(count), NOW, 0)?.expect("a batch"))
}

fn edited(changes: &mut Changes, step: Step, name: &str, value: &str) -> Step {
    let start = changes.edits.size();
    changes.edits.set(name, value);
    Step { edits: start..changes.edits.size(), ..step }
}

fn report(changes: &mut Changes, kind: EventKind, file: u64, uri: &str) {
    changes.events.push(flowfile::Event { kind, file, uri: uri.into() });
}

/// The events of the newest segment.
fn events(rig: &Rig) -> io::Result<Vec<Event>> {
    rig.store.sync()?;
    let newest = rig.store.history().segments()?.pop().expect("a segment");
    search(&rig.store, &Query { ids: EventId(newest << 32)..EventId(u64::MAX), oldest_first: true, ..Query::default() })
}

fn attributes(file: &Option<Snapshot>) -> BTreeMap<String, String> {
    file.as_ref().expect("a FlowFile").attributes(&Masks).0
}

/// Each event's type, its FlowFile's number, and its URI or the relationship of a ROUTE or DROP.
fn story(events: &[Event]) -> Vec<String> {
    let line = |event: &Event| {
        let number = event.after.as_ref().and_then(|after| after.attribute("number", &Masks));
        let relationship = event.relationship.as_ref().filter(|_| matches!(event.kind.name(), "ROUTE" | "DROP"));
        let detail = relationship.or(event.transit_uri.as_ref()).map_or("", String::as_str);
        format!("{} {} {detail}", event.kind, number.as_deref().unwrap_or("?")).trim_end().to_owned()
    };
    events.iter().map(line).collect()
}

fn ids(rig: &Rig, relatives: &Relatives) -> Vec<u64> {
    relatives.uuids().map(|uuid| id(rig, uuid)).collect()
}

fn id(rig: &Rig, uuid: Uuid) -> u64 {
    rig.store.uuid_key().id(uuid).expect("one of ours")
}

#[test]
fn a_new_flowfile_is_created_unless_it_came_from_outside() -> io::Result<()> {
    let (rig, mut changes) = (rig()?, Changes::default());
    let records = [0, 1, 2].map(|number| rig.record(number, 5));
    report(&mut changes, EventKind::Receive, records[1].id, "file:/in/é");
    report(&mut changes, EventKind::Receive, records[1].id, "file:/in/é");
    report(&mut changes, EventKind::Send, records[2].id, "file:/in/è");
    let removed = rig.store.reserve_ids(1);
    report(&mut changes, EventKind::Receive, removed, "a:");
    report(&mut changes, EventKind::Send, removed, "b:");
    for (record, route) in records.into_iter().zip([FIRST, FIRST, NOWHERE]) {
        changes.add_birth(record, Origin::Created, route, 0);
    }
    let position = rig.commit(&mut [], &mut changes)?;
    let events = events(&rig)?;
    assert_eq!(
        story(&events),
        ["CREATE 0", "CREATE 2", "RECEIVE 1 file:/in/é", "SEND 2 file:/in/è", "SEND ? b:", "DROP 2 nowhere"]
    );
    let Event { component, before, .. } = &events[0];
    assert_eq!((&*component.id, &*component.entry.name, component.kind()), ("worker", "Worker", "Work"));
    assert_eq!((events[0].position, events[0].time, before.is_none()), (position, NOW, true));
    Ok(())
}

#[test]
fn changes_are_told_by_nifis_rules_from_one_segment_alone() -> io::Result<()> {
    let (rig, mut changes) = (rig()?, Changes::default());
    let batch = taken(&rig, 9)?;
    let rewritten = |step| Step { content: Some(Content::Inline("new".into())), ..step };
    changes.steps = vec![
        step(0, 0, SECOND),
        edited(&mut changes, step(0, 1, SECOND), "colour", "red"),
        edited(&mut changes, rewritten(step(0, 2, SECOND)), "colour", "red"),
        edited(&mut changes, step(0, 3, SECOND), "colour", "red"),
        edited(&mut changes, step(0, 4, NOWHERE), "colour", "red"),
        edited(&mut changes, rewritten(step(0, 5, RouteId::REMOVE)), "colour", "red"),
        step(0, 6, RouteId::EXPIRE),
        edited(&mut changes, step(0, 7, RouteId::REQUEUE), "retryCount.worker", "1"),
        step(0, 8, RouteId::HOLD),
    ];
    report(&mut changes, EventKind::RemoteInvocation, batch.records[3].id, "x:");
    rig.commit(&mut [batch], &mut changes)?;
    let events = events(&rig)?;
    assert_eq!(
        story(&events),
        [
            "REMOTE_INVOCATION 3 x:",
            "ATTRIBUTES_MODIFIED 1",
            "CONTENT_MODIFIED 2",
            "ATTRIBUTES_MODIFIED 4",
            "ROUTE 8",
            "DROP 4 nowhere",
            "DROP 5",
            "EXPIRE 6"
        ]
    );
    let Event { before, after, uuid, source_queue, destination_queue, .. } = &events[2];
    assert_eq!(Vec::from_iter(attributes(before).keys()), ["number", "uuid"]);
    assert_eq!(Vec::from_iter(attributes(after).values()), ["red", "2", &uuid.to_string()]);
    let [before, after] = [before, after].map(|file| file.as_ref().expect("a FlowFile").content());
    assert_eq!((before.len(), read(&rig.store, after)?), (30, b"new".to_vec()));
    assert_eq!((source_queue.as_deref(), destination_queue.as_deref()), (Some("first"), Some("second")));
    Ok(())
}

#[test]
fn a_router_is_told_under_the_name_that_it_had_unless_it_loops() -> io::Result<()> {
    let rig = rig()?;
    rig.create(0..3, 5)?;
    let catalog = rig.store.catalog();
    let queues = catalog.queues.keys().map(|id| (id.clone(), String::new())).collect();
    let mut components = catalog.components.clone();
    components
        .values_mut()
        .for_each(|entry| (entry.name, entry.announcements) = ("Router".into(), vec![Announcement::Route; 3]));
    rig.store.declare(Declaration { components, queues })?;
    [SECOND, NOWHERE, FIRST].into_iter().try_for_each(|route| rig.route(&rig.first, 1, route).map(drop))?;
    let events = events(&rig)?;
    assert_eq!(story(&events[2..]), ["CREATE 2", "ROUTE 0 second", "ROUTE 1 nowhere", "DROP 1 nowhere"]);
    assert_eq!((&*events[2].component.entry.name, &*events[3].component.entry.name), ("Worker", "Router"));
    Ok(())
}

#[test]
fn forks_joins_and_clones_name_their_relatives() -> io::Result<()> {
    let (rig, mut changes) = (rig()?, Changes::default());
    let batch = taken(&rig, 4)?;
    let old: Vec<_> = batch.records.iter().map(|record| record.id).collect();
    changes.joins.push(old[1..3].to_vec());
    let births = [Origin::Fork(old[0]), Origin::Join(0), Origin::Fork(old[0]), Origin::Clone(old[3])];
    (10..).zip(births).for_each(|(number, origin)| changes.add_birth(rig.record(number, 5), origin, SECOND, 0));
    let new: Vec<_> = changes.births.iter().map(|birth| birth.record.id).collect();
    let parent = edited(&mut changes, step(0, 0, SECOND), "fragment.count", "2");
    changes.steps.extend([parent, step(0, 1, NOWHERE), step(0, 2, SECOND), step(0, 3, SECOND)]);
    rig.commit(&mut [batch], &mut changes)?;
    let events = events(&rig)?;
    assert_eq!(story(&events), ["FORK 0", "JOIN 11", "CLONE 3", "DROP 1 nowhere"]);
    let family = |event: &Event| (id(&rig, event.uuid), ids(&rig, &event.parents), ids(&rig, &event.children));
    assert_eq!(family(&events[0]), (old[0], vec![old[0]], vec![new[0], new[2]]));
    assert_eq!(family(&events[1]), (new[1], vec![old[1], old[2]], vec![new[1]]));
    assert_eq!(family(&events[2]), (old[3], vec![old[3]], vec![new[3]]));
    Ok(())
}

#[test]
fn a_spilled_split_is_one_fork_even_after_its_pages_gave_way() -> io::Result<()> {
    let (rig, mut changes) = (Rig::open(&SimulatedDisk::default(), tiny())?, Changes::default());
    let batch = taken(&rig, 1)?;
    changes.families.push(Family { parent: batch.records[0].id, shared: AttributeLog::from_iter([("kin", "yes")]) });
    let records: Vec<_> = (1..=3).map(|number| rig.record(number, 5)).collect();
    let children: Vec<_> = records.iter().map(|record| record.id).collect();
    for (record, spills) in records.into_iter().zip([false, true, false]) {
        changes.add_birth(record, Origin::Split(0), SECOND, 0);
        if spills {
            rig.store.spill(&mut changes, 0, NOW)?;
        }
    }
    let copies = rig.store.reserve_ids(2);
    let page = Page { id_shift: copies - children[0], ..changes.pages[0].page.clone() };
    changes.pages.push(SpilledPage { page, ..changes.pages[0].clone() });
    changes.steps.push(step(0, 0, SECOND));
    rig.commit(&mut [batch], &mut changes)?;
    drop(changes);

    let told = events(&rig)?;
    assert_eq!(story(&told), ["FORK 0", "CLONE 1", "CLONE 2"]);
    assert_eq!(ids(&rig, &told[0].children), children);
    assert_eq!((id(&rig, told[2].uuid), ids(&rig, &told[2].children)), (children[1], vec![copies + 1]));
    assert_eq!(attributes(&told[2].after)["kin"], "yes");

    rig.drain(&rig.second)?;
    rig.store.checkpoint()?;
    let told = events(&rig)?;
    assert_eq!((ids(&rig, &told[0].children), told[0].children.count()), (children, 3));
    Ok(())
}

#[test]
fn credentials_are_masked_in_attributes_and_uris() -> io::Result<()> {
    let (rig, mut changes) = (rig()?, Changes::default());
    let first = AttributeLog::from_iter([("number", "0"), ("token", "old secret")]).into();
    changes.add_birth(Record { attributes: first, ..rig.record(0, 5) }, Origin::Created, FIRST, 0);
    rig.commit(&mut [], &mut changes)?;
    let (batch, mut changes) = (rig.first.take(up_to(1), NOW, 0)?.expect("a batch"), Changes::default());
    changes.steps = vec![edited(&mut changes, step(0, 0, SECOND), "token", "new secret")];
    report(&mut changes, EventKind::Fetch, batch.records[0].id, "x:?key=old secret");
    rig.commit(&mut [batch], &mut changes)?;
    let events = events(&rig)?;
    assert_eq!(story(&events), ["CREATE 0".into(), format!("FETCH 0 x:?key={MASK}")]);
    assert_eq!(attributes(&events[1].after)["token"], MASK);
    assert!(!format!("{events:?}").contains("secret"));
    Ok(())
}

#[test]
fn a_replay_is_a_durable_copy_that_outlives_its_original() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    rig.create([7], 50_000).and_then(|_| rig.drain(&rig.first))?;
    let (dropped, history) = (events(&rig)?.remove(1), rig.store.history());
    let original = dropped.before.expect("an input");
    assert!(history.has_content(&original));
    let mut replays = history.replays("ada", AttributeLog::from_iter([("again", "yes")]), NOW);
    let copy = replays.add(&original)?;

    // Nothing in a queue refers to either yet.
    rig.store.checkpoint()?;
    rig.commit(&mut [], &mut replays.changes)?;
    let told = events(&rig)?;
    assert_eq!((story(&told), told[0].replayed_by.as_deref()), (vec!["REPLAY 7".into()], Some("ada")));
    assert_eq!((told[0].uuid, Vec::from_iter(told[0].children.uuids())), (dropped.uuid, vec![copy]));
    assert_eq!(attributes(&told[0].after)["again"], "yes");

    drop(replays);
    rig.store.checkpoint()?;
    assert!(!history.has_content(&original));
    let refusal = history.replays("ada", AttributeLog::default(), NOW).add(&original).expect_err("it has given way");
    assert_eq!(refusal.kind(), io::ErrorKind::InvalidData);
    let rig = Rig::open(&disk.power_cut(0), tiny())?;
    assert_eq!(rig.drain(&rig.first)?, [7]);
    Ok(())
}

#[test]
fn values_that_are_stored_as_digits_come_back_as_they_were() -> io::Result<()> {
    let (rig, mut changes) = (rig()?, Changes::default());
    let texts = ["2027-01-31T06:00:00Z 10.0.0.1 -1234567890", "12345x7890123456789012345678901234", "1é2"];
    let values: Vec<_> = texts.iter().flat_map(|text| text.char_indices().map(|(end, _)| &text[..end])).collect();
    for value in values.iter().flat_map(|value| [value, value]) {
        let attributes = AttributeLog::from_iter([("value", *value)]).into();
        changes.add_birth(Record { attributes, ..rig.record(0, 0) }, Origin::Created, FIRST, 0);
    }
    rig.commit(&mut [], &mut changes)?;
    let told = events(&rig)?.into_iter().map(|event| attributes(&event.after)["value"].clone());
    assert_eq!(Vec::from_iter(told), Vec::from_iter(values.iter().flat_map(|value| [*value, *value])));
    Ok(())
}
