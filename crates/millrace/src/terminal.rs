//! All output. Flows and data supply much of its text, so control characters are spelled out here, and nowhere else.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, ErrorKind, IsTerminal, Write},
};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use tracing_subscriber::{filter::LevelFilter, fmt};

const ERASE_BELOW: &str = "\x1b[J";
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

/// How many lines of the live display are at the foot of standard error.
static LIVE_LINES: Mutex<usize> = Mutex::new(0);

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
    write_out(&inert(&format!("{text}\n")))
}

/// Prints a result, which a file or a pipe gets exactly.
pub fn emit(text: &str) -> Result<()> {
    if io::stdout().is_terminal() { write_out(&inert(text)) } else { write_out(text) }
}

/// A reader that has left, as `head` does, is no error.
fn write_out(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// Prints a message on standard error, in the place of the live display.
pub fn tell(text: impl Display) {
    replace_live(&inert(&format!("{text}\n")), 0);
}

/// Replaces the live display with as many of these lines as fit. They are cut at the terminal's right edge.
pub fn show_live(text: &str) {
    let height = rustix::termios::tcgetwinsize(io::stderr()).map_or(0, |size| usize::from(size.ws_row));
    let room = if height == 0 { usize::MAX } else { height - 1 };
    let lines: Vec<_> = text.lines().take(room).map(|line| format!("{}\n", inert(line))).collect();
    replace_live(&format!("{WRAP_OFF}{}{WRAP_ON}", lines.concat()), lines.len());
}

pub fn clear_live() {
    replace_live("", 0);
}

pub fn can_show_live() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|kind| kind != "dumb")
}

fn replace_live(text: &str, live_lines: usize) {
    let mut shown = LIVE_LINES.lock();
    let erase = if *shown > 0 { format!("\r\x1b[{shown}A{ERASE_BELOW}") } else { String::new() };
    *shown = live_lines;
    // There is nowhere left to report a failure of standard error.
    io::stderr().write_all([&erase, text].concat().as_bytes()).ok();
}

/// Sends the log to standard error.
pub fn start_log(level: LevelFilter) {
    fmt().with_max_level(level).with_target(false).with_ansi(false).with_writer(|| Log).init();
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
