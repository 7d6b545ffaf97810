//! Takes a call to its final response: through logins, redirects, cookies and the cache.

use std::{pin::pin, sync::Arc};

use cookie_store::CookieStore;
use hyper::{
    Method, Request, Response, StatusCode,
    header::{self, HeaderValue},
    http::{Extensions, request},
};
use hyper_util::{
    client::legacy::{self, connect::capture_connection},
    rt::{TokioExecutor, TokioTimer},
};
use millrace_api::prelude::*;
use millrace_services::{AccessTokenProvider, ProxyConfiguration, TlsContext};
use parking_lot::Mutex;
use tokio::time::{sleep, timeout};
use url::Url;

use super::{
    authentication::{self, Digest},
    cache::{Cache, Lookup},
    connector::Connector,
    download::Download,
    fault::{self, Fault},
    request::{Call, HttpUrl},
    upload::{Payload, Upload},
};
use crate::{headers, spelling};

const MOST_REDIRECTS: usize = 20;
const MOST_RESPONSE_HEADERS: usize = 500;
/// An unwanted body up to this size is read, which keeps its connection usable.
pub const WORTH_DRAINING: usize = 16 * 1024;

#[derive(Properties)]
pub struct ClientSettings {
    /// Keeps to HTTP/1.1. Otherwise HTTP/2 is used over TLS where the server has it.
    #[property("HTTP/2 Disabled", default = "False")]
    only_http1: bool,

    /// The certificates to trust, and the one to show. Without it, the system's authorities are trusted.
    #[property("SSL Context Service")]
    tls: Option<Service<TlsContext>>,

    /// How long connecting may take, with the proxy and TLS. For each timeout, 0 means no limit of its own.
    #[property("Connection Timeout", default = "5 secs")]
    connect_timeout: Timeout,

    /// How long the server may send nothing.
    #[property("Socket Read Timeout", default = "15 secs")]
    read_timeout: Timeout,

    /// How long the server may take nothing.
    #[property("Socket Write Timeout", default = "15 secs")]
    write_timeout: Timeout,

    /// How long a whole call may take, with its redirects and both bodies. NiFi lacks this property.
    #[property("Call Timeout", default = "1 hour")]
    pub call_timeout: Timeout,

    /// How long an unused connection stays open.
    #[property("Socket Idle Timeout", default = "5 mins")]
    idle_timeout: Duration,

    /// How many unused connections each task keeps open to each host.
    #[property("Socket Idle Connections", default = "5")]
    idle_connections: usize,

    /// The proxy to go through.
    #[property("Proxy Configuration Service")]
    proxy: Option<Service<ProxyConfiguration>>,

    /// Supplies a token, which is sent as `Authorization: Bearer`.
    #[property("Request OAuth2 Access Token Provider")]
    tokens: Option<Service<dyn AccessTokenProvider>>,

    /// When a token is replaced.
    #[property("OAuth2 Access Token Refresh Strategy", default = "ON_TOKEN_EXPIRATION")]
    #[property(when("Request OAuth2 Access Token Provider"))]
    renewal: Renewal,

    /// The user for Basic or Digest authentication.
    #[property("Request Username")]
    user: Option<String>,

    /// That user's password.
    #[property("Request Password")]
    password: Option<Secret>,

    /// Answers the server's Digest challenge, and never sends the password itself.
    #[property("Request Digest Authentication Enabled", default = "false", when("Request Username"))]
    uses_digest: bool,

    /// Keeps responses to GET in memory, and uses them again as far as their headers allow.
    #[property("Response Cache Enabled", default = "false")]
    uses_cache: bool,

    /// How much the cache may hold.
    #[property("Response Cache Size", default = "10MB", when("Response Cache Enabled", "true"))]
    cache_size: DataSize,

    /// What happens to the cookies that servers set.
    #[property("Response Cookie Strategy", default = "DISABLED")]
    cookie_strategy: CookieStrategy,

