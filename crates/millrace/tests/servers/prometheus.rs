//! A real Prometheus scrapes a server, and answers the dashboard's queries.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{
    network::{
        flow::{free_port, listening_on},
        http::send,
    },
    serve::harness::{PASSWORD, Served, serve},
    support::{Running, Workspace, eventually, repository},
};

/// It has every kind of component, full queues, a bulletin, and a name that needs escapes.
const FLOW: &str = r#"
processors:
  make: {type: GenerateFlowFile, name: "say \"hi\" \\ to\nZoë", every: 10 ms, properties: {Custom Text: abc}}
  warn: {type: LogMessage, properties: {Log Level: error, Log Message: trouble}}
funnels: [end]
groups:
  inner: {inputs: [in], outputs: [out], connections: ['in -> out': {max-count: 3}]}
remote-groups:
  far: {urls: "http://localhost:1/nifi", inputs: [there]}
default-max-count: 3
default-max-size: 9 B
connections: [make -> warn, warn -> inner/in, inner/out -> end]"#;

fn query(port: u16, expression: &str) -> Vec<Value> {
    let form: String = url::form_urlencoded::Serializer::new(String::new()).append_pair("query", expression).finish();
    let headers = ["Content-Type: application/x-www-form-urlencoded"];
    let (status, answer) = send(port, "POST /api/v1/query", &headers, form.as_bytes());
    assert!(matches!(status, 200 | 503), "{expression}: {answer}");
    // A long answer comes in a chunk.
    let json = answer.find('{').zip(answer.rfind('}')).map_or("", |(start, end)| &answer[start..=end]);
    serde_json::from_str::<Value>(json)
        .ok()
        .and_then(|json| json["data"]["result"].as_array().cloned())
        .unwrap_or_default()
}

#[test]
#[ignore = "needs prometheus and promtool"]
fn prometheus_scrapes_with_an_api_token_and_promtool_accepts_it() {
    let workspace = Workspace::with(&[("flow.yaml", FLOW)]);
    let plain = Served::start(&workspace, &["flow.yaml"]);
    plain.start_flow();
    let made = plain.post("/access/api-tokens", json!({"name": "prometheus"})).has(201).json();
    workspace.write("token", made["token"].as_str().unwrap());
    let mut text = String::new();
    eventually("a bulletin and an age", || {
        text = plain.get("/flow/metrics/prometheus").has(200).text();
        text.contains("nifi_bulletin{") && text.contains("millrace_oldest_flowfile_timestamp_seconds{")
    });
    workspace.write("metrics.txt", text);
    let mut promtool = Command::new("promtool");
    promtool.args(["check", "metrics"]).stdin(fs::File::open(workspace.path("metrics.txt")).unwrap());
    Running::start(&mut promtool).wait().exits(0);
    drop(plain);

    let served = Served::spawn(serve(&workspace, &[]).env("MILLRACE_ADMIN_PASSWORD", PASSWORD));
    let job = json!({
        "job_name": "millrace", "scrape_interval": "2s", "scheme": "https",
        "metrics_path": "/nifi-api/flow/metrics/prometheus",
        "authorization": {"credentials_file": "token"},
        "tls_config": {"ca_file": "data/https-certificate.pem"},
        "static_configs": [{"targets": [served.address]}],
    });
    workspace.write("prometheus.yml", json!({"scrape_configs": [job]}).to_string());
    let (port, mut prometheus) = (free_port(), Command::new("prometheus"));
    prometheus.current_dir(workspace.path("")).args(["--config.file=prometheus.yml", "--storage.tsdb.path=tsdb"]);
    let _prometheus = listening_on(port, prometheus.arg(format!("--web.listen-address=127.0.0.1:{port}")));

    let by_name = r#"nifi_amount_items_queued{source_name="say \"hi\" \\ to\nZoë"} == 3"#;
    eventually("a scrape", || !query(port, by_name).is_empty());
    let dashboard: Value =
        serde_json::from_slice(&fs::read(repository("docs/grafana-dashboard.json")).unwrap()).unwrap();
    let targets = dashboard["panels"].as_array().unwrap().iter().flat_map(|panel| panel["targets"].as_array().unwrap());
    for target in targets {
        let expression = target["expr"].as_str().unwrap().replace("$instance", ".*").replace("$__rate_interval", "1m");
        eventually(&expression, || !query(port, &format!("count({expression})")).is_empty());
    }
}
