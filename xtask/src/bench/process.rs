//! Runs a benchmark's flow in a scratch folder, and watches the process through `/proc`.

use std::{
    collections::HashMap,
    fs::{self, DirEntry, File},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub const PASSWORD: &str = "only-for-benchmarks";

/// The flow's `in` and `out` folders, and the data folder.
pub struct Site(pub TempDir);

pub struct Running {
    child: Child,
    began: Instant,
    peak_megabytes: f64,
}

pub struct Usage {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

impl Site {
    pub fn new() -> Result<Self> {
        // The system's temporary folder may be in memory, where a sync costs nothing.
        let folder = tempfile::tempdir_in("target")?;
        ["in", "out"].iter().try_for_each(|name| fs::create_dir(folder.path().join(name)))?;
        fs::write(folder.path().join("params.yaml"), format!("folder: {:?}", folder.path()))?;
        Ok(Self(folder))
    }

    /// What the latest process has printed.
    pub fn summary(&self) -> Result<String> {
        Ok(fs::read_to_string(self.0.path().join("summary"))?)
    }

    pub fn start(&self, flow: &str, arguments: &[&str]) -> Result<Running> {
        self.launch(&[&["run", &format!("bench/{flow}.yaml")], arguments].concat())
    }

    pub fn launch(&self, arguments: &[&str]) -> Result<Running> {
        let mut command = Command::new("target/release/millrace");
        command.args(arguments).arg("--data-dir").arg(self.0.path().join("data"));
        command.arg("--params").arg(self.0.path().join("params.yaml")).env("MILLRACE_ADMIN_PASSWORD", PASSWORD);
        command.stdout(File::create(self.0.path().join("summary"))?).stderr(Stdio::null());
        let began = Instant::now();
        Ok(Running { child: command.spawn()?, began, peak_megabytes: 0.0 })
    }

    /// Writes the input to the disk first, so that the run does not pay for that.
    pub fn run_until_idle(&self, flow: &str) -> Result<Usage> {
        rustix::fs::sync();
        self.start(flow, &["--until-idle"])?.finish(0)
    }
}

impl Running {
    fn read(&self, file: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))?)
    }

    /// A process that has ended has no figure.
    fn megabytes(&self, figure: &str) -> Option<f64> {
        let status = self.read("status").ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix(figure)?.split_whitespace().next())?;
        Some(kilobytes.parse::<f64>().ok()? / 1024.0)
    }

    /// What it has used so far, and whether it has ended.
    pub fn usage(&mut self) -> Result<(Usage, bool)> {
        self.peak_megabytes = self.megabytes("VmHWM:").unwrap_or(self.peak_megabytes);
        let stat = self.read("stat")?;
        let fields: Vec<_> = stat.rsplit(')').next().context("no process status")?.split_whitespace().collect();
        let cpu_seconds =
            (fields[11].parse::<f64>()? + fields[12].parse::<f64>()?) / rustix::param::clock_ticks_per_second() as f64;
        let usage =
            Usage { seconds: self.began.elapsed().as_secs_f64(), cpu_seconds, peak_megabytes: self.peak_megabytes };
        Ok((usage, fields[0] == "Z"))
    }

    /// What it uses over half a minute, once it has settled.
    pub fn idle_cost(&mut self) -> Result<String> {
        sleep(Duration::from_secs(2));
        let before = self.usage()?.0;
        sleep(Duration::from_secs(30));
        let after = self.usage()?.0;
        let share = (after.cpu_seconds - before.cpu_seconds) / (after.seconds - before.seconds);
        Ok(format!("{:.2}% of a core, {:.0} MB", share * 100.0, self.megabytes("VmRSS:").context("it has ended")?))
    }

    /// How much of the CPU that it uses in the coming time goes to the threads of this name.
    pub fn cpu_share(&self, name: &str, time: Duration) -> Result<f64> {
        let nanoseconds = |task: DirEntry| {
            let read = |file| fs::read_to_string(task.path().join(file)).ok();
            let used: f64 = read("schedstat")?.split(' ').next()?.parse().ok()?;
            Some(((task.file_name(), read("comm")?.trim() == name), used))
        };
        let threads = || -> Result<HashMap<_, _>> {
            Ok(fs::read_dir(format!("/proc/{}/task", self.child.id()))?.flatten().filter_map(nanoseconds).collect())
        };
        let (before, mut used) = (threads()?, [0.0; 2]);
        sleep(time);
        for (thread @ (_, is_named), now) in &threads()? {
            used[usize::from(*is_named)] += now - before.get(thread).unwrap_or(&0.0);
        }
        Ok(used[1] / (used[0] + used[1]))
    }

    /// Waits for it to end with this exit code.
    pub fn finish(mut self, code: i32) -> Result<Usage> {
        loop {
            if let (usage, true) = self.usage()? {
                let status = self.child.wait()?;
                ensure!(status.code() == Some(code), "millrace ended with {status}");
                return Ok(usage);
            }
            sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
