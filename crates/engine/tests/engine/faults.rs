//! Errors, panics, forgotten FlowFiles, secrets in messages, power cuts and full disks.

use millrace_engine::Mode;
use millrace_store::{Disk, Folder};

use crate::rig::{Rig, numbered, sample, single, texts};

#[test]
fn a_transform_that_fails_panics_or_forgets_a_child_fails_that_flow_file_alone() {
    for (action, reason) in [("fail", "told to fail"), ("panic", "told to panic"), ("forget", "neither transferred")] {
        let rig = Rig::new(
            "processors: {p: {type: Step, properties: {children: 1, edit: made}}}
funnels: [in, out]
connections: [in -> p, 'p [success, children] -> out']",
        );
        rig.feed("funnel", [sample("a", &[]), sample("bad", &[("do", action)]), sample("b", &[])]);
        assert_eq!(texts(&rig.drain("p ")), ["0", "a", "0", "b"]);
        assert_eq!(rig.component("p").counters["seen"], 2);
        assert!(rig.bulletins().contains(reason));
        let held = rig.engine.drain_holding().unwrap();
        assert_eq!(texts(&held), ["bad"]);
        assert!(held[0].attributes["millrace.error"].contains(reason) && !held[0].attributes.contains_key("edit"));
    }
}

#[test]
fn held_flow_files_can_be_sent_back() {
    let rig = Rig::new(&single("{type: Step, properties: {do: fail}}"));
    rig.feed("funnel", numbered(2));
    rig.apply(&single("{type: Step}"));
    assert_eq!(rig.engine.release_held().unwrap(), 2);
    rig.settle();
    assert_eq!(texts(&rig.drain("p ")), ["0", "1"]);
}

#[test]
fn what_is_unavailable_leaves_the_rest_queued_in_order() {
    let rig = Rig::new(&single("{type: Step}"));
    rig.feed("funnel", [sample("a", &[]), sample("b", &[("do", "unavailable")]), sample("c", &[])]);
    assert_eq!(texts(&rig.drain("p ")), ["a"]);
    assert_eq!(texts(&rig.drain("funnel")), ["b", "c"]);
}

#[test]
fn a_processor_that_rolls_back_lets_the_rest_of_its_batch_past_later() {
    for action in ["fail", "panic", "forget"] {
        let rig = Rig::new(&single("{type: Manual}"));
        rig.feed("funnel", [sample("a", &[]), sample("bad", &[("do", action)]), sample("b", &[])]);
        assert_eq!(rig.depth("p "), 0);
        rig.wait(120);
        assert_eq!(texts(&rig.drain("p ")), ["a", "b"]);
        assert_eq!(texts(&rig.drain("funnel")), ["bad"]);
    }
}

#[test]
fn messages_hide_secrets_and_credentials() {
    let rig = Rig::new(&single("{type: Step, properties: {do: leak, secret: hunter22}}"));
    rig.feed("funnel", [sample("", &[("Authorization", "Bearer abcdef")])]);
    let expected = r#"Some("********") Some("********")"#;
    assert_eq!(rig.bulletins().trim(), expected);
    assert_eq!(rig.engine.drain_holding().unwrap()[0].attributes["millrace.error"], expected);
}

#[test]
fn a_storm_of_errors_is_counted_rather_than_logged() {
    let rig = Rig::new(&single("{type: Step, properties: {do: fail}}"));
    rig.feed("funnel", numbered(1000));
    rig.wait(60);
    rig.feed("funnel", numbered(1));
    assert!(rig.engine.bulletins().len() < 30 && rig.bulletins().contains("980 more"));
}

#[test]
fn state_and_flow_files_rewind_together_at_a_power_cut() {
    let flow = "processors:
  source: {type: Emit, properties: {limit: 300}}
  step: {type: Step}
  effect: {type: Manual}
funnels: [out]
connections: [source -> step, step -> effect, effect -> out]";
    for seed in 0..20 {
        let first = Rig::stopped(flow, Mode::Stepped, Default::default());
        assert!(first.engine.start_all().is_empty());
        while first.queue("effect").entered < seed * 10 {
            std::thread::yield_now();
        }
        let second = Rig::stopped(flow, Mode::Stepped, first.disk.power_cut(seed)).started();
        assert_eq!(texts(&second.drain("effect")), texts(&numbered(300).collect::<Vec<_>>()), "seed {seed}");
    }
}

#[test]
fn a_full_disk_pauses_a_step_and_never_fails_its_data() {
    let rig = Rig::new(
        "processors: {p: {type: Step, properties: {children: 20000}, terminate: [success]}}
funnels: [in, out]
connections: [in -> p, 'p [children] -> out']",
    );
    rig.engine.stop(&rig.id("p")).unwrap();
    rig.feed("funnel", numbered(1));
    rig.engine.store().sync().unwrap();
    rig.disk.set_capacity(rig.disk.used());
    rig.engine.start(&rig.id("p")).unwrap();
    rig.wait(3);
    assert_eq!((rig.depth("funnel"), rig.engine.status().holding.count), (1, 0));
    rig.disk.set_capacity(1 << 40);
    rig.wait(3);
    assert_eq!((rig.depth("funnel"), rig.depth("p ")), (0, 20_000));
}

#[test]
fn a_source_says_once_that_the_disk_is_nearly_full() {
    let disk = millrace_store::SimulatedDisk::default();
    disk.set_capacity(millrace_store::Options::default().reserve_bytes * 3 / 2);
    let flow = "{processors: {p: {type: Emit, every: 1 sec}}, funnels: [out], connections: ['p -> out']}";
    let rig = Rig::stopped(flow, Mode::Stepped, disk).started();
    rig.wait(30);
    assert_eq!((rig.depth("p "), rig.bulletins().matches("nearly full").count()), (0, 1));
    rig.disk.set_capacity(1 << 40);
    rig.wait(3);
    assert!(rig.depth("p ") > 0);
}

#[test]
fn a_flow_file_in_hand_at_repeated_crashes_goes_to_the_holding_queue() {
    let flow = single("{type: Manual}");
    let mut rig = Rig::stopped(&flow, Mode::Stepped, Default::default());
    rig.feed("funnel", [sample("a", &[]), sample("poison", &[("do", "hang")]), sample("b", &[])]);
    let mut crashes = 0;
    loop {
        assert!(rig.engine.start_all().is_empty());
        if rig.engine.settle_within(std::time::Duration::from_millis(500)) {
            break;
        }
        // A kill keeps what was written, as a power cut does once it is synced.
        rig.engine.store().sync().unwrap();
        rig.engine.store().scratch_file("in-hand").unwrap().sync().unwrap();
        rig.disk.sync_folder(Folder::Root).unwrap();
        let disk = rig.disk.power_cut(0);
        rig.engine.terminate(&rig.id("p")).unwrap();
        rig = Rig::stopped(&flow, Mode::Stepped, disk);
        crashes += 1;
        assert!(crashes < 20);
    }
    assert!(crashes >= 3);
    assert_eq!(texts(&rig.drain("p ")), ["a", "b"]);
    assert_eq!(texts(&rig.engine.drain_holding().unwrap()), ["poison"]);
}
