//! What is wrong with a file, and where.

use std::fmt;

/// Further problems are only counted.
const MAX_PROBLEMS: usize = 100;

/// Every form that we write can hold groups this deep within its own limit on nesting.
pub const MAX_GROUP_DEPTH: usize = 50;

/// Why a file could not be opened. It displays as one `file:line:column: cause` line for each problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct OpenError {
    pub file: String,
    /// In the file's order. Never empty.
    pub problems: Vec<Problem>,
    /// How many more there were.
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// `None` if it concerns the whole file.
    pub place: Option<Place>,
    pub cause: String,
}

/// Both count from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }
}

impl OpenError {
    pub(crate) fn whole_file(file: &str, cause: impl fmt::Display) -> Self {
        Self { file: file.into(), problems: vec![Problem { place: None, cause: cause.to_string() }], omitted: 0 }
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Problem { place, cause }) in self.problems.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, self.file)?;
            if let Some(Place { line, column }) = place {
                write!(f, ":{line}:{column}")?;
            }
            write!(f, ": {cause}")?;
        }
        if self.omitted > 0 {
            write!(f, "\n{}: and {} more problems", self.file, self.omitted)?;
        }
        Ok(())
    }
}

/// A problem at a byte offset.
#[derive(Debug)]
pub(crate) struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl fmt::Display) -> Self {
        Self { offset, cause: cause.to_string() }
    }

    pub fn into_error(self, file: &str, text: &str) -> OpenError {
        Report { faults: vec![self], omitted: 0 }.into_error(file, text)
    }
}

/// Collects problems, so that a reader can go on and report them together.
#[derive(Default)]
pub(crate) struct Report {
    faults: Vec<Fault>,
    omitted: usize,
}

impl Report {
    pub fn add(&mut self, offset: usize, cause: impl fmt::Display) {
        if self.faults.len() < MAX_PROBLEMS {
            self.faults.push(Fault::new(offset, cause));
        } else {
            self.omitted += 1;
        }
    }

    /// Reports a name that is not among `known`, and suggests the nearest.
    pub fn unknown<S: AsRef<str>>(
        &mut self,
        offset: usize,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        let nearest = if self.faults.len() < MAX_PROBLEMS { nearest(name, known) } else { None };
        let hint = nearest.map(|nearest| format!("; did you mean `{}`?", nearest.as_ref())).unwrap_or_default();
        self.add(offset, format_args!("unknown {what} `{name}`{hint}"));
    }

    /// Reports a group that lies inside too many others.
    pub fn is_too_deep(&mut self, offset: usize, depth: usize) -> bool {
        if depth > MAX_GROUP_DEPTH {
            self.add(offset, format_args!("groups are nested more than {MAX_GROUP_DEPTH} deep"));
        }
        depth > MAX_GROUP_DEPTH
    }

    pub fn finish<T>(self, file: &str, text: &str, value: T) -> Result<T, OpenError> {
        if self.faults.is_empty() { Ok(value) } else { Err(self.into_error(file, text)) }
    }

    fn into_error(mut self, file: &str, text: &str) -> OpenError {
        self.faults.sort_by_key(|fault| fault.offset);
        let problem = |Fault { offset, cause }| Problem { place: Some(Place::of(text, offset)), cause };
        OpenError { file: file.into(), problems: self.faults.into_iter().map(problem).collect(), omitted: self.omitted }
    }
}

fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    // Edit distance is quadratic, and a name this long is no typing slip.
    if name.len() > 200 {
        return None;
    }
    let name = name.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&name, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= name.len().div_ceil(3))
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}
