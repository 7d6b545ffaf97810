//! Prometheus's route.

use axum::{http::header::CONTENT_TYPE, response::IntoResponse};
use millrace_api::Regex;
use millrace_control::metrics::{self, Depth, Registry, Selection};

use super::prelude::*;

pub fn routes() -> Router {
    Router::new().routes(routes!(prometheus_metrics))
}

/// Gives the figures in Prometheus's text format.
#[utoipa::path(get, path = "/flow/metrics/prometheus",
    params(
        ("includedRegistries" = Option<Vec<String>>, Query,
            description = "NIFI, JVM, BULLETIN, CONNECTION, CLUSTER or VERSION_INFO. The default is all."),
        ("flowMetricsReportingStrategy" = Option<String>, Query,
            description = "ALL_COMPONENTS, which is the default, or ALL_PROCESS_GROUPS"),
        ("sampleName" = Option<String>, Query, description = "A regular expression for the whole name"),
        ("sampleLabelValue" = Option<String>, Query,
            description = "A regular expression for the whole of any label. With both, a sample must match either."),
    ),
    responses((status = OK, content_type = "text/plain", body = String)))]
async fn prometheus_metrics(call: Call, Query(query): Query<Vec<(String, String)>>) -> Result<impl IntoResponse> {
    call.blocking(move |call| {
        let text = metrics::prometheus(call.control().observed(&call.view()), &selection(&query)?)?;
        Ok(([(CONTENT_TYPE, metrics::CONTENT_TYPE)], text))
    })
    .await
}

fn selection(query: &[(String, String)]) -> Result<Selection> {
    let (mut selection, mut registries) = (Selection::default(), Vec::new());
    for (name, value) in query.iter().filter(|(_, value)| !value.is_empty()) {
        let pattern = || {
            Regex::new(value)
                .map_err(|error| Error::bad_request(format_args!("{name} is not a regular expression: {error}")))
        };
        match (name.as_str(), value.as_str()) {
            ("includedRegistries", "NIFI") => registries.push(Registry::Nifi),
            ("includedRegistries", "JVM") => registries.push(Registry::Jvm),
            ("includedRegistries", "BULLETIN") => registries.push(Registry::Bulletin),
            ("includedRegistries", "CONNECTION") => registries.push(Registry::Connection),
            ("includedRegistries", "CLUSTER") => registries.push(Registry::Cluster),
            ("includedRegistries", "VERSION_INFO") => registries.push(Registry::VersionInfo),
            ("flowMetricsReportingStrategy", "ALL_COMPONENTS") => selection.depth = Depth::Components,
            ("flowMetricsReportingStrategy", "ALL_PROCESS_GROUPS") => selection.depth = Depth::Groups,
            ("includedRegistries" | "flowMetricsReportingStrategy", _) => {
                return Err(Error::bad_request(format_args!("'{value}' is not a value of {name}.")));
            }
            ("sampleName", _) => selection.name = Some(pattern()?),
            ("sampleLabelValue", _) => selection.label_value = Some(pattern()?),
            _ => {}
        }
    }
    Ok(if registries.is_empty() { selection } else { Selection { registries, ..selection } })
}
