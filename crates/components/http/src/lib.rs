//! HTTP client and server processors.

mod headers;
mod invoke;
mod listen;
mod oauth;
mod poster;
mod prometheus;
mod protocols;
mod sink;
mod spelling;
mod webhook;

use millrace_api::{Definition, processor, reporting_task, service};

pub fn definitions() -> Vec<Definition> {
    vec![
        processor::<invoke::InvokeHttp>(),
        processor::<listen::ListenHttp>(),
        service::<oauth::StandardOauth2AccessTokenProvider>(),
        service::<webhook::WebhookAlertChannel>(),
        reporting_task::<prometheus::PrometheusReportingTask>(),
    ]
}
