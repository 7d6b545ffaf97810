//! A running server, and a client that sends exactly the headers that it is given.

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::Command,
};

use serde_json::{Value, json};

use crate::support::{PATIENCE, Running, Workspace, eventually};

pub const PASSWORD: &str = "correct horse battery";

pub struct Served {
    pub process: Running,
    /// The host and port.
    pub address: String,
    /// What [`call`](Self::call) sends.
    pub token: String,
}

/// The command that serves on a free port, with its data in `data`.
pub fn serve(workspace: &Workspace, arguments: &[&str]) -> Command {
    workspace.command(&[&["serve", "--listen", "127.0.0.1:0", "--data-dir", "data"], arguments].concat())
}

impl Served {
    /// Serves plain HTTP, and logs in.
    #[track_caller]
    pub fn start(workspace: &Workspace, arguments: &[&str]) -> Self {
        let mut served =
            Self::spawn(serve(workspace, arguments).arg("--http").env("MILLRACE_ADMIN_PASSWORD", PASSWORD));
        served.token = served.log_in(PASSWORD, &[]).has(201).text();
        served
    }

    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = Running::start(command);
        let address = process.await_line("://", Running::output).trim_end_matches('/').to_owned();
        Self { process, address, token: String::new() }
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// HTTP/1.0, whose answers are never chunked. `Host` and `Content-Length` are added unless they are given.
    pub fn request(&self, method_and_path: &str, headers: &[&str], body: &[u8]) -> Vec<u8> {
        let usual = [format!("Host: {}", self.address), format!("Content-Length: {}", body.len())];
        let is_missing = |line: &&str| !headers.iter().any(|given| given.split(':').next() == line.split(':').next());
        let lines = usual.iter().map(String::as_str).filter(is_missing).chain(headers.iter().copied());
        let lines: String = lines.map(|line| format!("{line}\r\n")).collect();
        [format!("{method_and_path} HTTP/1.0\r\n{lines}\r\n").as_bytes(), body].concat()
    }

    pub fn send(&self, method_and_path: &str, headers: &[&str], body: &[u8]) -> Reply {
        Reply::to(&self.request(method_and_path, headers, body), self.connect())
    }

    pub fn log_in(&self, password: &str, headers: &[&str]) -> Reply {
        let headers = [&["Content-Type: application/x-www-form-urlencoded"], headers].concat();
        let form = format!("username=admin&password={}", password.replace(' ', "+"));
        self.send("POST /nifi-api/access/token", &headers, form.as_bytes())
    }

    pub fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.token)
    }

    /// Calls a route of the API, with the token.
    pub fn call(&self, method: &str, path: &str, body: Option<Value>) -> Reply {
        let body = body.map(|json| json.to_string()).unwrap_or_default();
        let headers = [&*self.bearer(), "Content-Type: application/json"];
        self.send(&format!("{method} /nifi-api{path}"), &headers, body.as_bytes())
    }

    pub fn get(&self, path: &str) -> Reply {
        self.call("GET", path, None)
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.call("POST", path, Some(body))
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.call("PUT", path, Some(body))
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.call("DELETE", path, None)
    }

    /// Starts all that is valid. A seed flow starts by itself only if all of it is.
    pub fn start_flow(&self) {
        self.put("/flow/process-groups/root", json!({"state": "RUNNING"})).has(200);
    }

    /// Waits until a queue has exactly this many FlowFiles, and returns the summaries of the first hundred.
    #[track_caller]
    pub fn await_queue(&self, id: &str, count: u64) -> Vec<Value> {
        let mut page = Value::Null;
        eventually(&format!("{count} FlowFiles in {id}"), || {
            page = self.get(&format!("/flowfile-queues/{id}/flowfiles")).has(200).json();
            page["queueSize"]["objectCount"] == count
        });
        page["flowFileSummaries"].as_array().unwrap().clone()
    }
}

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Reply {
    /// Sends a request, and reads to the end of the stream.
    pub fn to(request: &[u8], mut stream: impl Read + Write) -> Self {
        let mut answer = Vec::new();
        stream.write_all(request).and_then(|()| stream.read_to_end(&mut answer)).unwrap();
        let end = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").expect("an answer");
        let head = String::from_utf8_lossy(&answer[..end]).into_owned();
        Self { status: head[9..12].parse().unwrap(), head, body: answer.split_off(end + 4) }
    }

    /// By its name in lower case. Empty if it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{}: {}", self.status, self.text()))
    }

    #[track_caller]
    pub fn has(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.text().contains(text), "no `{text}` in: {}", self.text());
        self
    }
}
