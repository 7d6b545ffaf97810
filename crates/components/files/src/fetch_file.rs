//! FetchFile.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use foldhash::HashSet;
use millrace_api::prelude::*;
use rustix::fs::{Access, CWD, access};
use uuid::Uuid;

use crate::{
    disposal::{Disposable, Disposal},
    intake::{BYTES_PER_COMMIT, Intake},
    local::{Facts, LastFolder, Original, uri},
    path_expression::PathExpr,
};

/// Replaces a FlowFile's content with that of a file. The file is moved or deleted only once the FlowFile is safely on
/// disk, and only if it has not changed since it was read.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.FetchFile", tags("files", "local", "fetch", "ingest"))]
pub struct FetchFile {
    /// The file to read. An attribute cannot supply a `..`.
    #[property("File to Fetch", default = "${absolute.path}/${filename}")]
    path: PathExpr,

    /// What becomes of the file afterwards. If that fails there is a warning, and the FlowFile goes on.
    #[property("Completion Strategy", default = "None")]
    completion: Completion,

    /// How to log a file that does not exist.
    #[property("File not Found Log Level", default = "ERROR")]
    not_found_level: LogLevel,

    /// How to log a file that may not be read.
    #[property("Permission Denied Log Level", default = "ERROR")]
    denied_level: LogLevel,

    #[state]
    intake: Intake,
}

#[derive(Choice)]
enum Completion {
    /// It stays.
    None,
    /// It moves to another folder.
    #[choice("Move File")]
    Move(Archive),
    /// It is deleted.
    #[choice("Delete File")]
    Delete,
}

#[derive(Properties)]
struct Archive {
    /// The folder to move the file to. It is created if it is missing.
    #[property("Move Destination Directory")]
    folder: PathExpr,

    /// What to do if that folder has a file of the same name.
    #[property("Move Conflict Strategy", default = "Rename")]
    conflict: Conflict,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Conflict {
    /// The moved file gets a random UUID before its extension.
    Rename,
    /// The moved file takes the other's place.
    #[choice("Replace File")]
    Replace,
    /// The fetched file is deleted, not moved.
    #[choice("Keep Existing")]
    KeepExisting,
    /// Nothing is fetched, and the FlowFile goes to `failure`.
    Fail,
}

#[derive(Choice, Clone, Copy)]
enum LogLevel {
    /// At the trace level.
    #[choice("TRACE")]
    Trace,
    /// At the debug level.
    #[choice("DEBUG")]
    Debug,
    /// As information.
    #[choice("INFO")]
    Info,
    /// As a warning.
    #[choice("WARN")]
    Warn,
    /// As an error.
    #[choice("ERROR")]
    Error,
    /// The same as `ERROR`.
    #[choice("FATAL")]
    Fatal,
    /// Not at all.
    #[choice("NONE")]
    None,
}

impl LogLevel {
    fn level(self) -> Option<Level> {
        Some(match self {
            Self::Trace => Level::Trace,
            Self::Debug => Level::Debug,
            Self::Info => Level::Info,
            Self::Warn => Level::Warn,
            Self::Error | Self::Fatal => Level::Error,
            Self::None => return None,
        })
    }
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles that now hold the file's content.
    Success,
    /// The file does not exist.
    #[route("not.found", penalize, announces_route)]
    NotFound,
    /// The file may not be read.
    #[route("permission.denied", penalize, announces_route)]
    Denied,
    /// Any other reason why the file was not fetched.
    #[route(failure, penalize)]
    Failure,
}

/// A file that is to be moved or deleted after the commit.
struct Fetched {
    path: PathBuf,
    facts: Facts,
    destination: Option<Destination>,
}

struct Destination {
    folder: PathBuf,
    name: String,
    conflict: Conflict,
}

/// What one commit has fetched.
#[derive(Default)]
struct Round {
    fetched: Vec<Fetched>,
    /// The paths that completion will vacate or fill.
    claimed: HashSet<PathBuf>,
    bytes: u64,
}

impl Processor for FetchFile {
    type Route = Route;

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        self.intake.fill(session).await?;
        let mut round = Round::default();
        while round.bytes < BYTES_PER_COMMIT && !session.is_full() {
            let Some(mut file) = self.intake.next(session)? else { break };
            match self.fetch(&mut file, &mut round, session) {
                Ok(Some(route)) => session.transfer(file, route),
                Ok(None) => {
                    self.intake.put_back(session, file);
                    break;
                }
                Err(error) => session.fail(file, error),
            }
        }
        if !round.fetched.is_empty() {
            for (Fetched { path, .. }, error) in Disposal::commit(session, round.fetched)?.finish().await? {
                session.handle().warn(format_args!("{path:?} was fetched, but stays where it is: {error}"));
            }
        }
        Ok(self.intake.next_trigger())
    }
}

