//! Processors that read and write JSON.

mod attributes_to_json;
mod evaluate_json_path;
mod reading;
mod split_json;

use millrace_api::{Definition, transform};

pub fn definitions() -> Vec<Definition> {
    vec![
        transform::<attributes_to_json::AttributesToJSON>(),
        transform::<evaluate_json_path::EvaluateJsonPath>(),
        transform::<split_json::SplitJson>(),
    ]
}
