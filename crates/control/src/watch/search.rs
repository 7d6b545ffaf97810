//! Finding items by any text that they have, except their secrets.

use millrace_flow::{Entry, Id, Item, ItemKind, MASK};

use crate::Snapshot;

/// A match quotes no more of a value than this many characters.
const LONGEST_QUOTE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub id: Id,
    pub kind: ItemKind,
    /// Each place that has the text, as in `Name: Read files`.
    pub matches: Vec<String>,
}

impl Snapshot {
    /// Case is ignored.
    pub fn search(&self, text: &str) -> Vec<Match> {
        let wanted = text.trim().to_lowercase();
        let search = |entry: &Entry| {
            let mut matches = Vec::new();
            self.for_each_text(entry, &mut |what, value| {
                if value.to_lowercase().contains(&wanted) {
                    matches.push(format!("{what}: {}", String::from_iter(value.chars().take(LONGEST_QUOTE))));
                }
            });
            (!matches.is_empty()).then(|| Match { id: entry.id.clone(), kind: entry.item.kind(), matches })
        };
        let entries = self.top_level().filter(|_| !wanted.is_empty()).flat_map(|entry| self.subtree(&entry.id));
        entries.filter_map(search).collect()
    }

    fn for_each_text(&self, entry: &Entry, visit: &mut impl FnMut(&str, &str)) {
        visit("Id", &entry.id);
        visit("Name", entry.item.name());
        if let Some(component) = entry.item.component() {
            visit("Type", component.short_class());
            visit("Comments", &component.comments);
            visit("Advanced settings", component.annotation.as_deref().unwrap_or_default());
            for name in component.properties.keys() {
                visit("Property name", name);
                component.shown(name).filter(|value| *value != MASK).inspect(|value| visit(name, value));
            }
        }
        match &entry.item {
            Item::Processor(_) => {
                let relationships = self.report(&entry.id).into_iter().flat_map(|report| &report.relationships);
                relationships.for_each(|relationship| visit("Relationship", &relationship.name));
            }
            Item::Connection(connection) => {
                connection.relationships.iter().for_each(|name| visit("Relationship", name))
            }
            Item::InputPort(port) | Item::OutputPort(port) => visit("Comments", &port.comments),
            Item::RemoteGroup(remote) => visit("URLs", &remote.urls),
            Item::Group(group) => {
                visit("Comments", &group.comments);
                for (name, value) in &group.variables {
                    visit("Variable name", name);
                    visit(name, value);
                }
            }
            Item::ParameterContext(context) => {
                visit("Description", &context.description);
                for parameter in &context.parameters {
                    visit("Parameter name", &parameter.name);
                    parameter.shown().filter(|value| *value != MASK).inspect(|value| visit(&parameter.name, value));
                }
            }
            _ => {}
        }
    }
}
