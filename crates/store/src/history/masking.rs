//! What is hidden from people when they look at a FlowFile.

use std::collections::BTreeMap;

use millrace_flowfile::Record;
use uuid::Uuid;

/// Stands for a value that is hidden.
pub const MASK: &str = "********";

pub trait Masking {
    /// Whether the whole value of an attribute is hidden.
    fn is_masked(&self, name: &str) -> bool;

    /// The text without the secrets that it quotes.
    fn redact(&self, text: &str) -> String;

    fn show(&self, name: &str, value: &str) -> String {
        if self.is_masked(name) { MASK.into() } else { self.redact(value) }
    }

    /// A record's attributes, with `uuid`, and the names of those of which something is hidden.
    fn show_all(&self, record: &Record, uuid: Uuid) -> (BTreeMap<String, String>, Vec<String>) {
        let (mut attributes, mut masked) = (BTreeMap::new(), Vec::new());
        for (name, value) in record.attributes.to_map() {
            let shown = self.show(name, value);
            masked.extend((shown != value).then(|| name.to_owned()));
            attributes.insert(name.to_owned(), shown);
        }
        attributes.insert("uuid".into(), uuid.to_string());
        (attributes, masked)
    }
}

/// A URI without secrets, and without the values of these records' masked attributes.
pub(super) fn hide_in_uri<'a>(masking: &dyn Masking, uri: &str, records: impl Iterator<Item = &'a Record>) -> String {
    let attributes = records.flat_map(|record| record.attributes.to_map());
    let quoted = attributes.filter(|(name, value)| !value.is_empty() && uri.contains(value) && masking.is_masked(name));
    masking.redact(&quoted.fold(uri.to_owned(), |uri, (_, secret)| uri.replace(secret, MASK)))
}
