//! Predictions, bottlenecks, stuck tasks and the status history, on a fake clock.

use std::{fs, time::Duration};

use millrace_api::Clock;
use millrace_control::{
    Command, Error, RunState,
    monitor::{Bottlenecks, Cause, HistoryOptions, Prediction},
};
use millrace_engine::Sample;
use tempfile::TempDir;

use crate::rig::{Rig, assert_refused, await_that, opened};

/// On a whole hour.
const START: i64 = 1_800_000_000_000;
const MINUTE: i64 = 60_000;

/// An instance whose clock goes on across restarts. Its history has an hour of detail, and four hours in all.
struct Watched {
    rig: Rig,
    clock: Clock,
}

impl Watched {
    fn new(yaml: &str) -> Self {
        Self::open(TempDir::new().unwrap(), Some(yaml), Clock::fake(START))
    }

    fn open(folder: TempDir, yaml: Option<&str>, clock: Clock) -> Self {
        let rig = Rig::open(folder, |options| {
            let (detail, retention) = (Duration::from_hours(1), Duration::from_hours(4));
            options.monitor.history = HistoryOptions { detail, retention, ..HistoryOptions::default() };
            (options.seed, options.engine.clock) = (yaml.map(opened), clock.clone());
        });
        Self { rig, clock }
    }

    fn restart_after(self, minutes: i64, meanwhile: impl FnOnce(&TempDir)) -> Self {
        let folder = self.rig.close();
        self.clock.set(self.clock.millis() + minutes * MINUTE);
        meanwhile(&folder);
        Self::open(folder, None, self.clock)
    }

    fn observe_every(&self, seconds: u64, times: u64) {
        for _ in 0..times {
            self.rig.engine().advance(Duration::from_secs(seconds));
            self.rig.observe();
        }
    }

    fn pass(&self, seconds: u64) {
        self.observe_every(5, seconds / 5);
    }

    fn prediction(&self, connection: &str) -> Prediction {
        let id = self.rig.id(connection);
        self.rig.status(&id).unwrap().get(&id).prediction
    }

    fn bottlenecks(&self) -> Bottlenecks {
        self.rig.observed(&self.rig.snapshot()).bottlenecks(&self.rig.root()).unwrap()
    }

    fn limits(&self) -> Vec<(String, Cause)> {
        self.bottlenecks().limits.iter().map(|limit| (limit.entry.item.name().into(), limit.cause)).collect()
    }

    /// Each point's minute, and one of its values.
    fn history(&self, name: &str, field: &str, start: Option<i64>) -> Vec<(i64, u64)> {
        let history = self.rig.status_history(Some(&self.rig.id(name)), start, None).unwrap();
        let index = history.metrics.iter().position(|metric| metric.field == field).unwrap();
        history.points.iter().map(|(time, values)| ((time - START) / MINUTE, values[index])).collect()
    }
}

/// `drain` takes one FlowFile in two seconds, and `emit` makes four.
const FILLING: &str = "
processors:
  emit: {type: Emit, every: 500 ms, properties: {limit: 1000000}}
  drain: {type: Step, every: 2 sec, terminate: [success]}
connections: ['emit -> drain': {max-count: 600}]";

#[test]
fn the_predicted_time_to_back_pressure_is_within_a_tenth_of_the_real_one() {
    let watched = Watched::new(FILLING);
    // A quiet spell first, which a line through the whole window would be misled by.
    watched.rig.command("emit", Command::Stop).unwrap();
    watched.pass(300);
    assert_eq!(watched.prediction("emit -> drain"), Prediction::default());
    watched.rig.command("emit", Command::Start).unwrap();
    watched.pass(30);

    let mut predictions = Vec::new();
    while watched.rig.queued("emit -> drain") < 600 {
        predictions.push((watched.clock.millis(), watched.prediction("emit -> drain")));
        for _ in 0..10 {
            if watched.rig.queued("emit -> drain") < 600 {
                watched.rig.engine().advance(Duration::from_millis(500));
            }
        }
        watched.rig.observe();
    }
    let full_at = watched.clock.millis();
    predictions.retain(|(time, _)| full_at - time >= 10_000);
    assert!(predictions.len() > 60);
    for (time, prediction) in &predictions {
        let (real, predicted) = ((full_at - time) as f64, prediction.until_full().unwrap().as_millis() as f64);
        assert!((predicted / real - 1.0).abs() < 0.1, "{predicted} ms were predicted, and it took {real}");
    }
    let (level, percent) = predictions[0].1.count.expected.unwrap();
    assert!((300..330).contains(&level) && u64::from(percent) == level / 6, "{level} is {percent}%");
    assert_eq!(watched.rig.queue_levels()[0].until_full, Some(Duration::ZERO));
}

