//! Plain settings, declared once for every format: how a value is spelled, and under which keys.

mod tables;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use tables::*;

use crate::document::{Node, Object};
use crate::problem::Report;
use crate::{Keyword, Position, Prioritizer};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Nifi,
    Ours,
}

pub(crate) trait Setting {
    /// A collection adds to what it holds, as XML repeats a key for each item.
    fn read(&mut self, node: &Node) -> Result<(), String>;
    fn write(&self, spelling: Spelling) -> Node;
}

/// One setting of a `T`.
pub(crate) struct Field<T> {
    pub key: &'static str,
    /// A flow definition's key, then those of the other NiFi forms.
    pub nifi_keys: &'static [&'static str],
    pub get: fn(&T) -> &dyn Setting,
    pub get_mut: fn(&mut T) -> &mut dyn Setting,
}

pub(crate) struct Fields<T: 'static>(pub &'static [Field<T>]);

/// Lists settings as `field: "our key", ["NiFi's keys"];`.
macro_rules! fields {
    ($($($path:ident).+: $key:literal, [$($nifi:literal),*];)+) => {
        $crate::settings::Fields(&[$($crate::settings::Field {
            key: $key,
            nifi_keys: &[$($nifi),*],
            get: |owner| &owner.$($path).+,
            get_mut: |owner| &mut owner.$($path).+,
        }),+])
    };
}
pub(crate) use fields;

impl<T> Fields<T> {
    pub fn read(&self, target: &mut T, object: &mut Object<'_>, spelling: Spelling, report: &mut Report) {
        for field in self.0 {
            let keys = if spelling == Spelling::Ours { std::slice::from_ref(&field.key) } else { field.nifi_keys };
            object.read(keys, (field.get_mut)(target), report);
        }
    }

    /// Writes, under our keys, the settings that differ from those of `default`.
    pub fn write_changed(&self, source: &T, default: &T, map: &mut Node) {
        for field in self.0 {
            let node = (field.get)(source).write(Spelling::Ours);
            if node != (field.get)(default).write(Spelling::Ours) {
                map.put(field.key, node);
            }
        }
    }

    pub fn write_nifi(&self, source: &T, map: &mut Node) {
        for field in self.0 {
            let node = (field.get)(source).write(Spelling::Nifi);
            if let Some(key) = field.nifi_keys.first().filter(|_| !node.is_null()) {
                map.put(*key, node);
            }
        }
    }
}

fn parse<T>(node: &Node, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
    node.text().and_then(|text| parse(text.trim())).ok_or_else(|| node.expected(what))
}

fn text(node: &Node) -> Result<&str, String> {
    node.text().ok_or_else(|| node.expected("text"))
}

macro_rules! literal_settings {
    ($($type:ty: $what:literal, $parse:expr;)+) => {$(
        impl Setting for $type {
            fn read(&mut self, node: &Node) -> Result<(), String> {
                parse(node, $what, $parse).map(|value| *self = value)
            }

            fn write(&self, _: Spelling) -> Node {
                Node::literal(self)
            }
        }
    )+};
}

literal_settings! {
    bool: "true or false", |text| text.to_ascii_lowercase().parse().ok();
    u32: "a whole number from 0 up", |text| text.parse().ok();
    u64: "a whole number from 0 up", |text| text.parse().ok();
    f64: "a number", |text| text.parse().ok().filter(|number: &f64| number.is_finite());
}

impl Setting for String {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        text(node).map(|text| *self = text.into())
    }

    fn write(&self, _: Spelling) -> Node {
        self.into()
    }
}

impl<K: Keyword> Setting for K {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        let words: Vec<_> = K::WORDS.iter().map(|entry| entry.2).collect();
        parse(node, &format!("one of {}", words.join(", ")), K::from_word).map(|value| *self = value)
    }

    fn write(&self, spelling: Spelling) -> Node {
        if spelling == Spelling::Ours { self.word() } else { self.nifi_word() }.into()
    }
}

impl<T: Setting + Default> Setting for Option<T> {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        self.get_or_insert_default().read(node)
    }

    fn write(&self, spelling: Spelling) -> Node {
        self.as_ref().map(|value| value.write(spelling)).into()
    }
}

impl Setting for Position {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        match (node.get("x"), node.get("y"), node.items()) {
            (Some(x), Some(y), _) | (_, _, [x, y]) => self.x.read(x).and(self.y.read(y)),
            _ => Err(node.expected("x and y")),
        }
    }

    fn write(&self, spelling: Spelling) -> Node {
        let (x, y) = (Node::literal(self.x), Node::literal(self.y));
        if spelling == Spelling::Ours { Node::list([x, y]) } else { Node::map([("x", x), ("y", y)]) }
    }
}

impl<T: Setting + Default> Setting for Vec<T> {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        node.items().iter().try_for_each(|item| self.push_mut(T::default()).read(item))
    }

    fn write(&self, spelling: Spelling) -> Node {
        Node::list(self.iter().map(|item| item.write(spelling)))
    }
}

impl Setting for Vec<Prioritizer> {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        node.items().iter().try_for_each(|item| {
            let known = |name: &str| match Prioritizer::from_name(name) {
                Prioritizer::Other(class) if !class.contains('.') => None,
                prioritizer => Some(prioritizer),
            };
            parse(item, "first-in, oldest, newest, priority or a class name", known).map(|found| self.push(found))
        })
    }

    fn write(&self, spelling: Spelling) -> Node {
        Node::list(self.iter().map(if spelling == Spelling::Ours { Prioritizer::word } else { Prioritizer::class }))
    }
}

impl Setting for BTreeSet<String> {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        node.items().iter().try_for_each(|item| text(item).map(|name| self.extend([name.to_owned()])))
    }

    fn write(&self, _: Spelling) -> Node {
        Node::list(self)
    }
}

impl Setting for BTreeMap<String, String> {
    fn read(&mut self, node: &Node) -> Result<(), String> {
        if !node.is_map() {
            return Err(node.expected("a map"));
        }
        node.entries().iter().try_for_each(|entry| self.entry(entry.key.clone()).or_default().read(&entry.node))
    }

    fn write(&self, _: Spelling) -> Node {
        Node::map(self)
    }
}
