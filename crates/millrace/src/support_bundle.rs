//! `millrace support-bundle`

use std::{fs::File, io::Write, os::unix::fs::OpenOptionsExt, path::PathBuf};

use anyhow::{Context, Result};

use crate::{
    Exit,
    client::{self, Client},
    settings::Settings,
    terminal,
};

/// Saves a running server's flow, figures, diagnostics and bulletins in a zip file, with secrets left out
#[derive(clap::Args)]
pub struct Arguments {
    /// The file, which must not exist yet
    #[arg(short, long, value_name = "FILE", default_value = "millrace-support.zip")]
    output: PathBuf,

    #[command(flatten)]
    server: client::Arguments,
}

pub fn save(Arguments { output, server }: &Arguments, settings: &Settings) -> Result<Exit> {
    let bundle = Client::new(server, settings)?.bytes("/support-bundle")?;
    let file = File::options().write(true).create_new(true).mode(0o600).open(output);
    file.and_then(|mut file| file.write_all(&bundle)).with_context(|| format!("cannot write {}", output.display()))?;
    terminal::say(format_args!("Wrote {}. Look through it before you pass it on.", output.display()))?;
    Ok(Exit::Success)
}
