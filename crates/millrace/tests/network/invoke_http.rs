//! InvokeHTTP.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::{Value, json};

use super::{
    flow::{File, Flow, free_port, merged, noise},
    http::{Server, bare_server, gzip, response},
};

const CLASS: &str = "invokehttp.java.exception.class";

/// Calls the URL in each FlowFile's `url`, unless the properties name another.
pub fn caller(properties: Value) -> Flow {
    let relationships = ["Original", "Response", "Retry", "No Retry", "Failure"];
    Flow::around("InvokeHTTP", merged(json!({"HTTP URL": "${url}"}), properties), &relationships)
}

pub fn calls(base: &str, paths: &[&str]) -> Vec<File> {
    paths.iter().map(|path| File::new(&[("url", &format!("{base}{path}"))], "sent")).collect()
}

#[test]
fn the_status_chooses_the_relationship() {
    let server = Server::start(|request| {
        let headers = [("content-type", "text/plain; charset=utf-8")];
        response(request.uri().path()[1..].parse().unwrap(), &headers, format!("a{}", "é".repeat(200)))
    });
    let flow = caller(json!({})).fed(&calls(&server.url, &["/201", "/404", "/503"])).run();
    let ([original], [answer]) = (flow.output("Original"), flow.output("Response"));
    assert_eq!((original.text(), answer.content.len()), ("sent", 401));
    assert_eq!([&answer["invokehttp.status.message"], &answer["mime.type"]], ["Created", "text/plain; charset=utf-8"]);
    assert_eq!(original["invokehttp.tx.id"], answer["invokehttp.tx.id"]);
    assert!(
        !original.attributes.contains_key("content-type")
            && !original.attributes.contains_key("invokehttp.response.body")
    );
    let ([refused], [retry]) = (flow.output("No Retry"), flow.output("Retry"));
    assert_eq!([&refused["invokehttp.status.code"], &retry["invokehttp.status.code"]], ["404", "503"]);
    assert_eq!(refused["invokehttp.response.body"], format!("a{}", "é".repeat(127)));
}

#[test]
fn header_names_keep_their_capitals_both_ways() {
    let port = bare_server(|head, mut stream| {
        let length = head.len();
        write!(stream, "HTTP/1.1 200 Fine\r\nX-a: 1\r\nx-A: 2\r\nETag: e\r\nContent-Length: {length}\r\n\r\n{head}")
            .unwrap();
    });
    let url = format!("http://127.0.0.1:{port}/a/b.txt?c=d");
    let properties = json!({
        "x-Odd": "${n:plus(1)}",
        "Request Header Attributes Pattern": "my.*|path|Content-Length",
        "Response FlowFile Naming Strategy": "URL_PATH",
        "Response Header Request Attributes Enabled": "true",
        "Response Header Request Attributes Prefix": "got.",
    });
    let input = File::new(&[("url", &url), ("n", "1"), ("my.Attr", "x"), ("Content-Length", "9")], "");
    let flow = caller(properties).fed(&[input]).run();
    let ([original], [answer]) = (flow.output("Original"), flow.output("Response"));
    let sent: Vec<_> = answer.text().lines().filter(|line| !line.starts_with("Date: ")).collect();
    let host = format!("Host: 127.0.0.1:{port}");
    assert_eq!(
        sent,
        ["GET /a/b.txt?c=d HTTP/1.1", "x-Odd: 2", "my.Attr: x", "User-Agent:", "Accept-Encoding: gzip", &host, ""]
    );
    assert_eq!([&answer["X-a"], &answer["ETag"], &original["got.X-a"]], ["1, 2", "e", "1, 2"]);
    assert_eq!([&answer["invokehttp.status.message"], &answer["filename"]], ["Fine", "b.txt"]);
}

#[test]
fn an_attribute_cannot_add_a_header() {
    let server = Server::start(|_| response(200, &[], ""));
    let files = [
        ("h", "a\r\nEvil: 1"),
        ("x\r\nEvil", "1"),
        ("mime.type", "a/b\nEvil: 1"),
        ("method", "GET / HTTP/1.1\r\nEvil:"),
    ];
    let properties = json!({
        "HTTP URL": server.url, "HTTP Method": "${method:replaceNull('POST')}", "H": "${h}", "Request Header Attributes Pattern": "(?s)x.*"
    });
    let flow = caller(properties).fed(&files.map(|attribute| File::new(&[attribute], ""))).run();
    assert!(flow.output::<4>("Failure").iter().all(|file| &file[CLASS] == "java.lang.IllegalArgumentException"));
    server.requests::<0>();
}

