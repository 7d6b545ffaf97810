//! `millrace tap`: shows a sample of the FlowFiles that enter a connection, as they do.

use std::{fmt::Write as _, num::NonZeroU64, ops::ControlFlow};

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use millrace_api::{DataSize, Value as _};
use serde_json::Value;

use crate::{
    Exit,
    client::{self, Client, encoded},
    settings::Settings,
    terminal::{self, one_line},
};

/// Shows FlowFiles as they enter a server's connection, without holding them up
#[derive(clap::Args)]
pub struct Arguments {
    /// Its id, its name, 'SOURCE -> DESTINATION' by their names, or holding
    connection: String,

    /// The most FlowFiles in a second. The rest pass unseen
    #[arg(long, value_name = "COUNT", default_value_t = 10)]
    rate: u32,

    /// How much of each one's content to show
    #[arg(long, value_name = "SIZE", value_parser = DataSize::parse, default_value = "1 KB")]
    content: DataSize,

    /// Ends after this many
    #[arg(long, value_name = "COUNT")]
    count: Option<NonZeroU64>,

    /// Prints each as a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    server: client::Arguments,
}

pub fn tap(arguments: &Arguments, settings: &Settings) -> Result<Exit> {
    let client = Client::new(&arguments.server, settings)?;
    let (id, Arguments { rate, content, .. }) = (find(&client, &arguments.connection)?, arguments);
    let path = format!("/flowfile-queues/{}/tap?rate={rate}&contentBytes={}", encoded(&id), content.0);
    let (mut left, mut is_open) = (arguments.count.map_or(u64::MAX, u64::from), false);
    client.events(&path, |_, data| {
        if !std::mem::replace(&mut is_open, true) {
            terminal::tell(format_args!("Tapping {}.", one_line(&id)));
        }
        let news: Value = serde_json::from_str(data)?;
        for file in news["flowFiles"].as_array().into_iter().flatten().take(left as usize) {
            let text = if arguments.json { format!("{file}\n") } else { describe(file)? };
            left = if terminal::emit_unless_closed(&text)? { left - 1 } else { 0 };
            if left == 0 {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if left > 0 {
        terminal::tell("The server ended the tap: it is stopping, the connection is gone, or the login has ended.");
    }
    Ok(if left > 0 { Exit::Failure } else { Exit::Success })
}

/// The id of the one connection that goes by this name, or else the name, as an id.
fn find(client: &Client, name: &str) -> Result<String> {
    let mut status = client.get::<Value>("/flow/process-groups/root/status?recursive=true")?;
    let root = status["processGroupStatus"]["aggregateSnapshot"].take();
    let (mut groups, mut found) = (vec![&root], Vec::new());
    let ends = name.split_once("->").map(|(source, destination)| (source.trim(), destination.trim()));
    while let Some(group) = groups.pop() {
        let snapshots = |kind: &str| {
            let (key, list) = (format!("{kind}StatusSnapshot"), &group[format!("{kind}StatusSnapshots")]);
            list.as_array().into_iter().flatten().map(move |entity| &entity[&key])
        };
        groups.extend(snapshots("processGroup"));
        let is_named = |it: &&Value| {
            it["name"] == name || ends.is_some_and(|ends| it["sourceName"] == ends.0 && it["destinationName"] == ends.1)
        };
        found.extend(snapshots("connection").filter(is_named));
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    match found[..] {
        [] => Ok(name.into()),
        [only] => Ok(text(&only["id"])),
        _ => {
            let line = |it: &&Value| {
                let [id, source, name, destination] =
                    ["id", "sourceName", "name", "destinationName"].map(|key| text(&it[key]));
                format!("\n  {}", one_line(&format!("{id}  {source} ({name}) -> {destination}")))
            };
            bail!(
                "several connections go by '{name}'; give the id of one:{}",
                String::from_iter(found.iter().map(line))
            )
        }
    }
}

/// A heading, and under it the attributes and the content.
fn describe(file: &Value) -> Result<String> {
    let time = Timestamp::from_millisecond(file["millis"].as_i64().context("a FlowFile has no time")?)?;
    let size = DataSize(file["size"].as_u64().unwrap_or(0));
    let mut text = format!("{time:.3}  {}  {size}\n", one_line(file["uuid"].as_str().unwrap_or_default()));
    for (name, value) in file["attributes"].as_object().into_iter().flatten().filter(|(name, _)| *name != "uuid") {
        writeln!(text, "  {} = {}", one_line(name), one_line(value.as_str().unwrap_or_default()))?;
    }
    let content = match (file["text"].as_str(), file["base64"].as_str()) {
        (Some(content), _) => content.to_owned(),
        (_, Some(encoded)) => format!("(in base64) {encoded}"),
        _ => "(no longer kept)".into(),
    };
    let cut = if file["truncated"] == true && !content.is_empty() { "…" } else { "" };
    format!("{content}{cut}").lines().try_for_each(|line| writeln!(text, "  | {}", one_line(line)))?;
    Ok(text + "\n")
}
