//! What controller services give to the components that use them.

mod alerts;
mod oauth;
pub mod pem;
mod proxy;
mod records;
mod tls;

pub use alerts::{Alert, AlertChannel, Notice, NoticeKind, Quote};
pub use oauth::AccessTokenProvider;
pub use proxy::{Proxy, ProxyConfiguration, ProxyProtocol};
pub use records::{RecordWriter, RecordWriterFactory};
pub use tls::{
    CertificateNames, ClientCertificates, DistinguishedName, Expiry, Identity, TlsContext, TlsVersions, Trust,
};
