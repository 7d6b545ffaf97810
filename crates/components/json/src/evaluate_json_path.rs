//! EvaluateJsonPath.

use millrace_api::prelude::*;
use millrace_json::{Extractor, MAX_HELD_BYTES, SelectError, Selected, Text, Trailing, document_text};

use crate::reading::{PathProperty, Reading};

/// Picks values out of JSON content with JsonPath, and stores them in attributes or as the new content.
///
/// The content must be UTF-8 without a byte-order mark, at most 512 MB, and nested at most 1,000 deep. Paths made only
/// of names and non-negative indexes are the fastest.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.EvaluateJsonPath", tags("json", "jsonpath", "extract"))]
pub struct EvaluateJsonPath {
    /// Where the results go.
    #[property("Destination", default = "flowfile-content")]
    destination: Destination,

    /// Whether a result may be an array or an object.
    #[property("Return Type", default = "auto-detect")]
    return_type: ReturnType,

    /// What happens to an attribute whose path is not in the document.
    #[property("Path Not Found Behavior", default = "ignore", when("Destination", "flowfile-attribute"))]
    not_found: NotFound,

    #[property(flatten)]
    reading: Reading,

    /// A JsonPath. Its result goes in the attribute of this name, unless it becomes the content.
    #[property("Attribute name")]
    paths: Dynamic<PathProperty>,

    #[state]
    extractor: Option<Extractor>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Destination {
    /// The result of the only path replaces the content. Text after the first JSON document is a failure.
    #[choice("flowfile-content")]
    Content,
    /// Each result becomes an attribute. Only the first JSON document is read.
    #[choice("flowfile-attribute")]
    Attribute,
}

#[derive(Choice, Clone, Copy)]
enum ReturnType {
    /// `json` for content, `scalar` for attributes.
    #[choice("auto-detect")]
    Auto,
    /// Any result is allowed.
    #[choice("json")]
    Json,
    /// An array or object is a failure. A path with a wildcard, slice, filter or deep scan always gives an array.
    #[choice("scalar")]
    Scalar,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum NotFound {
    /// It is set to empty text, and a warning is logged.
    #[choice("warn")]
    Warn,
    /// It is set to empty text.
    #[choice("ignore")]
    Ignore,
    /// It is left as it was.
    #[choice("skip")]
    Skip,
}

#[derive(Routes)]
pub enum Route {
    /// The results were stored.
    Matched,
    /// The path that was to give the content is not in the document.
    Unmatched,
    /// The content is not JSON, or a path gave a result that is not allowed.
    #[route(failure)]
    Failure,
}

impl Transform for EvaluateJsonPath {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        if self.destination == Destination::Content && self.paths.len() != 1 {
            let count = self.paths.len();
            problems.invalid("Destination", format_args!("'flowfile-content' takes exactly one JsonPath, not {count}"));
        }
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let to_content = self.destination == Destination::Content;
        let containers_allowed = match self.return_type {
            ReturnType::Auto => to_content,
            ReturnType::Json => true,
            ReturnType::Scalar => false,
        };
        let extractor = self.extractor.get_or_insert_with(|| {
            let paths = self.paths.iter().map(|(_, path)| path.0.clone()).collect();
            let trailing = if to_content { Trailing::Refuse } else { Trailing::Ignore };
            Extractor::new(paths, self.reading.max_string_length(), trailing)
        });
        let bytes = cx.bytes(file.content(), MAX_HELD_BYTES as u64)?;
        let json = document_text(&bytes)?;
        let mut extraction = extractor.read(json)?;

        for (index, (name, PathProperty(path))) in self.paths.iter().enumerate() {
            let text = match extraction.select(index) {
                Ok(Selected::Container(_)) if !containers_allowed => {
                    bail!("{path} gives an array or object; to allow that, set Return Type to 'json'")
                }
                Ok(Selected::Scalar(text) | Selected::Container(text)) => Some(text),
                Ok(Selected::Null) => None,
                Err(SelectError::NotFound) if to_content => return Ok(Route::Unmatched),
                Err(SelectError::NotFound) => {
                    if self.not_found == NotFound::Warn {
                        cx.log(Level::Warn, file, format_args!("{path}, for '{name}', is not in the document"));
                    }
                    if self.not_found != NotFound::Skip {
                        file.set(name, "");
                    }
                    continue;
                }
                Err(error) => return Err(error).context(path),
            };
            let value = text.as_ref().map_or(self.reading.null_text(), |text| text.as_str(json));
            match &text {
                _ if !to_content => file.set(name, value),
                Some(Text::Source(range)) => {
                    file.set_content(file.content().slice(range.start as u64..range.end as u64))
                }
                _ => file.set_content(cx.content(value)?),
            }
        }
        Ok(Route::Matched)
    }
}
