//! Basic (RFC 7617) and Digest (RFC 7616) authentication.

use base64::{Engine, prelude::BASE64_STANDARD};
use hyper::{
    HeaderMap, Method,
    header::{HeaderValue, WWW_AUTHENTICATE},
};
use md5::Md5;
use sha2::{Digest as _, Sha256, Sha512_256};
use url::{Origin, Position, Url};

use crate::headers;

/// In ISO 8859-1, as NiFi sends it, or in UTF-8 if that cannot spell it.
pub fn basic(user: &str, password: &str) -> Option<HeaderValue> {
    let login = format!("{user}:{password}");
    let latin: Result<Vec<u8>, _> = login.chars().map(u8::try_from).collect();
    secret(format!("Basic {}", BASE64_STANDARD.encode(latin.unwrap_or_else(|_| login.into_bytes()))))
}

pub fn secret(value: String) -> Option<HeaderValue> {
    let mut value = HeaderValue::try_from(value).ok()?;
    value.set_sensitive(true);
    Some(value)
}

/// A login, and the server's latest challenge, which later requests answer without being asked.
pub struct Digest {
    user: String,
    password: String,
    challenge: Option<(Origin, Challenge)>,
}

struct Challenge {
    realm: String,
    nonce: String,
    opaque: Option<String>,
    algorithm: String,
    hash: fn(String) -> String,
    /// Whether it asks for the `auth` quality of protection. The oldest servers name none.
    is_counted: bool,
    uses: u32,
}

impl Digest {
    pub fn new(user: &str, password: &str) -> Self {
        Self { user: user.to_owned(), password: password.to_owned(), challenge: None }
    }

    /// Takes the first challenge that can be answered, and says whether there was one.
    pub fn accept(&mut self, url: &Url, response: &HeaderMap) -> bool {
        let values: Vec<_> =
            response.get_all(WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok()).collect();
        // Commas separate both challenges and their parameters. A challenge begins with a word that has no `=`.
        let mut challenges: Vec<(&str, Vec<&str>)> = Vec::new();
        for item in values.iter().flat_map(|value| headers::items(value, ',')) {
            let (word, rest) = item.split_once(' ').unwrap_or((item, ""));
            match challenges.last_mut() {
                Some((_, parameters)) if word.contains('=') || rest.starts_with('=') => parameters.push(item),
                _ => challenges.push((word, vec![rest])),
            }
        }
        let mut digests = challenges.iter().filter(|(scheme, _)| scheme.eq_ignore_ascii_case("digest"));
        self.challenge = digests.find_map(|(_, parameters)| Some((url.origin(), Challenge::parse(parameters)?)));
        self.challenge.is_some()
    }

    pub fn answer(&mut self, method: &Method, url: &Url) -> Option<HeaderValue> {
        let (_, challenge) = self.challenge.as_mut().filter(|(origin, _)| *origin == url.origin())?;
        let (uri, client_nonce) = (&url[Position::BeforePath..Position::AfterQuery], uuid::Uuid::new_v4().simple());
        secret(challenge.answer(&self.user, &self.password, method, uri, &client_nonce.to_string()))
    }
}

impl Challenge {
    fn parse(parameters: &[&str]) -> Option<Self> {
        let get = |name| headers::parameter(parameters.iter().copied(), name);
        let algorithm = get("algorithm").unwrap_or_else(|| "MD5".to_owned());
        let hash: fn(String) -> String = match algorithm.to_ascii_lowercase().trim_end_matches("-sess") {
            "md5" => |text| hex::encode(Md5::digest(text)),
            "sha-256" => |text| hex::encode(Sha256::digest(text)),
            "sha-512-256" => |text| hex::encode(Sha512_256::digest(text)),
            _ => return None,
        };
        let qualities = get("qop");
        if qualities.as_ref().is_some_and(|list| !headers::items(list, ',').any(|quality| quality == "auth")) {
            return None;
        }
        let (realm, nonce, is_counted) = (get("realm")?, get("nonce")?, qualities.is_some());
        Some(Self { realm, nonce, opaque: get("opaque"), algorithm, hash, is_counted, uses: 0 })
    }

    fn answer(&mut self, user: &str, password: &str, method: &Method, uri: &str, client_nonce: &str) -> String {
        self.uses = self.uses.wrapping_add(1);
        let Self { realm, nonce, algorithm, hash, uses, .. } = &*self;
        let mut login = hash(format!("{user}:{realm}:{password}"));
        if algorithm.to_ascii_lowercase().ends_with("-sess") {
            login = hash(format!("{login}:{nonce}:{client_nonce}"));
        }
        let counter = if self.is_counted { format!("{uses:08x}:{client_nonce}:auth:") } else { String::new() };
        let response = hash(format!("{login}:{nonce}:{counter}{}", hash(format!("{method}:{uri}"))));

        let quoted = [("username", user), ("realm", realm), ("nonce", nonce), ("uri", uri), ("response", &response)];
        let mut fields: Vec<_> = (quoted.into_iter().chain(self.opaque.as_deref().map(|opaque| ("opaque", opaque))))
            .map(|(name, value)| format!("{name}=\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"")))
            .collect();
        fields.push(format!("algorithm={algorithm}"));
        if self.is_counted {
            fields.push(format!("qop=auth, nc={uses:08x}, cnonce=\"{client_nonce}\""));
        }
        format!("Digest {}", fields.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digests_match_the_examples_of_rfc_7616() {
        let url = Url::parse("http://example.org/dir/index.html").unwrap();
        for (algorithm, expected) in [
            ("MD5", "8ca523f5e9506fed4657c9700eebdbec"),
            ("SHA-256", "753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1"),
        ] {
            let offer = format!(
                "Basic realm=\"other\", Digest realm=\"http-auth@example.org\", qop=\"auth, auth-int\", \
                 algorithm={algorithm}, nonce=\"7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v\""
            );
            let mut digest = Digest::new("Mufasa", "Circle of Life");
            assert!(digest.accept(&url, &HeaderMap::from_iter([(WWW_AUTHENTICATE, offer.parse().unwrap())])));
            let (_, mut challenge) = digest.challenge.unwrap();
            let client_nonce = "f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ";
            let answer = challenge.answer("Mufasa", "Circle of Life", &Method::GET, url.path(), client_nonce);
            assert!(answer.contains(&format!("response=\"{expected}\"")), "{answer}");
        }
    }
}
