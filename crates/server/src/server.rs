//! The server's life: taking its port, accepting connections, and stopping.

use std::{fs, net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use millrace_control::{
    Control,
    lookout::{Lookout, Site},
    users::Users,
};
use tokio::{
    net::TcpListener,
    runtime::{self, Runtime},
    sync::watch,
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::{App, Config, Transport, certificate, connection::Port, router};

/// In the data folder while a server runs on it: where commands on this machine reach that server.
pub const ADDRESS_FILE: &str = "address";
/// Further connections wait in the system's queue.
const MAX_CONNECTIONS: usize = 512;
/// Further requests that would block wait for one of these threads.
const BLOCKING_THREADS: usize = 32;
/// How long a stop waits for the answers that are under way.
const GRACE: Duration = Duration::from_secs(3);

/// A server that has its port, and does not answer yet.
pub struct Bound {
    listener: TcpListener,
    tls: Option<tokio_rustls::TlsAcceptor>,
    config: Config,
    runtime: Runtime,
}

pub struct Server {
    closing: watch::Sender<bool>,
    address_file: PathBuf,
    accepting: tokio::task::JoinHandle<()>,
    runtime: Runtime,
}

impl Bound {
    pub fn new(mut config: Config) -> Result<Self> {
        let mut builder = runtime::Builder::new_multi_thread();
        builder.worker_threads(2).max_blocking_threads(BLOCKING_THREADS).thread_name("server").enable_all();
        let runtime = builder.build()?;
        let listener = runtime.block_on(TcpListener::bind(config.listen));
        let listener = listener.with_context(|| format!("cannot listen on {}", config.listen))?;
        config.listen = listener.local_addr()?;
        let tls = match &config.transport {
            Transport::Supplied { certificate, key } => Some(certificate::supplied(certificate, key)?),
            Transport::Http | Transport::SelfSigned => None,
        };
        Ok(Self { listener, tls, config, runtime })
    }

    /// Where a browser on this machine finds it.
    pub fn url(&self) -> String {
        let address = match self.config.listen {
            everywhere if everywhere.ip().is_unspecified() => SocketAddr::from(([127, 0, 0, 1], everywhere.port())),
            address => address,
        };
        format!("{}://{address}/", self.config.scheme())
    }

    /// What alerts need to know of it.
    pub fn site(&self) -> Result<Site> {
        let url = self
            .config
            .public_url
            .as_ref()
            .map_or_else(|| self.url().trim_end_matches('/').into(), ToString::to_string);
        let certificate = match &self.config.transport {
            Transport::Supplied { certificate, .. } => certificate::expiry(certificate)?,
            Transport::Http | Transport::SelfSigned => None,
        };
        Ok(Site { url, certificate })
    }

    pub fn serve(self, control: Arc<Control>, lookout: Arc<Lookout>, users: Arc<Users>) -> Result<Server> {
        let address = match (&self.config.transport, &self.config.public_url) {
            // The operator's certificate is for the public name.
            (Transport::Supplied { .. }, Some(url)) => url.to_string(),
            _ => self.url(),
        };
        let address_file = control.folder().join(ADDRESS_FILE);
        // A full disk must not keep the server from starting, since that is where queues are emptied.
        if let Err(error) = fs::write(&address_file, address) {
            tracing::warn!("Commands need --url to find this server, since {}: {error}", address_file.display());
        }
        let Self { listener, mut tls, config, runtime } = self;
        if matches!(config.transport, Transport::SelfSigned) {
            tls = Some(certificate::self_signed(control.folder(), &config)?);
        }
        let ((closing, closed), patience) = (watch::channel(false), config.client_timeout);
        let router = router::router(App::new(control, lookout, users, config, closed.clone()));
        let accepting = runtime.spawn(accept(listener, Arc::new(Port { router, tls, patience, closed })));
        Ok(Server { closing, address_file, accepting, runtime })
    }
}

impl Server {
    pub fn stop(self) {
        fs::remove_file(&self.address_file).ok();
        self.closing.send_replace(true);
        self.runtime.block_on(async { timeout(GRACE, self.accepting).await.ok() });
        self.runtime.shutdown_timeout(GRACE);
    }
}

async fn accept(listener: TcpListener, port: Arc<Port>) {
    let (mut connections, mut closed) = (JoinSet::new(), port.closed.clone());
    loop {
        tokio::select! {
            _ = closed.changed() => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => match accepted {
                Ok((stream, remote)) => drop(connections.spawn(port.clone().converse(stream, remote.ip()))),
                Err(error) => {
                    tracing::warn!("The server cannot accept a connection: {error}");
                    sleep(Duration::from_secs(1)).await;
                }
            },
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}
