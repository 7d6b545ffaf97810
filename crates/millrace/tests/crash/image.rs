//! An ext4 file system in a file. A copy of that file has only what reached the device, as after a power cut.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const SIZE: u64 = 4 << 30;

pub struct Image {
    folder: TempDir,
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

impl Image {
    pub fn new() -> Result<Self> {
        let image = Self { folder: tempfile::tempdir()? };
        fs::create_dir(image.root())?;
        File::create(image.path("image"))?.set_len(SIZE)?;
        run(Command::new("mkfs.ext4").args(["-q", "-E", "lazy_itable_init=0"]).arg(image.path("image")))?;
        image.mount()?;
        Ok(image)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Where it is mounted.
    pub fn root(&self) -> PathBuf {
        self.path("mounted")
    }

    /// With a long commit interval, ext4 makes little durable that nobody synced.
    fn mount(&self) -> Result<()> {
        run(Command::new("mount").args(["-o", "loop,commit=600"]).arg(self.path("image")).arg(self.root()))
    }

    /// It also detaches the loop device.
    fn unmount(&self) -> Result<()> {
        run(Command::new("umount").arg(self.root()))
    }

    /// Copies the device as it is. Nothing may be writing to the file system.
    pub fn copy(&self) -> Result<()> {
        fs::write(self.root().join("unsynced"), "lost")?;
        let modified = |image: &Path| fs::metadata(image)?.modified();
        // A copy during which the kernel wrote something back is not of one moment.
        loop {
            let before = modified(&self.path("image"))?;
            run(Command::new("cp").arg("--sparse=always").arg(self.path("image")).arg(self.path("copy")))?;
            if modified(&self.path("image"))? == before {
                return Ok(());
            }
        }
    }

    /// Mounts the copy in place of the original, and says whether it lacks a file that was written and not synced.
    pub fn switch_to_copy(&self) -> Result<bool> {
        self.unmount()?;
        fs::rename(self.path("copy"), self.path("image"))?;
        self.mount()?;
        let unsynced = self.root().join("unsynced");
        let survived = fs::read(&unsynced).is_ok_and(|bytes| bytes == b"lost");
        fs::remove_file(unsynced).ok();
        Ok(!survived)
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        if let Err(error) = self.unmount() {
            eprintln!("{error}");
        }
    }
}
