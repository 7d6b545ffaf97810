//! What a group lacks before it can run, and what it would touch.

use std::collections::HashMap;

use indexmap::IndexMap;
use millrace_api::{Problem, Touch, ValueKind, expression::parameters::references};
use millrace_flow::{Entry, Group, Id};

use crate::{Result, Snapshot, parameters::referred_to};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub problems: Vec<Need>,
    pub parameters: Vec<MissingParameter>,
    pub places: Vec<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    /// Mostly a processor or service, but a connection, group or port can have problems too.
    pub component: Id,
    pub kind: NeedKind,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeedKind {
    Secret,
    Parameter,
    File,
    Service,
    Other,
}

/// One that is referred to, and is not defined or has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingParameter {
    /// The context that has it or should, unless its users' group has no context.
    pub context: Option<Id>,
    pub name: String,
    pub sensitive: bool,
    pub users: Vec<Id>,
}

/// A path, host, command or port, with parameters put in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub component: Id,
    pub touch: Touch,
    pub value: String,
}

impl Snapshot {
    /// It covers the groups inside, too.
    pub fn needs(&self, group: &str) -> Result<Needs> {
        self.get::<Group>(group)?;
        let (mut needs, mut environments) = (Needs::default(), HashMap::new());
        let mut parameters = IndexMap::<_, MissingParameter>::new();
        for entry in self.subtree(group) {
            let environment =
                environments.entry(&entry.parent).or_insert_with(|| self.environment(entry.parent.as_deref()));
            let is_missing = |name: &String| environment.parameters.get(name).is_none_or(|known| known.value.is_none());
            for name in referred_to(&entry.item).filter(is_missing) {
                let missing = self.missing_parameter(entry, name);
                let users =
                    &mut parameters.entry((missing.context.clone(), missing.name.clone())).or_insert(missing).users;
                users.extend((users.last() != Some(&entry.id)).then(|| entry.id.clone()));
            }
            let Some(report) = self.report(&entry.id) else { continue };
            for problem in &report.problems {
                let kind = self.kind_of(entry, problem, is_missing).unwrap_or(NeedKind::Other);
                needs.problems.push(Need { component: entry.id.clone(), kind, problem: problem.clone() });
            }
            let places = report.touches.iter().cloned();
            needs.places.extend(places.map(|(touch, value)| Place { component: entry.id.clone(), touch, value }));
        }
        Ok(Needs { parameters: parameters.into_values().collect(), ..needs })
    }

    fn missing_parameter(&self, user: &Entry, name: String) -> MissingParameter {
        let context = self.context_of(user);
        let mut declared = context.into_iter().flat_map(|context| self.effective_parameters(context));
        if let Some((owner, parameter)) = declared.find(|(_, parameter)| parameter.name == name) {
            return MissingParameter {
                context: Some(owner.id.clone()),
                name,
                sensitive: parameter.sensitive,
                users: Vec::new(),
            };
        }
        let sensitive = user.item.component().is_some_and(|component| {
            let mut secrets =
                component.sensitive_properties.iter().filter_map(|secret| component.properties.get(secret));
            secrets.any(|value| references(value, true).contains(&name))
        });
        let context = context.and_then(|context| self.context_named(context)).map(|(entry, _)| entry.id.clone());
        MissingParameter { context, name, sensitive, users: Vec::new() }
    }

    fn kind_of(&self, entry: &Entry, problem: &Problem, is_missing: impl Fn(&String) -> bool) -> Option<NeedKind> {
        let (component, property) =
            (entry.item.component()?, problem.property.as_ref().filter(|_| !problem.unsupported)?);
        let spec =
            self.registry().find(&component.class).and_then(|definition| definition.spec.properties.get(property));
        let value = component.properties.get(property);
        let kinds = [
            (value.is_some_and(|value| references(value, true).iter().any(is_missing)), NeedKind::Parameter),
            (component.sensitive_properties.contains(property), NeedKind::Secret),
            (spec.is_some_and(|spec| matches!(spec.kind, ValueKind::Service(_))), NeedKind::Service),
            (
                spec.is_some_and(|spec| spec.kind == ValueKind::Path || spec.touches == Some(Touch::Path)),
                NeedKind::File,
            ),
        ];
        kinds.into_iter().find_map(|(applies, kind)| applies.then_some(kind))
    }
}
