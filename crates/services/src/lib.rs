//! What controller services give to the components that use them.

pub mod pem;
mod proxy;
mod tls;

pub use proxy::{Proxy, ProxyConfiguration, ProxyProtocol};
pub use tls::{CertificateNames, ClientCertificates, DistinguishedName, Identity, TlsContext, TlsVersions, Trust};
