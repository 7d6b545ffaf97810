//! The way out to other hosts.

use millrace_api::Interface;

/// The proxy to use, or none to connect directly.
pub struct ProxyConfiguration(pub Option<Proxy>);

impl Interface for ProxyConfiguration {
    const NAME: &'static str = "proxy configuration";
}

#[derive(Clone)]
pub struct Proxy {
    pub protocol: ProxyProtocol,
    pub host: String,
    pub port: u16,
    /// A user name and a password.
    pub login: Option<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProxyProtocol {
    Http,
    Socks4,
    Socks5,
}
