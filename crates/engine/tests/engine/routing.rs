//! Relationships: order, fan-out, splits, joins and retries.

use millrace_engine::Mode;

use crate::rig::{Rig, numbered, sample, single, texts};

#[test]
fn a_chain_keeps_the_order_on_all_cores() {
    let rig = Rig::new(
        "processors: {a: {type: Step}, b: {type: Step}, c: {type: Step}}
funnels: [in, out]
connections: [in -> a, a -> b, b -> c, {c -> out: {max-count: 0}}]",
    );
    rig.feed("funnel -> a", numbered(30_000));
    assert_eq!(texts(&rig.drain("c ")), texts(&numbered(30_000).collect::<Vec<_>>()));
    assert_eq!(rig.component("b").counters["seen"], 30_000);
}

#[test]
fn each_connection_of_a_relationship_gets_its_own_copy() {
    let rig = Rig::new(
        "processors: {p: {type: Step, properties: {set: here}}, x: {type: Step, state: disabled}, y: {type: Step, state: disabled}}
funnels: [in]
connections: [in -> p, p -> x, p -> y]",
    );
    rig.feed("funnel -> p", numbered(2));
    let (one, other) = (rig.drain("p (success) -> x"), rig.drain("p (success) -> y"));
    assert_eq!((texts(&one), texts(&other)), (vec!["0", "1"], vec!["0", "1"]));
    assert_eq!((&*one[0].attributes["set"], &*other[0].attributes["set"]), ("here", "here"));
    assert_ne!(one[0].attributes["uuid"], other[0].attributes["uuid"]);
}

#[test]
fn a_split_too_large_for_memory_reaches_every_connection_whole_and_in_order() {
    let rig = Rig::new(
        "processors:
  p: {type: Step, properties: {children: 90000}, terminate: [success]}
  x: {type: Step, state: disabled}
  y: {type: Step, state: disabled}
funnels: [in]
connections: [in -> p, 'p [children] -> x', 'p [children] -> y']",
    );
    rig.feed("funnel -> p", [sample("", &[("from", "parent")])]);
    let mut uuids = std::collections::HashSet::new();
    for children in [rig.drain("p (children) -> x"), rig.drain("p (children) -> y")] {
        assert_eq!(texts(&children), texts(&numbered(90_000).collect::<Vec<_>>()));
        assert!(
            children.iter().all(|child| child.attributes["count"] == "90000" && child.attributes["from"] == "parent")
        );
        uuids.extend(children.into_iter().map(|child| child.attributes["uuid"].clone()));
    }
    assert_eq!(uuids.len(), 180_000);
}

#[test]
fn a_join_has_what_all_its_parents_agree_on() {
    let rig = Rig::new(&single("{type: Bin, properties: {size: 3}}"));
    let file = |text, odd| sample(text, &[("same", "1"), ("differs", text), (odd, "1"), ("filename", "f")]);
    rig.feed("funnel", [file("a", "some"), file("b", "some"), file("c", "one")]);
    let joined = rig.drain("p ").remove(0);
    assert_eq!(joined.content, b"abc");
    assert_eq!(joined.attributes.keys().collect::<Vec<_>>(), ["filename", "path", "same", "uuid"]);
    assert_eq!(joined.attributes["filename"], joined.attributes["uuid"]);
}

#[test]
fn a_retry_undoes_edits_and_children_and_backs_off_until_it_gives_up() {
    let rig = Rig::new(
        "processors:
  p: {type: Step, properties: {children: 2, edit: '${edit}x'}, retry: [children], retry-count: 3, penalty: 10 sec, max-backoff: 25 sec}
funnels: [in, out]
connections: [in -> p, 'p [success, children] -> out']",
    );
    rig.feed("funnel", numbered(1));
    for (seconds, attempts) in [(9, 1), (1, 2), (19, 2), (1, 3), (24, 3)] {
        rig.wait(seconds);
        assert_eq!((rig.component("p").retried, rig.depth("funnel"), rig.depth("p ")), (attempts, 1, 0));
    }
    rig.wait(1);
    let out = rig.drain("p ");
    assert_eq!(out.len(), 3);
    assert!(out.iter().all(|file| file.attributes["edit"] == "x"));
    assert!(!out.iter().flat_map(|file| file.attributes.keys()).any(|name| name.starts_with("retryCount")));
}

#[test]
fn a_retry_that_yields_pauses_the_whole_processor() {
    let rig = Rig::new(&single("{type: Step, retry: [other], retry-count: 1, backoff: yield, yield: 5 sec}"));
    rig.feed("funnel", [sample("bad", &[("do", "other")])]);
    rig.feed("funnel", [sample("good", &[])]);
    assert_eq!(rig.depth("funnel"), 2);
    rig.wait(5);
    assert_eq!((rig.depth("funnel"), rig.depth("p ")), (0, 1));
}

#[test]
fn a_run_until_idle_flushes_bins_upstream_first() {
    let rig = Rig::in_mode(
        "processors:
  second: {type: Bin, properties: {size: 100}}
  first: {type: Bin, properties: {size: 2}}
  source: {type: Emit, properties: {limit: 5}}
funnels: [out]
connections: [second -> out, first -> second, source -> first]",
        Mode::UntilIdle,
    );
    assert!(rig.engine.poll_idle(std::time::Duration::from_secs(60)));
    assert_eq!(texts(&rig.drain("second")), ["01234"]);
}
