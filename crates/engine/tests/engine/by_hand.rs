//! Browsing queues, and dropping, moving and retrying FlowFiles in them.

use std::{io::ErrorKind, ops::ControlFlow};

use millrace_engine::{Amendment, Filter, HOLDING_ID, Mode, Queued, Sample};
use millrace_store::history::{Field, Finding, Query, Term};

use crate::rig::{Rig, numbered, sample, single, texts};

/// With their padding, these do not fit in a queue's memory.
const MANY: usize = 5000;

fn padded(number: usize) -> Sample {
    let text = number.to_string();
    sample(&text, &[("n", &text), ("priority", &text), ("padding", &text.repeat(1200))])
}

fn all(rig: &Rig, queue: &str, filter: &Filter) -> Vec<Queued> {
    let (mut files, mut next) = (Vec::new(), Some(0));
    while let Some(from) = next {
        let page = rig.engine.list(queue, filter, from, 777).unwrap();
        files.extend(page.files);
        next = page.next;
    }
    files
}

fn numbers(files: &[Queued]) -> Vec<usize> {
    files.iter().map(|file| file.attributes["n"].parse().unwrap()).collect()
}

fn having(attribute: Option<&str>, contains: &str) -> Filter {
    Filter { attribute: attribute.map(str::to_owned), contains: contains.into() }
}

/// Each event of the operator's, as its type and relationship.
fn interventions(rig: &Rig) -> Vec<String> {
    let terms = vec![Term::exact(Field::ComponentName, "Operator")];
    let (query, mut events) = (Query { terms, oldest_first: true, ..Query::default() }, Vec::new());
    let mut note = |finding| {
        if let Finding::Event(event) = finding {
            events.push(format!("{} {}", event.kind, event.relationship.unwrap_or_default()).trim().to_owned());
        }
        ControlFlow::Continue(())
    };
    rig.engine.store().history().search(&query, &rig.engine, &mut note).unwrap();
    events
}

#[test]
fn a_deep_queue_is_listed_in_order_and_changed_in_its_middle_for_good() {
    for options in ["{max-count: 0}", "{max-count: 0, prioritizers: [priority]}"] {
        let flow = format!("{{funnels: [a, b], connections: [{{a -> b: {options}}}]}}");
        let rig = Rig::new(&flow);
        rig.feed("funnel", (0..MANY).map(padded));
        let queue = rig.queue("funnel").id;
        let files = all(&rig, &queue, &Filter::default());
        assert_eq!(numbers(&files), Vec::from_iter(0..MANY));
        assert_eq!(numbers(&all(&rig, &queue, &having(Some("n"), "4999"))), [4999]);
        assert_eq!(numbers(&all(&rig, &queue, &having(None, &files[4321].uuid))), [4321]);
        assert_eq!(rig.engine.flow_file(&queue, &files[4900].uuid).unwrap().place, 4900);

        rig.engine.drop_flow_file(&queue, &files[7].uuid).unwrap();
        rig.engine.drop_flow_file(&queue, &files[4900].uuid).unwrap();
        rig.engine.store().checkpoint().unwrap();
        rig.engine.move_flow_file(&queue, &files[2500].uuid, HOLDING_ID).unwrap();
        assert_eq!(rig.engine.drop_flow_file(&queue, &files[7].uuid).unwrap_err().kind(), ErrorKind::NotFound);

        let after = Rig::stopped(&flow, Mode::Stepped, rig.disk.power_cut(1));
        for rig in [&rig, &after] {
            let mut left = numbers(&all(rig, &queue, &Filter::default()));
            left.sort();
            assert_eq!(left, Vec::from_iter((0..MANY).filter(|number| ![7, 2500, 4900].contains(number))));
            assert_eq!(numbers(&all(rig, HOLDING_ID, &Filter::default())), [2500]);
        }
    }
}

