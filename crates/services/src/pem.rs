//! Keys and certificates in PEM form.

use millrace_api::prelude::*;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};

/// Pasted text is often indented, and a file from Windows may start with a byte-order mark.
fn tidy(text: &str) -> Vec<u8> {
    text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()).collect::<Vec<_>>().join("\n").into_bytes()
}

pub fn private_key(text: &str) -> Result<PrivateKeyDer<'static>> {
    if text.contains("ENCRYPTED PRIVATE KEY") || text.contains("Proc-Type:") {
        bail!("the key is encrypted; decrypt it with `openssl pkey`");
    }
    // The parser's own message may quote the key.
    PrivateKeyDer::from_pem_slice(&tidy(text)).ok().context("it holds no private key in PEM form")
}

/// At least one.
pub fn certificates(text: &str) -> Result<Vec<CertificateDer<'static>>> {
    let found: Vec<_> =
        CertificateDer::pem_slice_iter(&tidy(text)).collect::<Result<_, _>>().context("it is not PEM")?;
    if found.is_empty() {
        bail!("it holds no certificate in PEM form");
    }
    Ok(found)
}
