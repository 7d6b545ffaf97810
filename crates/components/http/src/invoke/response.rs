//! The settings that say what becomes of a response, and the attributes that it gives.

use std::num::NonZeroU32;

use hyper::{Version, ext::ReasonPhrase, header::CONTENT_TYPE, http::response::Parts};
use millrace_api::prelude::*;
use url::Url;

use super::connector::ServerSubject;
use crate::{headers, spelling::Spellings};

#[derive(Properties)]
pub struct ResponseSettings {
    /// Puts the body in this attribute of the request's FlowFile, and makes no FlowFile for `Response`.
    #[property("Response Body Attribute Name")]
    pub body_attribute: Option<Expr>,

    /// How many bytes of the body that attribute takes.
    #[property("Response Body Attribute Size", default = "256", when("Response Body Attribute Name"))]
    pub attribute_size: NonZeroU32,

    /// Leaves the body out of both content and attributes.
    #[property("Response Body Ignored", default = "false")]
    pub ignores_body: bool,

    /// Makes a FlowFile for `Response` whatever the status.
    #[property("Response Generation Required", default = "false")]
    pub always_responds: bool,

    /// The `filename` of the response's FlowFile.
    #[property("Response FlowFile Naming Strategy", default = "RANDOM")]
    naming: Naming,

    /// Also gives the response's headers to the request's FlowFile.
    #[property("Response Header Request Attributes Enabled", default = "false")]
    pub informs_request: bool,

    /// Goes before the names of those attributes.
    #[property(
        "Response Header Request Attributes Prefix",
        when("Response Header Request Attributes Enabled", "true")
    )]
    pub header_prefix: Option<Expr>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Naming {
    /// The request's, or a new one.
    #[choice("RANDOM")]
    Unchanged,
    /// For a GET, the last part of the URL's path.
    #[choice("URL_PATH")]
    UrlPath,
}

impl ResponseSettings {
    pub fn filename(&self, url: &Url) -> Option<String> {
        let name = url.path().trim_end_matches('/').rsplit('/').next()?;
        (self.naming == Naming::UrlPath && !name.is_empty()).then(|| name.to_owned())
    }
}

pub fn status_message(head: &Parts) -> String {
    // hyper keeps the phrase only where it is not the usual one.
    match head.extensions.get::<ReasonPhrase>() {
        Some(phrase) => headers::text(phrase.as_bytes()).into_owned(),
        None if head.version == Version::HTTP_2 => String::new(),
        None => head.status.canonical_reason().unwrap_or_default().to_owned(),
    }
}

/// The headers under the server's spelling, each with all its values.
pub async fn header_attributes(head: &Parts) -> Vec<(String, String)> {
    let spellings = Spellings::of(head.version, &head.headers, &head.extensions).await;
    let attributes = head.headers.keys().map(|name| {
        let values: Vec<_> = head.headers.get_all(name).iter().map(|value| headers::text(value.as_bytes())).collect();
        (spellings.get(name).to_owned(), values.join(", "))
    });
    attributes.collect()
}

pub fn set_headers(file: &mut FlowFile, head: &Parts, attributes: &[(String, String)], prefix: &str) {
    attributes.iter().for_each(|(name, value)| file.set(&format!("{prefix}{name}"), value));
    if let Some(ServerSubject(subject)) = head.extensions.get() {
        file.set("invokehttp.remote.dn", subject);
    }
}

/// The start of a body as text. A character that the cut has split is left out.
pub fn excerpt(head: &Parts, bytes: &[u8], is_cut: bool) -> Result<String> {
    let content_type = headers::get(&head.headers, CONTENT_TYPE).unwrap_or_default();
    let named = headers::parameter(headers::items(&content_type, ';'), "charset");
    let charset =
        named.and_then(|name| Charset::for_name(&name).ok()).map_or_else(|| Charset::for_name("UTF-8"), Ok)?;
    let mut ends = (0..=bytes.len()).rev().take(if is_cut { 4 } else { 1 });
    Ok(ends.find_map(|end| charset.decode(&bytes[..end]).ok()).unwrap_or_else(|| headers::text(bytes)).into_owned())
}
