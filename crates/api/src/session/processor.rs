//! The session of a [`Processor`](crate::Processor), which takes FlowFiles and commits by itself.

use std::{
    marker::PhantomData,
    ops::{Deref, DerefMut},
    sync::Arc,
};

use millrace_flowfile::{Batch, Position, RouteId, Subject};

use super::Context;
use crate::{
    Error, FlowFile, Handle, Result, RouteSpec, bail,
    flow_file::Base,
    host::{Demand, Host},
};

/// A [`Context`] that can also take and hold FlowFiles, and commit.
pub struct Session {
    pub(super) context: Context,
    /// The batches on loan. A slot that is free holds an empty one.
    pub(super) inputs: Vec<Arc<Batch>>,
    /// For each input, how many of its records no commit has consumed.
    unconsumed: Vec<usize>,
    free_inputs: Vec<u32>,
    held: usize,
    position: Position,
}

/// A claim on a FlowFile that stays in its queue. A stop or a crash returns the FlowFile.
#[must_use = "a held FlowFile waits until it is resumed or its processor stops"]
pub struct Held {
    input: u32,
    index: u32,
    stamp: u64,
}

/// Proof that a commit will survive a power cut. It borrows the session, so no later work can hide behind it.
pub struct Durable<'a>(PhantomData<&'a mut Session>);

impl Session {
    /// Whether the processor has an incoming connection, other than a loop.
    pub fn has_input(&self) -> bool {
        self.host.has_input()
    }

    /// Whether no more input will come, so that whatever is held should be let go if it can be.
    pub fn is_flushing(&self) -> bool {
        self.host.is_flushing()
    }

    pub async fn take(&mut self) -> Result<Option<FlowFile>> {
        Ok(self.take_up_to(1).await?.pop())
    }

    /// Up to `most` FlowFiles of one queue. There may be fewer although more are waiting.
    pub async fn take_up_to(&mut self, most: usize) -> Result<Vec<FlowFile>> {
        self.take_files(Demand::UpTo(most)).await
    }

    /// Like [`take_up_to`](Self::take_up_to), where batching is only for speed. Under a run schedule it takes what
    /// NiFi would, and it takes no more than there is room for downstream.
    pub async fn take_batch(&mut self, most: usize) -> Result<Vec<FlowFile>> {
        self.take_files(Demand::Batch(most)).await
    }

    async fn take_files(&mut self, demand: Demand) -> Result<Vec<FlowFile>> {
        let Some(input) = self.borrow(demand)? else { return Ok(Vec::new()) };
        self.await_input(input).await?;
        Ok((0..self.batch_len(input)).map(|index| self.open_taken(input, index as u32)).collect())
    }

    /// Sends the FlowFile, with its edits, back to the queue that it came from.
    pub fn requeue(&mut self, file: FlowFile) {
        self.settle(file, RouteId::REQUEUE);
    }

    /// Sends the FlowFile to `failure` with the reason in an attribute, and posts a bulletin. If the store was at
    /// fault the commit fails instead, and a FlowFile whose stored content is damaged goes to the holding queue.
    pub fn fail(&mut self, mut file: FlowFile, error: impl Into<Error>) {
        let route = match self.cursor.access().take_fault() {
            None => self.blame(&mut file, &error.into()),
            Some(fault) if fault.is_damage() => {
                self.blame(&mut file, &Error::new(fault.message));
                RouteId::HOLD
            }
            Some(fault) => {
                self.broken.get_or_insert(Error::new(fault.message).unavailable());
                RouteId::REMOVE
            }
        };
        self.settle(file, route);
    }

    /// Whether the next [`fail`](Self::fail) will blame the store, so that it must be given the FlowFile that was read.
    pub fn has_store_fault(&self) -> bool {
        self.cursor.access().has_fault()
    }

    /// Keeps a taken FlowFile, without its edits, for a later trigger.
    #[inline]
    pub fn hold(&mut self, file: FlowFile) -> Held {
        let (Base::Taken { input, index, .. }, true) = (&file.base, self.close(&file)) else {
            self.spoil("only a FlowFile that was taken from a queue can be held");
            return Held { input: 0, index: 0, stamp: 0 };
        };
        self.held += 1;
        Held { input: *input, index: *index, stamp: self.stamp }
    }

    #[inline]
    pub fn resume(&mut self, held: Held) -> Result<FlowFile> {
        if held.stamp != self.stamp {
            bail!("a held FlowFile has gone back to its queue");
        }
        self.held -= 1;
        Ok(self.open_taken(held.input, held.index))
    }

