//! One random thing that an engine might do, done to the store and to the model.

use std::{
    collections::BTreeMap,
    io,
    rc::Rc,
    sync::{Arc, atomic::Ordering},
};

use millrace_flowfile::{Announcement, Batch, Position, QueueId, RouteId, Subject};
use millrace_store::{Commit, ComponentEntry, Declaration, Depth, HOLDING, Prioritizer, Queue};

use super::{
    model::File,
    session::{Builder, Session, Taken},
    world::{Loan, Process, World},
};

pub const CONNECTIONS: [&str; 3] = ["a", "b", "c"];
/// Beyond this many FlowFiles, the work mostly drops them.
const CROWD: usize = 120;

pub struct Worker<'a> {
    pub world: &'a mut World,
    pub process: &'a mut Process,
}

impl Worker<'_> {
    /// After an error the model still says what the store holds.
    pub fn act(&mut self) -> io::Result<()> {
        self.world.now += self.world.random.i64(..).rem_euclid(4);
        let result = match self.world.random.u8(..100) {
            _ if self.process.store.catalog().components.is_empty() => self.declare(),
            0..14 if self.world.model.population() < CROWD => self.create(),
            0..20 => self.commit_draft(),
            20..42 => self.take(),
            42..68 => self.work_on_loans(),
            68..72 => {
                self.give_back();
                Ok(())
            }
            72..74 => {
                self.prioritize();
                Ok(())
            }
            74..76 => self.expire(),
            76..79 => self.declare(),
            79..94 => self.sync(),
            _ => self.process.store.checkpoint(),
        };
        self.world.acknowledged.fetch_max(self.process.store.durable(), Ordering::SeqCst);
        self.world.model.check_totals(&self.process.store);
        if let Err(error) = &result {
            assert_ne!(error.kind(), io::ErrorKind::InvalidData, "{error}");
        }
        result
    }

    fn sync(&mut self) -> io::Result<()> {
        self.process.store.sync()?;
        let last = self.world.timeline.keys().next_back().copied().unwrap_or_default();
        assert!(self.process.store.durable() >= last, "a sync left a commit behind");
        Ok(())
    }

    fn declare(&mut self) -> io::Result<()> {
        let (random, store) = (&mut self.world.random, &self.process.store);
        let routes: Vec<_> = CONNECTIONS.into_iter().chain(["nowhere"]).map(String::from).collect();
        let entry = ComponentEntry {
            routes,
            announcements: vec![Announcement::Route; 4 * usize::from(random.bool())],
            ..ComponentEntry::default()
        };
        let components = ["p", "q"][..random.usize(1..=2)].iter().map(|id| (id.to_string(), entry.clone())).collect();
        let present = CONNECTIONS.into_iter().filter(|_| random.u8(..4) > 0);
        let queues: BTreeMap<_, _> = present.map(|connection| (connection.to_owned(), String::new())).collect();
        let result = store.declare(Declaration { components, queues: queues.clone() });

        let catalog = store.catalog();
        if result.is_ok() {
            assert!(catalog.queues.iter().all(|(id, entry)| entry.orphaned != queues.contains_key(id)));
            let previous = &self.world.catalogs[self.world.catalogs.len() - 1];
            for (connection, entry) in &catalog.queues {
                let is_new = || self.world.model.queues.keys().all(|used| *used < entry.id);
                assert!(previous.queues.get(connection).map_or_else(is_new, |known| known.id == entry.id));
            }
            self.world.catalogs.clear();
        }
        self.world.model.revision = catalog.revision;
        self.world.catalogs.push(catalog);
        self.process.connect();
        result.map(drop)
    }

    fn any_queue(&mut self) -> Arc<Queue> {
        let catalog = self.process.store.catalog();
        let ids: Vec<_> = catalog.queues.values().map(|entry| entry.id).chain([HOLDING]).collect();
        self.process.store.queue(ids[self.world.random.usize(..ids.len())]).expect("a queue of the catalog")
    }

    fn file(&self, queue: QueueId, id: u64) -> Rc<File> {
        self.world.model.queues[&queue].get(&id).expect("a FlowFile that belongs in this queue").clone()
    }

    /// What is in a queue and not on loan, in order of arrival.
    fn waiting(&self, queue: QueueId) -> Vec<Rc<File>> {
        let loans = self.process.loans.iter();
        let lent: Vec<_> = loans.flat_map(|loan| loan.open.iter().map(|&index| loan.batch.records[index].id)).collect();
        let mut waiting: Vec<_> =
            self.world.model.files(queue).filter(|file| !lent.contains(&file.id)).cloned().collect();
        waiting.sort_by_key(|file| file.arrival);
        waiting
    }

    fn take(&mut self) -> io::Result<()> {
        let queue = self.any_queue();
        let limit = Depth { count: self.world.random.u64(1..25), bytes: [100, u64::MAX][self.world.random.usize(..2)] };
        let (world, mut waiting) = (&*self.world, self.waiting(queue.id()));
        let release = |file: &File| *world.loan_penalties.get(&file.arrival).unwrap_or(&file.penalized_until);
        waiting.retain(|file| release(file) <= world.now);
        assert!(
            waiting.is_empty() || queue.available_at().is_some_and(|time| time <= world.now) || self.may_hide(&waiting)
        );
        let Some(batch) = queue.take(limit, world.now, 0)? else {
            assert!(waiting.is_empty() || self.may_hide(&waiting), "a take missed a FlowFile that was ready");
            return Ok(());
        };
        assert!(batch.records.len() as u64 <= limit.count);
        for record in &batch.records {
            let place = waiting.iter().position(|file| file.id == record.id).expect("a FlowFile that is ready, once");
            let is_ordered = |file: &Rc<File>| !world.reordered.contains(&file.arrival);
            let file = waiting.remove(place);
            assert!(!is_ordered(&file) || !waiting[..place].iter().any(is_ordered), "a take is out of order");
        }
        self.lend(batch)
    }

    /// Whether they all may have a penalty that a crash made the model unsure of.
    fn may_hide(&self, files: &[Rc<File>]) -> bool {
        files.iter().all(|file| self.world.loan_penalties.get(&file.arrival) == Some(&0))
    }

    fn lend(&mut self, batch: Arc<Batch>) -> io::Result<()> {
        self.process.loans.push(Loan { open: (0..batch.records.len()).collect(), batch: batch.clone() });
        batch.records.iter().try_for_each(|record| self.file(batch.queue, record.id).check(&self.process.store, record))
    }

    fn give_back(&mut self) {
        let Some(index) = self.world.random.choice(0..self.process.loans.len()) else { return };
        let Loan { batch, open } = self.process.loans.remove(index);
        let until = if self.world.one_in(3) { self.world.now + self.world.random.i64(1..60) } else { 0 };
        let overtaken = self.process.loans[index..].iter().any(|later| later.batch.queue == batch.queue);
        for index in open {
            let arrival = self.file(batch.queue, batch.records[index].id).arrival;
            self.world.loan_penalties.insert(arrival, until.max(1));
            self.world.reordered.extend((overtaken || until > 0).then_some(arrival));
        }
        self.process.store.queue(batch.queue).expect("a queue with data").give_back(batch, until, self.world.now);
    }

    fn prioritize(&mut self) {
        use Prioritizer::*;
        let orders: [&[_]; 5] = [&[], &[FirstIn], &[OldestLineage], &[PriorityAttribute, NewestLineage], &[]];
        let (queue, order) = (self.any_queue(), orders[self.world.random.usize(..orders.len())]);
        queue.set_order(order);
        self.process.prioritized.remove(&queue.id());
        if !matches!(order, [] | [FirstIn]) {
            self.process.prioritized.insert(queue.id());
            self.world.reordered.extend(self.world.model.files(queue.id()).map(|file| file.arrival));
        }
    }

    fn expire(&mut self) -> io::Result<()> {
        let (queue, cutoff) = (self.any_queue(), self.world.now - self.world.random.i64(0..100));
        while let Some(batch) = queue.take_entered_before(cutoff)? {
            for record in &batch.records {
                assert!(record.entered < cutoff);
                let arrival = self.file(batch.queue, record.id).arrival;
                self.world.reordered.insert(arrival);
            }
            self.lend(batch)?;
            let last = self.process.loans.len() - 1;
            self.transact(&[last], true, |builder, taken| {
                taken.iter().for_each(|taken| builder.pass(taken, RouteId::EXPIRE));
                Ok(())
            })?;
        }
        assert!(self.waiting(queue.id()).iter().all(|file| file.entered >= cutoff), "expiry missed a FlowFile");
        Ok(())
    }

    fn create(&mut self) -> io::Result<()> {
        let mut builder = Builder { world: self.world, store: &self.process.store, session: Session::default() };
        builder.create()?;
        let session = builder.session;
        if self.world.one_in(3) {
            self.process.drafts.push(session);
            return Ok(());
        }
        self.commit(&[], session)
    }

    fn commit_draft(&mut self) -> io::Result<()> {
        let Some(index) = self.world.random.choice(0..self.process.drafts.len()) else { return Ok(()) };
        let draft = self.process.drafts.remove(index);
        if self.world.one_in(5) { Ok(()) } else { self.commit(&[], draft) }
    }

    fn work_on_loans(&mut self) -> io::Result<()> {
        let count = self.world.random.usize(1..=3);
        let loans = self.world.random.choose_multiple(0..self.process.loans.len(), count);
        let (whole, crowded) = (!self.world.one_in(3), self.world.model.population() > CROWD);
        self.transact(&loans, whole, |builder, taken| {
            if builder.world.one_in(4) {
                builder.remember();
            }
            match builder.world.random.u8(..8) {
                _ if taken.is_empty() => builder.remember(),
                0 => builder.join(taken)?,
                1..6 if crowded => taken.iter().for_each(|taken| builder.pass(taken, RouteId::REMOVE)),
                1 | 2 => {
                    let route = RouteId(builder.world.random.u16(..3));
                    taken.iter().for_each(|taken| builder.pass(taken, route));
                }
                _ => {
                    for one in taken {
                        match builder.world.random.usize(..4 + 2 * taken.len()) {
                            0 | 1 => builder.split(one)?,
                            2 | 3 => builder.copy(one),
                            _ => {}
                        }
                        builder.transform(one)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Commits what `build` makes of these loans' open records, or of some of them.
    fn transact(
        &mut self,
        loans: &[usize],
        whole: bool,
        build: impl FnOnce(&mut Builder, &[Taken]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut taken = Vec::new();
        for (input, &loan) in loans.iter().enumerate() {
            let Loan { batch, open } = &self.process.loans[loan];
            for &index in open {
                if whole || self.world.random.bool() {
                    let (queue, record) = (batch.queue, batch.records[index].clone());
                    taken.push(Taken { input, index, queue, file: self.file(queue, record.id), record });
                }
            }
        }
        if self.world.one_in(5) {
            self.world.random.shuffle(&mut taken);
        }
        let mut builder = Builder { world: self.world, store: &self.process.store, session: Session::default() };
        build(&mut builder, &taken)?;
        let session = builder.session;
        if self.world.one_in(12) {
            self.process.store.checkpoint()?;
        }
        self.commit(loans, session)
    }

    fn commit(&mut self, loans: &[usize], Session { mut changes, results }: Session) -> io::Result<()> {
        let (store, destinations) = (self.process.store.clone(), self.process.destinations);
        let components: Vec<_> = store.catalog().components.values().map(|entry| entry.number).collect();
        let component = components[self.world.random.usize(..components.len())];
        let subjects: Vec<_> = changes.steps.iter().map(|step| step.subject).collect();
        // The commit gets the only references, so that it can move the records of a loan that ends.
        let mut inputs: Vec<_> =
            loans.iter().map(|&loan| std::mem::take(&mut self.process.loans[loan].batch)).collect();
        let (time, changes) = (self.world.now, &mut changes);
        let result =
            store.commit(Commit { component, time, inputs: &mut inputs, changes, destinations: &destinations });
        loans.iter().zip(inputs).for_each(|(&loan, batch)| self.process.loans[loan].batch = batch);
        let position = result?;

        for subject in subjects {
            if let Subject::Taken { input, index } = subject {
                self.process.loans[loans[input as usize]].open.retain(|open| *open != index as usize);
            }
        }
        self.process.loans.retain(|loan| !loan.open.is_empty());
        let model = &mut self.world.model;
        let (state, counters) =
            (model.state.entry(component).or_default(), model.counters.entry(component).or_default());
        for (key, value) in changes.state.drain(..) {
            state.remove(&key);
            state.extend(value.map(|value| (key, value)));
        }
        changes.counters.drain(..).for_each(|(name, change)| *counters.entry(name).or_default() += change);
        let has_event = !changes.births.is_empty() || results.iter().any(|(.., route)| *route == RouteId::REMOVE);
        let files = results.into_iter().map(|(file, from, route)| (file.id, self.deliver(file, from, route))).collect();
        self.world.chronicle.extend(has_event.then_some((position, files)));
        self.record(position);
        Ok(())
    }

    fn deliver(&mut self, file: File, from: Option<QueueId>, route: RouteId) -> Rc<File> {
        let world = &mut *self.world;
        world.arrivals += 1;
        let file = Rc::new(File { arrival: world.arrivals, ..file });
        from.and_then(|from| world.model.queues.get_mut(&from)?.remove(&file.id));
        let destination = match route {
            RouteId::REMOVE | RouteId::EXPIRE => None,
            RouteId::REQUEUE => from,
            RouteId::HOLD => Some(HOLDING),
            RouteId(index) => self.process.destinations[usize::from(index)],
        };
        if let Some(queue) = destination {
            let queue = if self.process.store.queue(queue).is_some() { queue } else { HOLDING };
            if file.penalized_until > 0 || self.process.prioritized.contains(&queue) {
                world.reordered.insert(file.arrival);
            }
            world.model.queues.entry(queue).or_default().insert(file.id, file.clone());
        }
        file
    }

    fn record(&mut self, position: Position) {
        let previous = self.world.timeline.keys().next_back();
        assert!(previous < Some(&position), "a commit took an old position");
        self.world.timeline.insert(position, self.world.model.clone());
        let acknowledged = self.world.acknowledged.clone();
        let acknowledge = move |durable| {
            acknowledged.fetch_max(if durable { position } else { 0 }, Ordering::SeqCst);
        };
        self.process.store.when_durable(position, Box::new(acknowledge));
    }
}
