//! StandardOauth2AccessTokenProvider, through InvokeHTTP and PutEmail.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::atomic::{AtomicU32, Ordering},
};

use serde_json::{Value, json};

use super::{
    flow::{File, Flow, merged},
    http::{Request, Server, response},
    invoke_http::{caller, calls},
    put_email::mailer,
};
use crate::support::Running;

/// Hands out `token-1`, `token-2` and so on, with the fields of `more`. It refuses the refresh token `spent`.
fn authority(more: Value) -> Server {
    let issued = AtomicU32::new(0);
    Server::start(move |request| {
        if form(request).contains("refresh_token=spent") {
            return response(400, &[], r#"{"error": "invalid_grant", "error_description": "spent is no good"}"#);
        }
        let token = format!("token-{}", issued.fetch_add(1, Ordering::SeqCst) + 1);
        response(200, &[], merged(json!({"access_token": token}), more.clone()).to_string())
    })
}

fn form(request: &Request) -> String {
    String::from_utf8(request.body().to_vec()).unwrap()
}

fn authorization(request: Request) -> String {
    request.headers().get("authorization").map_or("", |value| value.to_str().unwrap()).into()
}

fn with_tokens(flow: Flow, authority: &Server, properties: Value) -> Flow {
    let base = json!({"Authorization Server URL": authority.url, "Grant Type": "client_credentials", "Client ID": "id", "Client Secret": "s&s"});
    flow.service("tokens", "StandardOauth2AccessTokenProvider", merged(base, properties))
}

fn token_caller(more: Value) -> Flow {
    caller(merged(json!({"Request OAuth2 Access Token Provider": "tokens"}), more))
}

/// Answers with the status in the path.
fn api() -> Server {
    Server::start(|request| response(request.uri().path()[1..].parse().unwrap(), &[], ""))
}

#[test]
fn one_token_serves_every_call_to_its_own_host() {
    let (authority, other) = (authority(json!({})), api());
    let elsewhere = format!("{}/200", other.url);
    let api = Server::start(move |_| response(302, &[("location", &elsewhere)], ""));
    let properties = json!({"Scope": "read write", "Audience": "shop", "FORM.tenant": "${literal(1):plus(1)}"});
    with_tokens(token_caller(json!({})), &authority, properties).fed(&calls(&api.url, &["/", "/"])).run();
    let expected =
        "grant_type=client_credentials&client_id=id&client_secret=s%26s&scope=read+write&audience=shop&tenant=2";
    assert_eq!(authority.requests().map(|request| form(&request)), [expected]);
    assert_eq!(api.requests().map(authorization), ["Bearer token-1"; 2]);
    assert_eq!(other.requests().map(authorization), [""; 2]);
}

#[test]
fn a_token_near_its_end_is_refreshed_or_else_got_anew() {
    let login = "grant_type=password&username=ada&password=pw";
    for (refresh, renewal) in [("fresh", "grant_type=refresh_token&refresh_token=fresh"), ("spent", login)] {
        let (authority, api) = (authority(json!({"expires_in": "600", "refresh_token": refresh})), api());
        let properties = json!({
            "Grant Type": "password", "Username": "ada", "Password": "pw", "Refresh Window": "10 mins",
            "Client Authentication Strategy": "BASIC_AUTHENTICATION",
        });
        with_tokens(token_caller(json!({})), &authority, properties).fed(&calls(&api.url, &["/200"])).run();
        let [first, last] = match refresh {
            "fresh" => authority.requests(),
            _ => {
                let [first, _refused, last] = authority.requests();
                [first, last]
            }
        };
        assert_eq!([form(&first), form(&last)], [login, renewal]);
        assert_eq!(authorization(last), "Basic aWQ6cyZz");
        assert_eq!(api.requests().map(authorization), ["Bearer token-2"]);
    }
}

#[test]
fn a_refused_token_is_replaced_if_the_strategy_says_so() {
    for (strategy, second) in
        [("ON_TOKEN_EXPIRATION", "Bearer token-1"), ("ON_UNAUTHORIZED_RESPONSE", "Bearer token-2")]
    {
        let (authority, api) = (authority(json!({})), api());
        let flow = token_caller(json!({"OAuth2 Access Token Refresh Strategy": strategy}));
        with_tokens(flow, &authority, json!({})).fed(&calls(&api.url, &["/401", "/200"])).run().output::<1>("No Retry");
        assert_eq!(api.requests().map(authorization), ["Bearer token-1", second]);
    }
}

#[test]
fn a_wrong_login_keeps_the_flow_from_starting() {
    let (authority, api) = (authority(json!({})), api());
    let properties = json!({"Grant Type": "refresh_token", "Refresh Token": "spent"});
    let flow = with_tokens(token_caller(json!({})), &authority, properties).fed(&calls(&api.url, &["/200"]));
    let finished = Running::start(&mut flow.command(&["--until-idle"])).wait().exits(2);
    finished.reports("it answered 400 Bad Request, with invalid_grant").hides("spent");
    api.requests::<0>();
}

#[test]
fn mail_logs_in_with_a_token() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let server = std::thread::spawn(move || {
        let (mut stream, mut heard) = (&listener.accept().unwrap().0, Vec::new());
        write!(stream, "220 ready\r\n").unwrap();
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            let answer = match line.split(' ').next().unwrap() {
                "EHLO" => "250-hello\r\n250 AUTH PLAIN XOAUTH2\r\n",
                "AUTH" => "235 welcome\r\n",
                "DATA" => "354 go on\r\n",
                "MAIL" | "RCPT" | "." | "QUIT" => "250 fine\r\n",
                _ => "",
            };
            stream.write_all(answer.as_bytes()).ok();
            heard.push(line);
        }
        heard
    });
    let properties = json!({
        "Authorization Mode": "oauth-based-authorization-mode", "OAuth2 Access Token Provider": "tokens",
        "SMTP Hostname": "127.0.0.1", "SMTP Username": "ada", "SMTP Socket Factory": "javax.net.SocketFactory",
    });
    let authority = authority(json!({}));
    with_tokens(mailer(port, properties), &authority, json!({}))
        .fed(&[File::new(&[("a", "1")], "")])
        .run()
        .output::<1>("success");
    // "user=ada", "auth=Bearer token-1" and an empty part, each ended by the byte 1.
    assert_eq!(server.join().unwrap()[1], "AUTH XOAUTH2 dXNlcj1hZGEBYXV0aD1CZWFyZXIgdG9rZW4tMQEB");
}
