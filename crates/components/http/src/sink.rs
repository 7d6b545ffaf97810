//! Turns a body that arrives in pieces into content, unzipping it on the way.

use std::io::{self, Write};

use flate2::write::MultiGzDecoder;
use millrace_api::{Content, ContentWriter, Context, DataSize, Handle, Result};

/// Bodies up to this size stay in memory. Larger ones are stored in steps of about this size.
const STEP: usize = 256 * 1024;

/// A whole body that is in no transaction yet.
pub enum Body {
    Small(Vec<u8>),
    Written(Box<ContentWriter>),
}

impl Body {
    pub fn into_content(self, cx: &mut Context) -> Result<Content> {
        match self {
            Self::Small(bytes) => cx.content(bytes),
            Self::Written(mut writer) => cx.finish(&mut writer),
        }
    }
}

/// Why a body was not taken.
#[derive(Debug)]
pub enum SinkError {
    TooLarge(DataSize),
    NotGzip(io::Error),
    Store(io::Error),
}

impl std::fmt::Display for SinkError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::TooLarge(limit) => write!(f, "the body is larger than {limit}"),
            Self::NotGzip(error) => write!(f, "the body is not valid gzip: {error}"),
            Self::Store(error) => write!(f, "the body could not be stored: {error}"),
        }
    }
}

impl std::error::Error for SinkError {}

pub struct Sink<'a> {
    handle: &'a Handle,
    gzipped: bool,
    limit: u64,
    received: u64,
    pending: Vec<u8>,
    stage: Option<Box<Stage>>,
}

impl<'a> Sink<'a> {
    /// The limit holds both before and after unzipping.
    pub fn new(handle: &'a Handle, gzipped: bool, limit: u64) -> Self {
        Self { handle, gzipped, limit, received: 0, pending: Vec::new(), stage: None }
    }

    pub async fn push(&mut self, piece: &[u8]) -> Result<(), SinkError> {
        self.received += piece.len() as u64;
        if self.received > self.limit {
            return Err(SinkError::TooLarge(DataSize(self.limit)));
        }
        self.pending.extend_from_slice(piece);
        if self.pending.len() > STEP {
            self.stage = Some(self.store(false).await?);
        }
        Ok(())
    }

    pub async fn finish(mut self) -> Result<Body, SinkError> {
        if self.stage.is_none() && (!self.gzipped || self.pending.is_empty()) {
            return Ok(Body::Small(self.pending));
        }
        let bounded = match *self.store(true).await? {
            Stage::Plain(bounded) => bounded,
            Stage::Gzip(decoder) => decoder.finish().map_err(classify)?,
        };
        Ok(Body::Written(bounded.writer))
    }

    /// Unzipping and the disk would hold up other connections, so they get a thread.
    async fn store(&mut self, is_last: bool) -> Result<Box<Stage>, SinkError> {
        let mut stage = self.stage.take().unwrap_or_else(|| {
            let bounded = Bounded { writer: Box::new(self.handle.writer()), limit: self.limit };
            Box::new(if self.gzipped {
                Stage::Gzip(MultiGzDecoder::new(bounded).into())
            } else {
                Stage::Plain(bounded)
            })
        });
        let mut pending = std::mem::take(&mut self.pending);
        let work = tokio::task::spawn_blocking(move || {
            match &mut *stage {
                Stage::Plain(bounded) => bounded.write_all(&pending)?,
                Stage::Gzip(decoder) if is_last => decoder.write_all(&pending).and_then(|()| decoder.try_finish())?,
                Stage::Gzip(decoder) => decoder.write_all(&pending)?,
            }
            pending.clear();
            Ok((stage, pending))
        });
        (stage, self.pending) = work.await.map_err(|error| SinkError::Store(error.into()))?.map_err(classify)?;
        Ok(stage)
    }
}

/// An error that [`Bounded`] did not make is the decoder's.
fn classify(error: io::Error) -> SinkError {
    error.downcast().unwrap_or_else(SinkError::NotGzip)
}

enum Stage {
    Plain(Bounded),
    Gzip(Box<MultiGzDecoder<Bounded>>),
}

struct Bounded {
    writer: Box<ContentWriter>,
    limit: u64,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.writer.len() + bytes.len() as u64 > self.limit {
            return Err(io::Error::other(SinkError::TooLarge(DataSize(self.limit))));
        }
        self.writer.write(bytes).map_err(|error| io::Error::other(SinkError::Store(error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
