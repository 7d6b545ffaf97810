//! Planning only what an edit affects must come to the same as planning everything, whatever the edits.

use std::collections::BTreeSet;

use fastrand::Rng;
use millrace_control::{Command, Result, Transaction};
use millrace_engine::{Overrides, Replanner};
use millrace_flow::{
    Connection, FlowFileConcurrency, Group, Id, Item, ItemKind, ParameterContext, Port, Processor, Service,
};

use crate::rig::{Rig, ada, connection, entries};

const START: &str = "
parameters: {word: a}
services: {voice: {type: Word, properties: {text: '#{word}'}}}
processors: {one: {type: Step, properties: {speaker: voice}}, two: {type: Step}}
groups: {inner: {inputs: [entry], outputs: [exit], processors: {deep: {type: Step}}, connections: [entry -> deep, deep -> exit]}}
connections: [one -> two, two -> inner/entry, inner/exit -> one]";

fn random_edit(edit: &mut Transaction, random: &mut Rng) -> Result<()> {
    let all = entries(edit);
    let mut picker = random.fork();
    let mut pick = |wanted: &dyn Fn(&Item) -> bool| -> Id {
        let ids: Vec<_> = all.iter().filter(|entry| wanted(&entry.item)).map(|entry| entry.id.clone()).collect();
        picker.choice(ids).unwrap_or_default()
    };
    let [group, step, service, link, context] =
        [ItemKind::Group, ItemKind::Processor, ItemKind::Service, ItemKind::Connection, ItemKind::ParameterContext]
            .map(|kind| pick(&|item| item.kind() == kind));
    let (node, other, anything) = (pick(&Item::is_node), pick(&Item::is_node), pick(&|_| true));
    let word = random.choice(["x", "y", "#{word}", "#{other}"]).map(str::to_owned);
    match random.u8(..18) {
        0 | 1 => {
            let step = Processor { auto_terminated: ["success".into()].into(), ..edit.new_processor("Step")? };
            edit.add(Some(&group), Item::Processor(step)).map(drop)
        }
        2..=5 => {
            let home = edit.find(if random.bool() { &node } else { &other })?.parent.clone();
            edit.add(home.as_deref(), connection(&node, &other, &["success"])).map(drop)
        }
        6 => edit.remove(if random.bool() { &link } else { &anything }),
        7 => edit.update(&link, |link: &mut Connection| link.destination = other.to_string()),
        8 => edit.update(&step, |step: &mut Processor| step.component.set("word", word)),
        9 => edit.update(&step, |step: &mut Processor| step.component.set("speaker", Some(service.to_string()))),
        10 => edit.update(&service, |service: &mut Service| service.component.set("text", word)),
        11 => edit.update(&context, |context: &mut ParameterContext| {
            context.parameters[0].name = if random.bool() { "word" } else { "other" }.into();
            context.parameters[0].value = Some(random.u8(..3).to_string());
        }),
        12 => edit.update(&group, |group: &mut Group| {
            group.concurrency =
                if random.bool() { FlowFileConcurrency::SingleBatch } else { FlowFileConcurrency::Unbounded };
            group.parameter_context = random.bool().then(|| "parameters".into());
        }),
        13 => edit.move_into(&[anything], &group),
        14 => edit.duplicate(&[anything], &group, None).map(drop),
        15 => edit.update(&node, |port: &mut Port| port.name += "'"),
        16 => edit.schedule(&anything, if random.bool() { Command::Disable } else { Command::Enable }),
        _ => edit.schedule(&group, Command::Start),
    }
}

/// The problems are those of a whole plan, and applying that finds nothing to restart or add.
fn assert_as_if_planned_whole(rig: &Rig) {
    let snapshot = rig.snapshot();
    let whole = Replanner::new(rig.registry(), &Overrides::new()).plan_whole(&snapshot);
    for entry in snapshot.entries() {
        let expected = whole.reports.iter().find(|report| *report.id == *entry.id).map(|report| &report.problems);
        assert_eq!(snapshot.report(&entry.id).map(|report| &report.problems), expected, "{entry:?}");
    }
    let look = || {
        rig.settle();
        let (status, last) = (rig.engine().status(), rig.engine().bulletins().last().map(|bulletin| bulletin.id));
        let nodes = status.components.iter().map(|node| format!("{} {} {:?}", node.id, node.name, node.state));
        let queues = status.queues.iter().map(|queue| format!("{} {} {:?}", queue.id, queue.label, queue.destination));
        (BTreeSet::from_iter(nodes.chain(queues)), last, rig.engine().store().catalog().revision)
    };
    let before = look();
    rig.engine().revise(&whole, || Result::<()>::Ok(())).unwrap();
    assert_eq!(look(), before);
}

#[test]
fn random_edits_are_planned_as_a_whole_flow_would_be_and_all_undone() {
    for seed in 0..6 {
        println!("seed {seed}");
        let (rig, mut random) = (Rig::running(START), Rng::with_seed(seed));
        let stopped = |rig: &Rig| {
            rig.change(|edit| edit.schedule(&rig.root(), Command::Stop));
            entries(&rig.snapshot())
        };
        let original = stopped(&rig);
        rig.change(|edit| edit.schedule(&rig.root(), Command::Start));
        for _ in 0..120 {
            if rig.try_change(|edit| (0..random.u8(1..3)).try_for_each(|_| random_edit(edit, &mut random))).is_ok() {
                assert_as_if_planned_whole(&rig);
            }
        }
        let last = entries(&rig.snapshot());
        let rig = rig.restart();
        assert_eq!(entries(&rig.snapshot()), last);
        stopped(&rig);
        for _ in rig.history().unwrap().undo {
            rig.undo(&ada()).unwrap();
            assert_as_if_planned_whole(&rig);
        }
        assert_eq!(stopped(&rig), original);
    }
}
