//! The routes of provenance. `docs/provenance.md` is their manual.

mod criteria;
mod event_dto;
mod events;
mod graph;
mod jobs;
mod lineage;
mod replays;
mod search;

use utoipa_axum::{router::OpenApiRouter, routes};

use self::jobs::Jobs;
use crate::App;

/// What clients have asked for, and will poll and delete.
#[derive(Default)]
pub struct Requests {
    searches: Jobs<search::Found>,
    lineages: Jobs<lineage::Traced>,
    replays: Jobs<millrace_control::provenance::Tally>,
}

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(search::get_search_options))
        .routes(routes!(search::get_retention))
        .routes(routes!(search::submit_provenance_request))
        .routes(routes!(search::get_provenance, search::delete_provenance))
        .routes(routes!(lineage::submit_lineage_request))
        .routes(routes!(lineage::get_lineage, lineage::delete_lineage))
        .routes(routes!(events::get_provenance_event))
        .routes(routes!(events::get_latest_provenance_events))
        .routes(routes!(events::get_input_content))
        .routes(routes!(events::get_output_content))
        .routes(routes!(events::get_test_case))
        .routes(routes!(replays::submit_replay))
        .routes(routes!(replays::replay_latest_event))
        .routes(routes!(replays::submit_replay_request))
        .routes(routes!(replays::get_replay_request, replays::delete_replay_request))
}
