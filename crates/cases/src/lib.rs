//! Runs expression cases, component cases and flow tests. `docs/testing.md` gives their format.
//!
//! Components run on the real engine, with a simulated disk and a clock that moves only when a test says so.

mod compare;
mod component;
mod exact_json;
mod expression;
mod files;
mod flow;
mod format;
mod record;
mod rig;
mod sandbox;

use std::{
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use millrace_api::host::panic_message;
use millrace_engine::{Overrides, Registry};
use millrace_flow::YamlDocument;
use serde::de::IgnoredAny;
use walkdir::WalkDir;

use crate::format::{Case, CaseFile, Kind};
pub use crate::{
    files::{read_text, read_yaml},
    record::Recording,
};

/// One file of cases.
pub struct Suite {
    pub path: PathBuf,
    document: YamlDocument,
    file: CaseFile,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub registry: &'a Registry,
    /// Only the cases whose names contain this are run.
    pub filter: &'a str,
    /// For flow tests, which may override them.
    pub parameters: &'a Overrides,
    /// Opens the `enc{...}` values of the flows under test.
    pub nifi_key: Option<&'a str>,
}

/// How one case went.
pub struct Verdict {
    pub name: String,
    pub line: u64,
    /// Empty if it passed. Each may have several lines.
    pub differences: Vec<String>,
}

impl Suite {
    /// The file at `path`, or every file of cases under it, in the order of their names.
    pub fn find(path: &Path) -> impl Iterator<Item = Result<Self>> {
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let visible =
            entries.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'));
        visible.filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) if entry.depth() == 0 => Some(Self::open(entry.path())),
            Ok(entry) => holds_cases(entry.path()).then(|| Self::open(entry.path())),
            Err(error) => Some(Err(match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => anyhow!("{}: {cause}", path.display()),
                _ => error.into(),
            })),
        })
    }

    fn open(path: &Path) -> Result<Self> {
        let (document, file) = files::read_document(path)?;
        Ok(Self { path: path.into(), document, file })
    }

    /// Runs one case for each call of `next`.
    pub fn run<'a>(&'a self, options: Options<'a>) -> impl Iterator<Item = Verdict> {
        self.file.cases.iter().enumerate().filter_map(move |(index, placed)| {
            let case = &placed.value;
            let name = case.name.as_ref().or(case.expression.as_ref());
            let name = name.cloned().unwrap_or_else(|| format!("case {}", index + 1));
            name.contains(options.filter).then(|| {
                let result = panic::catch_unwind(AssertUnwindSafe(|| self.run_case(index, case, options)));
                let result = result.unwrap_or_else(|panic| Err(anyhow!("panic: {}", panic_message(&*panic))));
                let differences = result.unwrap_or_else(|error| vec![format!("{error:#}")]);
                Verdict { name, line: placed.referenced.line(), differences }
            })
        })
    }

    fn run_case(&self, index: usize, case: &Case, options: Options<'_>) -> Result<Vec<String>> {
        match case.kind()? {
            Kind::Expression => expression::run(case, self.file.nifi),
            Kind::Component => component::run(case, self.file.nifi, options.registry),
            Kind::Flow => flow::run(case, flow::open(self, index, options)?, options),
        }
    }
}

/// Flows and parameter files lie beside tests. A file that cannot be read counts, so that its fault is reported.
fn holds_cases(path: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Outline {
        cases: Option<IgnoredAny>,
        nifi: Option<IgnoredAny>,
    }
    let has_extension = |path: &Path, wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
    let has_cases = || read_yaml::<Outline>(path).map_or(true, |file| file.cases.is_some() || file.nifi.is_some());
    (has_extension(path, "yaml") || has_extension(path, "yml"))
        && (has_extension(&path.with_extension(""), "test") || has_cases())
}
