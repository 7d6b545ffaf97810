//! `millrace check`, and the ways to give a flow its values.

use serde_json::json;

use crate::support::Workspace;

const FLOW: &str = "parameters: {folder: .}
processors:
  read: {type: GetFile, properties: {Input Directory: '#{folder}'}}
groups:
  api:
    inputs: [in]
    processors:
      post:
        type: InvokeHTTP
        properties: {HTTP URL: 'https://example.com/orders', Request Username: ada}
        missing-secrets: [Request Password]
        terminate: [Original, Response, Retry, No Retry, Failure]
    connections: [in -> post]
connections: [read -> api/in]";

#[test]
fn each_component_gets_a_status_and_touches_are_listed() {
    let odd = "processors: {send: {type: com.example.Telegraph, state: disabled}}";
    let workspace = Workspace::with(&[("flow.yaml", FLOW), ("odd.yaml", odd), ("broken.yaml", "processors: [")]);
    let finished = workspace.run(&["check", "flow.yaml"]).exits(1).prints("flow.yaml: cannot start");
    let finished =
        finished.prints("ready read (GetFile)").prints("needs a setting api/post (InvokeHTTP) 'Request Password'");
    finished.prints("path . read host https://example.com/orders post");
    workspace.run(&["check", "odd.yaml"]).exits(0).prints("unsupported send (Telegraph), which does not run");

    let json = workspace.run(&["check", "--json", "flow.yaml", "broken.yaml", "odd.yaml"]).exits(2).json();
    let each = |list: &serde_json::Value, key| {
        json!(list.as_array().unwrap().iter().map(|item| &item[key]).collect::<Vec<_>>())
    };
    assert_eq!(each(&json["flows"], "opened"), json!([true, false, true]));
    assert_eq!(each(&json["flows"][0]["components"], "status"), json!(["ready", "needs-setting"]));
    assert_eq!(each(&json["flows"][2]["components"], "type"), json!(["com.example.Telegraph"]));
    assert!(json["flows"][1]["errors"][0].as_str().unwrap().starts_with("broken.yaml:1:"));
    assert_eq!(workspace.list(""), ["broken.yaml", "flow.yaml", "odd.yaml"]);
}

#[test]
fn a_secret_can_be_supplied_without_editing_the_flow() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW), ("secrets.yaml", "api/post/Request Password: open-sesame")]);
    for option in [["--property", "post/Request Password=open=sesame"], ["--properties", "secrets.yaml"]] {
        workspace.run(&[&["check", "flow.yaml"], &option[..]].concat()).exits(0).hides("sesame");
    }
    workspace
        .run(&["check", "flow.yaml", "--property", "get/Request Password=x"])
        .exits(2)
        .prints("COMPONENT/PROPERTY");
    workspace.write(
        "twins.yaml",
        "groups: {a: {processors: {log: {type: LogMessage}}}, b: {processors: {log: {type: LogMessage}}}}",
    );
    workspace
        .run(&["check", "twins.yaml", "--property", "log/Log Level=warn"])
        .exits(2)
        .prints("fits several")
        .prints("b/log");
}

#[test]
fn a_file_of_parameters_keeps_each_value_as_written() {
    let expression = "#{a}|#{b}|#{c}|#{d}|#{e}";
    let text = "a: 007\r\nb: 1.10\r\nc: no\r\nd: é\r\ne: filed\r\n";
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json = r#"{"a": "007", "b": 1.10, "c": "no", "d": "\u00e9", "e": ""}"#;
    let workspace = Workspace::new();
    for content in [text.as_bytes(), format!("\u{feff}{text}").as_bytes(), &utf16, json.as_bytes()] {
        workspace.write("values", content);
        let finished = workspace.run(&["expr", expression, "--params", "values", "--param", "e=given"]).exits(0);
        assert_eq!(finished.stdout, "007|1.10|no|é|given\n");
    }
    for wrong in
        [&b"a=open-sesame"[..], b"a: open-sesame\na: again", b"a: [open-sesame]", b"a:", b"a: x #{b}", b"a: caf\xe9"]
    {
        workspace.write("values", wrong);
        workspace.run(&["expr", "#{a}", "--params", "values"]).exits(2).reports("error: values").hides("sesame");
    }
}

#[test]
fn a_delimiter_is_a_path_only_if_its_strategy_says_so() {
    let flow = "processors: {merge: {type: MergeContent, properties: {Delimiter Strategy: Text, Header: head.txt}}}";
    let workspace = Workspace::with(&[("flow.yaml", flow), ("head.txt", "")]);
    workspace.run(&["check", "flow.yaml"]).hides("head.txt");
    workspace.run(&["check", "flow.yaml", "--property", "merge/Delimiter Strategy=Filename"]).prints("path head.txt");
}
