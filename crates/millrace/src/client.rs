//! Calls a running server, for the commands that operate one.

use std::{
    env, fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use http_body_util::{BodyExt, Full};
use hyper::{
    Method, Request, Response,
    body::{Bytes, Incoming},
    header::{AUTHORIZATION, CONTENT_TYPE, HOST},
};
use hyper_util::rt::TokioIo;
use millrace_control::users::{ADMIN, Users};
use millrace_server::{ADDRESS_FILE, CERTIFICATE_FILE, PublicUrl};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rustls::{ClientConfig, RootCertStore, crypto::aws_lc_rs::default_provider, pki_types::ServerName};
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    runtime::{self, Runtime},
    time::timeout,
};
use tokio_rustls::TlsConnector;
use url::{Host, Position, Url};

use crate::{serve::data_dir, settings::Settings};

const TOKEN_VARIABLE: &str = "MILLRACE_TOKEN";
/// How long the server may be silent. A stream of events has a keep-alive well within it.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[group(id = "server")]
#[command(next_help_heading = "Server")]
pub struct Arguments {
    /// The server's address [default: that of the server on the data folder]
    #[arg(long, env = "MILLRACE_URL", value_name = "URL")]
    url: Option<PublicUrl>,

    /// A file with an API token. MILLRACE_TOKEN can hold it instead; without --url, neither is needed
    #[arg(long, env = "MILLRACE_TOKEN_FILE", value_name = "FILE")]
    token_file: Option<PathBuf>,

    /// A certificate to trust, in PEM, beside the system's and the data folder's
    #[arg(long, env = "MILLRACE_CA_CERTIFICATE", value_name = "FILE")]
    ca_certificate: Option<PathBuf>,
}

/// Its methods block. A `path` is what follows `/nifi-api`.
pub struct Client {
    url: Url,
    token: String,
    tls: Option<TlsConnector>,
    /// Where the token's session was started, if it is only for this command.
    session_of: Option<Users>,
    runtime: Runtime,
}

/// Text as a segment of a path, or as a value in a query.
pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

impl Client {
    pub fn new(arguments: &Arguments, settings: &Settings) -> Result<Self> {
        let folder = data_dir(settings);
        let url = Url::parse(&arguments.url.as_ref().map_or_else(|| address_in(&folder), |url| Ok(url.to_string()))?)?;
        let tls = (url.scheme() == "https").then(|| connector(&folder, arguments)).transpose()?;
        ensure!(
            tls.is_some() || arguments.url.is_none() || is_loopback(&url),
            "plain HTTP to {url} would send the token over the network in the clear; use https"
        );
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let given = arguments.token_file.as_deref().map(millrace_cases::read_text).transpose()?;
        let (token, session_of) = match given.or_else(|| env::var(TOKEN_VARIABLE).ok()) {
            Some(token) => (token.trim().to_owned(), None),
            None if arguments.url.is_some() => bail!("--url needs an API token, in --token-file or {TOKEN_VARIABLE}"),
            // Whoever can write the server's database could give its user a new password anyway.
            None => {
                let log_in = |users: Users| Ok((users.start_session(ADMIN)?, Some(users)));
                let advice = format!("give an API token, in --token-file or {TOKEN_VARIABLE}");
                let logged_in = Users::open(&folder).and_then(log_in);
                logged_in.map_err(|error| anyhow!("cannot log in through the data folder ({error}); {advice}"))?
            }
        };
        Ok(Self { url, token, tls, session_of, runtime })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.parsed(&self.bytes(path)?)
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        self.parsed(&self.call(Method::POST, path, serde_json::to_vec(body)?)?)
    }

    pub fn delete(&self, path: &str) -> Result<()> {
        self.call(Method::DELETE, path, Vec::new()).map(drop)
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        self.call(Method::GET, path, Vec::new())
    }

