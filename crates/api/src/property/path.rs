//! Paths with expressions in them, which a FlowFile's attributes cannot lead out of their folder.

use std::{borrow::Cow, cell::RefCell, ops::Range};

use millrace_expression::{NoAttributes, Scope};

use crate::{Expr, Result, bail};

impl Expr {
    /// The result, as the path of a file or folder. It fails if an attribute supplied a `..`.
    pub fn path(&self, scope: &dyn Scope) -> Result<Cow<'_, str>> {
        if let Some(path) = self.constant() {
            return Ok(path.into());
        }
        let (mut path, results) = (String::new(), RefCell::new(Vec::new()));
        self.template().write_escaped(scope, &mut path, &|result, path| {
            results.borrow_mut().push(path.len()..path.len() + result.len());
            path.push_str(result);
        })?;
        if last_climb(&path, &results.borrow()).is_some_and(|end| !self.always_begins_with(&path[..end])) {
            bail!("the path {path:?} has a '..' that came from an attribute, and would lead out of its folder");
        }
        if path.is_empty() {
            bail!("the path is empty");
        }
        Ok(path.into())
    }

    /// Whether the flow itself chose this folder, as through a variable.
    fn always_begins_with(&self, folder: &str) -> bool {
        let bare = self.template().evaluate(&NoAttributes).unwrap_or_default();
        bare.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

/// Where the last `..` ends that a result had a part in.
fn last_climb(path: &str, results: &[Range<usize>]) -> Option<usize> {
    let mut steps = path.rmatch_indices("..").map(|(start, _)| start..start + 2).filter(|dots| {
        let (before, after) = (&path[..dots.start], &path[dots.end..]);
        (before.is_empty() || before.ends_with('/')) && (after.is_empty() || after.starts_with('/'))
    });
    let has_part = |dots: &Range<usize>, result: &Range<usize>| result.start.max(dots.start) < result.end.min(dots.end);
    steps.find(|dots| results.iter().any(|result| has_part(dots, result))).map(|dots| dots.end)
}
