//! Changes to parameter contexts.

use indexmap::IndexMap;
use millrace_control::{Control, Error, Result, RunState, Snapshot, Transaction};
use millrace_flow::{Group, ItemKind, Parameter, ParameterContext};

use super::{Change, required};
use crate::nifi::{
    call::{find, title},
    dto::{ParameterChange, ParameterContextChange},
};

/// A change in which assets have given way to their paths.
pub struct ContextChange(ParameterContextChange);

impl ContextChange {
    pub fn new(control: &Control, mut change: ParameterContextChange) -> Result<Self> {
        for parameter in change.parameters.iter_mut().flatten().map(|entity| &mut entity.parameter) {
            let Some(assets) = parameter.referenced_assets.as_ref().filter(|assets| !assets.is_empty()) else {
                continue;
            };
            let assets = assets.iter().map(|asset| control.asset(required(asset.id.as_deref(), "each asset's id")?));
            let paths: Result<Vec<_>> = assets.map(|asset| Ok(asset?.path.display().to_string())).collect();
            parameter.value = Some(paths?.join(","));
        }
        Ok(Self(change))
    }
}

impl Change for ContextChange {
    type Part = ParameterContext;

    fn id(&self) -> Option<&str> {
        self.0.id.as_deref()
    }

    fn apply(self, context: &mut ParameterContext, flow: &Snapshot) -> Result<()> {
        let Self(change) = self;
        if let Some(name) = change.name {
            context.name = name;
        }
        if let Some(description) = change.description {
            context.description = description;
        }
        if let Some(inherited) = change.inherited_parameter_contexts {
            let name = |id: Option<String>| context_name(flow, &required(id, "the id of each inherited context")?);
            context.inherits = inherited.into_iter().map(|reference| name(reference.id)).collect::<Result<_>>()?;
        }
        let mut parameters: IndexMap<_, _> =
            context.parameters.drain(..).map(|old| (old.name.clone(), Some(old))).collect();
        for change in change.parameters.into_iter().flatten().map(|entity| entity.parameter) {
            if change.inherited != Some(true) {
                let parameter = parameters.entry(change.name.clone()).or_default();
                *parameter = change.applied_to(parameter.take());
            }
        }
        context.parameters = parameters.into_values().flatten().collect();
        Ok(())
    }
}

impl ParameterChange {
    /// `None` deletes it.
    fn applied_to(self, old: Option<Parameter>) -> Option<Parameter> {
        let removed = self.value_removed == Some(true);
        if self.description.is_none() && self.sensitive.is_none() && self.value.is_none() && !removed {
            return None;
        }
        let old = old.unwrap_or_default();
        Some(Parameter {
            name: self.name,
            value: self.value.or(old.value.filter(|_| !removed)),
            description: self.description.unwrap_or(old.description),
            sensitive: self.sensitive.unwrap_or(old.sensitive),
        })
    }
}

pub fn unbind_context(edit: &mut Transaction, id: &str) -> Result<()> {
    let name = context_name(edit, id)?;
    let mut users = edit.users_by_parameter(id).into_values().flatten();
    if let Some(user) = users.find(|user| edit.run_state(&user.id) == RunState::Running) {
        return Err(Error::Conflict(format!("{name} cannot be deleted while {} runs with it.", title(user))));
    }
    for group in Vec::from_iter(edit.bound_groups(id).into_iter().map(|group| group.id.clone())) {
        edit.update(&group, |group: &mut Group| group.parameter_context = None)?;
    }
    Ok(())
}

pub fn context_name(flow: &Snapshot, id: &str) -> Result<String> {
    Ok(find(flow, ItemKind::ParameterContext, id)?.item.name().into())
}
