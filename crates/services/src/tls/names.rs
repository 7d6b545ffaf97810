//! The names in a certificate, spelled as Java spells them, since flows match them with patterns.

use millrace_api::{ErrorContext, Result};
use x509_parser::{
    asn1_rs::{Any, BmpString, Tag, ToDer},
    parse_x509_certificate,
    x509::X509Name,
};

const KEYWORDS: [(&str, &str); 9] = [
    ("2.5.4.3", "CN"),
    ("2.5.4.6", "C"),
    ("2.5.4.7", "L"),
    ("2.5.4.8", "ST"),
    ("2.5.4.9", "STREET"),
    ("2.5.4.10", "O"),
    ("2.5.4.11", "OU"),
    ("0.9.2342.19200300.100.1.1", "UID"),
    ("0.9.2342.19200300.100.1.25", "DC"),
];

pub struct CertificateNames {
    pub subject: DistinguishedName,
    pub issuer: DistinguishedName,
}

impl CertificateNames {
    pub fn read(der: &[u8]) -> Result<Self> {
        let (_, certificate) = parse_x509_certificate(der).context("the certificate cannot be read")?;
        Ok(Self { subject: certificate.subject().into(), issuer: certificate.issuer().into() })
    }
}

/// Its levels, the most specific first.
pub struct DistinguishedName(Vec<Vec<Field>>);

struct Field {
    oid: String,
    text: Option<String>,
    /// `#` and the encoded value in hexadecimal.
    encoded: String,
}

impl From<&X509Name<'_>> for DistinguishedName {
    fn from(name: &X509Name<'_>) -> Self {
        let mut levels: Vec<Vec<_>> = (name.iter())
            .map(|level| level.iter().map(|field| Field::new(field.attr_type().to_id_string(), field.attr_value())))
            .map(Iterator::collect)
            .collect();
        levels.reverse();
        Self(levels)
    }
}

impl DistinguishedName {
    /// As in `CN=a, O="b, c"`.
    pub fn rfc1779(&self) -> String {
        self.join(", ", " + ", |field| {
            let value = field.text.as_deref().map_or_else(|| field.encoded.clone(), quote);
            match field.keyword() {
                Some(keyword) => format!("{keyword}={value}"),
                None => format!("OID.{}={value}", field.oid),
            }
        })
    }

    /// As in `CN=a,O=b\, c`.
    pub fn rfc2253(&self) -> String {
        self.join(",", "+", |field| match (field.keyword(), &field.text) {
            (Some(keyword), Some(text)) => format!("{keyword}={}", escape(text)),
            (keyword, _) => format!("{}={}", keyword.unwrap_or(&field.oid), field.encoded),
        })
    }

    fn join(&self, between_levels: &str, within_level: &str, spell: impl Fn(&Field) -> String) -> String {
        let levels = self.0.iter().map(|level| level.iter().map(&spell).collect::<Vec<_>>().join(within_level));
        levels.collect::<Vec<_>>().join(between_levels)
    }
}

impl Field {
    fn new(oid: String, value: &Any<'_>) -> Self {
        let text = match value.tag() {
            Tag::Utf8String | Tag::PrintableString | Tag::Ia5String => String::from_utf8(value.data.to_vec()).ok(),
            Tag::TeletexString => Some(value.data.iter().copied().map(char::from).collect()),
            Tag::BmpString => BmpString::try_from(value).ok().map(|text| text.string()),
            _ => None,
        };
        Self { oid, text, encoded: format!("#{}", hex::encode(value.to_der_vec().unwrap_or_default())) }
    }

    fn keyword(&self) -> Option<&str> {
        KEYWORDS.iter().find(|(oid, _)| *oid == self.oid).map(|(_, keyword)| *keyword)
    }
}

fn quote(text: &str) -> String {
    let is_plain = !text.contains([',', '+', '=', '\n', '<', '>', '#', ';', '\\', '"'])
        && !text.contains("  ")
        && text.trim_matches(' ') == text;
    if is_plain { text.to_owned() } else { format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")) }
}

fn escape(text: &str) -> String {
    let inner = text.len() - text.trim_start_matches(' ').len()..text.trim_end_matches(' ').len();
    let mut escaped = String::new();
    for (index, character) in text.char_indices() {
        if ",=+<>#;\"\\".contains(character) || !inner.contains(&index) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
