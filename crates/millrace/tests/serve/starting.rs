//! Starting, seeding, pausing and stopping.

use rustix::process::Signal;

use super::harness::{Served, serve};
use crate::support::{Running, Workspace};

/// It makes this many FlowFiles, once, into the queue `q`.
fn generating(count: u64) -> String {
    format!(
        "processors: {{make: {{type: GenerateFlowFile, every: 1 day, properties: {{Batch Size: {count}}}}}}}
funnels: [end]
connections: [make -> end]
layout: {{/make -> end: {{id: q}}}}"
    )
}

#[test]
fn a_flow_seeds_only_an_empty_folder_and_a_paused_server_runs_nothing() {
    let workspace = Workspace::with(&[("first.yaml", &generating(3)), ("second.yaml", "processors: {}")]);
    let served = Served::start(&workspace, &["first.yaml"]);
    served.await_queue("q", 3);
    served.process.stop(Signal::TERM).exits(0);

    let paused = Served::start(&workspace, &["second.yaml", "--paused"]);
    paused.await_queue("q", 3);
    paused.process.stop(Signal::INT).exits(0);
}

#[test]
fn a_server_takes_over_from_run_only_with_its_flow_and_run_never_takes_over_from_a_server() {
    let workspace = Workspace::with(&[("flow.yaml", &generating(3))]);
    let run = || workspace.run(&["run", "flow.yaml", "--until-idle", "--data-dir", "data"]);
    // A flow that is still empty claims nothing.
    drop(Served::start(&workspace, &[]));
    run().exits(3);
    Running::start(&mut serve(&workspace, &[])).wait().exits(2).reports("give `serve` the FLOW that ran there");
    let served = Served::start(&workspace, &["flow.yaml", "--paused"]);
    served.await_queue("q", 3);
    drop(served);
    run().exits(2).reports("belongs to a server");
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    let workspace = Workspace::with(&[("broken.yaml", "processors: 7")]);
    let refuse = |command: &mut std::process::Command, reason| Running::start(command).wait().exits(2).reports(reason);
    refuse(&mut workspace.command(&["serve", "--http", "--listen", "0.0.0.0:0"]), "in the clear");
    refuse(&mut workspace.command(&["serve", "--listen", "8443"]), "HOST:PORT");
    refuse(&mut serve(&workspace, &["--public-url", "flows.example"]), "https://HOST");
    refuse(&mut serve(&workspace, &["--tls-key", "key.pem"]), "go together");
    refuse(&mut serve(&workspace, &["broken.yaml"]), "broken.yaml");
    refuse(serve(&workspace, &[]).env("MILLRACE_ADMIN_PASSWORD", "tiny"), "12 to 256 characters").hides("tiny");
    assert_eq!(workspace.list(""), ["broken.yaml"]);

    let served = Served::start(&workspace, &[]);
    refuse(&mut serve(&workspace, &[]), "another process is using it");
    refuse(workspace.command(&["serve"]).env("MILLRACE_LISTEN", &served.address), "cannot listen on");
}

#[test]
fn diagnostics_give_the_memory_and_the_disk() {
    let workspace = Workspace::new();
    let answer = Served::start(&workspace, &[]).get("/system-diagnostics").has(200).json();
    let snapshot = &answer["systemDiagnostics"]["aggregateSnapshot"];
    let number = |pointer| snapshot.pointer(pointer).unwrap().as_u64().unwrap();
    assert!((1 << 20..number("/maxHeapBytes")).contains(&number("/usedHeapBytes")));
    assert!(number("/totalThreads") > 3 && number("/flowFileRepositoryStorageUsage/freeSpaceBytes") > 0);
}
