//! The routes of queues. Each takes the id of a connection, or `holding`.

pub mod content;
mod drop_requests;
mod flow_files;
mod listing_requests;
mod tap;

use std::sync::Arc;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, nifi::recent::Recent};

/// NiFi's requests, which a client makes, polls and deletes.
#[derive(Default)]
pub struct Requests {
    drops: Recent<Arc<drop_requests::DropRequest>>,
    listings: Recent<listing_requests::ListingRequestEntity>,
}

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(flow_files::list_flow_files))
        .routes(routes!(flow_files::get_flow_file, flow_files::drop_flow_file))
        .routes(routes!(flow_files::move_flow_file))
        .routes(routes!(flow_files::retry_flow_file))
        .routes(routes!(flow_files::release_held))
        .routes(routes!(tap::tap_connection))
        .routes(routes!(content::download_flow_file_content))
        .routes(routes!(listing_requests::create_listing_request))
        .routes(routes!(listing_requests::get_listing_request, listing_requests::delete_listing_request))
        .routes(routes!(drop_requests::create_drop_request))
        .routes(routes!(drop_requests::get_drop_request, drop_requests::remove_drop_request))
        .routes(routes!(drop_requests::create_empty_all_request))
        .routes(routes!(drop_requests::get_empty_all_request, drop_requests::remove_empty_all_request))
}