    /// Follows up to 20 redirects. One to another host, port or scheme drops the login, headers from secret
    /// properties, and headers whose names suggest a credential.
    #[property("Response Redirects Enabled", default = "True")]
    follows_redirects: bool,

    #[shared]
    cookies: Arc<Mutex<CookieStore>>,

    #[shared]
    cache: Arc<Cache>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum CookieStrategy {
    /// They are ignored.
    #[choice("DISABLED")]
    Ignore,
    /// They are sent back with later requests, until the processor stops.
    #[choice("ACCEPT_ALL")]
    Keep,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Renewal {
    /// When it expires.
    #[choice("ON_TOKEN_EXPIRATION")]
    Expired,
    /// Also after a status of 401. That FlowFile still goes to `No Retry`.
    #[choice("ON_UNAUTHORIZED_RESPONSE")]
    Refused,
}

#[derive(Clone, Copy)]
pub struct Timeout(pub Duration);

impl Value for Timeout {
    const KIND: ValueKind = ValueKind::Duration;

    fn parse(text: &str) -> Result<Self, Problem> {
        Duration::parse(text).map(|limit| Self(if limit.is_zero() { Duration::MAX } else { limit }))
    }
}

impl ClientSettings {
    pub fn check(&self, problems: &mut Problems) {
        if self.user.as_ref().is_some_and(|user| user.contains(':')) {
            problems.invalid("Request Username", "it cannot contain ':'");
        }
        if self.tokens.is_some() && (self.user.is_some() || self.password.is_some()) {
            problems.invalid("Request OAuth2 Access Token Provider", "it cannot be used with a user name or password");
        }
    }

    pub async fn client(&self) -> Result<Client> {
        let protocols = &["h2", "http/1.1"][usize::from(self.only_http1)..];
        let connector = Connector::new(self.tls.as_ref(), protocols, self.proxy.as_ref(), self.connect_timeout.0)?;
        // A wrong login then keeps the processor from starting, and fails no FlowFile.
        self.token().await?;
        let password = self.password.as_ref().map_or("", |password| password.expose().trim());
        let user = self.user.as_deref().map(str::trim).filter(|user| !user.is_empty());
        Ok(Client {
            basic: user.filter(|_| !self.uses_digest).and_then(|user| authentication::basic(user, password)),
            digest: user.filter(|_| self.uses_digest).map(|user| Digest::new(user, password)),
            proxy_authorization: connector.proxy_authorization(),
            spellings: Default::default(),
            pool: legacy::Client::builder(TokioExecutor::new())
                .pool_timer(TokioTimer::new())
                .pool_idle_timeout(self.idle_timeout)
                .pool_max_idle_per_host(self.idle_connections)
                .http1_preserve_header_case(true)
                .http1_title_case_headers(true)
                .http1_allow_obsolete_multiline_headers_in_responses(true)
                .http1_ignore_invalid_headers_in_responses(true)
                .http1_max_headers(MOST_RESPONSE_HEADERS)
                .build(connector),
        })
    }

    async fn token(&self) -> Result<Option<String>> {
        let Some(tokens) = &self.tokens else { return Ok(None) };
        tokens.get()?.token().await.map(Some)
    }
}

pub struct Client {
    pool: legacy::Client<Connector, Upload>,
    basic: Option<HeaderValue>,
    digest: Option<Digest>,
    proxy_authorization: Option<HeaderValue>,
    /// The latest request's header names, and the extensions that spell them so.
    spellings: (Vec<String>, Extensions),
}

impl Client {
    /// The final response, and the URL that gave it.
    pub async fn fetch(
        &mut self,
        settings: &ClientSettings,
        mut call: Call,
        cx: &mut Context,
    ) -> Result<(Url, Response<Download>), Fault> {
        if self.spellings.0 != call.spellings {
            self.spellings = (call.spellings.clone(), spelling::extensions_for(&call.spellings).await);
        }
        call.headers.extend(self.basic.clone().map(|login| (header::AUTHORIZATION, login)));
        let token = settings.token().await.map_err(Fault::io)?;
        let bearer = token.as_ref().and_then(|token| authentication::secret(format!("Bearer {token}")));
        call.headers.extend(bearer.map(|bearer| (header::AUTHORIZATION, bearer)));
        let asks_for_gzip = !call.has(header::ACCEPT_ENCODING) && !call.has(header::RANGE);
        call.headers.extend(asks_for_gzip.then_some((header::ACCEPT_ENCODING, HeaderValue::from_static("gzip"))));
        let (home, mut redirects, mut was_challenged) = (call.url.origin(), 0, false);
        loop {
            let mut response = self.respond(settings, &call, cx).await?;
            let may_log_in =
                response.status() == StatusCode::UNAUTHORIZED && !was_challenged && call.url.origin() == home;
            if may_log_in && self.digest.as_mut().is_some_and(|digest| digest.accept(&call.url, response.headers())) {
                was_challenged = true;
            } else if settings.follows_redirects && redirect(&mut call, &response) {
                (redirects, was_challenged) = (redirects + 1, false);
                if redirects > MOST_REDIRECTS {
                    return Err(Fault::protocol(format_args!("more than {MOST_REDIRECTS} redirects")));
                }
            } else {
                if let (Some(tokens), Some(token)) = (&settings.tokens, &token)
                    && may_log_in
                    && settings.renewal == Renewal::Refused
                {
                    tokens.get()?.discard(token).await;
                }
                if asks_for_gzip && headers::is(response.headers(), header::CONTENT_ENCODING, "gzip") {
                    response.body_mut().gzipped = true;
                    response.headers_mut().remove(header::CONTENT_ENCODING);
                    response.headers_mut().remove(header::CONTENT_LENGTH);
                }
                return Ok((call.url, response));
            }
            response.body_mut().buffer(WORTH_DRAINING).await.ok();
        }
    }

    /// The response to one request, from the cache or the server.
    async fn respond(
        &mut self,
        settings: &ClientSettings,
        call: &Call,
        cx: &mut Context,
    ) -> Result<Response<Download>, Fault> {
        let cookies = (settings.cookie_strategy == CookieStrategy::Keep).then_some(&*settings.cookies);
        let mut head = self.head(call, cookies)?;
        let stale = match settings.uses_cache.then(|| settings.cache.look_up(&mut head)) {
            Some(Lookup::Fresh(response)) => return Ok(response),
            Some(Lookup::Stale(entry)) => Some(entry),
            Some(Lookup::Missing) | None => None,
        };
        let mut sent = head.clone();
        if let Some(answer) = self.digest.as_mut().and_then(|digest| digest.answer(&call.method, &call.url)) {
            sent.headers.insert(header::AUTHORIZATION, answer);
        }
        let nothing = Payload::default();
        let payload = call.payload.as_ref().unwrap_or(&nothing);
        let mut outcome = self.exchange(settings, sent.clone(), payload, cx).await?;
        // A server may close a pooled connection just as it is used.
        if call.method.is_idempotent() && outcome.as_ref().is_err_and(is_hang_up) {
            outcome = self.exchange(settings, sent, payload, cx).await?;
        }
        let response = outcome.map_err(Fault::within)?;
        if let Some(cookies) = cookies {
            for cookie in response.headers().get_all(header::SET_COOKIE) {
                // Like a browser, pass over a cookie that is malformed or meant for another site.
                cookies.lock().parse(&headers::text(cookie.as_bytes()), &call.url).ok();
            }
        }
        if !settings.uses_cache {
            return Ok(response);
        }
        settings.cache.absorb(&head, stale, response, settings.cache_size.0 as usize).await
    }

    fn head(&self, call: &Call, cookies: Option<&Mutex<CookieStore>>) -> Result<request::Parts, Fault> {
        use url::Position::{AfterQuery, BeforeHost};
        let (mut head, ()) = Request::new(()).into_parts();
        let uri = format!("{}://{}", call.url.scheme(), &call.url[BeforeHost..AfterQuery]);
        head.uri = uri.parse().map_err(|error| Fault::invalid(format_args!("the URL cannot be sent: {error}")))?;
        (head.method, head.extensions) = (call.method.clone(), self.spellings.1.clone());
        head.headers = call.headers.iter().cloned().collect();
        if let Some(length) = call.payload.as_ref().and_then(Payload::length) {
            head.headers.insert(header::CONTENT_LENGTH, length.into());
        }
        // Over TLS the proxy has had its login, and this would reach the server.
        if let Some(login) = self.proxy_authorization.as_ref().filter(|_| call.url.scheme() == "http") {
            head.headers.insert(header::PROXY_AUTHORIZATION, login.clone());
        }
        if let Some(cookies) = cookies {
            let pairs: Vec<_> =
                cookies.lock().get_request_values(&call.url).map(|(name, value)| format!("{name}={value}")).collect();
            if !pairs.is_empty() {
                head.headers.extend(authentication::secret(pairs.join("; ")).map(|value| (header::COOKIE, value)));
            }
        }
        Ok(head)
    }

    /// Sends one request. The outer error is ours, and the inner one the connection's.
    async fn exchange(
        &self,
        settings: &ClientSettings,
        head: request::Parts,
        payload: &Payload,
        cx: &mut Context,
    ) -> Result<Result<Response<Download>, legacy::Error>, Fault> {
        let (upload, feeder) = payload.open(cx)?;
        let mut request = Request::from_parts(head, upload);
        let mut connection = capture_connection(&mut request);
        let mut sending = pin!(async move {
            drop(connection.wait_for_connection_metadata().await);
            feeder.feed(settings.write_timeout.0).await
        });
        let mut response = self.pool.request(request);
        let outcome = tokio::select! {
            biased;
            sent = &mut sending => {
                sent?;
                timeout(settings.read_timeout.0, response).await.map_err(|_| Fault::timeout("Read timed out"))?
            }
            early = &mut response => {
                match &early {
                    Ok(response) if response.status().is_success() => sending.await?,
                    // A server that refuses may never read the rest.
                    Ok(_) => tokio::select! { _ = sending => {}, () = sleep(Duration::from_secs(1)) => {} },
                    Err(_) => {}
                }
                early
            }
        };
        Ok(outcome.map(|response| response.map(|body| Download::live(body, settings.read_timeout.0))))
    }
}

fn is_hang_up(error: &legacy::Error) -> bool {
    !error.is_connect()
        && fault::causes(error).any(|cause| {
            cause.downcast_ref().is_some_and(hyper::Error::is_incomplete_message)
                || cause.downcast_ref().map(std::io::Error::kind) == Some(std::io::ErrorKind::ConnectionReset)
        })
}

/// Turns the call to where the response points, and says whether it pointed anywhere.
fn redirect(call: &mut Call, response: &Response<Download>) -> bool {
    let keeps_method = match response.status().as_u16() {
        300..=303 => matches!(call.method.as_str(), "GET" | "HEAD" | "PROPFIND"),
        307 | 308 => true,
        _ => return false,
    };
    let location = headers::get(response.headers(), header::LOCATION).and_then(|text| call.url.join(&text).ok());
    let Some(HttpUrl(url)) = location.and_then(|url| HttpUrl::parse(url.as_str()).ok()) else { return false };
    if !keeps_method {
        (call.method, call.payload) = (Method::GET, None);
        call.headers.retain(|(name, _)| !name.as_str().starts_with("content-"));
    }
    if url.origin() != call.url.origin() {
        call.headers.retain(|(name, value)| !value.is_sensitive() && name != header::HOST);
    }
    call.url = url;
    true
}
