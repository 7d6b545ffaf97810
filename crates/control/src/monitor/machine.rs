//! What the process uses of its machine.

use std::{
    fs, io,
    os::unix::fs::MetadataExt,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Result;

/// Of a whole file system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DiskUse {
    pub total: u64,
    /// What this process may still use.
    pub free: u64,
}

impl DiskUse {
    pub fn of(path: &Path) -> Result<Self> {
        let disk = rustix::fs::statvfs(path).map_err(io::Error::from)?;
        Ok(Self { total: disk.f_blocks * disk.f_frsize, free: disk.f_bavail * disk.f_frsize })
    }

    pub fn used(&self) -> u64 {
        self.total.saturating_sub(self.free)
    }

    pub fn percent(&self) -> f64 {
        self.used() as f64 * 100.0 / self.total.max(1) as f64
    }
}

/// The bytes of a data folder, by the role that they have in NiFi.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RepositoryUse {
    /// The manifest, and the journal since it.
    pub flow_files: u64,
    pub content: u64,
    /// The rest of the journal, and its index.
    pub provenance: u64,
}

impl RepositoryUse {
    pub fn of(folder: &Path) -> Self {
        let space = |path: &Path| fs::metadata(path).map_or(0, |file| file.blocks() * 512);
        // Files come and go meanwhile, and some folders are made only when needed.
        let paths = |name| fs::read_dir(folder.join(name)).into_iter().flatten().flatten().map(|file| file.path());
        let sum = |name| paths(name).map(|path| space(&path)).sum::<u64>();
        let latest = paths("journal").max().map_or(0, |path| space(&path));
        Self {
            flow_files: space(&folder.join("manifest")) + latest,
            content: sum("content") + sum("adopted"),
            provenance: sum("journal").saturating_sub(latest) + sum("index"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MachineUse {
    /// Resident.
    pub memory: u64,
    /// The machine's, or the container's.
    pub memory_limit: u64,
    pub cpu_time: Duration,
    pub cores: usize,
    /// The machine's, over a minute.
    pub load_average: Option<f64>,
    pub threads: Option<usize>,
    pub open_files: Option<usize>,
    pub open_files_limit: Option<usize>,
    pub uptime: Duration,
    pub kernel: Option<String>,
}

fn look_at_process<T>(wanted: ProcessRefreshKind, look: impl FnOnce(&Process) -> T) -> io::Result<T> {
    let (mut system, pid) =
        (System::new().map_err(io::Error::other)?, sysinfo::get_current_pid().map_err(io::Error::other)?);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid).map(look).ok_or_else(|| io::Error::other("the system does not describe this process"))
}

impl MachineUse {
    pub fn measure() -> Result<Self> {
        let mut system = System::new().map_err(io::Error::other)?;
        system.refresh_memory();
        let wanted = ProcessRefreshKind::nothing().with_memory().with_cpu().with_tasks();
        Ok(look_at_process(wanted, |process| Self {
            memory: process.memory(),
            memory_limit: system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory),
            cpu_time: Duration::from_millis(process.accumulated_cpu_time()),
            cores: thread::available_parallelism().map_or(1, usize::from),
            load_average: System::load_average().ok().map(|load| load.one),
            threads: process.tasks().map(|others| others.len() + 1),
            open_files: process.open_files(),
            open_files_limit: process.open_files_limit(),
            uptime: Duration::from_secs(process.run_time()),
            kernel: System::kernel_version().ok(),
        })?)
    }

    pub fn memory_percent(&self) -> f64 {
        self.memory as f64 * 100.0 / self.memory_limit.max(1) as f64
    }
}

/// The process's use of the CPU between one reading and the next.
pub(super) struct CpuMeter {
    last: Option<(Instant, u64)>,
    /// Of one core.
    pub percent: f64,
}

impl Default for CpuMeter {
    fn default() -> Self {
        let mut meter = Self { last: None, percent: 0.0 };
        meter.read();
        meter
    }
}

impl CpuMeter {
    pub fn read(&mut self) -> f64 {
        let wanted = ProcessRefreshKind::nothing().with_cpu().without_tasks();
        if let Ok(millis) = look_at_process(wanted, Process::accumulated_cpu_time)
            && let Some((then, before)) = self.last.replace((Instant::now(), millis))
        {
            self.percent =
                Duration::from_millis(millis.saturating_sub(before)).div_duration_f64(then.elapsed()) * 100.0;
        }
        self.percent
    }
}
