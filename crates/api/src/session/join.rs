//! Making one child of many FlowFiles, which gets the attributes that they all agree on.

use std::sync::Arc;

use millrace_flowfile::{AttributeLog, Millis, Origin, Record, same_bytes, same_value};
use uuid::Uuid;

use super::context::{Context, PERSONAL};
use crate::FlowFile;

/// A child in the making. Its parents are shown to it one at a time, so they need not all be in hand at once.
pub struct Join {
    record: Record,
    uuid: Uuid,
    parents: Vec<u64>,
    common: Common,
}

impl Context {
    pub fn join(&mut self) -> Join {
        let record = self.new_record(Millis::MAX);
        Join { uuid: self.uuid_key().uuid(record.id), record, parents: Vec::new(), common: Common::default() }
    }
}

impl Join {
    /// The uuid that the child will have.
    pub fn uuid(&self) -> Uuid {
        self.uuid
    }

    #[inline]
    pub fn add(&mut self, parent: &FlowFile) {
        if self.parents.is_empty() {
            self.common = Common::of(parent);
        } else {
            self.common.narrow(parent);
        }
        self.parents.push(parent.id());
        self.record.lineage_start = self.record.lineage_start.min(parent.lineage_start());
    }

    /// The attributes that are equal in all parents so far.
    pub fn common(&self) -> impl Iterator<Item = (&str, &str)> {
        self.common.candidates.iter().map(|candidate| (candidate.name.as_str(), candidate.value.as_str()))
    }

    /// The child, without content. It has the common attributes, and the default `filename` and `path`.
    pub fn finish(mut self, cx: &mut Context) -> FlowFile {
        let inherited = |name: &str| !PERSONAL.contains(&name) && name != "filename" && name != "path";
        let attributes = self.common().filter(|(name, _)| inherited(name)).collect();
        self.record.lineage_start = self.record.lineage_start.min(self.record.entered);
        let origin = Origin::Join(cx.changes.joins.len() as u32);
        cx.changes.joins.push(self.parents);
        cx.open_named(self.record, attributes, origin)
    }
}

/// The attributes that all FlowFiles so far agree on. What siblings share is compared once for all of them.
#[derive(Default)]
struct Common {
    candidates: Vec<Candidate>,
    /// The shared attributes of the latest FlowFile.
    layer: Option<Arc<AttributeLog>>,
    /// How many candidates a FlowFile needs among its own attributes, as the layer lacks them.
    needed: usize,
    /// A hash table of the candidates, by a hash that costs less than comparing one name.
    buckets: Vec<Option<u32>>,
    round: u64,
}

struct Candidate {
    name: String,
    value: String,
    in_layer: bool,
    /// The latest round in which a FlowFile's own attributes had this name.
    seen: u64,
    differs: bool,
    same_bucket: Option<u32>,
}

impl Common {
    fn of(first: &FlowFile) -> Self {
        let candidates = first.stored_attributes().into_iter().map(|(name, value)| Candidate {
            name: name.to_owned(),
            value: value.to_owned(),
            in_layer: false,
            seen: 0,
            differs: false,
            same_bucket: None,
        });
        let mut common = Self { candidates: candidates.collect(), ..Self::default() };
        common.summarise();
        common
    }

    fn narrow(&mut self, file: &FlowFile) {
        let attributes = &file.record().attributes;
        if self.layer.as_ref().map(Arc::as_ptr) != attributes.shared.as_ref().map(Arc::as_ptr) {
            self.layer.clone_from(&attributes.shared);
            let layer = AttributeLog::resolve(self.layer.as_deref());
            for candidate in &mut self.candidates {
                candidate.in_layer = layer.get(candidate.name.as_str()) == Some(&candidate.value.as_str());
            }
            self.summarise();
        }
        self.round += 1;
        let (mut supplied, mut differs) = (0, false);
        for (name, value) in file.edits.entries().chain(attributes.own.entries()) {
            let Some(index) = self.find(name) else { continue };
            let candidate = &mut self.candidates[index];
            if candidate.seen != self.round {
                candidate.seen = self.round;
                candidate.differs = !same_value(value, Some(&candidate.value));
                differs |= candidate.differs;
                supplied += usize::from(!candidate.in_layer);
            }
        }
        if differs || supplied < self.needed {
            let round = self.round;
            self.candidates
                .retain(|candidate| if candidate.seen == round { !candidate.differs } else { candidate.in_layer });
            self.summarise();
        }
    }

    fn summarise(&mut self) {
        self.needed = self.candidates.iter().filter(|candidate| !candidate.in_layer).count();
        self.buckets.clear();
        self.buckets.resize((self.candidates.len() * 8).next_power_of_two(), None);
        for index in 0..self.candidates.len() {
            let bucket = self.bucket(&self.candidates[index].name);
            self.candidates[index].same_bucket = self.buckets[bucket].replace(index as u32);
        }
    }

    #[inline]
    fn bucket(&self, name: &str) -> usize {
        let byte = |index: usize| usize::from(name.as_bytes().get(index).copied().unwrap_or(0));
        let hash = name.len() * 29
            + byte(name.len() / 2) * 7
            + byte(name.len().wrapping_sub(2)) * 131
            + byte(name.len().wrapping_sub(1));
        hash & (self.buckets.len() - 1)
    }

    #[inline]
    fn find(&self, name: &str) -> Option<usize> {
        let mut index = self.buckets[self.bucket(name)]? as usize;
        while !same_bytes(self.candidates[index].name.as_bytes(), name.as_bytes()) {
            index = self.candidates[index].same_bucket? as usize;
        }
        Some(index)
    }
}
