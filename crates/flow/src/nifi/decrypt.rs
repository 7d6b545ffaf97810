//! Reads an installation's `enc{...}` values. The file does not name the algorithm, so each is tried in turn.

use std::cell::OnceCell;
use std::num::NonZeroU32;

use aes_gcm::AesGcm;
use aes_gcm::aead::consts::U16;
use aes_gcm::aead::{Aead, KeyInit};
use aes_gcm::aes::{Aes128, Aes256};
use argon2::{Algorithm, Argon2, Params, Version};
use aws_lc_rs::cipher::{AES_256, DecryptionContext, PaddedBlockDecryptingKey, UnboundCipherKey};
use aws_lc_rs::pbkdf2;
use md5::{Digest, Md5};

const SALT: &[u8] = b"NiFi Static Salt";
const PBKDF2_ROUNDS: NonZeroU32 = NonZeroU32::new(160_000).expect("it is not zero");
/// What NiFi before 1.14 used when its key was blank.
const OLD_DEFAULT_KEY: &str = "nififtw!";

/// Keys are slow to derive by design, so each is derived once, and only if needed.
pub(super) struct Decryptor<'k> {
    password: Option<&'k [u8]>,
    pbkdf2: OnceCell<[u8; 32]>,
    argon2_256: OnceCell<Option<[u8; 32]>>,
    argon2_128: OnceCell<Option<[u8; 16]>>,
}

impl<'k> Decryptor<'k> {
    pub fn new(key: Option<&'k str>) -> Self {
        let password = key.map(|key| if key.is_empty() { OLD_DEFAULT_KEY } else { key }.as_bytes());
        Self { password, pbkdf2: OnceCell::new(), argon2_256: OnceCell::new(), argon2_128: OnceCell::new() }
    }

    pub fn decrypt(&self, payload: &[u8]) -> Option<String> {
        let password = self.password?;
        // The prefix is the nonce for GCM, and the salt for the legacy scheme.
        let (prefix, sealed) = payload.split_first_chunk::<16>()?;
        let pbkdf2 = self.pbkdf2.get_or_init(|| pbkdf2_key(password));
        let plain = gcm::<AesGcm<Aes256, U16>>(pbkdf2, prefix, sealed)
            .or_else(|| gcm::<AesGcm<Aes128, U16>>(&pbkdf2[..16], prefix, sealed))
            .or_else(|| {
                let key = self.argon2_256.get_or_init(|| argon2_key(password)).as_ref()?;
                gcm::<AesGcm<Aes256, U16>>(key, prefix, sealed)
            })
            .or_else(|| {
                let key = self.argon2_128.get_or_init(|| argon2_key(password)).as_ref()?;
                gcm::<AesGcm<Aes128, U16>>(key, prefix, sealed)
            })
            .or_else(|| legacy(password, prefix, sealed))?;
        String::from_utf8(plain).ok()
    }
}

fn pbkdf2_key(password: &[u8]) -> [u8; 32] {
    let mut key = [0; 32];
    pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA512, PBKDF2_ROUNDS, SALT, password, &mut key);
    key
}

fn argon2_key<const N: usize>(password: &[u8]) -> Option<[u8; N]> {
    let mut key = [0; N];
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, Params::new(65_536, 5, 8, Some(N)).ok()?);
    argon2.hash_password_into(password, SALT, &mut key).ok().map(|()| key)
}

fn gcm<C: KeyInit + Aead<NonceSize = U16>>(key: &[u8], nonce: &[u8; 16], sealed: &[u8]) -> Option<Vec<u8>> {
    C::new_from_slice(key).ok()?.decrypt(nonce.into(), sealed).ok()
}

/// `PBEWITHMD5AND256BITAES-CBC-OPENSSL`. It has no checksum: only the padding and UTF-8 show a wrong key.
fn legacy(password: &[u8], salt: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
    let next = |previous: &[u8]| -> [u8; 16] { Md5::digest([previous, password, salt].concat()).into() };
    let first = next(&[]);
    let second = next(&first);
    let key = UnboundCipherKey::new(&AES_256, &[first, second].concat()).ok()?;
    let context = DecryptionContext::Iv128(next(&second).into());
    let mut buffer = sealed.to_vec();
    PaddedBlockDecryptingKey::cbc_pkcs7(key).ok()?.decrypt(&mut buffer, context).ok().map(|plain| plain.to_vec())
}
