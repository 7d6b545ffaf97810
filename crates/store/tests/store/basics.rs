//! Ordinary use, on the real file system and the simulated one.

use std::{io, sync::Arc};

use millrace_flowfile::{Changes, Origin};
use millrace_store::{Options, Prioritizer, RealDisk, SimulatedDisk, Store};

use crate::rig::{FIRST, NOW, NOWHERE, Rig, SECOND, tiny, up_to};

#[test]
fn flowfiles_outlive_checkpoints_crashes_and_clean_stops() -> io::Result<()> {
    for options in [tiny(), Options::default()] {
        let folder = tempfile::tempdir()?;
        let open = || Rig::around(Store::open(Arc::new(RealDisk::open(folder.path())?), options.clone())?);
        let rig = open()?;
        rig.create(0..100, 10)?;
        rig.create(100..110, 9000)?;
        assert_eq!(rig.route(&rig.first, 30, SECOND)?, Vec::from_iter(0..30));
        rig.store.checkpoint()?;
        assert_eq!(rig.route(&rig.first, 30, SECOND)?, Vec::from_iter(30..60));
        assert_eq!(rig.route(&rig.second, 10, NOWHERE)?, Vec::from_iter(0..10));
        rig.create(110..120, 1)?;
        rig.store.sync()?;
        drop(rig);

        let rig = open()?;
        assert_eq!(rig.drain(&rig.second)?, Vec::from_iter(10..60));
        rig.store.close()?;
        drop(rig);

        let rig = open()?;
        assert_eq!(rig.second.depth().count, 0);
        assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(60..120));
    }
    Ok(())
}

#[test]
fn one_process_holds_a_folder_at_a_time() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let _held = RealDisk::open(folder.path())?;
    assert_eq!(RealDisk::open(folder.path()).err().map(|error| error.kind()), Some(io::ErrorKind::ResourceBusy));
    Ok(())
}

#[test]
fn a_prioritized_queue_keeps_the_order_of_equals_through_its_pages() -> io::Result<()> {
    let rig = Rig::open(&SimulatedDisk::default(), tiny())?;
    rig.first.set_order(&[Prioritizer::OldestLineage]);
    rig.create(0..200, 5)?;
    assert_eq!(rig.route(&rig.first, 50, NOWHERE)?, Vec::from_iter(0..50));
    rig.store.checkpoint()?;
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(50..200));
    Ok(())
}

#[test]
fn the_priority_attribute_sorts_numbers_then_text_then_nothing() -> io::Result<()> {
    let (rig, mut changes) = (Rig::open(&SimulatedDisk::default(), tiny())?, Changes::default());
    rig.first.set_order(&[Prioritizer::PriorityAttribute]);
    for (number, priority) in [(4, None), (3, Some("a")), (2, Some("10")), (1, Some(" 9 ")), (0, Some("-1"))] {
        let mut record = rig.record(number, 5);
        record.attributes.own.push("priority", priority);
        changes.add_birth(record, Origin::Created, FIRST, 0);
    }
    rig.commit(&mut [], &mut changes)?;
    rig.store.checkpoint()?;
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(0..5));
    Ok(())
}

#[test]
fn a_recall_returns_one_borrowers_loans_in_order() -> io::Result<()> {
    let rig = Rig::open(&SimulatedDisk::default(), tiny())?;
    rig.create(0..8, 5)?;
    [7, 9, 7].into_iter().try_for_each(|borrower| rig.first.take(up_to(2), NOW, borrower).map(drop))?;
    rig.first.recall(7, NOW);
    assert_eq!(rig.drain(&rig.first)?, [0, 1, 4, 5, 6, 7]);
    assert_eq!(rig.first.depth().count, 2);
    Ok(())
}
