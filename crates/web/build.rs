//! Builds `web/` with npm, and lists the result for `lib.rs` to embed.

use std::{
    env,
    fmt::Write,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, read::GzEncoder};
use walkdir::WalkDir;

/// Names a folder with a front end that is already built, to embed without Node.
const PREBUILT: &str = "MILLRACE_WEB_DIR";

/// What the build reads, from `web/`.
const SOURCES: [&str; 7] = [
    "src",
    "index.html",
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "vite.config.ts",
    "../docs/expression-language.md",
];

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let site = match env::var_os(PREBUILT) {
        Some(folder) => {
            println!("cargo::rerun-if-changed={}", folder.display());
            folder.into()
        }
        None => build(&out.join("site"))?,
    };
    embed(&site, &out).with_context(|| format!("cannot embed {}", site.display()))
}

fn build(site: &Path) -> Result<PathBuf> {
    let web = Path::new("../../web");
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed={}", web.join(source).display()));
    let (lock, installed) = (fs::read(web.join("package-lock.json"))?, web.join("node_modules/.installed-lock.json"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        // NODE_ENV=production would otherwise leave out the bundler.
        npm(web, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    npm(web, &["run", "build", "--", &site.to_string_lossy()])?;
    Ok(site.into())
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<()> {
    let status =
        Command::new("npm").args(arguments).current_dir(folder).stdout(io::stderr()).status().context(
            "cannot run npm, which builds the front end; install Node.js 26 or later from https://nodejs.org",
        )?;
    ensure!(status.success(), "`npm {}` failed in web/; it needs Node.js 26 or later", arguments.join(" "));
    Ok(())
}

fn embed(site: &Path, out: &Path) -> Result<()> {
    let mut table = String::new();
    for (number, entry) in WalkDir::new(site).sort_by_file_name().into_iter().enumerate() {
        let path = entry?.into_path();
        if path.is_file() {
            let compressed = out.join(format!("{number}.gz"));
            io::copy(&mut GzEncoder::new(File::open(&path)?, Compression::default()), &mut File::create(&compressed)?)?;
            writeln!(table, "({:?}, include_bytes!({compressed:?})),", path.strip_prefix(site)?)?;
        }
    }
    Ok(fs::write(out.join("files.rs"), format!("&[{table}]"))?)
}
