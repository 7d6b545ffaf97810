//! Who uses a parameter context, and whom a change to it would affect.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use millrace_api::expression::parameters::references;
use millrace_flow::{Entry, Group, Item, ParameterContext};

use crate::{Author, Result, Snapshot, Transaction};

/// The names of the parameters that an item refers to.
pub(crate) fn referred_to(item: &Item) -> impl Iterator<Item = String> {
    item.texts().flat_map(|text| references(text, true))
}

impl Snapshot {
    /// The groups and contexts that name a context themselves.
    pub(crate) fn users_of_context<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries().filter(move |entry| match &entry.item {
            Item::Group(group) => group.parameter_context.as_deref() == Some(name),
            Item::ParameterContext(context) => context.inherits.iter().any(|inherited| inherited == name),
            _ => false,
        })
    }

    /// The groups that have this context, or one that inherits from it.
    pub fn bound_groups(&self, context_id: &str) -> Vec<&Entry> {
        let inherits = |name: &&str| self.inherited_contexts(name).iter().any(|(entry, _)| &*entry.id == context_id);
        self.groups_with(self.contexts().map(|(_, context)| context.name.as_str()).filter(inherits).collect())
    }

    /// For each parameter of a context, the items that get it from there.
    pub fn users_by_parameter(&self, context_id: &str) -> HashMap<String, Vec<&Entry>> {
        let mut users = HashMap::<_, Vec<_>>::new();
        for group in self.bound_groups(context_id) {
            let context = group.get::<Group>().and_then(|group| group.parameter_context.as_deref());
            let seen = context.into_iter().flat_map(|name| self.effective_parameters(name));
            let own: HashSet<_> =
                seen.filter(|(owner, _)| &*owner.id == context_id).map(|(_, found)| &found.name).collect();
            for user in self.children(&group.id) {
                for name in referred_to(&user.item).filter(|name| own.contains(name)).collect::<HashSet<_>>() {
                    users.entry(name).or_default().push(user);
                }
            }
        }
        users
    }

    /// The processors and services that would be restarted if a context became `proposed`.
    pub fn affected_components(&self, context_id: &str, proposed: &ParameterContext) -> Result<Vec<&Entry>> {
        let mut trial = Transaction::new(Arc::new(self.clone()), Author::default());
        trial.put(context_id, Item::ParameterContext(proposed.clone()))?;
        let affected = self.planner.parameter_users(self, &trial);
        let mut entries: Vec<_> = affected.iter().filter_map(|id| self.entry(id)).collect();
        entries.retain(|entry| entry.item.component().is_some());
        entries.sort_by_key(|entry| entry.order);
        Ok(entries)
    }

    fn groups_with(&self, contexts: HashSet<&str>) -> Vec<&Entry> {
        let has_one = |group: &Group| group.parameter_context.as_deref().is_some_and(|name| contexts.contains(name));
        let mut groups: Vec<_> = self.entries().filter(|entry| entry.get().is_some_and(has_one)).collect();
        groups.sort_by_key(|group| group.order);
        groups
    }
}
