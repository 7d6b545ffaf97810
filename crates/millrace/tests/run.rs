//! `millrace run`

use std::{fs, os::unix::fs::symlink, process::Command};

use rustix::process::Signal;

use crate::support::{Running, Workspace, eventually, repository};

const UNTIL_IDLE: &[&str] = &["run", "flow.yaml", "--until-idle"];

/// Moves files from `in` to `out`. `failure` is what becomes of one that is there already.
fn mover(failure: &str) -> String {
    let (terminated, connection) = match failure {
        "drop" => (", failure", String::new()),
        destination => ("", format!(", 'write [failure] -> {destination}'")),
    };
    format!(
        "processors:
  read: {{type: GetFile, properties: {{Input Directory: in, Polling Interval: 0 sec}}}}
  write: {{type: PutFile, properties: {{Directory: out}}, terminate: [success{terminated}], penalty: 10 ms}}
funnels: [problems]
connections: [read -> write{connection}]"
    )
}

fn conflict(failure: &str) -> Workspace {
    Workspace::with(&[("flow.yaml", &mover(failure)), ("in/a", "new"), ("in/b", "b"), ("out/a", "old")])
}

#[test]
fn the_example_sorts_the_sample_logs_and_can_run_twice() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("examples")).unwrap();
    for name in ["examples/sort-logs.yaml", "examples/sample-logs"] {
        symlink(repository(name), workspace.path(name)).unwrap();
    }
    let samples =
        ["shop", "warehouse"].map(|name| workspace.read(&format!("examples/sample-logs/{name}.log"))).concat();
    for runs in 1..=2 {
        let finished = workspace.run(&["run", "examples/sort-logs.yaml", "--until-idle"]).exits(0);
        finished.prints("parse 41 40 2 KB matched merge").prints("Every queue is empty");
        let (names, samples) = (workspace.list("examples/output"), samples.repeat(runs));
        assert_eq!(names.len(), 4 * runs);
        let errors = names.iter().filter(|name| name.starts_with("error-"));
        let errors: String = errors.map(|name| workspace.read(&format!("examples/output/{name}"))).collect();
        let [mut written, mut expected] =
            [errors.lines().collect::<Vec<_>>(), samples.lines().filter(|line| line.contains(" ERROR ")).collect()];
        written.sort();
        expected.sort();
        assert_eq!(written, expected);
    }
    assert_eq!(workspace.list(""), ["examples", "millrace-data"]);
}

#[test]
fn the_summary_counts_what_a_failure_relationship_dropped() {
    let finished = conflict("drop").run(UNTIL_IDLE).exits(0);
    finished
        .prints("1 3 B failure (dropped)")
        .prints("Dropped at a failure relationship: 1 FlowFile at write (failure).");
}

#[test]
fn data_that_is_left_is_named_and_moves_in_a_later_run() {
    let workspace = conflict("problems");
    workspace.run(UNTIL_IDLE).exits(3).prints("write (failure) -> funnel 1 3 B the funnel leads nowhere");
    workspace.write("other.yaml", mover("problems"));
    workspace.run(&["run", "other.yaml", "--until-idle"]).exits(0);

    fs::remove_file(workspace.path("out/a")).unwrap();
    workspace.write("flow.yaml", mover("problems").replace("[read -> write", "[read -> write, problems -> write"));
    workspace.run(UNTIL_IDLE).exits(0);
    assert_eq!(workspace.read("out/a"), "new");
}

#[test]
fn an_endless_retry_times_out() {
    let finished = conflict("write").run(&[UNTIL_IDLE, &["--timeout", "1s"]].concat()).exits(3);
    finished.prints("write (failure) -> write 1 3 B").prints("Timed out without progress");
}

