//! Controller services for connections to other hosts: TLS contexts and proxies.

mod jks;
mod pem;
mod proxy;
mod store;
mod store_service;

use millrace_api::{Definition, service};

pub fn definitions() -> Vec<Definition> {
    vec![
        service::<pem::PemProvider>(),
        service::<proxy::ProxyService>(),
        service::<store_service::RestrictedStoreService>(),
        service::<store_service::StoreService>(),
    ]
}
