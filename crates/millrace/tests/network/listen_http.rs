//! ListenHTTP.

use std::{
    collections::BTreeSet,
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::{Value, json};

use super::{
    flow::{File, Flow, free_port, merged, noise},
    http::{gzip, read_head, send},
};
use crate::support::{Running, eventually};

const POST: &str = "POST /contentListener";

pub fn listener(properties: Value) -> (Flow, u16) {
    let port = free_port();
    (Flow::around("ListenHTTP", merged(json!({"Listening Port": port.to_string()}), properties), &["success"]), port)
}

fn start(properties: Value) -> (Flow, u16, Running) {
    let (flow, port) = listener(properties);
    let process = flow.listen();
    (flow, port, process)
}

#[test]
fn a_post_becomes_a_flow_file_with_its_headers_as_spelled() {
    let (flow, port, _process) =
        start(json!({"HTTP Headers for Attributes": "x-o.*|Content-Type", "Return Code": "202"}));
    let headers = ["x-oDd: 1", "x-odd: 2", "X-Other: 3", "content-type: a/b", "filename: é.txt"];
    assert_eq!(send(port, "POST /contentListener?q=1", &headers, b"body").0, 202);
    let [mut file] = flow.await_output("success");
    file.attributes.remove("uuid");
    let expected = [
        ("Content-Type", "a/b"),
        ("x-oDd", "1"),
        ("filename", "é.txt"),
        ("path", "./"),
        ("restlistener.remote.source.host", "127.0.0.1"),
        ("restlistener.request.uri", "/contentListener"),
        ("restlistener.remote.user.dn", "none"),
        ("restlistener.remote.issuer.dn", "none"),
    ];
    assert_eq!(file.attributes, File::new(&expected, "").attributes);
    assert_eq!(file.text(), "body");
}

#[test]
fn other_requests_get_the_statuses_that_nifi_gives() {
    let health = free_port();
    let (_flow, port, _process) = start(json!({"Listening Port for Health Check Requests": health.to_string()}));
    for (port, request, status) in [
        (port, "GET /contentListener", 405),
        (port, "PUT /contentListener", 405),
        (port, "POST /contentListener/", 405),
        (port, "POST /contentListener/healthcheck", 405),
        (port, "GET /contentListener/healthcheck", 200),
        (port, "DELETE /contentListener/holds/1", 404),
        (port, "GET /elsewhere", 404),
        (health, "GET /contentListener/healthcheck", 200),
        (health, POST, 405),
    ] {
        assert_eq!(send(port, request, &[], b"").0, status, "{request}");
    }
    assert!(send(port, "HEAD /contentListener", &[], b"").1.contains("Accept: application/flowfile-v3,"));
    assert_eq!(send(port, POST, &[&format!("A: {}", "a".repeat(9000))], b"").0, 431);
}

#[test]
fn large_and_gzipped_bodies_arrive_whole_and_bad_ones_not_at_all() {
    let (flow, port, _process) = start(json!({"Request Body Maximum Size": "3 MB"}));
    let (large, gzipped) = (noise(2_500_000), ["Content-Encoding: gzip"]);
    let zipped = gzip(&large);
    assert_eq!(send(port, POST, &gzipped, &zipped[..zipped.len() - 4]).0, 400);
    assert_eq!(send(port, POST, &gzipped, b"this is not gzip at all").0, 400);
    assert_eq!(send(port, POST, &gzipped, &gzip(&vec![0; 4 << 20])).0, 413);
    for (headers, status) in [("Content-Length: 4000000\r\n", "413"), ("Content-Length: 9\r\n", "400")] {
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        write!(stream, "{POST} HTTP/1.1\r\n{headers}\r\nshort").unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        assert_eq!(&read_head(&mut stream)[9..12], status);
    }
    assert_eq!(send(port, POST, &[], &large).0, 200);
    assert_eq!(send(port, POST, &gzipped, &zipped).0, 200);
    assert!(flow.await_output::<2>("success").iter().all(|file| file.content == large));
}

#[test]
fn each_part_of_a_form_is_a_flow_file() {
    let (flow, port, _process) = start(json!({}));
    let (form, upload) = (["Content-Type: multipart/form-data; boundary=\"b=1\""], noise(600_000));
    let start = "--b=1\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n\
        --b=1\r\nContent-Disposition: form-data; name=f; filename=\"é;.bin\"\r\nContent-Type: x/y\r\n\r\n";
    let unfinished = [start.as_bytes(), &upload].concat();
    let (status, answer) = send(port, POST, &form, &unfinished);
    assert!(status == 400 && answer.contains("does not end with the boundary"), "{answer}");
    assert_eq!(send(port, POST, &form, &[&unfinished, &b"\r\n--b=1--\r\n"[..]].concat()).0, 200);
    let [field, file] = flow.await_output("success");
    assert_eq!((field.text(), &field["http.multipart.name"]), ("1", "a"));
    assert!(file.content == upload);
    for (name, value) in [
        ("http.multipart.filename", "é;.bin"),
        ("http.multipart.size", "600000"),
        ("http.multipart.content.type", "x/y"),
        ("http.headers.multipart.Content-Type", "x/y"),
        ("http.multipart.fragments.sequence.number", "2"),
        ("http.multipart.fragments.total.number", "2"),
    ] {
        assert_eq!(&file[name], value);
    }
}

#[test]
fn a_held_package_enters_the_flow_only_when_it_is_confirmed() {
    let (flow, port, _process) = start(json!({}));
    let files =
        [File::new(&[("filename", "a"), ("restlistener.remote.user.dn", "forged")], "1"), File::new(&[("k", "v")], "")];
    let package: Vec<u8> = files.iter().flat_map(File::packaged).collect();
    let headers = ["Content-Type: application/flowfile-v3", "filename: fallback", "x-prefer-acknowledge-uri: true"];
    assert_eq!(send(port, POST, &headers[..2], &package[..package.len() - 1]).0, 400);
    assert_eq!(send(port, POST, &headers, &package).0, 303);
    let (_, answer) = send(port, POST, &headers, &package);
    let confirmation = format!("DELETE {}", answer.lines().find_map(|line| line.strip_prefix("Location: ")).unwrap());
    assert_eq!([200, 404], [(); 2].map(|()| send(port, &confirmation, &[], b"").0));
    assert_eq!(send(port, POST, &[], b"last").0, 200);
    let [first, second, last] = flow.await_output("success");
    assert_eq!([first.text(), &first["filename"], &first["restlistener.remote.user.dn"]], ["1", "a", "none"]);
    assert_eq!([&second["k"], &second["filename"], last.text()], ["v", "fallback", "last"]);
}

#[test]
fn the_content_type_names_the_version_of_a_package() {
    let (flow, port, _process) = start(json!({}));
    let version_2 = &File::new(&[("k", "v")], "old").packaged()["NiFiFF3".len()..];
    for (version, status) in [("v3", 400), ("v1", 400), ("v2", 200)] {
        let header = format!("Content-Type: application/flowfile-{version}");
        assert_eq!(send(port, POST, &[&header], version_2).0, status, "{version}");
    }
    let [file] = flow.await_output("success");
    assert_eq!([&file["k"], file.text()], ["v", "old"]);
}

#[test]
fn silent_clients_and_unconfirmed_posts_are_let_go() {
    let (_flow, port, _process) = start(json!({"Idle Timeout": "500 ms", "Max Unconfirmed Flowfile Time": "1 ms"}));
    let (_, answer) = send(port, POST, &["x-prefer-acknowledge-uri: true"], b"held");
    for (sent, status) in [
        ("", None),
        ("POST /contentL", None),
        ("POST /contentListener HTTP/1.1\r\nContent-Length: 5\r\n\r\n1", Some("408")),
    ] {
        let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert_eq!(answer.get(9..12), status);
    }
    assert_eq!(send(port, &format!("DELETE {}", answer.lines().last().unwrap()), &[], b"").0, 404);
}

#[test]
fn a_run_schedule_does_not_delay_answers() {
    let (flow, port) = listener(json!({}));
    let mut command = flow.command(&[]);
    flow.folder.write("flow.yaml", flow.folder.read("flow.yaml").replace("subject: {", "subject: {every: 1 hour, "));
    let mut process = Running::start(&mut command);
    process.await_log(" is running");
    assert_eq!([(); 2].map(|()| send(port, POST, &[], b"x").0), [200, 200]);
}

#[test]
fn a_full_queue_gives_503() {
    let port = free_port();
    let mut flow = Flow::around("ListenHTTP", json!({"Listening Port": port.to_string()}), &[]);
    flow.processor(
        "bin",
        "MergeContent",
        json!({"Minimum Number of Entries": "100"}),
        &["merged", "original", "failure"],
    );
    flow.connect("subject -> bin: {max-count: 2}");
    let _process = flow.listen();
    assert_eq!([(); 4].map(|()| send(port, POST, &[], b"x").0), [200, 200, 503, 503]);
}

#[test]
fn every_answered_post_survives_a_kill() {
    let (flow, port, process) = start(json!({}));
    let posts: BTreeSet<_> = (0..8).flat_map(|client| (0..20).map(move |post| format!("{client}-{post}"))).collect();
    std::thread::scope(|scope| {
        for share in Vec::from_iter(&posts).chunks(20).map(<[_]>::to_vec) {
            scope
                .spawn(move || share.iter().for_each(|body| assert_eq!(send(port, POST, &[], body.as_bytes()).0, 200)));
        }
    });
    drop(process);
    // The names of the files begin again, so the earlier ones move aside.
    std::fs::rename(flow.folder.path("success"), flow.folder.path("before")).ok();
    let _process = flow.listen();
    eventually("every post", || {
        let stored = flow.stored("before").into_iter().chain(flow.stored("success"));
        stored.map(|file| file.text().to_owned()).collect::<BTreeSet<_>>() == posts
    });
}
