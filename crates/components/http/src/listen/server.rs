//! Sockets and connections: accepting, TLS, idle time, and closing without losing an answer.

use std::{
    convert::Infallible,
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use hyper::{
    server::conn::{http1, http2},
    service::service_fn,
};
use hyper_util::rt::{TokioExecutor, TokioIo};
use millrace_api::prelude::*;
use millrace_services::CertificateNames;
use rustls::ServerConfig;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpSocket, TcpStream},
    sync::watch,
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

use super::{endpoint::Endpoint, post::Peer};
use crate::protocols::Protocols;

const BACKLOG: u32 = 1024;
const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// How long a stop waits for answers that are under way.
const GRACE: Duration = Duration::from_secs(3);
/// A connection is looked at this many times within its idle limit, which costs less than a timer for each request.
const IDLE_CHECKS: u32 = 4;

/// The open ports of one listener. Dropping it closes them.
pub struct Server {
    endpoint: Arc<Endpoint>,
    protocols: Protocols,
    closing: watch::Sender<bool>,
    tasks: JoinSet<()>,
}

impl Server {
    pub fn new(endpoint: Arc<Endpoint>, protocols: Protocols) -> Self {
        let (closing, mut closed) = watch::channel(false);
        let (mut tasks, swept) = (JoinSet::new(), endpoint.clone());
        tasks.spawn(async move {
            while timeout(SWEEP_EVERY, closed.changed()).await.is_err() {
                swept.sweep();
            }
        });
        Self { endpoint, protocols, closing, tasks }
    }

    pub fn open(&mut self, port: u16, tls: Option<ServerConfig>, only_health: bool) -> Result<()> {
        let listener = bind(port, &self.endpoint.handle)?;
        let tls = tls.map(|mut config| {
            config.alpn_protocols = self.protocols.names().iter().map(|&name| name.into()).collect();
            TlsAcceptor::from(Arc::new(config))
        });
        let (endpoint, closed) = (self.endpoint.clone(), self.closing.subscribe());
        let port = Port { endpoint, protocols: self.protocols, tls, only_health, closed };
        self.tasks.spawn(Arc::new(port).accept(listener));
        Ok(())
    }

    pub async fn close(mut self) {
        self.endpoint.inbox.close();
        self.closing.send_replace(true);
        timeout(GRACE, async { while self.tasks.join_next().await.is_some() {} }).await.ok();
    }
}

pub fn bind(port: u16, handle: &Handle) -> Result<TcpListener> {
    let listener = bind_everywhere(port).with_context(|| format!("cannot listen on port {port}"))?;
    let number = listener.local_addr()?.port();
    handle.log(Level::Info, format_args!("listening on port {number} of every interface"));
    Ok(listener)
}

