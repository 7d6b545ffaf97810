//! ListFile.

use std::time::Instant;

use millrace_api::{Directory, prelude::*};
use millrace_services::RecordWriterFactory;
use rustix::fs::{Access, access};

use crate::{
    listing::{Complaints, Filter, Tracking, record, send_records},
    local::{Describer, Facts, Found, Pace, Scan},
};

/// A large listing commits in parts, so that the next processor can start.
const FLOW_FILES_PER_COMMIT: usize = 1024;

/// Makes an empty FlowFile for each new or changed file in a folder, oldest first, for FetchFile to fill.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.ListFile",
    source,
    serial,
    tags("files", "local", "list", "ingest"),
    schedule = "1 min",
    no_effect(
        "Maximum Number of Files to Track" = "Timing a listing keeps nothing for each file.",
        "Entity Tracking Node Identifier" = "Each node remembers its own listings."
    ),
    writes(
        "filename" = "The file's name.",
        "path" = "Its folder, counted from the input directory, as in `a/b/`. It is `./` for the input directory itself.",
        "absolute.path" = "Its folder in full, with a slash at the end.",
        "file.size" = "Its size in bytes.",
        "file.lastModifiedTime" = "When it last changed, as in `2026-03-14T09:30:00+0100`.",
        "file.creationTime" = "When it was made.",
        "file.lastAccessTime" = "When it was last read.",
        "file.owner" = "The user that owns it.",
        "file.group" = "The group that owns it.",
        "file.permissions" = "Its permissions, as in `rw-r--r--`.",
        "record.count" = "With a Record Writer, the number of files. It and `mime.type` are then the only attributes."
    )
)]
pub struct ListFile {
    /// The folder to list.
    #[property("Input Directory", touches = Touch::Path)]
    directory: Env<Directory>,

    #[property(flatten)]
    tracking: Tracking,

    /// Makes one FlowFile for each listing, with a record for each file: `filename`, `path` (the folder in full),
    /// `directory` (false), `size`, `lastModified`, and `permissions`, `owner` and `group`, which are null.
    #[property("Record Writer")]
    record_writer: Option<Service<dyn RecordWriterFactory>>,

    /// Whether other nodes see the same folder. It has no effect on a single node.
    #[property("Input Directory Location", default = "Local")]
    _location: Location,

    #[property(flatten)]
    filter: Filter,

    /// Whether to write the owner, the group, the permissions and the times of creation and last access.
    #[property("Include File Attributes", default = "true")]
    with_details: bool,

    /// Whether to log, at the debug level, how long each listing took.
    #[property("Track Performance", default = "false")]
    track_performance: bool,

    /// Looking at one file for longer than this gives a warning.
    #[property("Max Disk Operation Time", default = "10 secs")]
    file_patience: Env<Duration>,

    /// Listing one folder for longer than this gives a warning.
    #[property("Max Directory Listing Time", default = "3 mins")]
    folder_patience: Env<Duration>,

    #[property(flatten)]
    describer: Describer,

    #[state]
    complaints: Complaints,
}

#[derive(Choice, Clone)]
enum Location {
    /// Each node has its own.
    Local,
    /// All nodes share it.
    Remote,
}

impl Processor for ListFile {
    type Route = Success;

    fn check(&self, problems: &mut Problems) {
        self.filter.check(problems);
    }

    fn source(&self) -> Source {
        self.tracking.source()
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let (began, handle) = (Instant::now(), session.handle());
        let directory = self.directory.eval(session.clock()).map_err(Error::unavailable)?;
        let pace = Pace { file: *self.file_patience.get(), folder: *self.folder_patience.get() };
        let (mut listing, mut count, mut unreadable) = (self.tracking.begin(session), 0, Vec::new());
        let complete =
            Scan::new(&self.filter, &mut self.complaints, handle, Some(pace)).run(&directory, |found, facts| {
                count += 1;
                let (place, name) = (found.place.clone(), found.name.clone());
                listing.offer(&place.absolute, &name, facts.size, facts.modified, || {
                    let refusal = access(found.to_string(), Access::READ_OK).err();
                    unreadable.extend(refusal.map(|error| format!("passing over \"{found}\": {error}")));
                    refusal.is_none().then_some((found, facts))
                });
            })?;
        unreadable.into_iter().for_each(|message| self.complaints.warn(handle, message));
        if self.track_performance {
            handle.log(Level::Debug, format_args!("found {count} files in {:.1?}", began.elapsed()));
        }
        let any = match &self.record_writer {
            Some(format) => listing.finish(session, complete, usize::MAX, |files, session| {
                let records =
                    files.map(|(found, facts)| record(&found.place.absolute, &found.name, facts.size, facts.modified));
                send_records(records, &*format.get()?, session)
            }),
            None => listing.finish(session, complete, FLOW_FILES_PER_COMMIT, |files, session| {
                files.for_each(|(found, facts)| self.send(found, facts, session));
                Ok(())
            }),
        }?;
        Ok(if any { Next::Ready } else { Next::Yield })
    }
}

impl ListFile {
    fn send(&mut self, found: &Found, facts: &Facts, cx: &mut Context) {
        let mut file = cx.create();
        self.describer.basics(&mut file, found, facts, "./");
        file.set_number("file.size", facts.size);
        if self.with_details {
            self.describer.details(&mut file, facts);
        }
        cx.transfer(file, Success);
    }
}
