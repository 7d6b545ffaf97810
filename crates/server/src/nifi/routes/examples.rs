//! The flows in examples/.

use super::{prelude::*, transfer::import};

/// Each one's id, text and description.
macro_rules! examples {
    ($($id:literal: $description:literal,)+) => {
        [$(($id, include_str!(concat!("../../../../../examples/", $id, ".yaml")), $description),)+]
    };
}

const EXAMPLES: &[(&str, &str, &str)] = &examples! {
    "sort-orders": "Makes up an order each second, and sorts the large ones from the rest. It needs no set-up.",
    "sort-logs": "Reads log files, sorts their lines by level, and writes each level to its own files.",
    "error-digest": "Fetches lists from an HTTP API and stores each item. What goes wrong is mailed as one digest.",
};

pub fn routes() -> Router {
    Router::new().routes(routes!(list_examples)).routes(routes!(add_example))
}

/// Lists the example flows.
#[utoipa::path(get, path = "/flow/examples", responses((status = OK, body = ExamplesEntity)))]
async fn list_examples(call: Call) -> Result<Answer<ExamplesEntity>> {
    call.answer(|call| {
        let describe = |&(id, text, description): &(&str, &str, &str)| {
            let name = call.control().open_flow(id, text.as_bytes(), None)?.flow.root.name;
            Ok(ExampleDTO { id: id.into(), name, description: description.into() })
        };
        Ok(ExamplesEntity { examples: EXAMPLES.iter().map(describe).collect::<Result<_>>()? })
    })
    .await
}

/// Adds an example as a new, stopped group.
#[utoipa::path(post, path = "/process-groups/{id}/process-groups/example", responses((status = CREATED, body = ImportedGroupEntity)))]
async fn add_example(
    call: Call,
    Path(id): Path<String>,
    Json(body): Json<ExampleRequest>,
) -> Result<Answer<ImportedGroupEntity>> {
    call.created(move |call| {
        let unknown = || Error::not_found(format_args!("There is no example '{}'.", body.example_id));
        let (name, text, _) = EXAMPLES.iter().find(|example| example.0 == body.example_id).ok_or_else(unknown)?;
        let opened = call.control().open_flow(name, text.as_bytes(), None)?;
        import(call, None, &id, opened, None, body.position.unwrap_or_default())
    })
    .await
}
