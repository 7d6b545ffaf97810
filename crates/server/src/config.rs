//! How the server is set up.

use std::{fmt, net::SocketAddr, path::PathBuf, str::FromStr, time::Duration};

use url::{Position, Url};

pub struct Config {
    pub listen: SocketAddr,
    pub transport: Transport,
    pub public_url: Option<PublicUrl>,
    /// The largest body of a request, in bytes.
    pub max_request_size: u64,
    /// How long a client may keep the server waiting.
    pub client_timeout: Duration,
    /// The password comes from outside at every start, so the API must not change it.
    pub password_is_fixed: bool,
    /// The front end: each file's path, and its content compressed with gzip.
    pub files: &'static [(&'static str, &'static [u8])],
}

pub enum Transport {
    Http,
    /// HTTPS, with a certificate that the server makes and keeps in the data folder.
    SelfSigned,
    /// HTTPS, with these PEM files.
    Supplied {
        certificate: PathBuf,
        key: PathBuf,
    },
}

impl Config {
    pub(crate) fn scheme(&self) -> &'static str {
        if matches!(self.transport, Transport::Http) { "http" } else { "https" }
    }
}

/// The address at which people reach the server, by a name or through a proxy.
#[derive(Clone, Debug)]
pub struct PublicUrl(Url);

impl PublicUrl {
    /// The name or number, without the brackets of an IPv6 address.
    pub(crate) fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default().trim_matches(['[', ']'])
    }

    /// A request's target without our path in front, if it has that.
    pub(crate) fn strip_path<'a>(&self, target: &'a str) -> Option<&'a str> {
        target.strip_prefix(self.0.path().trim_end_matches('/')).filter(|rest| rest.starts_with('/'))
    }

    /// As a browser writes it in `Origin`.
    pub(crate) fn origin(&self) -> &str {
        &self.0[..Position::BeforePath]
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url[Position::BeforeUsername..Position::BeforeHost].is_empty()
                && url[Position::AfterPath..].is_empty()
        };
        Url::parse(text).ok().filter(is_plain).map(Self).ok_or("write it as https://HOST[:PORT][/PATH]")
    }
}

/// Without a final slash.
impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}