#[test]
fn large_bodies_travel_whole_with_or_without_gzip() {
    let server = Server::start(|request| {
        let encoding = request.headers().get("content-encoding").map_or("identity", |value| value.to_str().unwrap());
        response(200, &[("content-encoding", encoding)], request.body().clone())
    });
    let large = noise(1 << 21);
    for (properties, header, value) in [
        (json!({}), "content-length", "2097152"),
        (json!({"Request Chunked Transfer-Encoding Enabled": "true"}), "transfer-encoding", "chunked"),
        (json!({"Request Content-Encoding": "GZIP"}), "content-encoding", "gzip"),
    ] {
        let input = File::new(&[("url", &server.url), ("method", "put"), ("mime.type", "a/b")], large.clone());
        let flow = caller(merged(json!({"HTTP Method": "${method}"}), properties)).fed(&[input]).run();
        let ([request], [answer]) = (server.requests(), flow.output("Response"));
        assert_eq!([&request.headers()[header], &request.headers()["content-type"]], [value, "a/b"]);
        assert!(request.method() == "PUT" && answer.content == large);
    }
}

#[test]
fn a_form_has_its_fields_and_then_the_content() {
    let server = Server::start(|_| response(200, &[("content-encoding", "gzip")], gzip(b"0123456789")));
    let properties = json!({
        "HTTP Method": "POST", "Request Multipart Form-Data Name": "f", "post:form:k": "v",
        "Response Body Attribute Name": "answer", "Response Body Attribute Size": "4",
    });
    let flow = caller(properties).fed(&[File::new(&[("url", &server.url), ("filename", "a\"\n.txt")], "data")]).run();
    let ([request], [original], []) = (server.requests(), flow.output("Original"), flow.output("Response"));
    let boundary =
        request.headers()["content-type"].to_str().unwrap().strip_prefix("multipart/form-data; boundary=").unwrap();
    assert_eq!(
        str::from_utf8(request.body()).unwrap().replace(boundary, "B"),
        "--B\r\nContent-Disposition: form-data; name=\"k\"\r\n\r\nv\r\n\
         --B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a%22%0A.txt\"\r\n\
         Content-Type: application/octet-stream\r\n\r\ndata\r\n--B--\r\n"
    );
    assert_eq!(&original["answer"], "0123");
}

#[test]
fn a_redirect_to_another_origin_drops_credentials() {
    let other = Server::start(|_| response(200, &[], "there"));
    let target = format!("{}/end", other.url);
    let server = Server::start(move |request| match request.uri().path() {
        "/start" => response(307, &[("location", "near")], ""),
        "/near" => response(302, &[("location", &target)], ""),
        _ => response(302, &[("location", "/loop")], ""),
    });
    let properties = json!({
        "HTTP Method": "POST", "Request Username": "u", "Request Password": "pw", "X-Api-Key": "k", "Cookie": "c=1", "Plain": "p"
    });
    let flow = caller(properties).fed(&calls(&server.url, &["/start", "/loop"])).run();
    let ([_, near, ..], [far]) = (server.requests::<23>(), other.requests());
    assert!(near.headers()["authorization"] == "Basic dTpwdw==" && near.body() == "sent");
    assert!(far.method() == "GET" && far.body().is_empty() && far.headers()["plain"] == "p");
    assert!(
        ["authorization", "x-api-key", "cookie", "content-type"].iter().all(|name| !far.headers().contains_key(*name))
    );
    let ([answer], [endless]) = (flow.output("Response"), flow.output("Failure"));
    assert_eq!(answer["invokehttp.response.url"], format!("{}/end", other.url));
    assert_eq!(&endless[CLASS], "java.net.ProtocolException");
}

#[test]
fn a_digest_challenge_is_answered_once_and_remembered() {
    let server = Server::start(|request| match request.headers().get("authorization") {
        Some(_) if request.uri() != "/never" => response(200, &[], ""),
        _ => response(401, &[("www-authenticate", "Digest realm=\"r\", nonce=\"n\", qop=\"auth\"")], ""),
    });
    let properties = json!({
        "HTTP Method": "POST", "Request Username": "u", "Request Password": "pw", "Request Digest Authentication Enabled": "true"
    });
    let flow = caller(properties).fed(&calls(&server.url, &["/a?b", "/c", "/never"])).run();
    let [_, first, second, _, _] = server.requests();
    let [first_answer, second_answer] =
        [&first, &second].map(|request| request.headers()["authorization"].to_str().unwrap());
    assert!(first_answer.contains("uri=\"/a?b\"") && first.body() == "sent" && second_answer.contains("nc=00000002"));
    let ([_, _], [refused]) = (flow.output("Original"), flow.output("No Retry"));
    assert_eq!(&refused["invokehttp.status.code"], "401");
}

