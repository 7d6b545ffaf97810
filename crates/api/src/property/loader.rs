//! Turns a flow's text into a component's fields: defaults, then parameters, then parsing. It collects every problem.

use std::{any::Any, sync::Arc};

use millrace_expression::{Environment, parameters};
use parking_lot::Mutex;

use crate::{
    ChoiceSpec, Condition, Expressions, Problem, Problems, PropertySpec, PropertyType, RouteSpec, Spec, Touch,
    ValueKind,
    host::{Instance, Loaded, Settings},
};

/// The values of one component's `#[shared]` fields, one of each type.
#[derive(Default)]
pub struct SharedValues(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

pub struct Loader<'a> {
    spec: &'a Spec,
    pub(crate) settings: &'a Settings<'a>,
    pub(crate) problems: Problems,
    touches: Vec<(Touch, String)>,
    secrets: Vec<String>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(spec: &'a Spec, settings: &'a Settings<'a>) -> Self {
        let mut problems = Problems::default();
        for &(name, _) in &settings.properties {
            match spec.properties.get(name) {
                Some(known) if known.kind == ValueKind::Unsupported => problems.unsupported(name, known.description),
                None if spec.properties.dynamic.is_none() => {
                    problems.invalid(name, format_args!("{} has no such property", spec.name));
                }
                _ => {}
            }
        }
        Self { spec, settings, problems, touches: Vec::new(), secrets: Vec::new() }
    }

    pub(crate) fn finish(self, instance: Option<Instance>, routes: Option<Vec<RouteSpec>>) -> Loaded {
        let Self { problems: Problems(problems), touches, secrets, .. } = self;
        Loaded { instance: instance.filter(|_| problems.is_empty()), routes, problems, touches, secrets }
    }

    pub fn environment(&self) -> &Environment {
        self.settings.environment
    }

    /// Whether the flow marks a user-named property as secret.
    pub fn is_sensitive(&self, name: &str) -> bool {
        self.settings.sensitive.contains(name)
    }

    /// The value of a `#[shared]` field, which all of the component's tasks have in common.
    pub fn shared<T: Default + Send + Sync + 'static>(&mut self) -> Arc<T> {
        let mut values = self.settings.shared.0.lock();
        values.iter().find_map(|value| value.clone().downcast().ok()).unwrap_or_else(|| {
            let value = Arc::<T>::default();
            values.push(value.clone());
            value
        })
    }

    /// The value of an `#[annotation]` field: the component's free-form settings, parameters not yet substituted.
    pub fn annotation<T: PropertyType>(&mut self) -> Option<Option<T>> {
        const NAME: &str = "Advanced settings";
        let text = self.settings.annotation.filter(|text| !text.trim().is_empty());
        let value = text.map(|text| T::from_text(NAME, text, self)).transpose();
        self.report(NAME, value)
    }

    /// The index of a choice that has dependent properties.
    pub fn choice(&mut self, name: &str, choices: &[ChoiceSpec]) -> Option<usize> {
        let index = self.fixed(name, |_, text, _| ChoiceSpec::find(choices, text))?;
        self.require(name, index)
    }

    pub(crate) fn require<T>(&mut self, name: &str, value: Option<T>) -> Option<T> {
        self.report(name, value.ok_or_else(|| Problem::new("it needs a value")))
    }

    pub(crate) fn fixed<T>(&mut self, name: &str, parse: impl Parse<T>) -> Option<Option<T>> {
        let spec = self.spec.properties.get(name)?;
        let applies = self.applies(spec);
        let text = if applies { self.text(spec) } else { Ok(spec.default.map(str::to_owned)) };
        match self.report(name, text)? {
            Some(text) => self.parse(spec, name, &text, parse).map(Some),
            None if spec.required && applies => self.require(name, None),
            None => Some(None),
        }
    }

    pub(crate) fn dynamic<T>(&mut self, parse: impl Parse<T>) -> Option<Vec<(String, T)>> {
        let list = &self.spec.properties;
        let (mut values, mut valid) = (Vec::new(), true);
        for &(name, text) in self.settings.properties.iter().filter(|(name, _)| list.get(name).is_none()) {
            let spec = list.dynamic.clone()?;
            let spec = PropertySpec { sensitive: spec.sensitive || self.is_sensitive(name), ..spec };
            let text = self.substitute(&spec, text);
            match self.report(name, text).map(|text| text.map(|text| self.parse(&spec, name, &text, &parse))) {
                Some(Some(Some(value))) => values.push((name.to_owned(), value)),
                Some(None) => {}
                Some(Some(None)) | None => valid = false,
            }
        }
        valid.then_some(values)
    }

    fn parse<T>(&mut self, spec: &PropertySpec, name: &str, text: &str, parse: impl Parse<T>) -> Option<T> {
        if spec.sensitive {
            self.secrets.push(text.to_owned());
        } else if let Some(touch) = spec.touches.filter(|_| self.hold(&spec.touch_conditions))
            // Some properties take either a path or the file's own text.
            && !(touch == Touch::Path && text.trim().contains('\n'))
        {
            self.touches.push((touch, text.to_owned()));
        }
        let mut value = if spec.non_empty && text.is_empty() {
            Err(Problem::new("it cannot be empty"))
        } else {
            parse(name, text, self)
        };
        if spec.sensitive && !text.is_empty() {
            // A parser's message may quote any part of the value.
            value = value.map_err(|problem| Problem { message: "the secret value is not valid".into(), ..problem });
        }
        self.report(name, value)
    }

    fn report<T>(&mut self, name: &str, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem.of(name))).ok()
    }

    fn applies(&self, spec: &PropertySpec) -> bool {
        self.hold(&spec.conditions)
    }

    fn hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| {
            let other = self.spec.properties.get(condition.property).filter(|other| self.applies(other));
            other.and_then(|other| self.text(other).ok()?).is_some_and(|value| {
                condition.values.is_empty() || condition.values.iter().any(|known| known.eq_ignore_ascii_case(&value))
            })
        })
    }

    fn text(&self, spec: &PropertySpec) -> Result<Option<String>, Problem> {
        let given = self.settings.properties.iter().find(|(name, _)| *name == spec.name);
        let given = given.map(|(_, text)| self.substitute(spec, text)).transpose()?.flatten();
        Ok(given.or_else(|| spec.default.map(str::to_owned)))
    }

    /// Puts in the parameters that `text` refers to. `None` means that it is only a parameter without a value.
    pub fn substitute(&self, spec: &PropertySpec, text: &str) -> Result<Option<String>, Problem> {
        let (environment, expressions) = (self.environment(), spec.expressions != Expressions::None);
        for name in parameters::references(text, expressions) {
            let complaint = match environment.parameters.get(&name) {
                None => "is not defined; add it to the parameter context, or give it with --param",
                Some(parameter) if parameter.sensitive && !spec.sensitive => "is secret, and this property is not",
                Some(parameter) if parameter.sensitive && parameter.value.is_none() => {
                    "is a secret without a value; set it in the parameter context, or give it with --param"
                }
                Some(_) => continue,
            };
            return Err(Problem::new(format_args!("the parameter '{name}' {complaint}")));
        }
        parameters::substitute(text, environment, expressions).map_err(Problem::new)
    }
}

/// Parses a property's text, given its name.
pub(crate) trait Parse<T>: Fn(&str, &str, &Loader<'_>) -> Result<T, Problem> {}

impl<T, F: Fn(&str, &str, &Loader<'_>) -> Result<T, Problem>> Parse<T> for F {}