    /// Gives `each` the name and data of every server-sent event, until it breaks or the server ends the stream.
    pub fn events(&self, path: &str, mut each: impl FnMut(&str, &str) -> Result<ControlFlow<()>>) -> Result<()> {
        let (mut body, mut pending) = (self.open(Method::GET, path, Vec::new())?, Vec::new());
        while let Some(chunk) = self.next_chunk(&mut body)? {
            let mut searched = pending.len().saturating_sub(1);
            pending.extend(chunk);
            while let Some(end) = pending[searched..].windows(2).position(|pair| pair == b"\n\n") {
                let event = String::from_utf8(pending.drain(..std::mem::take(&mut searched) + end + 2).collect())?;
                let values = |field| event.lines().filter_map(move |line| line.strip_prefix(field));
                let data = Vec::from_iter(values("data: ")).join("\n");
                if !data.is_empty() && each(values("event: ").next().unwrap_or("message"), &data)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn parsed<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T> {
        serde_json::from_slice(json).with_context(|| format!("the answer of {} is not Millrace's", self.url))
    }

    fn call(&self, method: Method, path: &str, body: Vec<u8>) -> Result<Vec<u8>> {
        self.whole(self.open(method, path, body)?)
    }

    fn whole(&self, mut body: Incoming) -> Result<Vec<u8>> {
        let mut all = Vec::new();
        while let Some(chunk) = self.next_chunk(&mut body)? {
            all.extend(chunk);
        }
        Ok(all)
    }

    fn next_chunk(&self, body: &mut Incoming) -> Result<Option<Bytes>> {
        let frame = self.wait(async { Ok(body.frame().await.transpose()?) });
        let frame = frame.with_context(|| format!("the answer of {} broke off", self.url))?;
        Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
    }

    fn wait<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let finished = self.runtime.block_on(async { timeout(PATIENCE, work).await });
        finished.map_err(|_| anyhow!("it was silent for {} seconds", PATIENCE.as_secs()))?
    }

    /// The body of a successful answer.
    fn open(&self, method: Method, path: &str, body: Vec<u8>) -> Result<Incoming> {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}/nifi-api{path}", self.url.path().trim_end_matches('/')))
            .header(HOST, &self.url[Position::BeforeHost..Position::AfterPort])
            .header(AUTHORIZATION, format!("Bearer {}", self.token))
            .header(CONTENT_TYPE, "application/json")
            .body(Full::from(body))
            .context("the token has a character that no token has")?;
        let answer = self.wait(self.send(request)).with_context(|| format!("cannot reach {}", self.url))?;
        let (status, body) = (answer.status(), answer.into_body());
        if !status.is_success() {
            bail!("the server answered {status}: {}", String::from_utf8_lossy(&self.whole(body)?).trim());
        }
        Ok(body)
    }

    async fn send(&self, request: Request<Full<Bytes>>) -> Result<Response<Incoming>> {
        let host = self.url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let stream = TcpStream::connect((host, self.url.port_or_known_default().unwrap_or_default())).await?;
        let Some(tls) = &self.tls else { return exchange(stream, request).await };
        let secured = tls.connect(ServerName::try_from(host.to_owned())?, stream).await;
        exchange(secured.context("TLS failed (--ca-certificate names a certificate to trust)")?, request).await
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Some(users) = &self.session_of {
            // One that is left behind expires.
            users.end_session(&self.token).ok();
        }
    }
}

async fn exchange(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    request: Request<Full<Bytes>>,
) -> Result<Response<Incoming>> {
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection);
    Ok(sender.send_request(request).await?)
}

fn address_in(folder: &Path) -> Result<String> {
    fs::read_to_string(folder.join(ADDRESS_FILE)).map_err(|error| {
        let folder = folder.display();
        anyhow!(
            "no server is found on the data folder {folder} ({error}); name its folder with --data-dir, or give --url"
        )
    })
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        name => name == Some(Host::Domain("localhost")),
    }
}

fn connector(folder: &Path, arguments: &Arguments) -> Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let own = Some(folder.join(CERTIFICATE_FILE)).filter(|path| path.exists());
    for path in own.iter().chain(&arguments.ca_certificate) {
        let certificates = millrace_services::pem::certificates(&millrace_cases::read_text(path)?);
        roots.add_parsable_certificates(certificates.map_err(|error| anyhow!("{}: {error}", path.display()))?);
    }
    let builder =
        ClientConfig::builder_with_provider(default_provider().into()).with_safe_default_protocol_versions()?;
    Ok(Arc::new(builder.with_root_certificates(roots).with_no_client_auth()).into())
}
