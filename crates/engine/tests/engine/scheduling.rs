//! Schedules, and the commands that start and stop components.

use std::time::Duration;

use millrace_engine::{Mode, RunState};
use millrace_store::SimulatedDisk;

use crate::rig::{Rig, numbered, sample, single, texts};

fn source(settings: &str) -> String {
    format!("{{processors: {{p: {{type: Emit, {settings}}}}}, funnels: [out], connections: ['p -> out']}}")
}

#[test]
fn a_timer_fires_at_once_and_then_after_each_pause() {
    let rig = Rig::new(&source("every: 10 sec"));
    assert_eq!(rig.depth("p "), 1);
    rig.wait(35);
    assert_eq!(rig.depth("p "), 4);
}

#[test]
fn cron_fires_at_its_times_and_skips_those_at_which_there_was_no_input() {
    let rig = Rig::new(&single("{type: Step, cron: '0 0/10 * * * *'}"));
    rig.wait(11 * 60);
    rig.feed("funnel", numbered(2));
    rig.wait(9 * 60 - 1);
    assert_eq!(rig.depth("p "), 0);
    rig.wait(1);
    assert_eq!(rig.depth("p "), 1);
    rig.wait(10 * 60);
    assert_eq!(rig.depth("p "), 2);
}

#[test]
fn a_schedule_limits_each_concurrent_task_to_one_trigger() {
    let rig = Rig::new(&single("{type: Step, every: 1 sec, concurrent-tasks: 2}"));
    rig.feed("funnel", numbered(100));
    rig.wait(4);
    assert_eq!(rig.depth("p "), 10);
}

#[test]
fn an_idle_source_is_triggered_seldom() {
    let rig = Rig::in_mode(&source("properties: {limit: 0}"), Mode::Continuous);
    rig.wait(10);
    assert!((5..200).contains(&rig.component("p").triggers));
}

#[test]
fn run_once_makes_one_attempt() {
    let rig = Rig::stopped(&source("yield: 1 sec"), Mode::Continuous, SimulatedDisk::default());
    rig.engine.run_once(&rig.id("p")).unwrap();
    rig.wait(10);
    assert_eq!((rig.depth("p "), rig.component("p").state), (1, RunState::Stopped));
}

#[test]
fn a_disabled_processor_does_not_start() {
    let rig = Rig::new(&single("{type: Step, state: disabled}"));
    rig.engine.start(&rig.id("p")).unwrap();
    rig.feed("funnel", numbered(1));
    assert_eq!(rig.queue("funnel").reason.unwrap(), "p is disabled");
}

#[test]
fn stopping_returns_held_flow_files_in_order() {
    let rig = Rig::new(&single("{type: Bin, properties: {size: 5}}"));
    numbered(3).for_each(|file| rig.feed("funnel", [file]));
    assert_eq!((rig.component("p").held, rig.drain("funnel").len()), (3, 0));
    rig.engine.stop(&rig.id("p")).unwrap();
    rig.settle();
    assert_eq!(texts(&rig.drain("funnel")), ["0", "1", "2"]);
}

#[test]
fn terminating_takes_flow_files_from_a_task_that_hangs() {
    let rig = Rig::new(&single("{type: Manual}"));
    rig.engine.enqueue(&rig.queue("funnel").id, [sample("stuck", &[("do", "hang")])]).unwrap();
    assert!(!rig.engine.settle_within(Duration::from_millis(100)));
    rig.engine.terminate(&rig.id("p")).unwrap();
    rig.settle();
    assert_eq!(texts(&rig.drain("funnel")), ["stuck"]);
    rig.engine.start(&rig.id("p")).unwrap();
    rig.feed("funnel", numbered(1));
    assert_eq!(rig.depth("p "), 1);
}
