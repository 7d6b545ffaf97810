//! Writes a flow test from what one processor makes of one FlowFile.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{Clock, DataSize};
use millrace_engine::{Mode, Overrides, Plan, Registry, Sample, probes};
use millrace_flow::{Flow, Layout, YamlDocument, write_yaml};
use millrace_store::{SimulatedDisk, history::Masking};
use serde_json::{Map, Value, json};

use crate::rig;

const SCRATCH_DISK: u64 = 128 << 20;
const MOST_OUTPUTS: u64 = 1000;
const LARGEST_OUTPUT: DataSize = DataSize(8 << 20);

/// The processor runs for real, so it must have no effects.
pub struct Recording<'a> {
    pub name: &'a str,
    /// It has one processor, whose every relationship is auto-terminated.
    pub flow: &'a Flow,
    pub input: Sample,
    pub time: i64,
    pub registry: &'a Registry,
    /// The values that it would hide are left free too.
    pub masking: &'a dyn Masking,
}

type Outputs = BTreeMap<String, Vec<Sample>>;

impl Recording<'_> {
    /// The file of the test. It runs the flow as the file has it, twice, and leaves free whatever differs.
    pub fn write(mut self) -> Result<String> {
        let catalogue = self.registry.catalogue();
        let yaml = write_yaml(self.flow, &catalogue, Layout::Omit).text;
        let head: String = ["flow:\n".into()].into_iter().chain(yaml.split_inclusive('\n').map(indented)).collect();
        let flow = YamlDocument::parse("the test", &head)?.flow_at(&["flow"], &catalogue)?;
        let processor = &flow.root.processors.first().context("the flow has no processor")?.component;
        self.input.attributes.remove("uuid");
        for (name, value) in rig::DEFAULT_ATTRIBUTES {
            self.input.attributes.entry(name.into()).or_insert_with(|| value.into());
        }

        let (first, second) = (self.run(&flow, &processor.id)?, self.run(&flow, &processor.id)?);
        let mut routes = Map::new();
        for ((route, first), second) in first.iter().zip(second.values()) {
            ensure!(first.len() == second.len(), "what it sends to '{route}' differs from one run to the next");
            let expected = first.iter().zip(second).map(|(first, second)| self.expected(first, second));
            routes.insert(format!("{}.{route}", processor.name), expected.collect());
        }
        let input = flow_file(Some(&self.input.content), json!(self.input.attributes));
        let case = json!({
            "name": self.name,
            "clock": Timestamp::from_millisecond(self.time)?.to_string(),
            "steps": [{"put": {&processor.name: [input]}}, {"expect": {"routes": routes}}],
        });
        Ok(head + &serde_saphyr::to_string(&json!({"cases": [case]}))?)
    }

    /// As the runner of flow tests would.
    fn run(&self, flow: &Flow, id: &str) -> Result<Outputs> {
        let plan = |flow: &Flow| Plan::in_zone(flow, self.registry, &Overrides::new(), TimeZone::UTC);
        let mut flow = flow.clone();
        let (feed, untapped) = (probes::add_feed(&mut flow, id), plan(&flow));
        ensure!(untapped.can_start(), "{}", rig::problems(&untapped, |report| report.blocks_start).join("; "));
        let routes = untapped.reports.iter().filter(|report| report.id == id).flat_map(|report| &report.routes);
        let taps: Vec<_> = routes.map(|route| (route.clone(), probes::add_tap(&mut flow, id, Some(route)))).collect();

        let disk = Arc::new(SimulatedDisk::default());
        disk.set_capacity(SCRATCH_DISK);
        let engine = rig::engine(&disk, &Clock::fake(self.time), Mode::Stepped, &plan(&flow))?;
        if let Some(failure) = engine.start_all().pop() {
            bail!("{}", failure.reason);
        }
        engine.enqueue(&feed, [self.input.clone()])?;
        rig::bounded(&engine, || engine.advance(Duration::ZERO))?;
        let status = engine.status();
        ensure!(
            engine.depth(&feed)?.count + status.holding.count == 0,
            "given this FlowFile alone, the processor keeps it waiting"
        );
        let (count, bytes) =
            status.queues.iter().fold((0, 0), |sum, it| (sum.0 + it.depth.count, sum.1 + it.depth.bytes));
        ensure!(
            count <= MOST_OUTPUTS && bytes <= LARGEST_OUTPUT.0,
            "it makes {count} FlowFiles of {} in all, and a test takes {MOST_OUTPUTS} of {LARGEST_OUTPUT}",
            DataSize(bytes)
        );
        taps.into_iter().map(|(route, tap)| Ok((route, engine.drain(&tap)?))).collect()
    }

    /// Only the attributes that the processor wrote are listed.
    fn expected(&self, first: &Sample, second: &Sample) -> Value {
        let is_written = |&(name, value): &(&String, &String)| {
            name != "uuid" && !name.starts_with("millrace.") && self.input.attributes.get(name) != Some(value)
        };
        let stable = |(name, value): (&String, &String)| {
            let is_fixed = second.attributes.get(name)? == value && self.masking.show(name, value) == *value;
            Some((name.clone(), json!(is_fixed.then_some(value))))
        };
        let attributes = first.attributes.iter().filter(is_written).filter_map(stable).collect();
        flow_file((first.content == second.content).then_some(&first.content[..]), Value::Object(attributes))
    }
}

fn indented(line: &str) -> String {
    format!("  {line}")
}

fn flow_file(content: Option<&[u8]>, attributes: Value) -> Value {
    let content = content.map(|bytes| match str::from_utf8(bytes) {
        Ok(text) => ("text".to_owned(), text.into()),
        Err(_) => ("base64".to_owned(), BASE64_STANDARD.encode(bytes).into()),
    });
    Value::Object(content.into_iter().chain([("attributes".to_owned(), attributes)]).collect())
}
