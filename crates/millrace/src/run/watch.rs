//! Watches a running flow until it is time to end.

use std::time::{Duration, Instant};

use millrace_engine::Engine;

use super::{Arguments, live::Live};
use crate::signals::Signals;

const TICK: Duration = Duration::from_millis(250);
/// Reporting tasks read figures that rest on these samples.
const SAMPLE_EVERY: Duration = Duration::from_secs(5);
/// How long data that is inside may keep moving once the sources have stopped. The rest waits on disk.
const GRACE_AFTER_SIGNAL: Duration = Duration::from_secs(2);
const GRACE_AFTER_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Idle,
    TimeUp,
    Interrupted,
    NoProgress,
    StoreFailed,
}

pub struct Watch<'a> {
    engine: &'a Engine,
    arguments: &'a Arguments,
    signals: &'a Signals,
    has_listeners: bool,
    live: Option<Live>,
}

impl<'a> Watch<'a> {
    pub fn new(engine: &'a Engine, arguments: &'a Arguments, signals: &'a Signals, has_listeners: bool) -> Self {
        Self { engine, arguments, signals, has_listeners, live: Live::on_terminal() }
    }

    pub fn until_the_end(mut self) -> Ending {
        let Arguments { until_idle, duration, .. } = *self.arguments;
        let mut ending = self.wait(duration, until_idle && !self.has_listeners);
        if ending == Ending::Interrupted {
            tracing::info!("Stopping. Interrupt again to end at once.");
        }
        self.engine.stop_sources();
        if ending == Ending::TimeUp && until_idle {
            ending = self.wait(None, true);
        }
        self.engine.settle_within(match ending {
            Ending::Interrupted => GRACE_AFTER_SIGNAL,
            Ending::TimeUp => GRACE_AFTER_TIME,
            Ending::Idle | Ending::NoProgress | Ending::StoreFailed => Duration::ZERO,
        });
        ending
    }

    fn wait(&mut self, limit: Option<Duration>, until_idle: bool) -> Ending {
        let (began, mut sampled) = (Instant::now(), Instant::now());
        loop {
            let tick = limit.map_or(TICK, |limit| limit.saturating_sub(began.elapsed()).min(TICK));
            let idle = until_idle && self.engine.poll_idle(tick);
            let interrupted = self.signals.came_within(if until_idle { Duration::ZERO } else { tick });
            let stuck = until_idle && self.engine.since_progress().min(began.elapsed()) >= self.arguments.timeout;
            let endings = [
                (self.engine.store().failure().is_some(), Ending::StoreFailed),
                (idle, Ending::Idle),
                (interrupted, Ending::Interrupted),
                (stuck, Ending::NoProgress),
                (limit.is_some_and(|limit| began.elapsed() >= limit), Ending::TimeUp),
            ];
            if let Some((_, ending)) = endings.into_iter().find(|(holds, _)| *holds) {
                return ending;
            }
            if sampled.elapsed() >= SAMPLE_EVERY {
                self.engine.sample_figures();
                sampled = Instant::now();
            }
            if let Some(live) = &mut self.live {
                live.refresh(self.engine);
            }
        }
    }
}
