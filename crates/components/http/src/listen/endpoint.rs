//! Answers requests: posts, confirmations of held posts, and health checks.

use std::{collections::HashMap, sync::Arc, time::Instant};

use http_body_util::{BodyExt, Full};
use hyper::{
    HeaderMap, Method, Request, Response, StatusCode,
    body::{Body as _, Bytes, Incoming},
    header::{self, HeaderName, HeaderValue},
    http::request::Parts,
};
use millrace_api::prelude::*;
use millrace_containers::package::Version;
use parking_lot::Mutex;
use tokio::time::timeout;

use super::{
    inbox::Inbox,
    post::{Format, Peer, Post, Refusal},
};
use crate::{
    headers,
    sink::{Body, Sink, SinkError},
    spelling::Spellings,
};

const MOST_HOLDS: usize = 1000;
static FILENAME: HeaderName = HeaderName::from_static("filename");
static GZIPPED: HeaderName = HeaderName::from_static("flowfile-gzipped");
static WANTS_HOLD: HeaderName = HeaderName::from_static("x-prefer-acknowledge-uri");
const ACCEPTED_TYPES: &str =
    "application/flowfile-v3,application/flowfile-v2,application/flowfile-v1,application/flowfile,*/*;q=0.8";

/// Attributes of these headers have these capitals whatever the client wrote, as NiFi's do.
const WELL_KNOWN: &str = "Accept Accept-Charset Accept-Encoding Accept-Language Authorization Cache-Control Connection \
    Content-Encoding Content-Language Content-Length Content-Location Content-MD5 Content-Range Content-Type Cookie \
    Date Expect Forwarded From Host If-Match If-Modified-Since If-None-Match Keep-Alive Origin Pragma Range Referer TE \
    Transfer-Encoding Upgrade User-Agent Via X-Forwarded-For X-Forwarded-Host X-Forwarded-Port X-Forwarded-Proto";

pub type Answer = Response<Full<Bytes>>;

#[derive(Properties, Clone)]
pub struct Rules {
    /// A client whose certificate has any other subject gets 403. Subjects are spelled as in `CN=a, O=b`. Clients
    /// without a certificate are not checked, so use it with a Client Authentication that requires one.
    #[property("Authorized Subject DN Pattern", default = ".*")]
    subjects: Regex,

    /// The same for the certificate's issuer.
    #[property("Authorized Issuer DN Pattern", default = ".*")]
    issuers: Regex,

    /// A post with the header `x-prefer-acknowledge-uri: true` is answered with 303 and an address. It enters the
    /// flow when the client sends DELETE there, and is forgotten if that takes longer than this.
    #[property("Max Unconfirmed Flowfile Time", default = "60 secs")]
    hold_time: Duration,

    /// Headers whose whole names match become attributes.
    #[property("HTTP Headers for Attributes")]
    pub attribute_headers: Option<Regex>,

    /// A request with more than this in its headers gets 431.
    #[property("Request Header Maximum Size", default = "8 KB")]
    pub header_limit: DataSize,

    /// The status for a post that was accepted.
    #[property("Return Code", default = "200")]
    accepted: Bounded<200, 999>,

    /// A larger multipart post gets 413.
    #[property("Multipart Request Max Size", default = "1 MB")]
    multipart_limit: DataSize,

    /// Any other post that is larger, before or after unzipping, gets 413. NiFi lacks this property.
    #[property("Request Body Maximum Size", default = "10 GB")]
    body_limit: DataSize,

    /// A client that sends nothing for this long is disconnected. NiFi lacks this property.
    #[property("Idle Timeout", default = "30 secs")]
    pub idle_limit: Duration,
}

pub struct Endpoint {
    pub path: Arc<str>,
    pub rules: Rules,
    pub handle: Handle,
    pub inbox: Arc<Inbox>,
    holds: Mutex<HashMap<String, (Instant, Post)>>,
}

impl Endpoint {
    pub fn new(base_path: &str, rules: Rules, handle: Handle) -> Self {
        Self {
            path: format!("/{base_path}").into(),
            rules,
            inbox: Inbox::new(handle.clone()),
            handle,
            holds: Mutex::default(),
        }
    }

