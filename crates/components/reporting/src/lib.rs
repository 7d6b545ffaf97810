//! Reporting tasks that log the flow's status, and watch disks and memory.

mod controller_status;
mod usage;

use millrace_api::{Definition, reporting_task};

pub fn definitions() -> Vec<Definition> {
    vec![
        reporting_task::<controller_status::ControllerStatusReportingTask>(),
        reporting_task::<usage::MonitorDiskUsage>(),
        reporting_task::<usage::MonitorMemory>(),
    ]
}
