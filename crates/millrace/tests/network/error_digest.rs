//! The example `error-digest.yaml`.

use std::time::{SystemTime, UNIX_EPOCH};

use super::{
    http::{Server, response},
    smtp,
};
use crate::support::{Running, Workspace, repository};

#[test]
fn failed_calls_and_bad_data_arrive_as_one_digest() {
    let api = Server::start(|request| match request.uri().path() {
        "/orders" => response(200, &[], r#"{"items": [{"id": 1}, {"id": 2}]}"#),
        "/customers" => response(503, &[], "down for repairs"),
        _ => response(200, &[], "<html>not JSON</html>"),
    });
    let (mail_server, folder) = (smtp::Server::start(), Workspace::new());
    let soon = (SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() + 6) % 60;
    let mut command = folder.command(&["run", "--until-idle", "--data-dir", "data"]);
    command.arg(repository("examples/error-digest.yaml"));
    for parameter in
        [format!("api={}", api.url), format!("smtp-port={}", mail_server.port), format!("schedule={soon} * * * * *")]
    {
        command.args(["--param", &parameter]);
    }
    Running::start(&mut command).wait().exits(0);

    assert_eq!(folder.read("items/orders-1.json"), r#"{"id":2}"#);
    let [mail] = mail_server.messages();
    let message = mail.parsed();
    assert_eq!(mail.recipients, ["operations@example.org"]);
    assert_eq!(message.subject(), Some("Errors in the ingest: 2"));
    let attachment = message.attachments().next().unwrap();
    assert_eq!(attachment.attachment_name(), Some("errors.txt"));
    let text = attachment.text().unwrap();
    let mut entries: Vec<_> = text.split("\n\n---\n\n").map(|entry| entry.split_at(20)).collect();
    entries.sort_by_key(|(_, text)| *text);
    let [(time, call), (_, data)] = entries[..] else { panic!("{entries:?}") };
    assert_eq!(time.replace(|character: char| character.is_ascii_digit(), "0"), "0000-00-00 00:00:00 ");
    assert_eq!(
        call,
        format!("The call failed: {}/customers\n503 Service Unavailable\ndown for repairs\ncustomers", api.url)
    );
    assert!(data.starts_with(&format!("The data cannot be used: {}/invoices\n", api.url)), "{data}");
    assert!(data.ends_with("\n<html>not JSON</html>"), "{data}");
}
