//! Connections: back pressure, loops, order, penalties and expiration.

use std::time::Duration;

use millrace_engine::Mode;

use crate::rig::{Rig, numbered, sample, texts};

fn through(options: &str) -> Rig {
    let flow = format!(
        "{{processors: {{p: {{type: Step}}}}, funnels: [in, out], connections: ['in -> p', {{'p -> out': {options}}}]}}"
    );
    Rig::new(&flow)
}

#[test]
fn a_full_queue_stops_its_source_until_there_is_room() {
    let rig = through("{max-count: 5}");
    rig.feed("funnel", numbered(1));
    rig.feed("funnel", numbered(4));
    rig.feed("funnel", numbered(3));
    assert_eq!((rig.depth("funnel"), rig.depth("p ")), (3, 5));
    assert_eq!(rig.queue("funnel").reason.unwrap(), "a queue after p is full");
    rig.drain("p ");
    assert_eq!(rig.depth("funnel"), 0);
}

#[test]
fn a_queue_is_also_full_by_size() {
    let rig = through("{max-size: 10 B}");
    (0..3).for_each(|_| rig.feed("funnel", [sample("123456", &[])]));
    assert_eq!((rig.depth("funnel"), rig.depth("p ")), (1, 2));
}

#[test]
fn prioritizers_decide_in_turn() {
    let rig = through("{prioritizers: [priority, newest]}");
    for (text, priority) in
        [("none", None), ("b", Some("b")), ("10", Some("10")), ("old 9", Some("9")), ("new 9", Some(" 9"))]
    {
        rig.feed("funnel", [sample(text, priority.map(|priority| ("priority", priority)).as_slice())]);
        rig.wait(1);
    }
    assert_eq!(texts(&rig.drain("p ")), ["new 9", "old 9", "10", "b", "none"]);
}

#[test]
fn flow_files_expire_by_their_entry_date_even_if_nobody_takes_them() {
    let rig = through("{expiration: 1 min}");
    rig.feed("funnel", [sample("old", &[])]);
    rig.wait(50);
    rig.feed("funnel", [sample("new", &[])]);
    rig.wait(45);
    assert_eq!(rig.queue("p ").expired, 1);
    assert_eq!(texts(&rig.drain("p ")), ["new"]);
}

#[test]
fn a_penalized_flow_file_waits_and_is_overtaken() {
    let rig = Rig::new(
        "processors: {a: {type: Step, penalty: 20 sec}, b: {type: Step, properties: {do: pass}}}
funnels: [in, out]
connections: [in -> a, a -> b, b -> out]",
    );
    rig.feed("funnel", [sample("late", &[("do", "penalize")]), sample("prompt", &[])]);
    rig.wait(19);
    assert_eq!(texts(&rig.drain("b ")), ["prompt"]);
    rig.wait(1);
    assert_eq!(texts(&rig.drain("b ")), ["late"]);
}

#[test]
fn data_in_a_loop_keeps_moving_when_every_queue_of_it_is_full() {
    let rig = Rig::new(
        "processors:
  a: {type: Step, properties: {laps: '${laps}x'}}
  b: {type: Step, properties: {do: \"${laps:length():lt(5):ifElse('other', 'leave')}\"}}
funnels: [in, out]
connections: [in -> a, {a -> b: {max-count: 2}}, {'b [other] -> a': {max-count: 2}}, b -> out]",
    );
    rig.feed("funnel", numbered(200));
    assert_eq!(rig.depth("b (success)"), 200);
}

#[test]
fn a_loop_with_no_way_out_is_no_progress() {
    let flow = "processors: {p: {type: Step}}\nfunnels: [in]\nconnections: [in -> p, p -> p]";
    let rig = Rig::in_mode(flow, Mode::UntilIdle);
    rig.engine.enqueue(&rig.queue("funnel").id, numbered(1)).unwrap();
    while !rig.bulletins().contains("going round a loop") {
        assert!(!rig.engine.poll_idle(Duration::from_millis(50)));
    }
    assert!(rig.engine.since_progress() > Duration::ZERO);
}

#[test]
fn a_bin_larger_than_its_queue_raises_a_bulletin() {
    let rig = Rig::new(
        "processors: {source: {type: Emit}, bin: {type: Bin, properties: {size: 10}, terminate: [success]}}
connections: [{source -> bin: {max-count: 4}}]",
    );
    assert_eq!(rig.component("bin").held, 4);
    assert!(rig.bulletins().contains("It holds 4 FlowFiles, which fill its queue"), "{}", rig.bulletins());
}
