//! Finds a FlowFile that brings the process down, as by exhausting its memory, so that the flow can run without it.
//!
//! A run that follows a crash notes in a file what each task has in hand. After another crash, the components that had
//! something take FlowFiles one at a time for a while. One that is in hand alone at three crashes goes to the holding
//! queue. The file is never synced: it needs to outlive the process, not the power.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use foldhash::HashMap;
use millrace_flowfile::Batch;
use millrace_store::{ComponentNumber, DiskFile, Store};

const FILE: &str = "in-hand";
const STRIKES: u64 = 3;
const SLOTS: u64 = 128;

/// Component, FlowFile count, first id, and the crashes that it was in hand at before.
type Note = [u64; 4];

pub struct Suspects {
    file: Arc<dyn DiskFile>,
    follows_crash: bool,
    /// How many more FlowFiles each component takes one at a time.
    careful: HashMap<ComponentNumber, AtomicU64>,
    strikes: HashMap<(ComponentNumber, u64), u64>,
}

impl Suspects {
    pub fn open(store: &Store) -> io::Result<Self> {
        let file = store.scratch_file(FILE)?;
        let bytes = file.read_all()?;
        let mut suspects =
            Self { file, follows_crash: !bytes.is_empty(), careful: HashMap::default(), strikes: HashMap::default() };
        let numbers: Vec<_> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        for &[component, count, id, strikes] in numbers.as_chunks().0.iter().filter(|note: &&Note| note[1] > 0) {
            let component = ComponentNumber(component as u32);
            // What was in hand may be queued behind work that the crash undid.
            suspects.careful.insert(component, count.saturating_add(2048).into());
            suspects.strikes.extend((count == 1).then_some(((component, id), strikes.saturating_add(1))));
        }
        suspects.file.truncate(0)?;
        suspects.write(0, Note::default());
        Ok(suspects)
    }

    /// Says that this run ended well.
    pub fn close(&self) -> io::Result<()> {
        self.file.truncate(0)
    }

    /// Whether the component takes one FlowFile at a time, and only durable ones, which keep their ids in a crash.
    pub fn is_careful(&self, component: ComponentNumber) -> bool {
        self.careful.get(&component).is_some_and(|left| left.load(Relaxed) > 0)
    }

    /// Whether the batch is one FlowFile that has been in hand at too many crashes.
    pub fn is_poison(&self, component: ComponentNumber, batch: &Batch) -> bool {
        matches!(&batch.records[..], [record] if self.strikes.get(&(component, record.id)) >= Some(&STRIKES))
    }

    pub fn note_in_hand(&self, task: u64, component: ComponentNumber, batch: &Batch) {
        let Some(first) = batch.records.first().filter(|_| self.follows_crash) else { return };
        let strikes = self.strikes.get(&(component, first.id)).copied().unwrap_or(0);
        self.write(task, [component.0.into(), batch.records.len() as u64, first.id, strikes]);
        self.careful.get(&component).map(|left| left.try_update(Relaxed, Relaxed, |left| left.checked_sub(1)));
    }

    pub fn note_done(&self, task: u64) {
        if self.follows_crash {
            self.write(task, Note::default());
        }
    }

    fn write(&self, task: u64, note: Note) {
        // A note that is lost only delays the verdict, which is no reason to stop work on a full disk.
        self.file.write_at(note.map(u64::to_le_bytes).as_flattened(), task % SLOTS * size_of::<Note>() as u64).ok();
    }
}
