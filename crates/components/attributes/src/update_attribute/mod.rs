//! UpdateAttribute.

mod rules;

use std::{borrow::Cow, cell::Cell};

use jiff::Timestamp;
use millrace_api::{Scope, prelude::*};

use self::rules::{Rule, Rules};
use crate::route_on_attribute::Test;

const DELETE: &str = "Delete Attributes Expression";
const MATCHED_RULE: &str = "UpdateAttribute.matchedRule";

/// Sets and deletes attributes. Every expression sees the FlowFile, and the state, as they were on arrival.
///
/// The advanced settings hold rules, as NiFi's XML or as JSON: `{"flowFilePolicy": "USE_ORIGINAL", "rules": [{"name":
/// "big", "conditions": [{"expression": "${fileSize:gt(1000)}"}], "actions": [{"attribute": "size", "value":
/// "big"}]}]}`. A rule whose conditions all hold overrides the properties. Under `USE_ORIGINAL` a later rule overrides
/// an earlier one. Under `USE_CLONE`, the default, each such rule gets its own copy of the FlowFile.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.attributes.UpdateAttribute",
    tags("attributes", "update", "delete", "state"),
    writes("UpdateAttribute.matchedRule" = "The last rule that applied, if any did.")
)]
pub struct UpdateAttribute {
    /// A regular expression. Incoming attributes whose whole name matches are deleted, even if they are also set here.
    /// `uuid` stays.
    #[property("Delete Attributes Expression")]
    delete: Option<Expr<Regex>>,

    /// Whether the values that are set are also remembered, for `getStateValue` to read on the next FlowFile.
    #[property("Store State", default = "Do not store state")]
    memory: Memory,

    /// It tunes NiFi's use of memory, and has no effect.
    #[property("Cache Value Lookup Cache Size", default = "100")]
    _cache_size: u32,

    /// The attribute's new value.
    #[property("Attribute name")]
    assignments: Dynamic<Expr>,

    #[annotation]
    rules: Option<Rules>,

    #[state]
    matched: Vec<usize>,
    #[state]
    values: Values,
}

#[derive(Choice)]
enum Memory {
    /// Nothing is remembered.
    #[choice("Do not store state")]
    None,
    /// Values are remembered, across restarts too.
    #[choice("Store state locally")]
    Local(Initial),
}

#[derive(Properties)]
struct Initial {
    /// What `getStateValue` gives for a name that has not been set yet. It may be empty.
    #[property("Stateful Variables Initial Value")]
    value: String,
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles that were updated.
    #[route(announces_attributes)]
    Success,
    /// It exists when state is stored, and stays empty: state changes in the same commit as its FlowFile.
    #[route("set state fail", auto_terminated)]
    StateNotSet,
}

/// Results that wait until every expression has been evaluated. The buffers are used again.
#[derive(Default)]
struct Values {
    text: String,
    ends: Vec<usize>,
}

impl Transform for UpdateAttribute {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        crate::check_attribute_names(&self.assignments, problems);
        if self.delete.as_ref().is_some_and(|delete| delete.template().is_boolean()) {
            problems.invalid(DELETE, "it must give a regular expression, not true or false");
        }
    }

    fn routes(&self, routes: &mut RouteList<Route>) {
        if self.is_pure() {
            routes.hide(Route::StateNotSet);
        }
    }

    fn is_pure(&self) -> bool {
        matches!(self.memory, Memory::None)
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let (mut matched, mut values) = (std::mem::take(&mut self.matched), std::mem::take(&mut self.values));
        let mut remembered = Vec::new();
        self.match_rules(&self.view(file, cx), &mut matched)?;
        let own = match &matched[..] {
            [first, others @ ..] if self.rules.as_ref().is_some_and(|rules| rules.copy_for_each) => {
                for other in others {
                    let mut copy = cx.duplicate(file);
                    self.update(&mut copy, &[*other], &mut values, &mut remembered, cx)?;
                    cx.transfer(copy, Route::Success);
                }
                std::slice::from_ref(first)
            }
            all => all,
        };
        self.update(file, own, &mut values, &mut remembered, cx)?;
        for (name, value) in remembered {
            if cx.state(name).as_ref() != Some(&value) {
                cx.set_state(name, value);
            }
        }
        (self.matched, self.values) = (matched, values);
        Ok(Route::Success)
    }
}

