//! The command line, and the only crate that links components. `docs/command-line.md` is its manual.

mod check;
mod client;
mod components;
mod convert;
mod expr;
mod inputs;
mod monitoring;
mod provenance;
mod reference;
mod run;
mod serve;
mod settings;
mod signals;
mod status;
mod support_bundle;
mod table;
mod tap;
mod terminal;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use millrace_engine::Registry;

use crate::{inputs::Inputs, settings::Settings};

/// Runs dataflows, including those that Apache NiFi exported.
#[derive(Parser)]
#[command(name = "millrace", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Arguments),
    Status(status::Arguments),
    Provenance(provenance::Arguments),
    Tap(tap::Arguments),
    SupportBundle(support_bundle::Arguments),
    Run(run::Arguments),
    Check(check::Arguments),
    Test(test::Arguments),
    Convert(convert::Arguments),
    Expr(expr::Arguments),
    Components(components::Arguments),
    /// Gives the user `admin` a new password, also while the server runs
    ResetPassword,
}

/// How a command ends. An error is [`Exit::Refused`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Success = 0,
    /// A test failed, a flow is not ready, or a run broke off.
    Failure = 1,
    /// The command could not begin its work.
    Refused = 2,
    DataLeft = 3,
}

/// Every built-in type.
pub fn registry() -> Registry {
    let families = [
        millrace_components_attributes::definitions(),
        millrace_components_files::definitions(),
        millrace_components_http::definitions(),
        millrace_components_json::definitions(),
        millrace_components_mail::definitions(),
        millrace_components_packaging::definitions(),
        millrace_components_records::definitions(),
        millrace_components_reporting::definitions(),
        millrace_components_text::definitions(),
        millrace_components_tls::definitions(),
    ];
    Registry::new(families.into_iter().flatten())
}

pub fn main() -> ExitCode {
    let exit = execute(CommandLine::parse()).unwrap_or_else(|error| {
        terminal::tell(format_args!("error: {error:#}"));
        Exit::Refused
    });
    ExitCode::from(exit as u8)
}

fn execute(CommandLine { command, inputs, settings }: CommandLine) -> anyhow::Result<Exit> {
    let settings = settings.completed_from_file()?;
    match command {
        Command::Serve(arguments) => serve::serve(arguments, &inputs, &settings),
        Command::ResetPassword => serve::reset_password(&settings),
        Command::Status(arguments) => status::show(&arguments, &settings),
        Command::Provenance(arguments) => provenance::search(&arguments, &settings),
        Command::Tap(arguments) => tap::tap(&arguments, &settings),
        Command::SupportBundle(arguments) => support_bundle::save(&arguments, &settings),
        Command::Run(arguments) => run::run(&arguments, &inputs, &settings),
        Command::Check(arguments) => check::check(&arguments, &inputs, &settings),
        Command::Test(arguments) => test::test(&arguments, &inputs, &settings),
        Command::Convert(arguments) => convert::convert(&arguments, &inputs, &settings),
        Command::Expr(arguments) => expr::evaluate(&arguments, &inputs),
        Command::Components(arguments) => components::list(&arguments),
    }
}
