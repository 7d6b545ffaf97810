//! Times the release binary from outside, on the flows in `bench/`, and checks everything that comes out.

mod history;
mod inputs;
mod limits;
mod process;
mod serving;
mod throughput;

use anyhow::{Result, ensure};

type Benchmark = fn() -> Result<String>;

const BENCHMARKS: [(&str, Benchmark); 16] = [
    ("logs", throughput::logs),
    ("json-split", throughput::json_split),
    ("small-files", throughput::small_files),
    ("big-files", throughput::big_files),
    ("ingest", throughput::ingest),
    ("deep-queue", limits::deep_queue),
    ("huge-split", limits::huge_split),
    ("huge-file", limits::huge_file),
    ("idle", limits::idle),
    ("history", history::searches),
    ("history-cost", history::cost),
    ("serve-idle", serving::idle),
    ("serve-edits", serving::edits),
    ("serve-canvas", serving::canvas),
    ("large-edits", serving::large_edits),
    ("large-canvas", serving::large_canvas),
];

/// Runs the benchmarks of these names, or all of them.
pub fn run(names: &[&str]) -> Result<()> {
    let known = BENCHMARKS.map(|(name, _)| name);
    ensure!(names.iter().all(|name| known.contains(name)), "the benchmarks are {}", known.join(", "));
    crate::cargo(&["build", "--release", "--package", "millrace"])?;
    for (name, benchmark) in BENCHMARKS.into_iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        println!("{name:12} {}", benchmark()?);
    }
    Ok(())
}
