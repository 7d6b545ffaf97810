//! When a node runs. Whatever might let it run pokes it, and a poke starts a job or sets an alarm.

use std::{
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use millrace_api::{Level, Next, Source};
use millrace_flowfile::Millis;

use super::{
    Node,
    job::{Errand, Outcome, Task, Ticket},
};
use crate::{
    Kind, Mode, RunState,
    executor::{Executor, Work},
    plan::{NodePlan, Pace},
    runtime::CORES,
};

/// A source that found nothing rests for twice as long each time, up to this.
const LONGEST_REST: Millis = 64;
/// And for at least this many times as long as it looked, up to a second, so that an idle flow costs next to nothing.
const REST_FOR_WORK: u32 = 400;
/// A cron firing that cannot begin within this time is skipped.
const CRON_GRACE: Millis = 1000;
const RETRY_START: Millis = 5000;
const RETRY_WHEN_CROWDED: Millis = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    #[default]
    Stopped,
    Running,
    /// One attempt, and then stopped.
    Once,
}

#[derive(Default)]
pub struct Control {
    wanted: Wanted,
    slots: Vec<Slot>,
    started: bool,
    start_error: Option<String>,
    /// A job was spawned and has not taken its input yet, so another would find the same input.
    claiming: bool,
    yield_until: Millis,
    /// When it wants a trigger even without input.
    wake_at: Option<Millis>,
    /// A source is not triggered before this, unless it is woken.
    rest_until: Millis,
    last_rest: Millis,
    /// A source that is to run until idle has done so.
    finished: bool,
    /// A trigger that waits for nothing but a free slot.
    forced: Option<Errand>,
    held: usize,
    /// Nothing has been taken since the last flush.
    flushed: bool,
    stalled: bool,
    /// It has said that the disk is nearly full, and has not found room since.
    crowded: bool,
    alarm: Option<Millis>,
}

/// One of the node's concurrent tasks.
#[derive(Default)]
struct Slot {
    /// Built by the first job that needs it, and away while a job runs.
    task: Option<Task>,
    job: Option<(Arc<Ticket>, async_task::Task<()>)>,
    /// The earliest that its schedule allows.
    due: Millis,
}

impl Control {
    pub fn new(plan: &NodePlan) -> Self {
        let tasks = if plan.pure && plan.pace == Pace::Unlimited { *CORES } else { plan.tasks };
        Self { slots: std::iter::repeat_with(Slot::default).take(tasks).collect(), ..Self::default() }
    }

    fn active(&self) -> usize {
        self.slots.iter().filter(|slot| slot.job.is_some()).count()
    }

    fn is_at_rest(&self) -> bool {
        self.slots.iter().all(|slot| slot.job.is_none() && slot.task.is_none())
    }
}

impl Node {
    pub fn poke(self: &Arc<Self>) {
        self.dispatch(&mut self.control.lock());
    }

    pub fn wanted(&self) -> Wanted {
        self.control.lock().wanted
    }

    /// A node that is not valid, or is disabled, stays stopped.
    pub fn set_wanted(self: &Arc<Self>, wanted: Wanted) {
        let mut control = self.control.lock();
        if control.wanted == Wanted::Stopped && wanted != Wanted::Stopped {
            let due = match &self.plan.pace {
                Pace::Cron(_, cron) if !self.runs_until_idle() => cron.next_after(self.runtime.clock.millis()),
                _ => 0,
            };
            control.slots.iter_mut().for_each(|slot| slot.due = due);
            (control.yield_until, control.rest_until, control.finished, control.start_error) = (0, 0, false, None);
        }
        control.wanted = if self.plan.enabled && self.plan.recipe.is_some() { wanted } else { Wanted::Stopped };
        self.dispatch(&mut control);
    }

    /// Triggers it once, whatever its schedule and its input.
    pub fn force(self: &Arc<Self>) {
        let mut control = self.control.lock();
        control.forced = Some(Errand::Trigger);
        self.dispatch(&mut control);
    }

    /// Asks it to let go of what it holds, and says whether that was news to it.
    pub fn flush(self: &Arc<Self>) -> bool {
        let mut control = self.control.lock();
        let worthwhile = control.held > 0 && !control.flushed && control.wanted == Wanted::Running;
        if worthwhile {
            (control.forced, control.flushed) = (Some(Errand::Flush), true);
            self.dispatch(&mut control);
        }
        worthwhile
    }

