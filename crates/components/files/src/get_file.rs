//! GetFile.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind},
    num::NonZeroUsize,
    path::Path,
};

use jiff::Timestamp;
use millrace_api::{Directory, Millis, prelude::*};
use rustix::fs::{Access, access};

use crate::{
    disposal::{Disposable, Disposal},
    intake::BYTES_PER_COMMIT,
    listing::{Complaints, Filter, Fingerprint, Ledger},
    local::{Describer, Facts, Found, LastFolder, Original, Scan, uri},
};

/// Reading waits when this many files, or bytes, are neither durable nor deleted yet.
const FILES_AHEAD: usize = 400;
const BYTES_AHEAD: u64 = 256 << 20;
/// A trigger leaves deletions unfinished only if at least this many files are still to be read.
const LONG_BACKLOG: usize = 32;

/// Moves the files of a folder into the flow, oldest first. A file is deleted only once its FlowFile is safely on disk,
/// and only if it has not changed since it was read.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.GetFile",
    source,
    serial,
    tags("files", "local", "ingest"),
    writes(
        "filename" = "The file's name.",
        "path" = "Its folder, counted from the input directory, as in `a/b/`. It is `/` for the input directory itself.",
        "absolute.path" = "Its folder in full, with a slash at the end.",
        "file.lastModifiedTime" = "When it last changed, as in `2026-03-14T09:30:00+0100`.",
        "file.creationTime" = "When it was made.",
        "file.lastAccessTime" = "When it was last read.",
        "file.owner" = "The user that owns it.",
        "file.group" = "The group that owns it.",
        "file.permissions" = "Its permissions, as in `rw-r--r--`."
    )
)]
pub struct GetFile {
    /// The folder to take files from.
    #[property("Input Directory", touches = Touch::Path)]
    directory: Env<Directory>,

    #[property(flatten)]
    filter: Filter,

    /// The most files to take in one trigger.
    #[property("Batch Size", default = "10")]
    batch_size: NonZeroUsize,

    /// Whether to leave files in place, so that every scan takes them again.
    #[property("Keep Source File", default = "false")]
    keep_source: bool,

    /// The least time between two scans of the folder.
    #[property("Polling Interval", default = "30 sec")]
    interval: Duration,

    #[property(flatten)]
    describer: Describer,

    /// What is left of the last scan, the oldest at the end.
    #[state]
    backlog: Vec<(Timestamp, Found)>,
    /// Oldest first.
    #[state]
    deleting: VecDeque<Deleting>,
    #[state]
    next_scan: Millis,
    #[state]
    complaints: Complaints,
}

/// A file whose content is in the flow. It stays in the ledger until it is deleted, so that neither a crash nor a
/// refusal to delete it makes a second FlowFile.
struct Taken {
    found: Found,
    facts: Facts,
}

impl Disposable for Taken {
    fn dispose(&self, folder: &mut LastFolder) -> io::Result<()> {
        Original::delete(folder.open(&self.found.place.absolute)?, Path::new(&*self.found.name), &self.facts)
    }
}

/// The files of one commit.
struct Deleting {
    disposal: Disposal<Taken>,
    fingerprints: Vec<Fingerprint>,
    bytes: u64,
}

fn fingerprint(found: &Found, facts: &Facts) -> Fingerprint {
    // The time of creation tells a file from an identical one that was given the same inode later.
    let created = facts.created.unwrap_or_default().as_nanosecond();
    let version = [facts.inode.into(), facts.size.into(), facts.modified.as_nanosecond(), created];
    Fingerprint::of(&found.place.absolute, &found.name, &version)
}

impl Processor for GetFile {
    type Route = Success;

    fn check(&self, problems: &mut Problems) {
        self.filter.check(problems);
    }

    fn source(&self) -> Source {
        if self.keep_source { Source::Repeating } else { Source::Polling }
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        if self.backlog.is_empty() && session.now() >= self.next_scan {
            self.catch_up(session, 0, 0).await?;
            let left_behind = self.scan(session)?;
            self.next_scan = session.now().saturating_add_unsigned(self.interval.as_millis() as u64);
            if !left_behind.is_empty() {
                let disposal = Disposal::commit(session, left_behind)?;
                self.finish(disposal, session.handle()).await?;
            }
        }
        let mut room = self.batch_size.get();
        while room > 0 && !self.backlog.is_empty() {
            let taken = self.take(session, room);
            room -= taken.len();
            if self.keep_source {
                session.commit_now()?;
            } else if !taken.is_empty() {
                let fingerprints: Vec<_> = taken.iter().map(|file| fingerprint(&file.found, &file.facts)).collect();
                Ledger::add(session, &fingerprints);
                let bytes = taken.iter().map(|file| file.facts.size).sum();
                self.deleting.push_back(Deleting { disposal: Disposal::commit(session, taken)?, fingerprints, bytes });
                self.catch_up(session, FILES_AHEAD, BYTES_AHEAD).await?;
            }
            if session.handle().is_back_pressured() {
                break;
            }
        }
        if self.backlog.len() < LONG_BACKLOG {
            self.catch_up(session, 0, 0).await?;
        }
        let wait = Duration::from_millis(self.next_scan.saturating_sub(session.now()).max(0) as u64);
        Ok(match (self.backlog.is_empty(), wait.is_zero()) {
            (false, _) => Next::After(Duration::ZERO),
            (true, false) => Next::After(wait),
            (true, true) => Next::Ready,
        })
    }

