//! Trying settings out without saving them: validation as a person types, and a test of what they reach.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io,
    net::{TcpStream, ToSocketAddrs},
    path::Path,
    time::Duration,
};

use millrace_api::{Touch, expression::parameters::substitute};
use millrace_engine::Report;
use millrace_flow::{Entry, Item};
use url::Url;

use crate::{
    Author, Control, Result, Snapshot, Transaction,
    error::{Named, refuse},
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub step: String,
    pub outcome: Outcome,
    pub explanation: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Successful,
    Failed,
    Skipped,
}

impl Check {
    fn new(step: impl Into<String>, (outcome, explanation): (Outcome, impl Into<String>)) -> Self {
        Self { step: step.into(), outcome, explanation: explanation.into() }
    }
}

impl Control {
    /// The report that a processor or service would have if it became `proposed`.
    pub fn validate(&self, id: &str, proposed: Item) -> Result<Report> {
        let mut trial = Transaction::new(self.snapshot(), Author::default());
        trial.put(id, proposed)?;
        let entry = trial.find(id)?;
        match trial.planner.plan_trial(&trial, [entry]).reports.into_iter().find(|report| report.id == id) {
            Some(report) => Ok(report),
            None => refuse!(Invalid, "The {} has no properties.", Named(entry)),
        }
    }

    /// Tests a processor or service with some properties changed: it is validated, its services are enabled, its paths
    /// are opened and its hosts are connected to. No data is sent, and what runs is not disturbed.
    pub fn verify(&self, id: &str, properties: &BTreeMap<String, Option<String>>) -> Result<Vec<Check>> {
        let mut trial = Transaction::new(self.snapshot(), Author::default());
        let mut item = trial.find(id)?.item.clone();
        let Some(component) = item.component_mut() else { refuse!(Invalid, "The {} has no properties.", item.kind()) };
        properties.iter().for_each(|(name, value)| component.set(name, value.clone()));
        trial.put(id, item)?;
        let entry = trial.find(id)?;

        let found = self.engine().verify(&trial.planner, &trial, entry);
        if !found.problems.is_empty() {
            let failure =
                |problem: &_| Check::new("Perform Validation", (Outcome::Failed, ToString::to_string(problem)));
            return Ok(found.problems.iter().map(failure).collect());
        }
        let mut checks = vec![Check::new("Perform Validation", (Outcome::Successful, "The properties are valid."))];
        checks.extend(found.enabled.map(|enabled| match enabled {
            Ok(()) => Check::new("Enable services", (Outcome::Successful, "They can be enabled.")),
            Err(reason) => Check::new("Enable services", (Outcome::Failed, reason)),
        }));
        for (touch, value) in &found.touches {
            let value = if *touch == Touch::Host { origin(value) } else { value };
            let varies = value.contains("${").then(|| (Outcome::Skipped, "It depends on an expression.".to_owned()));
            checks.extend(match touch {
                Touch::Path => {
                    Some(Check::new(format!("Open {value}"), varies.unwrap_or_else(|| try_path(Path::new(value)))))
                }
                Touch::Host => Some(Check::new("Connect", varies.unwrap_or_else(|| trial.try_host(entry, value)))),
                Touch::Command | Touch::Listener => None,
            });
        }
        Ok(checks)
    }
}

/// A URL without its path and query, on which connecting does not depend.
fn origin(address: &str) -> &str {
    let Some((_, rest)) = address.split_once("://") else { return address };
    &address[..address.len() - rest.len() + rest.find(['/', '?', '#']).unwrap_or(rest.len())]
}

fn try_path(path: &Path) -> (Outcome, String) {
    let opened = fs::metadata(path).and_then(|metadata| match metadata {
        _ if metadata.is_dir() => fs::read_dir(path).map(drop),
        _ if metadata.is_file() => File::open(path).map(drop),
        // Opening a pipe or a device could wait for ever.
        _ => Ok(()),
    });
    match opened {
        Ok(()) => (Outcome::Successful, "It can be read.".into()),
        // Validation has already refused one that must exist.
        Err(error) if error.kind() == io::ErrorKind::NotFound => (Outcome::Skipped, "It does not exist yet.".into()),
        Err(error) => (Outcome::Failed, error.to_string()),
    }
}

impl Snapshot {
    /// `address` is a URL, or a host whose port is in the component's property that ends in `Port`.
    fn try_host(&self, entry: &Entry, address: &str) -> (Outcome, String) {
        let settings = self.settings(entry);
        if matches!(entry.item, Item::Processor(_)) && settings.iter().any(|(name, _)| name.starts_with("Proxy")) {
            return (Outcome::Skipped, "It is reached through a proxy.".into());
        }
        let url = Url::parse(address).ok();
        let of_url =
            url.as_ref().and_then(|url| Some((url.host_str()?.trim_matches(['[', ']']), url.port_or_known_default()?)));
        let port =
            || settings.iter().filter(|(name, _)| name.ends_with("Port")).find_map(|(_, value)| value.parse().ok());
        let Some((host, port)) = of_url.or_else(|| Some((address, port()?))) else {
            return (Outcome::Skipped, "Its port is not known.".into());
        };
        match connect(host, port) {
            Ok(()) => (Outcome::Successful, format!("{host} accepts connections on port {port}.")),
            Err(error) => (Outcome::Failed, format!("{host} cannot be reached on port {port}: {error}")),
        }
    }

    /// The values of a component's fixed properties that are not secret, with defaults and parameters put in.
    fn settings(&self, entry: &Entry) -> Vec<(&'static str, String)> {
        let Some(component) = entry.item.component() else { return Vec::new() };
        let environment = self.environment(entry.parent.as_deref());
        let specs = self.registry().find(&component.class).into_iter().flat_map(|found| &found.spec.properties.fixed);
        let values = specs.filter(|spec| !spec.sensitive).filter_map(|spec| {
            let text = component.properties.get(spec.name).map(String::as_str).or(spec.default)?;
            Some((spec.name, substitute(text, &environment, false).ok()??))
        });
        values.collect()
    }
}

fn connect(host: &str, port: u16) -> io::Result<()> {
    let mut result = Err(io::ErrorKind::NotFound.into());
    for address in (host, port).to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).map(drop));
    }
    result
}
