//! PEMEncodedSSLContextProvider.

use std::{path::Path, sync::Arc};

use millrace_api::{ExistingFile, prelude::*};
use millrace_services::{
    Identity, TlsContext, TlsVersions, Trust,
    pem::{certificates, private_key},
};

const BEGIN: &str = "-----BEGIN ";

/// Gives components a TLS identity and trusted certificates, from PEM text or files.
#[derive(Component)]
#[component(
    "PEMEncodedSSLContextProvider",
    nifi = "org.apache.nifi.ssl.PEMEncodedSSLContextProvider",
    tags("tls", "ssl", "certificate", "pem")
)]
pub struct PemProvider {
    /// The versions of TLS to use.
    #[property("TLS Protocol", default = "TLS")]
    versions: TlsVersions,

    /// Where the private key and its certificates are.
    #[property("Private Key Source", default = "PROPERTIES")]
    key: KeySource,

    /// Where the certificates to trust are.
    #[property("Certificate Authorities Source", default = "PROPERTIES")]
    authorities: AuthoritySource,
}

#[derive(Choice)]
enum KeySource {
    /// There is none, which suits most clients.
    #[choice("UNDEFINED")]
    None,
    /// In properties.
    #[choice("PROPERTIES")]
    Text(KeyText),
    /// In files.
    #[choice("FILES")]
    Files(KeyFiles),
}

#[derive(Properties)]
struct KeyText {
    /// An RSA, ECDSA or Ed25519 key, not encrypted.
    #[property("Private Key")]
    key: Secret,

    /// The key's certificate, and then its issuers'.
    #[property("Certificate Chain")]
    chain: String,
}

#[derive(Properties)]
struct KeyFiles {
    /// The file with an RSA, ECDSA or Ed25519 key, not encrypted.
    #[property("Private Key Location", touches = Touch::Path)]
    key: ExistingFile,

    /// The file with the key's certificate, and then its issuers'.
    #[property("Certificate Chain Location", touches = Touch::Path)]
    chain: ExistingFile,
}

#[derive(Choice)]
enum AuthoritySource {
    /// In a property, or the file that it names.
    #[choice("PROPERTIES")]
    Given(Authorities),
    /// The system's own.
    #[choice("SYSTEM")]
    System,
}

#[derive(Properties)]
struct Authorities {
    /// One or more certificates, or the path of a file with them.
    #[property("Certificate Authorities", touches = Touch::Path)]
    text_or_path: String,
}

impl ControllerService for PemProvider {
    type Interface = TlsContext;

    fn check(&self, problems: &mut Problems) {
        self.identity().err().into_iter().chain(self.trust().err()).for_each(|problem| problems.push(problem));
    }

    fn enable(self, _: &Handle) -> Result<Arc<TlsContext>> {
        Ok(Arc::new(TlsContext { identity: self.identity()?, trust: self.trust()?, versions: self.versions }))
    }
}

impl PemProvider {
    fn identity(&self) -> Result<Option<Identity>, Problem> {
        let ((key_property, key), (chain_property, chain)) = match &self.key {
            KeySource::None => return Ok(None),
            KeySource::Text(KeyText { key, chain }) => {
                (("Private Key", private_key(key.expose())), ("Certificate Chain", certificates(chain)))
            }
            KeySource::Files(KeyFiles { key, chain }) => (
                ("Private Key Location", read(key).and_then(|text| private_key(&text))),
                ("Certificate Chain Location", read(chain).and_then(|text| certificates(&text))),
            ),
        };
        let (key, chain) = (key.map_err(blame(key_property))?, chain.map_err(blame(chain_property))?);
        Identity::new(chain, key).map(Some).map_err(blame(key_property))
    }

    fn trust(&self) -> Result<Trust, Problem> {
        let AuthoritySource::Given(Authorities { text_or_path: value }) = &self.authorities else {
            return Ok(Trust::default());
        };
        let text = if value.contains(BEGIN) { Ok(value.clone()) } else { read(Path::new(value.trim())) };
        text.and_then(|text| Trust::only(certificates(&text)?)).map_err(blame("Certificate Authorities"))
    }
}

fn blame(property: &str) -> impl Fn(Error) -> Problem {
    move |error| Problem::new(error).of(property)
}

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("'{}' cannot be read as text", path.display()))
}
