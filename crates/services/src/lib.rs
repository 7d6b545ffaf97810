//! What controller services give to the components that use them.

mod oauth;
pub mod pem;
mod proxy;
mod records;
mod tls;

pub use oauth::AccessTokenProvider;
pub use proxy::{Proxy, ProxyConfiguration, ProxyProtocol};
pub use records::{RecordWriter, RecordWriterFactory};
pub use tls::{CertificateNames, ClientCertificates, DistinguishedName, Identity, TlsContext, TlsVersions, Trust};
