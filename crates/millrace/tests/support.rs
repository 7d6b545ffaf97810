//! Runs the program in a folder of its own.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::{NamedTempFile, TempDir};

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(300);

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).canonicalize().unwrap()
}

/// Waits until `condition` holds.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A temporary working directory.
pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("millrace-").unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let workspace = Self::new();
        files.iter().for_each(|(name, content)| workspace.write(name, content));
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, sorted. None if it does not exist.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program, without the settings of whoever runs the tests.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_millrace"));
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("MILLRACE_")) {
            command.env_remove(name);
        }
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        Running::start(&mut self.command(arguments))
    }

    pub fn run(&self, arguments: &[&str]) -> Finished {
        self.start(arguments).wait()
    }
}

/// Dropping it kills the process, as `kill -9` does.
pub struct Running {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        let [out, err] = [&stdout, &stderr].map(|file| File::create(file).unwrap());
        Self { child: command.stdout(out).stderr(err).spawn().unwrap(), stdout, stderr }
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stderr).unwrap()).into()
    }

    pub fn output(&self) -> String {
        fs::read_to_string(&self.stdout).unwrap()
    }

    /// Waits for `text` to be logged, and returns the rest of its line.
    #[track_caller]
    pub fn await_log(&mut self, text: &str) -> String {
        self.await_line(text, Self::log)
    }

    /// Waits for `text` in what `read` gives, and returns the rest of its line.
    #[track_caller]
    pub fn await_line(&mut self, text: &str, read: fn(&Self) -> String) -> String {
        let rest = |all: String| Some(all.split_once(text)?.1.split_once('\n')?.0.to_owned());
        eventually(text, || self.child.try_wait().unwrap().is_some() || rest(read(self)).is_some());
        rest(read(self)).unwrap_or_else(|| panic!("it ended without saying `{text}`:\n{}", self.log()))
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn stop(self, signal: Signal) -> Finished {
        kill_process(self.pid(), signal).unwrap();
        self.wait()
    }

    pub fn wait(mut self) -> Finished {
        eventually("the program to end", || self.child.try_wait().unwrap().is_some());
        let code = self.child.wait().unwrap().code();
        Finished { code, stdout: fs::read_to_string(&self.stdout).unwrap(), stderr: self.log() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub struct Finished {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Looks in standard output. Any run of white space is like any other.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(squeeze(&self.stdout).contains(&squeeze(text)), "no `{text}` in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Looks in standard error.
    #[track_caller]
    pub fn reports(self, text: &str) -> Self {
        assert!(squeeze(&self.stderr).contains(&squeeze(text)), "no `{text}` in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn hides(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text) && !self.stderr.contains(text), "{:?}\n{:?}", self.stdout, self.stderr);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