    async fn stop(&mut self) {
        // The next scan tidies the ledger, and reports what remains.
        for deleting in std::mem::take(&mut self.deleting) {
            deleting.disposal.finish().await.ok();
        }
    }
}

impl GetFile {
    /// Fills the backlog, and returns the files that were taken before and are still there.
    fn scan(&mut self, session: &mut Session) -> Result<Vec<Taken>> {
        let directory = self.directory.eval(session.clock()).map_err(Error::unavailable)?;
        let mut ledger = if self.keep_source { Ledger::default() } else { Ledger::load(session) };
        let (mut new, mut left_behind) = (Vec::new(), Vec::new());
        let scan = Scan::new(&self.filter, &mut self.complaints, session.handle(), None);
        let complete = scan.run(&directory, |found, facts| {
            if !ledger.is_empty() && ledger.meet(fingerprint(&found, &facts)) {
                left_behind.push(Taken { found, facts });
            } else if !(self.filter.selects_folders() && found.place.relative().is_empty()) {
                new.push((facts.modified, found));
            }
        })?;
        if complete {
            ledger.forget_missing(session);
        }
        if !self.keep_source {
            self.drop_undeletable(&mut new, session.handle());
        }
        new.sort_unstable_by(|a, b| b.cmp(a));
        self.backlog = new;
        Ok(left_behind)
    }

    /// Leaves out the files of folders that cannot be written to. A folder's files are next to each other.
    fn drop_undeletable(&mut self, files: &mut Vec<(Timestamp, Found)>, handle: &Handle) {
        let (mut folder, mut writable) = (String::new(), false);
        files.retain(|(_, found)| {
            if folder != found.place.absolute {
                folder.clone_from(&found.place.absolute);
                let refusal = access(&folder, Access::WRITE_OK).err();
                writable = refusal.is_none();
                if let Some(error) = refusal {
                    let message = format_args!("passing over {folder:?}, as files cannot be deleted from it: {error}");
                    self.complaints.warn(handle, message);
                }
            }
            writable
        });
    }

    /// Makes FlowFiles from the backlog, until there is enough for one commit.
    fn take(&mut self, session: &mut Session, most: usize) -> Vec<Taken> {
        let (mut taken, mut bytes, mut folder) = (Vec::new(), 0, LastFolder::default());
        while taken.len() < most && bytes < BYTES_PER_COMMIT && !session.is_full() {
            let Some((_, found)) = self.backlog.pop() else { break };
            match self.take_file(session, &mut folder, &found) {
                Ok(Some(facts)) => {
                    bytes += facts.size;
                    taken.push(Taken { found, facts });
                }
                Ok(None) => {}
                Err(error) => self.complaints.warn(session.handle(), format_args!("cannot read \"{found}\": {error}")),
            }
        }
        taken
    }

    /// `None` if the file has gone or is still being written.
    fn take_file(&mut self, session: &mut Session, folder: &mut LastFolder, found: &Found) -> Result<Option<Facts>> {
        let name = Path::new(&*found.name);
        let opened = folder.open(&found.place.absolute).and_then(|folder| Ok((Original::open(folder, name)?, folder)));
        let (mut original, folder) = match opened {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        if !self.filter.accepts_file(original.facts.size, original.facts.modified, session.clock().now()) {
            return Ok(None);
        }
        let content = if self.keep_source { original.read(session)? } else { original.take(folder, name, session)? };
        if !self.keep_source && original.has_changed(&content)? {
            bail!("it is still being written, so it is left for a later scan");
        }
        session.count_as_copied(content.len(), 0);
        let mut file = session.create();
        file.set_content(content);
        self.describer.basics(&mut file, found, &original.facts, "/");
        self.describer.details(&mut file, &original.facts);
        session.received(&file, uri(&[&found.place.absolute, &found.name]));
        session.transfer(file, Success);
        Ok(Some(original.facts))
    }

    /// Waits until no more than this much is left to delete, and takes what was deleted out of the ledger.
    async fn catch_up(&mut self, session: &mut Session, files: usize, bytes: u64) -> Result<()> {
        while (self.deleting.iter().map(|commit| commit.fingerprints.len()).sum::<usize>() > files
            || self.deleting.iter().map(|commit| commit.bytes).sum::<u64>() > bytes)
            && let Some(oldest) = self.deleting.pop_front()
        {
            let remaining = self.finish(oldest.disposal, session.handle()).await?;
            Ledger::remove(session, &oldest.fingerprints);
            Ledger::add(session, &remaining);
        }
        Ok(())
    }

    /// Returns the files that could not be deleted.
    async fn finish(&mut self, disposal: Disposal<Taken>, handle: &Handle) -> Result<Vec<Fingerprint>> {
        let report = |(Taken { found, facts }, error)| {
            self.complaints.warn(handle, format_args!("\"{found}\" was taken, but is not deleted: {error}"));
            fingerprint(&found, &facts)
        };
        Ok(disposal.finish().await?.into_iter().map(report).collect())
    }
}
