//! How long a large instance takes to start, and to answer each kind of edit.
//!
//! `cargo bench -p millrace-control -- [PROCESSORS]`

use std::time::Instant;

use anyhow::{Context as _, Result};
use millrace_api::prelude::{self as api, Component, Context, Dynamic, Expr, FlowFile, Success, Transform};
use millrace_control::{Author, Command, Control, Options, Registry, Transaction};
use millrace_flow::{Connection, Id, Item, OpenOptions, ParameterContext, Processor};

const GROUP_SIZE: usize = 1000;
const ROUNDS: usize = 100;

#[derive(Component)]
struct Step {
    #[property("attribute")]
    attributes: Dynamic<Expr>,
}

impl Transform for Step {
    type Route = Success;

    fn transform(&mut self, file: &mut FlowFile, _: &mut Context) -> api::Result<Success> {
        for (name, value) in self.attributes.iter() {
            let value = value.text(file)?.into_owned();
            file.set(name, value);
        }
        Ok(Success)
    }
}

/// Groups that are each one long loop.
fn flow(processors: usize) -> String {
    let mut text = String::from("parameters: {rare: a}\ngroups:\n");
    for group in 0..processors.div_ceil(GROUP_SIZE) {
        text += &format!("  g{group}:\n    processors:\n");
        for step in 0..GROUP_SIZE {
            let value = if step == 0 { "#{rare}" } else { "${filename:toUpper()}" };
            text += &format!("      s{step}: {{type: Step, properties: {{one: '{value}', two: b}}}}\n");
        }
        text += "    connections:\n";
        text.extend((0..GROUP_SIZE).map(|step| format!("      - s{step} -> s{}\n", (step + 1) % GROUP_SIZE)));
    }
    text
}

fn timed<T, E>(what: &str, rounds: usize, mut work: impl FnMut(usize) -> Result<T, E>) -> Result<T>
where
    anyhow::Error: From<E>,
{
    let (mut times, mut last) = (Vec::new(), None);
    for round in 0..rounds {
        let began = Instant::now();
        last = Some(work(round)?);
        times.push(began.elapsed());
    }
    times.sort();
    println!("{what:<28} median {:>10.2?}   slowest {:>10.2?}", times[rounds / 2], times[rounds - 1]);
    last.context("no round was run")
}

fn main() -> Result<()> {
    let processors = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(20_000);
    let (folder, registry) = (tempfile::tempdir()?, Registry::new([millrace_api::transform::<Step>()]));
    let open = OpenOptions { catalogue: &registry.catalogue(), key: None };
    let mut seed = Some(millrace_flow::open_bytes("flow", flow(processors).as_bytes(), open)?);
    let mut start = |_| Control::open(Options { seed: seed.take(), ..Options::new(folder.path(), registry.clone()) });
    drop(timed("First start", 1, &mut start)?);
    let control = timed("Start", 1, &mut start)?;
    control.engine().settle();

    let (snapshot, author) = (control.snapshot(), Author::new("bench"));
    let (root, context) = (snapshot.root(), snapshot.contexts().next().context("no context")?.0);
    let group = &snapshot.children(root).next().context("no group")?.id;
    let steps: Vec<Id> = snapshot.children_of::<Processor>(group).map(|(entry, _)| entry.id.clone()).collect();
    let edits = |name, change: &dyn Fn(&mut Transaction, usize) -> millrace_control::Result<()>| {
        timed(name, ROUNDS, |round| control.edit(&author, name, |edit| change(edit, round)))
    };
    edits("Drag", &|edit, round| edit.update(&steps[round], |step: &mut Processor| step.position.x += 8.0))?;
    edits("Set a property", &|edit, round| {
        edit.update(&steps[round], |step: &mut Processor| step.component.set("two", None))
    })?;
    edits("Add", &|edit, _| edit.add(Some(group), Item::Processor(edit.new_processor("Step")?)).map(drop))?;
    edits("Connect", &|edit, round| {
        let [source, destination] = [round, round + 2].map(|index| steps[index].to_string());
        let link =
            Connection { source, destination, relationships: ["success".into()].into(), ..Connection::default() };
        edit.add(Some(group), Item::Connection(link)).map(drop)
    })?;
    timed("Undo that", ROUNDS, |_| control.undo(&author))?;
    edits("Set a parameter", &|edit, round| {
        edit.update(&context.id, |context: &mut ParameterContext| context.parameters[0].value = Some(round.to_string()))
    })?;
    edits("Stop", &|edit, round| edit.schedule(&steps[round], Command::Stop))?;
    edits("Start one", &|edit, round| edit.schedule(&steps[round], Command::Start))?;
    edits("Delete", &|edit, round| edit.remove(&steps[round]))?;
    timed("Status of a group", 10, |_| control.status(group))?;
    timed("Status of all", 10, |_| control.status(root))?;
    timed("Search", 10, |_| anyhow::Ok(snapshot.search("rare")))?;
    for (name, command) in [("Stop all", Command::Stop), ("Start all", Command::Start)] {
        timed(name, 1, |_| control.edit(&author, name, |edit| edit.schedule(root, command)))?;
    }
    Ok(())
}
