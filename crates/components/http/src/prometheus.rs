//! PrometheusReportingTask.

use std::{convert::Infallible, sync::Arc};

use http_body_util::Full;
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Bytes, Incoming},
    header::{CONTENT_TYPE, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use millrace_api::{MetricSelection, Monitor, ReportingTask, prelude::*};
use millrace_services::{ClientCertificates, TlsContext};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Mutex,
    task::{JoinSet, spawn_blocking},
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use crate::listen::bind;

/// Further connections wait in the system's queue.
const MOST_CONNECTIONS: usize = 64;
/// A connection carries one scrape, and is closed after this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Serves the instance's metrics at `/metrics`, on a port of its own on every network interface, without a login.
///
/// They are those of `/nifi-api/flow/metrics/prometheus`, read at each scrape whatever the schedule. NiFi 2 lacks this
/// type, so its properties have their names from NiFi 1.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.reporting.prometheus.PrometheusReportingTask", tags("prometheus", "metrics"))]
pub struct PrometheusReportingTask {
    /// The TCP port. With 0 the system picks one, and the log names it.
    #[property("prometheus-reporting-task-metrics-endpoint-port", default = "9092", touches = Touch::Listener)]
    port: Env<u16>,

    /// The value of the label `instance`.
    #[property("prometheus-reporting-task-instance-id", default = "${hostname(true)}", non_empty)]
    instance: Env,

    /// What has metrics of its own.
    #[property("prometheus-reporting-task-metrics-strategy", default = "All Components")]
    strategy: Strategy,

    /// Adds the metrics of the process, under the names that NiFi gives to those of its JVM.
    #[property("prometheus-reporting-task-metrics-send-jvm", default = "false")]
    sends_process: bool,

    /// Serves HTTPS with this service's key.
    #[property("prometheus-reporting-task-ssl-context")]
    tls: Option<Service<TlsContext>>,

    /// Whether clients must show a certificate.
    #[property("prometheus-reporting-task-client-auth", default = "No Authentication")]
    #[property(when("prometheus-reporting-task-ssl-context"))]
    clients: Clients,

    #[state]
    server: JoinSet<()>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Strategy {
    /// Only the root group.
    #[choice("Root Process Group")]
    Root,
    /// Every group.
    #[choice("All Process Groups")]
    Groups,
    /// Every group, processor, port and connection.
    #[choice("All Components")]
    Components,
}

#[derive(Choice, Clone, Copy)]
enum Clients {
    /// They are not asked for one.
    #[choice("No Authentication")]
    Anybody,
    /// A client may go without one. One that it shows must be trusted.
    #[choice("Want Authentication")]
    Asked,
    /// Every client must show a trusted one.
    #[choice("Need Authentication")]
    Trusted,
}

impl ReportingTask for PrometheusReportingTask {
    fn start(&mut self, handle: &Handle) -> Result<()> {
        let clients = match self.clients {
            Clients::Anybody => ClientCertificates::None,
            Clients::Asked => ClientCertificates::Wanted,
            Clients::Trusted => ClientCertificates::Required,
        };
        let tls = self.tls.as_ref().map(|tls| tls.get()?.server(clients)).transpose()?;
        let selection = MetricSelection {
            instance: self.instance.get().clone(),
            groups: self.strategy != Strategy::Root,
            components: self.strategy == Strategy::Components,
            process: self.sends_process,
        };
        let (tls, monitor) = (tls.map(|config| Arc::new(config).into()), handle.monitor()?);
        let scrapes = Scrapes { handle: handle.clone(), tls, monitor, selection, turn: Arc::default() };
        self.server.spawn(Arc::new(scrapes).accept(bind(*self.port.get(), handle)?));
        Ok(())
    }

    fn report(&mut self, _: &Handle) -> Result<()> {
        Ok(())
    }

    async fn stop(&mut self) {
        self.server.shutdown().await;
    }
}

struct Scrapes {
    handle: Handle,
    tls: Option<TlsAcceptor>,
    monitor: Arc<dyn Monitor>,
    selection: MetricSelection,
    /// Anybody may ask, so the metrics are read for one at a time.
    turn: Arc<Mutex<()>>,
}

impl Scrapes {
    async fn accept(self: Arc<Self>, listener: TcpListener) {
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                Some(_) = connections.join_next() => {}
                accepted = listener.accept(), if connections.len() < MOST_CONNECTIONS => match accepted {
                    Ok((stream, _)) => drop(connections.spawn(timeout(PATIENCE, self.clone().connect(stream)))),
                    Err(error) => {
                        self.handle.warn(format_args!("cannot accept a connection: {error}"));
                        sleep(Duration::from_secs(1)).await;
                    }
                },
            }
        }
    }

    async fn connect(self: Arc<Self>, stream: TcpStream) -> Result<()> {
        match &self.tls {
            Some(tls) => self.serve(tls.accept(stream).await?).await,
            None => self.serve(stream).await,
        }
    }

    async fn serve(self: &Arc<Self>, stream: impl AsyncRead + AsyncWrite + Unpin) -> Result<()> {
        let service = service_fn(|request| self.clone().answer(request));
        Ok(http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), service).await?)
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, text) = match (request.method(), request.uri().path()) {
            (&Method::GET | &Method::HEAD, "/metrics" | "/metrics/") => match self.clone().read().await {
                Ok(text) => (StatusCode::OK, text),
                Err(error) => {
                    self.handle.error(format_args!("cannot read the metrics: {error}"));
                    (StatusCode::INTERNAL_SERVER_ERROR, "The metrics cannot be read.".into())
                }
            },
            _ => (StatusCode::NOT_FOUND, "GET /metrics has the metrics.".into()),
        };
        let mut response = Response::new(text.into());
        *response.status_mut() = status;
        response
            .headers_mut()
            .insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8"));
        Ok(response)
    }

    async fn read(self: Arc<Self>) -> Result<String> {
        let turn = self.turn.clone().lock_owned().await;
        spawn_blocking(move || self.monitor.metrics(&self.selection).inspect(|_| drop(turn))).await?
    }
}
