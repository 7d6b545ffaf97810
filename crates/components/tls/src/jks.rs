//! Java's JKS format.
//!
//! After a mark, a version and a count come the entries, each a kind, an alias, a time and either one certificate, or
//! a locked key and a chain. The file ends with a SHA-1 digest of the password, a fixed phrase and all before it.

use millrace_api::prelude::*;
use rustls::pki_types::CertificateDer;
use sha1::{Digest, Sha1};
use x509_parser::der_parser::parse_der;

pub const WRONG_PASSWORD: &str = "the password is wrong, or the file is damaged";
const CUT_SHORT: &str = "the file is cut short";
const MARK: [u8; 4] = [0xFE, 0xED, 0xFE, 0xED];
const DIGEST_PHRASE: &[u8] = b"Mighty Aphrodite";
const DIGEST_BYTES: usize = 20;
const KEY_ENTRY: usize = 1;
const CERTIFICATE_ENTRY: usize = 2;

pub struct Entry<'a> {
    pub key: Option<LockedKey<'a>>,
    pub chain: Vec<CertificateDer<'static>>,
}

pub fn is_jks(bytes: &[u8]) -> bool {
    bytes.starts_with(&MARK)
}

/// Without a password the digest is not checked, as in Java.
pub fn read<'a>(bytes: &'a [u8], password: Option<&str>) -> Result<Vec<Entry<'a>>> {
    let (signed, digest) = bytes.split_last_chunk::<DIGEST_BYTES>().context(CUT_SHORT)?;
    if password.is_some_and(|password| hash(password, &[DIGEST_PHRASE, signed]) != *digest) {
        bail!("{WRONG_PASSWORD}");
    }
    let mut input = Input(signed);
    input.take(MARK.len())?;
    let names_types = input.number(4)? > 1;
    (0..input.number(4)?).map(|_| input.entry(names_types)).collect()
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn entry(&mut self, names_types: bool) -> Result<Entry<'a>> {
        let kind = self.number(4)?;
        let (_alias, _time) = (self.sized(2)?, self.take(8)?);
        let (key, certificates) = match kind {
            KEY_ENTRY => (Some(LockedKey(self.sized(4)?)), self.number(4)?),
            CERTIFICATE_ENTRY => (None, 1),
            _ => bail!("it has an entry of the unknown kind {kind}"),
        };
        let chain = (0..certificates).map(|_| {
            if names_types {
                self.sized(2)?;
            }
            Ok(self.sized(4)?.to_vec().into())
        });
        Ok(Entry { key, chain: chain.collect::<Result<_>>()? })
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context(CUT_SHORT)
    }

    fn number(&mut self, width: usize) -> Result<usize> {
        Ok(self.take(width)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    fn sized(&mut self, width: usize) -> Result<&'a [u8]> {
        let count = self.number(width)?;
        self.take(count)
    }
}

/// A PKCS8 envelope around a salt, the key masked by a chain of digests, and a digest of the key.
pub struct LockedKey<'a>(&'a [u8]);

impl LockedKey<'_> {
    pub fn unlock(&self, password: &str) -> Result<Vec<u8>> {
        let (salt, masked, digest) = self.parts().context("its private key is damaged")?;
        let masks = std::iter::successors(Some(hash(password, &[salt])), |mask| Some(hash(password, &[mask])));
        let key: Vec<u8> = masked.iter().zip(masks.flatten()).map(|(byte, mask)| byte ^ mask).collect();
        if hash(password, &[&key]) != digest {
            bail!("the key has another password; set 'Key Password'");
        }
        Ok(key)
    }

    fn parts(&self) -> Option<(&[u8], &[u8], &[u8])> {
        let (_, envelope) = parse_der(self.0).ok()?;
        let (salt, rest) = envelope.as_sequence().ok()?.get(1)?.as_slice().ok()?.split_at_checked(DIGEST_BYTES)?;
        let (masked, digest) = rest.split_last_chunk::<DIGEST_BYTES>()?;
        Some((salt, masked, digest))
    }
}

fn hash(password: &str, parts: &[&[u8]]) -> [u8; DIGEST_BYTES] {
    let password: Vec<u8> = password.encode_utf16().flat_map(u16::to_be_bytes).collect();
    parts.iter().fold(Sha1::new_with_prefix(password), |digest, part| digest.chain_update(part)).finalize().into()
}
