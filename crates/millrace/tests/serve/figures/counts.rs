//! The five-minute figures equal NiFi's. `counts.txt` has what NiFi 2.3.0 showed for `counts.yaml` and the same files.

use std::time::Instant;

use serde_json::Value;

use crate::{
    serve::harness::Served,
    support::{PATIENCE, Workspace, eventually},
};

const FIGURES: [(&str, &[&str]); 7] = [
    ("in", &["flowFilesIn", "bytesIn"]),
    ("out", &["flowFilesOut", "bytesOut"]),
    ("read/write", &["bytesRead", "bytesWritten"]),
    ("queued", &["flowFilesQueued", "bytesQueued"]),
    ("received", &["flowFilesReceived", "bytesReceived"]),
    ("sent", &["flowFilesSent", "bytesSent"]),
    ("transferred", &["flowFilesTransferred", "bytesTransferred"]),
];

fn line(status: &Value) -> String {
    let name = |member: &str| status[member].as_str().unwrap();
    let name = match status.get("sourceName") {
        Some(_) => format!("{} -> {}", name("sourceName"), name("destinationName")),
        None => name("name").into(),
    };
    let given = FIGURES.iter().filter(|(_, members)| status.get(members[0]).is_some());
    let figures = given.map(|(figure, members)| format!("{figure} {} {}", status[members[0]], status[members[1]]));
    format!("{name}: {}", Vec::from_iter(figures).join(", "))
}

/// One for the group, and one for each thing inside it.
fn lines(group: &Value) -> Vec<String> {
    let members = |list: &str, kind: &str| {
        let entities = group[format!("{list}StatusSnapshots")].as_array().unwrap();
        Vec::from_iter(entities.iter().map(|entity| &entity[format!("{kind}StatusSnapshot")]))
    };
    let kinds =
        [("processor", "processor"), ("connection", "connection"), ("inputPort", "port"), ("outputPort", "port")];
    let own = kinds.into_iter().flat_map(|(list, kind)| members(list, kind)).chain([group]).map(line);
    let mut all = Vec::from_iter(own.chain(members("processGroup", "processGroup").into_iter().flat_map(lines)));
    all.sort();
    all
}

#[test]
fn the_five_minute_figures_equal_nifis() {
    let workspace = Workspace::with(&[("flow.yaml", include_str!("counts.yaml"))]);
    for n in 1..=3 {
        let log = format!("ERROR disk {n}\nINFO fine\nERROR net {n}{n}\n{}", "INFO more\n".repeat(n));
        workspace.write(&format!("logs/{n}.txt"), log);
        workspace.write(&format!("json/{n}.txt"), format!(r#"[{{"n":{n}}},{{"n":2{n},"x":"y"}}]"#));
        workspace.write(&format!("kept/{n}.txt"), "k".repeat(100 * n));
    }
    let served = Served::start(&workspace, &["flow.yaml"]);
    let (expected, deadline) = (Vec::from_iter(include_str!("counts.txt").lines()), Instant::now() + PATIENCE / 2);
    eventually("the figures", || {
        let status = served.get("/flow/process-groups/root/status?recursive=true").has(200).json();
        let found = lines(&status["processGroupStatus"]["aggregateSnapshot"]);
        let wrong = Vec::from_iter(found.iter().filter(|line| !expected.contains(&line.as_str())));
        assert!(Instant::now() < deadline, "these differ: {wrong:#?}");
        found == expected
    });
}
