//! Our own form of a flow. `docs/flow-files.md` describes it.

mod keys;
mod layout;
mod read;
mod read_component;
mod read_connection;
mod read_parameters;
mod write;
mod write_component;

pub(crate) use read::read_flow;
pub use read_parameters::OWN_CONTEXT;
pub(crate) use write::flow_tree;

use crate::document::{Node, parse_yaml, to_yaml};
use crate::{Catalogue, Export, Flow, OpenError, without_secrets};

/// The version of the form.
const FORMAT: u32 = 1;

/// Whether a YAML export ends with the ids and canvas positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Keep,
    /// Reading the result derives new ids from the names, and lays the flow out afresh.
    Omit,
}

/// Writes a flow in our YAML form, without its secrets.
pub fn write_yaml(flow: &Flow, catalogue: &Catalogue, layout: Layout) -> Export {
    let (flow, secrets_left_out) = without_secrets(flow, catalogue);
    let common_nifi1 = 2 * flow.components().filter(|component| component.nifi1).count() > flow.components().count();
    Export { text: to_yaml(&flow_tree(&flow, catalogue, layout, common_nifi1)), secrets_left_out, warnings: Vec::new() }
}

/// A YAML file that has flows inside it, such as a file of tests.
pub struct YamlDocument {
    file: String,
    text: String,
    root: Node,
}

impl YamlDocument {
    /// `file` is the name to use in messages.
    pub fn parse(file: &str, text: &str) -> Result<Self, OpenError> {
        let root = parse_yaml(text).map_err(|fault| fault.into_error(file, text))?;
        Ok(Self { file: file.into(), text: text.into(), root })
    }

    /// Reads the flow at a path of keys and list indexes, such as `["cases", "3", "flow"]`.
    /// Problems have their places in the whole file.
    pub fn flow_at(&self, path: &[&str], catalogue: &Catalogue) -> Result<Flow, OpenError> {
        let node = path.iter().try_fold(&self.root, |node, step| match step.parse::<usize>() {
            Ok(index) if !node.is_map() => node.items().get(index),
            _ => node.get(step),
        });
        let missing = || OpenError::whole_file(&self.file, format_args!("there is no flow at `{}`", path.join("/")));
        let (flow, report) = read_flow(node.ok_or_else(missing)?, catalogue);
        report.finish(&self.file, &self.text, crate::open::complete(flow, catalogue))
    }
}
