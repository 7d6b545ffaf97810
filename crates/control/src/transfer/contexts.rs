//! Merging the parameter contexts of an incoming flow with those that are here.

use std::collections::HashSet;

use millrace_flow::{Entry, Flow, Item, ParameterContext};

use crate::{Transaction, free_name, fresh_id};

/// Gives a context another name throughout a flow.
pub(super) fn rename(flow: &mut Flow, old: &str, new: &str) {
    let rename = |name: &mut String| {
        if name == old {
            *name = new.into();
        }
    };
    flow.root.for_each_group_mut(&mut |group| group.parameter_context.iter_mut().for_each(rename));
    for context in &mut flow.parameter_contexts {
        context.inherits.iter_mut().chain([&mut context.name]).for_each(rename);
    }
}

impl Transaction {
    pub(super) fn rename_apart(&self, flow: &mut Flow, old: &str, new: &str) {
        let free = free_name(new, |name| self.context_named(name).is_some() || flow.parameter_context(name).is_some());
        rename(flow, old, &free);
    }

    /// A context of the same name only gains what it lacks: no value that a running flow sees is changed.
    pub(super) fn merge_contexts(&mut self, incoming: Vec<ParameterContext>) {
        let (known, new): (Vec<_>, _) =
            incoming.into_iter().partition(|context| self.context_named(&context.name).is_some());
        for context in new {
            self.write(Entry {
                id: fresh_id(),
                parent: None,
                order: self.next_order(),
                item: Item::ParameterContext(context),
            });
        }
        known.into_iter().for_each(|context| self.merge_context(context));
    }

    fn merge_context(&mut self, incoming: ParameterContext) {
        let Some((entry, current)) = self.context_named(&incoming.name) else { return };
        let seen: HashSet<_> =
            self.effective_parameters(&current.name).into_iter().map(|(_, seen)| &seen.name).collect();
        let mut merged = current.clone();
        merged.parameters.extend(incoming.parameters.into_iter().filter(|parameter| !seen.contains(&parameter.name)));
        for name in incoming.inherits {
            let leads_back = self.inherited_contexts(&name).iter().any(|(other, _)| other.id == entry.id);
            if !leads_back && !merged.inherits.contains(&name) {
                merged.inherits.push(name);
            }
        }
        if merged != *current {
            self.write(Entry { item: Item::ParameterContext(merged), ..entry.clone() });
        }
    }
}
