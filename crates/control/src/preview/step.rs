//! Running one processor on an engine of its own, whose store is in memory.

use std::{
    collections::BTreeMap,
    io::Read,
    sync::Arc,
    time::{Duration, Instant},
};

use millrace_api::{Input, Spec, Touch};
use millrace_engine::{Bulletin, Engine, Filter, Mode, Options, Plan, Queued, Sample, probes};
use millrace_flow::{Component, Flow, MASK, Processor};
use millrace_store::{SimulatedDisk, Store};

use super::{Specimen, scratch_flow};
use crate::{Control, Error, Result};

const MOST_OUTPUTS: usize = 100;
/// How much is shown of one FlowFile's content, and of all together.
const EXCERPT: u64 = 256 << 10;
const ALL_EXCERPTS: u64 = 4 << 20;
const SCRATCH_DISK: u64 = 128 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(20);
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Unsaved changes to a processor.
#[derive(Default)]
pub struct Proposal {
    /// `None` unsets a property.
    pub properties: BTreeMap<String, Option<String>>,
    pub annotation: Option<String>,
}

#[derive(Default)]
pub struct Preview {
    pub input: Option<Excerpt>,
    /// The first of them, each with its relationship.
    pub outputs: Vec<(String, Excerpt)>,
    pub output_count: u64,
    /// Why it did not run, or did not finish.
    pub problems: Vec<String>,
    pub bulletins: Vec<Bulletin>,
}

/// A FlowFile, with the start of its content.
pub struct Excerpt {
    pub attributes: BTreeMap<String, String>,
    pub size: u64,
    pub content: Vec<u8>,
}

impl Control {
    /// What a processor would make of a FlowFile, or a source without one. It starts from a copy of its state.
    pub fn preview(&self, id: &str, proposal: Proposal, specimen: Option<Specimen>) -> Result<Preview> {
        let snapshot = self.snapshot();
        let component = proposal.applied_to(&snapshot.get::<Processor>(id)?.component);
        let spec = self.registry().find(&component.class).map(|definition| &definition.spec);
        let input = match spec.map(|spec| spec.input) {
            Some(Input::Forbidden) => None,
            Some(Input::Required) => Some(specimen.unwrap_or_else(|| Specimen::Given(Sample::default()))),
            _ => specimen,
        };
        let mut flow = scratch_flow::around(&snapshot, id, component);
        let feed = input.is_some().then(|| probes::add_feed(&mut flow, id));
        let plan = |flow: &Flow| Plan::new(flow, self.registry(), self.overrides());
        let draft = plan(&flow);
        self.refuse_effects(&flow, &draft, "it cannot be previewed")?;
        let input = input.map(|specimen| self.whole(specimen)).transpose()?;

        // The settings decide which relationships there are to catch.
        let routes = draft.reports.iter().filter(|report| report.id == id).flat_map(|report| &report.routes);
        let taps: Vec<_> = routes.map(|route| (route.clone(), probes::add_tap(&mut flow, id, Some(route)))).collect();
        let plan = plan(&flow);
        let problems = plan.reports.iter().flat_map(|report| {
            let about = if report.id == id { String::new() } else { format!("{}: ", report.name) };
            report.problems.iter().map(move |problem| format!("{about}{problem}"))
        });
        let mut preview = Preview { problems: problems.collect(), ..Preview::default() };
        if preview.problems.is_empty() {
            let engine = self.scratch_engine(&plan, id)?;
            if let Some((feed, input)) = feed.zip(input) {
                engine.enqueue(&feed, [input])?;
                let queued = engine.list(&feed, &Filter::default(), 0, 1)?.files.pop();
                preview.input = queued.map(|file| Excerpt::of(&engine, file, EXCERPT)).transpose()?;
            }
            preview.problems = run(&engine).into_iter().collect();
            preview.gather(&engine, taps)?;
        }
        Ok(preview)
    }

    pub(crate) fn refuse_effects(&self, flow: &Flow, plan: &Plan, consequence: &str) -> Result<()> {
        let reaches_out = |component: &&Component| {
            let report = plan.reports.iter().find(|report| report.id == component.id);
            let touches = report.into_iter().flat_map(|report| &report.touches);
            touches.into_iter().any(|(touch, _)| *touch != Touch::Path)
                || self.registry().find(&component.class).is_some_and(|definition| is_connector(&definition.spec))
        };
        flow.components().find(reaches_out).map_or(Ok(()), |component| {
            let class = component.short_class();
            Err(Error::Conflict(format!("{class} works on files or other systems, so {consequence}.")))
        })
    }

    fn scratch_engine(&self, plan: &Plan, id: &str) -> Result<Engine> {
        let disk = SimulatedDisk::default();
        disk.set_capacity(SCRATCH_DISK);
        let store = Store::open(Arc::new(disk), millrace_store::Options { reserve_bytes: 0, ..Default::default() })?;
        let masked_attributes = Some(self.engine().masked_attributes());
        let engine = Engine::new(store, Options { mode: Mode::UntilIdle, masked_attributes, ..Options::default() })?;
        engine.apply(plan)?;
        engine.copy_state(id, self.engine())?;
        Ok(engine)
    }
}

/// Taking an original away is no declared effect, but every type that does it always names a place. One that names a
/// file only under some setting, as for a header, only reads it.
fn is_connector(spec: &Spec) -> bool {
    let names_a_place =
        |property: &millrace_api::PropertySpec| property.touches.is_some() && property.touch_conditions.is_empty();
    spec.effect || spec.properties.fixed.iter().any(names_a_place)
}

/// Runs until nothing more can move, or says why not.
fn run(engine: &Engine) -> Option<String> {
    if let Some(failure) = engine.start_all().pop() {
        return Some(failure.reason);
    }
    let deadline = Instant::now() + TIME_LIMIT;
    loop {
        let is_idle = engine.poll_idle(LOOK_EVERY);
        if engine.status().components.iter().any(|component| component.rollbacks > 0) {
            return Some("It failed and rolled back, so the FlowFile would stay in its queue.".into());
        } else if is_idle {
            return None;
        } else if Instant::now() >= deadline {
            return Some(format!("It had not finished after {} seconds.", TIME_LIMIT.as_secs()));
        }
    }
}

impl Proposal {
    fn applied_to(self, saved: &Component) -> Component {
        let mut component = saved.clone();
        for (name, value) in self.properties {
            if value.as_deref() != Some(MASK) || saved.shown(&name) != Some(MASK) {
                component.set(&name, value);
            }
        }
        if let Some(annotation) = self.annotation {
            component.annotation = Some(annotation).filter(|text| !text.is_empty());
        }
        component
    }
}

impl Preview {
    fn gather(&mut self, engine: &Engine, taps: Vec<(String, String)>) -> Result<()> {
        let mut room = ALL_EXCERPTS;
        for (relationship, tap) in taps {
            let listing = engine.list(&tap, &Filter::default(), 0, MOST_OUTPUTS - self.outputs.len())?;
            self.output_count += listing.depth.count;
            for file in listing.files {
                let excerpt = Excerpt::of(engine, file, room.min(EXCERPT))?;
                room -= excerpt.content.len() as u64;
                self.outputs.push((relationship.clone(), excerpt));
            }
        }
        self.bulletins = engine.bulletins();
        Ok(())
    }
}

impl Excerpt {
    fn of(engine: &Engine, file: Queued, limit: u64) -> Result<Self> {
        let mut content = Vec::new();
        engine.content(&file).take(limit).read_to_end(&mut content)?;
        Ok(Self { attributes: file.attributes, size: file.size, content })
    }
}
