//! Looking into a queue without disturbing it, and taking chosen records from its middle.

use std::{io, sync::Arc};

use millrace_flowfile::{Batch, Extent, Millis, Page, Record};

use super::{Lease, Queue, State};

/// The most records in memory that one look copies.
const AT_A_TIME: usize = 2048;

/// A copy of a queued record.
#[derive(Clone, Debug)]
pub struct Seen {
    pub record: Record,
    /// How many come before it.
    pub place: u64,
    pub on_loan: bool,
}

/// Neighbours in a queue.
pub(super) enum Stretch<'a> {
    Lent(&'a Lease),
    Waiting(Box<dyn ExactSizeIterator<Item = &'a Record> + 'a>),
    Page(&'a Page),
}

/// Which records are to be taken, wherever they wait.
pub enum Choice {
    EnteredBefore(Millis),
    /// The record with this id, and the page that has it, by its extent and the shift of its ids.
    One(u64, Option<(Extent, u64)>),
}

impl Choice {
    pub fn takes(&self, record: &Record) -> bool {
        match *self {
            Self::EnteredBefore(cutoff) => record.entered < cutoff,
            Self::One(id, _) => record.id == id,
        }
    }

    pub fn is_in(&self, page: &Page) -> bool {
        match *self {
            Self::EnteredBefore(cutoff) => page.oldest_entered < cutoff,
            Self::One(_, home) => home == Some((page.extent, page.id_shift)),
        }
    }
}

impl Stretch<'_> {
    fn count(&self) -> u64 {
        match self {
            Self::Lent(lease) => lease.open as u64,
            Self::Waiting(records) => records.len() as u64,
            Self::Page(page) => page.count,
        }
    }
}

impl State {
    /// The whole queue in order, each stretch with the number of records before it.
    fn stretches(&self) -> impl Iterator<Item = (u64, Stretch<'_>)> {
        let all = self.leases.values().map(Stretch::Lent).chain(self.lanes.stretches());
        all.scan(0, |before, stretch| Some((std::mem::replace(before, *before + stretch.count()), stretch)))
    }
}

impl Queue {
    /// Some of the records from `place` on, or none at the end. What is on loan comes first, and what is penalized
    /// last. It reads at most one page, so it holds up the queue no longer than a take does.
    pub fn look(&self, place: u64) -> io::Result<Vec<Seen>> {
        let (state, mut seen) = (self.state.lock(), Vec::new());
        for (before, stretch) in state.stretches().filter(|(before, stretch)| before + stretch.count() > place) {
            let (skipped, room) = (place.saturating_sub(before) as usize, AT_A_TIME.saturating_sub(seen.len()));
            let on_loan = matches!(stretch, Stretch::Lent(_));
            let records: Vec<_> = match stretch {
                Stretch::Page(page) if seen.is_empty() => self.pager.read(page)?.split_off(skipped),
                Stretch::Lent(lease) if room > 0 => lease.open_records().skip(skipped).take(room).cloned().collect(),
                Stretch::Waiting(records) if room > 0 => records.skip(skipped).take(room).cloned().collect(),
                _ => break,
            };
            seen.extend(records.into_iter().zip(place.max(before)..).map(|(record, place)| Seen {
                record,
                place,
                on_loan,
            }));
        }
        Ok(seen)
    }

    pub fn find(&self, id: u64) -> io::Result<Option<Seen>> {
        Ok(self.locate(&self.state.lock(), id)?.map(|(seen, _)| seen))
    }

    /// When its oldest record entered the flow. It reads no page.
    pub fn oldest_entered(&self) -> Option<Millis> {
        let oldest = |(_, stretch)| match stretch {
            Stretch::Lent(lease) => lease.open_records().map(|record| record.entered).min(),
            Stretch::Waiting(records) => records.map(|record| record.entered).min(),
            Stretch::Page(page) => Some(page.oldest_entered),
        };
        self.state.lock().stretches().filter_map(oldest).min()
    }

    /// How many records are not on loan.
    pub fn waiting(&self) -> u64 {
        self.state.lock().lanes.stretches().map(|stretch| stretch.count()).sum()
    }

    /// Lends out one record, unless it is on loan already.
    pub fn take_one(&self, id: u64) -> io::Result<Option<Arc<Batch>>> {
        self.update(|state| {
            let Some((_, choice)) = self.locate(state, id)? else { return Ok(None) };
            let records = state.lanes.take_chosen(&choice, self)?;
            Ok(self.lend(state, records, state.lanes.latest, 0))
        })
    }

    fn locate(&self, state: &State, id: u64) -> io::Result<Option<(Seen, Choice)>> {
        let search = |records: &mut dyn Iterator<Item = &Record>| {
            records.zip(0..).find(|(record, _)| record.id == id).map(|(record, index)| (record.clone(), index))
        };
        for (before, stretch) in state.stretches() {
            let (on_loan, mut home) = (matches!(stretch, Stretch::Lent(_)), None);
            let found = match stretch {
                Stretch::Lent(lease) => search(&mut lease.open_records()),
                Stretch::Waiting(mut records) => search(&mut records),
                Stretch::Page(page) if (page.ids.0..=page.ids.1).contains(&id.wrapping_sub(page.id_shift)) => {
                    home = Some((page.extent, page.id_shift));
                    search(&mut self.pager.read(page)?.iter())
                }
                Stretch::Page(_) => None,
            };
            if let Some((record, index)) = found {
                let place: u64 = index;
                return Ok(Some((Seen { record, place: before + place, on_loan }, Choice::One(id, home))));
            }
        }
        Ok(None)
    }
}
