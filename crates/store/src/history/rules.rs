//! Which events a step amounts to, by NiFi's rules. They need none of its attributes' values.

use millrace_flowfile::{Announcement, RouteId};

use super::{Component, EventType};
use crate::{
    HOLDING, OPERATOR,
    codec::{
        frame::{Path, Source},
        steps::Steps,
    },
};

/// The attribute that counts a processor's retries starts with this.
const RETRY_COUNT: &[u8] = b"retryCount.";
/// The reason for a failure, which NiFi does not record.
const ERROR: &[u8] = b"millrace.error";

/// A step has at most one event in each phase. A commit tells one phase of all its steps, and then the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Birth,
    Change,
    Routing,
    End,
}

pub const PHASES: [Phase; 4] = [Phase::Birth, Phase::Change, Phase::Routing, Phase::End];

/// What a commit did with one FlowFile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Deed {
    pub path: Path,
    edited: bool,
    rewritten: bool,
}

/// What the rest of the commit says of the FlowFile. Each of these can only take events away.
#[derive(Clone, Copy, Default)]
pub struct Mentions {
    /// The component reported an event of it, or it has children.
    pub has_other_event: bool,
    pub is_imported: bool,
    pub is_replay: bool,
}

impl Deed {
    #[inline]
    pub fn of(step: &Steps<'_>) -> Self {
        let path = step.path;
        let is_bookkeeping = |name: &[u8]| {
            (path.route == RouteId::REQUEUE && name.starts_with(RETRY_COUNT))
                || (path.destination.is_none() && name == ERROR)
        };
        Self { path, edited: step.edits().iter().any(|edit| !is_bookkeeping(edit.name)), rewritten: step.has_content() }
    }

    /// That of a page's records, which are all new. A page with shifted ids is a clone of its original.
    pub fn of_page(path: Path, original: Option<u64>) -> Self {
        Self {
            path: Path { source: original.map_or(path.source, Source::Clone), ..path },
            edited: false,
            rewritten: false,
        }
    }

    /// The same without its relatives, which make no difference to the types of its events.
    #[inline]
    pub fn anonymous(mut self) -> Self {
        self.path.source = match self.path.source {
            Source::Clone(_) => Source::Clone(0),
            Source::Fork(_) => Source::Fork(0),
            Source::Join(_) => Source::Join(0),
            source => source,
        };
        self
    }

    /// Every type of event that it can have, but for the one FORK that siblings share.
    pub fn possible_events(self, component: &Component) -> impl Iterator<Item = EventType> {
        PHASES.into_iter().filter_map(move |phase| self.event(phase, component, Mentions::default))
    }

    #[inline]
    pub fn event(self, phase: Phase, component: &Component, mentions: impl Fn() -> Mentions) -> Option<EventType> {
        let Path { source, route, destination } = self.path;
        let is_clone = matches!(source, Source::Clone(_));
        if is_clone && mentions().is_replay {
            return None;
        }
        // A copy for a further connection is made last, of the finished FlowFile.
        let is_late_copy = || is_clone && component.is_further(route);
        let announcement = component.announcement(route);
        let is_routed = || {
            let loops = destination.map(Source::Queue) == Some(source) && component.id != OPERATOR;
            !loops && (announcement == Announcement::Route || destination == Some(HOLDING))
        };
        Some(match (phase, source) {
            (Phase::Birth, Source::Created) if !mentions().is_imported => EventType::Create,
            (Phase::Birth, Source::Join(_)) => EventType::Join,
            (Phase::Birth, Source::Clone(_)) if !is_late_copy() => EventType::Clone,
            (Phase::Change, _) if matches!(route, RouteId::REMOVE | RouteId::EXPIRE) => return None,
            (Phase::Change, _) if self.rewritten || announcement == Announcement::Content => EventType::ContentModified,
            (Phase::Change, _) if announcement == Announcement::Attributes => EventType::AttributesModified,
            (Phase::Change, _) if self.edited && !is_routed() && !mentions().has_other_event => {
                EventType::AttributesModified
            }
            (Phase::Routing, _) if is_late_copy() => EventType::Clone,
            (Phase::Routing, _) if is_routed() => EventType::Route,
            (Phase::End, _) if route == RouteId::EXPIRE => EventType::Expire,
            (Phase::End, _) if destination.is_none() => EventType::Drop,
            _ => return None,
        })
    }
}
