//! The metrics of the instance as a whole.

use std::env::consts::{ARCH, OS};

use millrace_api::Clock;
use millrace_engine::{HOLDING_ID, Totals};
use millrace_flow::NifiVersion;

use super::{components::subject, exposition::Exposition, families::*};
use crate::{
    Result,
    monitor::{BUILD_TAG, DiskUse, MachineUse, Observed, RepositoryUse, level_name, read_in_parts},
};

const BULLETIN_LIFE_MILLIS: i64 = 5 * 60 * 1000;

pub fn expose(observed: Observed, out: &mut Exposition) -> Result<()> {
    totals_and_disk(observed, out)?;
    process(out)?;
    bulletins(observed, out);
    let instance = out.labels(&[]);
    out.add(HELD, &instance, observed.engine.depth(HOLDING_ID)?.count);
    let longest = observed.engine.running_tasks().iter().map(|task| task.running_for).max();
    out.add(LONGEST_TASK, &instance, longest.unwrap_or_default().as_secs_f64());
    [CLUSTERED, CONNECTED, NODES].into_iter().for_each(|family| out.add(family, &instance, 0));
    out.add(CONNECTED_NODES, &out.labels(&[("connected_nodes", "Not clustered")]), 0);
    Ok(())
}

fn totals_and_disk(Observed { engine, flow, folder }: Observed, out: &mut Exposition) -> Result<()> {
    let Some(root) = subject(out, flow.find(flow.root())?) else { return Ok(()) };
    let nodes = Vec::from_iter(flow.entries().filter(|entry| entry.item.is_node()));
    let totals = read_in_parts(&nodes, |ids| engine.totals(ids));
    let sum = |of: fn(&Totals) -> u64| totals.iter().map(of).sum::<u64>();
    out.add(ALL_READ, &root, sum(|totals| totals.read));
    out.add(ALL_WRITTEN, &root, sum(|totals| totals.written));
    out.add(ALL_SENT, &root, sum(|totals| totals.sent.bytes));
    out.add(ALL_RECEIVED, &root, sum(|totals| totals.received.bytes));

    let (disk, own) = (DiskUse::of(folder)?, RepositoryUse::of(folder));
    for (repository, identifier, bytes, [total, used, free]) in [
        ("flowfile", "FlowFile Repository", own.flow_files, [FLOW_FILE_TOTAL, FLOW_FILE_USED, FLOW_FILE_FREE]),
        ("content", "default", own.content, [CONTENT_TOTAL, CONTENT_USED, CONTENT_FREE]),
        ("provenance", "default", own.provenance, [PROVENANCE_TOTAL, PROVENANCE_USED, PROVENANCE_FREE]),
    ] {
        let labels = out.extended(&root, &[("repo_identifier", identifier)]);
        out.add(total, &labels, disk.total);
        out.add(used, &labels, disk.used());
        out.add(free, &labels, disk.free);
        out.add(REPOSITORY, &out.labels(&[("repository", repository)]), bytes);
    }
    Ok(())
}

fn process(out: &mut Exposition) -> Result<()> {
    let (machine, instance) = (MachineUse::measure()?, out.labels(&[]));
    out.add(MEMORY, &instance, machine.memory);
    out.add(MEMORY_SHARE, &instance, machine.memory_percent() / 100.0);
    out.add(UPTIME, &instance, machine.uptime.as_secs());
    out.add(CPU, &instance, machine.cpu_time.as_secs_f64());
    machine.threads.inspect(|threads| out.add(THREADS, &instance, threads));
    if let Some((open, limit)) = machine.open_files.zip(machine.open_files_limit) {
        out.add(FILE_SHARE, &instance, open as f64 / limit as f64);
    }
    let (nifi, kernel) = (NifiVersion::CURRENT.to_string(), machine.kernel.unwrap_or_default());
    let release = out.labels(&[("framework_version", &nifi), ("build_tag", BUILD_TAG)]);
    let system = [("os_name", OS), ("os_version", &kernel), ("os_architecture", ARCH)];
    out.add(VERSION, &out.extended(&release, &system), 1);
    Ok(())
}

fn bulletins(Observed { engine, flow, .. }: Observed, out: &mut Exposition) {
    let since = Clock::default().millis() - BULLETIN_LIFE_MILLIS;
    for bulletin in engine.bulletins().iter().filter(|bulletin| bulletin.time >= since) {
        let group = flow.entry(&bulletin.component_id).and_then(|source| source.parent.as_deref());
        let labels = out.labels(&[
            ("component_type", "Bulletin"),
            ("component_id", &bulletin.id.to_string()),
            ("parent_id", group.unwrap_or_default()),
            ("category", "Log Message"),
            ("source_name", &bulletin.component_name),
            ("source_id", &bulletin.component_id),
            ("level", level_name(bulletin.level)),
        ]);
        out.add(BULLETIN, &labels, 1);
    }
}
