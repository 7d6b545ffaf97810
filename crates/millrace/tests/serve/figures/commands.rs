//! `millrace status`, `millrace support-bundle`, and the JSON log.

use std::{fs::File, io::read_to_string};

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{FLOW, await_answer, started};
use crate::{
    serve::harness::{PASSWORD, Served, serve},
    support::{Running, Workspace},
};

#[test]
fn status_says_what_is_wrong() {
    let (workspace, served) = started(&[]);
    await_answer(&served, "/flow/process-groups/root/bottlenecks", "/limits", |limits| limits[0].is_object());
    let status = workspace.run(&["status", "--data-dir", "data"]).exits(0);
    let status = status.prints("2 running, 0 stopped, 1 invalid, 1 disabled").prints("burst wait 2 (8 bytes) 100%");
    status.prints("Bottleneck: The processor 'wait' is disabled.").prints("Invalid: broken:");

    let url = format!("http://{}", served.address);
    let remote = |token: &str| {
        Running::start(workspace.command(&["status", "--json", "--url", &url]).env("MILLRACE_TOKEN", token)).wait()
    };
    assert_eq!(remote(&served.token).exits(0).json()["instance"]["invalidCount"], 1);
    remote("wrong").exits(2).reports("401").reports("The token is unknown");
    workspace.run(&["status", "--url", &url]).exits(2).reports("--url needs an API token");
    served.process.stop(Signal::TERM).exits(0);
    workspace.run(&["status", "--data-dir", "data"]).exits(2).reports("no server is found");
}

#[test]
fn a_command_trusts_the_certificate_of_the_data_folder_or_a_given_one() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW)]);
    let plain = Served::start(&workspace, &["flow.yaml"]);
    let made = plain.post("/access/api-tokens", json!({"name": "shell"})).has(201).json();
    workspace.write("token", format!("\u{feff}{}\r\n", made["token"].as_str().unwrap()));
    drop(plain);

    let served = Served::spawn(serve(&workspace, &[]).env("MILLRACE_ADMIN_PASSWORD", PASSWORD));
    workspace.run(&["status", "--data-dir", "data"]).exits(0).prints("1 invalid");
    let remote = ["status", "--url", &format!("https://{}", served.address), "--token-file", "token"];
    workspace.run(&remote).exits(2).reports("--ca-certificate");
    workspace.run(&[&remote[..], &["--ca-certificate", "data/https-certificate.pem"]].concat()).exits(0);
}

/// Each `hush` is a secret, and most are in places that are not marked as sensitive.
const CARELESS: &str = "
parameters:
  key: {sensitive: true}
  db password: hush-1
  town: London
  plain: hush-10
processors:
  call:
    type: InvokeHTTP
    state: disabled
    comments: 'the password is hush-2'
    properties:
      HTTP URL: https://me:hush-3@hooks.invalid/services/hush-4?sig=hush-5
      Request Password: hush-6
      Authorization: hush-7
      X-Login: Bearer hush-8
      X-Api-Key: '#{plain}'
  make: {type: GenerateFlowFile, every: 1 hour}
  warn:
    type: LogMessage
    properties: {Log Level: warn, Log Message: 'cannot reach http://far.invalid/?k=hush-9 as hush-6'}
    terminate: [success]
connections: [make -> warn]";

#[test]
fn the_support_bundle_has_the_flow_and_no_secret() {
    let workspace = Workspace::with(&[("flow.yaml", CARELESS)]);
    let served = Served::start(&workspace, &["flow.yaml", "--param", "key=hush-0"]);
    served.start_flow();
    await_answer(&served, "/flow/bulletin-board", "/bulletinBoard/bulletins/0", Value::is_object);
    let command = ["support-bundle", "--data-dir", "data"];
    workspace.run(&command).exits(0).prints("Wrote millrace-support.zip");
    workspace.run(&command).exits(2).reports("cannot write millrace-support.zip");

    let mut zip = zip::ZipArchive::new(File::open(workspace.path("millrace-support.zip")).unwrap()).unwrap();
    let parts = Vec::from_iter((0..zip.len()).map(|index| read_to_string(zip.by_index(index).unwrap()).unwrap()));
    for part in &parts {
        let failed = serde_json::from_str::<Value>(part).unwrap()["error"].is_string();
        assert!(!failed && !part.contains("hush") && !part.contains(PASSWORD), "{part}");
    }
    for kept in ["London", "https://********@hooks.invalid/********", "cannot reach http://far.invalid/", "usedHeap"] {
        assert!(parts.iter().any(|part| part.contains(kept)), "{kept}");
    }
    workspace.write("sent.json", read_to_string(zip.by_name("flow.json").unwrap()).unwrap());
    workspace.run(&["check", "sent.json"]).prints("warn (LogMessage)");
}

#[test]
fn the_log_can_be_json() {
    let flow = r#"
processors:
  make: {type: GenerateFlowFile}
  warn: {type: LogMessage, properties: {Log Level: warn, Log Message: "two\nlines \"quoted\" \e \x9b"}, terminate: [success]}
connections: [make -> warn]"#;
    let workspace = Workspace::with(&[("flow.yaml", flow)]);
    let log = workspace.run(&["run", "flow.yaml", "--until-idle", "--log-format", "json"]).exits(0).stderr;
    let lines = Vec::from_iter(log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let warning = lines.iter().find(|line| line["level"] == "WARN").unwrap();
    assert!(warning["message"].as_str().unwrap().ends_with("two\nlines \"quoted\" \u{1b} \u{9b}"), "{warning}");
    assert!(warning["timestamp"].is_string());
}
