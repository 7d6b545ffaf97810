//! Budgets, and a disk that fills.

use std::io;

use millrace_flowfile::RouteId;
use millrace_store::{Disk, Folder, Options, SimulatedDisk};

use crate::rig::{Rig, SECOND, tiny, used};

const BLOCK: u64 = 4096;
const CAPACITY: u64 = 2 << 20;

fn small_disk() -> SimulatedDisk {
    let disk = SimulatedDisk::default();
    disk.set_capacity(CAPACITY);
    disk
}

fn unlimited() -> Options {
    Options { history_bytes: u64::MAX, replay_bytes: u64::MAX, ..tiny() }
}

/// Passes content through the store, so that only history has it.
fn churn(rig: &Rig, rounds: u64) -> io::Result<()> {
    for round in 0..rounds {
        rig.create(round..round + 2, 10_000)?;
        rig.drain(&rig.first)?;
        rig.store.checkpoint()?;
    }
    Ok(())
}

/// Queues FlowFiles until they are refused, and returns how many were accepted.
fn fill(rig: &Rig) -> io::Result<u64> {
    let mut count = 0;
    loop {
        match rig.create([count], 10_000) {
            Ok(_) => count += 1,
            Err(error) if error.kind() == io::ErrorKind::StorageFull => return Ok(count),
            Err(error) => return Err(error),
        }
        if count % 4 == 0 {
            rig.store.checkpoint()?;
        }
    }
}

/// Another program takes every free byte.
fn exhaust(disk: &SimulatedDisk) {
    disk.set_capacity(disk.used());
}

#[test]
fn history_and_replayable_content_keep_their_budgets() -> io::Result<()> {
    let (disk, history_bytes, replay_bytes) = (SimulatedDisk::default(), 40_000, 300_000);
    let rig = Rig::open(&disk, Options { history_bytes, replay_bytes, ..tiny() })?;
    churn(&rig, 50)?;
    assert!((history_bytes - 2 * BLOCK..=history_bytes).contains(&used(&disk, Folder::Journal)));
    assert!((replay_bytes - 6 * BLOCK..=replay_bytes).contains(&used(&disk, Folder::Content)));
    assert_eq!(rig.store.history().segments()?.last(), Some(&50), "the newest is what stays");
    Ok(())
}

#[test]
fn a_stuck_flowfile_pins_only_its_own_blocks() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    rig.create(0..1000, 2000)?;
    rig.route(&rig.first, 500, RouteId::REMOVE)?;
    rig.route(&rig.first, 1, SECOND)?;
    rig.drain(&rig.first)?;
    assert!(used(&disk, Folder::Content) > 2_000_000);
    rig.store.checkpoint()?;
    assert!(used(&disk, Folder::Content) <= 3 * BLOCK, "two blocks of content at most, and one page");

    let rig = Rig::open(&disk.power_cut(1), tiny())?;
    assert_eq!(rig.drain(&rig.second)?, [500]);
    Ok(())
}

#[test]
fn history_gives_way_before_anything_is_refused() -> io::Result<()> {
    let disk = small_disk();
    let rig = Rig::open(&disk, unlimited())?;
    churn(&rig, 200)?;
    assert!(disk.used() > CAPACITY * 3 / 4, "history uses the room that there is");
    let count = fill(&rig)?;
    assert!(count * 3 * BLOCK > CAPACITY * 5 / 6, "only {count} FlowFiles fit");
    assert!(used(&disk, Folder::Journal) <= BLOCK);
    Ok(())
}

#[test]
fn a_full_disk_refuses_content_and_still_drops_checkpoints_and_restarts() -> io::Result<()> {
    let disk = small_disk();
    let rig = Rig::open(&disk, unlimited())?;
    let count = fill(&rig)?;
    assert!(rig.store.is_crowded());
    rig.store.sync()?;
    exhaust(&disk);
    assert_eq!(rig.route(&rig.first, 1, RouteId::REMOVE)?, [0]);
    rig.store.checkpoint()?;
    assert_eq!(rig.store.failure(), None);

    let disk = disk.power_cut(1);
    let rig = Rig::open(&disk, unlimited())?;
    assert_eq!(rig.create([0], 100_000).map_err(|error| error.kind()), Err(io::ErrorKind::StorageFull));
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(1..count));
    rig.store.checkpoint()?;
    assert!(!rig.store.is_crowded());
    assert!(fill(&rig)? > count * 3 / 4, "the space came back");
    assert!(disk.list(Folder::Root)?.contains(&("reserve".into(), tiny().reserve_bytes)), "and so did the reserve");
    Ok(())
}

