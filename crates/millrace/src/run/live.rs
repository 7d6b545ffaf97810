//! The table that a terminal shows while a flow runs.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use millrace_api::DataSize;
use millrace_engine::{ComponentStatus, Engine, Kind, RunState};

use crate::{
    check::address,
    table::{
        Align::{Left, Right},
        Table, grouped,
    },
    terminal,
};

const INTERVAL: Duration = Duration::from_millis(900);

pub struct Live {
    began: Instant,
    drawn: Option<Instant>,
    /// What each component had sent by then.
    sent: HashMap<String, u64>,
}

impl Live {
    pub fn on_terminal() -> Option<Self> {
        terminal::can_show_live().then(|| Self { began: Instant::now(), drawn: None, sent: HashMap::new() })
    }

    pub fn refresh(&mut self, engine: &Engine) {
        let interval = self.drawn.unwrap_or(self.began).elapsed();
        if self.drawn.is_some() && interval < INTERVAL {
            return;
        }
        self.drawn = Some(Instant::now());
        let status = engine.status();
        let numbers = ["Queued", "In", "Out", "Out/s", "Size out", "Failed"].map(|heading| (heading, Right));
        let [queued, taken, out, rate, size, failed] = numbers;
        let mut table = Table::new([("Component", Left), queued, taken, out, rate, size, failed, ("", Left)]);
        for component in &status.components {
            let inputs = || status.queues.iter().filter(|queue| queue.destination.as_ref() == Some(&component.id));
            let queued: u64 = inputs().map(|queue| queue.depth.count).sum();
            if component.kind != Kind::Processor && queued == 0 {
                continue;
            }
            let routes = || component.routes.iter();
            let sent: u64 = routes().map(|route| route.sent.count).sum();
            let before = self.sent.insert(component.id.clone(), sent).unwrap_or(0);
            table.row([
                &address(&component.path, &component.name),
                &grouped(queued),
                &grouped(component.taken.count),
                &grouped(sent),
                &grouped(((sent - before) as f64 / interval.as_secs_f64()).round() as u64),
                &DataSize(routes().map(|route| route.sent.bytes).sum()),
                &grouped(routes().filter(|route| route.failure).map(|route| route.sent.count).sum()),
                &remark(component, inputs().any(|queue| queue.full)),
            ]);
        }
        let held = status.holding.count;
        let held = if held == 0 { String::new() } else { format!(" {} in the holding queue.", grouped(held)) };
        terminal::show_live(&format!(
            "\nRunning for {} s.{held} Ctrl-C stops.\n{table}",
            self.began.elapsed().as_secs()
        ));
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        terminal::show_live("");
    }
}

fn remark(component: &ComponentStatus, queue_is_full: bool) -> &'static str {
    match component.state {
        RunState::Disabled => "disabled",
        RunState::Invalid => "leads nowhere",
        RunState::Stopped => "stopped",
        RunState::Running if queue_is_full => "queue full",
        RunState::Running => "",
    }
}