    /// Lets a source that has finished run again.
    pub fn rearm(self: &Arc<Self>) {
        let mut control = self.control.lock();
        control.finished = false;
        self.dispatch(&mut control);
    }

    /// Abandons its jobs, whose FlowFiles go back to their queues at once, and stops it.
    pub fn terminate(self: &Arc<Self>) {
        let mut control = self.control.lock();
        (control.wanted, control.claiming) = (Wanted::Stopped, false);
        let jobs: Vec<_> = control.slots.iter_mut().filter_map(|slot| slot.job.take()).collect();
        drop(control);
        for (ticket, job) in jobs {
            ticket.revoke();
            self.inputs.iter().for_each(|input| input.queue.recall(ticket.borrower, self.runtime.clock.millis()));
            drop(job);
            self.runtime.executor.write_off_thread();
            self.runtime.activity.end();
        }
        *self.latest_turn.lock() = None;
        self.poke();
        self.settled.notify_all();
    }

    /// Waits until it has stopped, and says whether it did in time.
    pub fn await_stop(&self, deadline: Instant) -> bool {
        !self.settled.wait_while_until(&mut self.control.lock(), |control| !control.is_at_rest(), deadline).timed_out()
    }

    /// Waits for the first attempt to start it, and returns why that failed.
    pub fn await_start(&self) -> Option<String> {
        let mut control = self.control.lock();
        let starting = |control: &mut Control| {
            control.wanted == Wanted::Running && !control.started && control.start_error.is_none()
        };
        self.settled.wait_while(&mut control, starting);
        control.start_error.clone()
    }

    /// Its state, its running jobs and the FlowFiles that it holds.
    pub fn state(&self) -> (RunState, usize, usize) {
        let control = self.control.lock();
        let state = match control.wanted {
            _ if !self.plan.enabled => RunState::Disabled,
            _ if self.plan.recipe.is_none() => RunState::Invalid,
            Wanted::Stopped => RunState::Stopped,
            Wanted::Running | Wanted::Once => RunState::Running,
        };
        (state, control.active(), control.held)
    }

    /// When each job that is under way began.
    pub fn tasks_began(&self) -> Vec<Millis> {
        let control = self.control.lock();
        let tickets = control.slots.iter().filter_map(|slot| Some(&slot.job.as_ref()?.0));
        tickets.map(|ticket| ticket.began.load(Ordering::Relaxed)).filter(|began| *began != 0).collect()
    }

    /// Whether only time stands between it and work on data: a penalty, a yield or its schedule.
    pub fn is_waiting(&self) -> bool {
        let control = self.control.lock();
        let blocked = self.is_blocked();
        let polls = self.is_live_source(&control) && !blocked && self.plan.source != Some(Source::Listening);
        let can_fire = control.slots.iter().any(|slot| slot.due != Millis::MAX);
        control.wanted == Wanted::Running && can_fire && (polls || self.input_at(blocked).is_some())
    }

    /// Called by a job once it has taken its input.
    pub(super) fn claimed(self: &Arc<Self>) {
        let mut control = self.control.lock();
        (control.claiming, control.flushed) = (false, false);
        self.dispatch(&mut control);
    }

    pub(super) fn yield_for(&self, until: Millis) {
        let mut control = self.control.lock();
        control.yield_until = control.yield_until.max(until);
    }

    fn runs_until_idle(&self) -> bool {
        let finite = match self.runtime.mode {
            Mode::UntilIdle => true,
            Mode::Stepped => self.plan.pace == Pace::Unlimited,
            Mode::Continuous | Mode::Manual => false,
        };
        finite && matches!(self.plan.source, Some(Source::Polling | Source::Repeating))
    }

    fn is_live_source(&self, control: &Control) -> bool {
        self.plan.source.is_some() && !control.finished && !self.runtime.sources_stopped.load(Ordering::Relaxed)
    }

