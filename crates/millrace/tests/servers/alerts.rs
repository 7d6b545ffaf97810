//! Alerts by mail.

use serde_json::{Value, json};

use super::Mailpit;
use crate::{
    network::{http::send, tls::fixture},
    serve::harness::{PASSWORD, Served, serve},
    support::Workspace,
};

const STORM: &str = "
processors:
  make: {type: GenerateFlowFile, every: 1 day, properties: {Custom Text: not JSON, Batch Size: 1000000}}
  parse: {type: SplitJson, properties: {JsonPath Expression: '$.*'}, terminate: [split, original, failure]}
connections: [make -> parse]";

#[test]
#[ignore = "needs mailpit"]
fn a_storm_of_a_million_errors_sends_one_mail() {
    let (mailpit, workspace) = (Mailpit::with_tls("--smtp-require-starttls"), Workspace::with(&[("flow.yaml", STORM)]));
    let mut command = serve(&workspace, &["flow.yaml", "--paused", "--http"]);
    let mut served =
        Served::spawn(command.env("MILLRACE_ADMIN_PASSWORD", PASSWORD).env("SSL_CERT_FILE", fixture("ca.pem")));
    served.token = served.log_in(PASSWORD, &[]).has(201).text();
    let login = json!({"Encryption": "STARTTLS", "SMTP Username": "user", "SMTP Password": "pw"});
    // With no time to gather a digest, the storm goes on long after the mail has left.
    served.add_rule(&[&served.add_mail_channel(mailpit.smtp, login)], json!({"digest": "0 secs"}));
    served.start_flow();

    // In stages, so that only a lack of progress times out.
    let reach = |count| served.await_bulletin("", |found| found["count"].as_u64() >= Some(count));
    (1..10).for_each(|stage| drop(reach(stage * 100_000)));
    let bulletin = reach(1_000_000);
    assert_eq!(bulletin["count"], 1_000_000);
    served.get("/alerts/rules").says("1,000,000 errors");
    assert_eq!(served.await_messages(1).len(), 1);
    let ask = |path| {
        serde_json::from_str::<Value>(send(mailpit.api, path, &[], b"").1.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    assert_eq!(ask("GET /api/v1/messages")["total"], 1);
    let mail = ask("GET /api/v1/message/latest");
    assert_eq!(mail["Subject"], "[Millrace] Errors: parse");
    assert!(
        mail["Text"]
            .as_str()
            .unwrap()
            .contains(&format!("http://{}/#/bulletins?id={}", served.address, bulletin["id"]))
    );
}
