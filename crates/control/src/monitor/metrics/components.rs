//! The metrics of groups and what is in them.

use std::collections::HashMap;

use millrace_engine::{Forecast, RunState};
use millrace_flow::{Connection, Entry, Item};

use super::{
    Depth,
    exposition::{Exposition, Family, Labels},
    families::*,
};
use crate::{
    Result,
    monitor::{Observed, Status, connection_name},
};

/// The labels that say whose a sample is.
pub fn subject(out: &Exposition, entry: &Entry) -> Option<Labels> {
    let (kind, name) = match &entry.item {
        Item::Group(_) if entry.parent.is_none() => ("RootProcessGroup", None),
        Item::Group(_) => ("ProcessGroup", None),
        Item::Processor(_) => ("Processor", None),
        Item::InputPort(_) => ("InputPort", None),
        Item::OutputPort(_) => ("OutputPort", None),
        Item::RemoteGroup(_) => ("RemoteProcessGroup", None),
        Item::Connection(connection) => ("Connection", Some(connection_name(connection))),
        _ => return None,
    };
    Some(out.labels(&[
        ("component_type", kind),
        ("component_name", name.as_deref().unwrap_or(entry.item.name())),
        ("component_id", &entry.id),
        ("parent_id", entry.parent.as_deref().unwrap_or_default()),
    ]))
}

pub fn expose(observed: Observed, depth: Depth, out: &mut Exposition) -> Result<()> {
    let flow = observed.flow;
    let statuses = observed.status(flow.root())?;
    let counters = HashMap::<_, _>::from_iter(observed.engine.counters().into_iter().map(|it| (it.id, it.counters)));
    let is_shown = |entry: &&Entry| match entry.item {
        Item::Group(_) => entry.parent.is_none() || depth >= Depth::Groups,
        _ => depth == Depth::Components,
    };
    for entry in flow.subtree(flow.root()).filter(is_shown) {
        let (Some(labels), status) = (subject(out, entry), statuses.get(&entry.id)) else { continue };
        match &entry.item {
            Item::Group(_) => group(out, &labels, &status),
            Item::Connection(ends) => connection(out, &with_ends(out, &labels, observed, ends), &status),
            Item::Processor(_) => processor(out, &labels, &status),
            _ => port_or_remote_group(out, &labels, &status, observed, entry),
        }
        for (name, value) in counters.get(&*entry.id).into_iter().flatten() {
            let pairs = [("processor_name", entry.item.name()), ("counter_name", name), ("processor_id", &entry.id)];
            out.add(COUNTERS, &out.labels(&pairs), value);
        }
    }
    let Some(root) = subject(out, flow.find(flow.root())?) else { return Ok(()) };
    worst_queues(out, &root, statuses.iter().map(|(_, status)| status));
    let counts = statuses.get(flow.root()).counts;
    let states = [
        ("running", counts.running),
        ("stopped", counts.stopped),
        ("invalid", counts.invalid),
        ("disabled", counts.disabled),
    ];
    states.into_iter().for_each(|(state, count)| out.add(STATES, &out.labels(&[("state", state)]), count));
    Ok(())
}

