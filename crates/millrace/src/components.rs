//! `millrace components`

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use millrace_api::Definition;
use serde_json::json;

use crate::{
    Exit, reference, registry,
    table::{Align::Left, Table},
    terminal,
};

/// Lists the types of component, or describes one
#[derive(clap::Args)]
pub struct Arguments {
    /// The type to describe, by its name or a NiFi class name
    #[arg(value_name = "TYPE")]
    name: Option<String>,

    /// Prints JSON
    #[arg(long)]
    json: bool,

    /// Writes the reference, as a Markdown page for each type
    #[arg(long, value_name = "DIR", conflicts_with_all = ["name", "json"])]
    write_reference: Option<PathBuf>,
}

pub fn list(arguments: &Arguments) -> Result<Exit> {
    let registry = registry();
    let definitions: Vec<&Definition> = match &arguments.name {
        Some(name) => {
            vec![
                registry
                    .find(name)
                    .with_context(|| format!("there is no type `{name}`; `millrace components` lists them"))?,
            ]
        }
        None => registry.definitions().collect(),
    };
    if let Some(folder) = &arguments.write_reference {
        write_reference(folder, &definitions).with_context(|| format!("cannot write in {}", folder.display()))?;
    } else if arguments.json {
        let entries = definitions.iter().map(|definition| {
            let spec = &definition.spec;
            json!({"name": spec.name, "kind": reference::kind(definition), "nifi_types": spec.nifi_types})
        });
        terminal::say(format_args!("{:#}", entries.collect::<serde_json::Value>()))?;
    } else if arguments.name.is_some() {
        terminal::emit(&reference::page(definitions[0]))?;
    } else {
        let mut table = Table::new([("Type", Left), ("Kind", Left), ("NiFi classes", Left)]);
        for definition in definitions {
            table.row([&definition.spec.name, &reference::kind(definition), &definition.spec.nifi_types.join(", ")]);
        }
        terminal::say(table)?;
    }
    Ok(Exit::Success)
}

fn write_reference(folder: &Path, definitions: &[&Definition]) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("README.md"), reference::index(definitions))?;
    let write = |definition: &&Definition| {
        fs::write(folder.join(reference::file_name(definition)), reference::page(definition))
    };
    definitions.iter().try_for_each(write)
}
