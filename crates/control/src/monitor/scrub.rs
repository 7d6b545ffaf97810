//! Takes out of JSON what may be a secret, so that it can be shown to a stranger.
//!
//! What is declared sensitive never gets this far. But people also put credentials in ordinary properties, in
//! addresses and in comments, so this errs on the side of hiding.

use std::{
    collections::HashSet,
    sync::{Arc, LazyLock},
};

use millrace_api::{Regex, regex::Replacement};
use serde_json::Value;

use crate::{Control, Snapshot};

const HIDDEN: &str = "********";
/// These hold no value of the user's, though one may mention a token or a password.
const NAMING_KEYS: [&str; 6] = ["name", "displayName", "type", "artifact", "sourceName", "destinationName"];

/// Each pattern, with what takes its place.
static IN_ADDRESSES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rules = [(r"://\S*@", "://********@"), (r"(://[^\s/?;]*[/?;])\S+", "$1********")];
    rules.into_iter().map(|(pattern, by)| (Regex::new(pattern).expect("the pattern is valid"), by)).collect()
});

pub struct Scrubber<'a> {
    control: &'a Control,
    flow: Arc<Snapshot>,
    /// The parameters and variables that properties with masked names refer to.
    referred_to: HashSet<String>,
}

/// What stands between `#{` or `${` and the end of its name.
fn references(value: &str) -> impl Iterator<Item = &str> {
    let names = value.split("#{").skip(1).chain(value.split("${").skip(1));
    names.filter_map(|rest| rest.split(['}', ':']).next()).map(|name| name.trim_matches([' ', '\'', '"']))
}

impl<'a> Scrubber<'a> {
    pub fn new(control: &'a Control) -> Self {
        let mut scrubber = Self { control, flow: control.snapshot(), referred_to: HashSet::new() };
        let flow = scrubber.flow.clone();
        let properties = flow.entries().filter_map(|entry| entry.item.component()).flat_map(|it| &it.properties);
        let masked = properties.filter(|(name, value)| {
            value.contains('{') && (control.engine().is_masked(name) || scrubber.may_state_a_secret(value))
        });
        scrubber.referred_to = masked.flat_map(|(_, value)| references(value)).map(str::to_owned).collect();
        scrubber
    }

    pub fn scrub(&self, json: &mut Value) {
        self.scrub_member("", json);
    }

    fn scrub_member(&self, key: &str, json: &mut Value) {
        match json {
            Value::String(text) if self.is_reference(text) => {}
            Value::String(text) => {
                let is_secret =
                    !NAMING_KEYS.contains(&key) && (self.names_a_secret(key) || self.may_state_a_secret(text));
                *text = if is_secret { HIDDEN.into() } else { self.text(text) };
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub_member(key, item)),
            Value::Object(members) => {
                // A parameter has its name beside its value.
                let name = members.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
                if self.names_a_secret(&name)
                    && let Some(Value::String(value)) = members.get_mut("value")
                {
                    *value = HIDDEN.into();
                }
                members.iter_mut().for_each(|(key, member)| self.scrub_member(key, member));
            }
            _ => {}
        }
    }

    fn names_a_secret(&self, name: &str) -> bool {
        self.referred_to.contains(name) || self.control.engine().is_masked(name)
    }

    /// To a service or a parameter.
    fn is_reference(&self, text: &str) -> bool {
        let parameter = text.strip_prefix("#{").and_then(|rest| rest.strip_suffix('}'));
        parameter.is_some_and(|name| !name.contains('}')) || self.flow.entry(text).is_some()
    }

    /// Such as `password=x`, or `Bearer x`.
    fn may_state_a_secret(&self, text: &str) -> bool {
        text.starts_with("Bearer ") || text.starts_with("Basic ") || self.control.engine().is_masked(text)
    }

    /// An address keeps its scheme and host. A webhook's secret is its path.
    fn text(&self, text: &str) -> String {
        let text = self.control.engine().redact(text);
        if !text.contains("://") {
            return text;
        }
        let hide = |text: String, (pattern, by): &(Regex, &str)| {
            pattern.replace_all(&text, Replacement::new(by)).map_or(HIDDEN.into(), String::from)
        };
        IN_ADDRESSES.iter().fold(text, hide)
    }
}
