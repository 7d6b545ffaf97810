//! `millrace expr`

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use millrace_api::expression::{Dialect, Environment, Parameter, Template, parameters};

use crate::{
    Exit,
    inputs::{Inputs, assignment},
    terminal,
};

/// Evaluates a property value in the Expression Language
#[derive(clap::Args)]
pub struct Arguments {
    /// Text with ${...} in it. Put it in single quotes, or the shell evaluates it first
    #[arg(allow_hyphen_values = true)]
    expression: String,

    /// An attribute of the FlowFile
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    attr: Vec<(String, String)>,

    /// Reads and writes dates as NiFi 1.x does
    #[arg(long)]
    nifi1: bool,
}

pub fn evaluate(arguments: &Arguments, inputs: &Inputs) -> Result<Exit> {
    let plain = |(name, value)| (name, Parameter { value: Some(value), sensitive: false });
    let environment = Environment {
        dialect: if arguments.nifi1 { Dialect::V1 } else { Dialect::V2 },
        parameters: inputs.parameters()?.into_iter().map(plain).collect(),
        ..Environment::default()
    };
    let text = parameters::substitute(&arguments.expression, &environment, true)?.unwrap_or_default();
    let template = Template::compile(&text, &environment).map_err(|error| anyhow!(error.render(&text)))?;
    match template.evaluate(&arguments.attr.iter().cloned().collect::<BTreeMap<_, _>>()) {
        Ok(value) => terminal::emit(&format!("{value}\n")).map(|()| Exit::Success),
        Err(error) => {
            terminal::tell(format_args!("error: {error}"));
            Ok(Exit::Failure)
        }
    }
}
