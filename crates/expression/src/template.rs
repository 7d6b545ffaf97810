//! A whole property value: literal text with expressions in it.

use std::{borrow::Cow, fmt, sync::Arc};

use crate::{
    Environment, EvaluationError, Scope, SyntaxError,
    environment::Settings,
    node::{Context, Node},
    syntax::{Compiler, MAX_DEPTH, Part},
    text::is_true,
    value::Type,
};

/// A compiled property value. Clones share it.
#[derive(Clone)]
pub struct Template(Arc<Compiled>);

struct Compiled {
    source: String,
    parts: Vec<Part>,
    attribute_names: Vec<String>,
    settings: Settings,
}

impl Template {
    /// Compiles a property value whose parameters have been substituted. Inside an expression, a parameter that is
    /// sensitive or not defined is null.
    pub fn compile(text: &str, environment: &Environment) -> Result<Self, SyntaxError> {
        let settings = Settings::new(environment);
        let mut compiler = Compiler::new(&settings, Some(&environment.parameters), MAX_DEPTH);
        let parts = compiler.template(text)?;
        let attribute_names = compiler.attribute_names.into_iter().collect();
        Ok(Self(Arc::new(Compiled { source: text.into(), parts, attribute_names, settings })))
    }

    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// The value, if the text holds no expression.
    #[inline]
    pub fn constant(&self) -> Option<&str> {
        match self.0.parts.as_slice() {
            [] => Some(""),
            [Part::Literal(text)] => Some(text),
            _ => None,
        }
    }

    /// The value, in which null is empty. It is borrowed if it is a constant, an attribute or a piece of one.
    pub fn evaluate<'a>(&'a self, scope: &'a dyn Scope) -> Result<Cow<'a, str>, EvaluationError> {
        if let Some(text) = self.constant() {
            return Ok(text.into());
        }
        if let Some((node, _)) = self.single_expression() {
            return Ok(node.evaluate(&self.context(scope))?.into_text().unwrap_or_default().into());
        }
        let mut out = String::with_capacity(2 * self.source().len());
        self.write(scope, &mut out)?;
        Ok(out.into())
    }

    /// Appends the value to `out`. After an error, `out` may hold the start of it.
    pub fn write(&self, scope: &dyn Scope, out: &mut String) -> Result<(), EvaluationError> {
        write_parts(&self.0.parts, &self.context(scope), out)
    }

    /// Like [`Self::write`], but each expression's result, and no literal text, goes to `out` through `escape`.
    pub fn write_escaped(
        &self,
        scope: &dyn Scope,
        out: &mut String,
        escape: &dyn Fn(&str, &mut String),
    ) -> Result<(), EvaluationError> {
        let context = self.context(scope);
        for part in &self.0.parts {
            match part {
                Part::Literal(text) => out.push_str(text),
                Part::Expression(node, _) => {
                    if let Some(text) = node.evaluate(&context)?.into_text() {
                        escape(&text, out);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the value is `true`, in any case and with any surrounding space.
    pub fn test(&self, scope: &dyn Scope) -> Result<bool, EvaluationError> {
        match self.single_expression() {
            Some((node, _)) => Ok(node.evaluate(&self.context(scope))?.boolean() == Some(true)),
            None => Ok(is_true(&self.evaluate(scope)?)),
        }
    }

    /// Whether the text is one expression with nothing around it.
    pub fn is_single_expression(&self) -> bool {
        self.single_expression().is_some()
    }

    /// Whether the text is one expression whose last function gives a Boolean.
    pub fn is_boolean(&self) -> bool {
        matches!(self.single_expression(), Some((_, Type::Boolean)))
    }

    /// The names that are read, once each, as far as they are known without evaluating.
    pub fn attribute_names(&self) -> Vec<&str> {
        self.0.attribute_names.iter().map(String::as_str).collect()
    }

    #[inline]
    fn single_expression(&self) -> Option<(&Node, Type)> {
        match self.0.parts.as_slice() {
            [Part::Expression(node, result)] => Some((node, *result)),
            _ => None,
        }
    }

    fn context<'a>(&'a self, scope: &'a dyn Scope) -> Context<'a> {
        Context { scope, settings: &self.0.settings, nesting: None }
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Template").field(&self.source()).finish()
    }
}

#[inline]
pub(crate) fn write_parts(parts: &[Part], context: &Context<'_>, out: &mut String) -> Result<(), EvaluationError> {
    for part in parts {
        match part {
            Part::Literal(text) => out.push_str(text),
            Part::Expression(Node::Attribute { name, fallback }, _) => {
                out.push_str(context.scope.get(name).as_deref().or(fallback.as_deref()).unwrap_or_default());
            }
            Part::Expression(node, _) => node.evaluate(context)?.write(out),
        }
    }
    Ok(())
}
