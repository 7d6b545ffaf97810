//! The properties that select files by name, folder, size and age.

use jiff::Timestamp;
use millrace_api::prelude::*;

#[derive(Properties)]
pub struct Filter {
    /// Whether to look in folders at any depth, and not only in the top one.
    #[property("Recurse Subdirectories", default = "true")]
    pub recurse: bool,

    /// A regular expression that a file's whole name must match.
    #[property("File Filter", default = r"[^\.].*")]
    name: Regex,

    /// A regular expression that the path of a file's folder must match, counted from the top folder, as in `2026/03`.
    /// It applies only when subdirectories are searched.
    #[property("Path Filter")]
    folder: Option<Regex>,

    /// Whether to pass over files whose names start with a dot. Such folders are searched either way.
    #[property("Ignore Hidden Files", default = "true")]
    ignore_hidden: bool,

    /// How long a file must have gone unchanged. Set it if files are written in place, and not renamed when complete.
    #[property("Minimum File Age", default = "0 sec")]
    minimum_age: Duration,

    /// Files that were last changed longer ago than this are passed over.
    #[property("Maximum File Age")]
    maximum_age: Option<Duration>,

    /// Smaller files are passed over.
    #[property("Minimum File Size", default = "0 B")]
    minimum_size: DataSize,

    /// Larger files are passed over.
    #[property("Maximum File Size")]
    maximum_size: Option<DataSize>,
}

impl Filter {
    pub fn check(&self, problems: &mut Problems) {
        if self.maximum_age.is_some_and(|age| age < Duration::from_millis(100)) {
            problems.invalid("Maximum File Age", "it must be at least 100 milliseconds");
        }
    }

    fn folder_pattern(&self) -> Option<&Regex> {
        self.folder.as_ref().filter(|_| self.recurse)
    }

    pub fn selects_folders(&self) -> bool {
        self.folder_pattern().is_some()
    }

    /// Whether the files directly in a folder count. `relative` has no slash at its end.
    pub fn accepts_folder(&self, relative: &str) -> Result<bool> {
        Ok(self.folder_pattern().map_or(Ok(true), |pattern| pattern.matches(relative))?)
    }

    pub fn accepts_name(&self, name: &str) -> Result<bool> {
        Ok(!(self.ignore_hidden && name.starts_with('.')) && self.name.matches(name)?)
    }

    pub fn accepts_file(&self, size: u64, modified: Timestamp, now: Timestamp) -> bool {
        // A writer's clock may be ahead of ours.
        let age = Duration::try_from(now.duration_since(modified)).unwrap_or_default();
        (self.minimum_age..=self.maximum_age.unwrap_or(Duration::MAX)).contains(&age)
            && (self.minimum_size..=self.maximum_size.unwrap_or(DataSize(u64::MAX))).contains(&DataSize(size))
    }
}
