//! Finding the files of a folder tree that pass a filter.

use std::{
    collections::VecDeque,
    fmt::Display,
    fs::{self, DirEntry},
    io::{self, ErrorKind},
    os::unix::fs::MetadataExt,
    path::Path,
    sync::Arc,
    time::Instant,
};

use foldhash::HashSet;
use jiff::Timestamp;
use millrace_api::prelude::*;

use super::{Facts, is_temporary};
use crate::listing::{Complaints, Filter};

/// A folder of the tree.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// It ends with a slash.
    pub absolute: String,
    top_length: usize,
}

impl Place {
    /// The path from the top folder, which ends with a slash unless it is empty.
    pub fn relative(&self) -> &str {
        &self.absolute[self.top_length..]
    }
}

/// A regular file, or a link to one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub place: Arc<Place>,
    pub name: Box<str>,
}

impl Display for Found {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.place.absolute, self.name)
    }
}

/// How long the disk may take before that is worth a warning.
#[derive(Clone, Copy)]
pub struct Pace {
    pub file: Duration,
    pub folder: Duration,
}

/// One walk through a tree. It follows links, and enters each folder once however many lead to it.
pub struct Scan<'a> {
    filter: &'a Filter,
    complaints: &'a mut Complaints,
    handle: &'a Handle,
    pace: Option<Pace>,
    now: Timestamp,
    /// Links are at the back, so that a folder goes by its real path if it has one in the tree.
    waiting: VecDeque<Place>,
    entered: HashSet<(u64, u64)>,
    complete: bool,
}

impl<'a> Scan<'a> {
    pub fn new(filter: &'a Filter, complaints: &'a mut Complaints, handle: &'a Handle, pace: Option<Pace>) -> Self {
        complaints.begin_scan();
        let (waiting, entered) = Default::default();
        Self { filter, complaints, handle, pace, now: handle.clock().now(), waiting, entered, complete: true }
    }

    /// Calls `visit` for each file, and says whether none can have been missed. Only trouble with the top folder is an
    /// error: any other is a warning.
    pub fn run(mut self, top: &Path, mut visit: impl FnMut(Found, Facts)) -> Result<bool> {
        let cannot_list = |error| Error::from(error).context(format_args!("cannot list {top:?}")).unavailable();
        // FetchFile refuses an `absolute.path` that has a `..`.
        let climbs = top.components().any(|step| step == std::path::Component::ParentDir);
        let absolute = if climbs { top.canonicalize() } else { std::path::absolute(top) }.map_err(cannot_list)?;
        let absolute = absolute.to_str().with_context(|| format!("the path {absolute:?} is not UTF-8"))?;
        let absolute = format!("{}/", absolute.trim_end_matches('/'));
        self.folder(&Arc::new(Place { top_length: absolute.len(), absolute }), &mut visit).map_err(cannot_list)?;
        while let Some(place) = self.waiting.pop_front().map(Arc::new) {
            if let Err(error) = self.folder(&place, &mut visit) {
                self.pass_over(place.absolute.as_ref(), &error);
            }
        }
        Ok(self.complete)
    }

    fn folder(&mut self, place: &Arc<Place>, visit: &mut impl FnMut(Found, Facts)) -> io::Result<()> {
        let began = Instant::now();
        let metadata = fs::metadata(&place.absolute)?;
        if !self.entered.insert((metadata.dev(), metadata.ino())) {
            return Ok(());
        }
        let wanted = self.filter.accepts_folder(place.relative().trim_end_matches('/')).map_err(undecided)?;
        for entry in fs::read_dir(&place.absolute)? {
            let entry = entry?;
            let timed = self.pace.map(|pace| (Instant::now(), pace.file));
            if let Err(error) = self.entry(place, &entry, wanted, visit) {
                self.pass_over(&entry.path(), &error);
            }
            if let Some((began, _)) = timed.filter(|(began, limit)| began.elapsed() > *limit) {
                self.handle.warn(format_args!("looking at {:?} took {:.1?}", entry.path(), began.elapsed()));
            }
        }
        if self.pace.is_some_and(|pace| began.elapsed() > pace.folder) {
            self.handle.warn(format_args!("listing {:?} took {:.1?}", place.absolute, began.elapsed()));
        }
        Ok(())
    }

    fn entry(
        &mut self,
        place: &Arc<Place>,
        entry: &DirEntry,
        folder_is_wanted: bool,
        visit: &mut impl FnMut(Found, Facts),
    ) -> io::Result<()> {
        let kind = entry.file_type()?;
        let target = kind.is_symlink().then(|| fs::metadata(entry.path())).transpose()?;
        let kind = target.as_ref().map_or(kind, fs::Metadata::file_type);
        let name = entry.file_name();
        let text = || name.to_str().ok_or_else(|| io::Error::new(ErrorKind::InvalidFilename, "its name is not UTF-8"));
        if kind.is_dir() {
            if self.filter.recurse {
                let inner = Place { absolute: format!("{}{}/", place.absolute, text()?), top_length: place.top_length };
                if target.is_some() { self.waiting.push_back(inner) } else { self.waiting.push_front(inner) }
            }
            return Ok(());
        }
        let shown = name.to_string_lossy();
        if !folder_is_wanted || is_temporary(&shown) || !self.filter.accepts_name(&shown).map_err(undecided)? {
            return Ok(());
        }
        if !kind.is_file() {
            return Err(io::Error::new(ErrorKind::InvalidFilename, "it is not a regular file"));
        }
        let facts = Facts::from(&target.map_or_else(|| entry.metadata(), Ok)?);
        if self.filter.accepts_file(facts.size, facts.modified, self.now) {
            visit(Found { place: place.clone(), name: text()?.into() }, facts);
        }
        Ok(())
    }

    fn pass_over(&mut self, path: &Path, error: &io::Error) {
        if error.kind() == ErrorKind::NotFound {
            return;
        }
        // These last, so waiting for a scan without them would keep the state growing for ever.
        let lasting = matches!(error.kind(), ErrorKind::InvalidFilename | ErrorKind::PermissionDenied)
            || error.raw_os_error() == Some(rustix::io::Errno::LOOP.raw_os_error());
        self.complete &= lasting;
        self.complaints.warn(self.handle, format_args!("passing over {path:?}: {error}"));
    }
}

fn undecided(error: Error) -> io::Error {
    io::Error::new(ErrorKind::InvalidFilename, error.to_string())
}
