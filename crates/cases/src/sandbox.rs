//! The folder that a case calls `#{sandbox}`.

use std::{
    collections::BTreeMap,
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Component, Path},
};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::format::Files;

pub const PARAMETER: &str = "sandbox";
const REFERENCE: &str = "#{sandbox}";

pub struct Sandbox {
    folder: TempDir,
    pub path: String,
}

impl Sandbox {
    pub fn new() -> Result<Self> {
        let folder = TempDir::with_prefix("millrace-test-").context("cannot make a temporary folder")?;
        let path = folder.path().canonicalize()?.display().to_string();
        Ok(Self { folder, path })
    }

    pub fn expand(&self, text: &str) -> String {
        text.replace(REFERENCE, &self.path)
    }

    /// Writes files that are as old as the test's clock says, with the same permissions under any umask.
    pub fn write(&self, files: &Files, now: Timestamp) -> Result<()> {
        files.iter().try_for_each(|(name, input)| {
            let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(inside, "the file `{name}` is not a path inside the sandbox");
            ensure!(input.attributes.is_empty(), "the file `{name}` cannot have attributes");
            let (path, content) = (self.folder.path().join(name), input.content()?);
            let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
                let mut file = File::create(&path)?;
                file.write_all(content)?;
                file.set_permissions(Permissions::from_mode(0o644))?;
                file.set_modified(now.try_into().map_err(io::Error::other)?)
            });
            written.with_context(|| format!("cannot write the file `{name}`"))
        })
    }

    /// Every file's content, by its path.
    pub fn read(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(self.folder.path()) {
            let path = entry?.into_path();
            if path.is_file() {
                let content = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                files.insert(path.strip_prefix(self.folder.path())?.display().to_string(), content);
            }
        }
        Ok(files)
    }
}
