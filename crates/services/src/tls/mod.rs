//! Who we are and whom we trust in TLS, whatever kind of file that came from.

mod expiry;
mod names;
mod trust;

use std::sync::{Arc, LazyLock};

pub use expiry::Expiry;
use millrace_api::{Choice, ErrorContext, Interface, Result};
pub use names::{CertificateNames, DistinguishedName};
use rustls::{
    ClientConfig, ServerConfig, SupportedProtocolVersion,
    crypto::{CryptoProvider, aws_lc_rs},
    pki_types::{CertificateDer, PrivateKeyDer},
    server::NoClientAuth,
    sign::{CertifiedKey, SingleCertAndKey},
    version::{TLS12, TLS13},
};
pub use trust::Trust;

static PROVIDER: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| Arc::new(aws_lc_rs::default_provider()));

/// The default has no identity, and trusts the system's authorities.
#[derive(Default)]
pub struct TlsContext {
    pub identity: Option<Identity>,
    pub trust: Trust,
    pub versions: TlsVersions,
}

impl Interface for TlsContext {
    const NAME: &'static str = "TLS context";
}

/// A private key and its certificates.
pub struct Identity {
    key: Arc<SingleCertAndKey>,
    expiry: Option<Expiry>,
}

impl Identity {
    /// The key's own certificate comes first in the chain.
    pub fn new(chain: Vec<CertificateDer<'static>>, key: PrivateKeyDer<'static>) -> Result<Self> {
        let expiry = Expiry::of_each(&chain).min();
        let certified = CertifiedKey::from_der(chain, key, &PROVIDER);
        Ok(Self {
            key: Arc::new(certified.context("the private key cannot be used with the first certificate")?.into()),
            expiry,
        })
    }
}

#[derive(Choice, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TlsVersions {
    /// TLS 1.3 or 1.2, whichever is the newest that the peer has.
    #[default]
    #[choice("TLS")]
    Newest,
    /// The same as `TLS`.
    #[choice("SSL")]
    Any,
    /// Only TLS 1.3.
    #[choice("TLSv1.3")]
    Tls13,
    /// Only TLS 1.2.
    #[choice("TLSv1.2")]
    Tls12,
    /// TLS 1.1.
    #[choice("TLSv1.1", unsupported = "It is no longer safe. Choose 'TLS'.")]
    Tls11,
    /// TLS 1.0.
    #[choice("TLSv1", unsupported = "It is no longer safe. Choose 'TLS'.")]
    Tls10,
}

impl TlsVersions {
    fn list(self) -> Vec<&'static SupportedProtocolVersion> {
        match self {
            Self::Newest | Self::Any => vec![&TLS13, &TLS12],
            Self::Tls13 => vec![&TLS13],
            Self::Tls12 => vec![&TLS12],
            Self::Tls11 | Self::Tls10 => Vec::new(),
        }
    }
}

/// What a server asks of its clients.
#[derive(Choice, Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientCertificates {
    /// `REQUIRED` if the service has trusted certificates of its own, and otherwise `NONE`.
    #[choice("AUTO")]
    Auto,
    /// A client may go without a certificate. One that it shows must be trusted.
    #[choice("WANT")]
    Wanted,
    /// Every client must show a trusted certificate.
    #[choice("REQUIRED")]
    Required,
    /// Clients are not asked for a certificate.
    #[choice("NONE")]
    None,
}

impl TlsContext {
    /// When it stops working: with the first certificate of its own chain, or the last of those that it trusts.
    pub fn expiry(&self) -> Option<Expiry> {
        self.identity.iter().filter_map(|identity| identity.expiry.clone()).chain(self.trust.expiry()).min()
    }

    pub fn client(&self) -> Result<ClientConfig> {
        let builder = ClientConfig::builder_with_provider(PROVIDER.clone())
            .with_protocol_versions(&self.versions.list())?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(self.trust.clone()));
        Ok(match &self.identity {
            Some(identity) => builder.with_client_cert_resolver(identity.key.clone()),
            None => builder.with_no_client_auth(),
        })
    }

    pub fn server(&self, clients: ClientCertificates) -> Result<ServerConfig> {
        let identity =
            self.identity.as_ref().context("a server needs a private key, and its SSL context service has none")?;
        let verifier = match clients {
            ClientCertificates::Auto if self.trust.is_system() => Arc::new(NoClientAuth),
            ClientCertificates::None => Arc::new(NoClientAuth),
            ClientCertificates::Wanted => self.trust.client_verifier(false)?,
            ClientCertificates::Auto | ClientCertificates::Required => self.trust.client_verifier(true)?,
        };
        Ok(ServerConfig::builder_with_provider(PROVIDER.clone())
            .with_protocol_versions(&self.versions.list())?
            .with_client_cert_verifier(verifier)
            .with_cert_resolver(identity.key.clone()))
    }
}
