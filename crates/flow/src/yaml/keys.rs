//! Keys, which name things within a group, and addresses, which name them within the flow.
//!
//! An id that the layout does not give derives from the address, so the shape of addresses must never change.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::derived_id;

/// Connection lines and addresses give these a meaning, so no key may hold them.
pub(super) const RESERVED: [(&str, &str); 5] = [("->", "to"), ("/", "-"), ("[", "("), ("]", ")"), ("#{", "{")];

const LONGEST_KEY: usize = 100;

/// What comes before a key in an address: the group's address and a slash, then the kind unless it is connectable.
pub(super) struct Prefix(String);

impl Prefix {
    pub fn root() -> Self {
        Self("/".into())
    }

    pub fn inside(&self, key: &str) -> Self {
        Self(format!("{}{key}/", self.0))
    }

    pub fn of(&self, kind: Kind) -> Self {
        let word = match kind {
            Kind::Service => "service",
            Kind::Label => "label",
            Kind::InstanceService => "instance service",
            Kind::ExternalService => "external service",
            Kind::ReportingTask => "reporting task",
            Kind::ParameterProvider => "parameter provider",
        };
        Self(format!("{}[{word}] ", self.0))
    }

    /// How many groups lie around this one.
    pub fn depth(&self) -> usize {
        self.0.matches('/').count() - 1
    }

    pub fn address(&self, key: &str) -> String {
        format!("{}{key}", self.0)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Service,
    Label,
    InstanceService,
    ExternalService,
    ReportingTask,
    ParameterProvider,
}

/// Gives connections their keys. Relationships are no part of one, so a queue outlives a change to them.
#[derive(Default)]
pub(super) struct ConnectionKeys(HashMap<String, usize>);

impl ConnectionKeys {
    pub fn next(&mut self, source: &str, destination: &str) -> String {
        let ends = format!("{source} -> {destination}");
        match self.0.entry(ends.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => ends,
            count => format!("{ends} [{count}]"),
        }
    }
}

/// Chooses keys by id for things given as id and name, avoiding and adding to `taken`.
///
/// Namesakes are numbered in the order of their ids, which unlike their order in a NiFi export is stable.
/// One whose id derives from a key keeps that key.
pub(super) fn choose<'f>(
    prefix: &Prefix,
    things: impl IntoIterator<Item = (&'f String, &'f str)>,
    taken: &mut HashSet<String>,
) -> HashMap<&'f str, String> {
    let mut namesakes: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    things.into_iter().for_each(|(id, name)| namesakes.entry(key_for(name)).or_default().push(id));
    let names: HashSet<_> = namesakes.keys().cloned().collect();
    let mut chosen = HashMap::new();
    for (name, mut ids) in namesakes {
        let numbered = (2..).map(|number| format!("{name} {number}")).filter(|key| !names.contains(key));
        let free = std::iter::once(name.clone()).chain(numbered).filter(|key| taken.insert(key.clone()));
        ids.sort_unstable();
        let mut spare = Vec::new();
        for key in free.take(ids.len()) {
            match ids.binary_search(&derived_id(&prefix.address(&key)).as_str()) {
                Ok(index) => drop(chosen.insert(ids[index], key)),
                Err(_) => spare.push(key),
            }
        }
        ids.retain(|id| !chosen.contains_key(id));
        chosen.extend(ids.into_iter().zip(spare));
    }
    chosen
}

fn key_for(name: &str) -> String {
    let name = RESERVED.iter().fold(name.to_owned(), |name, (reserved, stand_in)| name.replace(reserved, stand_in));
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let key = words[..words.floor_char_boundary(LONGEST_KEY)].trim_end();
    match key {
        "" => "unnamed".into(),
        _ if RESERVED.iter().any(|(reserved, _)| key.contains(reserved)) => key_for(key),
        _ => key.into(),
    }
}
