//! A path with expressions in it, whose results cannot lead out of the folder written before them.

use std::{borrow::Cow, cell::RefCell, ops::Range};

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
        if let Some(path) = self.0.constant() {
            return Ok(path.into());
        }
        let (mut path, results) = (String::new(), RefCell::new(Vec::new()));
        self.0.template().write_escaped(scope, &mut path, &|result, path| {
            // An expression at the start chooses the whole path, so it has no folder to leave.
            if !path.is_empty() {
                results.borrow_mut().push(path.len()..path.len() + result.len());
            }
            path.push_str(result);
        })?;
        if climbs(&path, &results.borrow()) {
            bail!("the path {path:?} has a '..' that came from an expression, and would lead out of its folder");
        }
        if path.is_empty() {
            bail!("the path is empty");
        }
        Ok(path.into())
    }
}

fn climbs(path: &str, results: &[Range<usize>]) -> bool {
    let mut start = 0;
    path.split('/').any(|part| {
        let place = start..start + part.len();
        start = place.end + 1;
        part == ".." && results.iter().any(|result| result.start.max(place.start) < result.end.min(place.end))
    })
}
