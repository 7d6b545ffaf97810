//! Process groups: ports, FlowFile concurrency and batch output.

use crate::rig::{Rig, numbered, texts};

/// Each FlowFile gets two children, and the parents pass a step that takes one each second.
fn group(settings: &str) -> Rig {
    Rig::new(&format!(
        "funnels: [in, out]
groups:
  g:
    {settings}
    inputs: [entry]
    outputs: [parents, children]
    processors:
      split: {{type: Step, properties: {{children: 2}}}}
      slow: {{type: Step, cron: '* * * * * *'}}
    connections: [entry -> split, split -> slow, slow -> parents, 'split [children] -> children']
connections: [in -> g/entry, g/parents -> out, g/children -> out]"
    ))
}

#[test]
fn an_unbounded_group_streams() {
    let rig = group("outbound: batch");
    rig.feed("funnel -> entry", numbered(3));
    assert_eq!((rig.depth("children"), rig.depth("parents")), (6, 0));
}

#[test]
fn a_single_flow_file_group_admits_the_next_when_it_is_empty() {
    let rig = group("concurrency: single-flowfile");
    rig.feed("funnel -> entry", numbered(3));
    assert_eq!((rig.depth("funnel -> entry"), rig.depth("children")), (2, 2));
    rig.wait(1);
    assert_eq!((rig.depth("funnel -> entry"), rig.depth("children")), (1, 4));
    rig.wait(2);
    assert_eq!(texts(&rig.drain("parents")), ["0", "1", "2"]);
}

#[test]
fn batch_output_waits_for_the_whole_batch_and_counts_it() {
    let rig = group("concurrency: single-batch\n    outbound: batch");
    rig.feed("funnel -> entry", numbered(3));
    rig.feed("funnel -> entry", numbered(1));
    rig.wait(2);
    assert_eq!((rig.depth("funnel -> entry"), rig.depth("children"), rig.depth("parents")), (1, 0, 0));
    rig.wait(1);
    let children = rig.drain("children");
    assert_eq!(children.len(), 6);
    let counts = |name| children.iter().map(move |child| &*child.attributes[name]);
    assert!(
        counts("batch.output.children").all(|count| count == "6")
            && counts("batch.output.parents").all(|count| count == "3")
    );
    rig.wait(1);
    assert_eq!(rig.drain("children")[0].attributes["batch.output.parents"], "1");
}
