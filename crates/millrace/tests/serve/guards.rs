//! Host names, sizes, slow clients, and the pages with their policy.

use std::io::{Read, Write};

use flate2::read::GzDecoder;
use serde_json::json;

use super::harness::{PASSWORD, Reply, Served};
use crate::support::Workspace;

#[test]
fn only_the_servers_own_names_are_answered() {
    let workspace = Workspace::with(&[("millrace.toml", "public_url = 'https://flows.example/millrace/'")]);
    let served = Served::start(&workspace, &[]);
    let status = |host: &str| served.send("GET /nifi-api/health", &[&format!("Host: {host}")], b"").status;
    assert_eq!(["localhost:1", "[::1]:1", "192.0.2.1", "FLOWS.example"].map(status), [200; 4]);
    assert_eq!(
        ["elsewhere.example", "flows.example.elsewhere.example", "a b", "x@localhost"].map(status),
        [421, 421, 400, 400]
    );

    let cookie = served.log_in(PASSWORD, &["Origin: https://flows.example"]).has(201).header("set-cookie").to_owned();
    assert!(cookie.starts_with("__Host-") && cookie.ends_with("; Secure"), "{cookie}");
    let request = served.post("/flowfile-queues/holding/listing-requests", json!({})).has(202);
    assert!(request.header("location").starts_with("https://flows.example/millrace/nifi-api/flowfile-queues/"));
    for (target, status) in [("/millrace/nifi-api/health?a", 200), ("/millrace/", 200), ("/millrace", 307)] {
        served.send(&format!("GET {target}"), &[], b"").has(status);
    }
}

#[test]
fn an_oversized_request_is_refused_unread_and_the_client_learns_why() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &["--max-request-size", "100 KB"]);
    let (evaluate, bearer) = ("POST /nifi-api/expressions/evaluate", served.bearer());
    served.send(evaluate, &[&bearer, "Content-Length: 999999999999"], b"").has(413).says("larger than 100 KB");
    served.send(evaluate, &[&bearer], &vec![b' '; 1 << 20]).has(413).says("max-request-size");
    served.log_in(&"x".repeat(20_000), &[]).has(413);
    served.send("GET /", &[&format!("Padding: {}", "x".repeat(40_000))], b"").has(431);

    let head = format!(
        "{evaluate} HTTP/1.1\r\nHost: localhost\r\n{bearer}\r\nTransfer-Encoding: chunked\r\nConnection: close"
    );
    let chunked = format!("{head}\r\n\r\n20000\r\n{}\r\n0\r\n\r\n", " ".repeat(0x20000));
    Reply::to(chunked.as_bytes(), served.connect()).has(413).says("limit");
}

#[test]
fn a_connection_outlives_an_answer_that_needed_no_body() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &[]);
    let (mut stream, mut go_on) = (served.connect(), [0; 25]);
    let head =
        "POST /nifi-api/flow/undo HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";
    stream.write_all(head.as_bytes()).and_then(|()| stream.read_exact(&mut go_on)).unwrap();
    assert_eq!(&go_on, b"HTTP/1.1 100 Continue\r\n\r\n");
    let rest = "{}GET /nifi-api/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    Reply::to(rest.as_bytes(), stream).has(401).says("200 OK");
}

#[test]
fn a_client_that_stalls_is_hung_up_on() {
    let workspace = Workspace::new();
    let mut served = Served::start(&workspace, &[]);
    let token = std::mem::take(&mut served.token);
    drop(served);
    let served = Served {
        token,
        ..Served::spawn(&mut super::harness::serve(&workspace, &["--http", "--client-timeout", "1s"]))
    };
    let unfinished_body =
        served.request("POST /nifi-api/expressions/evaluate", &[&served.bearer(), "Content-Length: 9"], b"{");
    for start in [&b""[..], b"GET / HTTP/1.1\r\nHost: loc", &unfinished_body] {
        let mut stream = served.connect();
        let ended = stream.write_all(start).and_then(|()| stream.read_to_end(&mut Vec::new()));
        assert!(!ended.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock));
    }
}

#[test]
fn the_page_loads_only_its_own_files() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &[]);
    let [page, again] = [(); 2].map(|()| served.send("GET /", &[], b"").has(200));
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'self'") && !policy.contains("unsafe"), "{policy}");
    assert_ne!(policy, again.header("content-security-policy"));
    let nonce = policy.split("'nonce-").nth(1).unwrap().split('\'').next().unwrap();
    let text = page.text();
    assert!(text.contains(nonce));

    let script = text.split('"').find(|address| address.ends_with(".js")).unwrap().trim_start_matches('.');
    let plain = served.send(&format!("GET {script}"), &[], b"").has(200);
    let zipped = served.send(&format!("GET {script}"), &["Accept-Encoding: gzip, br"], b"").has(200);
    assert!(
        plain.header("content-type").ends_with("javascript") && plain.header("cache-control").ends_with("immutable")
    );
    let mut unzipped = Vec::new();
    GzDecoder::new(&zipped.body[..]).read_to_end(&mut unzipped).unwrap();
    assert!(unzipped == plain.body && zipped.body.len() < plain.body.len());

    served.send("GET /assets/missing.js", &[], b"").has(404);
    assert_eq!(served.send("GET /nifi/", &[], b"").has(307).header("location"), format!("http://{}/", served.address));
    let refusal = served.send("GET /nifi-api/flow/current-user", &[], b"").has(401);
    assert_eq!((refusal.header("x-content-type-options"), refusal.header("cache-control")), ("nosniff", "no-store"));
}
