//! The real program under load, killed or robbed of its unsynced writes. `cargo xtask crash` runs the long forms.

mod image;
mod ledger;
mod load;

use std::{
    fs::{self, File},
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::{Child, Command},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use tempfile::NamedTempFile;

use self::{image::Image, ledger::Ledger};

const CLIENTS: usize = 4;
/// It only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(120);

fn rounds(variable: &str, default: u32) -> Result<u32> {
    Ok(std::env::var(variable).map_or(Ok(default), |text| text.parse())?)
}

#[test]
fn kill_9_under_load_loses_nothing_acknowledged() -> Result<()> {
    let (folder, kills) = (tempfile::tempdir()?, rounds("MILLRACE_KILLS", 5)?);
    let trial = Trial::new(folder.path())?;
    for kill in 0..kills {
        if kill % 4 == 3 {
            // Besides those under load, this one lands in or near recovery.
            let _running = trial.start(&[])?;
            thread::sleep(Duration::from_millis(fastrand::u64(..80)));
        }
        drop(trial.load(Signal::KILL)?);
    }
    println!("After {kills} kills under load, {}.", trial.finish()?);
    Ok(())
}

#[test]
#[ignore = "it mounts a file system, which needs root"]
fn a_disk_copied_without_syncing_loses_nothing_acknowledged() -> Result<()> {
    let (image, copies) = (Image::new()?, rounds("MILLRACE_DISK_COPIES", 3)?);
    let (trial, mut lossy) = (Trial::new(&image.root())?, 0);
    for _ in 0..copies {
        let stopped = trial.load(Signal::STOP)?;
        image.copy()?;
        drop(stopped);
        lossy += u32::from(image.switch_to_copy()?);
    }
    ensure!(lossy > 0, "every copy had unsynced writes, so this proves nothing");
    println!("After {copies} copies, of which {lossy} lacked an unsynced file, {}.", trial.finish()?);
    Ok(())
}

/// One flow with its input, output and data folders, through many lives.
struct Trial {
    root: PathBuf,
    ledger: Ledger,
    log: NamedTempFile,
}

/// Dropping it kills the process.
struct Running {
    child: Child,
    port: u16,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl Trial {
    fn new(root: &Path) -> Result<Self> {
        fs::create_dir(root.join("in"))?;
        File::open(root)?.sync_all()?;
        Ok(Self { root: root.into(), ledger: Ledger::default(), log: NamedTempFile::new()? })
    }

    fn start(&self, arguments: &[&str]) -> Result<Running> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        let log = File::create(self.log.path())?;
        let child = Command::new(env!("CARGO_BIN_EXE_millrace"))
            .args(["run", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/crash/flow.yaml"), "--data-dir", "data"])
            .args(["--param", &format!("port={port}")])
            .args(arguments)
            // Small budgets make every start free something.
            .envs([("MILLRACE_HISTORY_BUDGET", "1 MB"), ("MILLRACE_REPLAY_BUDGET", "1 MB")])
            .current_dir(&self.root)
            .stdout(log.try_clone()?)
            .stderr(log)
            .spawn()?;
        Ok(Running { child, port })
    }

    fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap_or_default()
    }

    fn wait_until(&self, running: &mut Running, done: impl Fn() -> bool) -> Result<()> {
        let start = Instant::now();
        while !done() {
            ensure!(running.child.try_wait()?.is_none(), "it ended by itself:\n{}", self.log());
            ensure!(start.elapsed() < PATIENCE, "it makes no progress:\n{}", self.log());
            thread::sleep(Duration::from_millis(2));
        }
        Ok(())
    }

    /// Starts the flow, loads it for a random time, and sends it the signal while the senders are still busy.
    fn load(&self, signal: Signal) -> Result<Running> {
        let mut running = self.start(&[])?;
        self.wait_until(&mut running, || self.log().contains("is running"))?;
        let (ledger, stop, port) = (&self.ledger, AtomicBool::new(false), running.port);
        let pid = Pid::from_child(&running.child);
        let earlier = ledger.requests.load(Ordering::SeqCst);
        thread::scope(|scope| {
            let feeder = scope.spawn(|| load::feed(ledger, &self.root, &stop));
            for _ in 0..CLIENTS {
                scope.spawn(|| load::post(ledger, port, &stop));
            }
            let loaded = self.wait_until(&mut running, || ledger.requests.load(Ordering::SeqCst) > earlier);
            thread::sleep(Duration::from_millis(fastrand::u64(..700)));
            let ended = running.child.try_wait();
            let signalled = kill_process(pid, signal);
            stop.store(true, Ordering::SeqCst);
            loaded?;
            ensure!(ended?.is_none(), "it ended by itself:\n{}", self.log());
            signalled?;
            Ok(feeder.join().expect("the feeder does not panic")?)
        })?;
        if signal == Signal::STOP {
            waitpid(Some(pid), WaitOptions::UNTRACED)?;
        }
        Ok(running)
    }

    /// Lets the flow deliver what is left, and audits it.
    fn finish(&self) -> Result<String> {
        let mut running = self.start(&["--until-idle", "--for", "1 sec"])?;
        ensure!(running.child.wait()?.success(), "the flow did not drain:\n{}", self.log());
        ensure!(fs::read_dir(self.root.join("in"))?.count() == 0, "files were not picked up:\n{}", self.log());
        ensure!(!self.root.join("failed").exists(), "something went to failure:\n{}", self.log());
        self.ledger.audit(&self.root.join("out"))
    }
}
