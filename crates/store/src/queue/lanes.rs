//! The records of a queue that are not on loan, and their moves between the ready lane and the penalized one.

use std::io;

use millrace_flowfile::{Millis, Page, Position, Record};

use super::{
    Queue, Taking,
    browse::{Choice, Stretch},
    fifo::Fifo,
    sorted::{Prioritizer, Sorted},
};
use crate::{page::Pager, space::Need};

#[derive(Default)]
pub struct Lanes {
    ready: Ready,
    penalized: Sorted,
    /// The latest commit that added anything.
    pub latest: Position,
}

enum Ready {
    Fifo(Fifo),
    Sorted(Sorted),
}

impl Default for Ready {
    fn default() -> Self {
        Self::Fifo(Fifo::default())
    }
}

impl Lanes {
    pub fn set_order(&mut self, order: &[Prioritizer]) {
        let next = match (&self.ready, order) {
            (Ready::Fifo(_), [] | [Prioritizer::FirstIn, ..]) => return,
            (Ready::Sorted(sorted), order) if sorted.order() == order => return,
            (_, [] | [Prioritizer::FirstIn, ..]) => Ready::default(),
            (_, order) => Ready::Sorted(Sorted::by(order.to_vec())),
        };
        let (pages, records) = match std::mem::replace(&mut self.ready, next) {
            Ready::Fifo(fifo) => fifo.dissolve(),
            Ready::Sorted(sorted) => sorted.dissolve(),
        };
        self.push(records, self.latest, Millis::MAX);
        pages.into_iter().for_each(|page| self.push_page(page, self.latest));
    }

    /// Moves the records that are penalized at `now` to their lane.
    fn set_aside(&mut self, records: &mut Vec<Record>, now: Millis) {
        if records.iter().any(|record| record.penalized_until > now) {
            self.penalized.insert(records.extract_if(.., |record| record.penalized_until > now).collect());
        }
    }

    pub fn push(&mut self, mut records: Vec<Record>, position: Position, now: Millis) {
        self.latest = self.latest.max(position);
        self.set_aside(&mut records, now);
        match &mut self.ready {
            _ if records.is_empty() => {}
            Ready::Fifo(fifo) => fifo.push_back(records, position),
            Ready::Sorted(sorted) => sorted.insert(records),
        }
    }

    pub fn put_back(&mut self, mut records: Vec<Record>, position: Position, now: Millis) {
        self.set_aside(&mut records, now);
        match &mut self.ready {
            _ if records.is_empty() => {}
            Ready::Fifo(fifo) => fifo.push_front(records, position),
            Ready::Sorted(sorted) => sorted.insert(records),
        }
    }

    pub fn push_page(&mut self, page: Page, position: Position) {
        self.latest = self.latest.max(position);
        match &mut self.ready {
            Ready::Fifo(fifo) => fifo.push_page(page, position),
            Ready::Sorted(sorted) => sorted.insert_page(page),
        }
    }

    pub fn take(&mut self, taking: &mut Taking, now: Millis, queue: &Queue) -> io::Result<()> {
        if self.penalized.earliest_release().is_some_and(|release| release <= now) {
            if let Some(records) = self.penalized.read_page(queue, |page, _| page.earliest_release <= now)? {
                self.penalized.insert(records);
            }
            let mut room = if matches!(self.ready, Ready::Fifo(_)) { taking.limit.count } else { u64::MAX };
            let released = self.penalized.take(|record| {
                let wanted = room > 0 && record.penalized_until <= now;
                room = room.saturating_sub(1);
                wanted
            });
            self.put_back(released, self.latest, now);
        }
        while let Some((records, position)) = match &mut self.ready {
            Ready::Fifo(fifo) => fifo.read_front(queue)?,
            Ready::Sorted(sorted) => {
                sorted.read_page(queue, |_, has_room| has_room)?.map(|records| (records, self.latest))
            }
        } {
            self.put_back(records, position, now);
            self.penalized.relieve(&queue.pager).ok();
        }
        match &mut self.ready {
            Ready::Fifo(fifo) => fifo.take(taking),
            Ready::Sorted(sorted) => {
                (taking.records, taking.position) = (sorted.take(|record| taking.admit(record)), self.latest)
            }
        }
        Ok(())
    }

    pub fn take_chosen(&mut self, choice: &Choice, queue: &Queue) -> io::Result<Vec<Record>> {
        let chosen = self.penalized.take_chosen(choice, queue)?;
        match &mut self.ready {
            _ if !chosen.is_empty() => Ok(chosen),
            Ready::Fifo(fifo) => fifo.take_chosen(choice, queue),
            Ready::Sorted(sorted) => sorted.take_chosen(choice, queue),
        }
    }

    /// What is ready, in the order in which it leaves, and then what is penalized.
    pub(super) fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        let ready: Box<dyn Iterator<Item = _>> = match &self.ready {
            Ready::Fifo(fifo) => Box::new(fifo.stretches()),
            Ready::Sorted(sorted) => Box::new(sorted.stretches()),
        };
        ready.chain(self.penalized.stretches())
    }

    pub fn available_at(&self) -> Millis {
        let is_empty = match &self.ready {
            Ready::Fifo(fifo) => fifo.is_empty(),
            Ready::Sorted(sorted) => sorted.is_empty(),
        };
        if is_empty { self.penalized.earliest_release().unwrap_or(Millis::MAX) } else { Millis::MIN }
    }

    pub fn relieve(&mut self, pager: &Pager) -> io::Result<()> {
        self.penalized.relieve(pager)?;
        match &mut self.ready {
            Ready::Fifo(fifo) => fifo.relieve(pager),
            Ready::Sorted(sorted) => sorted.relieve(pager),
        }
    }

    pub fn page_out_all(&mut self, pager: &Pager) -> io::Result<()> {
        self.penalized.page_out(0, pager, Need::Release)?;
        match &mut self.ready {
            Ready::Fifo(fifo) => fifo.page_out_all(pager),
            Ready::Sorted(sorted) => sorted.page_out(0, pager, Need::Release),
        }
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        let ready: Vec<_> = match &self.ready {
            Ready::Fifo(fifo) => fifo.pages().collect(),
            Ready::Sorted(sorted) => sorted.pages().collect(),
        };
        self.penalized.pages().chain(ready)
    }
}