#[test]
fn a_held_flow_file_is_mended_and_retried_and_history_says_so() {
    let rig = Rig::new(&single("{type: Step}"));
    rig.feed("funnel", [sample("bad", &[("do", "fail")]), sample("worse", &[("do", "fail")])]);
    let held = all(&rig, HOLDING_ID, &Filter::default());
    let amendment = Amendment { attributes: [("do".into(), None)].into(), content: Some("mended".into()) };
    rig.engine.retry_flow_file(HOLDING_ID, &held[0].uuid, amendment).unwrap();
    rig.engine.drop_flow_file(HOLDING_ID, &held[1].uuid).unwrap();
    rig.settle();
    rig.engine.retry_flow_file(&rig.queue("p ").id, &held[0].uuid, Amendment::default()).unwrap();
    assert_eq!(interventions(&rig), ["CONTENT_MODIFIED retried", "ROUTE retried", "DROP", "ROUTE retried"]);
    rig.engine.move_flow_file(&rig.queue("p ").id, &held[0].uuid, &rig.queue("p ").id).unwrap();
    assert_eq!(interventions(&rig)[4..], ["ROUTE moved"]);
    let done = rig.drain("p ");
    assert_eq!(texts(&done), ["mended"]);
    assert_eq!(Vec::from_iter(done[0].attributes.keys()), ["filename", "path", "uuid"]);
}

#[test]
fn a_retry_ends_a_penalty() {
    let rig = Rig::new(
        "processors: {a: {type: Step}, b: {type: Step, properties: {do: pass}}}
funnels: [in, out]
connections: [in -> a, a -> b, b -> out]",
    );
    rig.feed("funnel", [sample("late", &[("do", "penalize")])]);
    let queue = rig.queue("a ").id;
    rig.engine.retry_flow_file(&queue, &all(&rig, &queue, &Filter::default())[0].uuid, Amendment::default()).unwrap();
    rig.settle();
    assert_eq!(texts(&rig.drain("b ")), ["late"]);
}

#[test]
fn what_a_processor_holds_is_listed_and_cannot_be_dropped() {
    let rig = Rig::new(&single("{type: Bin, properties: {size: 10}}"));
    rig.feed("funnel", numbered(2));
    let queue = rig.queue("funnel").id;
    let files = all(&rig, &queue, &Filter::default());
    assert!(files.len() == 2 && files.iter().all(|file| file.in_hand));
    assert_eq!(rig.engine.drop_flow_file(&queue, &files[0].uuid).unwrap_err().kind(), ErrorKind::ResourceBusy);
    rig.engine.empty_queue(&queue, &mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(rig.depth("funnel"), 2);
}

#[test]
fn emptying_a_full_queue_wakes_its_source_and_spares_what_comes_next() {
    let rig = Rig::new("{processors: {s: {type: Emit}}, funnels: [out], connections: [{s -> out: {max-count: 5}}]}");
    let mut dropped = 0;
    let mut count = |batch: millrace_store::Depth| {
        dropped += batch.count;
        ControlFlow::Continue(())
    };
    rig.engine.empty_queue(&rig.queue("s ").id, &mut count).unwrap();
    rig.settle();
    assert_eq!(dropped, 5);
    assert_eq!(texts(&rig.drain("s ")), ["5", "6", "7", "8", "9"]);
}

#[test]
fn credentials_are_masked_and_no_search_finds_them() {
    let rig = Rig::new(&single("{type: Step, properties: {secret: hunter22}}"));
    rig.feed("funnel", [sample("", &[("Authorization", "Bearer abc"), ("url", "ftp://me:hunter22@host")])]);
    let queue = rig.queue("p ").id;
    let [file] = &all(&rig, &queue, &having(Some("Authorization"), ""))[..] else { panic!("one has the attribute") };
    assert_eq!((&*file.attributes["Authorization"], &*file.attributes["url"]), ("********", "ftp://me:********@host"));
    assert_eq!(file.masked, ["Authorization", "url"]);
    for filter in [having(None, "Bearer"), having(Some("url"), "hunt")] {
        assert!(all(&rig, &queue, &filter).is_empty());
    }
}
