//! NiFi takes `"2"` for a number, `"True"` for a flag, and `2` or `true` for text. Scripts rely on all of them.

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use serde_json::Value;

pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
    let given = Value::deserialize(deserializer)?;
    T::deserialize(&given).or_else(|error| {
        let other_spelling = match &given {
            Value::String(text) => text.to_ascii_lowercase().parse().ok(),
            // A fraction has lost its spelling by now: 1.10 would become "1.1".
            Value::Number(_) | Value::Bool(_) if !given.is_f64() => Some(Value::from(given.to_string())),
            _ => None,
        };
        other_spelling.and_then(|other| T::deserialize(other).ok()).ok_or_else(|| D::Error::custom(error))
    })
}

#[derive(Deserialize)]
pub struct Text(#[serde(deserialize_with = "deserialize")] String);

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.0
    }
}
