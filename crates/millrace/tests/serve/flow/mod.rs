//! The routes that read and edit the flow.

mod components;
mod document;
mod editing;
mod parameters;
mod running;
mod services;
mod transfer;

use serde_json::{Value, json};

use super::harness::{Reply, Served};
use crate::support::{Workspace, eventually};

const ROOT: &str = "/process-groups/root";

/// A server with an empty flow. A component goes by its path, such as `/processors/ID`.
struct Api {
    served: Served,
    workspace: Workspace,
}

impl std::ops::Deref for Api {
    type Target = Served;

    fn deref(&self) -> &Served {
        &self.served
    }
}

fn id(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

/// One member of each item in a list.
fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

/// The path of an entity.
fn path(entity: &Value) -> String {
    entity["uri"].as_str().unwrap().split_once("/nifi-api").unwrap().1.into()
}

impl Api {
    fn start() -> Self {
        let workspace = Workspace::new();
        Self { served: Served::start(&workspace, &[]), workspace }
    }

    #[track_caller]
    fn read(&self, path: &str) -> Value {
        self.get(path).has(200).json()
    }

    fn try_add(&self, folder: &str, component: Value) -> Reply {
        self.post(folder, json!({"revision": {"version": 0}, "component": component}))
    }

    #[track_caller]
    fn add(&self, group: &str, kind: &str, component: Value) -> String {
        path(&self.try_add(&format!("{group}/{kind}"), component).has(201).json())
    }

    #[track_caller]
    fn group(&self, parent: &str, name: &str) -> String {
        self.add(parent, "process-groups", json!({"name": name}))
    }

    #[track_caller]
    fn processor(&self, group: &str, class: &str, config: Value) -> String {
        self.add(group, "processors", json!({"type": class, "config": config}))
    }

    #[track_caller]
    fn connect(&self, group: &str, source: &str, destination: &str) -> String {
        let (source, destination) = (json!({"id": id(source)}), json!({"id": id(destination)}));
        self.add(
            group,
            "connections",
            json!({"source": source, "destination": destination, "selectedRelationships": ["success"]}),
        )
    }

    /// A generator of one FlowFile an hour, and its connection to a funnel.
    #[track_caller]
    fn source(&self, group: &str, text: &str) -> (String, String) {
        let source = self.processor(
            group,
            "GenerateFlowFile",
            json!({"schedulingPeriod": "1 hour", "properties": {"Custom Text": text}}),
        );
        let connection = self.connect(group, &source, &self.add(group, "funnels", json!({})));
        (source, connection)
    }

    fn revision(&self, path: &str) -> Value {
        self.read(path)["revision"].clone()
    }

    fn change(&self, path: &str, component: Value) -> Reply {
        self.put(path, json!({"revision": self.revision(path), "component": component}))
    }

    fn set(&self, path: &str, state: &str) -> Reply {
        self.put(&format!("{path}/run-status"), json!({"revision": self.revision(path), "state": state}))
    }

    fn remove(&self, path: &str) -> Reply {
        self.delete(&format!("{path}?version={}", self.revision(path)["version"]))
    }

    #[track_caller]
    fn contents(&self, group: &str) -> Value {
        self.read(&format!("/flow{group}"))["processGroupFlow"]["flow"].take()
    }

    /// Waits until a member of what a path gives has this value.
    #[track_caller]
    fn await_value(&self, path: &str, pointer: &str, value: Value) {
        eventually(&format!("{pointer} of {path} to be {value}"), || self.read(path).pointer(pointer) == Some(&value));
    }

    fn upload(&self, group: &str, file_name: &str, content: &str) -> Reply {
        let body = format!(
            "--part\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{file_name}\"\r\n\r\n{content}\r\n\
             --part\r\nContent-Disposition: form-data; name=\"positionX\"\r\n\r\n40\r\n--part--\r\n"
        );
        let headers = [&*self.bearer(), "Content-Type: multipart/form-data; boundary=part"];
        self.send(&format!("POST /nifi-api{group}/process-groups/upload"), &headers, body.as_bytes())
    }
}