    /// Commits, and waits until that is durable. Only then may an original be acknowledged or destroyed.
    pub async fn commit(&mut self) -> Result<Durable<'_>> {
        self.commit_now()?;
        self.host.durable(self.position).await.map_err(|error| Error::from(error).unavailable())?;
        Ok(Durable(PhantomData))
    }

    /// Commits without waiting. `acknowledge` is called once, in commit order, with whether the commit became
    /// durable. It must be quick.
    pub fn commit_then(&mut self, acknowledge: impl FnOnce(bool) + Send + 'static) -> Result<()> {
        let committed = self.commit_now();
        match committed {
            Ok(()) => self.host.when_durable(self.position, Box::new(acknowledge)),
            Err(_) => acknowledge(false),
        }
        committed
    }

    /// Commits without waiting for the disk, as the end of a trigger does.
    pub fn commit_now(&mut self) -> Result<()> {
        let cx = &mut self.context;
        if let Some(fault) = cx.cursor.access().take_fault() {
            cx.broken.get_or_insert(Error::new(fault.message).unavailable());
        }
        if cx.unsettled > 0 {
            cx.spoil("a FlowFile was neither transferred nor removed");
        }
        if cx.broken.is_none() && !cx.changes.is_empty() {
            let taken = cx.changes.steps.iter().filter_map(|step| match step.subject {
                Subject::Taken { input, .. } => Some(input),
                Subject::Born(_) => None,
            });
            let mut consumed: Vec<(u32, usize)> = Vec::new();
            for input in taken {
                match consumed.last_mut() {
                    Some((last, count)) if *last == input => *count += 1,
                    _ => consumed.push((input, 1)),
                }
            }
            cx.changes.counters.dedup_by(|(name, change), (earlier, sum)| {
                name == earlier && {
                    *sum = sum.wrapping_add(*change);
                    true
                }
            });
            match cx.host.commit(&mut self.inputs, &mut cx.changes) {
                Ok(position) => {
                    self.position = position;
                    consumed.into_iter().for_each(|(input, count)| self.consume(input, count));
                }
                Err(error) => cx.broken = Some(Error::from(error).unavailable()),
            }
        }
        // A failed commit stays failed until the engine rolls back, whatever the processor makes of the error.
        if let Some(broken) = &self.broken {
            let error = Error::new(broken);
            return Err(if broken.is_unavailable() { error.unavailable() } else { error });
        }
        self.reset();
        Ok(())
    }

    fn consume(&mut self, input: u32, count: usize) {
        self.unconsumed[input as usize] -= count;
        if self.unconsumed[input as usize] == 0 {
            self.inputs[input as usize] = Arc::default();
            self.free_inputs.push(input);
        }
    }

    #[inline]
    pub(super) fn open_taken(&mut self, input: u32, index: u32) -> FlowFile {
        let batch = self.inputs[input as usize].clone();
        self.open(Base::Taken { batch, input, index })
    }
}

/// The engine's side.
#[doc(hidden)]
impl Session {
    pub fn new(host: Box<dyn Host>, handle: Handle, routes: Arc<[RouteSpec]>) -> Self {
        let (inputs, unconsumed, free_inputs) = Default::default();
        Self { context: Context::new(host, handle, routes), inputs, unconsumed, free_inputs, held: 0, position: 0 }
    }

    /// Reads the clock for a trigger or batch.
    pub fn begin(&mut self) {
        self.now = self.clock().millis();
    }

    /// Borrows a batch from an incoming queue, and returns its number among the inputs.
    pub fn borrow(&mut self, demand: Demand) -> Result<Option<u32>> {
        let Some(batch) = self.host.take(demand).map_err(|error| Error::from(error).unavailable())? else {
            return Ok(None);
        };
        let input = self.free_inputs.pop().unwrap_or_else(|| {
            self.inputs.push(Arc::default());
            self.unconsumed.push(0);
            self.inputs.len() as u32 - 1
        });
        self.unconsumed[input as usize] = batch.records.len();
        self.inputs[input as usize] = batch;
        Ok(Some(input))
    }

    pub async fn await_input(&mut self, input: u32) -> Result<()> {
        let Some(durable) = self.host.await_input(&self.inputs[input as usize]) else { return Ok(()) };
        durable.await.map_err(|error| Error::from(error).unavailable())
    }

    pub fn batch_len(&self, input: u32) -> usize {
        self.inputs[input as usize].records.len()
    }

    pub fn has_borrowed(&self) -> bool {
        self.inputs.len() > self.free_inputs.len()
    }

    /// How many FlowFiles the processor keeps between triggers.
    pub fn held(&self) -> usize {
        self.held
    }

    /// Whether the store, not the processor or its data, failed in this transaction.
    pub fn store_failed(&mut self) -> bool {
        self.broken.as_ref().is_some_and(Error::is_unavailable)
            || self.cursor.access().take_fault().is_some_and(|fault| !fault.is_damage())
    }

    /// Throws the transaction away, and returns every borrowed FlowFile to its queue.
    pub fn roll_back(&mut self, penalize: bool) {
        let penalized_until = self.penalty_end(penalize);
        self.reset();
        self.disown_files();
        let mut borrowed: Vec<_> = self.inputs.drain(..).filter(|batch| !batch.records.is_empty()).collect();
        // Each goes to the front of its queue, so the latest goes first.
        borrowed.sort_by_key(|batch| std::cmp::Reverse(batch.lease));
        borrowed.into_iter().for_each(|batch| self.context.host.give_back(batch, penalized_until));
        self.unconsumed.clear();
        self.free_inputs.clear();
        self.held = 0;
    }

    /// Frees the buffers that only a busy processor needs. Call it between transactions.
    pub fn rest(&mut self) {
        self.shrink();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.roll_back(false);
    }
}

impl Deref for Session {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Session {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}
