//! The parameters and variables that a group sees.

use std::collections::{BTreeMap, HashMap};

use millrace_api::{
    Problem, Value,
    expression::{Environment, Parameter, parameters},
};
use millrace_flow::{FlowIndex, Group};

/// Values from outside the flow. Each replaces the parameter or 1.x variable of its name, in every group.
pub type Overrides = BTreeMap<String, String>;

/// The parameters of a context, with those that it inherits.
pub fn of_context(flow: &FlowIndex, context: Option<&str>, overrides: &Overrides) -> HashMap<String, Parameter> {
    let declared = context.into_iter().flat_map(|name| flow.effective_parameters(name));
    let mut parameters: HashMap<_, _> = declared
        .map(|(_, found)| (found.name.clone(), Parameter { value: found.value.clone(), sensitive: found.sensitive }))
        .collect();
    for (name, value) in overrides {
        parameters.entry(name.clone()).or_default().value = Some(value.clone());
    }
    resolve_aliases(&mut parameters);
    parameters
}

/// A group sees the variables of the groups around it, and the parameters of its own context only.
pub fn environment(flow: &FlowIndex, group: Option<&Group>, outer: &Environment, overrides: &Overrides) -> Environment {
    let mut variables = outer.variables.clone();
    for (name, value) in group.iter().flat_map(|group| &group.variables) {
        variables.insert(name.clone(), overrides.get(name).unwrap_or(value).clone());
    }
    let parameters = of_context(flow, group.and_then(|group| group.parameter_context.as_deref()), overrides);
    Environment { parameters, variables, dialect: outer.dialect, zone: outer.zone.clone() }
}

/// A parameter whose whole value is `#{other}` takes that one's value, unless that would disclose a secret.
fn resolve_aliases(parameters: &mut HashMap<String, Parameter>) {
    let resolve = |(name, parameter): (&String, &Parameter)| {
        let other = parameters.get(parameter.value.as_ref()?.strip_prefix("#{")?.strip_suffix('}')?)?;
        (parameter.sensitive || !other.sensitive)
            .then(|| (name.clone(), Parameter { value: other.value.clone(), ..*parameter }))
    };
    let resolved: Vec<_> = parameters.iter().filter_map(resolve).collect();
    parameters.extend(resolved);
}

/// Parses a setting that is no property, such as a penalty duration. A problem is listed, and gives the default.
pub fn setting<T: Value + Default>(
    name: &str,
    text: &str,
    environment: &Environment,
    problems: &mut Vec<Problem>,
) -> T {
    let secret = parameters::references(text, false)
        .into_iter()
        .find(|name| environment.parameters.get(name).is_some_and(|parameter| parameter.sensitive));
    let value = match secret {
        Some(secret) => Err(Problem::new(format_args!("the parameter '{secret}' is secret, and this setting is not"))),
        None => parameters::substitute(text, environment, false)
            .map_err(Problem::new)
            .and_then(|text| T::parse(&text.unwrap_or_default())),
    };
    value.map_err(|problem| problems.push(problem.of(name))).unwrap_or_default()
}
