//! PutFile.

use std::{
    ffi::OsString,
    fs::{DirBuilder, File},
    io::{self, ErrorKind},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use foldhash::HashSet;
use millrace_api::prelude::*;

use crate::{
    intake::{BYTES_PER_COMMIT, Intake},
    local::{Folder, Original, Outbox, Stamps, Temporary, is_temporary, sweep, uri},
    path_expression::PathExpr,
};

/// The most folders that a batch keeps open.
const FOLDERS_PER_BATCH: usize = 64;
/// The most folders that are searched for abandoned temporary files after a start.
const FOLDERS_TO_SWEEP: usize = 1024;
/// For content beyond this size, looking for a conflict first is cheaper than writing in vain.
const WORTH_A_LOOK: u64 = 64 * 1024;

/// Writes each FlowFile's content to the file that its `filename` names. The file appears whole, and is safely on disk
/// before the FlowFile moves on. A `filename` with a folder in it goes to `failure`.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.PutFile", effect, tags("files", "local", "put", "archive"))]
pub struct PutFile {
    /// The folder to write to. An attribute cannot supply a `..`, and a leading `${path}` cannot start at the root.
    #[property("Directory")]
    directory: PathExpr,

    /// What to do if the folder has a file of that name. The same FlowFile's own file, found again after a crash, is no
    /// conflict.
    #[property("Conflict Resolution Strategy", default = "fail")]
    conflict: Conflict,

    /// Whether to create a missing folder. If not, the FlowFile goes to `failure`.
    #[property("Create Missing Directories", default = "true")]
    create_folders: bool,

    /// A FlowFile goes to `failure` if the folder already has this many other entries.
    #[property("Maximum File Count")]
    maximum_count: Option<i32>,

    #[property(flatten)]
    stamps: Stamps,

    #[state]
    intake: Intake,
    #[state]
    swept: HashSet<PathBuf>,
    /// FlowFiles with lower ids may have been delivered by a commit that failed.
    #[shared]
    doubted_below: Arc<AtomicU64>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Conflict {
    /// The new file takes its place in one step.
    #[choice("replace")]
    Replace,
    /// Nothing is written, and the FlowFile goes to `success`.
    #[choice("ignore")]
    Ignore,
    /// The FlowFile goes to `failure`.
    #[choice("fail")]
    Fail,
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles that were written.
    Success,
    /// FlowFiles that could not be written.
    #[route(failure, penalize)]
    Failure,
}

/// A folder that the batch writes to.
struct Destination {
    /// As the property gave it.
    given: String,
    folder: Rc<Folder>,
    /// Its entries, if their number is limited. Counting stops just past the limit.
    entries: Option<HashSet<OsString>>,
}

struct Batch {
    outbox: Outbox,
    destinations: Vec<Destination>,
}

/// One FlowFile's way to its file.
struct Delivery {
    destination: usize,
    name: String,
    /// Absent if the name was found to be in use.
    written: Option<Temporary<Rc<Folder>>>,
    ignored: bool,
}

impl Batch {
    /// Takes a delivery one step further, unless it has failed.
    fn advance(&self, outcome: &mut Result<Delivery>, step: impl FnOnce(&mut Delivery, &Folder) -> Result<()>) {
        let Ok(delivery) = outcome else { return };
        let folder = &self.destinations[delivery.destination].folder;
        if let Err(error) = step(delivery, folder) {
            *outcome = Err(error.context(cannot_write(folder, &delivery.name)));
        }
    }
}

impl Processor for PutFile {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        self.stamps.check(problems);
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let count = self.intake.fill(session).await?;
        let highest_id = self.deliver(session, count)?;
        session.commit_now().inspect_err(|_| _ = self.doubted_below.fetch_max(highest_id + 1, Ordering::Relaxed))?;
        Ok(self.intake.next_trigger())
    }
}

impl PutFile {
    /// Delivers one commit's worth of the `count` FlowFiles at hand, and returns the highest id among them.
    fn deliver(&mut self, session: &mut Session, count: usize) -> Result<u64> {
        let mut batch = Batch { outbox: Outbox::new(count), destinations: Vec::new() };
        let (mut deliveries, mut bytes) = (Vec::with_capacity(count), 0);
        while bytes < BYTES_PER_COMMIT && batch.destinations.len() < FOLDERS_PER_BATCH {
            let Some(file) = self.intake.next(session)? else { break };
            bytes += file.content().len();
            match self.write(&file, &mut batch, session) {
                Err(error) if session.has_store_fault() => session.fail(file, error),
                // Other failures wait, so that they keep their order among the conflicts.
                outcome => deliveries.push((file, outcome)),
            }
        }

        let highest_id = deliveries.iter().map(|(file, _)| file.id()).max().unwrap_or_default();
        let contents_synced = batch.outbox.sync();
        for (file, outcome) in &mut deliveries {
            batch.advance(outcome, |delivery, folder| {
                contents_synced.as_ref()?;
                self.publish(file, delivery, folder, session)
            });
        }

        let names_synced: Vec<_> = batch.destinations.iter().map(|destination| destination.folder.sync()).collect();
        for (file, mut outcome) in deliveries {
            batch.advance(&mut outcome, |delivery, folder| {
                names_synced[delivery.destination].as_ref()?;
                if !delivery.ignored {
                    let folder = folder.path().to_string_lossy();
                    session.sent(&file, uri(&[folder.trim_end_matches('/'), "/", &delivery.name]));
                }
                Ok(())
            });
            match outcome {
                Ok(_) => session.transfer(file, Route::Success),
                Err(error) => session.fail(file, error),
            }
        }
        Ok(highest_id)
    }

    fn may_be_repeat(&self, file: &FlowFile, cx: &Context) -> bool {
        cx.is_recovered(file) || file.id() < self.doubted_below.load(Ordering::Relaxed)
    }

    /// Writes the content under a hidden name.
    fn write(&mut self, file: &FlowFile, batch: &mut Batch, cx: &mut Context) -> Result<Delivery> {
        let name = plain_name(file)?;
        let index = self.destination(file, batch, cx)?;
        let Destination { folder, entries, .. } = &mut batch.destinations[index];
        if self.may_be_repeat(file, cx) {
            Temporary::discard(&**folder, file.uuid());
        }
        if let (Some(entries), Some(most)) = (&entries, self.maximum_count) {
            let others = entries.len() - usize::from(entries.contains(Path::new(&name).as_os_str()));
            if others as i64 >= most.into() {
                bail!("{}: the folder has its Maximum File Count of {most}", cannot_write(folder, &name));
            }
        }
        let look_first = match self.conflict {
            Conflict::Replace => false,
            Conflict::Ignore => true,
            Conflict::Fail => file.content().len() > WORTH_A_LOOK,
        };
        if look_first && folder.has(&name) {
            return Ok(Delivery { destination: index, name, written: None, ignored: false });
        }
        let written = self.fill(file, folder, &mut batch.outbox, cx).with_context(|| cannot_write(folder, &name))?;
        if let Some(entries) = entries {
            entries.insert(name.as_str().into());
        }
        Ok(Delivery { destination: index, name, written: Some(written), ignored: false })
    }

    fn fill(
        &self,
        file: &FlowFile,
        folder: &Rc<Folder>,
        outbox: &mut Outbox,
        cx: &mut Context,
    ) -> Result<Temporary<Rc<Folder>>> {
        let (temporary, target) = Temporary::create(folder.clone(), file.uuid(), self.stamps.is_private(file)?)?;
        Outbox::write(&target, file.content(), cx)?;
        self.stamps.set_all(&target, file, cx)?;
        outbox.sync_soon(folder, &target, file.content().len())?;
        Ok(temporary)
    }

    /// Gives the file its name, or settles the conflict.
    fn publish(&self, file: &FlowFile, delivery: &mut Delivery, folder: &Folder, cx: &mut Context) -> Result<()> {
        if let Some(written) = delivery.written.take() {
            match written.publish(&delivery.name, self.conflict == Conflict::Replace) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                published => return Ok(published?),
            }
        }
        let existing = self.may_be_repeat(file, cx).then(|| Original::open(folder, delivery.name.as_ref()));
        if existing.and_then(Result::ok).is_some_and(|existing| existing.equals(file.content(), cx)) {
            return Ok(());
        }
        delivery.ignored = self.conflict == Conflict::Ignore;
        if !delivery.ignored {
            bail!("it exists, and the Conflict Resolution Strategy is 'fail'");
        }
        Ok(())
    }

    /// The index of the FlowFile's folder in the batch.
    fn destination(&mut self, file: &FlowFile, batch: &mut Batch, cx: &Context) -> Result<usize> {
        let given = self.directory.destination(file).context("'Directory'")?;
        if let Some(index) = batch.destinations.iter().rposition(|known| known.given == given) {
            return Ok(index);
        }
        let given = given.into_owned();
        let destination = self.open(&given, file, cx);
        batch.destinations.push(destination.with_context(|| format!("cannot write to the folder {given:?}"))?);
        Ok(batch.destinations.len() - 1)
    }

    fn open(&mut self, given: &str, file: &FlowFile, cx: &Context) -> Result<Destination> {
        let path = std::path::absolute(given)?;
        let folder = match Folder::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound && self.create_folders => {
                self.create(&path, file, cx)?;
                Folder::open(&path)?
            }
            opened => opened?,
        };
        if folder.is_readable()
            && self.swept.len() < FOLDERS_TO_SWEEP
            && self.swept.insert(path.clone())
            && let Err(error) = sweep(&folder, cx.clock().now())
        {
            cx.handle().warn(format_args!("cannot clear old temporary files from {path:?}: {error}"));
        }
        let entries = self.maximum_count.map(|most| entries(&path, most.max(0) as usize + 1)).transpose()?;
        Ok(Destination { given: given.into(), folder: folder.into(), entries })
    }

    /// Creates a folder and those above it, durably.
    fn create(&self, path: &Path, file: &FlowFile, cx: &Context) -> Result<()> {
        let missing: Vec<_> = path.ancestors().take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            match DirBuilder::new().mode(self.stamps.folder_mode(file)?).create(folder) {
                // Another task was quicker.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => created
                    .map_err(Error::from)
                    .and_then(|()| self.stamps.set_ownership(&File::open(folder)?, file, cx))?,
            }
            Folder::open(folder.parent().unwrap_or(folder))?.sync()?;
        }
        Ok(())
    }
}

fn plain_name(file: &FlowFile) -> Result<String> {
    let given = file.get("filename").context("the FlowFile has no 'filename'")?;
    let name = given.trim_start_matches("./");
    if matches!(name, "" | "." | "..") || name.contains(['/', '\0']) {
        bail!("the 'filename' {given:?} is not the plain name of a file; a folder belongs in the Directory property");
    }
    Ok(name.into())
}

fn cannot_write(folder: &Folder, name: &str) -> String {
    format!("cannot write {:?}", folder.path().join(name))
}

fn entries(folder: &Path, most: usize) -> io::Result<HashSet<OsString>> {
    let names = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let is_ours = |name: &OsString| name.to_str().is_some_and(is_temporary);
    names.filter(|name| !name.as_ref().is_ok_and(is_ours)).take(most).collect()
}
