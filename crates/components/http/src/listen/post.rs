//! A post that has arrived whole, and the FlowFiles that it becomes.

use std::{fmt::Display, sync::Arc};

use hyper::StatusCode;
use millrace_api::prelude::*;
use millrace_containers::package::Version;

use super::multipart;
use crate::sink::{Body, SinkError};

/// What is known of the client at the other end of a connection.
pub struct Peer {
    pub address: String,
    /// The subject and the issuer of its certificate.
    pub certificate: Option<(String, String)>,
    /// Where it posts to, for history.
    pub url: String,
    pub path: Arc<str>,
}

pub struct Post {
    pub peer: Arc<Peer>,
    pub format: Format,
    pub body: Body,
    pub filename: Option<String>,
    /// The headers that become attributes.
    pub headers: Vec<(String, String)>,
}

pub enum Format {
    Plain,
    Multipart { boundary: String },
    Package(Version),
}

impl Post {
    /// Makes all of the FlowFiles or, after an error, none.
    pub fn emit(self, session: &mut Session) -> Result<()> {
        let Self { peer, format, body, filename, headers } = self;
        let content = body.into_content(session)?;
        let send = |cx: &mut Context, content, own: &[(String, String)]| {
            let mut file = cx.create();
            file.set_content(content);
            if let Some(filename) = &filename {
                file.set("filename", filename);
            }
            let own = own.iter().filter(|(name, value)| name != "filename" || !value.trim().is_empty());
            own.chain(&headers).for_each(|(name, value)| file.set(name, value));
            let (subject, issuer) = peer.certificate.as_ref().map_or(("none", "none"), |(a, b)| (a, b));
            file.set("restlistener.remote.source.host", &peer.address);
            file.set("restlistener.request.uri", &peer.path);
            file.set("restlistener.remote.user.dn", subject);
            file.set("restlistener.remote.issuer.dn", issuer);
            cx.received(&file, &peer.url);
            cx.transfer(file, Success);
        };
        match format {
            Format::Plain => send(session, content, &[]),
            Format::Multipart { boundary } => {
                for part in multipart::parts(&content, &boundary, session).context("the multipart body is not valid")? {
                    send(session, part.content, &part.attributes);
                }
            }
            Format::Package(version) => {
                // Reading it twice refuses a damaged package whole, without keeping its FlowFiles in memory.
                version.read(&content, session, |_, _, _| {}).context("the package of FlowFiles is not valid")?;
                version.read(&content, session, |attributes, content, cx| send(cx, content, &attributes))?;
            }
        }
        Ok(())
    }
}

/// Why a request was not accepted, for its sender.
pub struct Refusal {
    pub status: StatusCode,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Display) -> Self {
        Self { status, reason: reason.to_string() }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the flow cannot take data now; try again later")
    }
}

impl From<SinkError> for Refusal {
    fn from(error: SinkError) -> Self {
        match error {
            SinkError::TooLarge(_) => Self::new(StatusCode::PAYLOAD_TOO_LARGE, error),
            SinkError::NotGzip(_) => Self::new(StatusCode::BAD_REQUEST, error),
            SinkError::Store(_) => Self::busy(),
        }
    }
}