    pub async fn answer(&self, request: Request<Incoming>, peer: &Arc<Peer>, only_health: bool) -> Answer {
        let (head, mut body) = request.into_parts();
        let path = head.uri.path();
        let is_base = path == &*self.path;
        let below = if is_base { None } else { path.strip_prefix(self.path.trim_end_matches('/')) };
        let hold = below.and_then(|below| below.strip_prefix("/holds/"));
        let outcome = match (&head.method, hold) {
            (&Method::GET | &Method::HEAD, _) if below == Some("/healthcheck") => Ok(text(StatusCode::OK, "OK")),
            (&Method::POST, _) if is_base && !only_health => self.post(&head, &mut body, peer).await,
            (&Method::HEAD, _) if is_base && !only_health => Ok(capabilities()),
            (&Method::DELETE, Some(hold)) if !only_health => self.confirm(hold, peer).await,
            (&Method::GET | &Method::HEAD, None) if !is_base => Ok(text(StatusCode::NOT_FOUND, "no such path\n")),
            _ => Ok(text(StatusCode::METHOD_NOT_ALLOWED, "this path does not take this method\n")),
        };
        if !body.is_end_stream() {
            discard(&head, body);
        }
        outcome.unwrap_or_else(|Refusal { status, reason }| {
            if status != StatusCode::SERVICE_UNAVAILABLE {
                self.handle.warn(format_args!("refused a request from {}: {reason}", peer.address));
            }
            text(status, reason + "\n")
        })
    }

    /// Forgets the holds that are too old.
    pub fn sweep(&self) {
        for (_, (_, post)) in self.holds.lock().extract_if(|_, (since, _)| since.elapsed() > self.rules.hold_time) {
            self.handle.warn(format_args!("{} did not confirm its post in time", post.peer.address));
        }
    }

    async fn post(&self, head: &Parts, body: &mut Incoming, peer: &Arc<Peer>) -> Result<Answer, Refusal> {
        self.authorize(peer)?;
        if self.handle.is_back_pressured() {
            return Err(Refusal::busy());
        }
        let format = format(&head.headers)?;
        let is_multipart = matches!(format, Format::Multipart { .. });
        let limit = if is_multipart { self.rules.multipart_limit } else { self.rules.body_limit };
        let filename = headers::get(&head.headers, &FILENAME).filter(|name| !is_multipart && !name.trim().is_empty());
        let post = Post {
            peer: peer.clone(),
            format,
            filename: filename.map(String::from),
            headers: match &self.rules.attribute_headers {
                Some(pattern) => Box::pin(attribute_headers(head, pattern)).await?,
                None => Vec::new(),
            },
            body: self.read(&head.headers, body, limit).await?,
        };
        if headers::is(&head.headers, &WANTS_HOLD, "true") {
            return self.hold(post);
        }
        self.inbox.deliver(post).await?;
        Ok(text(StatusCode::from_u16(self.rules.accepted.0 as u16).unwrap_or_default(), ""))
    }

