//! Retried relationships: the original FlowFile goes back to its queue, and all that came of it is undone.

use std::sync::Arc;

use foldhash::HashSet;
use millrace_flowfile::{Batch, Changes, EventKind, Millis, Origin, RouteId, Subject};

use super::{Node, routing::amend};

#[derive(Default)]
pub struct Pause {
    pub retried: u64,
    /// Set if the processor is to wait, rather than the FlowFiles.
    pub until: Option<Millis>,
}

impl Node {
    pub(super) fn retry(&self, inputs: &[Arc<Batch>], changes: &mut Changes, now: Millis) -> Pause {
        let (plan, mut pause) = (&self.plan, Pause::default());
        if plan.retry.count == 0 {
            return pause;
        }
        let attribute = format!("retryCount.{}", plan.id);
        let attempts = |changes: &Changes, subject| {
            changes.record(inputs, subject).attributes.get(&attribute).map(|text| text.parse::<u32>().unwrap_or(0))
        };
        let is_retried = |route: RouteId| plan.routes.get(usize::from(route.0)).is_some_and(|route| route.retried);
        let undone = relatives_to_undo(inputs, changes, is_retried, |subject| {
            attempts(changes, subject).unwrap_or(0) < plan.retry.count
        });

        let is_undone =
            |changes: &Changes, origin: &Origin| changes.parents(origin).iter().any(|parent| undone.contains(parent));
        let mut pages = std::mem::take(&mut changes.pages);
        pages.retain(|spilled| !is_undone(changes, &spilled.origin));
        let (mut pages_before, steps) = (pages.iter_mut().peekable(), std::mem::take(&mut changes.steps));
        for (index, mut step) in steps.into_iter().enumerate() {
            while let Some(spilled) = pages_before.next_if(|spilled| spilled.after_steps <= index) {
                spilled.after_steps = changes.steps.len();
            }
            let earlier = attempts(changes, step.subject);
            let count = match (undone.contains(&changes.record(inputs, step.subject).id), step.subject) {
                (true, Subject::Born(_)) => continue,
                (true, Subject::Taken { .. }) => {
                    let base = if plan.retry.yields { plan.yield_duration } else { plan.penalty };
                    let earlier = earlier.unwrap_or(0);
                    let until = now + base.saturating_mul(1 << earlier.min(40)).min(plan.retry.longest_wait);
                    (step.route, step.edits, step.content) = (RouteId::REQUEUE, 0..0, None);
                    step.penalized_until = if plan.retry.yields { 0 } else { until };
                    pause = Pause {
                        retried: pause.retried + 1,
                        until: pause.until.max(plan.retry.yields.then_some(until)),
                    };
                    Some(Some(earlier.saturating_add(1).to_string()))
                }
                (false, _) => (earlier.is_some() && step.route != RouteId::REQUEUE).then_some(None),
            };
            changes.steps.push(step);
            if let Some(count) = count {
                amend(changes, changes.steps.len() - 1, &attribute, count.as_deref());
            }
        }
        pages_before.for_each(|spilled| spilled.after_steps = changes.steps.len());
        changes.pages = pages;
        // What was sent stays sent.
        changes.events.retain(|event| event.kind == EventKind::Send || !undone.contains(&event.file));
        pause
    }
}

/// The ids of the taken FlowFiles that are to be tried again, and of everything related to them.
fn relatives_to_undo(
    inputs: &[Arc<Batch>],
    changes: &Changes,
    is_retried: impl Fn(RouteId) -> bool,
    has_attempts_left: impl Fn(Subject) -> bool,
) -> HashSet<u64> {
    let id = |subject| changes.record(inputs, subject).id;
    let steps = changes.steps.iter().filter(|step| is_retried(step.route)).map(|step| id(step.subject));
    let pages = changes.pages.iter().filter(|spilled| is_retried(spilled.route));
    let mut retried: HashSet<_> =
        steps.chain(pages.flat_map(|spilled| changes.parents(&spilled.origin)).copied()).collect();
    spread(changes, &mut retried);
    let taken = changes.steps.iter().filter(|step| matches!(step.subject, Subject::Taken { .. }));
    let originals = taken.filter(|step| retried.contains(&id(step.subject)) && has_attempts_left(step.subject));
    let mut undone = originals.map(|step| id(step.subject)).collect();
    spread(changes, &mut undone);
    undone
}

/// Adds the FlowFiles that a fork, clone or join links to any of these.
fn spread(changes: &Changes, ids: &mut HashSet<u64>) {
    let mut known = 0;
    while std::mem::replace(&mut known, ids.len()) != known {
        for birth in &changes.births {
            let family = || changes.parents(&birth.origin).iter().chain([&birth.record.id]);
            if family().any(|id| ids.contains(id)) {
                ids.extend(family());
            }
        }
    }
}
