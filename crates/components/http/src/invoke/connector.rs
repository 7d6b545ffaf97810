//! Opens connections for the client's pool: directly or through a proxy, with or without TLS.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use hyper::{Uri, header::HeaderValue};
use hyper_util::{
    client::legacy::connect::{
        Connected, Connection, HttpConnector,
        proxy::{SocksV4, SocksV5, Tunnel},
    },
    rt::TokioIo,
};
use millrace_services::{CertificateNames, Proxy, ProxyConfiguration, ProxyProtocol, TlsContext};
use rustls::pki_types::ServerName;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};
use tokio_rustls::TlsConnector;
use tower_service::Service;

use super::{authentication, fault::Fault};

/// The subject of the server's certificate, among a response's extensions.
#[derive(Clone)]
pub struct ServerSubject(pub String);

#[derive(Clone)]
pub struct Connector {
    pub tls: TlsConnector,
    pub proxy: Option<Arc<Proxy>>,
    pub timeout: Duration,
}

impl Connector {
    /// `protocols` are offered to a server that speaks TLS. Without a TLS service, the system's authorities are trusted.
    pub fn new(
        tls: Option<&millrace_api::Service<TlsContext>>,
        protocols: &[&str],
        proxy: Option<&millrace_api::Service<ProxyConfiguration>>,
        timeout: Duration,
    ) -> millrace_api::Result<Self> {
        let mut tls = tls.map_or_else(|| Ok(Arc::default()), |tls| tls.get())?.client()?;
        tls.alpn_protocols = protocols.iter().map(|&protocol| protocol.into()).collect();
        let proxy = proxy.map(|proxy| proxy.get()).transpose()?.and_then(|service| service.0.clone());
        Ok(Self { tls: Arc::new(tls).into(), proxy: proxy.map(Arc::new), timeout })
    }

    /// What an HTTP proxy wants in `Proxy-Authorization`.
    pub fn proxy_authorization(&self) -> Option<HeaderValue> {
        let (user, password) = self.http_proxy()?.login.as_ref()?;
        authentication::basic(user, password)
    }

    fn http_proxy(&self) -> Option<&Proxy> {
        self.proxy.as_deref().filter(|proxy| proxy.protocol == ProxyProtocol::Http)
    }

    async fn connect(&self, target: Uri) -> Result<Stream, Fault> {
        let (host, is_secure) = (target.host().unwrap_or_default(), target.scheme_str() == Some("https"));
        let port = target.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
        let tcp = self.dial(&format!("{host}:{port}"), is_secure).await?;
        if !is_secure {
            return Ok(Stream {
                io: Box::pin(tcp),
                is_proxied: self.http_proxy().is_some(),
                is_http2: false,
                subject: None,
            });
        }
        let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned()).map_err(Fault::invalid)?;
        let tls = self.tls.connect(name, tcp).await.map_err(Fault::handshake)?;
        let (_, session) = tls.get_ref();
        let names = session.peer_certificates().and_then(|chain| CertificateNames::read(chain.first()?).ok());
        let subject = names.map(|names| ServerSubject(names.subject.rfc2253()));
        Ok(Stream { is_proxied: false, is_http2: session.alpn_protocol() == Some(b"h2"), subject, io: Box::pin(tls) })
    }

    async fn dial(&self, address: &str, is_secure: bool) -> Result<TcpStream, Fault> {
        let uri = |address: &str| Uri::try_from(format!("http://{address}")).map_err(Fault::invalid);
        let mut tcp = HttpConnector::new();
        tcp.set_nodelay(true);
        let Some(proxy) = &self.proxy else { return open(tcp, uri(address)?, address).await };
        let Proxy { host, port, .. } = &**proxy;
        let is_bare_ipv6 = host.parse::<std::net::Ipv6Addr>().is_ok();
        let via = if is_bare_ipv6 { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
        let (route, target, via) = (format!("{address} through the proxy {via}"), uri(address)?, uri(&via)?);
        match (proxy.protocol, self.proxy_authorization(), proxy.login.clone()) {
            (ProxyProtocol::Http, ..) if !is_secure => open(tcp, via, &route).await,
            (ProxyProtocol::Http, Some(login), _) => open(Tunnel::new(via, tcp).with_auth(login), target, &route).await,
            (ProxyProtocol::Http, None, _) => open(Tunnel::new(via, tcp), target, &route).await,
            (ProxyProtocol::Socks4, ..) => open(SocksV4::new(via, tcp), target, &route).await,
            (ProxyProtocol::Socks5, _, Some((user, password))) => {
                open(SocksV5::new(via, tcp).with_auth(user, password), target, &route).await
            }
            (ProxyProtocol::Socks5, _, None) => open(SocksV5::new(via, tcp), target, &route).await,
        }
    }
}

async fn open<S>(mut connector: S, target: Uri, route: &str) -> Result<TcpStream, Fault>
where
    S: Service<Uri, Response = TokioIo<TcpStream>, Error: std::error::Error + 'static>,
{
    connector.call(target).await.map(TokioIo::into_inner).map_err(|error| Fault::connect(route, error))
}

impl Service<Uri> for Connector {
    type Response = TokioIo<Stream>;
    type Error = Fault;
    type Future = Pin<Box<dyn Future<Output = Result<Self::Response, Fault>> + Send>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Fault>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, target: Uri) -> Self::Future {
        let connector = self.clone();
        Box::pin(async move {
            let stream = tokio::time::timeout(connector.timeout, connector.connect(target)).await;
            stream.map_err(|_| Fault::timeout("Connect timed out"))?.map(TokioIo::new)
        })
    }
}

trait Io: AsyncRead + AsyncWrite + Send {}

impl<T: AsyncRead + AsyncWrite + Send> Io for T {}

pub struct Stream {
    io: Pin<Box<dyn Io>>,
    /// Requests go to a proxy, and must name their whole URL.
    is_proxied: bool,
    is_http2: bool,
    subject: Option<ServerSubject>,
}

impl Connection for Stream {
    fn connected(&self) -> Connected {
        let connected = self.subject.iter().cloned().fold(Connected::new().proxy(self.is_proxied), Connected::extra);
        if self.is_http2 { connected.negotiated_h2() } else { connected }
    }
}

impl AsyncRead for Stream {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        self.io.as_mut().poll_read(cx, buffer)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.io.as_mut().poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.io.as_mut().poll_write_vectored(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.io.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.io.as_mut().poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.io.as_mut().poll_shutdown(cx)
    }
}
