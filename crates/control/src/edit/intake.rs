//! What happens to an item that a person wrote: its secrets are kept, and its own values are checked.

use std::collections::{HashMap, HashSet};

use millrace_flow::{
    Component, Connection, Entry, Group, Id, Item, MASK, ParameterContext, Processor, RemoteGroup, is_secret,
};

use super::Transaction;
use crate::{
    Result,
    error::{Named, refuse},
};

impl Transaction {
    pub(super) fn take_in(&mut self, mut entry: Entry) -> Result<()> {
        entry.item.id_mut().into_iter().for_each(|id| *id = entry.id.to_string());
        let old = self.entry(&entry.id);
        if let Some(component) = entry.item.component_mut() {
            keep_secrets(component, old.and_then(|old| old.item.component()));
            self.catalogue.annotate(component);
        }
        match &mut entry.item {
            Item::ParameterContext(context) => {
                let old = old.and_then(Entry::get::<ParameterContext>);
                settle_parameters(context, old)?;
                if let Some(old_name) = old.map(|old| old.name.clone()).filter(|name| *name != context.name) {
                    self.rename_context(&old_name, &context.name);
                }
            }
            Item::RemoteGroup(remote) if remote.proxy_password.as_deref() == Some(MASK) => {
                let old = old.and_then(Entry::get::<RemoteGroup>);
                remote.proxy_password = old.and_then(|old| old.proxy_password.clone());
            }
            Item::Group(group) if has_contents(group) => {
                refuse!(Invalid, "The contents of a group are added one by one, or imported.")
            }
            _ => {}
        }
        self.authored.insert(entry.id.clone());
        self.write(entry);
        Ok(())
    }

    fn rename_context(&mut self, old: &str, new: &str) {
        let users: Vec<Id> = self.users_of_context(old).map(|entry| entry.id.clone()).collect();
        for id in users {
            self.alter(&id, |entry| match &mut entry.item {
                Item::Group(group) => group.parameter_context = Some(new.into()),
                Item::ParameterContext(context) => {
                    context.inherits.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.into());
                }
                _ => {}
            });
        }
    }

    /// The rules for what a person wrote that take other items to check. What they left as it was is not questioned.
    pub(super) fn check_authored(&self, entry: &Entry) -> Result<()> {
        let old = self.before.entry(&entry.id);
        let (name, kind) = (entry.item.name(), entry.item.kind());
        let is_new_name = old.is_none_or(|old| old.item.name() != name);
        match &entry.item {
            Item::Connection(connection) => return self.check_wiring(connection, old.and_then(Entry::get)),
            Item::Label(_) | Item::RemoteGroup(_) => {}
            _ if is_new_name && name.trim().is_empty() => refuse!(Invalid, "The {kind} needs a name."),
            Item::InputPort(_) | Item::OutputPort(_) if is_new_name => {
                let mut siblings = entry.parent.iter().flat_map(|group| self.children(group));
                if siblings.any(|other| other.id != entry.id && (other.item.kind(), other.item.name()) == (kind, name))
                {
                    refuse!(Conflict, "The group already has an {}.", Named(entry));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn check_wiring(&self, connection: &Connection, old: Option<&Connection>) -> Result<()> {
        let Ok(Processor { component, .. }) = self.get(&connection.source) else { return Ok(()) };
        let (name, definition) = (&component.name, self.registry().find(&component.class));
        let kept = old.filter(|old| old.source == connection.source).map(|old| &old.relationships);
        if connection.relationships.is_empty() && kept != Some(&connection.relationships) {
            refuse!(Invalid, "A connection from the processor '{name}' needs at least one relationship.");
        }
        let fixed = definition.filter(|definition| definition.dynamic_routes.is_none());
        for relationship in connection.relationships.iter().filter(|new| kept.is_none_or(|kept| !kept.contains(*new))) {
            if fixed.is_some_and(|definition| definition.routes.iter().all(|route| route.name != **relationship)) {
                refuse!(Invalid, "The processor '{name}' has no relationship '{relationship}'.");
            }
        }
        Ok(())
    }
}

fn has_contents(group: &Group) -> bool {
    let ports = group.input_ports.len() + group.output_ports.len();
    let drawn = group.groups.len() + group.processors.len() + group.funnels.len() + group.labels.len();
    ports + drawn + group.remote_groups.len() + group.connections.len() + group.services.len() > 0
}

/// A masked secret keeps its value, and a value that was secret stays so, since it could otherwise be read.
fn keep_secrets(component: &mut Component, old: Option<&Component>) {
    let Some(old) = old else { return };
    for name in &old.sensitive_properties {
        if let (Some(secret), Some(value)) = (old.properties.get(name), component.properties.get_mut(name))
            && is_secret(secret)
            && (value == MASK || value == secret)
        {
            value.clone_from(secret);
            component.sensitive_properties.insert(name.clone());
        }
    }
}

fn settle_parameters(context: &mut ParameterContext, old: Option<&ParameterContext>) -> Result<()> {
    let known: HashMap<_, _> =
        old.iter().flat_map(|old| &old.parameters).map(|parameter| (&parameter.name, parameter)).collect();
    let mut names = HashSet::new();
    for parameter in &mut context.parameters {
        let name = &parameter.name;
        if !names.insert(name.clone()) {
            refuse!(Invalid, "The context has two parameters called '{name}'.");
        }
        match known.get(name) {
            Some(old) if old.sensitive != parameter.sensitive => {
                refuse!(
                    Conflict,
                    "Whether the parameter '{name}' is sensitive cannot change. Delete it, and add it again."
                )
            }
            Some(old) if old.sensitive && parameter.value.as_deref() == Some(MASK) => {
                parameter.value.clone_from(&old.value);
            }
            None if name.trim().is_empty()
                || !name.chars().all(|c| c.is_ascii_alphanumeric() || " ._-".contains(c)) =>
            {
                refuse!(Invalid, "'{name}' cannot name a parameter. Use letters, digits, spaces, '.', '_' and '-'.")
            }
            _ => {}
        }
    }
    Ok(())
}
