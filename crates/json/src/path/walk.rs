//! Follows a path's steps through a tree.

use std::cell::RefCell;
use std::ops::Range;

use super::{Path, Step};
use crate::error::SelectError;
use crate::value::Value;

pub(super) type Select<T> = Result<T, SelectError>;

/// How the last step arrived at a match, which decides the edits that it allows.
#[derive(Clone, Copy)]
pub(super) enum Place<'p, 'a> {
    Root,
    Member,
    Element,
    ElementFromEnd,
    /// The match is a new object, made of these members of that one.
    Members(&'p Value<'a>, &'p [Box<str>]),
    /// The match is the result of a function.
    Nowhere,
}

pub(super) type OnMatch<'f, 'a> = &'f mut dyn FnMut(&Value<'a>, Place<'_, 'a>);

impl Path {
    /// The one value of a definite path, or the list of an indefinite one's matches.
    pub fn select<'a>(&self, root: &Value<'a>) -> Select<Value<'a>> {
        Walk::new(root, &RefCell::default()).select(self, root)
    }

    pub(super) fn for_each_match<'a>(&self, root: &Value<'a>, on_match: OnMatch<'_, 'a>) -> Select<()> {
        Walk::new(root, &RefCell::default()).run(self, root, on_match)
    }
}

type RootResults<'a> = RefCell<Vec<(*const Path, Select<Value<'a>>)>>;

/// What a path shares with the paths inside its filters and arguments.
#[derive(Clone, Copy)]
pub(super) struct Walk<'w, 'a> {
    root: &'w Value<'a>,
    /// An inner path that starts at the root runs once, not once for each item.
    root_results: &'w RootResults<'a>,
    /// In a test for existence, a missing name fails the path wherever it is met.
    names_required: bool,
}

impl<'w, 'a> Walk<'w, 'a> {
    fn new(root: &'w Value<'a>, root_results: &'w RootResults<'a>) -> Self {
        Self { root, root_results, names_required: false }
    }

    pub fn requiring_names(self) -> Self {
        Self { names_required: true, ..self }
    }

    pub fn select(self, path: &Path, start: &Value<'a>) -> Select<Value<'a>> {
        if path.definite {
            let mut last = None;
            self.run(path, start, &mut |value, _| last = Some(value.clone()))?;
            return last.ok_or(SelectError::NotFound);
        }
        let mut matches = Vec::new();
        self.run(path, start, &mut |value, _| matches.push(value.clone()))?;
        Ok(Value::Array(matches.into()))
    }

    pub fn select_from_root(self, path: &Path) -> Select<Value<'a>> {
        if let Some((_, known)) = self.root_results.borrow().iter().find(|known| std::ptr::eq(known.0, path)) {
            return known.clone();
        }
        let selected = self.select(path, self.root);
        self.root_results.borrow_mut().push((path, selected.clone()));
        selected
    }

    fn run(self, path: &Path, start: &Value<'a>, on_match: OnMatch<'_, 'a>) -> Select<()> {
        let first_branch = path.steps.iter().position(|step| !step.is_definite(false));
        let lenient_steps = first_branch.map_or(0, |index| path.steps.len() - index - 1);
        Walker { walk: self, definite: path.definite, lenient_steps, on_match }.follow(&path.steps, start, Place::Root)
    }
}

struct Walker<'w, 'a> {
    walk: Walk<'w, 'a>,
    definite: bool,
    /// How many steps come after the path first branches. These pass over what does not fit; earlier ones fail.
    lenient_steps: usize,
    on_match: OnMatch<'w, 'a>,
}

