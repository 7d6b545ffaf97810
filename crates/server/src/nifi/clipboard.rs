//! NiFi's clipboard JSON, which is a flow definition with its group's lists at the top.

use serde_json::{Map, Value};

use super::dto::CopyResponseEntity;

const CONTENTS: &str = "flowContents";
const LISTS: [&str; 8] = [
    "processGroups",
    "remoteProcessGroups",
    "processors",
    "inputPorts",
    "outputPorts",
    "connections",
    "labels",
    "funnels",
];
/// What the lists refer to: its name on the clipboard, and in a definition.
const REFERENCES: [(&str, &str); 3] = [
    ("externalControllerServiceReferences", "externalControllerServices"),
    ("parameterContexts", "parameterContexts"),
    ("parameterProviders", "parameterProviders"),
];

pub fn from_definition(mut definition: Value) -> CopyResponseEntity {
    let mut clipboard = Map::new();
    clipboard.insert("id".into(), uuid::Uuid::new_v4().to_string().into());
    clipboard.extend(REFERENCES.map(|(name, in_definition)| (name.into(), definition[in_definition].take())));
    clipboard.extend(LISTS.map(|name| (name.into(), definition[CONTENTS][name].take())));
    CopyResponseEntity(clipboard)
}

pub fn to_definition(CopyResponseEntity(mut clipboard): CopyResponseEntity) -> Value {
    let mut take = |(name, in_definition): (&str, &str)| Some((in_definition.to_owned(), clipboard.remove(name)?));
    let mut definition: Map<_, _> = REFERENCES.into_iter().filter_map(&mut take).collect();
    definition.insert(CONTENTS.into(), LISTS.into_iter().filter_map(|name| take((name, name))).collect());
    definition.into()
}
