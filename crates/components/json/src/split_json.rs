//! SplitJson.

use std::io;

use millrace_api::prelude::*;
use millrace_json::{Piece, Splitter};
use uuid::Uuid;

use crate::reading::{PathProperty, Reading};

/// Makes a FlowFile of each element of a JSON array. A string loses its quotes; anything else is compact JSON.
///
/// Content of any size is streamed when the path is names and non-negative indexes, followed by nothing, a wildcard, or
/// a filter that does not mention `$`; then each element may be up to 512 MB. Other paths read the whole document, which
/// has the same limit. The content must be one JSON document, in UTF-8.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.SplitJson",
    tags("json", "jsonpath", "split"),
    writes(
        "fragment.identifier" = "A UUID that the original and all its parts share.",
        "fragment.index" = "The part's place, from 0.",
        "fragment.count" = "The number of parts. The original has it too.",
        "segment.original.filename" = "The original's filename."
    )
)]
pub struct SplitJson {
    /// Selects the array. A path that can match many values, such as `$.*`, gives a FlowFile for each match.
    #[property("JsonPath Expression")]
    path: PathProperty,

    #[property(flatten)]
    reading: Reading,

    #[state]
    splitter: Option<Splitter>,
}

#[derive(Routes)]
pub enum Route {
    /// The FlowFile that was split.
    Original,
    /// The parts.
    Split,
    /// The content is not JSON, or the path does not lead to an array. There are no parts.
    #[route(failure)]
    Failure,
}

impl Transform for SplitJson {
    type Route = Route;

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let PathProperty(path) = &self.path;
        let splitter =
            self.splitter.get_or_insert_with(|| Splitter::new(path.clone(), self.reading.max_string_length()));
        let null = cx.content(self.reading.null_text())?;
        let mut split = cx.split(file);
        let outcome = splitter.split(cx.reader(file.content()), |batch| {
            let rewritten = cx.content(&batch.rewritten).map_err(|error| io::Error::other(error.to_string()))?;
            for piece in &batch.pieces {
                let content = match piece {
                    Piece::Null => null.clone(),
                    Piece::Source(range) => {
                        cx.count_as_copied(0, range.end - range.start);
                        file.content().slice(range.clone())
                    }
                    Piece::Rewritten(range) => rewritten.slice(range.start as u64..range.end as u64),
                };
                let index = split.count();
                split.emit(cx, content, Route::Split).set_number("fragment.index", index);
            }
            Ok(())
        });
        outcome.with_context(|| format!("splitting at {path}"))?;

        if let Some(filename) = file.get("filename") {
            split.share(cx, "segment.original.filename", filename);
        }
        let fragment =
            [("fragment.identifier", Uuid::new_v4().to_string()), ("fragment.count", split.count().to_string())];
        for (name, value) in &fragment {
            split.share(cx, name, value);
            file.set(name, value);
        }
        Ok(Route::Original)
    }
}
