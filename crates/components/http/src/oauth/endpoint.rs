//! Requests to a token endpoint (RFC 6749).

use hyper::header::HeaderValue;
use millrace_api::prelude::*;
use serde_json::Value as Json;
use url::{Url, form_urlencoded};

use crate::{invoke::connector::Connector, poster::Poster};

pub struct Endpoint {
    poster: Poster,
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
        Ok(Self { poster: Poster::new(url, connector, "application/x-www-form-urlencoded", login)?, fields })
    }

    pub async fn request(&self, grant_type: &str, proof: &[(&str, &str)]) -> Result<Grant> {
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", grant_type)
            .extend_pairs(proof)
            .extend_pairs(&self.fields)
            .finish();
        self.post(form).await.with_context(|| format!("no OAuth2 token came from {}", self.poster.host()))
    }

    async fn post(&self, form: String) -> Result<Grant> {
        let (status, body) = self.poster.post(form).await?;
        let answer: Json = serde_json::from_slice(&body).unwrap_or_default();
        let text = |name: &str| answer[name].as_str().filter(|text| !text.is_empty());
        let Some(access) = text("access_token").filter(|_| status.is_success()) else {
            // The rest of the answer may repeat a secret.
            let code = text("error").unwrap_or("no 'access_token' in JSON");
            bail!("it answered {status}, with {code:.100}");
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
