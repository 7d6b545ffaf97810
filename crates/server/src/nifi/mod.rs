//! NiFi's REST API for the flow, and the additions that the canvas needs.

pub mod dto;
pub mod recent;
pub mod text;

pub fn routes() -> utoipa_axum::router::OpenApiRouter<crate::App> {
    utoipa_axum::router::OpenApiRouter::new()
}
