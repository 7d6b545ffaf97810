//! Tests that are made from events.

use super::{Served, Workspace, eventually, route};

const FLOW: &str = r#"
parameters: {greeting: hello, unused: {sensitive: true, value: hush-parameter}}
groups:
  inner:
    processors:
      read: {type: GetFile, properties: {Input Directory: in}}
      stamp.it:
        type: UpdateAttribute
        every: 1 ms
        properties: {id: '${UUID()}', when: '${now():toNumber()}', said: '#{greeting}', "null": "null", api.token: '${literal("HUSH"):toLower()}'}
      split: {type: SplitText, properties: {Line Split Count: 1}, terminate: [original, failure]}
      zip: {type: CompressContent, properties: {Mode: compress, Compression Format: gzip}, terminate: [failure]}
      merge: {type: MergeContent, properties: {Minimum Number of Entries: 4}, terminate: [original, failure]}
      write: {type: PutFile, properties: {Directory: out}, terminate: [success, failure]}
    connections: [read -> stamp.it, stamp.it -> split, 'split [splits] -> zip', zip -> merge, 'merge [merged] -> write']
"#;

#[test]
fn an_event_becomes_a_test_that_passes_until_the_processor_changes() {
    let workspace =
        Workspace::with(&[("flow.yaml", FLOW), ("in/007", " 007: 'é' #\u{85}\u{7f}\t\r\n~\nnull\n\u{1b}- x \n")]);
    let served = Served::start(&workspace, &["flow.yaml", "--param", "greeting=yes"]);
    eventually("the delivery", || !served.events(&[("EventType", "SEND")]).is_empty());
    let test_of = |component| {
        let oldest =
            served.events(&[("ComponentName", component)]).into_iter().rfind(|event| event["eventType"] != "JOIN");
        served.get(&route(&oldest.unwrap(), "/test-case"))
    };
    for component in ["stamp.it", "split", "zip"] {
        let text = test_of(component).has(200).text();
        assert!(!text.contains("hush"), "{text}");
        workspace.write(&format!("tests/{component}.test.yaml"), text);
    }
    workspace.run(&["test", "tests"]).exits(0).prints("3 passed");
    workspace.write("tests/split.test.yaml", workspace.read("tests/split.test.yaml").replace("Count: 1", "Count: 2"));
    workspace.run(&["test", "tests"]).exits(1).prints("expected 4 FlowFiles, got 2");

    test_of("read").has(409).says("no input");
    test_of("merge").has(409).says("keeps it waiting");
    test_of("write").has(409).says("works on files");
}
