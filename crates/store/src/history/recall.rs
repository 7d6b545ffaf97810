//! Works out what chosen FlowFiles were at chosen commits, from the steps that their segment has of them.

use std::{collections::BTreeMap, io};

use foldhash::HashMap;
use millrace_flowfile::{Position, Record};

use super::{
    outline::ids_of,
    segment::{Placed, Segment},
};
use crate::{codec::frame::CommitFrame, id_runs::IdRuns};

/// A FlowFile before and after a commit.
#[derive(Clone, Default)]
pub struct Forms {
    pub before: Option<Record>,
    pub after: Option<Record>,
}

/// By commit, and then by id.
pub type Recalled = BTreeMap<Position, HashMap<u64, Forms>>;

impl Segment<'_> {
    pub fn recall(&self, wanted: impl Iterator<Item = (Position, u64)>) -> io::Result<Recalled> {
        // Each FlowFile's latest form, once the segment has come to it.
        let (mut recalled, mut latest) = (Recalled::new(), HashMap::<u64, Option<Record>>::default());
        for (position, id) in wanted {
            recalled.entry(position).or_default().insert(id, Forms::default());
            latest.insert(id, None);
        }
        let (mut ids, mut buffer) = (IdRuns::from_iter(latest.keys().copied()), Vec::new());
        ids.sort();
        let last = recalled.last_key_value().map_or(0, |(position, _)| *position);
        let blocks = self.index.blocks.iter().take_while(|block| block.first_position <= last);
        for block in blocks.filter(|block| ids.meets(&block.ids)) {
            for Placed { position, commit, .. } in self.commits(block, &mut buffer)? {
                self.follow(commit, &mut latest, recalled.get_mut(&position))?;
            }
        }
        Ok(recalled)
    }

    fn follow(
        &self,
        commit: CommitFrame<'_>,
        latest: &mut HashMap<u64, Option<Record>>,
        mut wanted: Option<&mut HashMap<u64, Forms>>,
    ) -> io::Result<()> {
        let CommitFrame { pages, steps: mut step, .. } = commit;
        while step.advance()? {
            let Some(form) = latest.get_mut(&step.id) else { continue };
            let Some(mut record) = step.record()?.or(form.take()) else { continue };
            let forms = wanted.as_mut().and_then(|wanted| wanted.get_mut(&step.id));
            let before = (forms.is_some() && step.path.source.queue().is_some()).then(|| record.clone());
            step.apply(&mut record)?;
            if let Some(forms) = forms {
                *forms = Forms { before, after: Some(record.clone()) };
            }
            *form = Some(record);
        }

        let Some(wanted) = wanted else { return Ok(()) };
        let mut unmoved = IdRuns::default();
        for (&id, forms) in wanted.iter_mut().filter(|(_, forms)| forms.after.is_none()) {
            *forms = Forms { before: latest[&id].clone(), after: latest[&id].clone() };
            unmoved.add(id..id + 1);
        }
        unmoved.sort();
        for (.., page) in pages.iter().filter(|(.., page)| unmoved.overlaps(&ids_of(page))) {
            // The records of a page that has given way stay unknown.
            for record in self.core.pager.read(page).into_iter().flatten() {
                if let Some(forms) = wanted.get_mut(&record.id) {
                    forms.after = Some(record);
                }
            }
        }
        Ok(())
    }
}
