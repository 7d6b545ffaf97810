//! Finds the loops of a flow, and the order in which data passes its nodes.

use foldhash::HashSet;
use millrace_flow::{FlowIndex, Id};

/// Appends what is newly reached from `start`, each node after all that it leads to.
fn visit<'a, I: Iterator<Item = &'a str>>(
    next_to: impl Fn(&'a str) -> I,
    start: &'a str,
    mut is_new: impl FnMut(&'a str) -> bool,
    finished: &mut Vec<&'a str>,
) {
    let mut path = Vec::from_iter(is_new(start).then(|| (start, next_to(start))));
    while let Some((node, untried)) = path.last_mut() {
        match untried.next() {
            Some(next) => path.extend(is_new(next).then(|| (next, next_to(next)))),
            None => {
                finished.push(node);
                path.pop();
            }
        }
    }
}

/// The nodes that data can reach from `starts`, each before those that it leads to, loops aside.
pub fn upstream_first<'a>(flow: &'a FlowIndex, starts: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let forward = |node| flow.outgoing(node).map(|connection| connection.destination.as_str());
    let (mut seen, mut finished) = (HashSet::default(), Vec::new());
    starts.into_iter().for_each(|start| visit(forward, start, |node| seen.insert(node), &mut finished));
    finished.reverse();
    finished
}

/// Each node of an [`upstream_first`] list, with the name of its loop if it is on one. Nodes that can reach each other
/// (Kosaraju's method) are on one loop, which is named for the least of them, so that other edits leave it its name.
pub fn find<'a>(flow: &'a FlowIndex, nodes: &[&'a str]) -> Vec<(&'a str, Option<Id>)> {
    let backward = |node| flow.incoming(node).map(|connection| connection.source.as_str());
    let (mut unseen, mut found, mut members) = (HashSet::from_iter(nodes.iter().copied()), Vec::new(), Vec::new());
    for &node in nodes {
        visit(backward, node, |node| unseen.remove(node), &mut members);
        let is_loop = members.len() > 1 || backward(node).any(|source| source == node);
        let name = members.iter().min().filter(|_| is_loop).map(|&least| Id::from(least));
        found.extend(members.drain(..).map(|member| (member, name.clone())));
    }
    found
}
