//! Making many children of one FlowFile, which share its attributes and are written out when they are too many.

use millrace_flowfile::{AttributeLog, Content, Family, Millis, Origin};

use super::context::{Context, PERSONAL};
use crate::{FlowFile, Routes, flow_file::write};

/// The children of one FlowFile. It is valid until the transaction ends.
pub struct Split {
    family: u32,
    lineage_start: Millis,
    count: u64,
    /// How large the last child's attributes were, as the next one's will be about the same.
    attribute_bytes: usize,
}

/// A child that is already routed, and can still be given attributes of its own.
pub struct Child<'a> {
    attributes: &'a mut AttributeLog,
    attribute_bytes: &'a mut usize,
}

impl Context {
    /// Starts a split. Children inherit the attributes that the parent has now.
    pub fn split(&mut self, parent: &FlowFile) -> Split {
        let shared = parent.stored_attributes().into_iter().filter(|(name, _)| !PERSONAL.contains(name)).collect();
        self.changes.families.push(Family { parent: parent.id(), shared });
        let family = self.changes.families.len() as u32 - 1;
        Split { family, lineage_start: parent.lineage_start(), count: 0, attribute_bytes: 0 }
    }
}

impl Split {
    /// The number of children so far.
    pub fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    pub fn emit<'a>(&'a mut self, cx: &'a mut Context, content: Content, route: impl Routes) -> Child<'a> {
        self.emit_to(cx, content, route.index())
    }

    fn emit_to<'a>(&'a mut self, cx: &'a mut Context, content: Content, route: usize) -> Child<'a> {
        let (route, penalize) = cx.resolve(route);
        let mut record = cx.new_record(self.lineage_start);
        record.content = content;
        record.attributes.own = AttributeLog::with_capacity(self.attribute_bytes + 8);
        cx.add_birth(record, Origin::Split(self.family), route, cx.penalty_end(penalize));
        self.count += 1;
        let newest = cx.changes.births.len() - 1;
        Child {
            attributes: &mut cx.changes.births[newest].record.attributes.own,
            attribute_bytes: &mut self.attribute_bytes,
        }
    }

    /// Gives an attribute to every child, past and future, that has none of its own by that name.
    pub fn share(&self, cx: &mut Context, name: &str, value: impl AsRef<str>) {
        write(&mut cx.changes.families[self.family as usize].shared, name, Some(value.as_ref()));
    }
}

impl Child<'_> {
    #[inline]
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) -> &mut Self {
        write(self.attributes, name, Some(value.as_ref()));
        *self.attribute_bytes = self.attributes.size();
        self
    }

    #[inline]
    pub fn set_number(&mut self, name: &str, value: impl itoa::Integer) -> &mut Self {
        self.set(name, itoa::Buffer::new().format(value))
    }

    /// Hides an inherited attribute.
    pub fn remove(&mut self, name: &str) -> &mut Self {
        write(self.attributes, name, None);
        self
    }
}
