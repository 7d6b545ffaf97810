//! Where a group's time goes, and the steps that limit it, each with its reason in words.

use std::{cmp::Reverse, collections::HashMap};

use millrace_engine::{Bottleneck, Cause, RunState, Strain};
use millrace_flow::{Entry, Group, Id, ItemKind};

use super::{Observed, read_in_parts};
use crate::{Result, error::Named};

/// The most limits that are named.
const MOST: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Bottlenecks {
    /// Of what is directly in the group. An inner group has the sum of the time inside it, and the worst of the rest.
    pub strains: HashMap<Id, Strain>,
    /// At any depth, the worst first.
    pub limits: Vec<Limit>,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub entry: Entry,
    /// What is directly in the group, and is or holds it.
    pub member: Id,
    pub cause: Cause,
    pub waiting: u64,
    pub explanation: String,
}

impl Observed<'_> {
    pub fn bottlenecks(&self, group: &str) -> Result<Bottlenecks> {
        self.flow.get::<Group>(group)?;
        let runs = |entry: &&Entry| entry.item.is_node() || entry.item.kind() == ItemKind::Connection;
        let (mut strains, mut found) = (HashMap::new(), Vec::new());
        for member in self.flow.children(group).filter(|entry| runs(entry) || entry.get::<Group>().is_some()) {
            let inside = Vec::from_iter(self.flow.subtree(&member.id).filter(runs));
            let parts = read_in_parts(&inside, |ids| self.engine.strains(ids));
            strains.insert(member.id.clone(), parts.into_iter().fold(Strain::default(), combined));
            let limits = read_in_parts(&inside, |ids| self.engine.bottlenecks(ids));
            found.extend(limits.into_iter().map(|limit| (member, limit)));
        }
        found.sort_by_key(|(_, limit)| Reverse((limit.presses, limit.waiting)));
        let describe = |(member, found): (&Entry, Bottleneck)| {
            let entry = self.flow.entry(&found.id)?.clone();
            let explanation = explain(&entry, &found);
            Some(Limit { entry, member: member.id.clone(), cause: found.cause, waiting: found.waiting, explanation })
        };
        Ok(Bottlenecks { strains, limits: found.into_iter().take(MOST).filter_map(describe).collect() })
    }
}

fn combined(one: Strain, other: Strain) -> Strain {
    Strain {
        busy: one.busy + other.busy,
        busy_percent: one.busy_percent.max(other.busy_percent),
        wait: one.wait.max(other.wait),
        blocked_percent: one.blocked_percent.max(other.blocked_percent),
    }
}

fn explain(entry: &Entry, Bottleneck { cause, waiting, presses, .. }: &Bottleneck) -> String {
    let why = match cause {
        Cause::Busy(percent) if *waiting == 0 => &format!("works {percent}% of the time, and what follows it keeps up"),
        Cause::Busy(percent) => &format!("works {percent}% of the time, and still does not keep up"),
        Cause::NotRunning(RunState::Disabled) => "is disabled",
        Cause::NotRunning(RunState::Invalid) if entry.item.kind() != ItemKind::Processor => "leads nowhere",
        Cause::NotRunning(RunState::Invalid) => "is not valid",
        Cause::NotRunning(_) => "is stopped",
        Cause::Schedule => "waits for its run schedule",
        Cause::Failing => "keeps trying FlowFiles again, after a failure or a penalty or round a loop",
        Cause::Binning => "holds all that its queue can take, and waits for more",
        Cause::GroupConcurrency => "waits for its group to finish a FlowFile or batch",
        Cause::Starved => "seldom runs: it yields, or waits for a free thread",
    };
    let effect = if *presses { " The queue before it is full or nearly so, which holds back its source." } else { "" };
    format!("The {} {why}.{effect}", Named(entry))
}
