//! CryptographicHashContent.

use blake2::{
    Blake2b,
    digest::consts::{U20, U32, U48, U64},
};
use millrace_api::prelude::*;
use sha2::Digest;

/// Computes a digest of the content and stores it in an attribute.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.CryptographicHashContent",
    tags("hash", "checksum", "digest", "sha", "md5"),
    writes("content_<algorithm>" = "The digest in lower-case hexadecimal, for example in `content_SHA-256`.")
)]
pub struct CryptographicHashContent {
    /// Whether a FlowFile without content goes to `failure` instead of being hashed.
    #[property("Fail When Content Empty", default = "false")]
    fail_when_empty: bool,

    /// The digest to compute.
    #[property("Hash Algorithm", default = "SHA-256")]
    algorithm: Algorithm,

    #[state]
    attribute: String,
}

#[derive(Choice, Clone, Copy)]
enum Algorithm {
    /// 128 bits. Anyone can forge a collision.
    #[choice("MD2")]
    Md2,
    /// 128 bits. Anyone can forge a collision.
    #[choice("MD5")]
    Md5,
    /// 160 bits. Collisions can be forged.
    #[choice("SHA-1")]
    Sha1,
    /// SHA-2 with 224 bits.
    #[choice("SHA-224")]
    Sha224,
    /// SHA-2 with 256 bits. Most processors compute it in hardware.
    #[choice("SHA-256")]
    Sha256,
    /// SHA-2 with 384 bits.
    #[choice("SHA-384")]
    Sha384,
    /// SHA-2 with 512 bits.
    #[choice("SHA-512")]
    Sha512,
    /// The variant of SHA-512 that gives 224 bits.
    #[choice("SHA-512/224")]
    Sha512To224,
    /// The variant of SHA-512 that gives 256 bits.
    #[choice("SHA-512/256")]
    Sha512To256,
    /// SHA-3 with 224 bits.
    #[choice("SHA3-224")]
    Keccak224,
    /// SHA-3 with 256 bits.
    #[choice("SHA3-256")]
    Keccak256,
    /// SHA-3 with 384 bits.
    #[choice("SHA3-384")]
    Keccak384,
    /// SHA-3 with 512 bits.
    #[choice("SHA3-512")]
    Keccak512,
    /// BLAKE2b with 160 bits.
    #[choice("BLAKE2-160")]
    Blake160,
    /// BLAKE2b with 256 bits.
    #[choice("BLAKE2-256")]
    Blake256,
    /// BLAKE2b with 384 bits.
    #[choice("BLAKE2-384")]
    Blake384,
    /// BLAKE2b with 512 bits.
    #[choice("BLAKE2-512")]
    Blake512,
}

#[derive(Routes)]
pub enum Route {
    /// FlowFiles with their digest.
    #[route(announces_attributes)]
    Success,
    /// Empty FlowFiles, if they are set to fail.
    #[route(failure)]
    Failure,
}

impl Transform for CryptographicHashContent {
    type Route = Route;

    fn start(&mut self, _: &Handle) -> Result<()> {
        self.attribute = format!("content_{}", self.algorithm.as_str());
        Ok(())
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        if self.fail_when_empty && file.content().is_empty() {
            bail!("the content is empty");
        }
        let store = match self.algorithm {
            Algorithm::Md2 => store_digest::<md2::Md2>,
            Algorithm::Md5 => store_digest::<md5::Md5>,
            Algorithm::Sha1 => store_digest::<sha1::Sha1>,
            Algorithm::Sha224 => store_digest::<sha2::Sha224>,
            Algorithm::Sha256 => store_digest::<sha2::Sha256>,
            Algorithm::Sha384 => store_digest::<sha2::Sha384>,
            Algorithm::Sha512 => store_digest::<sha2::Sha512>,
            Algorithm::Sha512To224 => store_digest::<sha2::Sha512_224>,
            Algorithm::Sha512To256 => store_digest::<sha2::Sha512_256>,
            Algorithm::Keccak224 => store_digest::<sha3::Sha3_224>,
            Algorithm::Keccak256 => store_digest::<sha3::Sha3_256>,
            Algorithm::Keccak384 => store_digest::<sha3::Sha3_384>,
            Algorithm::Keccak512 => store_digest::<sha3::Sha3_512>,
            Algorithm::Blake160 => store_digest::<Blake2b<U20>>,
            Algorithm::Blake256 => store_digest::<Blake2b<U32>>,
            Algorithm::Blake384 => store_digest::<Blake2b<U48>>,
            Algorithm::Blake512 => store_digest::<Blake2b<U64>>,
        };
        store(file, &self.attribute, cx)?;
        Ok(Route::Success)
    }
}

fn store_digest<D: Digest>(file: &mut FlowFile, attribute: &str, cx: &mut Context) -> Result<()> {
    let mut hasher = D::new();
    cx.for_each_piece(file.content(), |piece| {
        hasher.update(piece);
        Ok(())
    })?;
    let digest = hasher.finalize();
    let digits = &mut [0; 128][..2 * digest.len()];
    hex::encode_to_slice(digest, digits)?;
    file.set(attribute, str::from_utf8(digits)?);
    Ok(())
}
