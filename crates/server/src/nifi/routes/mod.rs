//! The routes, by NiFi's paths without `/nifi-api`.

mod assets;
mod clearing;
mod components;
mod configuration;
mod editing;
mod examples;
mod flow;
mod metrics;
mod monitoring;
mod parameters;
mod reporting;
mod requests;
mod running;
mod selections;
mod services;
mod support;
mod transfer;
mod trends;
mod types;

use std::sync::Arc;

use axum::Extension;
use utoipa_axum::router::OpenApiRouter;

use super::recent::Remembered;
use crate::App;

type Router = OpenApiRouter<App>;

pub fn routes() -> Router {
    let parts = [
        assets::routes(),
        clearing::routes(),
        components::routes(),
        configuration::routes(),
        editing::routes(),
        examples::routes(),
        flow::routes(),
        metrics::routes(),
        monitoring::routes(),
        parameters::routes(),
        reporting::routes(),
        requests::routes(),
        running::routes(),
        selections::routes(),
        services::routes(),
        support::routes(),
        transfer::routes(),
        trends::routes(),
        types::routes(),
    ];
    parts.into_iter().fold(Router::new(), Router::merge).layer(Extension(Arc::new(Remembered::default())))
}

/// What every file of routes needs.
mod prelude {
    pub use axum::extract::{Path, Query};
    pub use millrace_flow::ItemKind;
    pub use utoipa_axum::routes;

    pub(super) use super::Router;
    pub(crate) use crate::{
        Error, Json, Result,
        nifi::{
            call::{Answer, Call},
            dto::*,
            view::View,
        },
    };
}
