//! Prometheus metrics, under NiFi's names and labels. Those that start with `millrace_` are additions.

mod components;
mod exposition;
mod families;
mod node;

use millrace_api::Regex;

use self::exposition::Exposition;
use super::Observed;
use crate::Result;

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

/// NiFi's groups of metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Registry {
    /// Components' figures, and the disk.
    Nifi,
    /// The process.
    Jvm,
    Bulletin,
    /// Predictions.
    Connection,
    Cluster,
    VersionInfo,
}

impl Registry {
    pub const ALL: [Self; 6] =
        [Self::Nifi, Self::Jvm, Self::Bulletin, Self::Connection, Self::Cluster, Self::VersionInfo];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Root,
    Groups,
    #[default]
    Components,
}

#[derive(Clone, Debug)]
pub struct Selection {
    /// The label `instance`. The default is the root group's id.
    pub instance: Option<String>,
    pub depth: Depth,
    pub registries: Vec<Registry>,
    /// With either of these, a sample must wholly match one: by its name, or by the value of any label.
    pub name: Option<Regex>,
    pub label_value: Option<Regex>,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            instance: None,
            depth: Depth::default(),
            registries: Registry::ALL.into(),
            name: None,
            label_value: None,
        }
    }
}

/// In Prometheus's text format.
pub fn prometheus(observed: Observed, selection: &Selection) -> Result<String> {
    let mut out = Exposition::new(selection, selection.instance.as_deref().unwrap_or(observed.flow.root()));
    components::expose(observed, selection.depth, &mut out)?;
    node::expose(observed, &mut out)?;
    Ok(out.finish())
}
