//! Passwords, sessions and API tokens.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use super::harness::{PASSWORD, Served, serve};
use crate::support::Workspace;

const WHO: &str = "/flow/current-user";

fn printed_password(output: &str) -> String {
    output.split_once("with the password ").unwrap().1.trim().into()
}

/// With the password that it made.
fn first_start(workspace: &Workspace) -> (Served, String) {
    let mut served = Served::spawn(&mut serve(workspace, &["--http"]));
    let password = printed_password(&served.process.output());
    served.token = served.log_in(&password, &[]).has(201).text();
    (served, password)
}

#[test]
fn without_a_login_every_route_but_login_and_health_answers_401() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &[]);
    let (document, mut open, mut walked) = (served.get("/openapi.json").has(200).json(), Vec::new(), 0);
    for (path, operations) in document["paths"].as_object().unwrap() {
        let address = path.replace(['{', '}'], "");
        for method in operations.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            walked += 1;
            let credentials: [&[&str]; 2] = [&[], &["Authorization: Bearer millrace_made-up"]];
            let line = format!("{method} /nifi-api{address}");
            if credentials.iter().any(|headers| served.send(&line, headers, b"").status != 401) {
                open.push(format!("{method} {path}"));
            }
        }
    }
    open.sort();
    assert_eq!(open, ["GET /health", "GET /health/ready", "POST /access/token"]);
    assert!(walked > 25, "{walked}");
    served.send("GET /nifi-api/no-such-route", &[], b"").has(401);
    served.get("/no-such-route").has(404).says("/nifi-api/no-such-route");
}

#[test]
fn the_first_password_is_shown_once_and_neither_it_nor_a_token_is_stored() {
    let workspace = Workspace::new();
    let (first, password) = first_start(&workspace);
    let token = first.token.clone();
    assert!(!first.process.log().contains(&password));
    drop(first);
    for name in workspace.list("data") {
        let stored =
            String::from_utf8_lossy(&fs::read(workspace.path("data").join(&name)).unwrap_or_default()).into_owned();
        assert!(!stored.contains(&password) && !stored.contains(&token), "{name}");
    }
    assert_eq!(fs::metadata(workspace.path("data/control.db")).unwrap().permissions().mode() & 0o077, 0);
    let second = Served { token, ..Served::spawn(&mut serve(&workspace, &["--http"])) };
    assert!(!second.process.output().contains("password"));
    assert_eq!(second.get(WHO).has(200).json()["identity"], "admin");
    second.log_in(&password, &[]).has(201);
}

#[test]
fn a_browser_gets_a_cookie_that_scripts_cannot_read_and_other_sites_cannot_use() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &[]);
    let reply = served.log_in(PASSWORD, &[]).has(201);
    let (cookie, flags) = reply.header("set-cookie").split_once(';').unwrap();
    assert!(flags.contains("HttpOnly") && flags.contains("SameSite=Strict"), "{flags}");
    let cookie = &*format!("Cookie: other=1; {cookie}");
    let (ours, log_out) = ("X-Requested-With: millrace", "DELETE /nifi-api/access/logout");
    served.send(log_out, &[cookie], b"").has(403).says("X-Requested-With");
    served.send(log_out, &[cookie, ours, "Origin: http://127.0.0.1:1"], b"").has(403).says("another site");
    served.send(log_out, &[cookie, ours, "Sec-Fetch-Site: same-site"], b"").has(403);
    served.log_in(PASSWORD, &["Origin: https://elsewhere.example"]).has(403);
    served.send("GET /nifi-api/flow/current-user", &[cookie], b"").has(200);

    let reply = served.send(log_out, &[cookie, ours, &format!("Origin: http://{}", served.address)], b"").has(200);
    assert!(reply.header("set-cookie").contains("Max-Age=0"));
    served.send("GET /nifi-api/flow/current-user", &[cookie], b"").has(401);
    served.get(WHO).has(200);
}

#[test]
fn guessing_is_slowed_and_those_who_are_logged_in_go_on() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &[]);
    served.log_in("a wrong password", &[]).has(400).says("wrong");
    // With no proxy, a header cannot make one client into many.
    let refused = |guess: u8| served.log_in("wrong", &[&format!("X-Forwarded-For: 192.0.2.{guess}")]).status == 429;
    assert!((0..50).any(refused));
    served.get(WHO).has(200);
    assert!(served.process.log().contains("A login from 127.0.0.1 failed"));
}

#[test]
fn behind_a_proxy_one_guesser_does_not_lock_out_the_rest() {
    let workspace = Workspace::new();
    let served = Served::start(&workspace, &["--public-url", "https://flows.example"]);
    assert!((0..50).any(|_| served.log_in("wrong", &["X-Forwarded-For: 192.0.2.9, 192.0.2.1"]).status == 429));
    served.log_in(PASSWORD, &["X-Forwarded-For: 192.0.2.9"]).has(201);
}

#[test]
fn an_api_token_works_until_it_is_revoked() {
    let workspace = Workspace::new();
    let mut served = Served::start(&workspace, &[]);
    served.post("/access/api-tokens", json!({"name": " "})).has(400).says("name");
    served.post("/access/api-tokens", json!({"name": "deploy", "days": "x"})).has(400).says("days");
    let made = served.post("/access/api-tokens", json!({"name": "deploy", "days": 2})).has(201).json();
    assert_eq!(made["expires"].as_i64().unwrap() - made["created"].as_i64().unwrap(), 2 * 86_400_000);
    served.token = made["token"].as_str().unwrap().into();
    served.delete("/access/logout").has(200);
    let listed = served.get("/access/api-tokens").has(200);
    assert!(!listed.text().contains(&served.token) && listed.json()["tokens"][0]["lastUsed"].is_i64());
    served.delete(&format!("/access/api-tokens/{}", made["id"].as_str().unwrap())).has(204);
    served.get(WHO).has(401);
}

#[test]
fn a_reset_beside_the_running_server_ends_its_sessions() {
    let workspace = Workspace::new();
    workspace.run(&["reset-password", "--data-dir", "data"]).exits(2).reports("not the data folder of a server");
    let (served, old) = first_start(&workspace);
    served.post("/access/api-tokens", json!({"name": "deploy"})).has(201);
    let reset = workspace.run(&["reset-password", "--data-dir", "data"]).exits(0).reports("1 API token");
    served.get(WHO).has(401);
    served.log_in(&old, &[]).has(400);
    served.log_in(&printed_password(&reset.stdout), &[]).has(201);
}

#[test]
fn a_change_of_password_needs_the_current_one() {
    let workspace = Workspace::new();
    let (served, old) = first_start(&workspace);
    let change = |current: &str, new: &str| {
        served.put("/access/password", json!({"currentPassword": current, "newPassword": new}))
    };
    change("not the password", "a much longer one").has(400);
    change(&old, "short").has(400).says("12 to 256 characters");
    change(&old, "a much longer one").has(204);
    served.get(WHO).has(401);
    served.log_in("a much longer one", &[]).has(201);
}

#[test]
fn the_variable_decides_the_password_at_every_start() {
    let workspace = Workspace::new();
    let (first, old) = first_start(&workspace);
    drop(first);
    let served = Served::start(&workspace, &[]);
    assert!(!served.process.output().contains(PASSWORD));
    served.log_in(&old, &[]).has(400);
    served.put("/access/password", json!({"currentPassword": PASSWORD, "newPassword": old})).has(409);
}
