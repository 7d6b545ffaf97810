//! The last minutes of each node's and connection's totals. Only changes are kept, so what is idle costs nothing.

use std::collections::VecDeque;

use foldhash::HashMap;
use millrace_flowfile::{Millis, Position};
use millrace_store::Depth;

use super::{PredictionOptions, Totals, WINDOW};
use crate::{graph::Graph, runtime::Jobs};

#[derive(Default)]
pub struct Samples {
    pub prediction: Option<PredictionOptions>,
    by_id: HashMap<String, Track>,
    /// The time of each sampling.
    rounds: VecDeque<Millis>,
    /// What the engine had done at the last sampling.
    work: (Jobs, Position),
}

#[derive(Default)]
struct Track {
    /// One for each sampling that found a change.
    samples: VecDeque<Sample>,
    last_moved: Option<Millis>,
    oldest_created: Option<Millis>,
}

struct Sample {
    time: Millis,
    totals: Totals,
    queued: Depth,
}

impl Track {
    /// How many samples are from this time or before.
    fn count_until(&self, time: Millis) -> usize {
        self.samples.partition_point(|sample| sample.time <= time)
    }

    fn at(&self, time: Millis) -> Option<&Sample> {
        self.samples.get(self.count_until(time).checked_sub(1)?)
    }
}

impl Samples {
    pub(super) fn take(&mut self, graph: &Graph, work: (Jobs, Position), now: Millis) {
        // A clock that was set back must not disorder the samples.
        if self.rounds.back().is_some_and(|last| *last > now) {
            self.forget_before(Millis::MAX);
            self.by_id.values_mut().flat_map(|track| &mut track.samples).for_each(|sample| sample.time = now - WINDOW);
        }
        let predicted_from = self.prediction.map_or(0, |options| options.window.as_millis());
        self.forget_before(now.saturating_sub(WINDOW.max(predicted_from.try_into().unwrap_or(Millis::MAX))));
        if self.rounds.back() != Some(&now) {
            self.rounds.push_back(now);
        }
        if std::mem::replace(&mut self.work, work) == work && work.0.running == 0 {
            return;
        }
        for node in &graph.nodes {
            self.record(&node.plan.id, Sample { time: now, totals: Totals::of_node(node), queued: Depth::default() });
        }
        for (id, connection) in &graph.connections {
            let (totals, queued) = (Totals::of_connection(connection), connection.queue.depth());
            if let Some(track) = self.record(id, Sample { time: now, totals, queued }) {
                track.oldest_created = connection.queue.oldest_entered();
            }
        }
    }

    /// Returns the track, if the sample was news.
    fn record(&mut self, id: &str, sample: Sample) -> Option<&mut Track> {
        let last = self.by_id.get(id).and_then(|track| track.samples.back());
        let (totals, queued) = last.map(|last| (last.totals, last.queued)).unwrap_or_default();
        if (totals, queued) == (sample.totals, sample.queued) {
            return None;
        }
        let (track, news) = (self.by_id.entry(id.to_owned()).or_default(), sample.totals.since(&totals));
        if news.input.count + news.output.count + news.finished > 0 {
            track.last_moved = Some(sample.time);
        }
        track.samples.push_back(sample);
        Some(track)
    }

    /// Each track keeps the sample that held at that time.
    fn forget_before(&mut self, time: Millis) {
        while self.rounds.pop_front_if(|round| *round < time).is_some() {}
        for track in self.by_id.values_mut().filter(|track| track.samples.len() > 1) {
            track.samples.drain(..track.count_until(time).saturating_sub(1));
            track.samples.shrink_to(2 * track.samples.len());
        }
    }

    pub(super) fn forget(&mut self, id: &str) {
        self.by_id.remove(id);
    }

    /// The part of these totals that came after a time.
    pub(super) fn since(&self, time: Millis, id: &str, totals: Totals) -> Totals {
        self.by_id.get(id).and_then(|track| track.at(time)).map_or(totals, |then| totals.since(&then.totals))
    }

    /// A queue's depth at each sampling from a time on, oldest first. A queue that was never used gives none.
    pub(super) fn levels(&self, since: Millis, id: &str) -> impl DoubleEndedIterator<Item = (Millis, Depth)> {
        self.by_id.get(id).into_iter().flat_map(move |track| {
            let rounds = self.rounds.range(self.rounds.partition_point(|round| *round < since)..);
            rounds.map(move |&round| (round, track.at(round).map(|sample| sample.queued).unwrap_or_default()))
        })
    }

    pub(super) fn first_round(&self) -> Option<Millis> {
        self.rounds.front().copied()
    }

    pub(super) fn last_moved(&self, is_wanted: impl Fn(&str) -> bool) -> Option<Millis> {
        let later = |latest, (id, track): (&String, &Track)| {
            if track.last_moved > latest && is_wanted(id) { track.last_moved } else { latest }
        };
        self.by_id.iter().fold(None, later)
    }

    pub(super) fn oldest_created(&self, id: &str) -> Option<Millis> {
        self.by_id.get(id)?.oldest_created
    }

    pub(super) fn active_since(&self, time: Millis) -> impl Iterator<Item = &str> {
        let is_active = move |last: &Sample| last.time > time || last.queued.count > 0;
        self.by_id.iter().filter(move |(_, track)| track.samples.back().is_some_and(is_active)).map(|(id, _)| &**id)
    }
}
