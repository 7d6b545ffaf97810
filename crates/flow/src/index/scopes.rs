//! The parameters and services that a group can see.

use foldhash::HashSet;

use super::{Entry, FlowIndex, TOP_LEVEL};
use crate::{Group, Parameter, ParameterContext, Service};

impl FlowIndex {
    pub fn contexts(&self) -> impl Iterator<Item = (&Entry, &ParameterContext)> {
        self.children_of(TOP_LEVEL)
    }

    pub fn context_named(&self, name: &str) -> Option<(&Entry, &ParameterContext)> {
        self.contexts.get(name).find_map(|entry| Some((entry, entry.get()?)))
    }

    /// The name of the context whose parameters an entry sees.
    pub fn context_of(&self, entry: &Entry) -> Option<&str> {
        self.entry(entry.parent.as_ref()?)?.get::<Group>()?.parameter_context.as_deref()
    }

    /// A context and those that it inherits from, in the order in which they are searched.
    pub fn inherited_contexts(&self, name: &str) -> Vec<(&Entry, &ParameterContext)> {
        let (mut pending, mut seen, mut found) = (vec![name], HashSet::default(), Vec::new());
        while let Some(name) = pending.pop() {
            let Some((entry, context)) = self.context_named(name).filter(|_| seen.insert(name)) else { continue };
            pending.extend(context.inherits.iter().rev().map(String::as_str));
            found.push((entry, context));
        }
        found
    }

    /// The parameters that a context has or inherits, each with the context that holds it.
    pub fn effective_parameters(&self, name: &str) -> Vec<(&Entry, &Parameter)> {
        let contexts = self.inherited_contexts(name).into_iter();
        let all = contexts.flat_map(|(entry, context)| context.parameters.iter().map(move |found| (entry, found)));
        let mut seen = HashSet::default();
        all.filter(|(_, parameter)| seen.insert(&parameter.name)).collect()
    }

    /// The services of a group, of those around it, and of the instance. The nearest come first.
    pub fn services_in_scope<'a>(&'a self, group: &'a str) -> impl Iterator<Item = (&'a Entry, &'a Service)> {
        let outer = self.ancestors(group).map(|entry| &*entry.id);
        std::iter::once(group).chain(outer).chain([TOP_LEVEL]).flat_map(|group| self.children_of(group))
    }

    /// Whether `id` is the group `outer`, or lies inside it.
    pub fn is_within(&self, id: &str, outer: &str) -> bool {
        id == outer || self.ancestors(id).any(|group| &*group.id == outer)
    }

    /// Whether a component in `group`, or one of the instance, can use a service.
    pub fn can_see(&self, group: Option<&str>, service: &Entry) -> bool {
        service.parent.as_ref().is_none_or(|home| group.is_some_and(|group| self.is_within(group, home)))
    }
}
