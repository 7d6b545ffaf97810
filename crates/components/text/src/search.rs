//! What the processors that search content with regular expressions share.

use std::borrow::Cow;

use millrace_api::{
    Bytes, Loader, PropertySpec, PropertyType, Scope, expression::NoAttributes, prelude::*, regex::Undecodable,
};

/// A regular expression in which the result of each expression stands for itself.
pub struct Pattern(Expr<Regex>);

impl Pattern {
    #[inline]
    pub fn eval(&self, scope: &dyn Scope) -> Result<Cow<'_, Regex>> {
        self.0.eval_escaped(scope, &quote)
    }
}

fn quote(text: &str, out: &mut String) {
    out.push_str(&Regex::quote(text));
}

impl PropertyType for Pattern {
    fn describe(spec: &mut PropertySpec) {
        Expr::<Regex>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let pattern = Expr::<Regex>::from_text(name, text, loader)?;
        // Mistakes in the text around the expressions show without a FlowFile.
        let mut skeleton = String::new();
        if pattern.constant().is_none()
            && pattern.template().write_escaped(&NoAttributes, &mut skeleton, &quote).is_ok()
        {
            Regex::new(&skeleton).map_err(|error| Problem::new(error.reason))?;
        }
        Ok(Self(pattern))
    }
}

/// The start of a FlowFile's content, which is all that a search sees.
pub struct Head(Bytes);

impl Head {
    #[inline]
    pub fn read(file: &FlowFile, cx: &mut Context, DataSize(limit): DataSize) -> Result<Self> {
        let content = file.content();
        if content.len() > limit { cx.bytes(&content.slice(0..limit), limit) } else { cx.bytes(content, limit) }
            .map(Self)
    }

    /// Binary content can be searched too, so an undecodable byte reads as U+FFFD.
    #[inline]
    pub fn text(&self, charset: Charset) -> Result<Cow<'_, str>> {
        Ok(charset.decode_with(&self.0, Undecodable::Mark)?)
    }
}
