//! Takes out of JSON what may be a secret, so that it can be shown to a stranger.
//!
//! What is declared sensitive never gets this far. But people also put credentials in ordinary properties, in
//! addresses and in comments, so this errs on the side of hiding.

use std::sync::{Arc, LazyLock};

use millrace_api::{Regex, regex::Replacement};
use serde_json::Value;

use crate::{Control, Snapshot};

const HIDDEN: &str = "********";
/// These hold no value of the user's, though one may mention a token or a password.
const NAMING_KEYS: [&str; 7] =
    ["name", "displayName", "type", "artifact", "sourceName", "destinationName", "description"];

/// Each pattern, with what takes its place.
static IN_ADDRESSES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rules = [(r"://\S*@", "://********@"), (r"(://[^\s/?;]*[/?;])\S+", "$1********")];
    rules.into_iter().map(|(pattern, by)| (Regex::new(pattern).expect("the pattern is valid"), by)).collect()
});

pub struct Scrubber<'a> {
    control: &'a Control,
    flow: Arc<Snapshot>,
}

impl<'a> Scrubber<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, flow: control.snapshot() }
    }

    pub fn scrub(&self, json: &mut Value) {
        match json {
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.scrub(item)),
            Value::Object(members) => {
                // A parameter has its name beside its value.
                let is_masked = |text: &str| self.control.engine().is_masked(text);
                let has_masked_name = members.get("name").and_then(Value::as_str).is_some_and(is_masked);
                for (key, member) in members {
                    if let Value::String(text) = member
                        && !self.is_reference(text)
                        && (is_masked(key)
                            || (has_masked_name && key == "value")
                            || (!NAMING_KEYS.contains(&key.as_str()) && self.may_state_a_secret(text)))
                    {
                        *text = HIDDEN.into();
                    }
                    self.scrub(member);
                }
            }
            _ => {}
        }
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
