//! Finds a component by the name that a person gives, and sets its properties from outside the file.

use crate::{Catalogue, Component, Flow, Group, NoteKind};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("the flow has no component `{0}`")]
    Unknown(String),
    #[error("`{0}` does not begin with a component of the flow; write COMPONENT/PROPERTY")]
    NoOwner(String),
    #[error("`{address}` fits several components; name the group too, or give an id: {}", fits.join(", "))]
    Ambiguous { address: String, fits: Vec<String> },
}

/// An id, and the name after those of the groups around it.
type Entry<'a> = (&'a str, String);

impl Flow {
    /// The id of the processor, port, service or task with this id, this name, or this `group/name`.
    pub fn find(&self, address: &str) -> Result<&str, AddressError> {
        choose(&self.entries(), address)
    }

    /// Sets the property at `COMPONENT/PROPERTY`, or unsets it. A service may be given by its address.
    pub fn set_property(
        &mut self,
        address: &str,
        value: Option<&str>,
        catalogue: &Catalogue,
    ) -> Result<(), AddressError> {
        let (id, property) = self.split_address(address, '/')?;
        let owner = self.components().find(|component| component.id == id);
        let owner = owner.ok_or_else(|| AddressError::NoOwner(address.into()))?;
        let names_service = catalogue.property(&owner.class, property).is_some_and(|info| info.names_service);
        let value = value.map(|value| if names_service { self.find(value) } else { Ok(value) }).transpose()?;
        let (id, value) = (id.to_owned(), value.map(str::to_owned));
        self.for_each_component_mut(|component| {
            if component.id == id {
                component.set(property, value.clone());
            }
        });
        crate::references::settle(self, catalogue);
        Ok(())
    }

    /// Splits off a component's address, which may itself contain the separator. Gives its id and the rest.
    pub fn split_address<'t>(&self, text: &'t str, separator: char) -> Result<(&str, &'t str), AddressError> {
        let entries = self.entries();
        let mut tries = text
            .rmatch_indices(separator)
            .map(|(at, separator)| choose(&entries, &text[..at]).map(|id| (id, &text[at + separator.len()..])));
        let found = tries.find(|found| !matches!(found, Err(AddressError::Unknown(_))));
        found.unwrap_or_else(|| Err(AddressError::NoOwner(text.into())))
    }

    fn entries(&self) -> Vec<Entry<'_>> {
        let services = self.services.iter().map(|service| &service.component);
        let tasks = self.reporting_tasks.iter().map(|task| &task.component);
        let instance = services.chain(tasks).chain(&self.parameter_providers);
        let mut entries = instance.map(|component| (component.id.as_str(), format!("/{}", component.name))).collect();
        collect(&self.root, "", &mut entries);
        entries
    }
}

impl Component {
    /// Sets or unsets a property, and drops the notes which that settles.
    pub fn set(&mut self, property: &str, value: Option<String>) {
        self.notes.retain(|note| note.property != property || (value.is_some() && note.kind == NoteKind::Unsupported));
        match value {
            Some(value) => self.properties.insert(property.into(), value),
            None => self.properties.shift_remove(property),
        };
    }
}

fn collect<'a>(group: &'a Group, path: &str, entries: &mut Vec<Entry<'a>>) {
    let processors = group.processors.iter().map(|processor| &processor.component);
    let components = processors.chain(group.services.iter().map(|service| &service.component));
    let ports = group.input_ports.iter().chain(&group.output_ports).map(|port| (&port.id, &port.name));
    let named = components.map(|component| (&component.id, &component.name)).chain(ports);
    entries.extend(named.map(|(id, name)| (id.as_str(), format!("{path}/{name}"))));
    group.groups.iter().for_each(|child| collect(child, &format!("{path}/{}", child.name), entries));
}

/// A whole address wins over one that only ends the same.
fn choose<'a>(entries: &[Entry<'a>], address: &str) -> Result<&'a str, AddressError> {
    let ending = format!("/{address}");
    let mut fits: Vec<_> = entries.iter().filter(|(id, path)| *id == address || *path == ending).collect();
    if fits.is_empty() {
        fits.extend(entries.iter().filter(|(_, path)| path.ends_with(&ending)));
    }
    match fits.as_slice() {
        [] => Err(AddressError::Unknown(address.into())),
        [(id, _)] => Ok(id),
        _ => {
            let fits = fits.iter().map(|(id, path)| format!("{} ({id})", &path[1..])).collect();
            Err(AddressError::Ambiguous { address: address.into(), fits })
        }
    }
}
