//! Reads parameter contexts from our YAML.

use std::collections::HashMap;

use super::read::Reader;
use crate::document::{Entry, Node, Object};
use crate::settings::{CONTEXT, PARAMETER, Spelling};
use crate::{Parameter, ParameterContext};

/// The key of the flow's own parameters, and the name of the context that they make.
pub const OWN_CONTEXT: &str = "parameters";

impl Reader<'_> {
    pub fn parameter_contexts(
        &mut self,
        top: &mut Object<'_>,
        providers: &HashMap<String, String>,
    ) -> Vec<ParameterContext> {
        let entries = top.map("parameter-contexts", &mut self.report);
        self.contexts = entries.iter().map(|entry| entry.key.clone()).collect();
        let mut contexts = Vec::new();
        if let Some(own) = top.get(OWN_CONTEXT) {
            if !self.contexts.insert(OWN_CONTEXT.into()) {
                self.report.add(own.offset, "these parameters make a context called `parameters`, and so does another");
            }
            self.default_context = Some(OWN_CONTEXT.into());
            let parameters = self.parameters(top);
            contexts.push(ParameterContext { name: OWN_CONTEXT.into(), parameters, ..ParameterContext::default() });
        }
        contexts.extend(entries.iter().map(|entry| self.context(entry, providers)));
        contexts
    }

    /// Reports names of contexts that do not exist.
    pub fn check_contexts(&mut self, names: Option<&Node>) {
        for node in names.into_iter().flat_map(Node::items) {
            if let Some(name) = node.text().filter(|name| !self.contexts.contains(*name)) {
                self.report.unknown(node.offset, "parameter context", name, &self.contexts);
            }
        }
    }

    fn context(&mut self, entry: &Entry, providers: &HashMap<String, String>) -> ParameterContext {
        let mut object = Object::new(&entry.node, &mut self.report);
        let parameters = self.parameters(&mut object);
        let mut context = ParameterContext { name: entry.key.clone(), parameters, ..ParameterContext::default() };
        CONTEXT.read(&mut context, &mut object, Spelling::Ours, &mut self.report);
        self.check_contexts(object.get("inherits"));
        if let (Some(key), Some(node)) = (context.provider.take(), object.get("provider")) {
            context.provider = providers.get(&key).cloned();
            if context.provider.is_none() {
                self.report.unknown(node.offset, "parameter provider", &key, providers.keys());
            }
        }
        object.refuse_other_keys(&mut self.report);
        context
    }

    fn parameters(&mut self, owner: &mut Object<'_>) -> Vec<Parameter> {
        owner.map("parameters", &mut self.report).iter().map(|entry| self.parameter(entry)).collect()
    }

    fn parameter(&mut self, Entry { key, node, .. }: &Entry) -> Parameter {
        let mut parameter = Parameter { name: key.clone(), ..Parameter::default() };
        let mut value = Some(node).filter(|node| !node.is_null());
        if node.is_map() {
            let mut object = Object::new(node, &mut self.report);
            value = object.get("value");
            PARAMETER.read(&mut parameter, &mut object, Spelling::Ours, &mut self.report);
            object.refuse_other_keys(&mut self.report);
        }
        Parameter { value: value.map(|node| self.text(node)), ..parameter }
    }
}
