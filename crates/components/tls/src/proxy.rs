//! StandardProxyConfigurationService.

use std::sync::Arc;

use millrace_api::prelude::*;
use millrace_services::{Proxy, ProxyConfiguration, ProxyProtocol};

/// Names a proxy for components to connect through.
#[derive(Component)]
#[component(
    "StandardProxyConfigurationService",
    nifi = "org.apache.nifi.proxy.StandardProxyConfigurationService",
    tags("proxy", "http", "socks")
)]
pub struct ProxyService {
    /// The kind of proxy.
    #[property("Proxy Type", default = "DIRECT")]
    kind: Kind,

    /// The version of SOCKS.
    #[property("SOCKS Version", default = "SOCKS5", when("Proxy Type", "SOCKS"))]
    socks: Socks,

    /// The proxy's host name or address.
    #[property("Proxy Server Host", required, non_empty, when("Proxy Type", "HTTP", "SOCKS"), touches = Touch::Host)]
    host: Option<Env>,

    /// The proxy's port.
    #[property("Proxy Server Port", required, when("Proxy Type", "HTTP", "SOCKS"))]
    port: Option<Env<u16>>,

    /// The user, for a proxy that wants a login.
    #[property("Proxy User Name", when("Proxy Type", "HTTP", "SOCKS"))]
    user: Option<Env>,

    /// That user's password.
    #[property("Proxy User Password", when("Proxy Type", "HTTP", "SOCKS"))]
    password: Option<Secret<Env>>,
}

#[derive(Choice, Clone, Copy)]
enum Kind {
    /// None.
    #[choice("DIRECT")]
    Direct,
    /// An HTTP proxy. HTTPS goes through it in a tunnel.
    #[choice("HTTP")]
    Http,
    /// A SOCKS proxy, which also looks up host names.
    #[choice("SOCKS")]
    Socks,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Socks {
    /// Version 4, which has no passwords.
    #[choice("SOCKS4")]
    Four,
    /// Version 5.
    #[choice("SOCKS5")]
    Five,
}

impl ControllerService for ProxyService {
    type Interface = ProxyConfiguration;

    fn check(&self, problems: &mut Problems) {
        if self.socks == Socks::Four && self.user.is_some() {
            problems.unsupported("Proxy User Name", "A login needs SOCKS5.");
        }
    }

    fn enable(self, _: &Handle) -> Result<Arc<ProxyConfiguration>> {
        let protocol = match (self.kind, self.socks) {
            (Kind::Direct, _) => return Ok(Arc::new(ProxyConfiguration(None))),
            (Kind::Http, _) => ProxyProtocol::Http,
            (Kind::Socks, Socks::Four) => ProxyProtocol::Socks4,
            (Kind::Socks, Socks::Five) => ProxyProtocol::Socks5,
        };
        let (host, port) = self.host.zip(self.port).context("the proxy needs a host and a port")?;
        let password = self.password.map(|password| password.expose().get().clone()).unwrap_or_default();
        let login = self.user.map(|user| (user.get().clone(), password)).filter(|(user, _)| !user.is_empty());
        let proxy = Proxy { protocol, host: host.get().trim().to_owned(), port: *port.get(), login };
        Ok(Arc::new(ProxyConfiguration(Some(proxy))))
    }
}
