//! The real program under load, killed or robbed of its unsynced writes. `cargo xtask crash` runs the long forms.

mod image;
mod ledger;
mod load;

use std::{
    fs::{self, File},
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use anyhow::{Result, ensure};
use rustix::process::{Signal, WaitOptions, kill_process, waitpid};

use self::{image::Image, ledger::Ledger};
use crate::support::{Running, Workspace, eventually};

const CLIENTS: usize = 4;
const DRAIN: &[&str] = &["--until-idle", "--for", "1 sec"];

fn rounds(variable: &str, default: u32) -> Result<u32> {
    Ok(std::env::var(variable).map_or(Ok(default), |text| text.parse())?)
}

#[test]
fn kill_9_under_load_loses_nothing_acknowledged() -> Result<()> {
    let (folder, kills) = (Workspace::new(), rounds("MILLRACE_KILLS", 5)?);
    let trial = Trial::new(folder.path(""))?;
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
    let (trial, mut lossy) = (Trial::new(image.root())?, 0);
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

#[test]
fn a_damaged_journal_stops_the_start_until_it_is_salvaged() -> Result<()> {
    let folder = Workspace::new();
    let trial = Trial::new(folder.path(""))?;
    drop(trial.load(Signal::KILL)?);
    let segment = format!("data/journal/{}", folder.list("data/journal").pop().expect("a segment"));
    let mut bytes = fs::read(folder.path(&segment))?;
    bytes[30] ^= 1;
    folder.write(&segment, bytes);
    trial.start(DRAIN)?.0.wait().exits(2).reports("is damaged at byte 0").reports("--salvage");
    trial.start(&[DRAIN, &["--salvage"]].concat())?.0.wait().exits(0).reports("are undone");
    assert_eq!(folder.list("data/salvage").len(), 1);
    Ok(())
}

/// One flow with its input, output and data folders, through many lives.
struct Trial {
    root: PathBuf,
    ledger: Ledger,
    /// It has the flow, out of harm's way.
    workspace: Workspace,
}

impl Trial {
    fn new(root: PathBuf) -> Result<Self> {
        fs::create_dir(root.join("in"))?;
        File::open(&root)?.sync_all()?;
        let workspace = Workspace::with(&[("flow.yaml", &fs::read_to_string("tests/crash/flow.yaml")?)]);
        Ok(Self { root, ledger: Ledger::default(), workspace })
    }

    /// Starts the flow, and says on which port it listens.
    fn start(&self, arguments: &[&str]) -> Result<(Running, u16)> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
        // Small budgets make every start free something.
        let mut command = self.workspace.command(&["run", "--history-budget=1 MB", "--replay-budget=1 MB"]);
        command.arg(self.workspace.path("flow.yaml")).args(["--data-dir=data", &format!("--param=port={port}")]);
        Ok((Running::start(command.args(arguments).current_dir(&self.root)), port))
    }

    /// Starts the flow, loads it for a random time, and sends it the signal while the senders are still busy.
    fn load(&self, signal: Signal) -> Result<Running> {
        let (mut running, port) = self.start(&[])?;
        running.await_log("is running");
        let (ledger, stop) = (&self.ledger, AtomicBool::new(false));
        let earlier = ledger.requests.load(Ordering::SeqCst);
        thread::scope(|scope| {
            let senders = StopOnDrop(&stop);
            let feeder = scope.spawn(|| load::feed(ledger, &self.root, &stop));
            for _ in 0..CLIENTS {
                scope.spawn(|| load::post(ledger, port, &stop));
            }
            eventually("an answer", || ledger.requests.load(Ordering::SeqCst) > earlier);
            thread::sleep(Duration::from_millis(fastrand::u64(..700)));
            kill_process(running.pid(), signal)?;
            drop(senders);
            feeder.join().expect("the feeder does not panic")
        })?;
        ensure!(!running.log().to_lowercase().contains("error"), "{}", running.log());
        if signal == Signal::STOP {
            waitpid(Some(running.pid()), WaitOptions::UNTRACED)?;
        }
        Ok(running)
    }

    /// Lets the flow deliver what is left, and audits it.
    fn finish(&self) -> Result<String> {
        let log = self.start(DRAIN)?.0.wait().exits(0).stdout;
        ensure!(fs::read_dir(self.root.join("in"))?.count() == 0, "files were not picked up:\n{log}");
        ensure!(!self.root.join("failed").exists(), "something went to failure:\n{log}");
        self.ledger.audit(&self.root.join("out"))
    }
}

struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::SeqCst);
    }
}
