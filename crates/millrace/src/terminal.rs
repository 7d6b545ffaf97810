//! All output. Flows and data supply much of its text, so control characters are spelled out here, and nowhere else.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tracing_subscriber::{filter::LevelFilter, fmt};
use unicode_width::UnicodeWidthStr;

const ERASE_BELOW: &str = "\x1b[J";

/// The live display that is at the foot of standard error.
static LIVE: Mutex<String> = Mutex::new(String::new());

/// Keeps line breaks and tabs.
fn inert(text: &str) -> Cow<'_, str> {
    escape(text, |character| character.is_control() && !matches!(character, '\n' | '\t'))
}

/// For a name, which must not start a line of its own.
pub fn one_line(text: &str) -> Cow<'_, str> {
    escape(text, char::is_control)
}

fn escape(text: &str, unwanted: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(unwanted) {
        return text.into();
    }
    let spell = |character: char| match character {
        '\n' | '\r' | '\t' if unwanted(character) => character.escape_default().to_string(),
        // JSON's spelling, so that JSON on a terminal stays valid.
        _ if unwanted(character) => format!("\\u{:04x}", character as u32),
        _ => character.into(),
    };
    text.chars().map(spell).collect()
}

/// Prints a line of a report on standard output.
pub fn say(text: impl Display) -> Result<()> {
    write_out(&inert(&format!("{text}\n"))).map(drop)
}

/// Prints a result, which a file or a pipe gets exactly.
pub fn emit(text: &str) -> Result<()> {
    emit_unless_closed(text).map(drop)
}

/// The same, for output that has no end of its own. It says whether anybody still reads.
pub fn emit_unless_closed(text: &str) -> Result<bool> {
    if io::stdout().is_terminal() { write_out(&inert(text)) } else { write_out(text) }
}

/// A reader that has left, as `head` does, is no error.
fn write_out(text: &str) -> Result<bool> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write the output"),
    }
}

/// Prints a message on standard error, above the live display.
pub fn tell(text: impl Display) {
    let (message, live) = (format!("{text}\n"), LIVE.lock());
    write_over(&live, &[&*inert(&message), &live].concat());
}

pub fn can_show_live() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|kind| kind != "dumb")
}

/// Replaces the live display with as much of `text` as fits. What wrapped or scrolled away could not be erased.
pub fn show_live(text: &str) {
    let size = rustix::termios::tcgetwinsize(io::stderr()).ok().filter(|size| size.ws_row > 1 && size.ws_col > 1);
    let (rows, columns) = size.map_or((24, 80), |size| (usize::from(size.ws_row), usize::from(size.ws_col)));
    let mut lines: Vec<_> = text.lines().map(one_line).collect();
    if lines.len() >= rows {
        let hidden = lines.drain(rows - 2..).len();
        lines.push(format!("and {hidden} more").into());
    }
    let fitted: String = lines.iter().map(|line| format!("{}\n", fit(line, columns))).collect();
    let mut live = LIVE.lock();
    write_over(&live, &fitted);
    *live = fitted;
}

/// Drops whole cells, which two spaces part, since part of a number would mislead.
fn fit(mut line: &str, columns: usize) -> &str {
    while line.width() > columns {
        line = line.rsplit_once("  ").or(line.rsplit_once(' ')).map_or("", |(start, _)| start);
    }
    line
}

fn write_over(live: &str, text: &str) {
    let erase = if live.is_empty() { String::new() } else { format!("\r\x1b[{}A{ERASE_BELOW}", live.lines().count()) };
    // There is nowhere left to report a failure of standard error.
    io::stderr().write_all([&erase, text].concat().as_bytes()).ok();
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    Text,
    /// One object on each line
    Json,
}

/// Sends the log to standard error.
pub fn start_log(level: LevelFilter, format: Option<LogFormat>) {
    let log = fmt().with_max_level(level).with_target(false).with_ansi(false).with_writer(|| Log);
    match format {
        Some(LogFormat::Json) => log.json().flatten_event(true).init(),
        Some(LogFormat::Text) | None => log.init(),
    }
}

/// Gets each event in one call.
struct Log;

impl Write for Log {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        // Indenting keeps data that holds a line break from passing for an event.
        tell(String::from_utf8_lossy(event).trim_end().replace('\n', "\n    "));
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