#[test]
fn a_queue_that_stops_filling_is_not_predicted_to_be_full() {
    let watched = Watched::new(FILLING);
    watched.pass(60);
    assert!(watched.prediction("emit -> drain").until_full().is_some());
    watched.rig.command("emit", Command::Stop).unwrap();
    watched.pass(35);
    let prediction = watched.prediction("emit -> drain");
    assert_eq!((prediction.until_full(), prediction.count.expected), (None, Some((0, 0))));
}

#[test]
fn ages_and_silence_are_known() {
    let watched = Watched::new(
        "
processors: {step: {type: Step}}
funnels: [in, out]
connections: [in -> step, 'step -> out': {max-count: 4}]",
    );
    let last_activity = |name| watched.rig.last_activity(&watched.rig.id(name));
    watched.pass(10);
    assert_eq!((last_activity("step"), watched.rig.queue_levels()), (None, Vec::new()));
    watched.rig.feed("funnel -> step", "abc");
    watched.pass(600);
    assert_eq!([last_activity("step"), watched.rig.last_activity(&watched.rig.root())], [Some(START + 15_000); 2]);

    let watched = watched.restart_after(5, |_| {});
    watched.pass(5);
    let [level] = &watched.rig.queue_levels()[..] else { panic!("one queue has data") };
    assert_eq!((level.percent, level.oldest_age), (25, Some(Duration::from_secs(905))));
    assert_eq!(watched.rig.largest_queues(5)[0].queued.bytes, 3);
}

#[test]
fn the_limit_is_the_step_that_data_waits_for_and_no_full_queue_holds_back() {
    let watched = Watched::new(
        "
processors:
  emit: {type: Emit, properties: {limit: 1000000}}
  quick: {type: Step}
funnels: [end]
groups:
  inner:
    inputs: [in]
    outputs: [out]
    processors: {slow: {type: Step, every: 1 sec}}
    connections: ['in -> slow': {max-count: 20}, slow -> out]
default-max-count: 20
connections: [emit -> quick, quick -> inner/in, 'inner/out -> end': {max-count: 1000}]",
    );
    watched.pass(300);
    assert_eq!(watched.limits(), [("slow".into(), Cause::Schedule)]);
    let Bottlenecks { strains, limits } = watched.bottlenecks();
    assert_eq!(limits[0].member, watched.rig.id("inner"));
    assert!(limits[0].explanation.starts_with("The processor 'slow' waits for its run schedule. The queue before"));
    // 20 are queued, and one leaves each second.
    let quick = strains[&watched.rig.id("quick")];
    assert!((17..=21).contains(&quick.wait.as_secs()) && quick.blocked_percent == 100, "{quick:?}");

    watched.rig.command("out", Command::Stop).unwrap();
    watched.pass(15);
    assert_eq!(watched.limits()[1], ("out".into(), Cause::NotRunning(RunState::Stopped)));
    watched.rig.command("out", Command::Start).unwrap();
    watched.rig.command("emit", Command::Stop).unwrap();
    watched.pass(90);
    assert_eq!(watched.limits(), []);
}

#[test]
fn a_full_loop_is_blamed_on_the_step_where_data_enters_it() {
    for way_back in ["call -> call", "call -> again, again -> call"] {
        let watched = Watched::new(&format!(
            "
processors:
  emit: {{type: Emit, properties: {{limit: 1000000}}}}
  call: {{type: Step, every: 1 sec}}
funnels: [again]
default-max-count: 3
connections: [emit -> call, {way_back}]"
        ));
        watched.pass(120);
        assert_eq!(watched.limits(), [("call".into(), Cause::Failing)], "{way_back}");
    }
}

