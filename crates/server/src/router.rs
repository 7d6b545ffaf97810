//! All routes, each behind its guards, and the OpenAPI document that describes them.

use axum::{
    Router,
    extract::{DefaultBodyLimit, OriginalUri},
    http::{Extensions, HeaderMap, StatusCode, Version, header::CONTENT_TYPE},
    middleware::{from_fn_with_state, map_response},
};
use millrace_control::metrics;
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, Predicate, predicate::SizeAbove},
    timeout::RequestBodyTimeoutLayer,
};
use utoipa::{
    OpenApi,
    openapi::security::{Http, HttpAuthScheme, SecurityScheme},
};
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{App, Error, Json, access, diagnostics, events, guard, lookout, nifi, page, provenance, queues, trials};

pub const API_PATH: &str = "/nifi-api";

/// Anybody can send a login, so it is kept small.
const MAX_LOGIN_SIZE: usize = 8 << 10;

#[derive(OpenApi)]
#[openapi(
    info(title = "Millrace", description = "Apache NiFi's REST API, with Millrace's additions beside it."),
    servers((url = "/nifi-api")),
    security(("bearer" = []))
)]
struct Document;

/// The only routes that need no login.
fn open_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(access::log_in))
        .routes(routes!(diagnostics::health))
        .routes(routes!(diagnostics::readiness))
        .layer(DefaultBodyLimit::max(MAX_LOGIN_SIZE))
}

fn guarded_routes() -> OpenApiRouter<App> {
    nifi::routes()
        .merge(access::routes())
        .merge(provenance::routes())
        .merge(queues::routes())
        .merge(lookout::routes())
        .merge(trials::routes())
        .routes(routes!(events::watch_flow))
        .routes(routes!(diagnostics::system_diagnostics))
        .routes(routes!(describe_api))
}

/// Describes every route.
pub fn openapi() -> utoipa::openapi::OpenApi {
    let mut document =
        OpenApiRouter::with_openapi(Document::openapi()).merge(open_routes()).merge(guarded_routes()).into_openapi();
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    document
}

/// This document.
#[utoipa::path(get, path = "/openapi.json", tag = "System", responses((status = OK, body = Object)))]
async fn describe_api() -> Json<utoipa::openapi::OpenApi> {
    Json(openapi())
}

pub fn router(app: App) -> Router {
    let config = &app.own.config;
    let is_report = |_: StatusCode, _: Version, headers: &HeaderMap, _: &Extensions| {
        headers.get(CONTENT_TYPE).is_some_and(|kind| kind == "application/json" || kind == metrics::CONTENT_TYPE)
    };
    let guarded = Router::from(guarded_routes())
        .fallback(async |OriginalUri(uri): OriginalUri| {
            Error::not_found(format_args!("There is no route {}.", uri.path()))
        })
        .layer(from_fn_with_state(app.clone(), guard::require_login));
    // Each layer of a router is built for every one of its routes, so these wrap the whole as one service.
    let site = Router::new().nest(API_PATH, guarded.merge(open_routes())).fallback(page::serve).with_state(app.clone());
    Router::new()
        .fallback_service(site)
        .layer(DefaultBodyLimit::max(usize::try_from(config.max_request_size).unwrap_or(usize::MAX)))
        .layer(RequestBodyTimeoutLayer::new(config.client_timeout))
        .layer(
            CompressionLayer::new()
                .quality(CompressionLevel::Fastest)
                .compress_when(SizeAbove::new(8 << 10).and(is_report)),
        )
        .layer(from_fn_with_state(app.clone(), guard::admit))
        .layer(map_response(guard::protect))
}
