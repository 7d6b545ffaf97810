//! The address under which a request reached us, and whether it came from our own pages.

use std::{net::IpAddr, sync::LazyLock};

use axum::{
    extract::Request,
    http::{StatusCode, header, uri::Authority},
};

use crate::{Config, Error, Result};

#[derive(Clone)]
pub struct Site {
    /// Where the pages are, without a final slash.
    pub url: String,
    /// What a browser that shows them sends as `Origin`: by the request's host, and by the public address.
    origins: Vec<String>,
    /// Browsers share cookies among a host's ports, so the name has the port.
    cookie_name: String,
    is_https: bool,
}

pub fn machine_name() -> Option<&'static str> {
    static NAME: LazyLock<Option<String>> = LazyLock::new(|| sysinfo::System::host_name().ok());
    NAME.as_deref()
}

impl Site {
    /// Another site can point a name of its own at our address, and so pass for us in a browser. Only our own names
    /// are served, and numbers, which cannot be pointed anywhere.
    pub fn of(request: &Request, config: &Config) -> Result<Self> {
        let of_header = || Authority::try_from(request.headers().get(header::HOST)?.as_bytes()).ok();
        let authority =
            request.uri().authority().cloned().or_else(of_header).filter(|host| !host.as_str().contains('@'));
        let authority = authority.ok_or_else(|| Error::bad_request("The request has no valid Host header."))?;
        let (host, public) = (authority.host().trim_matches(['[', ']']), config.public_url.as_ref());
        let names = [Some("localhost"), machine_name(), public.map(|url| url.host())];
        if host.parse::<IpAddr>().is_err() && !names.iter().flatten().any(|name| name.eq_ignore_ascii_case(host)) {
            let message = format!("This server does not answer to the name '{host}'. Set public-url to its address.");
            return Err(Error::new(StatusCode::MISDIRECTED_REQUEST, message));
        }
        let direct = format!("{}://{authority}", config.scheme());
        let url = public.map_or_else(|| direct.clone(), ToString::to_string);
        let is_https = url.starts_with("https:");
        let (prefix, port) = (if is_https { "__Host-" } else { "" }, authority.port_u16().unwrap_or_default());
        let origins = [direct].into_iter().chain(public.map(|url| url.origin().to_owned())).collect();
        Ok(Self { url, origins, cookie_name: format!("{prefix}millrace-session-{port}"), is_https })
    }

    /// Refuses a change that a browser sends on behalf of another site's page.
    pub fn refuse_forgery(&self, request: &Request) -> Result<()> {
        let headers = request.headers();
        let is_ours = match (headers.get("sec-fetch-site"), headers.get(header::ORIGIN)) {
            (Some(site), _) => site == "same-origin" || site == "none",
            (None, Some(origin)) => {
                self.origins.iter().any(|ours| ours.as_bytes().eq_ignore_ascii_case(origin.as_bytes()))
            }
            (None, None) => true,
        };
        if is_ours || request.method().is_safe() {
            return Ok(());
        }
        Err(Error::new(StatusCode::FORBIDDEN, "The request comes from another site. Behind a proxy, set public-url."))
    }

    /// The value of `Set-Cookie` that keeps a session's token for this many seconds.
    pub fn session_cookie(&self, token: &str, seconds: u64) -> String {
        let secure = if self.is_https { "; Secure" } else { "" };
        format!("{}={token}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Strict{secure}", self.cookie_name)
    }

    pub fn session_token<'a>(&self, request: &'a Request) -> Option<&'a str> {
        let lines = request.headers().get_all(header::COOKIE).into_iter();
        let mut cookies = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
        cookies
            .find_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(&self.cookie_name)?.strip_prefix('='))
    }
}
