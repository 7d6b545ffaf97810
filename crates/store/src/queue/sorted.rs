//! Records in order of a key: a connection's prioritizers, or the end of a penalty.
//!
//! The order is exact while the records fit in a queue's memory. Past that, the worst go to pages, and the page with
//! the best record comes back first.

use std::{collections::BTreeMap, io};

use millrace_flowfile::{Millis, Page, Record};

use super::{
    Queue,
    browse::{Choice, Stretch},
};
use crate::{page::Pager, space::Need};

/// What decides which FlowFile of a queue goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prioritizer {
    FirstIn,
    OldestLineage,
    NewestLineage,
    /// The `priority` attribute: whole numbers ascending, then other text, then FlowFiles without it.
    PriorityAttribute,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Number(i64),
    Text(String),
    Missing,
}

/// Ranks, the time of arrival and the id. It follows from the record alone, so paging cannot reorder equals.
type Key = (Vec<Rank>, Millis, u64);

/// What a record costs in the map, beyond itself.
const OVERHEAD: usize = 128;

#[derive(Default)]
pub struct Sorted {
    /// Empty to sort by the end of the penalty.
    order: Vec<Prioritizer>,
    records: BTreeMap<Key, Record>,
    /// By the key of their best record. Where that is not known, the key has no ranks.
    pages: BTreeMap<(Key, u64), Page>,
    memory: usize,
    pages_filed: u64,
}

fn cost(record: &Record) -> usize {
    record.memory() + OVERHEAD
}

impl Sorted {
    pub fn by(order: Vec<Prioritizer>) -> Self {
        Self { order, ..Self::default() }
    }

    pub fn order(&self) -> &[Prioritizer] {
        &self.order
    }

    fn ranks(&self, record: &Record) -> Vec<Rank> {
        if self.order.is_empty() {
            return vec![Rank::Number(record.penalized_until)];
        }
        let mut ranks = Vec::with_capacity(self.order.len());
        for prioritizer in &self.order {
            match prioritizer {
                Prioritizer::FirstIn => break,
                Prioritizer::OldestLineage => ranks.push(Rank::Number(record.lineage_start)),
                Prioritizer::NewestLineage => {
                    ranks.push(Rank::Number(record.lineage_start.saturating_neg()));
                    // Within a millisecond, the later id is the newer, unless another prioritizer decides.
                    if self.order.last() == Some(prioritizer) {
                        ranks.push(Rank::Number((record.id as i64).saturating_neg()));
                    }
                }
                Prioritizer::PriorityAttribute => ranks.push(match record.attributes.get("priority") {
                    Some(text) => text.trim().parse().map_or_else(|_| Rank::Text(text.to_owned()), Rank::Number),
                    None => Rank::Missing,
                }),
            }
        }
        ranks
    }

    fn key(&self, record: &Record) -> Key {
        (self.ranks(record), record.queued, record.id)
    }

    pub fn insert(&mut self, records: Vec<Record>) {
        for record in records {
            self.memory += cost(&record);
            self.records.insert(self.key(&record), record);
        }
    }

    pub fn insert_page(&mut self, page: Page) {
        self.file_page(Key::default(), page);
    }

    fn file_page(&mut self, best: Key, page: Page) {
        self.pages_filed += 1;
        self.pages.insert((best, self.pages_filed), page);
    }

    /// Reads the best page and takes it out, if `wanted` says so of it and of whether there is room for it.
    pub fn read_page(
        &mut self,
        queue: &Queue,
        wanted: impl Fn(&Page, bool) -> bool,
    ) -> io::Result<Option<Vec<Record>>> {
        let Some(entry) = self.pages.first_entry() else { return Ok(None) };
        let needed = entry.get().memory as usize + entry.get().count as usize * OVERHEAD;
        if !wanted(entry.get(), self.records.is_empty() || self.memory + needed <= queue.pager.queue_memory) {
            return Ok(None);
        }
        let records = queue.load(entry.get())?;
        entry.remove();
        Ok(Some(records))
    }

    /// Takes from the front while `admit` says so.
    pub fn take(&mut self, mut admit: impl FnMut(&Record) -> bool) -> Vec<Record> {
        let mut taken = Vec::new();
        while let Some(entry) = self.records.first_entry().filter(|entry| admit(entry.get())) {
            self.memory -= cost(entry.get());
            taken.push(entry.remove());
        }
        taken
    }

    /// Takes out some of the chosen records.
    pub fn take_chosen(&mut self, choice: &Choice, queue: &Queue) -> io::Result<Vec<Record>> {
        let chosen = self.records.extract_if(.., |_, record| choice.takes(record));
        let chosen: Vec<_> = chosen.map(|(_, record)| record).collect();
        self.memory -= chosen.iter().map(cost).sum::<usize>();
        let Some((key, page)) = self.pages.iter().find(|(_, page)| chosen.is_empty() && choice.is_in(page)) else {
            return Ok(chosen);
        };
        let (chosen, kept): (Vec<_>, Vec<_>) = queue.load(page)?.into_iter().partition(|record| choice.takes(record));
        let rest = queue.pager.write(&kept, Need::Release, &mut Vec::new())?;
        self.pages.remove(&key.clone());
        let best = kept.iter().map(|record| self.key(record)).min().unwrap_or_default();
        rest.into_iter().for_each(|page| self.file_page(best.clone(), page));
        Ok(chosen)
    }

    /// The earliest end of a penalty, when that is the order.
    pub fn earliest_release(&self) -> Option<Millis> {
        let in_memory = self.records.values().next().map(|record| record.penalized_until);
        in_memory.into_iter().chain(self.pages.values().next().map(|page| page.earliest_release)).min()
    }

    pub fn relieve(&mut self, pager: &Pager) -> io::Result<()> {
        if self.memory > pager.queue_memory {
            self.page_out(pager.queue_memory / 2, pager, Need::Journal)
        } else {
            Ok(())
        }
    }

    /// Writes the worst records to pages, until the rest take at most `keep` bytes.
    pub fn page_out(&mut self, keep: usize, pager: &Pager, need: Need) -> io::Result<()> {
        let mut kept = 0;
        let beyond = self.records.iter().skip_while(|(_, record)| {
            let fits = kept + cost(record) <= keep;
            kept += if fits { cost(record) } else { 0 };
            fits
        });
        let (keys, records): (Vec<_>, Vec<_>) = beyond.unzip();
        let Some(first) = keys.first().copied().cloned() else { return Ok(()) };
        let (mut start, mut pages) = (0, Vec::new());
        for page in pager.write(records, need, &mut Vec::new())? {
            let best = keys[start].clone();
            start += page.count as usize;
            pages.push((best, page));
        }
        pages.into_iter().for_each(|(best, page)| self.file_page(best, page));
        self.records.split_off(&first);
        self.memory = kept;
        Ok(())
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.pages.values()
    }

    pub(super) fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        [Stretch::Waiting(Box::new(self.records.values()))].into_iter().chain(self.pages().map(Stretch::Page))
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.pages.is_empty()
    }

    /// Everything, as pages and records.
    pub fn dissolve(self) -> (Vec<Page>, Vec<Record>) {
        (self.pages.into_values().collect(), self.records.into_values().collect())
    }
}
