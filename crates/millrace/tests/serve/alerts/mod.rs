//! Alerts through their real channels, stored bulletins, and reporting tasks.

mod channels;
mod reporting;

use serde_json::{Value, json};

use super::harness::Served;
use crate::{network::flow::merged, support::eventually};

/// Logs one error of this text, once it is started.
fn complaining(text: &str) -> String {
    json!({
        "processors": {
            "make": {"type": "GenerateFlowFile", "every": "1 day"},
            "complain": {"type": "LogMessage", "terminate": ["success"], "properties": {"Log Level": "error", "Log Message": text}},
        },
        "connections": ["make -> complain"],
        "layout": {"/complain": {"id": "complain"}},
    })
    .to_string()
}

impl Served {
    pub fn add_channel(&self, kind: &str, properties: Value) -> String {
        let body = json!({"revision": {"version": 0}, "component": {"type": kind, "properties": properties}});
        let id = self.post("/controller/controller-services", body).has(201).json()["id"].as_str().unwrap().to_owned();
        self.put(
            &format!("/controller-services/{id}/run-status"),
            json!({"revision": {"version": 1}, "state": "ENABLED"}),
        )
        .has(200);
        id
    }

    pub fn add_mail_channel(&self, port: u16, more: Value) -> String {
        let addresses = json!({"To": "ops@example.org, Ada <ada@example.org>", "From": "millrace@example.org"});
        let server = json!({"SMTP Hostname": "127.0.0.1", "SMTP Port": port.to_string(), "Encryption": "None"});
        self.add_channel("EmailAlertChannel", merged(merged(addresses, server), more))
    }

    pub fn add_rule(&self, channels: &[&str], more: Value) {
        let rule =
            json!({"name": "Errors", "kind": "ERRORS", "threshold": "1 day", "digest": "0 secs", "channels": channels});
        self.post("/alerts/rules", merged(rule, more)).has(201);
    }

    /// Why it failed, or null.
    pub fn test_channel(&self, id: &str) -> Value {
        self.call("POST", &format!("/alerts/channels/{id}/tests"), None).has(200).json()["error"].take()
    }

    /// Waits until there are this many messages, and all are delivered.
    pub fn await_messages(&self, count: usize) -> Vec<Value> {
        let messages = || self.get("/alerts/messages").has(200).json()["messages"].as_array().unwrap().clone();
        let is_sent =
            |message: &Value| message["deliveries"].as_array().unwrap().iter().all(|it| it["nextTry"].is_null());
        eventually("the messages", || {
            Some(messages()).is_some_and(|all| all.len() >= count && all.iter().all(is_sent))
        });
        messages()
    }

    /// Waits for a stored bulletin that is `wanted`.
    pub fn await_bulletin(&self, query: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let first = || self.get(&format!("/bulletins?{query}")).has(200).json()["bulletins"][0].clone();
        eventually("a bulletin", || Some(first()).is_some_and(|first| !first.is_null() && wanted(&first)));
        first()
    }
}

#[test]
fn bulletins_outlive_a_crash_and_are_acknowledged_by_us_or_cleared_as_in_nifi() {
    let workspace = crate::support::Workspace::with(&[("flow.yaml", &complaining("out of tea"))]);
    let before = Served::start(&workspace, &["flow.yaml"]).await_bulletin("message=TEA&level=error", |_| true);
    let served = Served::start(&workspace, &[]);
    let after = served.await_bulletin("source=complain", |found| found["count"] == 2);
    assert_eq!((&after["id"], &after["examples"][1]), (&before["id"], &before["examples"][0]));
    served.get("/bulletins?level=grave").has(400).says("WARNING");
    served.post("/bulletins/acknowledgements", json!({"mesage": "typo"})).has(400).says("mesage");
    assert_eq!(
        served.post("/bulletins/acknowledgements", json!({"message": "coffee"})).has(200).json()["acknowledged"],
        0
    );

    let clear = |path: &str, time: &str| {
        served.post(&format!("{path}/bulletins/clear-requests"), json!({"fromTimestamp": time}))
    };
    clear("/processors/complain", "yesterday").has(400).says("ISO 8601");
    let none = clear("/processors/complain", "2001-01-01T00:00:00Z").has(200).json();
    assert_eq!((&none["bulletinsCleared"], none["bulletins"].as_array().unwrap().len()), (&json!(0), 1));
    assert_eq!(clear("/flow/process-groups/root", "2999-01-01T00:00:00Z").has(200).json()["bulletinsCleared"], 1);
    assert_eq!(served.get("/flow/bulletin-board").json()["bulletinBoard"]["bulletins"], json!([]));
    assert_eq!(served.await_bulletin("acknowledged=true", |_| true)["acknowledgedBy"], "admin");
}
