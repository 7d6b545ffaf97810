//! Project chores, run as `cargo xtask CHORE`.

mod bench;
mod crash;

use std::{env, fs, path::Path, process::Command};

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "\
usage: cargo xtask CHORE

  test [ARGUMENT]...  Runs every test: the crates', cases/, the examples', and that generated docs are current
  crash [OPTION]...   Runs the long crash tests, with these options for cargo. One mounts a disk image and needs root
  bench [NAME]...     Times the release build, and measures its memory under huge loads
  docs                Writes docs/components/ from the components' declarations, and docs/openapi.json from the routes";

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["test", rest @ ..] => cargo(&[&["test", "--workspace", "--no-fail-fast"], rest].concat()),
        ["crash", options @ ..] => crash::run(options),
        ["bench", names @ ..] => bench::run(names),
        ["docs"] => docs(),
        _ => bail!(USAGE),
    }
}

fn docs() -> Result<()> {
    const FOLDER: &str = "docs/components";
    // The tests' build makes the program too. Any other choice of packages would compile its dependencies again.
    let writing = "--config=env.WRITE_OPENAPI='1'";
    cargo(&["test", writing, "--workspace", "--quiet", "--test", "main", "the_openapi_document_is_current"])?;
    // The page of a type that is gone must go too.
    if Path::new(FOLDER).exists() {
        fs::remove_dir_all(FOLDER)?;
    }
    let millrace = env::current_exe()?.with_file_name("millrace");
    let status = Command::new(millrace).args(["components", "--write-reference", FOLDER]).status()?;
    ensure!(status.success(), "the reference was not written");
    Ok(())
}

fn cargo(arguments: &[&str]) -> Result<()> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Build scripts watch what `cargo run` set for this program, and would rebuild.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    let status = command.args(arguments).status().context("cannot run cargo")?;
    ensure!(status.success(), "`cargo {}` failed", arguments.join(" "));
    Ok(())
}
