//! The `layout` section, and positions for whatever it leaves out.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use crate::settings::{Fields, fields};
use crate::{Group, Position};

/// The grid of an automatic layout, with room for a connection's label between boxes.
const COLUMN_WIDTH: f64 = 560.0;
const ROW_HEIGHT: f64 = 280.0;

/// One entry of the section.
#[derive(Clone, Default)]
pub(super) struct Placement {
    pub id: Option<String>,
    pub at: Option<Position>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub style: BTreeMap<String, String>,
    pub bends: Vec<Position>,
    pub label_index: u32,
}

pub(super) static PLACEMENT: Fields<Placement> = fields! {
    id: "id", [];
    at: "at", [];
    width: "width", [];
    height: "height", [];
    style: "style", [];
    bends: "bends", [];
    label_index: "label-index", [];
};

impl Placement {
    pub fn at(position: Position) -> Self {
        Self { at: Some(position), ..Self::default() }
    }
}

/// Positions all that is not in `placed`: a row for each step from a source, to the right of what is placed.
pub(super) fn arrange(group: &mut Group, placed: &HashSet<String>) {
    let rows = rows(group);
    let mut boxes: Vec<(&String, &mut Position)> = Vec::new();
    boxes.extend(group.input_ports.iter_mut().map(|port| (&port.id, &mut port.position)));
    boxes.extend(group.processors.iter_mut().map(|processor| (&processor.component.id, &mut processor.position)));
    boxes.extend(group.groups.iter_mut().map(|child| (&child.id, &mut child.position)));
    boxes.extend(group.remote_groups.iter_mut().map(|remote| (&remote.id, &mut remote.position)));
    boxes.extend(group.funnels.iter_mut().map(|funnel| (&funnel.id, &mut funnel.position)));
    boxes.extend(group.output_ports.iter_mut().map(|port| (&port.id, &mut port.position)));
    boxes.extend(group.labels.iter_mut().map(|label| (&label.id, &mut label.position)));
    let (fixed, free): (Vec<_>, Vec<_>) = boxes.into_iter().partition(|(id, _)| placed.contains(*id));
    let left = fixed.iter().map(|(_, at)| at.x + COLUMN_WIDTH).reduce(f64::max).unwrap_or(0.0);
    let mut next_x = HashMap::new();
    for (id, position) in free {
        let row = rows.get(id).copied().unwrap_or(0);
        let x = next_x.entry(row).and_modify(|x| *x += COLUMN_WIDTH).or_insert(left);
        *position = Position { x: *x, y: f64::from(row) * ROW_HEIGHT };
    }
}

/// How many connections lie between each connected box and the nearest source.
fn rows(group: &Group) -> HashMap<String, u32> {
    let owners = group.port_owners();
    let owner = |id| owners.get(id).copied().unwrap_or(id);
    let edges = group.connections.iter().map(|connection| (owner(&connection.source), owner(&connection.destination)));
    let edges: Vec<_> = edges.filter(|(from, to)| from != to).collect();
    let mut next: HashMap<_, Vec<_>> = HashMap::new();
    edges.iter().for_each(|(from, to)| next.entry(*from).or_default().push(*to));
    let fed: HashSet<_> = edges.iter().map(|edge| edge.1).collect();
    let starts = edges.iter().map(|edge| edge.0);

    let mut rows = HashMap::new();
    let mut pending: VecDeque<_> = starts.clone().filter(|id| !fed.contains(id)).map(|id| (id, 0)).collect();
    // A cycle that no source feeds starts anywhere.
    let mut others = starts.map(|id| (id, 0));
    while let Some((id, row)) = pending.pop_front().or_else(|| others.next()) {
        if !rows.contains_key(id) {
            rows.insert(id.clone(), row);
            pending.extend(next.get(id).into_iter().flatten().map(|to| (*to, row + 1)));
        }
    }
    rows
}
