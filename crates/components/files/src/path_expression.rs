//! A property that is always a path, and may have expressions in it.

use std::borrow::Cow;

use millrace_api::{Loader, PropertySpec, PropertyType, Scope, ValueKind, prelude::*};

pub struct PathExpr(Expr);

impl PropertyType for PathExpr {
    fn describe(spec: &mut PropertySpec) {
        Expr::<String>::describe(spec);
        (spec.kind, spec.non_empty, spec.touches) = (ValueKind::Path, true, Some(Touch::Path));
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        Expr::from_text(name, text, loader).map(Self)
    }
}

impl PathExpr {
    pub fn eval(&self, scope: &dyn Scope) -> Result<Cow<'_, str>> {
        self.0.path(scope)
    }

    /// For a folder that is written to. An archive or a remote sender chooses `path`, so that must not choose the root.
    pub fn destination(&self, scope: &dyn Scope) -> Result<Cow<'_, str>> {
        let folder = self.eval(scope)?;
        if folder.starts_with('/') && self.0.template().source().starts_with("${path}") {
            bail!("the attribute 'path' leads to {folder:?}, from the root; put a folder in front, as in ./${{path}}");
        }
        Ok(folder)
    }
}
