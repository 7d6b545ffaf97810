//! Process groups, and the things in them that have no type.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::keyword::keyword_enum;
use super::{Connection, Position, Processor, QueueLimits, ScheduledState, Service};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Group {
    pub id: String,
    pub name: String,
    pub comments: String,
    pub groups: Vec<Group>,
    pub processors: Vec<Processor>,
    pub input_ports: Vec<Port>,
    pub output_ports: Vec<Port>,
    pub funnels: Vec<Funnel>,
    pub labels: Vec<Label>,
    pub remote_groups: Vec<RemoteGroup>,
    pub connections: Vec<Connection>,
    pub services: Vec<Service>,
    /// The name of this group's context. A group does not inherit its parent's.
    pub parameter_context: Option<String>,
    /// NiFi 1.x variables, which inner groups see too.
    pub variables: IndexMap<String, String>,
    pub concurrency: FlowFileConcurrency,
    pub outbound_policy: OutboundPolicy,
    pub execution_engine: ExecutionEngine,
    /// Applies under the stateless engine only.
    pub stateless_concurrent_tasks: u32,
    /// Applies under the stateless engine only.
    pub stateless_timeout: String,
    /// What a connection drawn here starts with. Existing connections carry their own limits.
    pub default_limits: QueueLimits,
    pub log_file_suffix: String,
    /// Where a Registry keeps this group's contents, if the file only points there. The group then has only its ports.
    pub held_in_registry: BTreeMap<String, String>,
    pub position: Position,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            comments: String::new(),
            groups: Vec::new(),
            processors: Vec::new(),
            input_ports: Vec::new(),
            output_ports: Vec::new(),
            funnels: Vec::new(),
            labels: Vec::new(),
            remote_groups: Vec::new(),
            connections: Vec::new(),
            services: Vec::new(),
            parameter_context: None,
            variables: IndexMap::new(),
            concurrency: FlowFileConcurrency::default(),
            outbound_policy: OutboundPolicy::default(),
            execution_engine: ExecutionEngine::default(),
            stateless_concurrent_tasks: 1,
            stateless_timeout: "1 min".into(),
            default_limits: QueueLimits::default(),
            log_file_suffix: String::new(),
            held_in_registry: BTreeMap::new(),
            position: Position::default(),
        }
    }
}

impl Group {
    /// This group and all inside it, each before its children.
    pub fn descendants(&self) -> impl Iterator<Item = &Group> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let group = pending.pop()?;
            pending.extend(group.groups.iter().rev());
            Some(group)
        })
    }

    /// For each port of a group or remote group directly inside this one, its id and that of its owner.
    pub fn port_owners(&self) -> HashMap<&String, &String> {
        let mut owners = HashMap::new();
        for child in &self.groups {
            owners.extend(child.input_ports.iter().chain(&child.output_ports).map(|port| (&port.id, &child.id)));
        }
        for remote in &self.remote_groups {
            owners.extend(remote.input_ports.iter().chain(&remote.output_ports).map(|port| (&port.id, &remote.id)));
        }
        owners
    }

    /// Visits this group and all inside it, each before its children.
    pub fn for_each_group_mut(&mut self, visit: &mut impl FnMut(&mut Group)) {
        visit(self);
        self.groups.iter_mut().for_each(|group| group.for_each_group_mut(visit));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Port {
    pub id: String,
    pub name: String,
    pub comments: String,
    pub concurrent_tasks: u32,
    pub state: ScheduledState,
    /// Open to site-to-site clients.
    pub remote_access: bool,
    /// In a stateless group, reaching this port rolls the transaction back.
    pub failure: bool,
    pub position: Position,
}

impl Default for Port {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            comments: String::new(),
            concurrent_tasks: 1,
            state: ScheduledState::default(),
            remote_access: false,
            failure: false,
            position: Position::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Funnel {
    pub id: String,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub id: String,
    pub text: String,
    pub width: f64,
    pub height: f64,
    pub style: BTreeMap<String, String>,
    pub position: Position,
}

impl Default for Label {
    fn default() -> Self {
        let (id, text, style, position) = Default::default();
        Self { id, text, width: 150.0, height: 150.0, style, position }
    }
}

/// Another instance, reached by site-to-site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RemoteGroup {
    pub id: String,
    pub name: String,
    pub comments: String,
    /// Separated by commas.
    pub urls: String,
    /// `RAW` or `HTTP`.
    pub transport: String,
    pub timeout: String,
    pub yield_duration: String,
    pub network_interface: Option<String>,
    pub proxy_host: Option<String>,
    pub proxy_port: Option<u32>,
    pub proxy_user: Option<String>,
    pub proxy_password: Option<String>,
    pub input_ports: Vec<RemotePort>,
    pub output_ports: Vec<RemotePort>,
    pub position: Position,
}

impl Default for RemoteGroup {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            comments: String::new(),
            urls: String::new(),
            transport: "RAW".into(),
            timeout: "30 sec".into(),
            yield_duration: "10 sec".into(),
            network_interface: None,
            proxy_host: None,
            proxy_port: None,
            proxy_user: None,
            proxy_password: None,
            input_ports: Vec::new(),
            output_ports: Vec::new(),
            position: Position::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RemotePort {
    pub id: String,
    pub name: String,
    /// The port's id on the other instance.
    pub target_id: Option<String>,
    pub concurrent_tasks: u32,
    pub compress: bool,
    pub batch_count: Option<u32>,
    pub batch_size: Option<String>,
    pub batch_duration: Option<String>,
    pub state: ScheduledState,
}

impl Default for RemotePort {
    fn default() -> Self {
        let (id, name, target_id, compress, batch_count, batch_size, batch_duration, state) = Default::default();
        Self { id, name, target_id, concurrent_tasks: 1, compress, batch_count, batch_size, batch_duration, state }
    }
}

keyword_enum! {
    /// How much a group's input ports admit at a time.
    FlowFileConcurrency {
        #[default]
        Unbounded = "UNBOUNDED" | "unbounded",
        SingleFlowFile = "SINGLE_FLOWFILE_PER_NODE" | "single-flowfile",
        SingleBatch = "SINGLE_BATCH_PER_NODE" | "single-batch",
    }
}

keyword_enum! {
    /// When a group's output ports release data.
    OutboundPolicy {
        #[default]
        Stream = "STREAM_WHEN_AVAILABLE" | "stream",
        Batch = "BATCH_OUTPUT" | "batch",
    }
}

keyword_enum! {
    ExecutionEngine {
        #[default]
        Inherited = "INHERITED" | "inherited",
        Standard = "STANDARD" | "standard",
        Stateless = "STATELESS" | "stateless",
    }
}
