//! When certificates stop being valid.

use millrace_api::Millis;
use rustls::pki_types::CertificateDer;
use x509_parser::parse_x509_certificate;

use super::DistinguishedName;

/// The earlier one is the lesser.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Expiry {
    pub time: Millis,
    pub subject: String,
}

impl Expiry {
    /// Of each certificate that can be read.
    pub fn of_each(certificates: &[CertificateDer<'_>]) -> impl Iterator<Item = Self> {
        certificates.iter().filter_map(|der| {
            let (_, certificate) = parse_x509_certificate(der).ok()?;
            let subject = DistinguishedName::from(certificate.subject()).rfc2253();
            Some(Self { time: certificate.validity().not_after.timestamp() * 1000, subject })
        })
    }
}
