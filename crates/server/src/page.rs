//! The front end's files. They hold no data, so they need no login.

use std::io::Read;

use axum::{
    Extension,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri, header},
    response::{Html, IntoResponse, Redirect, Response},
};
use flate2::read::GzDecoder;

use crate::{App, Error, Result, guard::Site};

/// Stands in `index.html` for the value that lets the page's own styles in.
const NONCE: &str = "MILLRACE_NONCE";

pub async fn serve(
    State(app): State<App>,
    Extension(site): Extension<Site>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response> {
    let path = uri.path().trim_start_matches('/');
    if method != Method::GET && method != Method::HEAD {
        return Err(Error::new(StatusCode::NOT_FOUND, "The API is under /nifi-api."));
    }
    let name = if path.is_empty() { "index.html" } else { path };
    match app.own.config.files.iter().find(|(known, _)| *known == name) {
        Some((_, compressed)) if name == "index.html" => index(compressed),
        Some((_, compressed)) => asset(name, compressed, &headers),
        None if name.starts_with("assets/") || name.contains('.') => Err(Error::not_found("There is no such file.")),
        // The page's addresses are relative, so it works only from the top.
        None => Ok(Redirect::temporary(&format!("{}/", site.url)).into_response()),
    }
}

fn index(compressed: &[u8]) -> Result<Response> {
    let nonce = uuid::Uuid::new_v4().simple().to_string();
    let policy = format!(
        "default-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; object-src 'none'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let page = String::from_utf8_lossy(&decompress(compressed)?).replace(NONCE, &nonce);
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

/// Its name has a hash of its content, so it is cached for good.
fn asset(name: &str, compressed: &'static [u8], request: &HeaderMap) -> Result<Response> {
    let headers = [
        (header::CONTENT_TYPE, mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream")),
        (header::CACHE_CONTROL, "public, max-age=31536000, immutable"),
        (header::VARY, "accept-encoding"),
    ];
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|codings| codings.to_str().ok());
    Ok(if accepted.is_some_and(|codings| codings.contains("gzip")) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], compressed).into_response()
    } else {
        (headers, decompress(compressed)?).into_response()
    })
}

fn decompress(compressed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    GzDecoder::new(compressed).read_to_end(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}
