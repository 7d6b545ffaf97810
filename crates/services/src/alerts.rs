//! Ways to tell people that something is wrong.

use millrace_api::{Interface, Millis, Result, host::BoxFuture};
use serde::{Deserialize, Serialize};

/// A service of the whole instance that alert rules send to.
pub trait AlertChannel: Send + Sync {
    /// Any text of the notice but its links may be a stranger's, and must arrive as text.
    fn send<'a>(&'a self, notice: &'a Notice) -> BoxFuture<'a, Result<()>>;
}

impl Interface for dyn AlertChannel {
    const NAME: &'static str = "alert channel";
}

/// One message. It is stored as it is until it has been sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    /// The same at every attempt, so that a receiver can tell a repeat.
    pub id: String,
    pub time: Millis,
    pub kind: NoticeKind,
    /// The rule's name.
    pub rule: String,
    pub subject: String,
    /// To the page of alerts.
    pub link: String,
    pub alerts: Vec<Alert>,
    /// How many more alerts there are than it lists.
    pub omitted: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum NoticeKind {
    Alert,
    /// It says only that earlier alerts are over.
    Recovery,
    Heartbeat,
    Test,
}

/// What is, or was, wrong with one thing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Alert {
    /// The id of a component or connection, or else a word such as `disk`.
    pub source: String,
    pub title: String,
    pub summary: String,
    pub began: Millis,
    pub ended: Option<Millis>,
    pub link: String,
    pub bulletins: Vec<Quote>,
}

/// A stored bulletin, and how often it came during the alert.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quote {
    pub message: String,
    pub count: u64,
    pub link: String,
}
