//! Rare, small posts to one address.

use http_body_util::{BodyExt, Full, Limited};
use hyper::{
    HeaderMap, Method, Request, StatusCode, Uri,
    body::Bytes,
    header::{self, HeaderValue},
};
use hyper_util::{client::legacy, rt::TokioExecutor};
use millrace_api::prelude::*;
use url::{Position, Url};

use crate::invoke::connector::Connector;

const TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_ANSWER: usize = 1 << 20;

pub struct Poster {
    pool: legacy::Client<Connector, Full<Bytes>>,
    uri: Uri,
    headers: HeaderMap,
}

impl Poster {
    pub fn new(url: &Url, connector: Connector, media_type: &'static str, login: Option<HeaderValue>) -> Result<Self> {
        let headers = [
            (header::CONTENT_TYPE, Some(HeaderValue::from_static(media_type))),
            (header::ACCEPT, Some(HeaderValue::from_static("application/json"))),
            (header::AUTHORIZATION, login),
            (header::PROXY_AUTHORIZATION, connector.proxy_authorization().filter(|_| url.scheme() == "http")),
        ];
        Ok(Self {
            // Requests are rare, so a kept connection would mostly be found closed.
            pool: legacy::Client::builder(TokioExecutor::new()).pool_max_idle_per_host(0).build(connector),
            uri: format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterQuery]).parse()?,
            headers: headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
        })
    }

    pub fn host(&self) -> &str {
        self.uri.host().unwrap_or_default()
    }

    /// It follows no redirect.
    pub async fn post(&self, body: String) -> Result<(StatusCode, Bytes)> {
        let (mut head, ()) = Request::new(()).into_parts();
        (head.method, head.uri, head.headers) = (Method::POST, self.uri.clone(), self.headers.clone());
        let exchange = async {
            let (head, body) = self.pool.request(Request::from_parts(head, body.into())).await?.into_parts();
            Ok((head.status, Limited::new(body, LARGEST_ANSWER).collect().await.map_err(Error::new)?.to_bytes()))
        };
        tokio::time::timeout(TIMEOUT, exchange).await.ok().context("it did not answer in time")?
    }
}
