//! The TLS services that read Java's keystore and truststore files.

use std::sync::Arc;

use millrace_api::{ExistingFile, prelude::*};
use millrace_services::{Identity, TlsContext, TlsVersions, Trust};

use crate::store;

/// Gives components a TLS identity and trusted certificates, from JKS or PKCS12 files.
#[derive(Component)]
#[component(
    "StandardSSLContextService",
    nifi = "org.apache.nifi.ssl.StandardSSLContextService",
    tags("tls", "ssl", "certificate", "jks", "pkcs12")
)]
pub struct StoreService {
    #[property(flatten)]
    stores: Stores,
}

/// The same as StandardSSLContextService.
#[derive(Component)]
#[component(
    "StandardRestrictedSSLContextService",
    nifi = "org.apache.nifi.ssl.StandardRestrictedSSLContextService",
    tags("tls", "ssl", "certificate", "jks", "pkcs12")
)]
pub struct RestrictedStoreService {
    #[property(flatten)]
    stores: Stores,
}

macro_rules! backed_by_stores {
    ($($service:ty),+) => {
        $(impl ControllerService for $service {
            type Interface = TlsContext;

            fn check(&self, problems: &mut Problems) {
                self.stores.check(problems);
            }

            fn enable(self, _: &Handle) -> Result<Arc<TlsContext>> {
                let stores = self.stores;
                Ok(Arc::new(TlsContext { identity: stores.identity()?, trust: stores.trust()?, versions: stores.versions }))
            }
        })+
    };
}

backed_by_stores!(StoreService, RestrictedStoreService);

#[derive(Properties)]
struct Stores {
    /// The file with the private key and its certificates. Of several keys, the first is used.
    #[property("Keystore Filename", touches = Touch::Path)]
    keystore: Option<Env<ExistingFile>>,

    /// The keystore's password.
    #[property("Keystore Password")]
    keystore_password: Option<Secret>,

    /// The key's password in a JKS file, if it is not the keystore's.
    #[property("Key Password")]
    key_password: Option<Secret>,

    /// The keystore's format. As in Java, `JKS` and `PKCS12` each open both.
    #[property("Keystore Type")]
    keystore_type: Option<StoreType>,

    /// The file with the certificates to trust. Without it, the system's authorities are trusted.
    #[property("Truststore Filename", touches = Touch::Path)]
    truststore: Option<Env<ExistingFile>>,

    /// The truststore's password. A JKS file opens without it.
    #[property("Truststore Password")]
    truststore_password: Option<Secret>,

    /// The truststore's format.
    #[property("Truststore Type")]
    truststore_type: Option<StoreType>,

    /// The versions of TLS to use.
    #[property("TLS Protocol", default = "TLS")]
    versions: TlsVersions,
}

#[derive(Choice, Clone, Copy)]
enum StoreType {
    /// Bouncy Castle's format.
    #[choice("BCFKS", unsupported = "Convert the store to PKCS12 with `keytool -importkeystore`.")]
    Bcfks,
    /// The standard format, often named `.p12` or `.pfx`.
    #[choice("PKCS12")]
    Pkcs12,
    /// Java's own format.
    #[choice("JKS")]
    Jks,
}

impl Stores {
    fn check(&self, problems: &mut Problems) {
        let keystore = [
            ("Keystore Filename", self.keystore.is_some()),
            ("Keystore Password", self.keystore_password.is_some()),
            ("Keystore Type", self.keystore_type.is_some()),
        ];
        let truststore =
            [("Truststore Filename", self.truststore.is_some()), ("Truststore Type", self.truststore_type.is_some())];
        let begun: Vec<_> =
            [&keystore[..], &truststore].into_iter().filter(|group| group.iter().any(|p| p.1)).collect();
        if begun.is_empty() {
            problems.push(Problem::new("it needs a keystore, a truststore or both"));
        }
        for (name, _) in begun.concat().into_iter().filter(|(_, is_set)| !is_set) {
            problems.invalid(name, "it needs a value, as the store's other properties have one");
        }
        for problem in self.identity().err().into_iter().chain(self.trust().err()) {
            problems.push(problem);
        }
    }

    fn identity(&self) -> Result<Option<Identity>, Problem> {
        let (Some(file), Some(password)) = (&self.keystore, &self.keystore_password) else { return Ok(None) };
        let identity = store::identity(file.get(), password.expose(), given(&self.key_password));
        identity.map(Some).map_err(|error| blame("Keystore Filename", file, error))
    }

    fn trust(&self) -> Result<Trust, Problem> {
        let Some(file) = &self.truststore else { return Ok(Trust::default()) };
        store::trust(file.get(), given(&self.truststore_password))
            .map_err(|error| blame("Truststore Filename", file, error))
    }
}

fn given(password: &Option<Secret>) -> Option<&str> {
    password.as_ref().map(|password| password.expose().as_str()).filter(|password| !password.is_empty())
}

fn blame(property: &str, file: &Env<ExistingFile>, error: Error) -> Problem {
    Problem::new(error.context(format_args!("'{}' cannot be used", file.get().display()))).of(property)
}
