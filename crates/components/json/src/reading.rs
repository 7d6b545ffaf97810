//! The settings that the JsonPath processors share.

use millrace_api::prelude::*;
use millrace_json::JsonPath;

#[derive(Properties)]
pub struct Reading {
    /// What a JSON null becomes when it is the whole result. Within an array or object it stays `null`.
    #[property("Null Value Representation", default = "empty string")]
    null: Null,

    /// A document fails if one of its string values has more characters than this.
    #[property("Max String Length", default = "20 MB")]
    max_string_length: DataSize,
}

#[derive(Choice, Clone, Copy)]
enum Null {
    /// No text at all.
    #[choice("empty string")]
    Empty,
    /// The four letters.
    #[choice("the string 'null'")]
    Spelled,
}

impl Reading {
    pub fn null_text(&self) -> &'static str {
        match self.null {
            Null::Empty => "",
            Null::Spelled => "null",
        }
    }

    pub fn max_string_length(&self) -> usize {
        self.max_string_length.0.try_into().unwrap_or(usize::MAX)
    }
}

#[derive(Clone)]
pub struct PathProperty(pub JsonPath);

impl Value for PathProperty {
    fn parse(text: &str) -> Result<Self, Problem> {
        JsonPath::compile(text).map(Self).map_err(|error| Problem { offset: Some(error.offset), ..Problem::new(error) })
    }
}
