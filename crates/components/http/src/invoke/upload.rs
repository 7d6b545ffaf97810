//! A request's body. The processor's own thread reads and zips it, and hands it to the connection in pieces.

use std::{
    io::{self, Read},
    pin::Pin,
    task::{self, Poll, ready},
    time::Duration,
};

use flate2::{Compression, read::GzEncoder};
use hyper::body::{Body, Bytes, Frame, SizeHint};
use millrace_api::{Content, Context};
use tokio::sync::mpsc;

use super::fault::Fault;

const PIECE: usize = 256 * 1024;

/// What to send. It can be sent again, after a redirect or a challenge.
#[derive(Default)]
pub struct Payload {
    /// The framing of a form, around the content.
    pub before: String,
    pub content: Option<Content>,
    pub after: String,
    pub gzip: bool,
    pub chunked: bool,
}

impl Payload {
    /// The length to announce.
    pub fn length(&self) -> Option<u64> {
        (!self.gzip && !self.chunked).then(|| self.plain_length())
    }

    fn plain_length(&self) -> u64 {
        (self.before.len() + self.after.len()) as u64 + self.content.as_ref().map_or(0, Content::len)
    }

    pub fn open(&self, cx: &mut Context) -> Result<(Upload, Feeder<'_>), Fault> {
        let mut source: Box<dyn Read + Send> = Box::new(self.before.as_bytes());
        if let Some(content) = &self.content {
            source = Box::new(source.chain(cx.reader(content)).chain(self.after.as_bytes()));
        } else {
            source = Box::new(source.chain(self.after.as_bytes()));
        }
        if self.gzip {
            source = Box::new(GzEncoder::new(source, Compression::default()));
        }
        let (sender, receiver) = mpsc::channel(1);
        let capacity = self.plain_length().min(PIECE as u64) as usize;
        let mut feeder = Feeder { source, sender, capacity, is_done: false };
        // A small body is ready at once, and so shares a packet with the headers.
        let first = feeder.read().map_err(Fault::io)?;
        feeder.sender.try_send(first).ok();
        Ok((Upload { receiver, length: self.length(), is_done: self.length() == Some(0) }, feeder))
    }
}

struct Piece {
    bytes: Bytes,
    is_last: bool,
}

pub struct Feeder<'a> {
    source: Box<dyn Read + Send + 'a>,
    sender: mpsc::Sender<Piece>,
    capacity: usize,
    is_done: bool,
}

impl Feeder<'_> {
    /// Ends when all is handed over, or the connection wants no more.
    pub async fn feed(mut self, patience: Duration) -> Result<(), Fault> {
        while !self.is_done {
            let piece = self.read().map_err(Fault::io)?;
            let sent = tokio::time::timeout(patience, self.sender.send(piece)).await;
            self.is_done |= sent.map_err(|_| Fault::timeout("Write timed out"))?.is_err();
        }
        Ok(())
    }

    fn read(&mut self) -> io::Result<Piece> {
        let mut bytes = Vec::with_capacity(self.capacity);
        self.is_done = self.source.by_ref().take(PIECE as u64).read_to_end(&mut bytes)? < PIECE;
        Ok(Piece { bytes: bytes.into(), is_last: self.is_done })
    }
}

pub struct Upload {
    receiver: mpsc::Receiver<Piece>,
    length: Option<u64>,
    is_done: bool,
}

impl Body for Upload {
    type Data = Bytes;
    type Error = Fault;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Fault>>> {
        if self.is_done {
            return Poll::Ready(None);
        }
        // Without this error, a server would take the start of a chunked body for all of it.
        let piece = ready!(self.receiver.poll_recv(cx)).ok_or_else(|| Fault::protocol("the body was cut short"))?;
        self.is_done = piece.is_last;
        Poll::Ready(Some(Ok(Frame::data(piece.bytes))))
    }

    fn is_end_stream(&self) -> bool {
        self.is_done
    }

    fn size_hint(&self) -> SizeHint {
        self.length.map(SizeHint::with_exact).unwrap_or_default()
    }
}
