//! Makes FlowFiles of the entries of an archive.

use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{Child, Split, prelude::*};

use super::Route;

pub struct Entries<'a> {
    pub split: Split,
    pub filter: &'a Regex,
    pub zone: TimeZone,
}

/// What both tar and zip say about a file.
#[derive(Default)]
pub struct Entry<'a> {
    pub name: &'a str,
    /// What follows the folder in `path`. NiFi's differs between the formats.
    pub path_ending: &'a str,
    pub size: i64,
    pub mode: Option<u32>,
    pub modified: Option<Timestamp>,
    pub created: Option<Timestamp>,
    pub accessed: Option<Timestamp>,
    pub changed: Option<Timestamp>,
}

impl Entries<'_> {
    /// Whether the name is that of a file, and passes the filter.
    pub fn wants(&self, name: &str) -> Result<bool> {
        Ok(!name.ends_with('/') && self.filter.find(name)?.is_some())
    }

    pub fn emit<'a>(&'a mut self, entry: &Entry<'_>, content: Content, cx: &'a mut Context) -> Result<Child<'a>> {
        let (path, filename) = locate(entry.name, entry.path_ending)?;
        let index = self.split.count() + 1;
        let mut child = self.split.emit(cx, content, Route::Success);
        child.set("filename", filename).set("path", path);
        child.set_number("fragment.index", index).set_number("file.size", entry.size);
        if let Some(mode) = entry.mode {
            let letter = |(place, letter)| if mode & (0o400_u32 >> place) == 0 { '-' } else { letter };
            child.set("file.permissions", "rwxrwxrwx".char_indices().map(letter).collect::<String>());
        }
        let times = [
            ("file.lastModifiedTime", entry.modified),
            ("file.creationTime", entry.created.or(entry.modified)),
            ("file.lastAccessTime", entry.accessed),
            ("file.lastMetadataChange", entry.changed),
        ];
        for (attribute, time) in times {
            if let Some(time) = time {
                child.set(
                    attribute,
                    time.to_zoned_datetime(self.zone.clone()).strftime("%Y-%m-%dT%H:%M:%S%z").to_string(),
                );
            }
        }
        Ok(child)
    }
}

/// An entry's `path` and `filename`.
fn locate<'a>(name: &'a str, path_ending: &str) -> Result<(String, &'a str)> {
    let (folder, filename) = name.rsplit_once('/').unwrap_or(("", name));
    if matches!(filename, "" | "." | "..") || name.contains('\0') {
        bail!("a file cannot be named {name:?}");
    }
    let steps: Vec<_> = folder.split('/').filter(|step| !step.is_empty()).collect();
    let root = if name.starts_with('/') { "/" } else { "" };
    Ok((if steps.is_empty() { "/".into() } else { [root, &steps.join("/"), path_ending].concat() }, filename))
}
