//! What reporting tasks see, under `serve` and under `run`.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use millrace_api::{
    ConnectionStatus, ErrorContext, FlowStatus, MetricSelection, Monitor, ProcessorStatus, Result, Usage, Volume,
};
use millrace_engine::{Engine, Overrides, Registry, Replanner, RunState};
use millrace_flow::{Flow, ItemKind, ScheduledState};
use millrace_store::Depth;

use crate::{DiskUse, MachineUse, Observed, Snapshot, control::Core, lookout::title, metrics, opening::change_states};

const FIGURES_COVER: Duration = Duration::from_mins(5);

/// It is weak, since the engine holds it.
enum Subject {
    Served(Weak<Core>),
    Run { engine: Weak<Engine>, flow: Box<Snapshot>, folder: PathBuf },
}

struct View {
    subject: Subject,
    began: Instant,
}

/// Lets the reporting tasks of a flow that no [`Control`](crate::Control) owns see it.
pub fn monitor_run(engine: &Arc<Engine>, flow: &Flow, registry: &Registry, overrides: &Overrides, folder: &Path) {
    let mut snapshot = Snapshot::new(flow.clone().into(), Replanner::new(registry, overrides));
    let mut plan = snapshot.planner.plan_whole(&snapshot.flow);
    snapshot.take_reports(&mut plan);
    // All that is not disabled runs, whatever state it was saved in.
    change_states(&mut snapshot, ScheduledState::Stopped, ScheduledState::Running);
    let subject = Subject::Run { engine: Arc::downgrade(engine), flow: Box::new(snapshot), folder: folder.into() };
    engine.set_monitor(Arc::new(View { subject, began: Instant::now() }));
}

pub(crate) fn monitor_served(core: &Arc<Core>) {
    core.engine.set_monitor(Arc::new(View { subject: Subject::Served(Arc::downgrade(core)), began: Instant::now() }));
}

impl View {
    fn observe<T>(&self, look: impl FnOnce(Observed<'_>) -> crate::Result<T>) -> Result<T> {
        let seen = match &self.subject {
            Subject::Served(core) => core
                .upgrade()
                .map(|core| look(Observed { engine: &core.engine, flow: &core.snapshot(), folder: &core.folder })),
            Subject::Run { engine, flow, folder } => {
                engine.upgrade().map(|engine| look(Observed { engine: &engine, flow, folder }))
            }
        };
        Ok(seen.context("the flow has stopped")??)
    }
}

impl Monitor for View {
    fn status(&self) -> Result<FlowStatus> {
        self.observe(|observed| Ok(flow_status(observed, self.began.elapsed().min(FIGURES_COVER))))
    }

    fn disk(&self, path: &Path) -> Result<Usage> {
        let disk = DiskUse::of(path).with_context(|| format!("cannot measure {}", path.display()))?;
        Ok(Usage { used: disk.used(), total: disk.total })
    }

    fn memory(&self) -> Result<Usage> {
        let machine = MachineUse::measure()?;
        Ok(Usage { used: machine.memory, total: machine.memory_limit })
    }

    fn metrics(&self, selection: &MetricSelection) -> Result<String> {
        let depth = match selection {
            MetricSelection { components: true, .. } => metrics::Depth::Components,
            MetricSelection { groups: true, .. } => metrics::Depth::Groups,
            _ => metrics::Depth::Root,
        };
        let mut selected =
            metrics::Selection { instance: Some(selection.instance.clone()), depth, ..Default::default() };
        selected.registries.retain(|&registry| selection.process || registry != metrics::Registry::Jvm);
        self.observe(|observed| metrics::prometheus(observed, &selected))
    }
}

fn flow_status(observed: Observed<'_>, period: Duration) -> FlowStatus {
    let (flow, volume) = (observed.flow, |Depth { count, bytes }| Volume { count, bytes });
    let entries = Vec::from_iter(flow.subtree(flow.root()));
    let mut counters: HashMap<_, _> =
        observed.engine.counters().into_iter().map(|owner| (owner.id, owner.counters)).collect();
    let (mut processors, mut connections) = (Vec::new(), Vec::new());
    for (entry, status) in entries.iter().zip(observed.own_statuses(&entries)) {
        let (id, name) = (entry.id.to_string(), || title(flow, &entry.id).unwrap_or_default());
        let (input, output) = (volume(status.input), volume(status.output));
        match (entry.item.kind(), entry.item.component()) {
            (ItemKind::Connection, _) => {
                connections.push(ConnectionStatus { id, label: name(), input, output, queued: volume(status.queued) })
            }
            (ItemKind::Processor, Some(component)) => processors.push(ProcessorStatus {
                name: name(),
                class: component.short_class().into(),
                state: match flow.run_state(&id) {
                    RunState::Running => "running",
                    RunState::Stopped => "stopped",
                    RunState::Disabled => "disabled",
                    RunState::Invalid => "invalid",
                },
                input,
                output,
                read: status.read,
                written: status.written,
                tasks: status.tasks,
                busy: status.busy,
                counters: counters.remove(&id).unwrap_or_default(),
                id,
            }),
            _ => {}
        }
    }
    FlowStatus { period, processors, connections }
}
