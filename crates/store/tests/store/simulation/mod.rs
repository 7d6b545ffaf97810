//! Random work against a model, on a disk that loses power, fails and fills.
//!
//! `MILLRACE_POWER_CUTS` and `MILLRACE_FAULT_SCRIPTS` set how much is run, and `MILLRACE_SEED` the first seed.

mod model;
mod session;
mod work;
mod world;

use std::io;

use millrace_store::SimulatedDisk;

use self::{work::Worker, world::World};
use crate::rig::setting;

/// Says how to repeat a run that panics.
struct Repeat(String);

impl Drop for Repeat {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("To repeat this: {}", self.0);
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    power_cuts: u64,
    kills: u64,
    inside_recovery: u64,
    clean_stops: u64,
    recoveries_checked: u64,
}

#[test]
fn a_power_cut_at_any_operation_loses_nothing_acknowledged() {
    let (wanted, mut tally) = (setting("MILLRACE_POWER_CUTS", 300), Tally::default());
    let (first, mut seed) = (setting("MILLRACE_SEED", 0), setting("MILLRACE_SEED", 0));
    while tally.power_cuts < wanted {
        let _repeat = Repeat(format!("MILLRACE_SEED={seed} MILLRACE_POWER_CUTS=1"));
        crash_repeatedly(World::new(seed), &mut tally);
        seed += 1;
    }
    println!("seeds {first}..{seed}: {tally:?}");
}

fn crash_repeatedly(mut world: World, tally: &mut Tally) {
    let is_ever_crowded = world.one_in(2);
    for _ in 0..25 {
        // On a crowded disk, a start frees space before it takes its checkpoint.
        if is_ever_crowded && world.one_in(2) {
            world.disk.set_capacity(world.disk.used() + world.options.reserve_bytes * 19 / 10);
        }
        if world.one_in(3) {
            world.disk.halt_at(world.disk.operations() + world.random.u64(..60));
        }
        let started = world.start();
        world.disk.set_capacity(u64::MAX);
        match started {
            Err(error) => {
                assert!(world.disk.is_halted() || error.kind() == io::ErrorKind::StorageFull, "{error}");
                tally.inside_recovery += u64::from(world.disk.is_halted());
            }
            Ok(mut process) => {
                world.disk.halt_at(world.disk.operations() + world.random.u64(..250));
                let mut actions = if world.one_in(8) { world.random.u32(..30) } else { u32::MAX };
                while actions > 0 && !world.disk.is_halted() {
                    let result = Worker { world: &mut world, process: &mut process }.act();
                    assert!(result.is_ok() || world.disk.is_halted(), "{result:?}");
                    actions -= 1;
                }
                tally.clean_stops += u64::from(process.store.close().is_ok());
            }
        }
        if world.one_in(3) {
            world.disk.resume();
            tally.kills += 1;
        } else {
            world.cut_power();
            tally.power_cuts += 1;
        }
    }
    world.start().expect("a start on a healthy disk");
    world.check_history(!is_ever_crowded && world.options.history_bytes == u64::MAX);
    tally.recoveries_checked += world.recoveries;
}

#[test]
fn an_error_at_each_operation_in_turn_loses_nothing_acknowledged() {
    fault_each_operation(|disk, at| disk.fail(at..at + 1, io::ErrorKind::Other));
}

#[test]
fn a_refusal_for_space_at_each_operation_in_turn_loses_nothing_acknowledged() {
    fault_each_operation(|disk, at| disk.fail(at..at + 1 + at % 4, io::ErrorKind::StorageFull));
}

#[test]
fn a_disk_that_fills_at_each_operation_in_turn_loses_nothing_acknowledged() {
    fault_each_operation(SimulatedDisk::fill_at);
}

fn fault_each_operation(fault: impl Fn(&SimulatedDisk, u64)) {
    let (first, mut runs) = (setting("MILLRACE_SEED", 0), 0);
    let seeds = first..first + setting("MILLRACE_FAULT_SCRIPTS", 1);
    for seed in seeds.clone() {
        for at in 0..run_through_faults(World::new(seed)) {
            let _repeat = Repeat(format!("MILLRACE_SEED={seed}, which fails at operation {at}"));
            let world = World::new(seed);
            fault(&world.disk, at);
            run_through_faults(world);
            runs += 1;
        }
    }
    println!("seeds {seeds:?}: {runs} runs, each with a fault at one operation");
}

/// Goes on after errors as an engine would, and restarts a store that has stopped. Returns the number of operations.
fn run_through_faults(mut world: World) -> u64 {
    for life in 0..2 {
        let mut refusals = 0;
        let mut process = loop {
            match world.start() {
                Ok(process) => break process,
                Err(error) => assert!(refusals < 6 && error.kind() != io::ErrorKind::InvalidData, "{error}"),
            }
            refusals += 1;
            world.disk.set_capacity(u64::MAX);
        };
        for _ in 0..35 {
            let result = Worker { world: &mut world, process: &mut process }.act();
            if process.store.failure().is_some() {
                assert!(result.is_err() && process.store.sync().is_err(), "a stopped store must say so");
                break;
            }
        }
        if life == 1 {
            process.store.close().ok();
        }
    }
    let operations = world.disk.operations();
    world.cut_power();
    world.disk.set_capacity(u64::MAX);
    world.start().expect("a start on a healthy disk");
    operations
}
