//! Replacing a path or a host wherever a group has it.

use std::collections::{HashMap, HashSet};

use millrace_flow::{Entry, Group, Id, Item};

use crate::{Result, Transaction, error::refuse, parameters::referred_to};

impl Transaction {
    /// Replaces text in the properties and variables of a group and those inside it, and in the parameters that they
    /// refer to. Secrets are left alone. Returns how many items changed.
    pub fn replace_text(&mut self, group: &str, from: &str, to: &str) -> Result<usize> {
        self.get::<Group>(group)?;
        if from.is_empty() {
            refuse!(Invalid, "Give the text to replace.");
        }
        let mut used = HashMap::<_, HashSet<_>>::new();
        for entry in self.subtree(group) {
            self.context_of(entry)
                .inspect(|context| used.entry(*context).or_default().extend(referred_to(&entry.item)));
        }
        let mut by_owner = HashMap::<&Id, HashSet<_>>::new();
        for (context, names) in &used {
            for (owner, parameter) in
                self.effective_parameters(context).into_iter().filter(|(_, it)| names.contains(&it.name))
            {
                by_owner.entry(&owner.id).or_default().insert(parameter.name.as_str());
            }
        }
        let contexts = by_owner
            .iter()
            .filter_map(|(id, names)| replace_in(self.entry(id)?, from, to, |name| names.contains(name)));
        let changed: Vec<_> =
            self.subtree(group).filter_map(|entry| replace_in(entry, from, to, |_| true)).chain(contexts).collect();
        let count = changed.len();
        changed.into_iter().for_each(|entry| self.write(entry));
        Ok(count)
    }
}

/// The entry with `to` in place of `from`, if it has that. Of a context, only the `chosen` parameters change.
pub(crate) fn replace_in(entry: &Entry, from: &str, to: &str, chosen: impl Fn(&str) -> bool) -> Option<Entry> {
    let mut changed = entry.clone();
    let values: Vec<_> = match &mut changed.item {
        Item::Group(group) => group.variables.values_mut().collect(),
        Item::RemoteGroup(remote) => vec![&mut remote.urls],
        Item::ParameterContext(context) => {
            let open =
                context.parameters.iter_mut().filter(|parameter| !parameter.sensitive && chosen(&parameter.name));
            open.flat_map(|parameter| &mut parameter.value).collect()
        }
        item => {
            let component = item.component_mut()?;
            let (secrets, services) = (&component.sensitive_properties, &component.service_properties);
            let open = component
                .properties
                .iter_mut()
                .filter(|(name, _)| !secrets.contains(*name) && !services.contains(*name));
            open.map(|(_, value)| value).collect()
        }
    };
    values.into_iter().for_each(|value| *value = value.replace(from, to));
    (changed != *entry).then_some(changed)
}
