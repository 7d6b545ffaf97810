//! ControllerStatusReportingTask.

use std::{cmp::Reverse, collections::HashMap, fmt::Write};

use millrace_api::{ConnectionStatus, FlowStatus, ProcessorStatus, ReportingTask, prelude::*};

/// Logs a line with the figures of each processor, the busiest first, and of each connection, the fullest first.
///
/// The lines are at the level `info`, and have `name=value` pairs. A processor's has its counters too.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.controller.ControllerStatusReportingTask", tags("status", "log"))]
pub struct ControllerStatusReportingTask {
    /// Puts the change since the last report after each figure.
    #[property("Show Deltas", default = "true")]
    shows_deltas: bool,

    /// The time that the traffic covers. What is queued, and counters, are always given as they are.
    #[property("Reporting Granularity", default = "five-minutes")]
    granularity: Granularity,

    /// The figures of the last report, by their owner's id and their name.
    #[state]
    earlier: HashMap<(String, String), f64>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Granularity {
    /// The totals of the last five minutes, as on the canvas.
    #[choice("five-minutes")]
    FiveMinutes,
    /// Their mean for a second.
    #[choice("one-second")]
    OneSecond,
}

struct Line {
    id: String,
    title: String,
    traffic: Vec<(&'static str, u64)>,
    levels: Vec<(String, f64)>,
}

impl From<ProcessorStatus> for Line {
    fn from(status: ProcessorStatus) -> Self {
        let ProcessorStatus { id, name, class, state, input, output, read, written, tasks, busy, counters } = status;
        let traffic = vec![
            ("in", input.count),
            ("in_bytes", input.bytes),
            ("out", output.count),
            ("out_bytes", output.bytes),
            ("read_bytes", read),
            ("written_bytes", written),
            ("tasks", tasks),
            ("busy_ms", busy.as_millis() as u64),
        ];
        let levels = counters.into_iter().map(|(name, value)| (format!("counter.{name:?}"), value as f64)).collect();
        Self { title: format!("processor={name:?} id={id} type={class} state={state}"), id, traffic, levels }
    }
}

impl From<ConnectionStatus> for Line {
    fn from(ConnectionStatus { id, label, input, output, queued }: ConnectionStatus) -> Self {
        let traffic =
            vec![("in", input.count), ("in_bytes", input.bytes), ("out", output.count), ("out_bytes", output.bytes)];
        let levels = vec![("queued".into(), queued.count as f64), ("queued_bytes".into(), queued.bytes as f64)];
        Self { title: format!("connection={label:?} id={id}"), id, traffic, levels }
    }
}

impl ReportingTask for ControllerStatusReportingTask {
    fn report(&mut self, handle: &Handle) -> Result<()> {
        let FlowStatus { period, mut processors, mut connections } = handle.monitor()?.status()?;
        processors.sort_by_key(|processor| Reverse(processor.busy));
        connections.sort_by_key(|connection| Reverse(connection.queued.bytes));
        let seconds = if self.granularity == Granularity::OneSecond { period.as_secs_f64().max(1.0) } else { 1.0 };
        let (earlier, rounded) = (std::mem::take(&mut self.earlier), |value: f64| (value * 100.0).round() / 100.0);
        let lines = processors.into_iter().map(Line::from).chain(connections.into_iter().map(Line::from));
        for Line { id, title: mut text, traffic, levels } in lines {
            let traffic = traffic.into_iter().map(|(name, total)| (name.to_owned(), rounded(total as f64 / seconds)));
            for (name, value) in traffic.chain(levels) {
                write!(text, " {name}={value}")?;
                if self.shows_deltas {
                    let key = (id.clone(), name);
                    write!(text, "({:+})", rounded(value - earlier.get(&key).unwrap_or(&0.0)))?;
                    self.earlier.insert(key, value);
                }
            }
            handle.log(Level::Info, text);
        }
        Ok(())
    }
}
