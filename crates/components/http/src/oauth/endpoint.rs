//! Requests to a token endpoint (RFC 6749).

use http_body_util::{BodyExt, Full, Limited};
use hyper::{
    HeaderMap, Method, Request, Uri,
    body::Bytes,
    header::{self, HeaderValue},
};
use hyper_util::{client::legacy, rt::TokioExecutor};
use millrace_api::prelude::*;
use serde_json::Value as Json;
use url::{Position, Url, form_urlencoded};

use crate::invoke::connector::Connector;

const TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_ANSWER: usize = 1 << 20;

pub struct Endpoint {
    pool: legacy::Client<Connector, Full<Bytes>>,
    uri: Uri,
    headers: HeaderMap,
    /// Sent with every request.
    fields: Vec<(String, String)>,
}

pub struct Grant {
    pub access: String,
    pub refresh: Option<String>,
    pub life: Option<Duration>,
}

impl Endpoint {
    pub fn new(
        url: &Url,
        connector: Connector,
        login: Option<HeaderValue>,
        fields: Vec<(String, String)>,
    ) -> Result<Self> {
        let headers = [
            (header::CONTENT_TYPE, Some(HeaderValue::from_static("application/x-www-form-urlencoded"))),
            (header::ACCEPT, Some(HeaderValue::from_static("application/json"))),
            (header::AUTHORIZATION, login),
            (header::PROXY_AUTHORIZATION, connector.proxy_authorization().filter(|_| url.scheme() == "http")),
        ];
        Ok(Self {
            // Requests are rare, so a kept connection would mostly be found closed.
            pool: legacy::Client::builder(TokioExecutor::new()).pool_max_idle_per_host(0).build(connector),
            uri: format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery]).parse()?,
            headers: headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
            fields,
        })
    }

    pub async fn request(&self, grant_type: &str, proof: &[(&str, &str)]) -> Result<Grant> {
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", grant_type)
            .extend_pairs(proof)
            .extend_pairs(&self.fields)
            .finish();
        let outcome = tokio::time::timeout(TIMEOUT, self.post(form)).await.ok().context("it did not answer in time");
        outcome.flatten().with_context(|| format!("no OAuth2 token came from {}", self.uri.host().unwrap_or_default()))
    }

    async fn post(&self, form: String) -> Result<Grant> {
        let (mut head, ()) = Request::new(()).into_parts();
        (head.method, head.uri, head.headers) = (Method::POST, self.uri.clone(), self.headers.clone());
        let (head, body) = self.pool.request(Request::from_parts(head, form.into())).await?.into_parts();
        let body = Limited::new(body, LARGEST_ANSWER).collect().await.map_err(Error::new)?.to_bytes();
        let answer: Json = serde_json::from_slice(&body).unwrap_or_default();
        let text = |name: &str| answer[name].as_str().filter(|text| !text.is_empty());
        let Some(access) = text("access_token").filter(|_| head.status.is_success()) else {
            // The rest of the answer may repeat a secret.
            let code = text("error").unwrap_or("no 'access_token' in JSON");
            bail!("it answered {}, with {code:.100}", head.status);
        };
        if !access.bytes().all(|byte| byte.is_ascii_graphic()) {
            bail!("its token has characters that cannot be sent");
        }
        // Some servers give the number as a string.
        let seconds = answer["expires_in"].as_f64().or_else(|| text("expires_in")?.parse().ok());
        Ok(Grant {
            access: access.into(),
            refresh: text("refresh_token").map(str::to_owned),
            life: seconds.map(|seconds| Duration::from_secs(seconds as u64)),
        })
    }
}
