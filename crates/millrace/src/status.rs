//! `millrace status`

use std::{cmp::Reverse, time::Duration};

use anyhow::Result;
use millrace_api::DataSize;
use serde_json::{Value, json};

use crate::{
    Exit,
    client::{self, Client},
    settings::Settings,
    table::{
        Align::{Left, Right},
        Table, counted, grouped,
    },
    terminal::{self, one_line},
};

/// The most lines of each kind.
const SHOWN: usize = 10;

/// Says how a running server is doing: its components, fullest queues, bottlenecks and machine
#[derive(clap::Args)]
pub struct Arguments {
    /// Prints all that the server answered, as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    server: client::Arguments,
}

pub fn show(arguments: &Arguments, settings: &Settings) -> Result<Exit> {
    let client = Client::new(&arguments.server, settings)?;
    let get = |path, part| client.get::<Value>(path).map(|mut answer| answer.pointer_mut(part).map(Value::take));
    let all = json!({
        "instance": get("/flow/status", "/controllerStatus")?,
        "flow": get("/flow/process-groups/root/status?recursive=true", "/processGroupStatus/aggregateSnapshot")?,
        "limits": get("/flow/process-groups/root/bottlenecks", "/limits")?,
        "system": get("/system-diagnostics", "/systemDiagnostics/aggregateSnapshot")?,
    });
    if arguments.json {
        return terminal::emit(&format!("{all:#}\n")).map(|()| Exit::Success);
    }
    let parts = [overview(&all), queues(&all["flow"]), troubles(&all)];
    terminal::say(Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n"))?;
    Ok(Exit::Success)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_default()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Such as `3 min`, in the one unit that suits it.
fn roughly(millis: u64) -> String {
    match Duration::from_millis(millis).as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds => format!("{} h", grouped(seconds / 3600)),
    }
}

/// The statuses of one kind, such as `processor`, in a group and in all inside it.
fn members<'a>(root: &'a Value, kind: &str) -> Vec<&'a Value> {
    let of = |group: &'a Value, kind: &str| {
        let name = format!("{kind}StatusSnapshot");
        items(&group[format!("{name}s")]).map(move |entity| &entity[&name]).collect::<Vec<_>>()
    };
    let (mut groups, mut found) = (vec![root], Vec::new());
    while let Some(group) = groups.pop() {
        found.extend(of(group, kind));
        groups.extend(of(group, "processGroup"));
    }
    found
}

fn overview(all: &Value) -> String {
    let (instance, flow, system) = (&all["instance"], &all["flow"], &all["system"]);
    let states = ["running", "stopped", "invalid", "disabled"]
        .map(|state| format!("{} {state}", grouped(number(&instance[format!("{state}Count")]))));
    let (disk, cpu) = (&system["contentRepositoryStorageUsage"][0], system["cpuPercent"].as_f64().unwrap_or_default());
    let lines = [
        format!("Millrace {}, up for {}", text(&system["versionInfo"]["millraceVersion"]), text(&system["uptime"])),
        format!(
            "Components  {}; {}",
            states.join(", "),
            counted(number(&instance["activeThreadCount"]), "active task")
        ),
        format!("Queued      {}", text(&flow["queued"])),
        format!("5 minutes   {} received, {} sent", text(&flow["received"]), text(&flow["sent"])),
        format!("Machine     {cpu:.0}% of a core, {} of memory", text(&system["usedHeap"])),
        format!("Disk        {} used, {} free", text(&disk["utilization"]), text(&disk["freeSpace"])),
    ];
    lines.join("\n")
}

fn queues(flow: &Value) -> String {
    let level = |queue: &Value| number(&queue["percentUseCount"]).max(number(&queue["percentUseBytes"]));
    let mut queues = members(flow, "connection");
    queues.retain(|queue| number(&queue["flowFilesQueued"]) > 0);
    queues.sort_by_key(|queue| Reverse((level(queue), number(&queue["flowFilesQueued"]))));
    let mut table = Table::new([("From", Left), ("To", Left), ("Queued", Right), ("Level", Right), ("Full in", Right)]);
    for queue in queues.iter().take(SHOWN) {
        let times =
            ["Count", "Bytes"].map(|by| queue["predictions"][format!("predictedMillisUntil{by}Backpressure")].as_u64());
        let until_full = times.into_iter().flatten().min().filter(|_| level(queue) < 100).map(roughly);
        let [from, to, queued] = ["sourceName", "destinationName", "queued"].map(|name| text(&queue[name]));
        table.row([&from, &to, &queued, &format!("{}%", level(queue)), &until_full.unwrap_or_default()]);
    }
    if table.is_empty() { String::new() } else { format!("{table}{}", rest(queues.len())) }
}

fn rest(count: usize) -> String {
    if count > SHOWN { format!("\nand {} more", grouped((count - SHOWN) as u64)) } else { String::new() }
}

fn troubles(all: &Value) -> String {
    let held = items(&all["system"]["largestQueues"]).filter(|queue| queue["id"] == "holding").map(|queue| {
        let (count, size) = (number(&queue["flowFilesQueued"]), DataSize(number(&queue["bytesQueued"])));
        format!("Held: {} ({size}) in the holding queue", counted(count, "FlowFile"))
    });
    let limits = items(&all["limits"]).map(|limit| format!("Bottleneck: {}", text(&limit["explanation"])));
    let stuck = items(&all["system"]["stuckTasks"]).map(|task| {
        format!("Stuck: {} has been in one task for {}", text(&task["name"]), roughly(number(&task["runningMillis"])))
    });
    let invalid = members(&all["flow"], "processor").into_iter().filter(|it| it["runStatus"] == "Invalid");
    let invalid = invalid.map(|it| format!("Invalid: {}: {}", text(&it["name"]), text(&it["validationErrors"][0])));
    let kinds: [Vec<_>; _] = [held.collect(), limits.collect(), stuck.collect(), invalid.collect()];
    let shown = |lines: &Vec<String>| {
        Vec::from_iter(lines.iter().take(SHOWN).map(|line| one_line(line))).join("\n") + &rest(lines.len())
    };
    Vec::from_iter(kinds.iter().filter(|lines| !lines.is_empty()).map(shown)).join("\n")
}