#[test]
fn a_call_without_a_whole_response_fails_with_its_cause() {
    let port = bare_server(|head, mut stream| match head.split(' ').nth(1) {
        Some("/cut") => write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf").unwrap(),
        Some("/drip") => {
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n").unwrap();
            while stream.write_all(b".").is_ok() {
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        _ => std::thread::sleep(Duration::from_secs(60)),
    });
    let base = format!("http://127.0.0.1:{port}");
    let mut files = calls(&base, &["/cut", "/silent", "/drip"]);
    files.push(File::new(&[("url", &base)], vec![0; 32 << 20]));
    files.extend(calls("", &[&format!("http://127.0.0.1:{}", free_port()), "ftp://localhost"]));
    files.iter_mut().filter(|file| file.content == b"sent").for_each(|file| file.content.clear());
    let properties = json!({"HTTP Method": "POST", "Socket Read Timeout": "1 sec", "Socket Write Timeout": "1 sec", "Call Timeout": "4 sec"});
    let flow = caller(properties).fed(&files).run();
    let expected = [
        ("java.io.IOException", "end of file"),
        ("java.net.SocketTimeoutException", "Read timed out"),
        ("java.net.SocketTimeoutException", "Call Timeout"),
        ("java.net.SocketTimeoutException", "Write timed out"),
        ("java.net.ConnectException", "refused"),
        ("java.lang.IllegalArgumentException", "does not start with http"),
    ];
    for (file, (class, cause)) in flow.output::<6>("Failure").iter().zip(expected) {
        assert!(
            &file[CLASS] == class && file["invokehttp.java.exception.message"].contains(cause),
            "{:?}",
            file.attributes
        );
    }
    flow.output::<0>("Response");
}

#[test]
fn cookies_and_the_cache_last_between_calls() {
    let server =
        Server::start(|request| match (request.uri().path(), request.headers().contains_key("if-none-match")) {
            ("/fresh", _) => response(200, &[("cache-control", "max-age=600"), ("set-cookie", "id=7")], "fresh"),
            (_, false) => response(200, &[("etag", "\"1\""), ("cache-control", "no-cache")], "tagged"),
            (_, true) => response(304, &[("etag", "\"1\"")], ""),
        });
    let mut files = calls(&server.url, &["/fresh", "/tagged", "/tagged", "/fresh", "/fresh", "/fresh"]);
    files[5].attributes.insert("who".into(), "another".into());
    let properties =
        json!({"Response Cache Enabled": "true", "Response Cookie Strategy": "ACCEPT_ALL", "Authorization": "${who}"});
    let flow = caller(properties).fed(&files).run();
    assert_eq!(
        flow.output::<6>("Response").each_ref().map(File::text),
        ["fresh", "tagged", "tagged", "fresh", "fresh", "fresh"]
    );
    // A cookie is a credential too, so the first response does not serve the requests that carry one.
    let [_, tagged, revalidated, _, another] = server.requests();
    assert!(tagged.headers()["cookie"] == "id=7" && revalidated.headers()["if-none-match"] == "\"1\"");
    assert_eq!(another.headers()["authorization"], "another");
}

#[test]
fn without_input_it_calls_by_itself() {
    let server = Server::start(|_| response(500, &[], "sorry"));
    let flow = caller(json!({"HTTP URL": server.url, "Response Generation Required": "true"})).run();
    let ([answer], []) = (flow.output("Response"), flow.output("Retry"));
    assert_eq!([answer.text(), &answer["invokehttp.status.code"]], ["sorry", "500"]);
}

pub fn through_proxy(flow: Flow, kind: &str, port: u16) -> Flow {
    let proxy = json!({
        "Proxy Type": kind, "Proxy Server Host": "127.0.0.1", "Proxy Server Port": port.to_string(),
        "Proxy User Name": "u", "Proxy User Password": "pw",
    });
    flow.service("proxy", "StandardProxyConfigurationService", proxy)
}

/// Copies both ways until either end closes.
pub fn relay(mut client: TcpStream, port: u16) {
    let mut server = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let (mut from_client, mut to_server) = (client.try_clone().unwrap(), server.try_clone().unwrap());
    std::thread::spawn(move || std::io::copy(&mut from_client, &mut to_server));
    std::io::copy(&mut server, &mut client).ok();
}

#[test]
fn proxies_get_the_whole_address_and_the_login() {
    let server = Server::start(|_| response(200, &[], ""));
    let call = |kind, port, url: &str| {
        through_proxy(caller(json!({"Proxy Configuration Service": "proxy"})), kind, port)
            .fed(&calls(url, &["/a"]))
            .run()
    };
    call("HTTP", server.port, "http://localhost:1");
    let [request] = server.requests();
    assert!(request.uri() == "http://localhost:1/a" && request.headers()["proxy-authorization"] == "Basic dTpwdw==");

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (socks_port, port) = (listener.local_addr().unwrap().port(), server.port);
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        let conversation: [(&[u8], &[u8]); 3] = [
            (b"\x05\x01\x02", b"\x05\x02"),
            (b"\x01\x01u\x02pw", b"\x01\0"),
            (b"\x05\x01\0\x03\x09localhost\0\x01", b"\x05\0\0\x01\0\0\0\0\0\0"),
        ];
        for (expected, answer) in conversation {
            let mut said = vec![0; expected.len()];
            client.read_exact(&mut said).unwrap();
            assert_eq!(said, expected);
            client.write_all(answer).unwrap();
        }
        relay(client, port);
    });
    call("SOCKS", socks_port, "http://localhost:1");
    let [request] = server.requests();
    assert!(request.uri() == "/a" && !request.headers().contains_key("proxy-authorization"));
}
