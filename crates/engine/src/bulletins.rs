//! Components' log messages: hiding secrets in them, keeping the recent ones, and calming storms.

use std::collections::{BTreeSet, VecDeque};

use millrace_api::{FlowFile, Level, Regex, words::shortened};
use millrace_flowfile::Millis;
use parking_lot::{Mutex, RwLock};

use crate::repeats::{Kinds, Occurrence, Tallies};

const KEPT: usize = 1000;
/// How many warnings and errors one component may log in a window. The rest are counted.
const BURST: u64 = 20;
const WINDOW: Millis = 10_000;
/// Hiding a shorter secret would garble messages, and show where it stood.
const SHORTEST_SECRET: usize = 4;
const LONGEST_EXAMPLE: usize = 2000;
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
    /// With the id of the last one.
    recent: Mutex<(u64, VecDeque<Bulletin>)>,
    pub tallies: Tallies,
    pub masked: Regex,
    secrets: RwLock<Vec<String>>,
    /// The names of sensitive properties. An attribute that one sets may hold a secret in any form.
    secret_names: RwLock<BTreeSet<String>>,
}

impl Bulletins {
    pub fn new(masked: Regex) -> Self {
        Self {
            recent: Mutex::default(),
            tallies: Tallies::default(),
            masked,
            secrets: RwLock::default(),
            secret_names: RwLock::default(),
        }
    }

    pub fn recent(&self) -> Vec<Bulletin> {
        self.recent.lock().1.iter().cloned().collect()
    }

    pub fn clear(&self, is_cleared: impl Fn(&Bulletin) -> bool) -> usize {
        let (_, recent) = &mut *self.recent.lock();
        let before = recent.len();
        recent.retain(|bulletin| !is_cleared(bulletin));
        before - recent.len()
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
        let (last, recent) = &mut *self.recent.lock();
        // Starting from the time keeps ids rising across restarts, and below 2^53 for JavaScript's sake.
        *last = if *last == 0 { bulletin.time.unsigned_abs() * 1000 } else { *last + 1 };
        bulletin.id = *last;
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
    kinds: Kinds,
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
        Self { id: id.into(), name: name.into(), bulletin_level, storm: Mutex::default(), kinds: Kinds::default() }
    }

    fn posts(&self, level: Level) -> bool {
        self.bulletin_level.is_some_and(|least| level >= least)
    }

    pub fn logs(&self, level: Level) -> bool {
        self.posts(level) || at_level!(level, enabled)
    }

    /// Reports trouble. If the component has just reported a great deal, it is only counted.
    pub fn complain(&self, bulletins: &Bulletins, time: Millis, level: Level, message: &str, file: Option<&FlowFile>) {
        self.count(bulletins, time, level, message, file);
        let mut storm = self.storm.lock();
        if !(storm.0..storm.0 + WINDOW).contains(&time) {
            if let left_out @ 1.. = storm.1.saturating_sub(BURST) {
                self.tell(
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
            self.tell(bulletins, time, level, message, file);
        }
    }

    pub fn log(&self, bulletins: &Bulletins, time: Millis, level: Level, message: &str, file: Option<&FlowFile>) {
        self.count(bulletins, time, level, message, file);
        self.tell(bulletins, time, level, message, file);
    }

    fn count(&self, bulletins: &Bulletins, time: Millis, level: Level, message: &str, file: Option<&FlowFile>) {
        if self.posts(level) {
            let example =
                || self.bulletin(time, level, shortened(&bulletins.redact(message, file), LONGEST_EXAMPLE), file);
            bulletins.tallies.count(Occurrence { source: &self.id, level, message, time }, &self.kinds, example);
        }
    }

    fn tell(&self, bulletins: &Bulletins, time: Millis, level: Level, message: &str, file: Option<&FlowFile>) {
        let (message, name) = (bulletins.redact(message, file), &self.name);
        match file {
            Some(file) => at_level!(level, event, "{name}: {file}: {message}"),
            None => at_level!(level, event, "{name}: {message}"),
        }
        if self.posts(level) {
            bulletins.post(self.bulletin(time, level, message, file));
        }
    }

    fn bulletin(&self, time: Millis, level: Level, message: String, file: Option<&FlowFile>) -> Bulletin {
        let (component_id, component_name) = (self.id.clone(), self.name.clone());
        Bulletin {
            id: 0,
            time,
            level,
            component_id,
            component_name,
            message,
            file: file.map(|file| file.uuid().to_string()),
        }
    }
}
