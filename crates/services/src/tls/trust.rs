//! Checking a peer's certificate. As in Java, one that is itself in the truststore needs no issuer.

use std::sync::{Arc, LazyLock};

use millrace_api::{ErrorContext, Result, bail};
use rustls::{
    DigitallySignedStruct, DistinguishedName, Error, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{verify_tls12_signature, verify_tls13_signature},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::{
        ParsedCertificate, WebPkiClientVerifier,
        danger::{ClientCertVerified, ClientCertVerifier},
    },
};

use super::{Expiry, PROVIDER};

static SYSTEM_ROOTS: LazyLock<Arc<RootCertStore>> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    Arc::new(roots)
});

/// The certificates that vouch for peers. The default is the system's.
#[derive(Clone, Debug, Default)]
pub struct Trust {
    roots: Option<Arc<RootCertStore>>,
    certificates: Arc<[CertificateDer<'static>]>,
}

impl Trust {
    pub fn only(certificates: Vec<CertificateDer<'static>>) -> Result<Self> {
        if certificates.is_empty() {
            bail!("it holds no certificate to trust");
        }
        let mut roots = RootCertStore::empty();
        for (certificate, number) in certificates.iter().zip(1..) {
            roots.add(certificate.clone()).with_context(|| format!("certificate {number} cannot be read"))?;
        }
        Ok(Self { roots: Some(Arc::new(roots)), certificates: certificates.into() })
    }

    pub(super) fn expiry(&self) -> Option<Expiry> {
        Expiry::of_each(&self.certificates).max()
    }

    pub(super) fn is_system(&self) -> bool {
        self.roots.is_none()
    }

    pub(super) fn client_verifier(&self, required: bool) -> Result<Arc<dyn ClientCertVerifier>> {
        let by_issuer = WebPkiClientVerifier::builder_with_provider(self.roots().clone(), PROVIDER.clone()).build()?;
        Ok(Arc::new(Clients { trust: self.clone(), by_issuer, required }))
    }

    fn roots(&self) -> &Arc<RootCertStore> {
        self.roots.as_ref().unwrap_or_else(|| &SYSTEM_ROOTS)
    }

    fn holds(&self, certificate: &CertificateDer<'_>) -> bool {
        self.certificates.iter().any(|trusted| trusted == certificate)
    }
}

/// The part of a verifier that checks that the peer has its certificate's key.
macro_rules! signature_checks {
    () => {
        signature_checks!(verify_tls12_signature, verify_tls13_signature);

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            PROVIDER.signature_verification_algorithms.supported_schemes()
        }
    };
    ($($verify:ident),+) => {
        $(fn $verify(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            $verify(message, certificate, signature, &PROVIDER.signature_verification_algorithms)
        })+
    };
}

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let parsed = ParsedCertificate::try_from(certificate)?;
        if !self.holds(certificate) {
            let algorithms = PROVIDER.signature_verification_algorithms.all;
            verify_server_cert_signed_by_trust_anchor(&parsed, self.roots(), intermediates, now, algorithms)?;
        }
        verify_server_name(&parsed, name)?;
        Ok(ServerCertVerified::assertion())
    }

    signature_checks!();
}

#[derive(Debug)]
struct Clients {
    trust: Trust,
    by_issuer: Arc<dyn ClientCertVerifier>,
    required: bool,
}

impl ClientCertVerifier for Clients {
    fn client_auth_mandatory(&self) -> bool {
        self.required
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        self.by_issuer.root_hint_subjects()
    }

    fn verify_client_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        if self.trust.holds(certificate) {
            return Ok(ClientCertVerified::assertion());
        }
        self.by_issuer.verify_client_cert(certificate, intermediates, now)
    }

    signature_checks!();
}
