//! Posts that wait for a commit, and their senders, who wait for it to be durable.

use hyper::StatusCode;
use millrace_api::{Handle, Result, Session};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::post::{Post, Refusal};

type Reply = oneshot::Sender<Result<(), Refusal>>;

#[derive(Default)]
pub struct Inbox(Mutex<State>);

#[derive(Default)]
struct State {
    waiting: Vec<(Post, Reply)>,
    closed: bool,
}

impl Inbox {
    /// Resolves once the post's FlowFiles are durable. After an error, there are none.
    pub fn deliver(&self, post: Post, handle: &Handle) -> impl Future<Output = Result<(), Refusal>> + use<> {
        let (reply, outcome) = oneshot::channel();
        let mut state = self.0.lock();
        let is_first = state.waiting.is_empty();
        if !state.closed {
            state.waiting.push((post, reply));
        }
        drop(state);
        if is_first {
            handle.wake();
        }
        async { outcome.await.unwrap_or_else(|_| Err(Refusal::busy())) }
    }

    pub fn commit(&self, session: &mut Session) -> Result<()> {
        let waiting = {
            let waiting = &mut self.0.lock().waiting;
            std::mem::replace(waiting, Vec::with_capacity(waiting.len()))
        };
        if waiting.is_empty() {
            return Ok(());
        }
        let mut replies = Vec::with_capacity(waiting.len());
        for (post, reply) in waiting {
            let outcome = post.emit(session).map_err(|error| Refusal::new(StatusCode::BAD_REQUEST, error));
            replies.push((reply, outcome));
        }
        let runtime = tokio::runtime::Handle::current();
        session.commit_then(move |durable| {
            if durable {
                // Waking each connection from inside the runtime is cheaper, and frees the disk's thread at once.
                runtime.spawn(async { replies.into_iter().for_each(|(reply, outcome)| drop(reply.send(outcome))) });
            }
        })
    }

    /// Tells the senders that are waiting, and any that follow, to try again later.
    pub fn close(&self) {
        *self.0.lock() = State { waiting: Vec::new(), closed: true };
    }
}
