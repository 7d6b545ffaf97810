//! `millrace serve` and `millrace reset-password`

use std::{
    env::{self, VarError},
    net::{Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use millrace_api::{DataSize, Value};
use millrace_control::{
    Control, Options,
    lookout::Lookout,
    users::{ADMIN, Users, random_password},
};
use millrace_engine::Mode;
use millrace_server::{Bound, Config, PublicUrl, Transport};
use tracing_subscriber::filter::LevelFilter;

use crate::{
    Exit,
    inputs::Inputs,
    monitoring, registry,
    settings::{DEFAULT_DATA_DIR, Settings},
    signals::Signals,
    table::counted,
    terminal,
};

const PASSWORD_VARIABLE: &str = "MILLRACE_ADMIN_PASSWORD";
const DEFAULT_ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 8443);
const DEFAULT_REQUEST_SIZE: u64 = 100 << 20;
const DEFAULT_CLIENT_TIMEOUT: Duration = Duration::from_secs(30);
const RETURN_MEMORY_EVERY: Duration = Duration::from_secs(5);

/// Runs the engine, the REST API and the canvas
///
/// It prints its address and, at the first start, the password of the user `admin`. MILLRACE_ADMIN_PASSWORD sets that
/// password instead.
#[derive(clap::Args)]
pub struct Arguments {
    /// A flow in any form, to fill an empty data folder. It never replaces the flow that is stored
    flow: Option<PathBuf>,

    /// The address and port; port 0 takes a free one [default: 127.0.0.1:8443]
    #[arg(long, env = "MILLRACE_LISTEN", value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,

    /// Serves plain HTTP, on loopback or behind a proxy
    #[arg(long, env = "MILLRACE_HTTP", value_parser = clap::builder::BoolishValueParser::new())]
    http: bool,

    /// Starts no component
    #[arg(long)]
    paused: bool,

    /// The address that people use, if it has another name or goes through a proxy
    #[arg(long, env = "MILLRACE_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,

    /// The certificate and its chain, in PEM [default: a self-signed one]
    #[arg(long, env = "MILLRACE_TLS_CERTIFICATE", value_name = "FILE")]
    tls_certificate: Option<PathBuf>,

    /// The certificate's private key, in PEM
    #[arg(long, env = "MILLRACE_TLS_KEY", value_name = "FILE")]
    tls_key: Option<PathBuf>,

    /// The key that encrypts stored secrets [default: secrets.key in the data folder]
    #[arg(long, env = "MILLRACE_SECRETS_KEY_FILE", value_name = "FILE")]
    secrets_key_file: Option<PathBuf>,

    /// The largest request, such as an uploaded flow or asset [default: 100 MB]
    #[arg(long, env = "MILLRACE_MAX_REQUEST_SIZE", value_name = "SIZE", value_parser = DataSize::parse)]
    max_request_size: Option<DataSize>,

    /// How long a client may keep the server waiting [default: 30 secs]
    #[arg(long, env = "MILLRACE_CLIENT_TIMEOUT", value_name = "TIME", value_parser = Duration::parse)]
    client_timeout: Option<Duration>,

    /// Opens a data folder whose journal is damaged, by undoing every commit from the damage on
    #[arg(long)]
    salvage: bool,

    /// Opens a data folder whose key file is lost, by unsetting its secrets
    #[arg(long)]
    forget_secrets: bool,

    #[command(flatten)]
    monitoring: monitoring::Settings,
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let first = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    first.ok_or("write it as HOST:PORT, such as 0.0.0.0:8443")
}

pub fn serve(arguments: Arguments, inputs: &Inputs, settings: &Settings) -> Result<Exit> {
    terminal::start_log(settings.log.unwrap_or(LevelFilter::INFO), settings.log_format);
    let (folder, given_password) = (data_dir(settings), given_password()?);
    let in_folder = || format!("the data folder {}", folder.display());
    let options = control_options(&arguments, inputs, settings, &folder)?;
    let config = config(arguments, settings, given_password.is_some())?;
    let (signals, public_url) = (Signals::listen().context("cannot listen for signals")?, config.public_url.clone());
    // Whatever can be refused is refused before the flow starts.
    let bound = Bound::new(config)?;
    let control = Arc::new(Control::open(options).with_context(in_folder)?);
    let (url, users) = (bound.url(), Arc::new(Users::open(&folder).with_context(in_folder)?));
    if let Some(given) = &given_password
        && !users.has_password(ADMIN, given)?
    {
        users.set_password(ADMIN, given)?;
    }
    let lookout = Arc::new(Lookout::open(control.clone(), bound.site()?).with_context(in_folder)?);
    let rounds = lookout.clone().start()?;
    let server = bound.serve(control.clone(), lookout, users.clone())?;
    // Last, so that no failure comes between making the password and showing it.
    let new_password = (!users.exists(ADMIN)?).then(|| set_random_password(&users)).transpose()?;

    let mut greeting = format!("Millrace is at {url}");
    greeting.extend(public_url.map(|url| format!("\nIts public address is {url}/")));
    greeting.extend(new_password.map(|password| format!("\nLog in as {ADMIN} with the password {password}")));
    tracing::info!("Its data is in {}.", folder.display());
    terminal::say(greeting)?;

    while !signals.came_within(RETURN_MEMORY_EVERY) {
        // Left alone, the allocator gives freed memory back only in the course of further work.
        mimalloc::collect(true);
    }
    tracing::info!("Stopping.");
    server.stop();
    let closed = control.shutdown();
    rounds.stop();
    if let Err(error) = closed {
        terminal::tell(format_args!("error: {} failed: {error}", in_folder()));
        return Ok(Exit::Failure);
    }
    Ok(Exit::Success)
}

/// It works beside a running server, which takes the new password at once.
pub fn reset_password(settings: &Settings) -> Result<Exit> {
    let folder = data_dir(settings);
    ensure!(
        Users::are_in(&folder),
        "{} is not the data folder of a server; name that with --data-dir",
        folder.display()
    );
    let users = Users::open(&folder).with_context(|| format!("the data folder {}", folder.display()))?;
    match given_password()? {
        Some(given) => {
            users.set_password(ADMIN, &given)?;
            terminal::say(format_args!("Log in as {ADMIN} with the password in {PASSWORD_VARIABLE}"))?;
        }
        None => terminal::say(format_args!("Log in as {ADMIN} with the password {}", set_random_password(&users)?))?,
    }
    if let tokens @ 1.. = users.api_tokens(ADMIN)?.len() {
        let tokens = counted(tokens as u64, "API token");
        terminal::tell(format_args!(
            "Every session has ended. That leaves {tokens}; revoke any that you do not trust."
        ));
    }
    Ok(Exit::Success)
}

pub fn data_dir(settings: &Settings) -> PathBuf {
    settings.data_dir.clone().unwrap_or_else(|| Path::new(DEFAULT_DATA_DIR).join("server"))
}

fn given_password() -> Result<Option<String>> {
    match env::var(PASSWORD_VARIABLE) {
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => bail!("{PASSWORD_VARIABLE} is not UTF-8"),
        Ok(password) => {
            millrace_control::users::check_password(&password).context(PASSWORD_VARIABLE).map(|()| Some(password))
        }
    }
}

fn set_random_password(users: &Users) -> Result<String> {
    let password = random_password()?;
    users.set_password(ADMIN, &password)?;
    Ok(password)
}

fn control_options(arguments: &Arguments, inputs: &Inputs, settings: &Settings, folder: &Path) -> Result<Options> {
    let registry = registry();
    let seed = arguments.flow.as_ref().map(|path| inputs.open(path, &registry.catalogue(), settings)).transpose()?;
    ensure!(seed.is_some() || !inputs.has_properties(), "--property and --properties change a FLOW, and none is given");
    Ok(Options {
        seed,
        paused: arguments.paused,
        overrides: inputs.parameters()?,
        key_file: arguments.secrets_key_file.clone().or(settings.secrets_key_file.clone()),
        forget_secrets: arguments.forget_secrets,
        nifi_key: settings.nifi_key.clone(),
        store: settings.store_options(arguments.salvage),
        engine: settings.engine_options(Mode::Continuous),
        monitor: arguments.monitoring.options(&settings.monitoring)?,
        ..Options::new(folder.to_owned(), registry)
    })
}

fn config(arguments: Arguments, file: &Settings, password_is_fixed: bool) -> Result<Config> {
    let listen = arguments.listen.or(file.listen).unwrap_or(DEFAULT_ADDRESS.into());
    let public_url = arguments.public_url.or(file.public_url.clone());
    let certificate = arguments.tls_certificate.or(file.tls_certificate.clone());
    let transport = match (arguments.http || file.http, certificate, arguments.tls_key.or(file.tls_key.clone())) {
        (false, None, None) => Transport::SelfSigned,
        (false, Some(certificate), Some(key)) => Transport::Supplied { certificate, key },
        (false, ..) => bail!("tls-certificate and tls-key go together; give both"),
        (true, None, None) if listen.ip().is_loopback() || public_url.is_some() => Transport::Http,
        (true, None, None) => bail!(
            "plain HTTP on {listen} would send passwords over the network in the clear; \
             leave out --http, or give --public-url if a proxy in front does HTTPS"
        ),
        (true, ..) => bail!("plain HTTP uses no certificate; leave out --http, or tls-certificate and tls-key"),
    };
    let client_timeout = arguments.client_timeout.or(file.client_timeout).unwrap_or(DEFAULT_CLIENT_TIMEOUT);
    ensure!(client_timeout >= Duration::from_secs(1), "client-timeout must be at least a second");
    let max_request_size =
        arguments.max_request_size.or(file.max_request_size).map_or(DEFAULT_REQUEST_SIZE, |size| size.0);
    let files = millrace_web::FILES;
    Ok(Config { listen, transport, public_url, max_request_size, client_timeout, password_is_fixed, files })
}
