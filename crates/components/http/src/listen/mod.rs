//! ListenHTTP. Connections leave their posts in an inbox, and a trigger commits all that are waiting together.

mod endpoint;
mod inbox;
mod multipart;
mod post;
mod server;

use std::sync::Arc;

use endpoint::{Endpoint, Rules};
use millrace_api::{Next, prelude::*};
use millrace_services::{ClientCertificates, TlsContext};
use server::Server;
pub use server::bind;

use crate::protocols::Protocols;

/// Receives HTTP posts as FlowFiles, on every network interface. A post is answered once it is safe on disk, or with
/// 503 while the outgoing queue is full.
///
/// A `multipart/form-data` post gives a FlowFile for each part. A post of type `application/flowfile-v3`, `-v2` or
/// `-v1` gives the FlowFiles that are packaged in it. A gzipped body is unzipped. `GET <base path>/healthcheck`
/// answers `OK`.
#[derive(Component)]
#[component(
    "ListenHTTP",
    nifi = "org.apache.nifi.processors.standard.ListenHTTP",
    source,
    serial,
    tags("http", "https", "listen", "ingest"),
    writes(
        "restlistener.remote.source.host" = "The client's IP address.",
        "restlistener.request.uri" = "The path that was posted to.",
        "restlistener.remote.user.dn" = "The subject of the client's certificate, or `none`.",
        "restlistener.remote.issuer.dn" = "The issuer of the client's certificate, or `none`.",
        "filename" = "The `filename` header, if there is one.",
        "http.multipart.*" = "A part's `name`, `filename`, `content.type`, `size`, `fragments.sequence.number` (from 1) and `fragments.total.number`.",
        "http.headers.multipart.*" = "A part's headers."
    ),
    no_effect(
        "Maximum Thread Pool Size" = "Connections do not have threads of their own.",
        "Multipart Read Buffer Size" = "Large bodies always stream to disk."
    ),
    unsupported(
        "Record Reader" = "Remove it to receive the posts as they are.",
        "Record Writer" = "Remove it to receive the posts as they are."
    )
)]
pub struct ListenHttp {
    /// The path that clients post to, without a slash at either end.
    #[property("Base Path", default = "contentListener")]
    base_path: Env,

    /// The TCP port. With 0 the system picks one, and the log names it.
    #[property("Listening Port", touches = Touch::Listener)]
    port: Env<u16>,

    /// A second port that serves only the health check, and never asks for a client's certificate.
    #[property("Listening Port for Health Check Requests", touches = Touch::Listener)]
    health_port: Option<Env<u16>>,

    /// Serves HTTPS with this service's key.
    #[property("SSL Context Service")]
    tls: Option<Service<TlsContext>>,

    /// The versions of HTTP that are offered over TLS.
    #[property("HTTP Protocols", default = "HTTP_1_1", when("SSL Context Service"))]
    protocols: Protocols,

    /// Whether clients must show a certificate.
    #[property("Client Authentication", default = "AUTO", when("SSL Context Service"))]
    client_certificates: ClientCertificates,

    #[property(flatten)]
    rules: Rules,

    #[state]
    running: Option<(Arc<Endpoint>, Server)>,
}

impl Processor for ListenHttp {
    type Route = Success;

    fn check(&self, problems: &mut Problems) {
        let (path, port) = (self.base_path.get(), *self.port.get());
        if path.starts_with('/') || path.ends_with('/') {
            problems.invalid("Base Path", "it must not begin or end with a slash");
        } else if !path.bytes().all(|byte| byte.is_ascii_graphic() && !b"?#".contains(&byte)) {
            problems.invalid("Base Path", "it must be spelled as in a URL, without spaces, '?' or '#'");
        }
        if self.rules.idle_limit.is_zero() {
            problems.invalid("Idle Timeout", "it must be more than 0");
        }
        if port != 0 && self.health_port.as_ref().is_some_and(|health| *health.get() == port) {
            problems.invalid("Listening Port for Health Check Requests", "it must differ from 'Listening Port'");
        }
    }

    fn source(&self) -> Source {
        Source::Listening
    }

    async fn start(&mut self, handle: &Handle) -> Result<()> {
        let endpoint = Arc::new(Endpoint::new(self.base_path.get(), self.rules.clone(), handle.clone()));
        let context = self.tls.as_ref().map(Service::get).transpose()?;
        let tls = |clients| context.as_ref().map(|context| context.server(clients)).transpose();
        let mut server = Server::new(endpoint.clone(), self.protocols);
        server.open(*self.port.get(), tls(self.client_certificates)?, false)?;
        if let Some(port) = &self.health_port {
            server.open(*port.get(), tls(ClientCertificates::None)?, true)?;
        }
        self.running = Some((endpoint, server));
        Ok(())
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        if let Some((endpoint, _)) = &self.running {
            endpoint.inbox.commit(session)?;
        }
        Ok(Next::OnWake)
    }

    async fn stop(&mut self) {
        if let Some((_, server)) = self.running.take() {
            server.close().await;
        }
    }
}