fn add_all(out: &mut Exposition, labels: &Labels, samples: &[(&'static Family, u64)]) {
    samples.iter().for_each(|(family, value)| out.add(family, labels, value));
}

fn traffic(out: &mut Exposition, labels: &Labels, Status { input, output, .. }: &Status) {
    let samples =
        [(ITEMS_IN, input.count), (SIZE_IN, input.bytes), (ITEMS_OUT, output.count), (SIZE_OUT, output.bytes)];
    add_all(out, labels, &samples);
}

fn work(out: &mut Exposition, labels: &Labels, status: &Status) {
    let Status { sent, received, .. } = status;
    traffic(out, labels, status);
    add_all(out, labels, &[(FILES_SENT, sent.count), (BYTES_SENT, sent.bytes), (BYTES_READ, status.read)]);
    add_all(out, labels, &[(FILES_RECEIVED, received.count), (BYTES_RECEIVED, received.bytes)]);
    add_all(out, labels, &[(BYTES_WRITTEN, status.written), (ACTIVE, status.active_tasks as u64)]);
}

fn queued(out: &mut Exposition, labels: &Labels, status: &Status) {
    add_all(out, labels, &[(ITEMS_QUEUED, status.queued.count), (SIZE_QUEUED, status.queued.bytes)]);
    if let Some(created) = status.oldest_created {
        out.add(OLDEST, labels, created / 1000);
    }
}

fn group(out: &mut Exposition, labels: &Labels, status: &Status) {
    work(out, labels, status);
    queued(out, labels, status);
    add_all(
        out,
        labels,
        &[(FILES_TRANSFERRED, status.transferred.count), (BYTES_TRANSFERRED, status.transferred.bytes)],
    );
    add_all(out, labels, &[(TASK_TIME, status.busy.as_millis() as u64), (TERMINATED, 0)]);
}

fn processor(out: &mut Exposition, labels: &Labels, status: &Status) {
    work(out, labels, status);
    add_all(out, labels, &[(FILES_REMOVED, status.removed), (LINEAGE, status.mean_lineage.as_millis() as u64)]);
    add_all(out, labels, &[(TASK_TIME, status.busy.as_millis() as u64), (TERMINATED, 0)]);
}

fn port_or_remote_group(out: &mut Exposition, labels: &Labels, status: &Status, observed: Observed, entry: &Entry) {
    // NiFi gives a port's traffic as what it read and wrote.
    work(out, labels, &Status { read: status.input.bytes, written: status.output.bytes, ..*status });
    let state = match (&entry.item, observed.flow.run_state(&entry.id)) {
        (Item::RemoteGroup(_), _) => {
            add_all(out, labels, &[(ACTIVE_REMOTE, 0), (INACTIVE_REMOTE, status.counts.remote_ports.into())]);
            "NotTransmitting"
        }
        (_, RunState::Running) => "Running",
        (_, RunState::Stopped) => "Stopped",
        (_, RunState::Disabled) => "Disabled",
        (_, RunState::Invalid) => "Invalid",
    };
    out.add(TRANSMITTING, &out.extended(labels, &[("run_status", state)]), 0);
}

fn with_ends(out: &Exposition, labels: &Labels, Observed { flow, .. }: Observed, ends: &Connection) -> Labels {
    let name = |id| match flow.entry(id).map(|entry| &entry.item) {
        Some(Item::Funnel(_)) => "Funnel",
        Some(item) => item.name(),
        None => flow.remote_port(id).map_or("", |(_, port, _)| &port.name),
    };
    let Connection { source, destination, .. } = ends;
    let from = out.extended(labels, &[("source_id", source), ("source_name", name(source))]);
    out.extended(&from, &[("destination_id", destination), ("destination_name", name(destination))])
}

fn millis_until_full(forecast: &Forecast) -> Option<u128> {
    forecast.until_full.map(|time| time.as_millis())
}

fn add_if_known(out: &mut Exposition, family: &'static Family, labels: &Labels, value: Option<impl Into<u128>>) {
    out.add(family, labels, value.map_or(-1, |value| value.into().cast_signed()));
}

/// Unlike the canvas's, it is exact, and can pass 100.
fn percentages(Status { queued, full_at, .. }: &Status) -> [f64; 2] {
    let percent = |part, whole| if matches!(whole, 0 | u64::MAX) { 0.0 } else { part as f64 * 100.0 / whole as f64 };
    [percent(queued.count, full_at.count), percent(queued.bytes, full_at.bytes)]
}

fn connection(out: &mut Exposition, labels: &Labels, status: &Status) {
    traffic(out, labels, status);
    queued(out, labels, status);
    let [count, bytes] =
        [status.full_at.count, status.full_at.bytes].map(|limit| if limit == u64::MAX { 0 } else { limit });
    add_all(out, labels, &[(MAX_COUNT, count), (MAX_BYTES, bytes), (FULL, status.full.into())]);
    let [count, bytes] = percentages(status);
    out.add(PERCENT_COUNT, labels, count);
    out.add(PERCENT_BYTES, labels, bytes);
    for (forecast, until, next) in
        [(status.prediction.count, UNTIL_COUNT, NEXT_COUNT), (status.prediction.bytes, UNTIL_BYTES, NEXT_BYTES)]
    {
        add_if_known(out, until, labels, millis_until_full(&forecast));
        add_if_known(out, next, labels, forecast.expected.map(|(level, _)| level));
    }
}

/// The root group has the figures of the fullest queue, and of the one that will be full first.
fn worst_queues<'a>(out: &mut Exposition, root: &Labels, all: impl Iterator<Item = &'a Status>) {
    let filled = Vec::from_iter(all.filter(|status| status.queued.count > 0));
    for (index, family) in [PERCENT_COUNT, PERCENT_BYTES].into_iter().enumerate() {
        out.add(family, root, filled.iter().map(|status| percentages(status)[index]).fold(0.0, f64::max));
    }
    let soonest = |of: fn(&Status) -> &Forecast| filled.iter().filter_map(|it| millis_until_full(of(it))).min();
    add_if_known(out, UNTIL_COUNT, root, soonest(|status| &status.prediction.count));
    add_if_known(out, UNTIL_BYTES, root, soonest(|status| &status.prediction.bytes));
}
