//! Posts that wait for a commit, and their senders, who wait for it to be durable.
//!
//! One commit is under way at a time. Posts that come meanwhile would wait for the next sync anyway, so they share the
//! next commit.

use std::sync::Arc;

use hyper::StatusCode;
use millrace_api::{Handle, Result, Session};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::post::{Post, Refusal};

type Reply = oneshot::Sender<Result<(), Refusal>>;

pub struct Inbox {
    handle: Handle,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: Vec<(Post, Reply)>,
    committing: bool,
    closed: bool,
}

/// A commit under way. However it ends, the posts that came meanwhile get their turn.
struct Turn(Arc<Inbox>);

impl Drop for Turn {
    fn drop(&mut self) {
        let mut state = self.0.state.lock();
        state.committing = false;
        let has_more = !state.waiting.is_empty();
        drop(state);
        if has_more {
            self.0.handle.wake();
        }
    }
}

impl Inbox {
    pub fn new(handle: Handle) -> Arc<Self> {
        Arc::new(Self { handle, state: Mutex::default() })
    }

    /// Resolves once the post's FlowFiles are durable. After an error, there are none.
    pub fn deliver(&self, post: Post) -> impl Future<Output = Result<(), Refusal>> + use<> {
        let (reply, outcome) = oneshot::channel();
        let mut state = self.state.lock();
        let is_first = state.waiting.is_empty() && !state.committing;
        if !state.closed {
            state.waiting.push((post, reply));
        }
        drop(state);
        if is_first {
            self.handle.wake();
        }
        async { outcome.await.unwrap_or_else(|_| Err(Refusal::busy())) }
    }

    pub fn commit(self: &Arc<Self>, session: &mut Session) -> Result<()> {
        let waiting = {
            let State { waiting, committing, .. } = &mut *self.state.lock();
            if waiting.is_empty() || std::mem::replace(committing, true) {
                return Ok(());
            }
            std::mem::replace(waiting, Vec::with_capacity(waiting.len()))
        };
        let turn = Turn(self.clone());
        let mut replies = Vec::with_capacity(waiting.len());
        for (post, reply) in waiting {
            let outcome = post.emit(session).map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, error));
            replies.push((reply, outcome));
        }
        let runtime = tokio::runtime::Handle::current();
        session.commit_then(move |durable| {
            drop(turn);
            if durable {
                // Waking each connection from inside the runtime is cheaper, and frees the disk's thread at once.
                runtime.spawn(async { replies.into_iter().for_each(|(reply, outcome)| drop(reply.send(outcome))) });
            }
        })
    }

    /// Tells the senders that are waiting, and any that follow, to try again later.
    pub fn close(&self) {
        *self.state.lock() = State { closed: true, ..State::default() };
    }
}
