//! `millrace check`

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::Result;
use millrace_api::Touch;
use millrace_engine::{Kind, Plan, Readiness, Report};
use millrace_flow::short_class;
use serde_json::{Value, json};

use crate::{
    Exit,
    inputs::Inputs,
    registry,
    settings::Settings,
    table::{Align::Left, Table, counted},
    terminal::{one_line, say},
};

/// Says what each component still needs, and what a flow touches, without running it
#[derive(clap::Args)]
pub struct Arguments {
    /// Flows in any form
    #[arg(required = true, value_name = "FLOW")]
    flows: Vec<PathBuf>,

    /// Prints JSON
    #[arg(long)]
    json: bool,
}

struct Checked {
    plan: Plan,
    warnings: Vec<String>,
}

pub fn check(arguments: &Arguments, inputs: &Inputs, settings: &Settings) -> Result<Exit> {
    let (registry, parameters) = (registry(), inputs.parameters()?);
    let catalogue = registry.catalogue();
    let (mut exit, mut flows) = (Exit::Success, Vec::new());
    for (index, path) in arguments.flows.iter().enumerate() {
        let checked = inputs.open(path, &catalogue, settings).map(|opened| Checked {
            plan: Plan::new(&opened.flow, &registry, &parameters),
            warnings: [opened.warnings, inputs.unused_parameters(&opened.flow)].concat(),
        });
        exit = exit.max(match &checked {
            Ok(checked) if checked.plan.can_start() => Exit::Success,
            Ok(_) => Exit::Failure,
            Err(_) => Exit::Refused,
        });
        if arguments.json {
            flows.push(flow_json(path, &checked));
        } else {
            let text = checked.map_or_else(|error| format!("{error:#}"), |checked| flow_text(path, &checked));
            say(format_args!("{}{text}", if index == 0 { "" } else { "\n" }))?;
        }
    }
    if arguments.json {
        say(format_args!("{:#}", json!({"flows": flows})))?;
    }
    Ok(exit)
}

/// A component's name after those of its groups.
pub fn address(path: &str, name: &str) -> String {
    one_line(&if path.is_empty() { name.into() } else { format!("{path}/{name}") }).into()
}

/// A line for the component, and one under it for each problem.
pub fn describe(report: &Report) -> String {
    let status = match report.status() {
        Readiness::Ready => "ready",
        Readiness::NeedsSetting => "needs a setting",
        Readiness::Unsupported => "unsupported",
    };
    let (name, class) = (address(&report.path, &report.name), one_line(short_class(&report.class)));
    let aside = if report.problems.is_empty() || report.blocks_start { "" } else { ", which does not run" };
    let problems =
        report.problems.iter().flat_map(|problem| problem.to_string().lines().map(str::to_owned).collect::<Vec<_>>());
    let problems: String = problems.map(|line| format!("\n{:21}{line}", "")).collect();
    format!("  {status:<16} {name} ({class}){aside}{problems}")
}

fn flow_text(path: &Path, Checked { plan, warnings }: &Checked) -> String {
    let count = |status| plan.reports.iter().filter(|report| report.status() == status).count();
    let mut lines = vec![format!(
        "{}: {}. {}: {} ready, {} in need of a setting, {} unsupported",
        path.display(),
        if plan.can_start() { "can start" } else { "cannot start" },
        counted(plan.reports.len() as u64, "component"),
        count(Readiness::Ready),
        count(Readiness::NeedsSetting),
        count(Readiness::Unsupported),
    )];
    lines.extend(warnings.iter().map(|warning| format!("  {:<16} {warning}", "warning")));
    let mut reports: Vec<_> = plan.reports.iter().collect();
    reports.sort_by_key(|report| (report.status(), &report.path));
    lines.extend(reports.iter().map(|report| describe(report)));

    let mut users = BTreeMap::<_, BTreeSet<_>>::new();
    for report in reports {
        for touch in &report.touches {
            users.entry(touch).or_default().insert(report.name.as_str());
        }
    }
    let mut table = Table::new([("Touches", Left), ("", Left), ("From", Left)]);
    for ((touch, value), names) in users {
        table.row([&touch_word(*touch), value, &Vec::from_iter(names).join(", ")]);
    }
    if !table.is_empty() {
        lines.push(format!("\n{table}").replace('\n', "\n  "));
    }
    if count(Readiness::Unsupported) > 0 {
        lines.push("\n  What a type that is not built would touch is not listed.".into());
    }
    lines.join("\n")
}

fn flow_json(path: &Path, checked: &Result<Checked>) -> Value {
    let file = path.to_string_lossy();
    match checked {
        Ok(Checked { plan, warnings }) => json!({
            "file": file,
            "opened": true,
            "can_start": plan.can_start(),
            "warnings": warnings,
            "components": plan.reports.iter().map(component_json).collect::<Value>(),
        }),
        Err(error) => json!({
            "file": file,
            "opened": false,
            "can_start": false,
            "errors": format!("{error:#}").lines().collect::<Value>(),
            "components": [],
        }),
    }
}

fn component_json(report: &Report) -> Value {
    let touches = report.touches.iter().map(|(touch, value)| json!({"kind": touch_word(*touch), "value": value}));
    json!({
        "id": report.id,
        "name": report.name,
        "group": report.path,
        "kind": kind_word(report.kind),
        "type": report.class,
        "status": match report.status() {
            Readiness::Ready => "ready",
            Readiness::NeedsSetting => "needs-setting",
            Readiness::Unsupported => "unsupported",
        },
        "blocks_start": report.blocks_start,
        "problems": report.problems.iter().map(ToString::to_string).collect::<Value>(),
        "touches": touches.collect::<Value>(),
    })
}

fn touch_word(touch: Touch) -> &'static str {
    match touch {
        Touch::Path => "path",
        Touch::Host => "host",
        Touch::Command => "command",
        Touch::Listener => "listener",
    }
}

fn kind_word(kind: Kind) -> &'static str {
    match kind {
        Kind::Processor => "processor",
        Kind::Service => "service",
        Kind::InputPort => "input-port",
        Kind::OutputPort => "output-port",
        Kind::Funnel => "funnel",
        Kind::Connection => "connection",
        Kind::Group => "group",
        Kind::RemoteGroup => "remote-group",
        Kind::ReportingTask => "reporting-task",
        Kind::ParameterProvider => "parameter-provider",
    }
}
