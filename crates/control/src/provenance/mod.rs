//! The history of FlowFiles, as people may see it: searching it, replaying from it, and making tests of it.

mod replay;
mod test_case;

use std::{collections::BTreeSet, ops::ControlFlow};

use millrace_flowfile::ContentReader;
pub use millrace_store::history::{
    Event, EventId, EventType, Field, Finding, History, Masking, Query, Relatives, Retention, Snapshot as Version,
    Term, Trail,
};

pub use self::replay::{Obstacle, Tally};
use crate::{Control, Error, Result, error::refuse};

/// The names of attributes are suggested from this many of the latest events.
const EVENTS_FOR_NAMES: usize = 500;

impl Control {
    /// It has every commit so far, unless the disk is failing.
    pub fn provenance(&self) -> History {
        // What is durable can be searched even then.
        self.engine().store().sync().ok();
        self.engine().store().history()
    }

    pub fn masking(&self) -> &dyn Masking {
        self.engine()
    }

    /// A search would find nothing by a masked attribute, so it is better refused.
    pub fn check_query(&self, query: &Query) -> Result<()> {
        for term in &query.terms {
            if let Field::Attribute(name) = &term.field
                && self.masking().is_masked(name)
            {
                refuse!(Invalid, "The attribute '{name}' is masked, so it cannot be searched.");
            }
        }
        Ok(())
    }

    pub fn search_events(&self, query: &Query, hear: &mut dyn FnMut(Finding) -> ControlFlow<()>) -> Result<()> {
        Ok(self.provenance().search(query, self.masking(), hear)?)
    }

    /// The first events that a search finds. It fails only if damage leaves it with none.
    pub fn events(&self, query: &Query, limit: usize) -> Result<Vec<Event>> {
        let (mut events, mut fault) = (Vec::new(), None);
        self.search_events(query, &mut |finding| {
            match finding {
                Finding::Event(event) => events.push(*event),
                Finding::Fault(error) => fault = Some(error),
                Finding::Progress(_) => {}
            }
            if events.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        fault.filter(|_| events.is_empty()).map_or(Ok(events), |fault| Err(fault.into()))
    }

    pub fn event(&self, id: EventId) -> Result<Event> {
        let found = self.events(&Query { ids: id..EventId(id.0.saturating_add(1)), ..Query::default() }, 1)?.pop();
        found.ok_or_else(|| Error::NotFound(format!("There is no event {id}. It may have given way to newer history.")))
    }

    /// Newest first.
    pub fn latest_events(&self, component: &str, limit: usize) -> Result<Vec<Event>> {
        self.events(&Query { terms: vec![Term::exact(Field::ComponentId, component)], ..Query::default() }, limit)
    }

    pub fn recent_attribute_names(&self) -> Result<BTreeSet<String>> {
        let versions = self.events(&Query::default(), EVENTS_FOR_NAMES)?.into_iter().filter_map(|event| event.after);
        let names: BTreeSet<_> = versions.flat_map(|version| version.attribute_names()).collect();
        Ok(names.into_iter().filter(|name| !self.masking().is_masked(name)).collect())
    }

    pub fn has_content(&self, version: &Version) -> bool {
        self.engine().store().history().has_content(version)
    }

    pub fn past_content(&self, version: &Version) -> Result<ContentReader> {
        if !self.has_content(version) {
            refuse!(Conflict, "{}", Obstacle::ContentGone);
        }
        Ok(self.engine().store().history().content(version))
    }
}
