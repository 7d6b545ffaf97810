//! Connections and their queue settings.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Position;
use super::keyword::keyword_enum;

/// A queue between two processors, ports, funnels or remote ports.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Connection {
    pub id: String,
    pub name: String,
    /// An id in the connection's group, or that of an output port of a group or remote group directly inside it.
    pub source: String,
    /// An id in the connection's group, or that of an input port of a group or remote group directly inside it.
    pub destination: String,
    /// Empty unless the source is a processor.
    pub relationships: BTreeSet<String>,
    pub limits: QueueLimits,
    pub prioritizers: Vec<Prioritizer>,
    pub load_balance: LoadBalanceStrategy,
    pub partition_attribute: String,
    pub load_balance_compression: LoadBalanceCompression,
    pub bends: Vec<Position>,
    /// The bend that carries the label.
    pub label_index: u32,
}

/// Back pressure and expiration. Zero turns a limit off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct QueueLimits {
    pub max_count: u64,
    pub max_size: String,
    pub expiration: String,
}

impl Default for QueueLimits {
    fn default() -> Self {
        Self { max_count: 10_000, max_size: "1 GB".into(), expiration: "0 sec".into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prioritizer {
    FirstInFirstOut,
    OldestFirst,
    NewestFirst,
    PriorityAttribute,
    /// A class that is not one of NiFi's four.
    Other(String),
}

impl Prioritizer {
    /// NiFi's four, each with its class name and our word.
    pub const KNOWN: [(Self, &'static str, &'static str); 4] = [
        (Self::FirstInFirstOut, "org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer", "first-in"),
        (Self::OldestFirst, "org.apache.nifi.prioritizer.OldestFlowFileFirstPrioritizer", "oldest"),
        (Self::NewestFirst, "org.apache.nifi.prioritizer.NewestFlowFileFirstPrioritizer", "newest"),
        (Self::PriorityAttribute, "org.apache.nifi.prioritizer.PriorityAttributePrioritizer", "priority"),
    ];

    /// Accepts a class name, with or without its package, or our word.
    pub fn from_name(name: &str) -> Self {
        Self::KNOWN
            .into_iter()
            .find(|(_, class, word)| [*class, crate::short_class(class), *word].contains(&name))
            .map_or_else(|| Self::Other(name.into()), |known| known.0)
    }

    pub fn class(&self) -> &str {
        self.names().0
    }

    pub fn word(&self) -> &str {
        self.names().1
    }

    fn names(&self) -> (&str, &str) {
        match self {
            Self::Other(class) => (class, class),
            _ => Self::KNOWN.into_iter().find(|known| known.0 == *self).map_or(("", ""), |known| (known.1, known.2)),
        }
    }
}

keyword_enum! {
    LoadBalanceStrategy {
        #[default]
        None = "DO_NOT_LOAD_BALANCE" | "none",
        RoundRobin = "ROUND_ROBIN" | "round-robin",
        SingleNode = "SINGLE_NODE" | "single-node",
        ByAttribute = "PARTITION_BY_ATTRIBUTE" | "by-attribute",
    }
}

keyword_enum! {
    LoadBalanceCompression {
        #[default]
        None = "DO_NOT_COMPRESS" | "none",
        Attributes = "COMPRESS_ATTRIBUTES_ONLY" | "attributes",
        AttributesAndContent = "COMPRESS_ATTRIBUTES_AND_CONTENT" | "all",
    }
}