#[test]
fn held_flow_files_can_be_sent_back() {
    let flow = "parameters: {divisor: 0}
processors:
  read: {type: GetFile, properties: {Input Directory: in}}
  name: {type: UpdateAttribute, properties: {filename: '${fileSize:divide(#{divisor})}'}}
  write: {type: PutFile, properties: {Directory: out}, terminate: [success, failure]}
connections: [read -> name, name -> write]";
    let workspace = Workspace::with(&[("flow.yaml", flow), ("in/a", "123456")]);
    workspace.run(UNTIL_IDLE).exits(3).prints("the holding queue 1 6 B").prints("--release-held");
    workspace.run(&[UNTIL_IDLE, &["--param", "divisor=2"]].concat()).exits(3);
    workspace.run(&[UNTIL_IDLE, &["--param", "divisor=2", "--release-held"]].concat()).exits(0);
    assert_eq!(workspace.read("out/3"), "123456");
}

#[test]
fn all_problems_are_reported_together_and_nothing_runs() {
    let flow = "processors:
  read: {type: GetFile, properties: {Input Directory: in, Batch Size: many}}
  write: {type: PutFile, properties: {Directory: '#{out}'}, terminate: [success, failure]}
  send: {type: com.example.Telegraph}
connections: [read -> write]";
    let workspace = Workspace::with(&[("flow.yaml", flow), ("in/a", "a")]);
    let finished = workspace.run(&[UNTIL_IDLE, &["--param", "uot=x"]].concat()).exits(2);
    finished
        .reports("'Batch Size'")
        .reports("'out' is not defined")
        .reports("Telegraph")
        .reports("no parameter `uot`; it has out");
    assert_eq!(workspace.list(""), ["flow.yaml", "in"]);
}

#[test]
fn a_signal_stops_it_cleanly_and_one_process_holds_the_folder() {
    for signal in [Signal::INT, Signal::TERM] {
        let workspace = Workspace::with(&[("flow.yaml", &mover("drop")), ("in/a", "a")]);
        let mut running = workspace.start(&["run", "flow.yaml"]);
        running.await_log("is running");
        eventually("the file", || workspace.path("out/a").exists());
        workspace.run(UNTIL_IDLE).exits(2).reports("millrace-data/flow.yaml: another process is using it");
        running.stop(signal).exits(0).prints("write 1 1 1 B success").prints("Interrupted");
    }
}

#[test]
fn a_listener_is_named_and_needs_a_time() {
    let flow = "processors: {door: {type: ListenHTTP, properties: {Listening Port: 0}, terminate: [success]}}";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    workspace.run(UNTIL_IDLE).exits(2).reports("door waits for data").reports("--for");
    workspace
        .run(&[UNTIL_IDLE, &["--for", "50ms"]].concat())
        .exits(0)
        .reports("door: listening on port")
        .prints("Finished");
    workspace.run(&["run", "flow.yaml", "--for", "50ms"]).exits(0).prints("Stopped");
}

#[test]
fn a_failing_data_folder_ends_the_run() {
    let flow = "processors:
  make: {type: GenerateFlowFile, every: 0 sec, properties: {File Size: 1 KB, Unique FlowFiles: true}}
  mark: {type: UpdateAttribute, properties: {mark: '${UUID()}'}, terminate: [success]}
connections: [make -> mark]";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    workspace.run(UNTIL_IDLE).exits(0);
    // Beyond this size a write fails, as on a broken disk.
    let script = format!("trap '' XFSZ; ulimit -f 4096; exec {} run flow.yaml", env!("CARGO_BIN_EXE_millrace"));
    let finished = Running::start(Command::new("sh").args(["-c", &script]).current_dir(workspace.path(""))).wait();
    finished.exits(1).prints("Broke off").reports("the data folder millrace-data/flow.yaml failed");
    workspace.run(UNTIL_IDLE).exits(0);
}

