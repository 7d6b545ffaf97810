//! Parameter contexts.

use millrace_control::Error;
use millrace_flow::{Entry, Item, Parameter, ParameterContext};

use crate::rig::{Rig, assert_refused};

const FLOW: &str = "
parameter-contexts:
  base: {parameters: {word: a, shadowed: x, spoken: s}}
  top: {inherits: [base], parameters: {shadowed: y}}
parameter-context: top
services: {voice: {type: Word, properties: {text: '#{spoken}'}}}
processors:
  one: {type: Step, properties: {word: '#{word}'}}
  two: {type: Step, properties: {word: '#{shadowed}', speaker: voice}}
funnels: [in, side, out]
connections: [in -> one, side -> two, one -> out, two -> out]";

fn names(entries: Vec<&Entry>) -> Vec<&str> {
    entries.into_iter().map(|entry| entry.item.name()).collect()
}

#[test]
fn a_new_value_restarts_its_users_and_no_others() {
    let rig = Rig::running(FLOW);
    let (base, before) = (rig.id("base"), rig.snapshot());
    let with = |index: usize| {
        let mut context = before.get::<ParameterContext>(&base).unwrap().clone();
        context.parameters[index].value = Some("new".into());
        context
    };
    let affected = [0, 1, 2].map(|index| names(before.affected_components(&base, &with(index)).unwrap()));
    assert_eq!(affected, [vec!["one"], vec![], vec!["two", "voice"]]);
    let mut users = before.users_by_parameter(&base);
    assert_eq!(["word", "shadowed"].map(|name| users.remove(name).map(names)), [Some(vec!["one"]), None]);
    assert_eq!(before.bound_groups(&base)[0].id, rig.root());

    rig.change(|edit| edit.put(&base, Item::ParameterContext(with(0))));
    assert_eq!((rig.says("one"), rig.starts("one"), rig.starts("two")), (vec!["new".to_owned()], 2, 1));
    rig.change(|edit| edit.put(&base, Item::ParameterContext(with(2))));
    assert_eq!([rig.says("one"), rig.says("two")], [["a"], ["ynew"]]);
}

#[test]
fn a_renamed_context_keeps_its_users() {
    let rig = Rig::running(FLOW);
    for name in ["base", "top"] {
        rig.change(|edit| edit.update(&rig.id(name), |context: &mut ParameterContext| context.name += " 2"));
    }
    assert_eq!((rig.says("one"), rig.starts("one")), (vec!["a".to_owned()], 1));
}

#[test]
fn contexts_keep_their_rules() {
    let rig = Rig::stopped(FLOW);
    let change = |change: fn(&mut ParameterContext)| rig.try_change(|edit| edit.update(&rig.id("base"), change));
    assert_refused(change(|base| base.inherits.push("top".into())), Error::Conflict, "leads back");
    assert_refused(change(|base| base.inherits.push("none".into())), Error::NotFound, "'none'");
    assert_refused(change(|base| base.name = "top".into()), Error::Conflict, "'top'");
    assert_refused(change(|base| base.parameters.push(base.parameters[0].clone())), Error::Invalid, "two parameters");
    let misnamed =
        |base: &mut ParameterContext| base.parameters.push(Parameter { name: "a}b".into(), ..Default::default() });
    assert_refused(change(misnamed), Error::Invalid, "cannot name a parameter");
    for name in ["base", "top"] {
        assert_refused(rig.try_change(|edit| edit.remove(&rig.id(name))), Error::Conflict, "uses it");
    }
}