impl UpdateAttribute {
    fn rules(&self) -> &[Rule] {
        self.rules.as_ref().map_or(&[], |rules| &rules.list)
    }

    fn view<'a>(&'a self, file: &'a FlowFile, cx: &'a Context) -> View<'a> {
        View { processor: self, file, cx, missed_state: Cell::new(false) }
    }

    fn match_rules(&self, view: &View, matched: &mut Vec<usize>) -> Result<()> {
        matched.clear();
        'rules: for (index, rule) in self.rules().iter().enumerate() {
            for Test(condition) in &rule.conditions {
                if !condition.test(view)? {
                    continue 'rules;
                }
            }
            matched.push(index);
        }
        view.finish()
    }

    /// Visits the assignments of the properties and of the matched rules, except those that a later rule overrides.
    #[inline]
    fn for_each_assignment<'a>(
        &'a self,
        matched: &[usize],
        mut visit: impl FnMut(&'a str, &'a Expr) -> Result<()>,
    ) -> Result<()> {
        let rules = self.rules();
        let layers = std::iter::once(&*self.assignments).chain(matched.iter().map(|&rule| &*rules[rule].assignments));
        for (layer, assignments) in layers.enumerate() {
            for (name, value) in assignments {
                if !matched[layer..].iter().any(|&later| rules[later].assigned.contains(name)) {
                    visit(name, value)?;
                }
            }
        }
        Ok(())
    }

    fn update<'a>(
        &'a self,
        file: &mut FlowFile,
        matched: &[usize],
        Values { text, ends }: &mut Values,
        remembered: &mut Vec<(&'a str, String)>,
        cx: &Context,
    ) -> Result<()> {
        let doomed = self.doomed(file, matched)?;
        text.clear();
        ends.clear();
        let view = self.view(file, cx);
        self.for_each_assignment(matched, |_, value| value.write(&view, text).map(|()| ends.push(text.len())))?;
        if let Some(&last) = matched.last() {
            self.rules()[last].name.write(&view, text)?;
        }
        view.finish()?;

        let (mut start, mut index) = (0, 0);
        self.for_each_assignment(matched, |name, _| {
            let value = &text[start..ends[index]];
            (start, index) = (ends[index], index + 1);
            file.set(name, value);
            if !self.is_pure() {
                remembered.push((name, value.to_owned()));
            }
            Ok(())
        })?;
        if !matched.is_empty() {
            file.set(MATCHED_RULE, &text[start..]);
        }
        doomed.iter().for_each(|name| file.remove(name));
        Ok(())
    }

    /// The names of the attributes to delete.
    fn doomed(&self, file: &FlowFile, matched: &[usize]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        let of_rule = matched.iter().rev().find_map(|&rule| self.rules()[rule].delete.as_ref());
        if let Some(pattern) = of_rule.or(self.delete.as_ref()) {
            let pattern = pattern.eval(file)?;
            for name in file.attributes().into_keys() {
                if pattern.matches(name)? {
                    names.push(name.to_owned());
                }
            }
        }
        Ok(names)
    }
}

/// What expressions see: the FlowFile and the stored state.
struct View<'a> {
    processor: &'a UpdateAttribute,
    file: &'a FlowFile,
    cx: &'a Context,
    missed_state: Cell<bool>,
}

impl View<'_> {
    fn finish(&self) -> Result<()> {
        if self.missed_state.get() {
            bail!("getStateValue needs 'Store State' to be 'Store state locally'");
        }
        Ok(())
    }
}

impl Scope for View<'_> {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        Scope::get(self.file, name)
    }

    fn names(&self) -> Vec<String> {
        self.file.names()
    }

    fn state(&self, key: &str) -> Option<Cow<'_, str>> {
        let Memory::Local(initial) = &self.processor.memory else {
            self.missed_state.set(true);
            return None;
        };
        let is_ours = || {
            self.processor.assignments.iter().any(|(name, _)| name == key)
                || self.processor.rules().iter().any(|rule| rule.assigned.contains(key))
        };
        self.cx.state(key).map(Cow::Owned).or_else(|| is_ours().then(|| initial.value.as_str().into()))
    }

    fn now(&self) -> Timestamp {
        self.file.now()
    }
}
