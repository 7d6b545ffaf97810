//! Opens a flow, with the parameters and properties that the command line gives it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use millrace_api::expression::parameters;
use millrace_cases::read_yaml;
use millrace_flow::{Catalogue, Flow, OpenOptions, Opened, Schedule};
use serde::de::DeserializeOwned;

use crate::settings::Settings;

#[derive(clap::Args)]
#[command(next_help_heading = "Values for the flow")]
pub struct Inputs {
    /// Gives a parameter its value, in every context
    #[arg(long, global = true, value_name = "NAME=VALUE", value_parser = assignment)]
    param: Vec<(String, String)>,

    /// Reads parameters from a YAML or JSON map
    #[arg(long, global = true, value_name = "FILE")]
    params: Vec<PathBuf>,

    /// Sets a property, such as a secret that an export left out
    #[arg(long, global = true, value_name = "COMPONENT/PROPERTY=VALUE", value_parser = assignment)]
    property: Vec<(String, String)>,

    /// Reads properties from a YAML or JSON map, in which null unsets one
    #[arg(long, global = true, value_name = "FILE")]
    properties: Vec<PathBuf>,
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
    parts.map(|(name, value)| (name.into(), value.into())).ok_or("write it as NAME=VALUE")
}

fn read_map<T: DeserializeOwned>(path: &Path) -> Result<BTreeMap<String, T>> {
    read_yaml(path)
        .map_err(|error| anyhow!("{error:#}\nThe file is a YAML or JSON map, with a line `NAME: VALUE` for each."))
}

impl Inputs {
    pub fn parameters(&self) -> Result<BTreeMap<String, String>> {
        let mut values = BTreeMap::new();
        for path in &self.params {
            values.append(&mut read_map(path)?);
        }
        values.extend(self.param.iter().cloned());
        Ok(values)
    }

    pub fn has_properties(&self) -> bool {
        !self.property.is_empty() || !self.properties.is_empty()
    }

    pub fn open(&self, path: &Path, catalogue: &Catalogue, settings: &Settings) -> Result<Opened> {
        let mut opened = millrace_flow::open(path, OpenOptions { catalogue, key: settings.nifi_key.as_deref() })?;
        let mut properties = BTreeMap::<String, Option<String>>::new();
        for path in &self.properties {
            properties.append(&mut read_map(path)?);
        }
        properties.extend(self.property.iter().map(|(address, value)| (address.clone(), Some(value.clone()))));
        let errors = properties.iter().filter_map(|(address, value)| {
            let error = opened.flow.set_property(address, value.as_deref(), catalogue).err()?;
            Some(format!("{}: {error}", path.display()))
        });
        let errors: Vec<_> = errors.collect();
        if errors.is_empty() { Ok(opened) } else { Err(anyhow!(errors.join("\n"))) }
    }

    /// A complaint for each `--param` that the flow has no use for. A file of parameters may serve many flows.
    pub fn unused_parameters(&self, flow: &Flow) -> Vec<String> {
        let declared = flow.parameter_contexts.iter().flat_map(|context| &context.parameters);
        let mut known: BTreeSet<_> = declared.map(|parameter| parameter.name.clone()).collect();
        let groups = || flow.root.descendants();
        known.extend(groups().flat_map(|group| group.variables.keys().cloned()));
        let of_components =
            flow.components().flat_map(|component| component.properties.values().chain(&component.annotation));
        let of_processors = groups().flat_map(|group| &group.processors).flat_map(|processor| {
            let (Schedule::Timer(schedule) | Schedule::Cron(schedule)) = &processor.schedule;
            [schedule, &processor.penalty, &processor.yield_duration, &processor.max_backoff]
        });
        let limits = groups().flat_map(|group| &group.connections).map(|connection| &connection.limits);
        let texts =
            of_components.chain(of_processors).chain(limits.flat_map(|limits| [&limits.max_size, &limits.expiration]));
        known.extend(texts.flat_map(|text| parameters::references(text, true)));
        let list = if known.is_empty() { "none".into() } else { Vec::from_iter(known.iter().cloned()).join(", ") };
        let unused = self.param.iter().filter(|(name, _)| !known.contains(name));
        unused.map(|(name, _)| format!("the flow has no parameter `{name}`; it has {list}")).collect()
    }
}
