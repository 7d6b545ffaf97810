//! URL and Base64 encoding, digests and name-based UUIDs. Text is taken as UTF-8.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig, general_purpose::STANDARD},
};
use compact_str::CompactString;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sha2::Digest;
use uuid::Uuid;

use super::{Check, Function, Input};
use crate::{
    EvaluationError,
    call::{Call, Required, share},
    error::excerpt,
    text::Text,
    value::{Outcome, Value},
};

/// What HTML forms escape. A space is left here, to become a plus.
const FORM: &AsciiSet = &NON_ALPHANUMERIC.remove(b'*').remove(b'-').remove(b'.').remove(b'_').remove(b' ');
const ALGORITHM: Input = Input::Prepared(|name, _| share(algorithm(name)), Check::Late);
const NAMESPACE: Input = Input::Prepared(|text, _| share(namespace(text)), Check::Late);

pub(super) const FUNCTIONS: &[Function] = &[
    Function::on_text("urlEncode", &[], |text, _| {
        let encoded = utf8_percent_encode(&text, FORM).flat_map(str::chars);
        Value::built(encoded.map(|c| if c == ' ' { '+' } else { c }).collect::<CompactString>())
    }),
    Function::on_text("urlDecode", &[], |text, _| url_decode(&text)),
    Function::on_text("base64Encode", &[], |text, _| Value::built(STANDARD.encode(&*text))),
    Function::on_text("base64Decode", &[], |text, _| base64_decode(&text)),
    Function::on_text("hash", &[ALGORITHM], |text, call| {
        Value::built(call.prepared::<Algorithm>(0).required("the algorithm")?(text.as_bytes()))
    }),
    Function::on_text("UUID3", &[NAMESPACE], |text, call| named_uuid(text, call, Uuid::new_v3)),
    Function::on_text("UUID5", &[NAMESPACE], |text, call| named_uuid(text, call, Uuid::new_v5)),
];

fn url_decode(text: &str) -> Outcome<'static> {
    let is_escape =
        |after: &str| matches!(after.as_bytes(), [a, b, ..] if a.is_ascii_hexdigit() && b.is_ascii_hexdigit());
    if !text.split('%').skip(1).all(is_escape) {
        return Err(EvaluationError::new(format_args!("{} has a % without two hex digits after it", excerpt(text))));
    }
    Value::built(percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy())
}

/// Padding may be left out, but must be right if it is there.
fn base64_decode(text: &str) -> Outcome<'static> {
    const fn engine(padding: DecodePaddingMode) -> GeneralPurpose {
        let config = GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true);
        GeneralPurpose::new(&alphabet::STANDARD, config.with_decode_padding_mode(padding))
    }
    static PADDED: GeneralPurpose = engine(DecodePaddingMode::RequireCanonical);
    static BARE: GeneralPurpose = engine(DecodePaddingMode::RequireNone);
    match (if text.ends_with('=') { &PADDED } else { &BARE }).decode(text) {
        Ok(bytes) => Value::built(String::from_utf8_lossy(&bytes)),
        Err(error) => Err(EvaluationError::new(format_args!("the subject is not Base64: {error}"))),
    }
}

/// Gives a digest in hex.
type Algorithm = fn(&[u8]) -> String;

fn algorithm(name: &str) -> Result<Algorithm, String> {
    fn digest<D: Digest>(bytes: &[u8]) -> String {
        hex::encode(D::digest(bytes))
    }
    Ok(match name.to_ascii_uppercase().as_str() {
        "MD2" => digest::<md2::Md2>,
        "MD5" => digest::<md5::Md5>,
        "SHA" | "SHA-1" | "SHA1" => digest::<sha1::Sha1>,
        "SHA-224" | "SHA224" => digest::<sha2::Sha224>,
        "SHA-256" | "SHA256" => digest::<sha2::Sha256>,
        "SHA-384" | "SHA384" => digest::<sha2::Sha384>,
        "SHA-512" | "SHA512" => digest::<sha2::Sha512>,
        "SHA-512/224" | "SHA512/224" => digest::<sha2::Sha512_224>,
        "SHA-512/256" | "SHA512/256" => digest::<sha2::Sha512_256>,
        "SHA3-224" => digest::<sha3::Sha3_224>,
        "SHA3-256" => digest::<sha3::Sha3_256>,
        "SHA3-384" => digest::<sha3::Sha3_384>,
        "SHA3-512" => digest::<sha3::Sha3_512>,
        _ => return Err(format!("there is no algorithm {}; try MD5, SHA-1, SHA-256 or SHA-512", excerpt(name))),
    })
}

/// Java reads any five groups of hex digits, such as `1-2-3-4-5`.
fn namespace(text: &str) -> Result<Uuid, String> {
    let groups: Option<Vec<_>> = text.split('-').map(|group| u64::from_str_radix(group, 16).ok()).collect();
    match groups.filter(|groups| groups.len() == 5 && text.len() <= uuid::fmt::Hyphenated::LENGTH) {
        Some(groups) => {
            let append = |id: u128, (group, bits): (u64, u32)| id << bits | u128::from(group % (1 << bits));
            Ok(Uuid::from_u128(groups.into_iter().zip([32, 16, 16, 16, 48]).fold(0, append)))
        }
        None => Err(format!("the namespace {} is not a UUID", excerpt(text))),
    }
}

fn named_uuid<'a>(text: Text<'a>, call: Call<'a, '_>, make: fn(&Uuid, &[u8]) -> Uuid) -> Outcome<'a> {
    let namespace = call.prepared::<Uuid>(0)?;
    Value::built(make(namespace.as_deref().unwrap_or(&Uuid::nil()), text.as_bytes()).to_string())
}