impl FetchFile {
    /// `None` if the outcome depends on a move or deletion that this round has yet to make.
    fn fetch(&self, file: &mut FlowFile, round: &mut Round, cx: &mut Context) -> Result<Option<Route>> {
        let path = std::path::absolute(&*self.path.eval(file).context("'File to Fetch'")?)?;
        if round.claimed.contains(&path) {
            return Ok(None);
        }
        let cannot_fetch = || format!("cannot fetch {path:?}");
        let mut original = match Original::open(CWD, &path) {
            Ok(original) => original,
            Err(error) => {
                let (route, level) = match error.kind() {
                    ErrorKind::NotFound | ErrorKind::NotADirectory => (Route::NotFound, self.not_found_level),
                    ErrorKind::PermissionDenied if path.exists() => (Route::Denied, self.denied_level),
                    _ => return Err(error).with_context(cannot_fetch),
                };
                if let Some(level) = level.level() {
                    cx.log(level, file, format_args!("{}: {error}", cannot_fetch()));
                }
                return Ok(Some(route));
            }
        };
        let destination = match &self.completion {
            Completion::Move(archive) => Some(archive.prepare(&path, file).with_context(cannot_fetch)?),
            Completion::None | Completion::Delete => None,
        };
        if let Some(Destination { folder, name, conflict }) = &destination {
            let target = folder.join(name);
            if round.claimed.contains(&target) {
                return Ok(None);
            }
            if *conflict == Conflict::Fail && target.symlink_metadata().is_ok() {
                bail!("{}: it is to be moved to {target:?}, which exists", cannot_fetch());
            }
            round.claimed.insert(target);
        }
        let content = match self.completion {
            Completion::Delete => original.take(CWD, &path, cx),
            Completion::None | Completion::Move(_) => original.read(cx),
        };
        file.set_content(content.with_context(cannot_fetch)?);
        cx.fetched(file, uri(&[&path.to_string_lossy()]));
        round.bytes += file.content().len();
        if !matches!(self.completion, Completion::None) {
            round.claimed.insert(path.clone());
            round.fetched.push(Fetched { path, facts: original.facts, destination });
        }
        Ok(Some(Route::Success))
    }
}

impl Archive {
    /// Makes sure of the folder now, while the FlowFile can still go to `failure`.
    fn prepare(&self, source: &Path, file: &FlowFile) -> Result<Destination> {
        let folder = std::path::absolute(&*self.folder.destination(file).context("'Move Destination Directory'")?)?;
        let usable = || Ok::<_, io::Error>(access(folder.join("."), Access::WRITE_OK)?);
        usable()
            .or_else(|_| std::fs::create_dir_all(&folder).and_then(|()| usable()))
            .with_context(|| format!("it cannot be moved to {folder:?}"))?;
        let name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Destination { folder, name, conflict: self.conflict })
    }
}

impl Disposable for Fetched {
    fn dispose(&self, last: &mut LastFolder) -> io::Result<()> {
        let delete = || Original::delete(CWD, &self.path, &self.facts);
        let Some(Destination { folder, name, conflict }) = &self.destination else { return delete() };
        let folder = last.open(folder)?;
        let archive = |name, replace| Original::archive(&self.path, &self.facts, folder, name, replace);
        match (archive(name, *conflict == Conflict::Replace), conflict) {
            (Err(error), Conflict::KeepExisting) if error.kind() == ErrorKind::AlreadyExists => delete(),
            (Err(error), Conflict::Rename) if error.kind() == ErrorKind::AlreadyExists => {
                let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
                archive(&format!("{stem}-{}{extension}", Uuid::new_v4()), false)
            }
            (result, _) => result,
        }
    }
}
