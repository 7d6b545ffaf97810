//! Runs a YAML flow for a test. Connections are named by the start of their labels.

use std::{sync::Arc, time::Duration};

use millrace_api::Clock;
use millrace_engine::{ComponentStatus, Engine, Mode, Options, Overrides, Plan, QueueStatus, Registry, Sample};
use millrace_flow::OpenOptions;
use millrace_store::{SimulatedDisk, Store};

/// Friday, 1 January 2027, at noon.
const START: i64 = 1_798_804_800_000;

pub fn plan_with(yaml: &str, overrides: &Overrides) -> Plan {
    let registry = Registry::new(crate::components::definitions());
    let catalogue = &registry.catalogue();
    let flow = millrace_flow::open_bytes("test", yaml.as_bytes(), OpenOptions { catalogue, key: None }).unwrap().flow;
    Plan::in_zone(&flow, &registry, overrides, jiff::tz::TimeZone::UTC)
}

pub fn plan(yaml: &str) -> Plan {
    plan_with(yaml, &Overrides::new())
}

pub fn sample(text: &str, attributes: &[(&str, &str)]) -> Sample {
    let attributes = attributes.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Sample { attributes, content: text.into() }
}

pub fn numbered(count: usize) -> impl Iterator<Item = Sample> {
    (0..count).map(|number| sample(&number.to_string(), &[]))
}

pub fn texts(samples: &[Sample]) -> Vec<&str> {
    samples.iter().map(|sample| str::from_utf8(&sample.content).unwrap()).collect()
}

pub struct Rig {
    pub engine: Engine,
    pub disk: SimulatedDisk,
}

impl Rig {
    /// With nothing started.
    pub fn stopped(yaml: &str, mode: Mode, disk: SimulatedDisk) -> Self {
        let clock = if mode == Mode::UntilIdle { Clock::default() } else { Clock::fake(START) };
        let store = Store::open(Arc::new(disk.clone()), millrace_store::Options::default()).unwrap();
        let rig = Self { engine: Engine::new(store, Options { mode, clock, ..Options::default() }).unwrap(), disk };
        rig.apply(yaml);
        rig
    }

    pub fn in_mode(yaml: &str, mode: Mode) -> Self {
        Self::stopped(yaml, mode, SimulatedDisk::default()).started()
    }

    pub fn new(yaml: &str) -> Self {
        Self::in_mode(yaml, Mode::Stepped)
    }

    pub fn started(self) -> Self {
        assert!(self.engine.start_all().is_empty());
        self.settle();
        self
    }

    pub fn apply(&self, yaml: &str) {
        let plan = plan(yaml);
        assert!(plan.can_start(), "{:#?}", plan.reports);
        self.engine.apply(&plan).unwrap();
    }

    pub fn settle(&self) {
        assert!(self.engine.settle_within(Duration::from_secs(120)));
    }

    pub fn wait(&self, seconds: u64) {
        self.engine.advance(Duration::from_secs(seconds));
    }

    pub fn queue(&self, label: &str) -> QueueStatus {
        let queues = self.engine.status().queues;
        queues.iter().find(|queue| queue.label.starts_with(label)).unwrap_or_else(|| panic!("{queues:#?}")).clone()
    }

    pub fn depth(&self, label: &str) -> u64 {
        self.queue(label).depth.count
    }

    pub fn component(&self, name: &str) -> ComponentStatus {
        self.engine.status().components.into_iter().find(|component| component.name == name).unwrap()
    }

    pub fn id(&self, name: &str) -> String {
        self.component(name).id
    }

    pub fn feed(&self, label: &str, samples: impl IntoIterator<Item = Sample>) {
        self.engine.enqueue(&self.queue(label).id, samples).unwrap();
        self.settle();
    }

    pub fn drain(&self, label: &str) -> Vec<Sample> {
        let samples = self.engine.drain(&self.queue(label).id).unwrap();
        self.settle();
        samples
    }

    pub fn bulletins(&self) -> String {
        self.engine.bulletins().iter().map(|bulletin| format!("{}\n", bulletin.message)).collect()
    }
}

/// A flow of one processor `p` between the connections `funnel -> p` and `p (success)`.
pub fn single(processor: &str) -> String {
    format!("{{processors: {{p: {processor}}}, funnels: [in, out], connections: ['in -> p', 'p -> out']}}")
}
