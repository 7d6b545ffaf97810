use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use serde_json::{Value, json};

use super::{Served, complaining};
use crate::{
    network::{
        flow::free_port,
        http::{self, response},
        smtp,
        tls::{fixture, pem},
    },
    support::Workspace,
};

const NASTY: &str = "<!channel> *now* & <https://evil.test|here>\r\nBcc: eve@example.org\r\n.\r\nhunter22";

#[test]
fn a_strangers_text_stays_text_and_secrets_stay_hidden_in_every_channel() {
    let (workspace, mails) = (Workspace::with(&[("flow.yaml", &complaining(NASTY))]), smtp::Server::start());
    let hooks = http::Server::start(|_| response(200, &[], "ok"));
    let served = Served::start(&workspace, &["flow.yaml", "--paused", "--public-url", "https://flows.test/mill"]);
    let hook = |path, format| json!({"URL": format!("{}/{path}/T0KEN", hooks.url), "Format": format, "Authorization": "Bearer s3same"});
    let channels = [
        served.add_mail_channel(mails.port, json!({"SMTP Username": "ada", "SMTP Password": "hunter22"})),
        served.add_channel("WebhookAlertChannel", hook("json", "JSON")),
        served.add_channel("WebhookAlertChannel", hook("slack", "Slack")),
    ];
    served.add_rule(&channels.each_ref().map(String::as_str), json!({"name": "Größe\r\nBcc: eve@example.org <!here>"}));
    served.start_flow();
    served.await_messages(1);
    let link = format!("https://flows.test/mill/#/bulletins?id={}", served.await_bulletin("", |_| true)["id"]);
    let shown = NASTY.replace("hunter22", "********");

    let [mail] = mails.messages();
    let (message, recipients) = (mail.parsed(), &mail.recipients);
    assert_eq!(recipients, &["ops@example.org", "ada@example.org"]);
    assert_eq!(
        (message.subject(), message.bcc()),
        (Some("[Millrace] Größe  Bcc: eve@example.org <!here>: complain"), None)
    );
    let text = message.body_text(0).unwrap();
    assert!(text.contains(&format!("1 × {}\r\n  {link}\r\n", shown.replace("\r\n", "  "))), "{text}");

    let mut requests = hooks.requests::<2>();
    requests.sort_by_key(|request| request.uri().to_string());
    assert_eq!(requests[0].headers()["authorization"], "Bearer s3same");
    let [plain, slack] = requests.map(|request| serde_json::from_slice::<Value>(request.body()).unwrap());
    assert_eq!(plain["alerts"][0]["bulletins"], json!([{"message": shown, "count": 1, "link": link}]));
    assert_eq!(slack["text"], "Größe\r\nBcc: eve@example.org &lt;!here&gt;: complain");
    let (quoted, links) = (&slack["blocks"][1]["text"], &slack["blocks"][2]["elements"]);
    assert!(quoted["type"] == "plain_text" && quoted["text"].as_str().unwrap().ends_with(&shown), "{quoted}");
    assert_eq!(links[0]["text"], format!("<{link}|Bulletin 1>"));

    let answers = ["/flow/controller/controller-services", "/alerts/messages", "/alerts/rules", "/bulletins"];
    let files = ["data/control.db", "data/control.db-wal"].map(|file| std::fs::read(workspace.path(file)).unwrap());
    let files = files.map(|bytes| String::from_utf8_lossy(&bytes).replace(r"\r\nhunter22", ""));
    for text in
        answers.map(|path| served.get(path).has(200).text()).into_iter().chain(files).chain([served.process.log()])
    {
        assert_eq!(["hunter22", "T0KEN", "s3same"].into_iter().find(|secret| text.contains(secret)), None);
    }
}

#[test]
fn a_test_says_why_a_channel_fails() {
    let (workspace, mails) = (Workspace::new(), smtp::Server::start());
    let (served, hooks) = (Served::start(&workspace, &[]), http::Server::start(|_| response(404, &[], "no T0KEN")));
    let mail = |more| served.test_channel(&served.add_mail_channel(mails.port, more)).to_string();
    let hook =
        |url: String| served.test_channel(&served.add_channel("WebhookAlertChannel", json!({"URL": url}))).to_string();
    let reasons = [
        (mail(json!({"Encryption": "STARTTLS"})), "STARTTLS"),
        (mail(json!({"To": "nobody@refused.test"})), "550"),
        (mail(json!({"To": "not an address"})), "'To'"),
        (hook(format!("{}/T0KEN", hooks.url)), "127.0.0.1 answered 404 Not Found"),
        (hook(format!("http://127.0.0.1:{}/T0KEN", free_port())), "Connection refused"),
        (hook(hooks.url.replace("//", "//ada:T0KEN@")), "cannot hold a login"),
    ];
    for (reason, words) in reasons {
        assert!(reason.contains(words) && !reason.contains("T0KEN"), "{reason}");
    }
    assert_eq!(mail(json!({})), "null");
    let [test] = mails.messages();
    assert_eq!(test.parsed().subject(), Some("[Millrace] A test of the channel EmailAlertChannel"));
}

#[test]
fn a_message_for_a_webhook_that_is_down_is_sent_after_a_crash() {
    static IS_UP: AtomicBool = AtomicBool::new(false);
    let hooks = http::Server::start(|_| response(if IS_UP.load(SeqCst) { 204 } else { 503 }, &[], ""));
    let workspace = Workspace::with(&[("flow.yaml", &complaining("out of tea"))]);
    let served = Served::start(&workspace, &["flow.yaml", "--paused"]);
    served.add_rule(&[&served.add_channel("WebhookAlertChannel", json!({"URL": hooks.url}))], json!({}));
    served.start_flow();
    served.await_bulletin("message=answered+503", |_| true);
    drop(served);

    IS_UP.store(true, SeqCst);
    let served = Served::start(&workspace, &[]);
    served.await_bulletin("message=tea", |found| found["count"] == 2);
    let [message] = served.await_messages(1).try_into().unwrap();
    let delivery = &message["deliveries"][0];
    assert!(delivery["error"].is_null() && delivery["attempts"].as_u64() > Some(1), "{message}");
}

#[test]
fn the_disk_and_certificates_are_watched() {
    let (workspace, hooks) = (Workspace::new(), http::Server::start(|_| response(200, &[], "")));
    let served = Served::start(&workspace, &[]);
    let channel = served.add_channel("WebhookAlertChannel", json!({"URL": hooks.url}));
    let (kind, properties) = pem(Some(("server.key", "server.pem")), "lone.pem");
    served.add_channel(kind, properties);
    served.add_rule(&[&channel], json!({"kind": "CERTIFICATE", "threshold": "30 days"}));
    served.add_rule(&[&channel], json!({"kind": "CERTIFICATE", "threshold": "40000 days"}));
    served.add_rule(&[&channel], json!({"kind": "DISK", "threshold": "1%"}));
    let summaries =
        Vec::from_iter(served.await_messages(2).iter().map(|message| message["alerts"][0]["summary"].to_string()));
    assert!(
        matches!(&summaries[..], [disk, tls] if disk.contains("% full") && tls.contains("expires in 36,")),
        "{summaries:?}"
    );

    drop(served);
    let tls = ["--tls-certificate", &fixture("lone.pem"), "--tls-key", &fixture("lone.key")];
    hooks.requests::<2>();
    let _served = Served::spawn(&mut crate::serve::harness::serve(&workspace, &tls));
    crate::support::eventually("the alert", || hooks.has_had("The server's HTTPS"));
}
