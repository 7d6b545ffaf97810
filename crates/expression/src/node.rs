//! The compiled form of an expression, and its evaluation.

use std::cell::Cell;

use crate::{
    EvaluationError, Scope,
    call::{Argument, Call},
    environment::Settings,
    functions::Function,
    multi::Multi,
    text::java_trim,
    value::{Outcome, Value},
};

pub(crate) enum Node {
    /// Text, or null.
    Literal(Option<Box<str>>),
    /// A number, a Boolean or a parameter's value.
    Constant(Value<'static>),
    Attribute {
        name: Box<str>,
        fallback: Option<Box<str>>,
    },
    /// An attribute whose name is the value of an expression.
    Lookup(Box<Node>),
    /// A string with expressions in it.
    Concat(Box<[Node]>),
    Chain(Box<Node>, Box<[Step]>),
    Multi(Box<Multi>),
}

/// One function call of a chain.
pub(crate) struct Step {
    pub function: &'static Function,
    pub arguments: Box<[Argument]>,
}

/// What one evaluation can see.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub scope: &'a dyn Scope,
    pub settings: &'a Settings,
    /// Set within `evaluateELString`.
    pub nesting: Option<&'a Nesting<'a>>,
}

/// Keeps texts that evaluate one another from going on for ever.
pub(crate) struct Nesting<'a> {
    pub depth: usize,
    pub evaluations: &'a Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn lookup(&self, name: &str) -> Outcome<'a> {
        match self.scope.get(name) {
            Some(value) => Ok(Value::Text(value.into())),
            None if java_trim(name).is_empty() => Err(EvaluationError::new("the name of an attribute is empty")),
            None => Ok(self.settings.fallback(name).into()),
        }
    }
}

impl Node {
    /// The leaves are here so that they are inlined into every caller.
    #[inline(always)]
    pub fn evaluate<'a>(&'a self, context: &Context<'a>) -> Outcome<'a> {
        match self {
            Self::Literal(text) => Ok(text.as_deref().into()),
            Self::Attribute { name, fallback } => Ok(match context.scope.get(name) {
                Some(value) => Value::Text(value.into()),
                None => fallback.as_deref().into(),
            }),
            Self::Constant(Value::Whole(whole)) => Ok(Value::Whole(*whole)),
            Self::Chain(subject, steps) => chain(subject, steps, context),
            _ => self.evaluate_rest(context),
        }
    }

    fn evaluate_rest<'a>(&'a self, context: &Context<'a>) -> Outcome<'a> {
        match self {
            Self::Constant(Value::Text(text)) => Ok(Value::from(&**text)),
            Self::Constant(value) => Ok(value.clone()),
            Self::Lookup(name) => {
                name.evaluate(context)?.into_text().map_or(Ok(Value::Null), |name| context.lookup(&name))
            }
            Self::Concat(parts) => {
                parts.iter().try_fold(Value::EMPTY, |text, part| text.concat(part.evaluate(context)?))
            }
            Self::Multi(multi) => multi.evaluate(context),
            Self::Literal(_) | Self::Attribute { .. } | Self::Chain(..) => self.evaluate(context),
        }
    }
}

fn chain<'a>(subject: &'a Node, steps: &'a [Step], context: &Context<'a>) -> Outcome<'a> {
    apply(subject.evaluate(context)?, steps, context)
}

#[inline(always)]
pub(crate) fn apply<'a>(mut value: Value<'a>, steps: &'a [Step], context: &Context<'a>) -> Outcome<'a> {
    for Step { function, arguments } in steps {
        value = function.apply(value, Call { arguments, context }).map_err(|error| error.within(function.name))?;
    }
    Ok(value)
}
