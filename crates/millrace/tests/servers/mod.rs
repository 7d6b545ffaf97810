//! Tests against independent programs, which must be on PATH: `mailpit`, `curl`, `openssl`, `prometheus` and `promtool`.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod alerts;
mod prometheus;

use std::process::Command;

use serde_json::{Value, json};

use crate::network::{
    flow::{File, await_port, free_port, listening_on, merged},
    http::send,
    invoke_http::{caller, calls},
    put_email::mailer,
    tls::{fixture, jks_server, pem, serve},
};
use crate::support::Running;

struct Mailpit {
    smtp: u16,
    api: u16,
    _process: Running,
}

impl Mailpit {
    /// It wants the login `user` and `pw`.
    fn start(options: &[&str]) -> Self {
        let (smtp, api) = (free_port(), free_port());
        let mut command = Command::new("mailpit");
        command
            .args(["--disable-version-check", "--smtp-disable-rdns", "--quiet"])
            .args(options)
            .env("MP_SMTP_AUTH", "user:pw");
        command.args(["--smtp", &format!("127.0.0.1:{smtp}"), "--listen", &format!("127.0.0.1:{api}")]);
        let process = listening_on(smtp, &mut command);
        await_port(api);
        Self { smtp, api, _process: process }
    }

    fn with_tls(option: &str) -> Self {
        Self::start(&[option, "--smtp-tls-cert", &fixture("server.pem"), "--smtp-tls-key", &fixture("server.key")])
    }

    /// The reason, if the message fails.
    fn mail(&self, properties: Value, authority: &str) -> Option<String> {
        let login = json!({"SMTP Username": "user", "SMTP Password": "pw", "Attach File": "true"});
        let flow =
            mailer(self.smtp, merged(login, properties)).fed(&[File::new(&[("filename", "a.txt")], "attached\n")]);
        Running::start(flow.command(&["--until-idle"]).env("SSL_CERT_FILE", fixture(authority))).wait().exits(0);
        flow.stored("failure").first().map(|file| file["millrace.error"].to_owned())
    }

    fn assert_holds(&self, count: usize) {
        assert!(send(self.api, "GET /api/v1/messages", &[], b"").1.contains(&format!("\"total\":{count},")));
        assert!(
            count == 0 || send(self.api, "GET /api/v1/message/latest/part/2", &[], b"").1.ends_with("\r\nattached\n")
        );
    }
}

#[test]
#[ignore = "needs mailpit"]
fn mail_logs_in_after_starttls() {
    let mailpit = Mailpit::with_tls("--smtp-require-starttls");
    let starttls = |more| merged(json!({"SMTP START TLS": "true"}), more);
    assert_eq!(mailpit.mail(starttls(json!({})), "ca.pem"), None);
    assert_eq!(
        mailpit.mail(
            starttls(json!({"mail.smtp.ssl.trust": "localhost", "mail.smtp.auth.mechanisms": "PLAIN"})),
            "lone.pem"
        ),
        None
    );
    assert!(mailpit.mail(starttls(json!({})), "lone.pem").unwrap().contains("UnknownIssuer"));
    assert!(mailpit.mail(starttls(json!({"SMTP Password": "wrong"})), "ca.pem").unwrap().contains("the login failed"));
    assert!(mailpit.mail(json!({}), "ca.pem").unwrap().contains("STARTTLS"));
    mailpit.assert_holds(2);
}

#[test]
#[ignore = "needs mailpit"]
fn mail_finds_tls_from_the_first_byte() {
    let mailpit = Mailpit::with_tls("--smtp-require-tls");
    assert_eq!(mailpit.mail(json!({}), "ca.pem"), None);
    assert!(mailpit.mail(json!({}), "lone.pem").unwrap().contains("UnknownIssuer"));
    mailpit.assert_holds(1);
}

#[test]
#[ignore = "needs mailpit"]
fn a_password_goes_unencrypted_only_if_starttls_is_off() {
    let mailpit = Mailpit::start(&["--smtp-auth-allow-insecure"]);
    assert!(mailpit.mail(json!({"SMTP START TLS": "true"}), "ca.pem").unwrap().contains("unencrypted"));
    mailpit.assert_holds(0);
    assert_eq!(mailpit.mail(json!({}), "ca.pem"), None);
    mailpit.assert_holds(1);
}

#[test]
#[ignore = "needs curl"]
fn curl_posts_a_form_over_http2_with_a_certificate() {
    let (flow, url, _process) = serve(jks_server(), json!({"HTTP Protocols": "H2"}));
    let mut curl = Command::new("curl");
    curl.args(["-sS", "--noproxy", "*", "-w", "%{http_version} %{http_code}", "--cacert", &fixture("ca.pem")]);
    curl.args(["--cert", &fixture("client.pem"), "--key", &fixture("client.key")]);
    Running::start(curl.args(["-F", &format!("f=@{}", fixture("trust.p12")), &url])).wait().exits(0).prints("2 200");
    let [file] = flow.await_output("success");
    assert!(
        file.content == std::fs::read(fixture("trust.p12")).unwrap() && &file["http.multipart.filename"] == "trust.p12"
    );
}

#[test]
#[ignore = "needs openssl"]
fn openssl_accepts_our_client_certificate() {
    let (port, mut openssl) = (free_port(), Command::new("openssl"));
    openssl.args(["s_server", "-www", "-accept", &format!("127.0.0.1:{port}"), "-Verify", "2", "-verify_return_error"]);
    openssl.args(["-cert", &fixture("server.pem"), "-key", &fixture("server.key"), "-CAfile", &fixture("ca.pem")]);
    let _server = listening_on(port, &mut openssl);
    let (kind, service) = pem(Some(("client.key", "client.pem")), "ca.pem");
    let flow = caller(json!({"SSL Context Service": "tls"})).service("tls", kind, service);
    let [page] = flow.fed(&calls(&format!("https://127.0.0.1:{port}"), &["/"])).run().output("Response");
    assert!(page.text().contains("CN=client"), "{}", page.text());
}
