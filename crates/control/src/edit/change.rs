//! What subscribers are told.

use millrace_flow::{Id, ItemKind};

use crate::{Author, Snapshot};

#[derive(Clone, Debug)]
pub struct Change {
    /// The flow's revision after it.
    pub revision: u64,
    pub name: String,
    pub author: Author,
    pub items: Vec<Changed>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changed {
    pub id: Id,
    pub kind: ItemKind,
    /// The group that it is in, or was removed from.
    pub parent: Option<Id>,
    /// The group that it has left, if it moved.
    pub old_parent: Option<Id>,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Added,
    Updated,
    Removed,
    /// It was not touched, but its problems are not what they were.
    Revalidated,
}

impl Changed {
    /// `None` if nothing that shows has happened to it.
    pub(super) fn of(id: &Id, touched: bool, before: &Snapshot, after: &Snapshot) -> Option<Self> {
        let (old, new) = (before.entry(id), after.entry(id));
        let what = match (old, new) {
            (None, _) => What::Added,
            (_, None) => What::Removed,
            _ if touched => What::Updated,
            _ if before.problems(id) != after.problems(id) => What::Revalidated,
            _ => return None,
        };
        let entry = new.or(old)?;
        let old_parent = old.filter(|old| old.parent != entry.parent).and_then(|old| old.parent.clone());
        Some(Self { id: id.clone(), kind: entry.item.kind(), parent: entry.parent.clone(), old_parent, what })
    }
}
