//! `millrace test`: the project's own cases pass, and a case that is wrong does not.

use std::fs;

use crate::support::{Running, Workspace, repository};

#[test]
fn every_case_and_example_passes() {
    let [cases, examples] = ["cases", "examples"].map(|folder| repository(folder).display().to_string());
    let mut command = Workspace::new().command(&["test", &cases, &examples]);
    let finished = Running::start(command.current_dir(repository("")).env("TZ", "Asia/Tokyo")).wait();
    finished
        .exits(0)
        .prints("expressions/expressions.yaml")
        .prints("engine/split-text.yaml")
        .prints("sort-logs.test.yaml");
}

#[test]
fn the_manual_s_examples_pass() {
    let (workspace, manual) = (Workspace::new(), fs::read_to_string(repository("docs/testing.md")).unwrap());
    let examples: Vec<_> = manual.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    examples.iter().enumerate().for_each(|(index, text)| workspace.write(&format!("{index}.test.yaml"), text));
    assert_eq!(workspace.run(&["test", "."]).exits(0).stdout.matches("ok ").count(), examples.len());
}

/// Each case must fail, and say this.
#[track_caller]
fn all_fail(preamble: &str, cases: &[(String, &str)]) {
    for (case, complaint) in cases {
        let workspace = Workspace::with(&[("wrong.yaml", &format!("{preamble}\ncases: [{{{case}}}]"))]);
        workspace.run(&["test", "wrong.yaml"]).exits(1).prints("FAIL wrong.yaml").prints(complaint);
    }
}

#[test]
fn a_wrong_expression_case_fails() {
    let case = |expression: &str, rest: &str| format!("expression: '{expression}', {rest}");
    all_fail(
        "",
        &[
            (case("${a}", "attributes: {a: 007}, expect: {value: 7}"), r#"expected "7" got "007""#),
            (case("${a}", "expect: invalid"), r#"expected invalid got """#),
            (case("${a:nope()}", "expect: failed"), "expected failed got invalid"),
            (case("${a}", "expect: {}"), "no `value`"),
            (case("${a}", "runs: 2, expect: {value: ''}"), "`runs` has no meaning"),
            (case("${a}", "expcet: {value: ''}"), "unknown field `expcet`"),
        ],
    );
}

#[test]
fn a_wrong_component_case_fails() {
    let update = |rest: &str| {
        format!("processor: UpdateAttribute, properties: {{a: 1}}, input: [{{text: '[1]'}}, {{text: x}}], {rest}")
    };
    let success =
        |first: &str| update(&format!("expect: {{routes: {{success: [{first}, {{attributes: {{a: null}}}}]}}}}"));
    let put = |files: &str| {
        format!(
            "processor: PutFile, properties: {{Directory: '#{{sandbox}}'}}, input: [{{text: x}}], expect: {{routes: {{success: [{{}}]}}, files: {files}}}"
        )
    };
    all_fail(
        "",
        &[
            (
                success("{text: '[2]', attributes: {a: 1}}"),
                r#"success, FlowFile 1: content differs at byte 1 expected "[2]" got "[1]""#,
            ),
            (success("{json: '[1.000000000000000000001]', attributes: {a: 1}}"), "content differs"),
            (success("{base64: /w==, attributes: {a: 1}}"), r#"expected "\xff""#),
            (success("{text: x, attributes: {a: 1}}"), "content differs"),
            (success("{attributes: {a: 2}}"), "attribute a differs"),
            (success("{attributes: {a: 1, b: null}}"), "attribute b is missing"),
            (success("{}"), "attribute a is not expected"),
            (
                update(
                    "unordered: true, expect: {routes: {success: [{text: x, attributes: {a: 1}}, {text: x, attributes: {a: 1}}]}}",
                ),
                "content differs",
            ),
            (update("expect: {routes: {}}"), "success: expected 0 FlowFiles, got 2"),
            (update("expect: failed"), "expected failed, but it ran, and sent 2 to success"),
            (update("expect: invalid"), "expected invalid, but it ran"),
            (
                update("then: [{processor: SplitText}], expect: {routes: {}}"),
                "the settings were refused: SplitText: 'Line Split Count'",
            ),
            (put("{}"), "file input: not expected"),
            (put("{input: {text: y}, other: null}"), "file other: it is missing"),
            ("processor: Telegraph, expect: invalid".into(), "no type `Telegraph`"),
            ("processor: GetFile, files: {../up: {}}, expect: invalid".into(), "not a path inside the sandbox"),
        ],
    );
}

#[test]
fn a_wrong_flow_test_fails() {
    let flow = "flow:
  processors:
    mark: {type: UpdateAttribute, properties: {a: '${fileSize:divide(${n})}'}}
    slow: {type: LogMessage, every: 1 hour, terminate: [success]}
  connections: [mark -> slow]";
    let steps = |n: u8, expect: &str| {
        format!(
            "steps: [{{put: {{mark: [{{text: xx, attributes: {{n: {n}}}}}, {{text: y, attributes: {{n: 1}}}}]}}}}, {{expect: {{{expect}}}}}]"
        )
    };
    all_fail(
        flow,
        &[
            (steps(1, ""), "at step 2: mark (success) -> slow: expected 0 waiting, found 1"),
            (steps(1, "waiting: {slow: 2}"), "slow: expected 2 waiting, found 1"),
            (steps(0, ""), "holding queue: expected 0 waiting, found 1"),
            (
                steps(1, "routes: {slow.success: [{attributes: {a: 3}}]}"),
                "slow.success, FlowFile 1: attribute a differs",
            ),
            (steps(1, "routes: {slow.sucess: []}"), "the relationships are failure, success"),
            (steps(1, "waiting: {fast: 0}"), "no component `fast`"),
            ("steps: [restart]".into(), "no `expect` step"),
            ("steps: [{expect: {}}]".into(), "the flow cannot start: mark: it needs an incoming connection"),
        ],
    );
}

#[test]
fn a_folder_is_searched_and_finding_nothing_is_no_pass() {
    let case = "cases: [{name: one, expression: a, expect: {value: a}}, {name: two, expression: a, expect: failed}]";
    let workspace = Workspace::with(&[("flow.yaml", "processors: {}")]);
    workspace.run(&["test", "."]).exits(2).reports("no cases were found");
    workspace.write("inner/cases.yml", case);
    workspace.run(&["test", "."]).exits(1).prints("1 passed, 1 failed");
    workspace.run(&["test", ".", "--filter", "one"]).exits(0).prints("1 passed, 0 failed");
    workspace.write("broken.yaml", "cases: [");
    workspace.run(&["test", ".", "absent", "--filter", "one"]).exits(1).prints("2 files could not be read");
}
