//! Turns NiFi 1's variables, which NiFi 2 ignores, into parameters.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::{Component, Flow, Group, Parameter, ParameterContext};

/// What was changed, so that our own reader can change it back.
#[derive(Default)]
pub(super) struct Conversion {
    /// Names of the contexts that were added.
    pub contexts: HashSet<String>,
    /// By component id: each changed property with its original value.
    pub originals: HashMap<String, Vec<(String, String)>>,
}

/// Makes each `${name}` a `${#{var.name}}`. A group that uses variables gets a context that holds them,
/// and that inherits from the context it had.
pub(super) fn to_parameters(flow: &mut Flow, warnings: &mut Vec<String>) -> Conversion {
    let parameters = flow.parameter_contexts.iter().flat_map(|context| &context.parameters);
    let mut converter = Converter {
        parameter_names: parameters.map(|parameter| parameter.name.clone()).collect(),
        context_names: flow.parameter_contexts.iter().map(|context| context.name.clone()).collect(),
        scopes: Vec::new(),
        contexts: Vec::new(),
        conversion: Conversion::default(),
        warnings,
    };
    converter.group(&mut flow.root);
    if !converter.contexts.is_empty() {
        let warning = "variables became parameters; in NiFi 2, an attribute of the same name no longer overrides one";
        converter.warnings.push(warning.into());
    }
    flow.parameter_contexts.extend(converter.contexts);
    converter.conversion
}

struct Converter<'w> {
    parameter_names: HashSet<String>,
    context_names: HashSet<String>,
    /// Outermost first.
    scopes: Vec<IndexMap<String, String>>,
    contexts: Vec<ParameterContext>,
    conversion: Conversion,
    warnings: &'w mut Vec<String>,
}

impl Converter<'_> {
    fn group(&mut self, group: &mut Group) {
        self.scopes.push(group.variables.clone());
        let mut used = IndexMap::new();
        group.processors.iter_mut().for_each(|processor| self.component(&mut processor.component, &mut used));
        group.services.iter_mut().for_each(|service| self.component(&mut service.component, &mut used));
        if !used.is_empty() {
            let mut name = format!("{} variables", group.name);
            while !self.context_names.insert(name.clone()) {
                name = format!("{} variables {}", group.name, self.context_names.len() + name.len());
            }
            let parameter = |(name, value)| Parameter { name, value: Some(value), ..Parameter::default() };
            self.contexts.push(ParameterContext {
                name: name.clone(),
                inherits: group.parameter_context.replace(name.clone()).into_iter().collect(),
                parameters: used.into_iter().map(parameter).collect(),
                ..ParameterContext::default()
            });
            self.conversion.contexts.insert(name);
        }
        group.groups.iter_mut().for_each(|child| self.group(child));
        self.scopes.pop();
    }

    fn component(&mut self, component: &mut Component, used: &mut IndexMap<String, String>) {
        for (property, value) in &mut component.properties {
            let converted = replace_subjects(value, |variable| {
                let value = self.variable(variable)?.clone();
                let name = self.parameter_name(variable, &value, used);
                used.insert(name.clone(), value);
                Some(format!("#{{{name}}}"))
            });
            if converted != *value {
                let original = (property.clone(), std::mem::replace(value, converted));
                self.conversion.originals.entry(component.id.clone()).or_default().push(original);
            }
        }
        let annotation = component.annotation.as_deref().unwrap_or_default();
        if replace_subjects(annotation, |name| self.variable(name).map(|_| String::new())) != annotation {
            self.warnings.push(format!("{}: its advanced rules use variables, which NiFi 2 ignores", component.name));
        }
    }

    fn variable(&self, name: &str) -> Option<&String> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name))
    }

    /// A name that hides no other, is no function's, and needs no quotes, which could end a string around it.
    fn parameter_name(&self, variable: &str, value: &str, used: &IndexMap<String, String>) -> String {
        let mut name = format!("var.{}", variable.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_"));
        while self.parameter_names.contains(&name) || used.get(&name).is_some_and(|other| other != value) {
            name.push('_');
        }
        name
    }
}

/// Offers `replace` the name that each expression starts with.
fn replace_subjects(text: &str, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split("${");
    let mut out = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escaped = (out.len() - out.trim_end_matches('$').len()) % 2 == 1;
        let replaced = subject(piece).filter(|_| !escaped).and_then(|(name, rest)| Some(replace(name)? + rest));
        out.extend(["${", replaced.as_deref().unwrap_or(piece)]);
    }
    out
}

/// Splits the inside of an expression into the name that it starts with and the rest.
fn subject(expression: &str) -> Option<(&str, &str)> {
    let expression = expression.trim_start();
    let (name, rest) = match expression.chars().next()? {
        quote @ ('\'' | '"') => expression[1..].split_once(quote)?,
        _ => expression.split_at(expression.find(|c: char| c.is_whitespace() || ":}(".contains(c))?),
    };
    rest.trim_start().starts_with([':', '}']).then_some((name, rest))
}

#[cfg(test)]
mod tests {
    use super::replace_subjects;

    #[test]
    fn only_the_subject_of_a_live_expression_is_replaced() {
        let replace = |text| replace_subjects(text, |name| matches!(name, "v" | "a b").then(|| "V".into()));
        assert_eq!(replace("${v}/${ 'a b' :trim()}/${x:append(${v})}"), "${V}/${V :trim()}/${x:append(${V})}");
        assert_eq!(replace("$${v} $$${v} ${v()} ${vv} v ${v"), "$${v} $$${V} ${v()} ${vv} v ${v");
    }
}
