//! The certificate for HTTPS: the operator's, or one that the server makes and keeps.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::Write,
    os::unix::fs::OpenOptionsExt,
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result, anyhow};
use aws_lc_rs::digest::{SHA256, digest};
use millrace_services::{Expiry, pem};
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use rustls::{
    InconsistentKeys, ServerConfig,
    client::verify_server_name,
    crypto::aws_lc_rs::default_provider,
    pki_types::{CertificateDer, ServerName},
    server::ParsedCertificate,
};
use tokio_rustls::TlsAcceptor;

use crate::{Config, guard::machine_name};

pub const CERTIFICATE_FILE: &str = "https-certificate.pem";
const KEY_FILE: &str = "https-key.pem";

struct Identity {
    certificate: CertificateDer<'static>,
    tls: ServerConfig,
}

pub fn supplied(certificate: &Path, key: &Path) -> Result<TlsAcceptor> {
    load(certificate, key).map(|identity| Arc::new(identity.tls).into())
}

/// The first in the file's chain.
pub fn expiry(certificate: &Path) -> Result<Option<Expiry>> {
    Ok(Expiry::of_each(&read(certificate, pem::certificates)?).min())
}

fn load(certificate: &Path, key: &Path) -> Result<Identity> {
    let chain = read(certificate, pem::certificates)?;
    let leaf = chain[0].clone();
    let builder =
        ServerConfig::builder_with_provider(default_provider().into()).with_safe_default_protocol_versions()?;
    let mut tls =
        builder.with_no_client_auth().with_single_cert(chain, read(key, pem::private_key)?).map_err(|error| {
            let (certificate, key) = (certificate.display(), key.display());
            match error {
                rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch) => {
                    anyhow!("{key} is not the key of the first certificate in {certificate}")
                }
                _ => anyhow!("cannot serve HTTPS with {certificate} and {key}: {error}"),
            }
        })?;
    tls.alpn_protocols = vec!["h2".into(), "http/1.1".into()];
    Ok(Identity { certificate: leaf, tls })
}

fn read<T>(path: &Path, parse: fn(&str) -> millrace_api::Result<T>) -> Result<T> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    parse(&text).map_err(|error| anyhow!("{}: {error}", path.display()))
}

/// The kept certificate is used for as long as it names the addresses in the settings, so that trust in it lasts.
pub fn self_signed(folder: &Path, config: &Config) -> Result<TlsAcceptor> {
    let (certificate, key) = (folder.join(CERTIFICATE_FILE), folder.join(KEY_FILE));
    let mut names = BTreeSet::from(["localhost", "127.0.0.1", "::1"].map(str::to_owned));
    names.extend(config.public_url.as_ref().map(|url| url.host().to_owned()));
    names.extend(Some(config.listen.ip()).filter(|ip| !ip.is_unspecified()).map(|ip| ip.to_string()));
    let identity = match load(&certificate, &key) {
        Ok(kept) if names.iter().all(|name| kept.is_for(name)) => kept,
        _ => {
            names.extend(machine_name().filter(|name| ServerName::try_from(*name).is_ok()).map(str::to_owned));
            generate(names, &certificate, &key).with_context(|| format!("cannot write {}", certificate.display()))?;
            load(&certificate, &key)?
        }
    };
    let bytes: Vec<_> =
        digest(&SHA256, &identity.certificate).as_ref().iter().map(|byte| format!("{byte:02X}")).collect();
    tracing::info!(
        "{} is self-signed, so a browser warns of it. Its SHA-256 is {}.",
        certificate.display(),
        bytes.join(":")
    );
    Ok(Arc::new(identity.tls).into())
}

fn generate(names: BTreeSet<String>, certificate: &Path, key: &Path) -> Result<()> {
    let (mut parameters, pair) = (CertificateParams::new(Vec::from_iter(names))?, KeyPair::generate()?);
    parameters.distinguished_name.push(DnType::CommonName, "Millrace");
    parameters.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
    for (path, text, mode) in
        [(key, pair.serialize_pem(), 0o600), (certificate, parameters.self_signed(&pair)?.pem(), 0o644)]
    {
        let mut file = File::options().write(true).create(true).truncate(true).mode(mode).open(path)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
    }
    Ok(())
}

impl Identity {
    fn is_for(&self, name: &str) -> bool {
        let parsed = ParsedCertificate::try_from(&self.certificate).ok().zip(ServerName::try_from(name).ok());
        parsed.is_some_and(|(certificate, name)| verify_server_name(&certificate, &name).is_ok())
    }
}