#[test]
fn a_disk_that_others_filled_drains_through_the_flow() -> io::Result<()> {
    let disk = small_disk();
    let rig = Rig::open(&disk, tiny())?;
    rig.create(0..20, 50_000)?;
    rig.store.close()?;
    let disk = disk.power_cut(1);
    disk.set_capacity(disk.used() + BLOCK);

    let rig = Rig::open(&disk, tiny())?;
    for number in 0..20 {
        rig.route(&rig.first, 1, SECOND)?;
        assert_eq!(rig.drain(&rig.second)?, [number]);
        rig.store.checkpoint()?;
    }
    assert!(!rig.store.is_crowded());
    Ok(())
}

#[test]
fn a_start_on_a_full_disk_makes_room_out_of_history() -> io::Result<()> {
    let disk = small_disk();
    let rig = Rig::open(&disk, unlimited())?;
    churn(&rig, 30)?;
    rig.create(0..50, 100)?;
    rig.store.sync()?;
    let disk = disk.power_cut(1);
    disk.remove(Folder::Root, "reserve")?;
    exhaust(&disk);

    let rig = Rig::open(&disk, unlimited())?;
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(0..50));
    Ok(())
}

/// The simulation seldom finds this: a kill leaves a manifest that is not durable, and the next start frees by it.
#[test]
fn a_crowded_start_after_a_kill_frees_nothing_that_a_power_cut_brings_back_into_use() -> io::Result<()> {
    for (kill, cut) in (0..16).flat_map(|kill| (0..30).map(move |cut| (kill, cut))) {
        let disk = SimulatedDisk::default();
        let rig = Rig::open(&disk, unlimited())?;
        rig.create(0..3, 10).and_then(|_| rig.store.sync())?;
        disk.halt_at(disk.operations() + kill);
        rig.store.checkpoint().ok();
        drop(rig);
        disk.set_capacity(disk.used() + tiny().reserve_bytes);
        disk.halt_at(disk.operations() + cut);
        Rig::open(&disk, unlimited()).ok();

        for seed in 0..8 {
            let rig = Rig::open(&disk.power_cut(cut * 8 + seed), unlimited())?;
            assert_eq!(rig.drain(&rig.first)?, [0, 1, 2], "killed at {kill}, cut at {cut}");
        }
    }
    Ok(())
}

#[test]
fn commits_that_found_no_room_at_all_become_durable_when_it_returns() -> io::Result<()> {
    let disk = small_disk();
    let rig = Rig::open(&disk, tiny())?;
    let position = rig.create(0..5, 10)?;
    disk.remove(Folder::Root, "reserve")?;
    exhaust(&disk);
    assert_eq!(rig.store.sync().map_err(|error| error.kind()), Err(io::ErrorKind::StorageFull));
    assert!(rig.store.durable() < position && rig.store.failure().is_none());

    disk.set_capacity(CAPACITY);
    rig.store.sync()?;
    let rig = Rig::open(&disk.power_cut(1), tiny())?;
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(0..5));
    Ok(())
}

#[test]
fn a_failed_sync_stops_the_store() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    let (sender, answer) = std::sync::mpsc::channel();
    rig.store.when_durable(rig.create([0], 10)?, Box::new(move |durable| sender.send(durable).expect("a receiver")));
    // A group is one write and then one sync.
    disk.fail(disk.operations() + 1..disk.operations() + 2, io::ErrorKind::Other);
    assert!(rig.store.sync().is_err());
    assert_eq!(answer.try_recv(), Ok(false));
    assert!(rig.store.failure().is_some());
    assert!(rig.create([1], 10).is_err() && rig.store.sync().is_err() && rig.store.checkpoint().is_err());
    Ok(())
}
