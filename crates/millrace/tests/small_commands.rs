//! `millrace expr`, `convert` and `components`.

use std::{fs::File, io};

use crate::support::{Workspace, repository};

#[test]
fn convert_keeps_a_schedule_that_is_not_the_types_own() {
    let flow = "processors: {usual: {type: GenerateFlowFile}, busy: {type: GenerateFlowFile, every: 0 sec}}";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    workspace.run(&["convert", "flow.yaml", "-o", "flow.json"]).exits(0);
    assert!(workspace.read("flow.json").contains("\"1 min\""));
    workspace.run(&["convert", "flow.json"]).exits(0).prints("every: 0 sec").hides("1 min");
}

#[test]
fn expr_gives_the_value_or_points_at_the_fault() {
    let workspace = Workspace::new();
    assert_eq!(workspace.run(&["expr", "${a:toUpper()}\t!", "--attr", "a=x=\x1b"]).exits(0).stdout, "X=\x1b\t!\n");
    let refused = workspace.run(&["expr", "${a:toUper()}"]).exits(2);
    assert!(refused.stderr.ends_with("${a:toUper()}\n    ^\n"), "{}", refused.stderr);
    workspace.run(&["expr", "${literal(1):divide(0)}"]).exits(1).reports("divide()");
    let lenient = "${literal('2023-13-01'):toDate('yyyy-MM-dd'):format('yyyy-MM-dd')}";
    workspace.run(&["expr", lenient, "--nifi1"]).exits(0).prints("2024-01-01");
    workspace.run(&["expr", lenient]).exits(1);
}

#[test]
fn convert_goes_both_ways_and_replaces_nothing_unasked() {
    let (workspace, example) = (Workspace::new(), repository("examples/sort-logs.yaml"));
    let example = example.to_str().unwrap();
    workspace.run(&["convert", example, "-o", "flow.json", "--nifi-version", "2.3"]).exits(0);
    assert!(workspace.read("flow.json").contains(r#""version": "2.3.0""#));
    workspace.run(&["convert", example, "-o", "flow.json"]).exits(2).reports("--force");
    workspace.run(&["convert", example, "-o", "flow.json", "--force"]).exits(0);
    let [direct, through_nifi] =
        [example, "flow.json"].map(|flow| workspace.run(&["convert", flow, "--no-layout"]).exits(0).stdout);
    assert_eq!(direct, through_nifi);
    workspace.run(&["convert", "flow.json", "--param", "out=/srv/sorted"]).exits(0).prints("out: /srv/sorted");
}

#[test]
fn convert_leaves_secrets_out_and_says_so() {
    let flow = "processors: {post: {type: InvokeHTTP, properties: {Request Password: open-sesame}}}";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    for form in ["yaml", "nifi"] {
        workspace
            .run(&["convert", "flow.yaml", "--to", form])
            .exits(0)
            .reports("left out: post: Request Password")
            .hides("sesame");
    }
}

#[test]
fn components_lists_and_describes_types() {
    let workspace = Workspace::new();
    let class = "org.apache.nifi.processors.standard.GetFile";
    let entry = serde_json::json!({"name": "GetFile", "kind": "processor", "nifi_types": [class]});
    assert!(workspace.run(&["components", "--json"]).exits(0).json().as_array().unwrap().contains(&entry));
    workspace.run(&["components"]).exits(0).prints(&format!("GetFile processor {class}"));
    workspace.run(&["components", class]).exits(0).prints("| Input Directory |");
    workspace.run(&["components", "Telegraph"]).exits(2).reports("no type `Telegraph`");
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_disk_is() {
    let workspace =
        Workspace::with(&[("flow.yaml", "processors: {make: {type: GenerateFlowFile, terminate: [success]}}")]);
    for arguments in [&["components"][..], &["convert", "flow.yaml"], &["run", "flow.yaml", "--until-idle"]] {
        let closed = || io::pipe().unwrap().1;
        assert_eq!(workspace.command(arguments).stdout(closed()).stderr(closed()).status().unwrap().code(), Some(0));
    }
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(workspace.command(&["convert", "flow.yaml"]).stdout(full).output().unwrap().status.code(), Some(2));
}
