//! A response's body, from the connection or the cache.

use std::{io::Read, time::Duration};

use flate2::read::MultiGzDecoder;
use http_body_util::BodyExt;
use hyper::body::{Bytes, Incoming};
use millrace_api::Handle;

use super::fault::Fault;
use crate::sink::{Body, Sink};

/// Room for gzip's header and for blocks that do not shrink.
const GZIP_SLACK: usize = 64 * 1024;

#[derive(Default)]
pub struct Download {
    buffered: Bytes,
    rest: Option<Incoming>,
    patience: Duration,
    /// It is to be unzipped.
    pub gzipped: bool,
}

impl Download {
    pub fn live(body: Incoming, patience: Duration) -> Self {
        Self { rest: Some(body), patience, ..Self::default() }
    }

    pub fn cached(buffered: Bytes) -> Self {
        Self { buffered, ..Self::default() }
    }

    /// Reads ahead by about `limit` bytes, and returns the body as it was sent if that is all of it.
    pub async fn buffer(&mut self, limit: usize) -> Result<Option<Bytes>, Fault> {
        let mut buffered = Vec::from(std::mem::take(&mut self.buffered));
        while buffered.len() <= limit
            && let Some(piece) = self.receive().await?
        {
            buffered.extend_from_slice(&piece);
        }
        self.buffered = buffered.into();
        Ok(self.rest.is_none().then(|| self.buffered.clone()))
    }

    /// Up to `limit` bytes from the start, which stay to be read.
    pub async fn beginning(&mut self, limit: usize) -> Result<Vec<u8>, Fault> {
        self.buffer(if self.gzipped { limit + limit / 8 + GZIP_SLACK } else { limit }).await?;
        if !self.gzipped || self.buffered.is_empty() {
            return Ok(self.buffered[..limit.min(self.buffered.len())].to_vec());
        }
        let mut bytes = Vec::new();
        MultiGzDecoder::new(&self.buffered[..]).take(limit as u64).read_to_end(&mut bytes).map_err(Fault::io)?;
        Ok(bytes)
    }

    pub async fn store(mut self, handle: &Handle) -> Result<Body, Fault> {
        let mut sink = Sink::new(handle, self.gzipped, u64::MAX);
        sink.push(&self.buffered).await?;
        while let Some(piece) = self.receive().await? {
            sink.push(&piece).await?;
        }
        Ok(sink.finish().await?)
    }

    async fn receive(&mut self) -> Result<Option<Bytes>, Fault> {
        let Some(rest) = &mut self.rest else { return Ok(None) };
        let frame = tokio::time::timeout(self.patience, rest.frame()).await;
        let frame = frame.map_err(|_| Fault::timeout("Read timed out"))?.transpose().map_err(Fault::within)?;
        if frame.is_none() {
            self.rest = None;
        }
        Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
    }
}
