//! A function's arguments. Each is evaluated only when the function asks for it.

use std::{any::Any, collections::HashMap, ops::Deref, sync::Arc};

use parking_lot::RwLock;

use crate::{
    Dialect, EvaluationError,
    error::Result,
    node::{Context, Node},
    number::Number,
    text::Text,
    value::{Outcome, Value},
};

/// How many computed patterns one argument remembers, and how long each may be.
const CACHE_ENTRIES: usize = 64;
const CACHE_KEY_LENGTH: usize = 16 << 10;

/// A regular expression, date pattern, zone or the like, ready for use.
pub(crate) type Shared = Arc<dyn Any + Send + Sync>;
pub(crate) type Prepare = fn(&str, Dialect) -> Result<Shared>;

pub(crate) fn share<T: Any + Send + Sync>(prepared: Result<T, impl std::fmt::Display>) -> Result<Shared> {
    Ok(Arc::new(prepared.map_err(EvaluationError::new)?))
}

pub(crate) struct Argument {
    pub node: Node,
    pub preparation: Preparation,
}

pub(crate) enum Preparation {
    None,
    /// Made from a constant, when the expression was compiled.
    Done(Shared),
    Cached(Box<Cache>),
}

pub(crate) struct Cache {
    prepare: Prepare,
    entries: RwLock<HashMap<Box<str>, Shared>>,
}

impl Cache {
    pub fn new(prepare: Prepare) -> Self {
        Self { prepare, entries: RwLock::default() }
    }

    fn get(&self, text: &str, dialect: Dialect) -> Result<Shared> {
        if let Some(prepared) = self.entries.read().get(text) {
            return Ok(prepared.clone());
        }
        let prepared = (self.prepare)(text, dialect)?;
        if text.len() <= CACHE_KEY_LENGTH {
            let mut entries = self.entries.write();
            if entries.len() == CACHE_ENTRIES {
                entries.clear();
            }
            entries.insert(text.into(), prepared.clone());
        }
        Ok(prepared)
    }
}

pub(crate) enum Prepared<'a, T> {
    Borrowed(&'a T),
    Shared(Arc<T>),
}

impl<T> Deref for Prepared<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Borrowed(prepared) => prepared,
            Self::Shared(prepared) => prepared,
        }
    }
}

/// Arguments go by position. An optional one that was left out is null.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a, 'c> {
    pub arguments: &'a [Argument],
    pub context: &'c Context<'a>,
}

impl<'a> Call<'a, '_> {
    pub fn has(self, index: usize) -> bool {
        index < self.arguments.len()
    }

    pub fn dialect(self) -> Dialect {
        self.context.settings.dialect
    }

    #[inline(always)]
    pub fn value(self, index: usize) -> Outcome<'a> {
        match self.arguments.get(index) {
            Some(argument) => argument.node.evaluate(self.context),
            None => Ok(Value::Null),
        }
    }

    #[inline(always)]
    pub fn text(self, index: usize) -> Result<Option<Text<'a>>> {
        match self.arguments.get(index) {
            Some(Argument { node: Node::Literal(Some(text)), .. }) => Ok(Some(Text::Borrowed(text))),
            _ => self.computed_text(index),
        }
    }

    fn computed_text(self, index: usize) -> Result<Option<Text<'a>>> {
        Ok(self.value(index)?.into_text())
    }

    #[inline(always)]
    pub fn number(self, index: usize) -> Result<Option<Number>> {
        match self.arguments.get(index) {
            Some(Argument { node: Node::Constant(Value::Whole(whole)), .. }) => Ok(Some(Number::Whole(*whole))),
            _ => self.computed_number(index),
        }
    }

    fn computed_number(self, index: usize) -> Result<Option<Number>> {
        self.value(index)?.number()
    }

    pub fn whole(self, index: usize) -> Result<Option<i64>> {
        Ok(self.number(index)?.map(Number::whole))
    }

    /// The argument as the function's table entry prepares it.
    pub fn prepared<T: Any + Send + Sync>(self, index: usize) -> Result<Option<Prepared<'a, T>>> {
        let prepared = match self.arguments.get(index).map(|argument| &argument.preparation) {
            None => return Ok(None),
            Some(Preparation::None) => None,
            Some(Preparation::Done(prepared)) => prepared.downcast_ref().map(Prepared::Borrowed),
            Some(Preparation::Cached(cache)) => {
                let Some(text) = self.text(index)? else { return Ok(None) };
                cache.get(&text, self.dialect())?.downcast().ok().map(Prepared::Shared)
            }
        };
        prepared.map(Some).ok_or_else(|| EvaluationError::new("internal error: an argument has the wrong type"))
    }
}

/// Refuses a null where a function cannot do without a value.
pub(crate) trait Required<T> {
    fn required(self, what: &str) -> Result<T>;
}

impl<T> Required<T> for Result<Option<T>> {
    #[inline]
    fn required(self, what: &str) -> Result<T> {
        self?.ok_or_else(|| EvaluationError::new(format_args!("{what} is missing or of the wrong kind")))
    }
}
