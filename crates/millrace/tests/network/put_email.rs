//! PutEmail.

use serde_json::{Value, json};

use super::{
    flow::{File, Flow, free_port, merged, noise},
    smtp::Server,
};

pub fn mailer(port: u16, properties: Value) -> Flow {
    let base = json!({"SMTP Hostname": "localhost", "SMTP Port": port.to_string(), "From": "a@example.org", "To": "b@example.org"});
    Flow::around("PutEmail", merged(base, properties), &["success", "failure"])
}

#[test]
fn a_message_has_its_recipients_text_and_attachment() {
    let (server, content) = (Server::start(), [&b"a\nb\r\n.\r\n"[..], &noise(100_000)].concat());
    let properties = json!({
        "From": "Zoë <a@example.org>", "To": "b@example.org, \"C, D\" <c@example.org>", "BCC": "hidden@example.org", "CC": "${none}",
        "Subject": "Über ${n}", "Message": "Grüße\n.\nend", "Attach File": "true", "Include All Attributes In Message": "true",
    });
    let attributes =
        [("n", "7"), ("filename", "é \"a\".bin"), ("mime.type", "image/png"), ("Authorization", "hunter2")];
    mailer(server.port, properties).fed(&[File::new(&attributes, content.clone())]).run().output::<1>("success");
    let [mail] = server.messages();
    assert_eq!(mail.recipients, ["b@example.org", "c@example.org", "hidden@example.org"]);
    let message = mail.parsed();
    assert!(message.bcc().is_none() && message.message_id().is_some());
    assert_eq!([message.subject(), message.from().unwrap().first().unwrap().name()], [Some("Über 7"), Some("Zoë")]);
    let text = message.body_text(0).unwrap().replace("\r\n", "\n");
    assert!(
        text.starts_with("Grüße\n.\nend\n\n---") && text.contains("\tn = '7'\n") && !text.contains("hunter2"),
        "{text}"
    );
    let attachment = message.attachments().next().unwrap();
    assert!(*attachment.decoded() == *content && attachment.is_content_type("image", "png"));
    assert_eq!(attachment.attachment_name(), Some("é \"a\".bin"));
}

#[test]
fn attributes_stay_text_in_headers() {
    let server = Server::start();
    let properties = json!({"Subject": "${X-Note}", "Attributes to Send as Headers Regular Expression": "X-.*|Bcc|To"});
    let attributes =
        [("X-Note", "a\r\nBcc: evil@example.org"), ("Bcc", "evil@example.org"), ("To", "evil@example.org")];
    mailer(server.port, properties).fed(&[File::new(&attributes, "")]).run();
    let [mail] = server.messages();
    let message = mail.parsed();
    assert!(mail.recipients == ["b@example.org"] && message.bcc().is_none());
    assert!(
        message.subject().unwrap().ends_with(" Bcc: evil@example.org") && message.headers().value("X-Note").is_some()
    );
    assert_eq!(message.to().unwrap().first().unwrap().address(), Some("b@example.org"));
}

#[test]
fn content_becomes_the_text_in_its_character_set() {
    let server = Server::start();
    let properties = json!({"FlowFile Content as Message": "true", "Input Character Set": "ISO-8859-1", "Content Type": "text/html"});
    mailer(server.port, properties).fed(&[File::new(&[("a", "")], b"<b>caf\xe9</b>")]).run();
    assert_eq!(server.messages::<1>()[0].parsed().body_html(0).unwrap(), "<b>café</b>");
}

#[test]
fn a_message_that_cannot_go_fails_alone_with_its_reason() {
    let (server, closed) = (Server::start(), free_port().to_string());
    let port = server.port.to_string();
    let cases: [(&str, &str, &[u8], &str); 4] = [
        ("b@refused.test", &port, b"", "550"),
        ("b@example.org\r\nRCPT TO:<c@example.org>", &port, b"", "is not a list"),
        ("b@example.org", &port, b"\xff", "Input Character Set"),
        ("b@example.org", &closed, b"", "refused"),
    ];
    let good = ("b@example.org", port.as_str(), &b"fine"[..], "");
    let files: Vec<_> = (cases.iter().flat_map(|bad| [bad, &good]))
        .map(|(to, port, content, _)| File::new(&[("to", to), ("port", port)], *content))
        .collect();
    let flow = mailer(0, json!({"To": "${to}", "SMTP Port": "${port}", "FlowFile Content as Message": "true"}))
        .fed(&files)
        .run();
    for (file, (.., reason)) in flow.output::<4>("failure").iter().zip(cases) {
        assert!(file["millrace.error"].contains(reason), "{}", &file["millrace.error"]);
    }
    assert!(server.messages::<4>().iter().all(|mail| mail.parsed().body_text(0).unwrap().trim() == "fine"));
}