    /// When it next has a reason to run, its schedule aside.
    fn work_at(&self, control: &mut Control, now: Millis) -> Option<Millis> {
        let (blocked, woken) = (self.is_blocked(), self.woken.load(Ordering::SeqCst));
        let own = match self.plan.source {
            // A listener that was woken has data in hand, whose senders are waiting.
            Some(Source::Listening) if woken => Some(now),
            _ if blocked => None,
            Some(_) if !self.is_live_source(control) => None,
            Some(_) if !woken && control.rest_until > now => {
                Some(control.rest_until).filter(|&time| time != Millis::MAX)
            }
            Some(_) if self.runtime.store.is_crowded() => {
                if !std::mem::replace(&mut control.crowded, true) {
                    let message = "It is paused, because the disk that holds the data folder is nearly full.";
                    self.complain(Level::Warn, message);
                }
                Some(now + RETRY_WHEN_CROWDED)
            }
            Some(_) => {
                control.crowded = false;
                Some(now)
            }
            None if woken => Some(now),
            None => control.wake_at,
        };
        own.into_iter().chain(self.input_at(blocked)).min()
    }

    fn dispatch(self: &Arc<Self>, control: &mut Control) {
        let active = control.active();
        if control.wanted == Wanted::Stopped {
            if active == 0 && !control.is_at_rest() {
                let tasks = control.slots.iter_mut().filter_map(|slot| slot.task.take()).collect();
                self.spawn(control, 0, Errand::Stop(tasks));
            }
            return;
        }
        let free = control.slots.iter().enumerate().filter(|(_, slot)| slot.job.is_none());
        let Some((index, _)) = free.min_by_key(|(_, slot)| (slot.due, slot.task.is_none())) else { return };
        let now = self.runtime.clock.millis();
        if !control.started {
            return match active {
                0 if control.yield_until > now => self.set_alarm(control, control.yield_until),
                0 => self.spawn(control, index, Errand::Start),
                _ => {}
            };
        }
        if let Some(errand) = control.forced.take() {
            return self.spawn(control, index, errand);
        }
        if control.wanted == Wanted::Once {
            control.wanted = Wanted::Stopped;
            let has_work = self.work_at(control, now).is_some_and(|time| time <= now);
            return if has_work { self.spawn(control, index, Errand::Trigger) } else { self.dispatch(control) };
        }
        let is_spare_task = active > 0 && self.plan.pure && self.plan.pace == Pace::Unlimited;
        if self.runtime.mode == Mode::Manual
            || control.claiming
            || (active > 0 && (self.runs_until_idle() || self.is_careful()))
        {
            return;
        }
        let Some(work_at) = self.work_at(control, now) else { return };
        if is_spare_task && !self.runtime.executor.has_idle_core() {
            return;
        }
        let (ready_at, slot) = (work_at.max(control.yield_until), &mut control.slots[index]);
        if let Pace::Cron(_, cron) = &self.plan.pace
            && slot.due.saturating_add(CRON_GRACE) < now.max(ready_at)
            && !self.runs_until_idle()
        {
            slot.due = cron.next_after(now.max(ready_at) - 1);
        }
        match ready_at.max(slot.due) {
            Millis::MAX => {}
            time if time > now => self.set_alarm(control, time),
            _ => {
                control.claiming = self.plan.source.is_none();
                self.spawn(control, index, Errand::Trigger);
                if !control.claiming {
                    self.dispatch(control);
                }
            }
        }
    }

    fn set_alarm(self: &Arc<Self>, control: &mut Control, time: Millis) {
        if control.alarm.is_some_and(|alarm| alarm <= time) {
            return;
        }
        control.alarm = Some(time);
        let node = Arc::downgrade(self);
        self.runtime.timers.at(time, move || {
            let Some(node) = node.upgrade() else { return };
            let mut control = node.control.lock();
            control.alarm.take_if(|alarm| *alarm == time);
            node.dispatch(&mut control);
        });
    }

    fn spawn(self: &Arc<Self>, control: &mut Control, index: usize, errand: Errand) {
        if matches!(errand, Errand::Trigger | Errand::Flush) {
            self.woken.store(false, Ordering::SeqCst);
            control.wake_at = None;
        }
        let slot = &mut control.slots[index];
        let task = slot.task.take();
        let ticket = task.as_ref().map_or_else(Ticket::new, |task| task.ticket.clone());
        self.runtime.activity.begin();
        let (node, its_ticket) = (self.clone(), ticket.clone());
        let computes = self.plan.source.is_none() && !self.has_effect();
        let job = self.runtime.executor.spawn(if computes { Work::Computing } else { Work::Blocking }, async move {
            its_ticket.began.store(node.runtime.clock.millis(), Ordering::Relaxed);
            let (task, outcome) = node.run(task, &its_ticket, errand).await;
            its_ticket.began.store(0, Ordering::Relaxed);
            node.finish(index, &its_ticket, task, outcome);
        });
        slot.job = Some((ticket, job));
    }

