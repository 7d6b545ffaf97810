//! Components' log messages: hiding secrets in them, keeping the recent ones, and calming storms.

use std::collections::{BTreeSet, VecDeque};

use millrace_api::{FlowFile, Level, Regex};
use millrace_flowfile::Millis;
use parking_lot::{Mutex, RwLock};

const KEPT: usize = 1000;
/// How many warnings and errors one component may log in a window. The rest are counted.
const BURST: u64 = 20;
const WINDOW: Millis = 10_000;
/// Hiding a shorter secret would garble messages, and show where it stood.
const SHORTEST_SECRET: usize = 4;
const HIDDEN: &str = "********";

#[derive(Clone, Debug)]
pub struct Bulletin {
    /// Greater than that of every earlier one, even of an earlier run.
    pub id: u64,
    pub time: Millis,
    pub level: Level,
    pub component_id: String,
    pub component_name: String,
    pub message: String,
    /// The uuid of the FlowFile that it is about.
    pub file: Option<String>,
}

pub struct Bulletins {
    recent: Mutex<VecDeque<Bulletin>>,
    pub masked: Regex,
    secrets: RwLock<Vec<String>>,
    /// The names of sensitive properties. An attribute that one sets may hold a secret in any form.
    secret_names: RwLock<BTreeSet<String>>,
}

impl Bulletins {
    pub fn new(masked: Regex) -> Self {
        Self { recent: Mutex::default(), masked, secrets: RwLock::default(), secret_names: RwLock::default() }
    }

    pub fn recent(&self) -> Vec<Bulletin> {
        self.recent.lock().iter().cloned().collect()
    }

    pub fn add_secrets(&self, more: &[String]) {
        let mut secrets = self.secrets.write();
        for secret in more.iter().filter(|secret| secret.len() >= SHORTEST_SECRET) {
            if !secrets.contains(secret) {
                secrets.push(secret.clone());
            }
        }
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    }

    pub fn add_secret_names(&self, names: &BTreeSet<String>) {
        self.secret_names.write().extend(names.iter().cloned());
    }

    pub fn is_masked(&self, attribute: &str) -> bool {
        let lower = attribute.to_ascii_lowercase();
        lower.contains("authorization")
            || lower.contains("cookie")
            || self.secret_names.read().contains(attribute)
            || self.masked.find(attribute) != Ok(None)
    }

    pub fn redact(&self, text: &str, file: Option<&FlowFile>) -> String {
        let (attributes, secrets) = (file.map(FlowFile::attributes).unwrap_or_default(), self.secrets.read());
        let is_quoted = |value: &str| value.len() >= SHORTEST_SECRET && text.contains(value);
        let masked = attributes.iter().filter(|(name, value)| is_quoted(value) && self.is_masked(name));
        let hidden = masked.map(|(_, value)| &**value).chain(secrets.iter().map(String::as_str));
        hidden.fold(
            text.to_owned(),
            |text, secret| if text.contains(secret) { text.replace(secret, HIDDEN) } else { text },
        )
    }

    fn post(&self, mut bulletin: Bulletin) {
        let mut recent = self.recent.lock();
        // Starting from the time keeps ids rising across restarts, and below 2^53 for JavaScript's sake.
        bulletin.id = recent.back().map_or(bulletin.time.unsigned_abs() * 1000, |last| last.id + 1);
        if recent.len() == KEPT {
            recent.pop_front();
        }
        recent.push_back(bulletin);
    }
}

/// One component's way to the log and the bulletins.
pub struct Reporter {
    pub id: String,
    pub name: String,
    bulletin_level: Option<Level>,
    /// When the window began, and the warnings and errors since.
    storm: Mutex<(Millis, u64)>,
}

/// Applies a `tracing` macro, which needs its level as a constant.
macro_rules! at_level {
    ($level:expr, $action:ident $(, $($argument:tt)+)?) => {
        match $level {
            Level::Trace => tracing::$action!(tracing::Level::TRACE $(, $($argument)+)?),
            Level::Debug => tracing::$action!(tracing::Level::DEBUG $(, $($argument)+)?),
            Level::Info => tracing::$action!(tracing::Level::INFO $(, $($argument)+)?),
            Level::Warn => tracing::$action!(tracing::Level::WARN $(, $($argument)+)?),
            Level::Error => tracing::$action!(tracing::Level::ERROR $(, $($argument)+)?),
        }
    };
}

impl Reporter {
    pub fn new(id: &str, name: &str, bulletin_level: Option<Level>) -> Self {
        Self { id: id.into(), name: name.into(), bulletin_level, storm: Mutex::default() }
    }

    fn posts(&self, level: Level) -> bool {
        self.bulletin_level.is_some_and(|least| level >= least)
    }

    pub fn logs(&self, level: Level) -> bool {
        self.posts(level) || at_level!(level, enabled)
    }

    /// Reports trouble, unless the component has just reported a great deal.
    pub fn complain(&self, bulletins: &Bulletins, time: Millis, level: Level, message: &str, file: Option<&FlowFile>) {
        let mut storm = self.storm.lock();
        if !(storm.0..storm.0 + WINDOW).contains(&time) {
            if let left_out @ 1.. = storm.1.saturating_sub(BURST) {
                self.log(
                    bulletins,
                    time,
                    level,
                    &format!("{left_out} more warnings and errors were not logged."),
                    None,
                );
            }
            *storm = (time, 0);
        }
        storm.1 += 1;
        if storm.1 <= BURST {
            self.log(bulletins, time, level, message, file);
        }
    }

    pub fn log(&self, bulletins: &Bulletins, time: Millis, level: Level, message: &str, file: Option<&FlowFile>) {
        let (message, name) = (bulletins.redact(message, file), &self.name);
        match file {
            Some(file) => at_level!(level, event, "{name}: {file}: {message}"),
            None => at_level!(level, event, "{name}: {message}"),
        }
        if self.posts(level) {
            let file = file.map(|file| file.uuid().to_string());
            bulletins.post(Bulletin {
                id: 0,
                time,
                level,
                component_id: self.id.clone(),
                component_name: name.clone(),
                message,
                file,
            });
        }
    }
}
