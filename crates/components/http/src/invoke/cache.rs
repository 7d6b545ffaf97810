//! Responses that are kept in memory, by the rules of RFC 9111 for a private cache.

use std::{collections::HashMap, sync::Arc, time::SystemTime};

use http_cache_semantics::{AfterResponse, BeforeRequest, CacheOptions, CachePolicy};
use hyper::{
    HeaderMap, Method, Response, Uri,
    body::Bytes,
    header::HeaderValue,
    http::{request, response},
};
use parking_lot::Mutex;

use super::{download::Download, fault::Fault};

/// About what an entry takes beside its body.
const OVERHEAD: usize = 2048;

#[derive(Default)]
pub struct Cache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// Each with the number of its latest use.
    by_uri: HashMap<Uri, (u64, Arc<Entry>)>,
    uses: u64,
    size: usize,
}

pub struct Entry {
    policy: CachePolicy,
    /// Only a request with the same credentials may see it.
    credentials: Vec<HeaderValue>,
    head: response::Parts,
    body: Bytes,
}

pub enum Lookup {
    Fresh(Response<Download>),
    /// The request has been made conditional.
    Stale(Arc<Entry>),
    Missing,
}

impl Cache {
    pub fn look_up(&self, request: &mut request::Parts) -> Lookup {
        if request.method != Method::GET {
            if !request.method.is_safe() {
                self.0.lock().remove(&request.uri);
            }
            return Lookup::Missing;
        }
        let entry = self.0.lock().get(&request.uri);
        let Some(entry) = entry.filter(|entry| entry.credentials == credentials(request)) else {
            return Lookup::Missing;
        };
        match entry.policy.before_request(request, SystemTime::now()) {
            BeforeRequest::Fresh(_) => Lookup::Fresh(entry.response()),
            BeforeRequest::Stale { request: conditional, matches: true } => {
                request.headers = conditional.headers;
                Lookup::Stale(entry)
            }
            BeforeRequest::Stale { .. } => Lookup::Missing,
        }
    }

    /// Keeps the response if it may, and puts the stale one in the place of "not modified".
    pub async fn absorb(
        &self,
        request: &request::Parts,
        stale: Option<Arc<Entry>>,
        mut response: Response<Download>,
        limit: usize,
    ) -> Result<Response<Download>, Fault> {
        let (now, credentials) = (SystemTime::now(), credentials(request));
        if let Some(stale) = stale
            && let AfterResponse::NotModified(policy, _) = stale.policy.after_response(request, &response, now)
        {
            let mut entry = Entry { policy, credentials, head: stale.head.clone(), body: stale.body.clone() };
            entry.refresh(response.headers());
            let response = entry.response();
            self.0.lock().insert(&request.uri, entry, limit);
            return Ok(response);
        }
        let options = CacheOptions { shared: false, ..CacheOptions::default() };
        let policy = CachePolicy::new_options(request, &response, now, options);
        if request.method == Method::GET
            && policy.is_storable()
            && let Some(body) = response.body_mut().buffer(limit).await?
        {
            let (head, download) = response.into_parts();
            self.0.lock().insert(&request.uri, Entry { policy, credentials, head: head.clone(), body }, limit);
            response = Response::from_parts(head, download);
        }
        Ok(response)
    }
}

fn credentials(request: &request::Parts) -> Vec<HeaderValue> {
    request.headers.values().filter(|value| value.is_sensitive()).cloned().collect()
}

impl Entry {
    fn response(&self) -> Response<Download> {
        Response::from_parts(self.head.clone(), Download::cached(self.body.clone()))
    }

    /// Takes the headers of "not modified", apart from those that describe a body.
    fn refresh(&mut self, headers: &HeaderMap) {
        let newer = headers.iter().filter(|(name, _)| !name.as_str().starts_with("content-"));
        self.head.headers.extend(newer.map(|(name, value)| (name.clone(), value.clone())).collect::<HeaderMap>());
    }

    fn size(&self) -> usize {
        self.body.len() + OVERHEAD
    }
}

impl Entries {
    fn get(&mut self, uri: &Uri) -> Option<Arc<Entry>> {
        let (used, entry) = self.by_uri.get_mut(uri)?;
        self.uses += 1;
        *used = self.uses;
        Some(entry.clone())
    }

    fn remove(&mut self, uri: &Uri) {
        self.size -= self.by_uri.remove(uri).map_or(0, |(_, entry)| entry.size());
    }

    fn insert(&mut self, uri: &Uri, entry: Entry, limit: usize) {
        self.remove(uri);
        if entry.size() > limit {
            return;
        }
        if self.size + entry.size() > limit {
            // Freeing a quarter at once keeps the sorting rare.
            self.shrink_to((limit - entry.size()).min(limit - limit / 4));
        }
        (self.uses, self.size) = (self.uses + 1, self.size + entry.size());
        self.by_uri.insert(uri.clone(), (self.uses, Arc::new(entry)));
    }

    fn shrink_to(&mut self, size: usize) {
        let mut by_use: Vec<_> = self.by_uri.iter().map(|(uri, (used, _))| (*used, uri.clone())).collect();
        by_use.sort_unstable_by_key(|(used, _)| *used);
        for (_, uri) in by_use {
            if self.size > size {
                self.remove(&uri);
            }
        }
    }
}
