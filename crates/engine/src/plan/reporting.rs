//! Plans reporting tasks, which run as nodes without connections.

use std::sync::Arc;

use millrace_flow::{ReportingTask, ScheduledState};
use millrace_flowfile::Millis;

use super::{
    Kind, Pace, Place, Planner, Report,
    processors::{bulletin_level, pace},
};

/// With no pause at all, a task would take a core.
const SHORTEST_PAUSE: Millis = 100;

impl Planner<'_> {
    pub(super) fn plan_reporting_task(&mut self, task: &ReportingTask, place: &Place) {
        let mut report = Report::of(Kind::ReportingTask, &task.component, &place.path);
        let mut node = self.idle_node(&report, task.state, place);
        let (problems, is_needed) = match self.validate(&task.component, Kind::ReportingTask, place, node.enabled) {
            // No data depends on it, so one of a type that is not built is in the way only if it was running.
            Err(problem) => (vec![problem], task.state == ScheduledState::Running),
            Ok((recipe, loaded)) => {
                let mut problems = loaded.problems;
                node.pace = match pace(&task.schedule, &task.component, place, &mut problems) {
                    Pace::Unlimited | Pace::Every(..SHORTEST_PAUSE) => Pace::Every(SHORTEST_PAUSE),
                    pace => pace,
                };
                node.bulletin_level = bulletin_level(&task.component);
                node.recipe = problems.is_empty().then_some(recipe);
                report.touches = loaded.touches;
                (problems, node.enabled)
            }
        };
        self.plan.reports.push(report.with(problems, is_needed));
        self.plan.nodes.push(Arc::new(node));
    }
}
