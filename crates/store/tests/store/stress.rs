//! Many threads at once, with the committer and the checkpointer running.

use std::{
    collections::BTreeSet,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use millrace_flowfile::RouteId;
use millrace_store::{
    Folder, Options, SimulatedDisk,
    history::{EventId, Query},
};
use parking_lot::Mutex;

use crate::rig::{FIRST, Rig, SECOND, eventually, search, setting, tiny, used};

fn busy() -> Options {
    Options {
        background: true,
        checkpoint_bytes: 6000,
        checkpoint_content_bytes: 200_000,
        sync_interval: Duration::from_millis(2),
        ..tiny()
    }
}

/// What the outside world knows.
#[derive(Default)]
struct Ledger {
    next_number: AtomicU64,
    acknowledged: Mutex<BTreeSet<u64>>,
    delivered: Mutex<BTreeSet<u64>>,
}

impl Ledger {
    fn produce(self: &Arc<Self>, rig: &Rig) -> io::Result<()> {
        if rig.first.depth().count + rig.second.depth().count > 300 {
            thread::sleep(Duration::from_millis(1));
            return Ok(());
        }
        let (first, ledger) = (self.next_number.fetch_add(5, SeqCst), self.clone());
        let position = rig.create(first..first + 5, [10, 30, 3000][first as usize % 3])?;
        let acknowledge = move |durable| ledger.acknowledged.lock().extend((first..first + 5).filter(|_| durable));
        rig.store.when_durable(position, Box::new(acknowledge));
        Ok(())
    }

    fn deliver(&self, rig: &Rig) -> io::Result<()> {
        for number in rig.route(&rig.second, 7, RouteId::REMOVE)? {
            self.delivered.lock().insert(number);
        }
        Ok(())
    }
}

/// An event has a name only if its segment's catalog frame came before every commit.
fn read_history(rig: &Rig) -> io::Result<()> {
    let Some(newest) = rig.store.history().segments()?.pop() else { return Ok(()) };
    let first_slots = EventId(newest << 32)..EventId((newest << 32) + 1000);
    let events = search(&rig.store, &Query { ids: first_slots, ..Query::default() })?;
    assert!(events.iter().all(|event| event.component.entry.name == "Worker"));
    Ok(())
}

#[test]
fn threads_lose_nothing_acknowledged_across_power_cuts() -> io::Result<()> {
    let (ledger, mut disk) = (Arc::<Ledger>::default(), SimulatedDisk::default());
    for round in 0..setting("MILLRACE_STRESS_ROUNDS", 8) {
        let (rig, stop) = (Rig::open(&disk, busy())?, AtomicBool::new(false));
        let jobs: [&(dyn Fn() -> io::Result<()> + Sync); 8] = [
            &|| ledger.produce(&rig),
            &|| ledger.produce(&rig),
            &|| rig.route(&rig.first, 11, SECOND).map(drop),
            &|| rig.route(&rig.first, 3, SECOND).map(drop),
            &|| rig.route(&rig.second, 1, FIRST).map(drop),
            &|| ledger.deliver(&rig),
            &|| ledger.deliver(&rig),
            &|| read_history(&rig),
        ];
        let (mut acknowledged, mut survivor) = Default::default();
        thread::scope(|scope| {
            for job in jobs {
                scope.spawn(|| {
                    while !stop.load(SeqCst) {
                        job().inspect_err(|_| stop.store(true, SeqCst)).expect("work on a healthy disk");
                        thread::yield_now();
                    }
                });
            }
            let goal = ledger.acknowledged.lock().len() + 600;
            eventually(|| stop.load(SeqCst) || ledger.acknowledged.lock().len() >= goal);
            acknowledged = ledger.acknowledged.lock().clone();
            survivor = disk.power_cut(round);
            stop.store(true, SeqCst);
        });
        drop(rig);
        // What was acknowledged after the cut never happened.
        *ledger.acknowledged.lock() = acknowledged;
        disk = survivor;

        let copy = Rig::open(&disk.power_cut(0), tiny())?;
        let queued = [copy.drain(&copy.first)?, copy.drain(&copy.second)?].concat();
        let distinct = BTreeSet::from_iter(queued.iter().copied());
        assert_eq!(distinct.len(), queued.len(), "a FlowFile is queued twice");
        let (acknowledged, delivered) = (ledger.acknowledged.lock(), ledger.delivered.lock());
        let lost: Vec<_> = acknowledged.difference(&distinct).filter(|number| !delivered.contains(number)).collect();
        assert!(lost.is_empty(), "round {round} lost {lost:?}");
    }
    Ok(())
}

#[test]
fn the_threads_free_a_full_disk_by_themselves() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    disk.set_capacity(1 << 20);
    let options = Options { background: true, history_bytes: u64::MAX, replay_bytes: u64::MAX, ..tiny() };
    let rig = Rig::open(&disk, options)?;
    let count = (0..).take_while(|&number| rig.create([number], 10_000).is_ok()).count() as u64;
    assert!(rig.store.is_crowded());
    assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(0..count));
    eventually(|| !rig.store.is_crowded());
    rig.create([0], 10_000)?;
    rig.store.close()
}

#[test]
fn tiny_synced_commits_bring_a_checkpoint_by_the_blocks_that_they_take() -> io::Result<()> {
    let never = Duration::from_secs(1_000_000);
    let options = Options { checkpoint_bytes: 40_000, checkpoint_interval: never, history_bytes: 0, ..busy() };
    let rig = Rig::open(&SimulatedDisk::default(), options)?;
    (0..30).try_for_each(|number| rig.create([number], 1).and_then(|_| rig.store.sync()))?;
    eventually(|| rig.store.history().segments().is_ok_and(|segments| !segments.contains(&1)));
    Ok(())
}

#[test]
fn the_content_of_a_burst_is_freed_when_it_ends() -> io::Result<()> {
    let (disk, never) = (SimulatedDisk::default(), Duration::from_secs(1_000_000));
    let options = Options { checkpoint_content_bytes: 100_000, checkpoint_interval: never, background: true, ..tiny() };
    let rig = Rig::open(&disk, options)?;
    rig.create(0..10, 20_000)?;
    rig.store.checkpoint()?;
    rig.drain(&rig.first)?;
    eventually(|| used(&disk, Folder::Content) == 0);
    Ok(())
}
