//! LogMessage.

use millrace_api::prelude::*;

use crate::masked::Masked;

/// Writes a message of your own to the log for each FlowFile. The values of attributes that hold credentials are hidden.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.LogMessage", tags("logging", "attributes"))]
pub struct LogMessage {
    /// `trace`, `debug`, `info`, `warn` or `error`, in any case.
    #[property("Log Level", default = "info")]
    level: Expr<AnyCase>,

    /// Text to put in front of the message.
    #[property("Log Prefix", non_empty)]
    prefix: Option<Expr>,

    /// What to log.
    #[property("Log Message", non_empty)]
    message: Option<Expr>,
}

#[derive(Choice, Clone, Copy)]
pub enum LogLevel {
    /// The finest detail.
    #[choice("trace")]
    Trace,
    /// Detail for finding faults.
    #[choice("debug")]
    Debug,
    /// The ordinary level.
    #[choice("info")]
    Info,
    /// A warning, which by default is also a bulletin.
    #[choice("warn")]
    Warn,
    /// An error, which by default is also a bulletin.
    #[choice("error")]
    Error,
}

impl From<LogLevel> for Level {
    fn from(level: LogLevel) -> Self {
        match level {
            LogLevel::Trace => Self::Trace,
            LogLevel::Debug => Self::Debug,
            LogLevel::Info => Self::Info,
            LogLevel::Warn => Self::Warn,
            LogLevel::Error => Self::Error,
        }
    }
}

#[derive(Clone)]
struct AnyCase(Level);

impl Value for AnyCase {
    fn parse(text: &str) -> Result<Self, Problem> {
        LogLevel::parse(&text.to_ascii_lowercase()).map(|level| Self(level.into()))
    }
}

impl Transform for LogMessage {
    type Route = Success;

    /// One task keeps the log in the FlowFiles' order.
    fn is_pure(&self) -> bool {
        false
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Success> {
        let level = self.level.eval(file)?.0;
        if cx.handle().logs(level) {
            let mut text = String::new();
            for part in [&self.prefix, &self.message].into_iter().flatten() {
                part.write(&Masked { file, handle: cx.handle() }, &mut text)?;
            }
            cx.log(level, file, text);
        }
        Ok(Success)
    }
}
