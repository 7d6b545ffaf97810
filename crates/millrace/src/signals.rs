//! SIGINT and SIGTERM. The first asks for a clean stop; the second ends the process, which the store survives.

use std::{
    io, process,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use tokio::signal::unix::{SignalKind, signal};

use crate::terminal;

/// A shell's code for a program that SIGINT ended.
const INTERRUPTED: i32 = 130;

pub struct Signals(Receiver<()>);

impl Signals {
    pub fn listen() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let (mut interrupt, mut terminate) = {
            let _context = runtime.enter();
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        let (sender, receiver) = mpsc::channel();
        let mut next = move || {
            runtime.block_on(async {
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
            })
        };
        thread::Builder::new().name("signals".into()).spawn(move || {
            next();
            sender.send(()).ok();
            next();
            terminal::tell("Ended at once. The next run takes up the work that was under way.");
            process::exit(INTERRUPTED);
        })?;
        Ok(Self(receiver))
    }

    /// Waits up to `patience` for the first signal.
    pub fn came_within(&self, patience: Duration) -> bool {
        self.0.recv_timeout(patience).is_ok()
    }
}
