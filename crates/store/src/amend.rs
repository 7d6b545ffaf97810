//! Changes to a few entries of the catalog, which cost the same in a flow of any size.

use std::{io, sync::Arc};

use millrace_flowfile::QueueId;

use crate::{
    Catalog, ComponentEntry, ComponentNumber, Declaration, Queue, QueueEntry, Store,
    codec::{Input, Put, frame::AMENDMENT},
    manifest::Memory,
};

pub struct Amendment {
    /// The next revision, with only the entries that are new or differ.
    pub changed: Catalog,
    /// The ids of the components and connections that leave the catalog.
    removed: Vec<String>,
}

impl Amendment {
    fn declaring(catalog: &Catalog, declaration: Declaration) -> Self {
        let (components, queues, mut last_number) = (Default::default(), Default::default(), catalog.last_number);
        let mut changed = Catalog { revision: catalog.revision + 1, components, queues, last_number };
        let mut fresh = || {
            last_number += 1;
            last_number
        };
        for (id, entry) in declaration.components {
            let known = catalog.components.get(&id);
            let number = known.map_or_else(|| ComponentNumber(fresh()), |known| known.number);
            let entry = ComponentEntry { number, ..entry };
            changed.components.extend((known != Some(&entry)).then_some((id, entry)));
        }
        for (connection, label) in declaration.queues {
            let known = catalog.queues.get(&connection);
            let id = known.map_or_else(|| QueueId(fresh()), |known| known.id);
            let entry = QueueEntry { id, label, orphaned: false };
            changed.queues.extend((known != Some(&entry)).then_some((connection, entry)));
        }
        Self { changed: Catalog { last_number, ..changed }, removed: Vec::new() }
    }

    fn is_empty(&self) -> bool {
        self.changed.components.is_empty() && self.changed.queues.is_empty() && self.removed.is_empty()
    }

    pub fn apply(self, catalog: &mut Catalog) {
        (catalog.revision, catalog.last_number) = (self.changed.revision, self.changed.last_number);
        catalog.components.extend(self.changed.components);
        catalog.queues.extend(self.changed.queues);
        for id in &self.removed {
            catalog.components.remove(id);
            catalog.queues.remove(id);
        }
    }

    fn frame(&self) -> Vec<u8> {
        let mut out = vec![AMENDMENT];
        self.changed.put(&mut out);
        out.list(&self.removed, |out, id| out.text(id));
        out
    }

    pub fn get(input: &mut Input<'_>) -> io::Result<Self> {
        Ok(Self { changed: Catalog::get(input)?, removed: input.list(Input::string)? })
    }
}

impl Store {
    /// Like [`declare`](Self::declare) for a part of a flow: of what `declaration` lacks, only `gone` is given up.
    /// It waits for no sync, since its frame comes before any that depends on it.
    pub fn amend(&self, declaration: Declaration, gone: &[String]) -> io::Result<Arc<Catalog>> {
        let core = &self.core;
        let live = &mut *core.live.write();
        let mut amendment = Amendment::declaring(&live.catalog, declaration);
        let has_state = |number| core.memories.lock().get(number).is_some_and(|memory| *memory != Memory::default());
        for id in gone {
            match (live.catalog.components.get(id), live.catalog.queues.get(id)) {
                (Some(component), _) if has_state(&component.number) => {}
                (_, Some(queue)) if live.queues[&queue.id].depth().count > 0 => {
                    amendment.changed.queues.insert(id.clone(), QueueEntry { orphaned: true, ..queue.clone() });
                }
                _ => amendment.removed.push(id.clone()),
            }
        }
        if amendment.is_empty() {
            return Ok(live.catalog.clone());
        }
        // It fails only if the store has stopped, which the next append reports.
        live.segment_begun.call_once(|| drop(core.append_catalog(live.segment, &live.catalog)));
        let frame = amendment.frame();
        core.backlog.add_commit(frame.len() as u64, 0);
        core.journal.append(live.segment, &frame, [])?;

        for queue in amendment.removed.iter().filter_map(|id| live.catalog.queues.get(id)) {
            live.queues.remove(&queue.id);
        }
        for &QueueEntry { id, .. } in amendment.changed.queues.values() {
            live.queues.entry(id).or_insert_with(|| Arc::new(Queue::new(id, core.pager.clone())));
        }
        amendment.apply(Arc::make_mut(&mut live.catalog));
        Ok(live.catalog.clone())
    }
}
