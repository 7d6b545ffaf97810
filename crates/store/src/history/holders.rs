//! Finds the FlowFiles that had some value of an attribute, by skimming steps without building records.

use std::{io, sync::Arc};

use millrace_flowfile::{AttributeLog, same_bytes};

use super::{
    Term,
    index::Block,
    outline::ids_of,
    segment::{Placed, Segment},
};
use crate::{codec::records::StoredEntry, id_runs::IdRuns};

/// The FlowFiles to which these blocks give such a value of the attribute, be it for a while only.
pub fn holders<'b>(
    segment: &Segment<'_>,
    blocks: impl Iterator<Item = &'b Block>,
    name: &str,
    term: &Term,
) -> io::Result<IdRuns> {
    let in_entries = |entries: &[StoredEntry<'_>]| {
        entries.iter().any(|entry| {
            same_bytes(entry.name, name.as_bytes()) && entry.with_value(|it| term.may_match(it)) == Some(true)
        })
    };
    let in_layer =
        |layer: &AttributeLog| layer.latest(name).flatten().is_some_and(|value| term.may_match(value.as_bytes()));
    let (mut holders, mut buffer) = (IdRuns::default(), Vec::new());
    for block in blocks {
        for Placed { commit, .. } in segment.commits(block, &mut buffer)? {
            if block.has_paged_events {
                commit.pages.iter().for_each(|(.., page)| holders.add(ids_of(page)));
            }
            let (mut step, mut in_edits, mut layer) = (commit.steps, false, None);
            while step.advance()? {
                in_edits = if step.has_new_edits() { in_entries(step.edits()) } else { in_edits };
                let in_record = step.attributes().is_some_and(|(own, shared)| {
                    layer.take_if(|(known, _)| Some(*known) != shared.map(Arc::as_ptr));
                    in_entries(own)
                        || shared.is_some_and(|it| layer.get_or_insert_with(|| (Arc::as_ptr(it), in_layer(it))).1)
                });
                if in_edits || in_record {
                    holders.add(step.id..step.id + 1);
                }
            }
        }
    }
    holders.sort();
    Ok(holders)
}