    async fn read(&self, headers: &HeaderMap, body: &mut Incoming, limit: DataSize) -> Result<Body, Refusal> {
        if body.size_hint().lower() > limit.0 {
            return Err(SinkError::TooLarge(limit).into());
        }
        let gzipped = headers::is(headers, header::CONTENT_ENCODING, "gzip") || headers::is(headers, &GZIPPED, "true");
        let mut sink = Sink::new(&self.handle, gzipped, limit.0);
        while !body.is_end_stream() {
            let frame = timeout(self.rules.idle_limit, body.frame()).await;
            match frame.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body stopped arriving"))? {
                Some(Ok(frame)) => sink.push(frame.data_ref().map_or(&[], |data| data)).await?,
                Some(Err(error)) => return Err(Refusal::new(StatusCode::BAD_REQUEST, Error::from(error))),
                None => break,
            }
        }
        Ok(sink.finish().await?)
    }

    fn authorize(&self, peer: &Peer) -> Result<(), Refusal> {
        let Some((subject, issuer)) = &peer.certificate else { return Ok(()) };
        for (role, name, pattern) in
            [("subject", subject, &self.rules.subjects), ("issuer", issuer, &self.rules.issuers)]
        {
            if !pattern.matches(name).unwrap_or(false) {
                return Err(Refusal::new(StatusCode::FORBIDDEN, format_args!("the {role} '{name}' is not authorized")));
            }
        }
        Ok(())
    }

    fn hold(&self, post: Post) -> Result<Answer, Refusal> {
        let id = uuid::Uuid::new_v4().to_string();
        let location = format!("{}/holds/{id}", self.path.trim_end_matches('/'));
        let header = HeaderValue::from_str(&location);
        let header = header.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))?;
        let mut holds = self.holds.lock();
        if holds.len() >= MOST_HOLDS {
            return Err(Refusal::busy());
        }
        holds.insert(id, (Instant::now(), post));
        let mut answer = text(StatusCode::SEE_OTHER, location);
        answer.headers_mut().insert(header::LOCATION, header);
        answer.headers_mut().insert("x-location-uri-intent", HeaderValue::from_static("flowfile-hold"));
        Ok(answer)
    }

    async fn confirm(&self, id: &str, peer: &Peer) -> Result<Answer, Refusal> {
        self.authorize(peer)?;
        let Some((_, post)) = self.holds.lock().remove(id) else {
            return Err(Refusal::new(StatusCode::NOT_FOUND, "no such post is held; send it again"));
        };
        self.inbox.deliver(post).await?;
        Ok(text(StatusCode::OK, ""))
    }
}

fn format(headers: &HeaderMap) -> Result<Format, Refusal> {
    let content_type = headers::get(headers, header::CONTENT_TYPE).unwrap_or_default();
    let media_type = content_type.split(';').next().unwrap_or_default().trim();
    if media_type.eq_ignore_ascii_case("multipart/form-data") {
        let boundary = headers::parameter(headers::items(&content_type, ';'), "boundary");
        let missing = || Refusal::new(StatusCode::BAD_REQUEST, "the multipart Content-Type names no boundary");
        return boundary.map(|boundary| Format::Multipart { boundary }).ok_or_else(missing);
    }
    Ok(match media_type.strip_prefix("application/flowfile") {
        Some("-v3") => Format::Package(Version::Three),
        Some("-v2") => Format::Package(Version::Two),
        Some(_) => Format::Package(Version::One),
        None => Format::Plain,
    })
}

async fn attribute_headers(head: &Parts, pattern: &Regex) -> Result<Vec<(String, String)>, Refusal> {
    let spellings = Spellings::of(head.version, &head.headers, &head.extensions).await;
    let mut attributes = Vec::new();
    for header in head.headers.keys() {
        let known = WELL_KNOWN.split(' ').find(|known| known.eq_ignore_ascii_case(header.as_str()));
        let name = known.unwrap_or_else(|| spellings.get(header));
        if pattern.matches(name).map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, error))? {
            attributes.push((name.to_owned(), headers::text(head.headers[header].as_bytes()).into_owned()));
        }
    }
    Ok(attributes)
}

/// Reads on for a moment, since a client that is cut off while it sends never sees the answer.
fn discard(head: &Parts, mut body: Incoming) {
    if !head.headers.contains_key(header::EXPECT) {
        let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
        tokio::spawn(timeout(Duration::from_secs(2), drain));
    }
}

/// What another NiFi asks before it posts.
fn capabilities() -> Answer {
    let mut answer = Answer::default();
    let headers = [("accept", ACCEPTED_TYPES), ("accept-encoding", "gzip"), ("x-nifi-transfer-protocol-version", "3")];
    for (name, value) in headers {
        answer.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    answer
}

fn text(status: StatusCode, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    *answer.status_mut() = status;
    answer.headers_mut().insert(header::CONTENT_TYPE, const { HeaderValue::from_static("text/plain") });
    answer
}
