//! What a search asks for.

use std::ops::{Range, RangeInclusive};

use millrace_flowfile::Millis;
use uuid::Uuid;

use super::{EventId, index::Key, pattern::Pattern};

/// An event must meet all of it. The default asks for every event, newest first.
#[derive(Clone, Debug)]
pub struct Query {
    pub terms: Vec<Term>,
    /// FlowFiles, of which one must be the event's own, or a parent or child in it.
    pub involving: Option<Vec<Uuid>>,
    pub times: RangeInclusive<Millis>,
    /// Of the content after the event.
    pub sizes: RangeInclusive<u64>,
    pub ids: Range<EventId>,
    pub oldest_first: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            terms: Vec::new(),
            involving: None,
            times: Millis::MIN..=Millis::MAX,
            sizes: 0..=u64::MAX,
            ids: EventId(0)..EventId(u64::MAX),
            oldest_first: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Type,
    /// A whole uuid also finds the events in which the FlowFile is a parent or child.
    Uuid,
    ComponentId,
    ComponentName,
    ComponentType,
    Relationship,
    SourceQueue,
    TransitUri,
    /// As it is after the event.
    Attribute(String),
}

impl Field {
    pub(super) fn key(&self) -> Key {
        Key::builtin(match self {
            Self::Type => "type",
            Self::Uuid => "uuid",
            Self::ComponentId => "id",
            Self::ComponentName => "name",
            Self::ComponentType => "class",
            Self::Relationship => "route",
            Self::SourceQueue => "queue",
            Self::TransitUri => "uri",
            Self::Attribute(name) => return Key::attribute(name.as_bytes()),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Term {
    pub field: Field,
    pub(super) pattern: Pattern,
    /// It asks for the events that do not match, which include those without the field.
    pub(super) is_inverse: bool,
    can_match_a_mask: bool,
}

impl Term {
    /// `*` in the value stands for any text, and `?` for one character. In an attribute other than `filename`, `?` is
    /// only itself, so that an address with a query is an exact value, which the index finds.
    pub fn new(field: Field, value: &str, is_inverse: bool) -> Self {
        let pattern = Pattern::new(value, !matches!(&field, Field::Attribute(name) if name != "filename"));
        Self { field, can_match_a_mask: pattern.can_match_a_mask(), pattern, is_inverse }
    }

    /// For a value in which nothing is a wildcard.
    pub fn exact(field: Field, value: &str) -> Self {
        Self::new(field, &value.replace('\\', r"\\").replace('*', r"\*").replace('?', r"\?"), false)
    }

    /// What a block's filter must have, if the term is not inverse.
    pub(super) fn key(&self) -> Option<Key> {
        let exact = self.pattern.literal().filter(|_| !self.can_match_a_mask);
        let key = exact.map_or(self.field.key(), |value| self.field.key().with(&value));
        (!self.is_inverse && self.field != Field::Uuid).then_some(key)
    }

    #[inline]
    pub(super) fn accepts(&self, shown: Option<&str>) -> bool {
        shown.is_some_and(|shown| self.pattern.matches(shown.as_bytes())) != self.is_inverse
    }

    /// A quick test of a true value. What is shown decides, so that no search can probe a secret.
    #[inline]
    pub(super) fn may_match(&self, value: &[u8]) -> bool {
        self.can_match_a_mask || self.pattern.matches(value)
    }
}