impl<'a> Walker<'_, 'a> {
    fn follow(&mut self, steps: &[Step], value: &Value<'a>, place: Place<'_, 'a>) -> Select<()> {
        let Some((step, rest)) = steps.split_first() else {
            (self.on_match)(value, place);
            return Ok(());
        };
        let strict = steps.len() > self.lenient_steps;
        match (step, value) {
            (Step::Name(name), Value::Object(_)) => self.member(value, name, strict, rest),
            (Step::Names(names), Value::Object(_)) if rest.is_empty() => self.pick(value, names),
            (Step::Names(names), Value::Object(_)) => {
                names.iter().try_for_each(|name| self.member(value, name, false, rest))
            }
            (Step::Indexes(indexes), Value::Array(elements)) => {
                self.elements(elements, indexes.iter().map(|&index| index as isize), rest)
            }
            (Step::Slice(from, to), Value::Array(elements)) => {
                self.elements(elements, slice(*from, *to, elements.len() as isize), rest)
            }
            (Step::Wildcard, _) => value.children().try_for_each(|child| self.follow(rest, child, place_in(value))),
            (Step::Descend, _) => self.descend(rest, value, place),
            (Step::Filter(filter), Value::Object(_)) => {
                if filter.accepts(value, self.walk)? {
                    self.follow(rest, value, place)
                } else {
                    Ok(())
                }
            }
            (Step::Filter(filter), Value::Array(elements)) => elements.iter().try_for_each(|element| {
                if filter.accepts(element, self.walk)? { self.follow(rest, element, Place::Element) } else { Ok(()) }
            }),
            (Step::Call(call), _) => self.follow(rest, &call.apply(value, self.definite, self.walk)?, Place::Nowhere),
            (Step::Filter(_), _) if strict => Err(SelectError::WrongKind),
            _ if strict => Err(SelectError::NotFound),
            _ => Ok(()),
        }
    }

    fn member(&mut self, object: &Value<'a>, name: &str, strict: bool, rest: &[Step]) -> Select<()> {
        match object.member(name) {
            Some(member) => self.follow(rest, member, Place::Member),
            None if strict || self.walk.names_required => Err(SelectError::NotFound),
            None => Ok(()),
        }
    }

    fn pick(&mut self, object: &Value<'a>, names: &[Box<str>]) -> Select<()> {
        if self.walk.names_required && !has_all(object, names) {
            return Err(SelectError::NotFound);
        }
        let members = names.iter().filter_map(|name| object.members().iter().find(|member| member.0 == **name));
        self.follow(&[], &Value::object(members.cloned()), Place::Members(object, names))
    }

    fn elements(&mut self, array: &[Value<'a>], mut indexes: impl Iterator<Item = isize>, rest: &[Step]) -> Select<()> {
        indexes.try_for_each(|index| match element(array, index) {
            Some(element) => self.follow(rest, element, if index < 0 { Place::ElementFromEnd } else { Place::Element }),
            None => Ok(()),
        })
    }

    /// Keeps its own stack, because scans within filters within scans would multiply the depth of recursion.
    fn descend(&mut self, steps: &[Step], start: &Value<'a>, place: Place<'_, 'a>) -> Select<()> {
        let mut waiting = vec![(start, place)];
        while let Some((value, place)) = waiting.pop() {
            if value.is_container() && self.scan_stops_at(steps, value)? {
                self.follow(steps, value, place)?;
            }
            let containers = value.children().rev().filter(|child| child.is_container());
            waiting.extend(containers.map(|child| (child, place_in(value))));
        }
        Ok(())
    }

    fn scan_stops_at(&self, steps: &[Step], value: &Value<'a>) -> Select<bool> {
        Ok(match (steps, value) {
            ([Step::Name(name), ..], _) => value.member(name).is_some(),
            ([Step::Names(names)], _) => has_all(value, names),
            // The scan reaches an array's objects by itself; NiFi lists them again if the array passes the filter.
            ([Step::Filter(filter)], Value::Array(_)) => filter.accepts(value, self.walk)?,
            ([Step::Filter(_), ..], Value::Array(_)) => false,
            _ => true,
        })
    }
}

fn has_all(object: &Value, names: &[Box<str>]) -> bool {
    names.iter().all(|name| object.member(name).is_some())
}

fn place_in<'p, 'a>(container: &Value) -> Place<'p, 'a> {
    if let Value::Array(_) = container { Place::Element } else { Place::Member }
}

/// A negative index counts from the end.
pub(super) fn element<'v, 'a>(array: &'v [Value<'a>], index: isize) -> Option<&'v Value<'a>> {
    array.get(if index < 0 { array.len().checked_add_signed(index)? } else { index as usize })
}

/// With both ends given, NiFi counts from one to the other as they are written: `[-1:1]` is the last, then the first.
fn slice(from: Option<i32>, to: Option<i32>, length: isize) -> Range<isize> {
    let absolute = |index: i32| (index as isize + if index < 0 { length } else { 0 }).clamp(0, length);
    match (from, to) {
        (Some(from), Some(to)) => (from as isize).max(-length)..(to as isize).min(length),
        _ => from.map_or(0, absolute)..to.map_or(length, absolute),
    }
}
