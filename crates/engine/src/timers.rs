//! Things to do at a later time. A thread does them by the real clock; under a fake one, the test does.

use std::{collections::BTreeMap, time::Duration};

use millrace_api::Clock;
use millrace_flowfile::Millis;
use parking_lot::{Condvar, Mutex, MutexGuard};

/// Looking at the clock this often notices when it has been set.
const LONGEST_SLEEP: Millis = 5000;

type Action = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Timers {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    actions: BTreeMap<(Millis, u64), Action>,
    added: u64,
    closed: bool,
}

impl Timers {
    pub fn at(&self, time: Millis, action: impl FnOnce() + Send + 'static) {
        let mut state = self.state.lock();
        state.added += 1;
        let key = (time, state.added);
        state.actions.insert(key, Box::new(action));
        if state.actions.keys().next() == Some(&key) {
            self.changed.notify_one();
        }
    }

    /// Takes out the earliest action, if it is due by `limit`.
    pub fn pop(&self, limit: Millis) -> Option<(Millis, Action)> {
        let mut state = self.state.lock();
        let ((time, _), action) = state.actions.first_entry().filter(|entry| entry.key().0 <= limit)?.remove_entry();
        Some((time, action))
    }

    /// Returns after [`close`](Self::close).
    pub fn run(&self, clock: &Clock) {
        let mut state = self.state.lock();
        while !state.closed {
            let Some(entry) = state.actions.first_entry() else {
                self.changed.wait(&mut state);
                continue;
            };
            match entry.key().0.saturating_sub(clock.millis()) {
                ..=0 => {
                    let action = entry.remove();
                    MutexGuard::unlocked(&mut state, action);
                }
                wait => drop(self.changed.wait_for(&mut state, Duration::from_millis(wait.min(LONGEST_SLEEP) as u64))),
            }
        }
    }

    pub fn close(&self) {
        self.state.lock().closed = true;
        self.changed.notify_one();
    }
}
