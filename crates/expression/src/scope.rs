//! What an expression can see while it is evaluated.

use std::{
    borrow::{Borrow, Cow},
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, Hash},
};

use jiff::Timestamp;

/// The names that change from one evaluation to the next. A name that is not here is looked up among the variables,
/// the system properties and the process environment, in that order.
pub trait Scope {
    /// A processor's extra value, a FlowFile field or an attribute.
    fn get(&self, name: &str) -> Option<Cow<'_, str>>;

    /// Every name that `get` knows, for `anyMatchingAttribute` and `allMatchingAttributes`.
    fn names(&self) -> Vec<String>;

    /// The component's stored state, for `getStateValue`.
    fn state(&self, _key: &str) -> Option<Cow<'_, str>> {
        None
    }

    fn now(&self) -> Timestamp {
        Timestamp::now()
    }
}

/// The scope of a property that is evaluated without a FlowFile.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoAttributes;

impl Scope for NoAttributes {
    fn get(&self, _name: &str) -> Option<Cow<'_, str>> {
        None
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

impl<K: Borrow<str> + Hash + Eq, V: AsRef<str>, S: BuildHasher> Scope for HashMap<K, V, S> {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        HashMap::get(self, name).map(|value| value.as_ref().into())
    }

    fn names(&self) -> Vec<String> {
        self.keys().map(|name| name.borrow().to_owned()).collect()
    }
}

impl<K: Borrow<str> + Ord, V: AsRef<str>> Scope for BTreeMap<K, V> {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        BTreeMap::get(self, name).map(|value| value.as_ref().into())
    }

    fn names(&self) -> Vec<String> {
        self.keys().map(|name| name.borrow().to_owned()).collect()
    }
}
