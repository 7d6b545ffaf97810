//! Properties whose values may hold expressions.

use std::{borrow::Cow, collections::VecDeque, sync::Arc};

use millrace_expression::{Environment, NoAttributes, Scope, Template};
use parking_lot::Mutex;

use crate::{Clock, ErrorContext, Expressions, Loader, Problem, PropertySpec, PropertyType, Result, Value};

/// How many parsed results a costly type keeps.
const REMEMBERED: usize = 32;

/// An expression over a FlowFile's attributes, whose result is a `T`. A constant is parsed once, when it is loaded.
pub struct Expr<T = String> {
    property: Arc<str>,
    template: Template,
    constant: Option<T>,
    recent: Mutex<VecDeque<(String, T)>>,
}

impl<T: Value> Expr<T> {
    /// Compiles text that is not a property's own, such as a rule's. Errors name `property`.
    pub fn compile(property: &str, text: &str, environment: &Environment) -> Result<Self, Problem> {
        let template = Template::compile(text, environment)
            .map_err(|error| Problem { offset: Some(error.offset), ..Problem::new(error.render(text)) })?;
        let constant = template.constant().map(T::parse).transpose()?;
        Ok(Self { property: property.into(), template, constant, recent: Mutex::default() })
    }

    /// The value, if no FlowFile can change it.
    pub fn constant(&self) -> Option<&T> {
        self.constant.as_ref()
    }

    pub fn template(&self) -> &Template {
        &self.template
    }

    /// The scope is usually the FlowFile, or the clock where there is none.
    #[inline]
    pub fn eval(&self, scope: &dyn Scope) -> Result<Cow<'_, T>> {
        match &self.constant {
            Some(value) => Ok(Cow::Borrowed(value)),
            None => self.parse(&self.text(scope)?).map(Cow::Owned).with_context(|| self.label()),
        }
    }

    /// Like [`eval`](Self::eval), but `escape` appends each expression's result, so that it cannot become syntax.
    #[inline]
    pub fn eval_escaped(&self, scope: &dyn Scope, escape: &dyn Fn(&str, &mut String)) -> Result<Cow<'_, T>> {
        if let Some(value) = &self.constant {
            return Ok(Cow::Borrowed(value));
        }
        let mut text = String::new();
        self.template.write_escaped(scope, &mut text, escape).with_context(|| self.label())?;
        self.parse(&text).map(Cow::Owned).with_context(|| self.label())
    }

    /// The result before it is parsed. Unlike [`eval`](Self::eval), it borrows an attribute's value.
    #[inline]
    pub fn text<'a>(&'a self, scope: &'a dyn Scope) -> Result<Cow<'a, str>> {
        self.template.evaluate(scope).with_context(|| self.label())
    }

    /// Appends the result, without allocating.
    #[inline]
    pub fn write(&self, scope: &dyn Scope, out: &mut String) -> Result<()> {
        self.template.write(scope, out).with_context(|| self.label())
    }

    /// Whether the result is `true`.
    #[inline]
    pub fn test(&self, scope: &dyn Scope) -> Result<bool> {
        self.template.test(scope).with_context(|| self.label())
    }

    fn label(&self) -> String {
        format!("'{}'", self.property)
    }

    fn parse(&self, text: &str) -> Result<T, Problem> {
        if !T::COSTLY {
            return T::parse(text);
        }
        let mut recent = self.recent.lock();
        if let Some((_, value)) = recent.iter().find(|(known, _)| known == text) {
            return Ok(value.clone());
        }
        let value = T::parse(text)?;
        recent.truncate(REMEMBERED - 1);
        recent.push_front((text.to_owned(), value.clone()));
        Ok(value)
    }
}

impl<T: Value> PropertyType for Expr<T> {
    fn describe(spec: &mut PropertySpec) {
        (spec.kind, spec.expressions) = (T::KIND, Expressions::Attributes);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        Self::compile(name, text, loader.environment())
    }
}

/// An expression that sees variables, the environment and the time, but no FlowFile.
pub struct Env<T = String> {
    expression: Expr<T>,
    loaded: T,
}

impl<T: Value> Env<T> {
    /// The value as it was when the component was built.
    pub fn get(&self) -> &T {
        &self.loaded
    }

    /// The value now, for a property that NiFi evaluates at every trigger.
    pub fn eval(&self, clock: &Clock) -> Result<Cow<'_, T>> {
        self.expression.eval(clock)
    }
}

impl<T: Value> PropertyType for Env<T> {
    fn describe(spec: &mut PropertySpec) {
        (spec.kind, spec.expressions) = (T::KIND, Expressions::Environment);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let expression = Expr::<T>::from_text(name, text, loader)?;
        let loaded = match expression.constant() {
            Some(value) => value.clone(),
            None => T::parse(&expression.template.evaluate(&NoAttributes).map_err(Problem::new)?)?,
        };
        Ok(Self { expression, loaded })
    }
}

/// The scope of an expression that has no FlowFile.
impl Scope for Clock {
    fn get(&self, _name: &str) -> Option<Cow<'_, str>> {
        None
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    fn now(&self) -> jiff::Timestamp {
        Clock::now(self)
    }
}
