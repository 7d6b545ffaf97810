//! Reads parameter contexts from NiFi's forms.

use super::read::Reader;
use super::read_component::extra;
use crate::document::{Node, Object};
use crate::settings::{CONTEXT, PARAMETER, Spelling};
use crate::{Component, Parameter, ParameterContext};

impl Reader<'_> {
    pub fn parameter_contexts(&mut self, top: &mut Object<'_>, providers: &[Component]) -> Vec<ParameterContext> {
        let mut contexts = Vec::new();
        let mut names = std::collections::HashSet::new();
        for (key, node) in self.members(top, &["parameterContexts", "parameterContext"]) {
            let mut object = self.object(node);
            let name = node.text_at("name").or(key).unwrap_or_default();
            if !names.insert(name) {
                self.report.add(node.offset, format_args!("two parameter contexts are called `{name}`"));
            }
            let mut context = ParameterContext { name: name.into(), ..ParameterContext::default() };
            CONTEXT.read(&mut context, &mut object, Spelling::Nifi, &mut self.report);
            if extra(&mut object, "variables") {
                self.stand_in_contexts.insert(context.name, context.inherits.pop());
                continue;
            }
            if context.provider.take_if(|id| !providers.iter().any(|provider| provider.id == *id)).is_some() {
                self.warnings.push(format!("the file lacks the provider of the parameter context `{name}`"));
            }
            for node in object.items(&["parameters", "parameter"]) {
                context.parameters.push(self.parameter(node));
            }
            self.context_names.extend(node.text_at("id").map(|id| (id.into(), name.into())));
            contexts.push(context);
        }
        for inherited in contexts.iter_mut().flat_map(|context| &mut context.inherits) {
            self.context_names.get(inherited).into_iter().for_each(|name| inherited.clone_from(name));
        }
        contexts
    }

    fn parameter(&mut self, node: &Node) -> Parameter {
        let mut object = self.object(node);
        let mut parameter = Parameter { name: object.required(&["name"], &mut self.report), ..Parameter::default() };
        PARAMETER.read(&mut parameter, &mut object, Spelling::Nifi, &mut self.report);
        // Blank text is a value too.
        let value = node.text_at("value").map(String::from).or_else(|| self.value(&mut object, &["value"]));
        parameter.value = match value {
            Some(value) if parameter.sensitive => self.decrypt(&value).unwrap_or(Some(value)),
            value => value,
        };
        parameter
    }
}
