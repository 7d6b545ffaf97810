//! One client's connection: TLS, HTTP/1.1 or HTTP/2, and how long a slow client or a stranger may keep it.

use std::{
    io,
    net::IpAddr,
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::{http1, http2},
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
    sync::watch,
    time::{sleep, timeout},
};
use tokio_rustls::TlsAcceptor;

/// How long the body of a refused request is still taken, so that the client gets to read the refusal.
pub const LINGER: Duration = Duration::from_secs(5);
const MAX_HEADERS: u32 = 32 << 10;
const MAX_STREAMS: u32 = 100;
/// The first byte of a TLS handshake.
const HANDSHAKE: u8 = 0x16;
const NOT_HTTPS: &[u8] = b"HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nContent-Length: 57\r\n\
    Connection: close\r\n\r\nThis port serves HTTPS. Start the address with https://.\n";

/// The other end of a connection. Each of its requests carries it.
pub struct Peer {
    pub address: IpAddr,
    /// Whether any of its requests had a valid token.
    pub is_known: AtomicBool,
}

pub struct Port {
    pub router: Router,
    pub tls: Option<TlsAcceptor>,
    pub patience: Duration,
    pub closed: watch::Receiver<bool>,
}

impl Port {
    pub async fn converse(self: Arc<Self>, mut stream: TcpStream, address: IpAddr) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let peer = Arc::new(Peer { address: address.to_canonical(), is_known: false.into() });
        let Some(tls) = &self.tls else { return self.serve(stream, peer, false).await };
        let mut first = [0];
        timeout(self.patience, stream.peek(&mut first)).await??;
        if first != [HANDSHAKE] {
            stream.write_all(NOT_HTTPS).await?;
            return self.hang_up(stream).await;
        }
        let stream = timeout(self.patience, tls.accept(stream)).await??;
        let is_http2 = stream.get_ref().1.alpn_protocol() == Some(b"h2");
        self.serve(stream, peer, is_http2).await
    }

    async fn serve<S>(&self, mut stream: S, peer: Arc<Peer>, is_http2: bool) -> io::Result<()>
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let (router, sender) = (TowerToHyperService::new(self.router.clone()), peer.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(sender.clone());
            router.call(request)
        });
        if is_http2 {
            let connection = http2::Builder::new(TokioExecutor::new())
                .timer(TokioTimer::new())
                .keep_alive_interval(self.patience)
                .max_concurrent_streams(MAX_STREAMS)
                .max_header_list_size(MAX_HEADERS)
                .serve_connection(TokioIo::new(stream), service);
            self.drive(connection, &peer, http2::Connection::graceful_shutdown).await;
            return Ok(());
        }
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.patience)
            .max_header_size(MAX_HEADERS as usize)
            .serve_connection(TokioIo::new(&mut stream), service);
        self.drive(connection, &peer, http1::Connection::graceful_shutdown).await;
        self.hang_up(stream).await
    }

    /// Runs a connection until it ends, the server stops, or a client that never logged in has had its time.
    async fn drive<C: Future>(&self, connection: C, peer: &Peer, wind_down: fn(Pin<&mut C>)) {
        let (mut connection, mut closed) = (pin!(connection), self.closed.clone());
        let overstayed = async {
            sleep(self.patience).await;
            !peer.is_known.load(Relaxed)
        };
        tokio::select! {
            _ = &mut connection => return,
            _ = closed.changed() => {}
            true = overstayed => {}
        }
        wind_down(connection.as_mut());
        if timeout(self.patience, &mut connection).await.is_err() && peer.is_known.load(Relaxed) {
            connection.await;
        }
    }

    /// Closing with a refused body unread would reset the connection, and the client would never see the refusal.
    async fn hang_up(&self, mut stream: impl AsyncRead + AsyncWrite + Unpin) -> io::Result<()> {
        let mut closed = self.closed.clone();
        let drain = async {
            stream.shutdown().await.ok();
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        tokio::select! {
            drained = timeout(LINGER, drain) => drained?.map(drop),
            _ = closed.changed() => Ok(()),
        }
    }
}
