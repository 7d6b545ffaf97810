//! A flow as items by id. A copy costs nothing, and a change to one costs no more than what it touches.

mod item;
mod nesting;
mod scopes;
mod users;

use std::sync::Arc;

use foldhash::fast::RandomState;
use rpds::{HashTrieMapSync, RedBlackTreeMapSync};

pub use self::item::{Item, ItemKind, Part};
use crate::{Connection, RemoteGroup, RemotePort};

pub type Id = Arc<str>;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: Id,
    /// The group that holds it. The root group, and what belongs to the instance, have none.
    pub parent: Option<Id>,
    /// Its place among its siblings. No two entries have the same.
    pub order: u64,
    pub item: Item,
}

impl Entry {
    pub fn get<T: Part>(&self) -> Option<&T> {
        T::of(&self.item)
    }
}

/// It does not check that ids resolve, or that groups form a tree.
#[derive(Clone)]
pub struct FlowIndex {
    root: Id,
    entries: HashTrieMapSync<Id, Arc<Entry>, RandomState>,
    children: Lists,
    incoming: Lists,
    outgoing: Lists,
    /// Parameter contexts by name.
    contexts: Lists,
    /// Remote groups by the ids of their ports.
    remote_ports: Lists,
    next_order: u64,
}

/// For each key, some entries in their order.
#[derive(Clone)]
struct Lists(HashTrieMapSync<Id, RedBlackTreeMapSync<u64, Arc<Entry>>, RandomState>);

/// The key under which the entries without a parent are listed.
const TOP_LEVEL: &str = "";

fn empty_map<V>() -> HashTrieMapSync<Id, V, RandomState> {
    HashTrieMapSync::new_with_hasher_and_ptr_kind(RandomState::default())
}

impl Lists {
    fn get<'a>(&'a self, key: &str) -> impl DoubleEndedIterator<Item = &'a Entry> + use<'a> {
        self.0.get(key).into_iter().flat_map(|list| list.values()).map(|entry| &**entry)
    }

    fn add(&mut self, key: &str, entry: &Arc<Entry>) {
        match self.0.get_mut(key) {
            Some(list) => list.insert_mut(entry.order, entry.clone()),
            None => self.0.insert_mut(key.into(), RedBlackTreeMapSync::new_sync().insert(entry.order, entry.clone())),
        }
    }

    fn remove(&mut self, key: &str, entry: &Arc<Entry>) {
        if self.0.get_mut(key).is_some_and(|list| list.remove_mut(&entry.order) && list.is_empty()) {
            self.0.remove_mut(key);
        }
    }
}

impl FlowIndex {
    /// An index with no entries, not even the root group's.
    pub fn empty(root: Id) -> Self {
        let [children, incoming, outgoing, contexts, remote_ports] = std::array::from_fn(|_| Lists(empty_map()));
        Self { root, entries: empty_map(), children, incoming, outgoing, contexts, remote_ports, next_order: 0 }
    }

    pub fn root(&self) -> &Id {
        &self.root
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.entries.get(id).map(|entry| &**entry)
    }

    /// In no particular order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().map(|entry| &**entry)
    }

    pub fn children<'a>(&'a self, group: &str) -> impl DoubleEndedIterator<Item = &'a Entry> + use<'a> {
        self.children.get(group)
    }

    pub fn children_of<'a, T: Part>(&'a self, group: &str) -> impl Iterator<Item = (&'a Entry, &'a T)> + use<'a, T> {
        self.children(group).filter_map(|entry| Some((entry, entry.get()?)))
    }

    /// The root group, and what belongs to the instance.
    pub fn top_level(&self) -> impl Iterator<Item = &Entry> {
        self.children(TOP_LEVEL)
    }

    /// An entry and all inside it, each group before its contents.
    pub fn subtree<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let mut pending = Vec::from_iter(self.entry(id));
        std::iter::from_fn(move || {
            let entry = pending.pop()?;
            if let Item::Group(_) = entry.item {
                pending.extend(self.children(&entry.id).rev());
            }
            Some(entry)
        })
    }

    /// The groups around an entry, from its own to the root.
    pub fn ancestors<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        std::iter::successors(self.entry(id), |entry| self.entry(entry.parent.as_ref()?)).skip(1)
    }

    pub fn incoming<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Connection> + use<'a> {
        self.incoming.get(id).filter_map(Entry::get)
    }

    pub fn outgoing<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a Connection> + use<'a> {
        self.outgoing.get(id).filter_map(Entry::get)
    }

    /// The connections that begin or end at an entry, or at a remote group's ports. A loop onto it comes twice.
    pub fn touching<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a Entry> {
        let remote = self.entry(id).and_then(Entry::get::<RemoteGroup>);
        let ports = remote.into_iter().flat_map(|remote| remote.input_ports.iter().chain(&remote.output_ports));
        let ends = ports.map(|port| port.id.as_str()).chain([id]);
        ends.flat_map(|end| self.incoming.get(end).chain(self.outgoing.get(end)))
    }

    /// A port of a remote group, with that group and whether it is an input port.
    pub fn remote_port(&self, id: &str) -> Option<(&Entry, &RemotePort, bool)> {
        let entry = self.remote_ports.get(id).next()?;
        let remote = entry.get::<RemoteGroup>()?;
        let inputs = remote.input_ports.iter().map(|port| (entry, port, true));
        inputs.chain(remote.output_ports.iter().map(|port| (entry, port, false))).find(|found| found.1.id == id)
    }

    /// Adds an item after its siblings, or replaces the one with its id.
    pub fn put(&mut self, id: Id, parent: Option<Id>, item: Item) {
        let order = self.entry(&id).map_or(self.next_order, |entry| entry.order);
        self.insert(Entry { id, parent, order, item });
    }

    /// Adds an entry at the place that it had before, or replaces the one with its id.
    pub fn insert(&mut self, entry: Entry) {
        self.remove(&entry.id);
        self.next_order = self.next_order.max(entry.order + 1);
        let entry = Arc::new(entry);
        self.for_each_list(&entry, Lists::add);
        self.entries.insert_mut(entry.id.clone(), entry);
    }

    /// Removes one entry, and nothing that is inside it or refers to it.
    pub fn remove(&mut self, id: &str) {
        if let Some(entry) = self.entries.get(id).cloned() {
            self.entries.remove_mut(id);
            self.for_each_list(&entry, Lists::remove);
        }
    }

    /// Gives no later entry a place below `order`, since a removed entry that may come back has one.
    pub fn reserve_orders(&mut self, order: u64) {
        self.next_order = self.next_order.max(order);
    }

    pub fn next_order(&self) -> u64 {
        self.next_order
    }

    fn for_each_list(&mut self, entry: &Arc<Entry>, change: fn(&mut Lists, &str, &Arc<Entry>)) {
        change(&mut self.children, entry.parent.as_deref().unwrap_or(TOP_LEVEL), entry);
        match &entry.item {
            Item::Connection(connection) => {
                change(&mut self.outgoing, &connection.source, entry);
                change(&mut self.incoming, &connection.destination, entry);
            }
            Item::ParameterContext(context) => change(&mut self.contexts, &context.name, entry),
            Item::RemoteGroup(remote) => {
                let ports = remote.input_ports.iter().chain(&remote.output_ports);
                ports.for_each(|port| change(&mut self.remote_ports, &port.id, entry));
            }
            _ => {}
        }
    }
}
