//! A component's notes, as both our YAML and our additions to a flow definition hold them.

use std::collections::BTreeMap;

use crate::document::{Node, Object};
use crate::problem::Report;
use crate::{Component, Note, NoteKind};

/// A note lapses once a person has set the secret, or removed the unsupported property.
pub(crate) fn read(component: &mut Component, object: &mut Object<'_>, report: &mut Report) {
    for (property, message) in object.value::<BTreeMap<String, String>>(&["unsupported"], report) {
        if component.properties.contains_key(&property) {
            component.notes.push(Note { kind: NoteKind::Unsupported, property, message });
        }
    }
    for property in object.value::<Vec<String>>(&["missing-secrets"], report) {
        if !component.properties.contains_key(&property) {
            component.lose_secret(&property);
        }
    }
}

pub(crate) fn write(component: &Component, map: &mut Node) {
    let unsupported = component.notes_of(NoteKind::Unsupported).map(|note| (&note.property, &note.message));
    map.put_any("unsupported", Node::map(unsupported));
    map.put_any("missing-secrets", Node::list(component.notes_of(NoteKind::MissingSecret).map(|note| &note.property)));
}
