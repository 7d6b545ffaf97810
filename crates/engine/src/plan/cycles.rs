//! Finds the loops of a flow, and the order in which data passes its nodes.

use foldhash::{HashMap, HashSet};
use millrace_flow::Connection;

type Edges<'a> = HashMap<&'a str, Vec<&'a str>>;

fn edges<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Edges<'a> {
    let mut edges = Edges::default();
    pairs.for_each(|(from, to)| edges.entry(from).or_default().push(to));
    edges
}

/// Appends what is newly reached from `start`, each node after all that it leads to.
fn visit<'a>(edges: &Edges<'a>, start: &'a str, seen: &mut HashSet<&'a str>, finished: &mut Vec<&'a str>) {
    let mut path = if seen.insert(start) { vec![(start, 0)] } else { Vec::new() };
    while let Some((node, tried)) = path.pop() {
        match edges.get(node).and_then(|next| next.get(tried)) {
            Some(&next) => {
                path.push((node, tried + 1));
                path.extend(seen.insert(next).then_some((next, 0)));
            }
            None => finished.push(node),
        }
    }
}

/// The connected nodes, each before those that it leads to, loops aside.
pub fn upstream_first<'a>(connections: &[&'a Connection]) -> Vec<&'a str> {
    let forward = edges(connections.iter().map(|connection| (&*connection.source, &*connection.destination)));
    let (mut seen, mut finished) = Default::default();
    connections.iter().for_each(|connection| visit(&forward, &connection.source, &mut seen, &mut finished));
    finished.reverse();
    finished
}

/// Gives the same number to nodes that can reach each other (Kosaraju's method). A node on no loop gets none.
pub fn find<'a>(connections: &[&'a Connection]) -> HashMap<&'a str, usize> {
    let backward = edges(connections.iter().map(|connection| (&*connection.destination, &*connection.source)));
    let (mut seen, mut cycles) = (HashSet::default(), HashMap::default());
    for node in upstream_first(connections) {
        let mut members = Vec::new();
        visit(&backward, node, &mut seen, &mut members);
        if members.len() > 1 || backward.get(node).is_some_and(|sources| sources.contains(&node)) {
            let number = cycles.len();
            cycles.extend(members.into_iter().map(|member| (member, number)));
        }
    }
    cycles
}
