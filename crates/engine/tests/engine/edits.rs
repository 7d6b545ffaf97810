//! Changing a flow while it runs.

use crate::rig::{Rig, numbered, single, texts};

fn flow(word: &str) -> String {
    format!(
        "services: {{inner: {{type: Word, properties: {{text: {word}}}}}, outer: {{type: Word, properties: {{text: '!', after: inner}}}}}}
processors:
  speak: {{type: Step, properties: {{word: outer}}}}
  clock: {{type: Emit, every: 1 hour, terminate: [success]}}
funnels: [in, out]
connections: [in -> speak, speak -> out]"
    )
}

#[test]
fn a_changed_service_restarts_its_users_and_nothing_else() {
    let rig = Rig::new(&flow("hello"));
    rig.feed("funnel", numbered(1));
    rig.apply(&flow("goodbye"));
    rig.feed("funnel", numbered(1));
    let words: Vec<_> = rig.drain("speak").into_iter().map(|file| file.attributes["word"].clone()).collect();
    assert_eq!(words, ["hello!", "goodbye!"]);
    assert_eq!(rig.component("clock").triggers, 1);
}

#[test]
fn edits_under_load_lose_and_reorder_nothing() {
    let flow = |round| {
        format!(
            "processors: {{source: {{type: Emit, properties: {{limit: 3000}}}}, p: {{type: Step, properties: {{round: {round}}}}}}}
funnels: [out]
connections: [{{source -> p: {{max-count: {round}}}}}, p -> out]"
        )
    };
    let rig = Rig::stopped(&flow(1), millrace_engine::Mode::Stepped, Default::default());
    assert!(rig.engine.start_all().is_empty());
    (2..30).for_each(|round| rig.apply(&flow(round)));
    rig.settle();
    assert_eq!(texts(&rig.drain("p ")), texts(&numbered(3000).collect::<Vec<_>>()));
}

#[test]
fn the_data_of_a_removed_connection_is_shown_and_comes_back_with_it() {
    let rig = Rig::new(&single("{type: Step}"));
    rig.feed("funnel", numbered(2));
    rig.apply("processors: {}");
    assert!(rig.queue("p ").reason.unwrap().contains("does not have this connection"));
    assert!(!rig.engine.status().is_drained());
    rig.apply(&single("{type: Step}"));
    assert_eq!(texts(&rig.drain("p ")), ["0", "1"]);
}
