//! Records in order of arrival: some in memory, and the rest in pages.

use std::{collections::VecDeque, io, ops::Range};

use millrace_flowfile::{Page, Position, Record};

use super::{
    Queue, Taking,
    browse::{Choice, Stretch},
};
use crate::{
    page::{MemoryMeter, Pager},
    space::Need,
};

/// Arrivals join the last run while it is shorter than this.
const SHORT_RUN: usize = 64;

#[derive(Default)]
pub struct Fifo {
    runs: VecDeque<Run>,
    memory: usize,
}

struct Run {
    position: Position,
    body: Body,
}

enum Body {
    Records { records: VecDeque<Record>, memory: usize },
    Page(Page),
}

impl Fifo {
    fn run(&mut self, records: Vec<Record>, position: Position) -> Run {
        let mut meter = MemoryMeter::default();
        records.iter().for_each(|record| meter.add(record));
        self.memory += meter.total;
        Run { position, body: Body::Records { records: records.into(), memory: meter.total } }
    }

    pub fn push_back(&mut self, records: Vec<Record>, position: Position) {
        let run = self.run(records, position);
        match (self.runs.back_mut(), run.body) {
            (
                Some(Run { position: latest, body: Body::Records { records: last, memory: total } }),
                Body::Records { records, memory },
            ) if last.len() + records.len() <= SHORT_RUN => {
                last.extend(records);
                (*total, *latest) = (*total + memory, position.max(*latest));
            }
            (_, body) => self.runs.push_back(Run { position, body }),
        }
    }

    pub fn push_front(&mut self, records: Vec<Record>, position: Position) {
        let run = self.run(records, position);
        self.runs.push_front(run);
    }

    pub fn push_page(&mut self, page: Page, position: Position) {
        self.runs.push_back(Run { position, body: Body::Page(page) });
    }

    /// If a page is at the front, reads it and takes it out.
    pub fn read_front(&mut self, queue: &Queue) -> io::Result<Option<(Vec<Record>, Position)>> {
        let Some(Run { position, body: Body::Page(page) }) = self.runs.front() else { return Ok(None) };
        let loaded = (queue.load(page)?, *position);
        self.runs.pop_front();
        Ok(Some(loaded))
    }

    /// Takes from the front, up to the first page.
    pub fn take(&mut self, taking: &mut Taking) {
        while let Some(Run { position, body: Body::Records { records, memory } }) = self.runs.front_mut() {
            let count = records.iter().take_while(|record| taking.admit(record)).count();
            if count == 0 {
                return;
            }
            taking.position = taking.position.max(*position);
            let freed = *memory * count / records.len();
            (*memory, self.memory) = (*memory - freed, self.memory - freed);
            if count == records.len() && taking.records.is_empty() {
                taking.records = std::mem::take(records).into();
            } else {
                taking.records.extend(records.drain(..count));
            }
            if !records.is_empty() {
                return;
            }
            self.runs.pop_front();
        }
    }

    /// Takes out the chosen records of the first run that has any.
    pub fn take_chosen(&mut self, choice: &Choice, queue: &Queue) -> io::Result<Vec<Record>> {
        let has_any = |run: &Run| match &run.body {
            Body::Records { records, .. } => records.iter().any(|record| choice.takes(record)),
            Body::Page(page) => choice.is_in(page),
        };
        let Some(index) = self.runs.iter().position(has_any) else { return Ok(Vec::new()) };
        let was_page = matches!(self.runs[index].body, Body::Page(_));
        let records = match &mut self.runs[index].body {
            Body::Page(page) => queue.load(page)?,
            Body::Records { records, memory } => {
                self.memory -= *memory;
                std::mem::take(records).into()
            }
        };
        let (chosen, kept): (Vec<_>, Vec<_>) = records.into_iter().partition(|record| choice.takes(record));
        if kept.is_empty() {
            self.runs.remove(index);
        } else if was_page {
            // In memory, the rest of many pages could add up, and their penalties would be overlooked.
            self.page_out(&kept, index..index + 1, &queue.pager, Need::Release)?;
        } else {
            self.runs[index] = self.run(kept, self.runs[index].position);
        }
        Ok(chosen)
    }

    /// While the queue takes too much memory, writes its newest records to pages.
    pub fn relieve(&mut self, pager: &Pager) -> io::Result<()> {
        let excess = self.memory.saturating_sub(pager.queue_memory);
        let (mut start, mut gathered) = (self.runs.len(), 0);
        while excess > 0 && gathered < excess.max(pager.page_memory) && start > 0 {
            let Body::Records { memory, .. } = &self.runs[start - 1].body else { break };
            (start, gathered) = (start - 1, gathered + memory);
        }
        if gathered >= pager.page_memory {
            self.page_out(&[], start..self.runs.len(), pager, Need::Journal)?;
        }
        Ok(())
    }

    /// Writes every record to pages.
    pub fn page_out_all(&mut self, pager: &Pager) -> io::Result<()> {
        let in_memory = |run: &Run| matches!(run.body, Body::Records { .. });
        let mut end = self.runs.len();
        while let Some(last) = self.runs.range(..end).rposition(in_memory) {
            let mut start = self.runs.range(..last).rposition(|run| !in_memory(run)).map_or(0, |page| page + 1);
            // A trickle would otherwise leave a tiny page at every checkpoint.
            let mut merged = Vec::new();
            if let Some(Run { body: Body::Page(page), .. }) = start.checked_sub(1).map(|index| &self.runs[index])
                && page.memory < pager.page_memory as u64 / 4
                && let Ok(records) = pager.read(page)
            {
                (start, merged) = (start - 1, records);
            }
            self.page_out(&merged, start..last + 1, pager, Need::Release)?;
            end = start;
        }
        Ok(())
    }

    /// Replaces runs with new pages. Only the first may be a page already, and then `loaded` stands for it.
    fn page_out(&mut self, loaded: &[Record], range: Range<usize>, pager: &Pager, need: Need) -> io::Result<()> {
        let (mut lists, mut freed, mut position) = (Vec::new(), 0, 0);
        for run in self.runs.range(range.clone()) {
            position = position.max(run.position);
            if let Body::Records { records, memory } = &run.body {
                lists.push(records);
                freed += memory;
            }
        }
        let pages = pager.write(loaded.iter().chain(lists.into_iter().flatten()), need, &mut Vec::new())?;
        let mut after = self.runs.split_off(range.end);
        self.runs.truncate(range.start);
        self.runs.extend(pages.into_iter().map(|page| Run { position, body: Body::Page(page) }));
        self.runs.append(&mut after);
        self.memory -= freed;
        Ok(())
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.runs.iter().filter_map(|run| match &run.body {
            Body::Page(page) => Some(page),
            Body::Records { .. } => None,
        })
    }

    pub(super) fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        self.runs.iter().map(|run| match &run.body {
            Body::Page(page) => Stretch::Page(page),
            Body::Records { records, .. } => Stretch::Waiting(Box::new(records.iter())),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Everything, as pages and records.
    pub fn dissolve(self) -> (Vec<Page>, Vec<Record>) {
        let (mut pages, mut all) = (Vec::new(), Vec::new());
        for run in self.runs {
            match run.body {
                Body::Page(page) => pages.push(page),
                Body::Records { records, .. } => all.extend(records),
            }
        }
        (pages, all)
    }
}
