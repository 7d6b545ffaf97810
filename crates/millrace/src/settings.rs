//! Settings of the instance. An option wins over a `MILLRACE_*` variable, which wins over `millrace.toml`.

use std::{
    fmt::Display,
    net::SocketAddr,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::{Result, anyhow};
use millrace_api::{DataSize, Problem, Regex, Value};
use millrace_engine::Mode;
use millrace_server::PublicUrl;
use serde::{Deserialize, Deserializer, de::Error};
use tracing_subscriber::filter::LevelFilter;

use crate::{monitoring, terminal::LogFormat};

pub const DEFAULT_DATA_DIR: &str = "millrace-data";
const DEFAULT_FILE: &str = "millrace.toml";

#[derive(clap::Args, Default, Deserialize)]
#[command(next_help_heading = "Settings")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The file that holds these settings [default: millrace.toml, if it is there]
    #[arg(long, global = true, env = "MILLRACE_CONFIG", value_name = "FILE")]
    #[serde(skip)]
    config: Option<PathBuf>,

    /// Where queues, state and history are kept [default: a folder under millrace-data]
    #[arg(long, global = true, env = "MILLRACE_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,

    /// The most threads that run components at once
    #[arg(long, global = true, env = "MILLRACE_THREADS", value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Disk for provenance history [default: 1 GB]
    #[arg(long, global = true, env = "MILLRACE_HISTORY_BUDGET", value_name = "SIZE", value_parser = DataSize::parse)]
    #[serde(deserialize_with = "value")]
    pub history_budget: Option<DataSize>,

    /// Disk for content that has left the flow, kept for replay [default: 1 GB]
    #[arg(long, global = true, env = "MILLRACE_REPLAY_BUDGET", value_name = "SIZE", value_parser = DataSize::parse)]
    #[serde(deserialize_with = "value")]
    pub replay_budget: Option<DataSize>,

    /// Hides the value of any attribute whose name has a match [default: passwords, secrets, tokens and keys]
    #[arg(long, global = true, env = "MILLRACE_MASKED_ATTRIBUTES", value_name = "REGEX", value_parser = Regex::parse)]
    #[serde(deserialize_with = "value")]
    pub masked_attributes: Option<Regex>,

    /// NiFi's nifi.sensitive.props.key, which opens enc{...} values
    #[arg(long, global = true, env = "MILLRACE_NIFI_KEY", value_name = "KEY", hide_env_values = true)]
    pub nifi_key: Option<String>,

    /// The least severe message to log: off, error, warn, info, debug or trace [default: info; off in tests]
    #[arg(long, global = true, env = "MILLRACE_LOG", value_name = "LEVEL")]
    #[serde(deserialize_with = "from_str")]
    pub log: Option<LevelFilter>,

    /// The form of the log's lines [default: text]
    #[arg(long, global = true, env = "MILLRACE_LOG_FORMAT", value_name = "FORM")]
    pub log_format: Option<LogFormat>,

    // The rest come from the file. Their options and variables belong to `serve` alone.
    #[arg(skip)]
    #[serde(deserialize_with = "address")]
    pub listen: Option<SocketAddr>,
    #[arg(skip)]
    pub http: bool,
    #[arg(skip)]
    #[serde(alias = "public_url", deserialize_with = "from_str")]
    pub public_url: Option<PublicUrl>,
    #[arg(skip)]
    pub tls_certificate: Option<PathBuf>,
    #[arg(skip)]
    pub tls_key: Option<PathBuf>,
    #[arg(skip)]
    pub secrets_key_file: Option<PathBuf>,
    #[arg(skip)]
    #[serde(deserialize_with = "value")]
    pub max_request_size: Option<DataSize>,
    #[arg(skip)]
    #[serde(deserialize_with = "value")]
    pub client_timeout: Option<Duration>,
    #[arg(skip)]
    pub monitoring: monitoring::Settings,
}

impl Settings {
    pub fn completed_from_file(self) -> Result<Self> {
        let default = Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists());
        let file = self.config.as_deref().or(default).map(Self::read).transpose()?.unwrap_or_default();
        Ok(Self {
            config: self.config,
            data_dir: self.data_dir.or(file.data_dir),
            threads: self.threads.or(file.threads),
            history_budget: self.history_budget.or(file.history_budget),
            replay_budget: self.replay_budget.or(file.replay_budget),
            masked_attributes: self.masked_attributes.or(file.masked_attributes),
            nifi_key: self.nifi_key.or(file.nifi_key),
            log: self.log.or(file.log),
            log_format: self.log_format.or(file.log_format),
            ..file
        })
    }

    pub fn store_options(&self, salvage: bool) -> millrace_store::Options {
        let defaults = millrace_store::Options::default();
        millrace_store::Options {
            history_bytes: self.history_budget.map_or(defaults.history_bytes, |size| size.0),
            replay_bytes: self.replay_budget.map_or(defaults.replay_bytes, |size| size.0),
            salvage,
            ..defaults
        }
    }

    pub fn engine_options(&self, mode: Mode) -> millrace_engine::Options {
        let (threads, masked_attributes) = (self.threads.map(usize::from), self.masked_attributes.clone());
        millrace_engine::Options { mode, threads, masked_attributes, ..Default::default() }
    }

    fn read(path: &Path) -> Result<Self> {
        let text = millrace_cases::read_text(path)?;
        // The error's own display quotes the line, which may hold the key.
        let mut file: Self = toml::from_str(&text).map_err(|error| {
            let line = text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|byte| *byte == b'\n');
            anyhow!("{}:{}: {}", path.display(), line.count() + 1, error.message())
        })?;
        let paths = [&mut file.data_dir, &mut file.tls_certificate, &mut file.tls_key, &mut file.secrets_key_file];
        paths.into_iter().flatten().for_each(|relative| *relative = path.with_file_name("").join(&relative));
        Ok(file)
    }
}

pub fn value<'de, D: Deserializer<'de>, T: Value>(deserializer: D) -> Result<Option<T>, D::Error> {
    parsed::<_, _, Problem>(deserializer, T::parse)
}

fn address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<SocketAddr>, D::Error> {
    parsed(deserializer, crate::serve::address)
}

fn from_str<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(deserializer: D) -> Result<Option<T>, D::Error> {
    parsed(deserializer, str::parse)
}

fn parsed<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    parse: fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    parse(&String::deserialize(deserializer)?).map(Some).map_err(D::Error::custom)
}
