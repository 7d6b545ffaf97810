//! Builds a flow around one processor, runs it, and collects what comes out of each relationship.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    net::{TcpListener, TcpStream},
    process::Command,
    sync::atomic::{AtomicU32, Ordering},
};

use serde_json::{Value, json};

use crate::support::{Running, Workspace, eventually};

/// From below the range that the system hands out, so that no other test takes it before it is used.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 20_000 + ((std::process::id() * 100 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000) as u16;
    std::iter::repeat_with(next).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub fn await_port(port: u16) {
    eventually("the port to open", || TcpStream::connect(("127.0.0.1", port)).is_ok());
}

pub fn listening_on(port: u16, command: &mut Command) -> Running {
    let process = Running::start(command);
    await_port(port);
    process
}

#[derive(Debug)]
pub struct File {
    pub attributes: BTreeMap<String, String>,
    pub content: Vec<u8>,
}

impl File {
    pub fn new(attributes: &[(&str, &str)], content: impl Into<Vec<u8>>) -> Self {
        let attributes = attributes.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        Self { attributes, content: content.into() }
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.content).unwrap()
    }

    /// In NiFi's FlowFile format, version 3.
    pub fn packaged(&self) -> Vec<u8> {
        let mut bytes = [&b"NiFiFF3"[..], &(self.attributes.len() as u16).to_be_bytes()].concat();
        for text in self.attributes.iter().flat_map(|(name, value)| [name, value]) {
            bytes.extend((text.len() as u16).to_be_bytes().iter().chain(text.as_bytes()));
        }
        [&bytes[..], &(self.content.len() as u64).to_be_bytes(), &self.content].concat()
    }

    fn unpackaged(package: &[u8]) -> Self {
        let mut rest = package.strip_prefix(b"NiFiFF3").unwrap();
        let length = |rest: &mut &[u8]| u16::from_be_bytes(rest.split_off(..2).unwrap().try_into().unwrap()).into();
        let count: usize = length(&mut rest);
        let mut text = || {
            let length = length(&mut rest);
            String::from_utf8(rest.split_off(..length).unwrap().to_vec()).unwrap()
        };
        Self { attributes: (0..count).map(|_| (text(), text())).collect(), content: rest[8..].to_vec() }
    }
}

impl std::ops::Index<&str> for File {
    type Output = str;

    fn index(&self, name: &str) -> &str {
        self.attributes.get(name).unwrap_or_else(|| panic!("no '{name}' in {:?}", self.attributes))
    }
}

pub struct Flow {
    pub folder: Workspace,
    services: String,
    processors: String,
    connections: String,
}

impl Flow {
    /// The processor's key is `subject`.
    pub fn around(processor: &str, properties: Value, relationships: &[&str]) -> Self {
        let [services, processors, connections] = Default::default();
        let mut flow = Self { folder: Workspace::new(), services, processors, connections };
        flow.processor("subject", processor, properties, &[]);
        for name in relationships {
            let packing = json!({"Merge Format": "FlowFile Stream, v3", "Maximum Number of Entries": "1"});
            flow.processor(&format!("pack {name}"), "MergeContent", packing, &["original", "failure"]);
            flow.processor(&format!("name {name}"), "UpdateAttribute", json!({"filename": "${nextInt()}"}), &[]);
            flow.processor(&format!("put {name}"), "PutFile", json!({"Directory": name}), &["success", "failure"]);
            flow.connect(&format!("subject [{name}] -> pack {name}"));
            flow.connect(&format!("pack {name} [merged] -> name {name}"));
            flow.connect(&format!("name {name} -> put {name}"));
        }
        flow
    }

    pub fn processor(&mut self, key: &str, kind: &str, properties: Value, terminate: &[&str]) {
        let settings = json!({"type": kind, "properties": properties, "terminate": terminate, "penalty": "0 sec", "yield": "10 ms"});
        writeln!(self.processors, "  {key}: {settings}").unwrap();
    }

    pub fn connect(&mut self, line: &str) {
        writeln!(self.connections, "  - {line}").unwrap();
    }

    pub fn service(mut self, key: &str, kind: &str, properties: Value) -> Self {
        writeln!(self.services, "  {key}: {}", json!({"type": kind, "properties": properties})).unwrap();
        self
    }

    /// Each FlowFile needs an attribute.
    pub fn fed(mut self, files: &[File]) -> Self {
        self.folder.write("in/input", files.iter().flat_map(File::packaged).collect::<Vec<_>>());
        self.processor("get", "GetFile", json!({"Input Directory": "in"}), &[]);
        self.processor(
            "unpack",
            "UnpackContent",
            json!({"Packaging Format": "flowfile-stream-v3"}),
            &["original", "failure"],
        );
        self.connect("get -> unpack");
        self.connect("unpack -> subject");
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let sections =
            [("services", &self.services), ("processors", &self.processors), ("connections", &self.connections)];
        let used = sections.iter().filter(|(_, lines)| !lines.is_empty());
        let yaml: String = used.map(|(name, lines)| format!("{name}:\n{lines}")).collect();
        self.folder.write("flow.yaml", yaml);
        self.folder.command(&[&["run", "flow.yaml", "--data-dir", "data"], arguments].concat())
    }

    pub fn run(self) -> Self {
        Running::start(&mut self.command(&["--until-idle"])).wait().exits(0);
        self
    }

    pub fn listen(&self) -> Running {
        let mut process = Running::start(&mut self.command(&[]));
        process.await_log(" is running");
        process
    }

    /// Exactly `N` FlowFiles must have gone to the relationship. They are in their order.
    pub fn output<const N: usize>(&self, relationship: &str) -> [File; N] {
        self.stored(relationship).try_into().unwrap_or_else(|files: Vec<File>| {
            panic!("{relationship} has {:#?}", files.iter().map(|file| &file.attributes).collect::<Vec<_>>())
        })
    }

    /// The same for a flow that is still running.
    pub fn await_output<const N: usize>(&self, relationship: &str) -> [File; N] {
        eventually(relationship, || self.stored(relationship).len() >= N);
        self.output(relationship)
    }

    pub fn stored(&self, relationship: &str) -> Vec<File> {
        let entries = fs::read_dir(self.folder.path(relationship)).into_iter().flatten().flatten();
        let paths: BTreeMap<u64, _> =
            entries.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path()))).collect();
        paths.values().map(|path| File::unpackaged(&fs::read(path).unwrap())).collect()
    }
}

/// Bytes that do not compress.
pub fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.u8(..)).collect()
}

pub fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}
