//! `millrace convert`

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use millrace_flow::{Flow, Layout, NifiVersion, write_definition, write_yaml};

use crate::{Exit, inputs::Inputs, registry, settings::Settings, terminal};

/// Writes a flow as YAML or as a NiFi 2 flow definition, without its secrets
#[derive(clap::Args)]
pub struct Arguments {
    /// A flow in any form
    flow: PathBuf,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The form to write [default: nifi for a .json file or with --nifi-version, else yaml]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,

    /// The NiFi release whose names the definition uses [default: 2.11.0]
    #[arg(long, value_name = "VERSION", conflicts_with = "no_layout")]
    nifi_version: Option<NifiVersion>,

    /// Leaves ids and canvas positions out of the YAML
    #[arg(long)]
    no_layout: bool,

    /// Replaces the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    Yaml,
    #[value(alias = "json")]
    Nifi,
}

pub fn convert(arguments: &Arguments, inputs: &Inputs, settings: &Settings) -> Result<Exit> {
    let to_json = arguments.output.as_deref().and_then(Path::extension).is_some_and(|extension| extension == "json");
    let form =
        arguments.to.unwrap_or(if to_json || arguments.nifi_version.is_some() { Form::Nifi } else { Form::Yaml });
    ensure!(form == Form::Nifi || arguments.nifi_version.is_none(), "--nifi-version does not apply to YAML");
    ensure!(form == Form::Yaml || !arguments.no_layout, "--no-layout applies only to YAML");

    let catalogue = registry().catalogue();
    let mut opened = inputs.open(&arguments.flow, &catalogue, settings)?;
    set_parameters(&mut opened.flow, inputs)?;
    let export = match form {
        Form::Yaml => {
            write_yaml(&opened.flow, &catalogue, if arguments.no_layout { Layout::Omit } else { Layout::Keep })
        }
        Form::Nifi => write_definition(&opened.flow, &catalogue, arguments.nifi_version.unwrap_or_default())?,
    };
    match &arguments.output {
        Some(path) => {
            // An export lacks the secrets, so writing it over its source would lose them.
            ensure!(arguments.force || !path.is_file(), "{} exists; give --force to replace it", path.display());
            fs::write(path, &export.text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        None => terminal::emit(&export.text)?,
    }
    opened
        .warnings
        .iter()
        .chain(&export.warnings)
        .for_each(|warning| terminal::tell(format_args!("warning: {warning}")));
    export.secrets_left_out.iter().for_each(|secret| terminal::tell(format_args!("secret left out: {secret}")));
    Ok(Exit::Success)
}

/// Only declared parameters take a value: nothing says whether any other is a secret.
fn set_parameters(flow: &mut Flow, inputs: &Inputs) -> Result<()> {
    let given = inputs.parameters()?;
    let mut unused = given.clone();
    for parameter in flow.parameter_contexts.iter_mut().flat_map(|context| &mut context.parameters) {
        parameter.value = given.get(&parameter.name).cloned().or(parameter.value.take());
        unused.remove(&parameter.name);
    }
    for name in unused.keys() {
        terminal::tell(format_args!("warning: the flow declares no parameter `{name}`, so its value is not written"));
    }
    Ok(())
}