/// An IPv6 socket takes IPv4 too, but not every machine has them.
fn bind_everywhere(port: u16) -> io::Result<TcpListener> {
    let listen = |socket: io::Result<TcpSocket>, address: SocketAddr| {
        let socket = socket?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen(TcpSocket::new_v6(), (Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Err(error),
        _ => listen(TcpSocket::new_v4(), (Ipv4Addr::UNSPECIFIED, port).into()),
    })
}

struct Port {
    endpoint: Arc<Endpoint>,
    protocols: Protocols,
    tls: Option<TlsAcceptor>,
    only_health: bool,
    closed: watch::Receiver<bool>,
}

impl Port {
    async fn accept(self: Arc<Self>, listener: TcpListener) {
        let (mut connections, mut closed) = (JoinSet::new(), self.closed.clone());
        loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok((stream, remote)) => drop(connections.spawn(self.clone().connect(stream, remote))),
                    Err(error) => {
                        self.endpoint.handle.warn(format_args!("cannot accept a connection: {error}"));
                        sleep(SWEEP_EVERY).await;
                    }
                },
                Some(_) = connections.join_next() => {}
                _ = closed.changed() => break,
            }
        }
        drop(listener);
        while connections.join_next().await.is_some() {}
    }

    async fn connect(self: Arc<Self>, stream: TcpStream, remote: SocketAddr) -> Result<()> {
        stream.set_nodelay(true)?;
        let Endpoint { path, rules, handle, .. } = &*self.endpoint;
        let local = stream.local_addr()?;
        let local = SocketAddr::new(local.ip().to_canonical(), local.port());
        let mut peer = Peer {
            address: remote.ip().to_canonical().to_string(),
            certificate: None,
            url: format!("{}://{local}{path}", if self.tls.is_some() { "https" } else { "http" }),
            path: path.clone(),
        };
        let Some(tls) = &self.tls else { return self.serve(stream, peer, false).await };
        let stream = timeout(rules.idle_limit, tls.accept(stream)).await?.inspect_err(|error| {
            // Load balancers connect and hang up all the time.
            if error.kind() == io::ErrorKind::InvalidData {
                handle.warn(format_args!("TLS with {} failed: {error}", peer.address));
            }
        })?;
        let (_, session) = stream.get_ref();
        if let Some([certificate, ..]) = session.peer_certificates() {
            let names = CertificateNames::read(certificate)?;
            peer.certificate = Some((names.subject.rfc1779(), names.issuer.rfc1779()));
        }
        let is_http2 = matches!(self.protocols, Protocols::Http2) || session.alpn_protocol() == Some(b"h2");
        Box::pin(self.serve(stream, peer, is_http2)).await
    }

    async fn serve<S>(&self, stream: S, peer: Peer, is_http2: bool) -> Result<()>
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let rules = &self.endpoint.rules;
        let header_limit = u32::try_from(rules.header_limit.0).unwrap_or(u32::MAX);
        let (endpoint, only_health) = (self.endpoint.clone(), self.only_health);
        let client = Arc::new(Client { endpoint, peer: Arc::new(peer), requests: AtomicU64::new(0) });
        let service = service_fn(|request| {
            client.requests.fetch_add(1, Relaxed);
            let client = client.clone();
            async move { Ok::<_, Infallible>(client.endpoint.answer(request, &client.peer, only_health).await) }
        });
        let stream = TokioIo::new(stream);
        if is_http2 {
            let mut builder = http2::Builder::new(TokioExecutor::new());
            let connection = builder.max_header_list_size(header_limit).serve_connection(stream, service);
            self.drive(connection, &client, http2::Connection::graceful_shutdown).await;
        } else {
            let connection = http1::Builder::new()
                .half_close(true)
                .writev(false)
                .title_case_headers(true)
                .preserve_header_case(rules.attribute_headers.is_some())
                .max_header_size(header_limit as usize)
                .serve_connection(stream, service);
            self.drive(connection, &client, http1::Connection::graceful_shutdown).await;
        }
        Ok(())
    }

    async fn drive<C: Future>(&self, connection: C, client: &Arc<Client>, wind_down: fn(Pin<&mut C>)) {
        let (mut connection, mut closed) = (pin!(connection), self.closed.clone());
        tokio::select! {
            biased;
            _ = &mut connection => return,
            () = client.idle_for(self.endpoint.rules.idle_limit) => {}
            _ = closed.changed() => {}
        }
        wind_down(connection.as_mut());
        timeout(GRACE, connection).await.ok();
    }
}

/// One connection. Each request in progress has a reference to it.
struct Client {
    endpoint: Arc<Endpoint>,
    peer: Arc<Peer>,
    requests: AtomicU64,
}

impl Client {
    async fn idle_for(self: &Arc<Self>, limit: Duration) {
        let mut quiet_checks = 0;
        while quiet_checks < IDLE_CHECKS {
            sleep(limit / IDLE_CHECKS).await;
            let is_active = self.requests.swap(0, Relaxed) > 0 || Arc::strong_count(self) > 1;
            quiet_checks = if is_active { 0 } else { quiet_checks + 1 };
        }
    }
}
