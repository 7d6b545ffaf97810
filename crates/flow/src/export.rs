//! What every export shares: its result, and the removal of secrets.

use crate::{Catalogue, Component, Flow, Note, NoteKind, Parameter, references};

/// What is shown in place of a secret.
pub const MASK: &str = "********";

/// A flow as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Export {
    pub text: String,
    /// Each secret that is not in the text, by its owner and name.
    pub secrets_left_out: Vec<String>,
    /// Where the text's reader will see something other than the flow.
    pub warnings: Vec<String>,
}

/// The flow as an export holds it, and the secrets that were taken out. A component notes each one that it loses.
pub fn without_secrets(flow: &Flow, catalogue: &Catalogue) -> (Flow, Vec<String>) {
    let mut flow = flow.clone();
    let mut left_out = Vec::new();
    references::settle(&mut flow, catalogue);
    flow.for_each_component_mut(|component| {
        for name in component.sensitive_properties.clone() {
            if component.properties.get(&name).is_some_and(|value| is_secret(value)) {
                left_out.push(format!("{}: {name}", component.name));
                component.lose_secret(&name);
            }
        }
    });
    for context in &mut flow.parameter_contexts {
        for parameter in context.parameters.iter_mut().filter(|parameter| parameter.sensitive) {
            if parameter.value.take_if(|value| is_secret(value)).is_some() {
                left_out.push(format!("parameter context {}: {}", context.name, parameter.name));
            }
        }
    }
    flow.root.for_each_group_mut(&mut |group| {
        for remote in &mut group.remote_groups {
            if remote.proxy_password.take().is_some() {
                left_out.push(format!("{}: proxy password", remote.name));
            }
        }
    });
    (flow, left_out)
}

/// Anything but empty text or a lone parameter reference.
pub fn is_secret(value: &str) -> bool {
    let reference = value.strip_prefix("#{").and_then(|rest| rest.strip_suffix('}'));
    !value.is_empty() && reference.is_none_or(|name| name.contains(['{', '}']))
}

fn shown(value: &str, sensitive: bool) -> &str {
    if sensitive && is_secret(value) { MASK } else { value }
}

impl Parameter {
    /// Its value as a person may see it.
    pub fn shown(&self) -> Option<&str> {
        self.value.as_deref().map(|value| shown(value, self.sensitive))
    }
}

impl Component {
    /// A property's value as a person may see it.
    pub fn shown(&self, property: &str) -> Option<&str> {
        self.properties.get(property).map(|value| shown(value, self.sensitive_properties.contains(property)))
    }

    /// Unsets a property, and notes that it needs its secret.
    pub fn lose_secret(&mut self, property: &str) {
        self.properties.shift_remove(property);
        self.sensitive_properties.insert(property.into());
        let message = "Its secret value could not be had from the file. Set it, best to a sensitive parameter.".into();
        self.notes.push(Note { kind: NoteKind::MissingSecret, property: property.into(), message });
    }

    pub(crate) fn notes_of(&self, kind: NoteKind) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| note.kind == kind)
    }
}
