//! The capitals in header names, which matter because headers become attributes and attributes become headers.
//!
//! hyper keeps them in an extension that only hyper can make or read. So each function here has it serve one request
//! in memory.

use std::convert::Infallible;

use http_body_util::Empty;
use hyper::{
    HeaderMap, Request, Response, Version, body::Bytes, header::HeaderName, http::Extensions, server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;

/// Header names as a peer wrote them.
#[derive(Clone, Default)]
pub struct Spellings(String);

impl Spellings {
    /// The message must have been read with `preserve_header_case`.
    pub async fn of(version: Version, headers: &HeaderMap, extensions: &Extensions) -> Self {
        if version == Version::HTTP_2 {
            return Self::default();
        }
        let mut response = Response::new(Empty::new());
        (*response.headers_mut(), *response.extensions_mut()) = (headers.clone(), extensions.clone());
        let (_, written) = serve(b"HEAD / HTTP/1.1\r\n\r\n", 1, response).await;
        // hyper leaves this one out of an answer to HEAD.
        Self(String::from_utf8_lossy(&written).into_owned() + "Transfer-Encoding:")
    }

    pub fn get<'a>(&'a self, name: &'a HeaderName) -> &'a str {
        let mut written = self.0.lines().filter_map(|line| Some(line.split_once(':')?.0));
        written.find(|written| written.eq_ignore_ascii_case(name.as_str())).unwrap_or(name.as_str())
    }
}

/// The extensions that make a request's headers go out with these capitals. Each name must be a valid one.
pub async fn extensions_for(names: &[String]) -> Extensions {
    let lines: String = names.iter().map(|name| format!("{name}: 0\r\n")).collect();
    serve(format!("HEAD / HTTP/1.1\r\n{lines}\r\n").as_bytes(), names.len() + 1, Response::new(Empty::new())).await.0
}

/// The request's extensions, and the response as it was written.
async fn serve(request: &[u8], most_headers: usize, response: Response<Empty<Bytes>>) -> (Extensions, Vec<u8>) {
    let (seen, response, mut written) = (Mutex::default(), Mutex::new(response), Vec::new());
    let service = service_fn(|request: Request<_>| {
        *seen.lock() = request.into_parts().0.extensions;
        std::future::ready(Ok::<_, Infallible>(std::mem::take(&mut *response.lock())))
    });
    let connection = http1::Builder::new()
        .half_close(true)
        .preserve_header_case(true)
        .auto_date_header(false)
        .max_headers(most_headers)
        .serve_connection(TokioIo::new(tokio::io::join(request, &mut written)), service);
    // After an error, names merely keep their usual capitals.
    connection.await.ok();
    (seen.into_inner(), written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn capitals_survive_both_ways() {
        let names = ["x-oDd", "my.Attr", "ETag", "content-LENGTH"].map(String::from);
        let headers = names.iter().map(|name| (name.parse().unwrap(), "7".parse().unwrap())).collect();
        let spellings = Spellings::of(Version::HTTP_11, &headers, &extensions_for(&names).await).await;
        assert_eq!(headers.keys().map(|name| spellings.get(name)).collect::<Vec<_>>(), names);
    }
}