    fn finish(self: &Arc<Self>, index: usize, ticket: &Arc<Ticket>, task: Option<Task>, outcome: Outcome) {
        let mut control = self.control.lock();
        let Some((_, job)) = control.slots[index].job.take_if(|(current, _)| Arc::ptr_eq(current, ticket)) else {
            return drop(control);
        };
        job.detach();
        Executor::finishing();
        control.held = task.as_ref().map_or(0, |task| task.session.held());
        control.slots[index].task = task;
        control.claiming = false;
        let now = self.runtime.clock.millis();
        match outcome {
            Outcome::Started => (control.started, control.start_error) = (true, None),
            Outcome::Stopped => (control.started, control.wake_at, control.forced) = (false, None, None),
            Outcome::NotStarted(error) => {
                (control.yield_until, control.start_error) = (now + RETRY_START, Some(error));
                if control.wanted == Wanted::Once {
                    control.wanted = Wanted::Stopped;
                }
            }
            Outcome::Ran { next, produced, took } => self.plan_next(&mut control, index, now, next, produced, took),
        }
        if let Some(valve) = self.valve_as(Kind::InputPort) {
            let has_more = self.inputs.iter().any(|input| input.queue.available_at().is_some_and(|time| time <= now));
            if !(valve.plan.single_batch && has_more && control.wanted == Wanted::Running) {
                valve.stop_admitting(&self.plan.id);
            }
        }
        self.dispatch(&mut control);
        drop(control);
        self.poke_valves();
        self.settled.notify_all();
        self.runtime.activity.end();
    }

    fn plan_next(
        &self,
        control: &mut Control,
        index: usize,
        now: Millis,
        next: Option<Next>,
        produced: bool,
        took: Duration,
    ) {
        let after =
            |wait: Duration| now.saturating_add(wait.as_nanos().div_ceil(1_000_000).try_into().unwrap_or(Millis::MAX));
        if matches!(next, None | Some(Next::Yield)) {
            control.yield_until = control.yield_until.max(now + self.plan.yield_duration);
        }
        if let (true, Some(next)) = (self.runs_until_idle(), next) {
            let polls_again = produced && self.plan.source == Some(Source::Polling);
            control.finished = !polls_again && next != Next::After(Duration::ZERO);
            return;
        }
        control.slots[index].due = match &self.plan.pace {
            _ if self.runs_until_idle() => 0,
            Pace::Unlimited => 0,
            Pace::Every(period) => now.saturating_add(*period),
            Pace::Cron(_, cron) => cron.next_after(now),
        };
        if self.plan.source.is_none() {
            control.wake_at = if let Some(Next::After(wait)) = next { Some(after(wait)) } else { None };
            return self.notice_stall(control);
        }
        control.last_rest = if produced { 0 } else { (control.last_rest * 2).clamp(1, LONGEST_REST) };
        let idle_rest =
            (took * REST_FOR_WORK).min(Duration::from_secs(1)).as_millis() as Millis * control.last_rest / LONGEST_REST;
        let rest_until = now + control.last_rest.max(idle_rest);
        control.rest_until = match next {
            Some(Next::OnWake) => Millis::MAX,
            Some(Next::After(wait)) => after(wait).max(rest_until),
            _ => rest_until,
        };
    }

    /// A bin that waits for more than its queue can hold will wait for ever.
    fn notice_stall(&self, control: &mut Control) {
        let stalled = control.held > 0
            && control.wake_at.is_none()
            && self.inputs.iter().all(|input| input.queue.available_at().is_none())
            && self.inputs.iter().any(|input| input.is_full());
        if stalled && !control.stalled {
            let held = control.held;
            let advice = "Raise the connection's back pressure threshold, or give the bins a maximum age.";
            self.complain(
                Level::Warn,
                format_args!("It holds {held} FlowFiles, which fill its queue, so no more can come. {advice}"),
            );
        }
        control.stalled = stalled;
    }
}
