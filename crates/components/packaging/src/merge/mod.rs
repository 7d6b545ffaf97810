//! MergeContent: takes FlowFiles into bins, and hands each finished bin to [`bundle`].

mod archive;
mod avro;
mod bundle;
mod concatenation;
mod flow_files;
mod format;
mod strategy;

use millrace_api::{Held, prelude::*};

use self::{bundle::Bundler, format::Format, strategy::Strategy};
use crate::bins::{Bins, Pressure};

/// How many FlowFiles are binned before bins are counted and released. Related FlowFiles that lie this close together
/// in the queue meet, however few bins are allowed.
const ROUND: usize = 1000;

/// Collects FlowFiles in bins, and packs each bin into one FlowFile.
///
/// A bin leaves when it is full or too old, or when it has met its minimums and no FlowFile waits. Its FlowFiles count
/// towards their queue's back pressure until then.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.MergeContent",
    serial,
    tags("merge", "concatenate", "defragment", "archive", "tar", "zip", "avro"),
    writes(
        "filename" = "The name of a lone FlowFile, else the first one's `segment.original.filename`, else a unique \
                      number. An archive adds `.tar`, `.zip` or `.pkg`. An Avro file is named by its uuid.",
        "mime.type" = "The format's type. A concatenation keeps a type that all of its parts have.",
        "merge.count" = "How many FlowFiles were in the bin.",
        "merge.bin.age" = "How many milliseconds the bin was open.",
        "merge.reason" = "Why the bin left: `MAX_ENTRIES_THRESHOLD_REACHED`, `MAX_BYTES_THRESHOLD_REACHED`, \
                          `MIN_THRESHOLDS_REACHED`, `BIN_TERMINATION_SIGNAL`, `BIN_MANAGER_FULL`, `TIMEOUT` (also at \
                          the end of a run), or `UNSET` for a FlowFile that is larger than any bin.",
        "merge.uuid" = "On each original, the uuid of the merged FlowFile."
    )
)]
pub struct MergeContent {
    /// How FlowFiles are assigned to bins.
    #[property("Merge Strategy", default = "Bin-Packing Algorithm")]
    strategy: Strategy,

    /// How a bin's FlowFiles are packed.
    #[property("Merge Format", default = "Binary Concatenation")]
    format: Format,

    /// Which attributes the merged FlowFile gets.
    #[property("Attribute Strategy", default = "Keep Only Common Attributes")]
    kept_attributes: bundle::KeptAttributes,

    /// How long after its first FlowFile a bin leaves, however small it is. At least one second.
    #[property("Max Bin Age")]
    max_age: Option<Duration>,

    /// How many bins may be open. Beyond that, the oldest leaves.
    #[property("Maximum Number of Bins", default = "5")]
    max_bins: std::num::NonZeroUsize,

    #[state]
    bins: Bins<Held>,
    #[state]
    bundler: Bundler,
}

#[derive(Routes)]
pub enum Route {
    /// One FlowFile for each bin.
    Merged,
    /// The FlowFiles of each bin that was merged.
    Original,
    /// The FlowFiles of a bin that could not be merged, and a copy of each that had to be left out of its bundle.
    #[route(failure)]
    Failure,
}

impl Processor for MergeContent {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        self.strategy.check(problems);
        self.format.check(problems);
        if self.max_age.is_some_and(|age| age < Duration::from_secs(1)) {
            problems.invalid("Max Bin Age", "it must be at least 1 sec");
        }
    }

    async fn start(&mut self, _: &Handle) -> Result<()> {
        let mut limits = self.strategy.limits();
        (limits.max_age, limits.max_bins) = (self.max_age, self.max_bins.get());
        self.bins = Bins::new(limits);
        Ok(())
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let mut released = 0;
        // One trigger uses up no more bins than may be open, which bounds its output.
        while released + self.bins.open() <= self.max_bins.get() {
            let taken = self.fill_bins(session).await?;
            if taken > 0 {
                self.bins.close(Pressure::Filling, session.now());
            }
            if taken < ROUND {
                let flush = session.is_flushing() && !self.strategy.defragments();
                self.bins.close(if flush { Pressure::Flush } else { Pressure::Idle }, session.now());
                self.merge_closed(session)?;
                break;
            }
            released += self.merge_closed(session)?;
        }
        if self.bins.has_large_enough() {
            // Whether it may leave depends on whether the queue is empty, which only another look can tell.
            return Ok(Next::After(Duration::ZERO));
        }
        Ok(self.bins.time_left(session.now()).map_or(Next::Ready, Next::After))
    }
}

impl MergeContent {
    /// Bins one round of FlowFiles, and says how many there were.
    async fn fill_bins(&mut self, session: &mut Session) -> Result<usize> {
        let mut taken = 0;
        let mut group = String::new();
        while taken < ROUND {
            let files = session.take_up_to(ROUND - taken).await?;
            if files.is_empty() {
                break;
            }
            taken += files.len();
            for file in files {
                match self.strategy.place(&file, &mut group) {
                    Ok((group, role)) => {
                        let (bytes, now) = (file.content().len(), session.now());
                        self.bins.add(group, session.hold(file), bytes, role, now);
                    }
                    Err(error) => session.fail(file, error),
                }
            }
        }
        Ok(taken)
    }

    fn merge_closed(&mut self, session: &mut Session) -> Result<usize> {
        let bins = self.bins.take_closed();
        let count = bins.len();
        for (mut bin, reason) in bins {
            if self.strategy.defragments()
                && let Some(fault) = strategy::sort_fragments(&mut bin.items, reason, session)?
            {
                bundle::fail_all(bin.items, &fault, session)?;
            } else {
                self.bundler.merge(bin, reason, &self.format, self.kept_attributes, session)?;
            }
            if session.is_full() {
                session.commit_now()?;
            }
        }
        Ok(count)
    }
}
