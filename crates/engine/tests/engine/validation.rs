//! What a plan reports, and what parameters and variables resolve to.

use millrace_engine::{Overrides, Plan, Readiness};

use crate::rig::{Rig, numbered, plan, plan_with, single};

fn problems(plan: &Plan, name: &str) -> String {
    let report = plan.reports.iter().find(|report| report.name == name).unwrap();
    report.problems.iter().map(|problem| format!("{problem}\n")).collect()
}

#[test]
fn all_of_a_flows_problems_come_together() {
    let plan = plan(
        "services:
  one: {type: Word, properties: {text: a, after: two}}
  two: {type: Word, properties: {text: a, after: one}}
  unused: {type: Word}
processors:
  values: {type: Step, properties: {children: many, a: '${a:nope()}', b: '#{missing}'}, penalty: soon, cron: daily}
  wiring: {type: Step, properties: {word: one}}
  foreign: {type: com.example.Step}",
    );
    for expected in ["'children': 'many'", "'a': ", "^", "'missing' is not defined", "'Penalty Duration'", "six fields"]
    {
        assert!(problems(&plan, "values").contains(expected), "{expected} in {}", problems(&plan, "values"));
    }
    for expected in ["needs an incoming connection", "'success' is neither connected", "'one' is not ready"] {
        assert!(problems(&plan, "wiring").contains(expected), "{expected} in {}", problems(&plan, "wiring"));
    }
    assert!(problems(&plan, "two").contains("depends on itself"));
    let report = |name| plan.reports.iter().find(|report| report.name == name).unwrap();
    assert_eq!(report("foreign").status(), Readiness::Unsupported);
    assert_eq!((report("unused").status(), report("unused").blocks_start), (Readiness::NeedsSetting, false));
}

#[test]
fn a_secret_parameter_needs_a_value_and_a_secret_property() {
    let flow = |property| {
        single(&format!("{{type: Step, properties: {{{property}: '#{{key}}'}}}}")).replacen(
            '{',
            "{parameters: {key: {sensitive: true}}, ",
            1,
        )
    };
    let given = Overrides::from([("key".into(), "value".into())]);
    assert!(problems(&plan(&flow("secret")), "p").contains("secret without a value"));
    assert!(plan_with(&flow("secret"), &given).can_start());
    assert!(problems(&plan_with(&flow("plain"), &given), "p").contains("is secret, and this property is not"));
}

#[test]
fn parameters_are_inherited_by_context_and_variables_by_group() {
    let rig = Rig::new(
        "parameter-contexts:
  deep: {parameters: {a: deep, b: deep, c: deep}}
  first: {inherits: [deep], parameters: {a: first}}
  second: {parameters: {b: second, d: second}}
  own: {inherits: [first, second], parameters: {c: own, alias: '#{d}'}}
variables: {v: outer, w: outer}
groups:
  g:
    parameter-context: own
    variables: {w: inner}
    processors: {p: {type: Step, properties: {all: '#{a} #{b} #{c} #{alias} ${v} ${w}'}}}
    funnels: [in, out]
    connections: [in -> p, p -> out]",
    );
    rig.feed("funnel", numbered(1));
    assert_eq!(rig.drain("p ")[0].attributes["all"], "first deep own second outer inner");
}