#[test]
fn a_task_that_never_ends_is_stuck_and_is_the_limit() {
    let Watched { rig, clock } = &Watched::new(
        "{processors: {call: {type: Call, terminate: [success]}}, funnels: [in], connections: [in -> call]}",
    );
    rig.engine().enqueue(&rig.id("funnel -> call"), [Sample::default()]).unwrap();
    await_that(|| rig.engine().bulletins().iter().any(|bulletin| bulletin.message == "calling"));
    for second in [20, 40, 59] {
        clock.set(START + second * 1000);
        rig.observe();
    }
    assert!(rig.stuck_tasks().is_empty());
    clock.set(START + MINUTE);
    let [stuck] = &rig.stuck_tasks()[..] else { panic!("one task is stuck") };
    assert_eq!((&*stuck.component, stuck.running_for.as_secs(), stuck.stopping), (&*rig.id("call"), 60, false));
    assert_eq!(rig.observed(&rig.snapshot()).bottlenecks(&rig.root()).unwrap().limits[0].cause, Cause::Busy(100));
    rig.engine().terminate(&rig.id("call")).unwrap();
    rig.settle();
    assert!(rig.stuck_tasks().is_empty());
}

/// One FlowFile a minute, for an hour and a half.
const TRICKLE: &str = "
groups:
  inner:
    processors:
      emit: {type: Emit, every: 1 min, properties: {limit: 90}}
      idle: {type: Step, state: disabled}
    funnels: [end]
    connections: [emit -> end]";

#[test]
fn history_survives_a_restart_and_shows_the_gap() {
    let watched = Watched::new(TRICKLE);
    watched.observe_every(60, 7);
    assert_eq!(watched.history("emit", "outputCount", None), [(1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 5), (7, 5)]);
    let watched = watched.restart_after(10, |_| {});
    watched.observe_every(60, 1);
    for name in ["emit -> funnel", "inner"] {
        assert_eq!(watched.history(name, "queuedCount", None)[5..], [(6, 7), (7, 8), (18, 10)]);
    }
    assert_eq!(watched.history("idle", "inputCount", Some(START + 7 * MINUTE)), [(7, 0), (18, 0)]);
    let node = watched.rig.status_history(None, None, None).unwrap();
    assert!(node.metrics[1].field == "usedHeap" && node.points.len() == 8 && node.points[0].1[1] > 1 << 20);
    assert_refused(
        watched.rig.status_history(Some(&watched.rig.id("funnel")), None, None),
        Error::Invalid,
        "no status",
    );
}

#[test]
fn old_history_is_coarse_and_the_oldest_is_forgotten() {
    let watched = Watched::new(TRICKLE);
    watched.observe_every(60, 122);
    let detail = watched.history("emit -> funnel", "queuedCount", None);
    assert_eq!((detail.len(), detail[0]), (61, (62, 63)));
    let all = watched.history("emit -> funnel", "queuedCount", Some(0));
    assert_eq!(all, [(29, 16), (59, 46), (89, 76), (119, 90), (120, 90), (121, 90), (122, 90)]);
    watched.observe_every(60, 180);
    assert_eq!(watched.history("emit -> funnel", "queuedCount", Some(0))[0], (89, 76));
}

#[test]
fn what_is_idle_takes_no_room_in_the_history() {
    let idle: String = (0..500).map(|number| format!("  p{number}: {{type: Step, state: disabled}}\n")).collect();
    let watched = Watched::new(&format!("processors:\n{idle}"));
    watched.observe_every(60, 60);
    assert_eq!(watched.history("p7", "taskCount", None).len(), 60);
    let folder = watched.rig.close();
    assert!(fs::metadata(folder.path().join("data/status-history.db")).unwrap().len() < 40_000);
}

#[test]
fn a_damaged_history_is_kept_and_a_new_one_begins() {
    let watched = Watched::new(TRICKLE);
    watched.observe_every(60, 2);
    let watched =
        watched.restart_after(1, |folder| fs::write(folder.path().join("data/status-history.db"), [7; 8192]).unwrap());
    watched.observe_every(60, 1);
    assert_eq!(watched.history("inner", "queuedCount", None), [(4, 5)]);
    assert_eq!(fs::read(watched.rig.folder.path().join("data/status-history.db.damaged")).unwrap(), [7; 8192]);
}
