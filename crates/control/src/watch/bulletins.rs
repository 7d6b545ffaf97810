//! The bulletin board.

use std::time::Duration;

use millrace_api::Regex;
use millrace_engine::Bulletin;
use millrace_flow::{Id, ItemKind};

use crate::{Control, Error, Result};

/// Each text is a regular expression, which needs only to be found.
#[derive(Clone, Debug, Default)]
pub struct BulletinQuery {
    /// The id of the last one that the asker has.
    pub after: Option<u64>,
    /// The greatest age.
    pub within: Option<Duration>,
    pub source_id: Option<String>,
    pub source_name: Option<String>,
    pub group_id: Option<String>,
    pub message: Option<String>,
    /// The newest are kept.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct PostedBulletin {
    pub bulletin: Bulletin,
    /// Of its source, while the flow has that.
    pub kind: Option<ItemKind>,
    pub group: Option<Id>,
}

impl Control {
    /// Oldest first.
    pub fn bulletins(&self, query: &BulletinQuery) -> Result<Vec<PostedBulletin>> {
        let compile = |pattern: &Option<String>| {
            let regex = pattern.as_deref().map(Regex::new).transpose();
            regex.map_err(|error| Error::Invalid(format!("A filter is not a regular expression: {error}")))
        };
        let filters = [&query.source_id, &query.source_name, &query.group_id, &query.message].map(compile);
        let filters = filters.into_iter().collect::<Result<Vec<_>>>()?;
        let (snapshot, now) = (self.snapshot(), self.core.clock.millis());
        let post = |bulletin: Bulletin| {
            let source = snapshot.entry(&bulletin.component_id);
            let (kind, group) = (source.map(|entry| entry.item.kind()), source.and_then(|entry| entry.parent.clone()));
            PostedBulletin { bulletin, kind, group }
        };
        let is_wanted = |PostedBulletin { bulletin, group, .. }: &PostedBulletin| {
            let age = Duration::from_millis((now - bulletin.time).max(0).unsigned_abs());
            let texts =
                [&bulletin.component_id, &bulletin.component_name, group.as_deref().unwrap_or(""), &bulletin.message];
            let passes = |(filter, text): (&Option<Regex>, &str)| {
                filter.as_ref().is_none_or(|it| matches!(it.find(text), Ok(Some(_))))
            };
            query.after.is_none_or(|after| bulletin.id > after)
                && query.within.is_none_or(|within| age <= within)
                && filters.iter().zip(texts).all(passes)
        };
        let newest_first = self.engine().bulletins().into_iter().rev().map(post).filter(is_wanted);
        let mut posted: Vec<_> = newest_first.take(query.limit.unwrap_or(usize::MAX)).collect();
        posted.reverse();
        Ok(posted)
    }
}
