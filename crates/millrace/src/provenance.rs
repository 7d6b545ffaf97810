//! `millrace provenance`: searches a server's history.

use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use millrace_api::{DataSize, Value as _};
use serde_json::{Map, Value, json};

use crate::{
    Exit,
    client::{self, Client},
    settings::Settings,
    signals::Signals,
    table::{Align, Table},
    terminal,
};

const PAGE: usize = 1000;
const POLL: Duration = Duration::from_millis(100);

/// Searches a server's provenance events, newest first
#[derive(clap::Args)]
pub struct Arguments {
    /// Attributes that the FlowFile must have. A value is matched whole, and * stands for any text
    #[arg(value_name = "NAME=VALUE | NAME!=VALUE", value_parser = attribute_term)]
    attributes: Vec<(String, Value)>,

    /// The FlowFile, also where it is a parent or child
    #[arg(long)]
    uuid: Option<uuid::Uuid>,

    /// The component's name
    #[arg(long, value_name = "NAME")]
    component: Option<String>,

    /// The component's id
    #[arg(long, value_name = "ID")]
    component_id: Option<String>,

    /// The event's type, such as SEND
    #[arg(long = "type", value_name = "TYPE", ignore_case = true, hide_possible_values = true,
        value_parser = millrace_control::provenance::EventType::ALL.map(|kind| kind.name()))]
    kind: Option<String>,

    /// Where the component sent the FlowFile, such as failure
    #[arg(long, value_name = "NAME")]
    relationship: Option<String>,

    /// A time such as 2027-01-31T06:00:00Z, or an age such as 10m
    #[arg(long, value_name = "TIME", value_parser = moment)]
    since: Option<Timestamp>,

    /// The same, for the end
    #[arg(long, value_name = "TIME", value_parser = moment)]
    until: Option<Timestamp>,

    /// The least size of the content, such as '10 KB'
    #[arg(long, value_name = "SIZE", value_parser = DataSize::parse)]
    min_size: Option<DataSize>,

    /// Its greatest size
    #[arg(long, value_name = "SIZE", value_parser = DataSize::parse)]
    max_size: Option<DataSize>,

    /// The most events
    #[arg(long, value_name = "COUNT", default_value = "20")]
    limit: std::num::NonZeroUsize,

    /// Prints each event whole, as a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    server: client::Arguments,
}

fn attribute_term(text: &str) -> Result<(String, Value), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it has no '='")?;
    let (name, inverse) = name.strip_suffix('!').map_or((name, false), |name| (name, true));
    Ok((format!("attribute:{name}"), json!({"value": value, "inverse": inverse})))
}

fn moment(text: &str) -> Result<Timestamp, &'static str> {
    let ago = || Timestamp::now().checked_sub(Duration::parse(text).ok()?).ok();
    text.parse().ok().or_else(ago).ok_or("it is neither a time such as 2027-01-31T06:00:00Z nor an age such as 10m")
}

impl Arguments {
    fn request(&self) -> Result<Value> {
        let fields = [
            ("FlowFileUUID", &self.uuid.map(String::from)),
            ("ComponentName", &self.component),
            ("ProcessorID", &self.component_id),
            ("EventType", &self.kind),
            ("Relationship", &self.relationship),
        ];
        let given = |(key, value): (&str, &Option<String>)| Some((key.to_owned(), json!({"value": value.as_ref()?})));
        let mut terms: Map<_, _> = fields.into_iter().filter_map(given).collect();
        for (key, term) in &self.attributes {
            let is_new = terms.insert(key.clone(), term.clone()).is_none();
            anyhow::ensure!(is_new, "the {} is given twice", key.replacen(':', " ", 1));
        }
        let [start, end] = [self.since, self.until].map(|time| time.map(|time| time.to_string()));
        let [least, most] = [self.min_size, self.max_size].map(|size| size.map(|size| format!("{} B", size.0)));
        Ok(json!({
            "searchTerms": terms, "startDate": start, "endDate": end, "minimumFileSize": least, "maximumFileSize": most,
            "summarize": !self.json, "incrementalResults": false,
        }))
    }
}

pub fn search(arguments: &Arguments, settings: &Settings) -> Result<Exit> {
    use Align::*;
    let (mut request, client) = (arguments.request()?, Client::new(&arguments.server, settings)?);
    let (signals, mut left, mut exit) = (Signals::listen()?, arguments.limit.get(), Exit::Success);
    let columns = ["Event", "Time", "Type", "Component", "Relationship", "FlowFile", "Filename", "Size"];
    let mut table = Table::new(columns.map(|name| (name, if name == "Size" { Right } else { Left })));
    let has_more = loop {
        request["maxResults"] = left.min(PAGE).into();
        let Some(results) = page(&client, &request, &signals)? else { return Ok(Exit::Failure) };
        let events = results["provenanceEvents"].as_array().context("the answer has no events")?;
        for event in events {
            let cells =
                ["id", "eventTimestamp", "eventType", "componentName", "relationship", "flowFileUuid", "filename"];
            let [id, time, kind, component, relationship, uuid, name] =
                cells.map(|key| event[key].as_str().unwrap_or(""));
            let size = DataSize(event["fileSizeBytes"].as_u64().unwrap_or(0));
            match arguments.json {
                true => terminal::emit(&format!("{event}\n"))?,
                false => table.row([
                    &id,
                    &format_args!("{:.3}", time.parse::<Timestamp>()?),
                    &kind,
                    &component,
                    &relationship,
                    &uuid,
                    &name,
                    &size,
                ]),
            }
        }
        for error in results["errors"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            terminal::tell(error);
            exit = Exit::Failure;
        }
        left = left.saturating_sub(events.len());
        match events.last() {
            Some(last) if results["more"] == true && left > 0 => request["beforeEventId"] = last["id"].clone(),
            _ => break results["more"] == true,
        }
    };
    if !table.is_empty() {
        terminal::say(table)?;
    }
    if has_more {
        terminal::tell("There are more. --limit shows them.");
    } else if left == arguments.limit.get() {
        terminal::tell("No event matches.");
    }
    Ok(exit)
}

/// The results of one search, or `None` if a signal cancelled it.
fn page(client: &Client, request: &Value, signals: &Signals) -> Result<Option<Value>> {
    let mut search =
        client.post::<Value>("/provenance", &json!({"provenance": {"request": request}}))?["provenance"].take();
    let path = format!("/provenance/{}", client::encoded(search["id"].as_str().unwrap_or_default()));
    let mut is_cancelled = signals.came_within(Duration::ZERO);
    while search["finished"] == false && !is_cancelled {
        if terminal::can_show_live() {
            let (percent, count) = (&search["percentCompleted"], &search["results"]["totalCount"]);
            terminal::show_live(&format!("Searched {percent}% of history, and found {count}."));
        }
        is_cancelled = signals.came_within(POLL);
        search = client.get::<Value>(&path)?["provenance"].take();
    }
    terminal::show_live("");
    client.delete(&path)?;
    Ok((!is_cancelled).then(|| search["results"].take()))
}
