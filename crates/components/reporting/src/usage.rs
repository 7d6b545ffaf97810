//! MonitorDiskUsage and MonitorMemory.

use std::fmt;

use millrace_api::{Directory, Millis, ReportingTask, Usage, prelude::*};

/// Warns, in the log and with a bulletin, each time that it finds a directory's disk fuller than a threshold.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.controller.MonitorDiskUsage", tags("disk", "storage", "monitoring"))]
pub struct MonitorDiskUsage {
    /// How full the disk may be, such as `80%`.
    #[property("Threshold", default = "80%")]
    threshold: Percent,

    /// Any directory on the disk.
    #[property("Directory Location", touches = Touch::Path)]
    directory: Directory,

    /// What the warning calls it.
    #[property("Directory Display Name", default = "Un-Named", non_empty)]
    name: String,
}

impl ReportingTask for MonitorDiskUsage {
    fn report(&mut self, handle: &Handle) -> Result<()> {
        let (usage, name, Percent(percent)) = (handle.monitor()?.disk(&self.directory)?, &self.name, self.threshold);
        if self.threshold.is_reached(usage) {
            handle.warn(format_args!("The disk of {name} is over its threshold of {percent}%: {}", Used(usage)));
        }
        Ok(())
    }
}

/// Warns, in the log and with a bulletin, while Millrace's resident memory is over a threshold. It logs when that ends.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.controller.MonitorMemory",
    tags("memory", "monitoring"),
    no_effect("Memory Pool" = "There is no JVM. The whole process is measured.")
)]
pub struct MonitorMemory {
    /// A size, or a share of the memory of the machine or container, such as `65%`.
    #[property("Usage Threshold", default = "65%")]
    threshold: Threshold,

    /// The least time between two warnings. Without it, each run may give one.
    #[property("Reporting Interval")]
    interval: Option<Duration>,

    /// When it last warned, while it is over the threshold.
    #[state]
    warned: Option<Millis>,
}

impl ReportingTask for MonitorMemory {
    fn report(&mut self, handle: &Handle) -> Result<()> {
        let (usage, now) = (handle.monitor()?.memory()?, handle.clock().millis());
        let (is_over, threshold) = match self.threshold {
            Threshold::Share(share) => (share.is_reached(usage), format!("{}%", share.0)),
            Threshold::Size(size) => (usage.used >= size.0, size.to_string()),
        };
        let interval = self.interval.unwrap_or_default().as_millis() as Millis;
        if is_over && self.warned.is_none_or(|warned| now - warned >= interval) {
            self.warned = Some(now);
            handle.warn(format_args!("Memory is over its threshold of {threshold}: {}", Used(usage)));
        } else if !is_over && self.warned.take().is_some() {
            handle
                .log(Level::Info, format_args!("Memory is under its threshold of {threshold} again: {}", Used(usage)));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Percent(u8);

impl Percent {
    fn is_reached(self, Usage { used, total }: Usage) -> bool {
        u128::from(used) * 100 >= u128::from(total) * u128::from(self.0)
    }
}

impl Value for Percent {
    fn parse(text: &str) -> Result<Self, Problem> {
        let number =
            text.trim().strip_suffix('%').and_then(|number| number.parse().ok()).filter(|&number| number < 100);
        number.map(Self).ok_or_else(|| Problem::new(format_args!("'{text}' is not a share from '0%' to '99%'")))
    }
}

#[derive(Clone, Copy)]
enum Threshold {
    Share(Percent),
    Size(DataSize),
}

impl Value for Threshold {
    fn parse(text: &str) -> Result<Self, Problem> {
        let either = Percent::parse(text).map(Self::Share).or_else(|_| DataSize::parse(text).map(Self::Size));
        either.map_err(|_| {
            Problem::new(format_args!("'{text}' is neither a share such as '65%' nor a size such as '2 GB'"))
        })
    }
}

struct Used(Usage);

impl fmt::Display for Used {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Usage { used, total } = self.0;
        write!(f, "{} of {} is used ({:.1}%)", DataSize(used), DataSize(total), used as f64 * 100.0 / total as f64)
    }
}