#[test]
fn a_damaged_page_is_in_the_summary_and_the_exit_code() {
    let flow = |state: &str| {
        format!(
            "processors:
  make: {{type: GenerateFlowFile, properties: {{Batch Size: 3, note: in-the-page}}}}
  take: {{type: UpdateAttribute, terminate: [success], state: {state}}}
connections: [make -> take]"
        )
    };
    let workspace = Workspace::with(&[("flow.yaml", &flow("disabled"))]);
    workspace.run(UNTIL_IDLE).exits(3);
    for pack in fs::read_dir(workspace.path("millrace-data/flow.yaml/content")).unwrap().flatten() {
        let mut bytes = fs::read(pack.path()).unwrap();
        if let Some(place) = bytes.windows(11).position(|text| text == b"in-the-page") {
            bytes[place] ^= 1;
            fs::write(pack.path(), bytes).unwrap();
        }
    }
    workspace.write("flow.yaml", flow("running"));
    let finished = workspace.run(UNTIL_IDLE).exits(3).prints("A page of 3 FlowFiles was set aside");
    finished.prints("Not delivered, because the data folder is damaged: 3 FlowFiles.");
}

#[test]
fn a_counter_numbers_flow_files_in_their_order() {
    let flow = r"processors:
  make: {type: GenerateFlowFile, properties: {Batch Size: 9000}}
  number:
    type: ReplaceText
    properties: {Replacement Strategy: Always Replace, Evaluation Mode: Entire text, Replacement Value: '${nextInt()},'}
    terminate: [failure]
  merge:
    type: MergeContent
    properties: {Minimum Number of Entries: 9000, Maximum Number of Entries: 9000}
    terminate: [original, failure]
  write: {type: PutFile, properties: {Directory: out}, terminate: [success, failure]}
connections: [make -> number, number -> merge, 'merge [merged] -> write']";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    workspace.run(UNTIL_IDLE).exits(0);
    let expected: String = (0..9000).map(|number| format!("{number},")).collect();
    assert!(workspace.read(&format!("out/{}", workspace.list("out")[0])) == expected);
}

#[test]
fn names_and_data_cannot_carry_escape_sequences() {
    let flow = r#"processors:
  make: {type: GenerateFlowFile, name: "\e[31mred\u009b", properties: {note: "\e]0;title\a\r"}}
  log: {type: LogAttribute, terminate: [success]}
connections: [make -> log]"#;
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    for arguments in [UNTIL_IDLE, &["check", "flow.yaml"], &["check", "flow.yaml", "--json"]] {
        let finished = workspace.run(arguments).exits(0).prints(r"\u001b[31mred\u009b");
        finished.hides("\x1b").hides("\u{9b}").hides("\x07").hides("\r");
    }
}

#[test]
fn an_option_wins_over_a_variable_and_that_over_the_file() {
    let flow = "processors:
  make: {type: GenerateFlowFile, properties: {iban: DE0212030000, password: open-sesame}}
  log: {type: LogAttribute, terminate: [success]}
connections: [make -> log]";
    let settings = "data-dir = 'filed'\nthreads = 1\nhistory-budget = '10 MB'\nmasked-attributes = '^iban$'";
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    workspace.run(UNTIL_IDLE).exits(0).reports("DE0212030000").hides("open-sesame");
    workspace.write("millrace.toml", settings);
    workspace.run(UNTIL_IDLE).exits(0).reports("data in filed").reports("iban").hides("DE0212030000");
    for (arguments, folder) in [(&[][..], "varied"), (&["--data-dir", "given"], "given")] {
        let mut command = workspace.command(&[UNTIL_IDLE, arguments].concat());
        Running::start(command.env("MILLRACE_DATA_DIR", "varied")).wait().exits(0);
        assert!(workspace.path(folder).join("manifest").exists());
    }
    workspace.write("millrace.toml", "threads = 1\nnifi_key = 'open-sesame'");
    workspace.run(UNTIL_IDLE).exits(2).reports("millrace.toml:2: unknown field `nifi_key`").hides("open-sesame");
}
