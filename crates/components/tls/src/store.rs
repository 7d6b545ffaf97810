//! What a keystore or truststore file holds.

use std::path::Path;

use millrace_api::prelude::*;
use millrace_services::{Identity, Trust};
use p12_keystore::{KeyStore, KeyStoreEntry, Pkcs12Archive, Pkcs12ImportPolicy, error::Error as Pkcs12Error};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};

use crate::jks;

const NO_KEY: &str = "it holds no private key";

/// The first private key, with its certificates.
pub fn identity(path: &Path, password: &str, key_password: Option<&str>) -> Result<Identity> {
    let bytes = std::fs::read(path)?;
    let (key, chain) = if jks::is_jks(&bytes) {
        let entries = jks::read(&bytes, Some(password))?;
        let (key, chain) = entries.into_iter().find_map(|entry| Some((entry.key?, entry.chain))).context(NO_KEY)?;
        (key.unlock(key_password.unwrap_or(password))?, chain)
    } else {
        if key_password.is_some_and(|key_password| key_password != password) {
            bail!("in a PKCS12 store, the key's password must be the store's");
        }
        let store = KeyStore::from_pkcs12(&bytes, password, Pkcs12ImportPolicy::Strict).map_err(explain)?;
        let first = store.entries().find_map(|(_, entry)| match entry {
            KeyStoreEntry::PrivateKeyChain(entry) => Some(entry),
            _ => None,
        });
        let entry = first.context(NO_KEY)?;
        (entry.key().as_der().to_vec(), entry.certs().iter().map(certificate).collect())
    };
    Identity::new(chain, PrivatePkcs8KeyDer::from(key).into())
}

/// As in Java, a key's own certificate is trusted, and the rest of its chain is not.
pub fn trust(path: &Path, password: Option<&str>) -> Result<Trust> {
    let bytes = std::fs::read(path)?;
    Trust::only(if jks::is_jks(&bytes) {
        jks::read(&bytes, password)?.into_iter().filter_map(|entry| entry.chain.into_iter().next()).collect()
    } else {
        let archive = Pkcs12Archive::from_pkcs12(&bytes, password.unwrap_or_default()).map_err(explain)?;
        // openssl does not mark certificates as trusted, so in a store without keys they all are.
        let bags =
            archive.certs.iter().filter(|bag| bag.trusted || bag.local_key_id.is_some() || archive.keys.is_empty());
        bags.map(|bag| certificate(&bag.cert)).collect()
    })
}

fn certificate(certificate: &p12_keystore::Certificate) -> CertificateDer<'static> {
    certificate.as_der().to_vec().into()
}

fn explain(error: Pkcs12Error) -> Error {
    match error {
        Pkcs12Error::MacError(_) => Error::new(jks::WRONG_PASSWORD),
        _ => Error::from(error).context("it cannot be read as JKS or PKCS12"),
    }
}
