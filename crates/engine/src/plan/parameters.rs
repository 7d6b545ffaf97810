//! The parameters and variables that a group sees.

use std::collections::{BTreeMap, HashMap, HashSet};

use millrace_api::{
    Problem, Value,
    expression::{Environment, Parameter, parameters},
};
use millrace_flow::{Flow, Group};

/// Values from outside the flow. Each replaces the parameter or 1.x variable of its name, in every group.
pub type Overrides = BTreeMap<String, String>;

/// A group sees the variables of the groups around it, and the parameters of its own context only.
pub fn environment(flow: &Flow, group: Option<&Group>, outer: &Environment, overrides: &Overrides) -> Environment {
    let mut parameters = HashMap::new();
    let mut pending: Vec<_> = group.and_then(|group| group.parameter_context.as_ref()).into_iter().collect();
    let mut seen = HashSet::new();
    while let Some(name) = pending.pop() {
        let Some(context) = flow.parameter_context(name).filter(|_| seen.insert(name)) else { continue };
        for parameter in &context.parameters {
            let value = Parameter { value: parameter.value.clone(), sensitive: parameter.sensitive };
            parameters.entry(parameter.name.clone()).or_insert(value);
        }
        pending.extend(context.inherits.iter().rev());
    }
    let mut variables = outer.variables.clone();
    variables.extend(group.iter().flat_map(|group| group.variables.clone()));
    for (name, value) in overrides {
        parameters.entry(name.clone()).or_default().value = Some(value.clone());
        variables.entry(name.clone()).and_modify(|variable| variable.clone_from(value));
    }
    resolve_aliases(&mut parameters);
    Environment { parameters, variables, ..outer.clone() }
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
