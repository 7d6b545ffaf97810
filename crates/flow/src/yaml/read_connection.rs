//! Reads connection lines: `SOURCE [RELATIONSHIP, ...] -> DESTINATION`.

use std::collections::{BTreeSet, HashMap};

use super::keys::{ConnectionKeys, Prefix};
use super::read::{Keyed, Reader};
use crate::document::{Node, Object};
use crate::problem::Report;
use crate::settings::{CONNECTION, Spelling};
use crate::{Connection, QueueLimits};

/// What a processor sends along a line that names no relationships.
pub(super) const DEFAULT_RELATIONSHIP: &str = "success";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Processor,
    Funnel,
    InputPort,
    OutputPort,
    Group,
    InnerInputPort,
    InnerOutputPort,
}

/// The ids and kinds of what a group's connections can name.
#[derive(Default)]
pub(super) struct Ends(HashMap<String, (String, End)>);

impl Ends {
    pub fn add(&mut self, thing: &Keyed<'_>, end: End, report: &mut Report) {
        if self.0.insert(thing.key.into(), (thing.id.clone(), end)).is_some() {
            report.add(thing.offset, format_args!("this group has two things called `{}`", thing.key));
        }
    }

    pub fn add_group(&mut self, thing: &Keyed<'_>, inner: Ends, report: &mut Report) {
        self.add(thing, End::Group, report);
        for (key, (id, end)) in inner.0 {
            let end = match end {
                End::InputPort => End::InnerInputPort,
                End::OutputPort => End::InnerOutputPort,
                _ => continue,
            };
            self.0.insert(format!("{}/{key}", thing.key), (id, end));
        }
    }

    fn find(&self, key: &str, is_source: bool, offset: usize, report: &mut Report) -> Option<&(String, End)> {
        let found = self.0.get(key);
        match found.map(|found| found.1) {
            None => report.unknown(offset, if is_source { "source" } else { "destination" }, key, self.0.keys()),
            Some(End::Group) => report.add(offset, format_args!("`{key}` is a group; name a port, as `{key}/PORT`")),
            Some(End::OutputPort | End::InnerInputPort) if is_source => {
                report.add(offset, format_args!("the port `{key}` can only be a destination here"));
            }
            Some(End::InputPort | End::InnerOutputPort) if !is_source => {
                report.add(offset, format_args!("the port `{key}` can only be a source here"));
            }
            Some(_) => return found,
        }
        None
    }
}

struct Line<'t> {
    source: &'t str,
    relationships: Option<BTreeSet<String>>,
    destination: &'t str,
}

impl<'t> Line<'t> {
    fn parse(text: &'t str) -> Option<Self> {
        let (from, destination) = text.split_once("->").filter(|(_, rest)| !rest.contains("->"))?;
        let (source, relationships) = match from.split_once('[') {
            Some((source, list)) => (source, Some(list.trim_end().strip_suffix(']')?)),
            None => (from, None),
        };
        let names =
            |list: &str| list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Into::into).collect();
        Some(Self { source: source.trim(), relationships: relationships.map(names), destination: destination.trim() })
    }
}

impl Reader<'_> {
    pub fn connections(
        &mut self,
        group: &mut Object<'_>,
        ends: &Ends,
        limits: &QueueLimits,
        prefix: &Prefix,
    ) -> Vec<Connection> {
        let mut keys = ConnectionKeys::default();
        let mut connections = Vec::new();
        for item in group.items(&["connections"]) {
            let nothing = Node::default();
            let (text, options) = match item.entries() {
                [entry] => (Some(entry.key.as_str()), &entry.node),
                _ => (item.text(), &nothing),
            };
            let Some(line) = text.and_then(Line::parse) else {
                self.report.add(item.offset, item.expected("`SOURCE [RELATIONSHIP, ...] -> DESTINATION`"));
                continue;
            };
            let (id, placement) =
                self.identify(&prefix.address(&keys.next(line.source, line.destination)), item.offset);
            let (bends, label_index) = (placement.bends, placement.label_index);
            let mut connection = Connection { id, limits: limits.clone(), bends, label_index, ..Connection::default() };
            let mut options = Object::new(options, &mut self.report);
            options.offset = item.offset;
            self.connect(&mut connection, line, options, ends);
            connections.push(connection);
        }
        connections
    }

    fn connect(&mut self, connection: &mut Connection, mut line: Line<'_>, mut options: Object<'_>, ends: &Ends) {
        let (report, offset) = (&mut self.report, options.offset);
        CONNECTION.read(connection, &mut options, Spelling::Ours, report);
        options.read(&["relationships"], &mut line.relationships, report);
        options.refuse_other_keys(report);
        if let Some((id, end)) = ends.find(line.source, true, offset, report) {
            connection.source.clone_from(id);
            if *end == End::Processor {
                connection.relationships = line.relationships.unwrap_or_else(|| [DEFAULT_RELATIONSHIP.into()].into());
            } else if line.relationships.is_some() {
                report.add(offset, format_args!("`{}` is not a processor, so it has no relationships", line.source));
            }
        }
        if let Some((id, _)) = ends.find(line.destination, false, offset, report) {
            connection.destination.clone_from(id);
        }
    }
}
