//! The support bundle: what somebody needs to see what is wrong, without secrets and without data.

use std::io::{Cursor, Write};

use axum::response::Response;
use jiff::Timestamp;
use millrace_control::{BulletinQuery, ExportForm, monitor::Scrubber};
use serde::Serialize;
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{prelude::*, transfer::attachment};
use crate::{diagnostics, nifi::view::bulletin};

const BULLETINS: usize = 1000;

pub fn routes() -> Router {
    Router::new().routes(routes!(support_bundle))
}

/// Downloads the flow, its figures, diagnostics and bulletins as a zip file, with secrets left out.
#[utoipa::path(get, path = "/support-bundle", responses((status = OK, content_type = "application/zip", body = String)))]
async fn support_bundle(call: Call) -> Result<Response> {
    call.blocking(|call| {
        let (mut zip, scrubber) = (ZipWriter::new(Cursor::new(Vec::new())), Scrubber::new(call.control()));
        for (name, part) in PARTS {
            // A bundle is wanted most when something is broken.
            let mut json = part(call).unwrap_or_else(|error| json!({"error": error.message}));
            scrubber.scrub(&mut json);
            zip.start_file(name, SimpleFileOptions::default()).map_err(Error::internal)?;
            zip.write_all(format!("{json:#}\n").as_bytes()).map_err(Error::internal)?;
        }
        let name = Timestamp::now().strftime("millrace-support-%Y%m%d-%H%M%S.zip").to_string();
        Ok(attachment(&name, "application/zip", zip.finish().map_err(Error::internal)?.into_inner()))
    })
    .await
}

type Part = fn(&Call) -> Result<Value>;

const PARTS: [(&str, Part); 7] = [
    ("diagnostics.json", |call| to_json(diagnostics::measure(call.control())?)),
    ("flow.json", flow),
    ("status.json", status),
    ("bottlenecks.json", |call| to_json(call.view().bottlenecks(call.view().root())?.limits)),
    ("bulletins.json", bulletins),
    ("node-history.json", |call| to_json(call.view().status_history(None, StatusHistoryQuery::default())?)),
    ("store.json", store),
];

fn to_json(part: impl Serialize) -> Result<Value> {
    serde_json::to_value(part).map_err(Error::internal)
}

fn flow(call: &Call) -> Result<Value> {
    let view = call.view();
    let export = call.control().export(&view.extract(view.root(), true)?, ExportForm::Definition)?;
    serde_json::from_str(&export.text).map_err(Error::internal)
}

fn status(call: &Call) -> Result<Value> {
    let root = call.view().root().clone();
    let view = call.view().inside(&root)?;
    to_json(view.show(ItemKind::Group, &root, |view, entry, group| view.group_status(entry, group, usize::MAX))?)
}

fn bulletins(call: &Call) -> Result<Value> {
    let posted = call.control().bulletins(&BulletinQuery { limit: Some(BULLETINS), ..BulletinQuery::default() })?;
    to_json(Vec::from_iter(posted.iter().map(bulletin)))
}

fn store(call: &Call) -> Result<Value> {
    let store = call.control().engine().store();
    Ok(json!({
        "failure": store.failure(),
        "nearlyFull": store.is_crowded(),
        "damagedPages": store.damaged_pages().len(),
        "salvagedAtStart": store.lost_commits().is_some(),
    }))
}
