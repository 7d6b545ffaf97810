//! The properties of ReplaceText whose meaning depends on the others.

use std::borrow::Cow;

use millrace_api::{Loader, PropertySpec, PropertyType, Scope, prelude::*};

use crate::search::Pattern;

/// The search, read both as plain text and as a regular expression, since only the strategy says which it is.
pub struct Search {
    source: String,
    text: Result<Expr, Problem>,
    pattern: Result<Pattern, Problem>,
}

impl Search {
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn text<'a>(&'a self, file: &'a FlowFile) -> Result<Cow<'a, str>> {
        self.text.as_ref()?.text(file)
    }

    pub fn regex(&self, file: &FlowFile) -> Result<Cow<'_, Regex>> {
        self.pattern.as_ref()?.eval(file)
    }

    pub fn problem_as_text(&self) -> Option<Problem> {
        self.text.as_ref().err().cloned().or_else(|| self.source.is_empty().then(|| Problem::new("it is empty")))
    }

    pub fn problem_as_regex(&self) -> Option<Problem> {
        self.pattern.as_ref().err().cloned()
    }
}

impl PropertyType for Search {
    fn describe(spec: &mut PropertySpec) {
        Expr::<String>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let pattern = Pattern::from_text(name, text, loader);
        Ok(Self { source: text.to_owned(), text: Expr::from_text(name, text, loader), pattern })
    }
}

/// Text to insert. As in NiFi, a malformed expression does not stop the processor, but fails what needs its value.
pub struct Insertion {
    expression: Result<Expr, Problem>,
    constant: Option<String>,
}

impl Insertion {
    pub fn constant(&self) -> Option<&str> {
        self.constant.as_deref()
    }

    /// Puts `?` for each character of a constant that the character set lacks.
    pub fn fit_to(&mut self, charset: Charset) {
        if let Some(constant) = &mut self.constant {
            *constant = constant.replace(|character: char| charset.encode(&character.to_string()).is_err(), "?");
        }
    }

    #[inline]
    pub fn write(&self, scope: &dyn Scope, out: &mut String) -> Result<()> {
        match &self.constant {
            Some(constant) => out.push_str(constant),
            None => self.expression.as_ref()?.write(scope, out)?,
        }
        Ok(())
    }

    /// Like [`write`](Self::write), but `escape` appends each expression's result.
    pub fn write_escaped(&self, scope: &dyn Scope, out: &mut String, escape: &dyn Fn(&str, &mut String)) -> Result<()> {
        if self.constant.is_some() {
            return self.write(scope, out);
        }
        self.expression.as_ref()?.template().write_escaped(scope, out, escape).context("'Replacement Value'")
    }
}

impl PropertyType for Insertion {
    fn describe(spec: &mut PropertySpec) {
        Expr::<String>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let expression = Expr::<String>::from_text(name, text, loader).map_err(|problem| problem.of(name));
        Ok(Self { constant: expression.as_ref().ok().and_then(Expr::constant).cloned(), expression })
    }
}
