//! The latest messages, and getting each to its channels. A channel has one under way at a time, so a slow one delays
//! no other.

use std::{
    collections::{HashMap, HashSet},
    sync::mpsc::{self, Receiver, TryRecvError},
    time::Duration,
};

use indexmap::IndexMap;
use millrace_api::Millis;
use millrace_flow::{Entry, Service};
use millrace_services::{AlertChannel, Notice, NoticeKind};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Lookout, from_json, incidents::bare_notice, to_json};
use crate::{Control, Error, Result, Snapshot};

const KEPT: usize = 200;
const PATIENCE: Duration = Duration::from_secs(60);
/// The pause doubles after each failure.
const FIRST_PAUSE: Millis = 5000;
const LONGEST_PAUSE: Millis = 300_000;
const GIVE_UP_AFTER: Millis = 86_400_000;
/// After so many failures the fault may be the message's own, so later ones may pass it.
const BLOCKS_FOR_ATTEMPTS: u32 = 10;
const INTERRUPTED: &str = "the attempt was interrupted";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    /// Empty for a test.
    pub rule_id: String,
    pub notice: Notice,
    pub deliveries: Vec<Delivery>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Delivery {
    pub channel_id: String,
    pub channel_name: String,
    pub attempts: u32,
    /// When the last attempt ended, and why it failed if it did.
    pub tried: Option<Millis>,
    pub error: Option<String>,
    /// `None` once it is delivered, or given up.
    pub next_try: Option<Millis>,
}

type Outcome = Result<(), String>;

#[derive(Default)]
pub struct Outbox {
    /// By id, the oldest first.
    messages: IndexMap<String, Message>,
    /// The ids of those that were changed or removed since they were stored.
    pub unsaved: indexmap::IndexSet<String>,
    /// By channel, with the message's id.
    under_way: HashMap<String, (String, Receiver<Outcome>)>,
    flow_revision: Option<u64>,
}

impl Delivery {
    fn end_attempt(&mut self, outcome: Outcome, may_retry: bool, now: Millis) {
        let pause = (FIRST_PAUSE << self.attempts.min(16)).min(LONGEST_PAUSE);
        (self.attempts, self.tried, self.error) = (self.attempts + 1, Some(now), outcome.err());
        self.next_try = (may_retry && self.error.is_some()).then_some(now + pause);
    }
}

impl Outbox {
    pub fn load(database: &Connection) -> Result<Self> {
        let mut query = database.prepare("SELECT id, body FROM alert_messages ORDER BY rowid")?;
        let messages = query.query_map([], |row| row.try_into())?.map(|row| {
            let (id, json): (String, String) = row?;
            Ok((id, from_json(&json)?))
        });
        Ok(Self { messages: messages.collect::<Result<_>>()?, ..Self::default() })
    }

    pub fn save(&self, database: &Connection) -> Result<()> {
        let put = "INSERT INTO alert_messages VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2";
        for id in &self.unsaved {
            match self.messages.get(id) {
                Some(message) => database.execute(put, (id, to_json(message)?))?,
                None => database.execute("DELETE FROM alert_messages WHERE id = ?1", [id])?,
            };
        }
        Ok(())
    }

    pub fn post(&mut self, rule_id: &str, notice: Notice, channels: &[String], flow: &Snapshot) {
        let delivery = |id: &String| Delivery {
            channel_id: id.clone(),
            channel_name: flow.entry(id).map_or("A deleted channel", |entry| entry.item.name()).into(),
            next_try: Some(notice.time),
            ..Delivery::default()
        };
        self.add(Message { rule_id: rule_id.into(), deliveries: channels.iter().map(delivery).collect(), notice });
    }

    /// A heartbeat takes the place of the one before it. Beyond that, what has been dealt with gives way first.
    fn add(&mut self, new: Message) {
        let beats = |old: &Message| old.notice.kind == NoticeKind::Heartbeat && old.rule_id == new.rule_id;
        let is_done = |old: &Message| old.deliveries.iter().all(|delivery| delivery.next_try.is_none());
        let surplus = || (self.messages.len() >= KEPT).then(|| self.messages.values().position(is_done).unwrap_or(0));
        if let Some(index) = self.messages.values().position(beats).or_else(surplus) {
            self.unsaved.extend(self.messages.shift_remove_index(index).map(|(id, _)| id));
        }
        self.unsaved.insert(new.notice.id.clone());
        self.messages.insert(new.notice.id.clone(), new);
    }

    fn retry_now(&mut self, now: Millis) {
        let deliveries = self.messages.values_mut().flat_map(|message| &mut message.deliveries);
        deliveries.filter_map(|delivery| delivery.next_try.as_mut()).for_each(|next_try| *next_try = now);
    }

    pub fn note_outcomes(&mut self, control: &Control, now: Millis) {
        let flow = control.snapshot();
        self.under_way.retain(|channel, (id, receiver)| {
            let outcome = match receiver.try_recv() {
                Err(TryRecvError::Empty) => return true,
                Err(TryRecvError::Disconnected) => Err(INTERRUPTED.into()),
                Ok(outcome) => outcome.map_err(|reason| control.engine().redact(&reason)),
            };
            let entry = flow.channel(channel);
            if let (Err(reason), Some(entry)) = (&outcome, entry) {
                control.engine().warn(entry, &format!("A message was not delivered: {reason}"));
            }
            let Some(Message { notice, deliveries, .. }) = self.messages.get_mut(id) else { return false };
            if let Some(delivery) = deliveries.iter_mut().find(|delivery| delivery.channel_id == *channel) {
                delivery.end_attempt(outcome, entry.is_some() && now - notice.time < GIVE_UP_AFTER, now);
            }
            self.unsaved.insert(id.clone());
            false
        });
    }

    /// Gives each idle channel its oldest message, if that is due.
    pub fn send(&mut self, control: &Control, now: Millis) {
        let flow = control.snapshot();
        // An edit may have mended a channel.
        if self.flow_revision.replace(flow.number()) != Some(flow.number()) {
            self.retry_now(now);
        }
        let mut waiting = HashSet::new();
        for (id, Message { notice, deliveries, .. }) in &self.messages {
            for Delivery { channel_id, attempts, next_try, .. } in deliveries {
                match *next_try {
                    _ if waiting.contains(channel_id) || self.under_way.contains_key(channel_id) => {}
                    Some(time) if time <= now => {
                        let outcome = attempt(control, &flow, working_channel(&flow, channel_id), notice.clone());
                        self.under_way.insert(channel_id.clone(), (id.clone(), outcome));
                    }
                    Some(_) if *attempts < BLOCKS_FOR_ATTEMPTS => drop(waiting.insert(channel_id)),
                    _ => {}
                }
            }
        }
    }
}

fn working_channel<'a>(flow: &'a Snapshot, id: &str) -> Result<&'a Entry, String> {
    let entry = flow.channel(id).ok_or("the channel is no longer in the flow")?;
    let is_disabled = entry.get().is_some_and(|service: &Service| service.disabled);
    if is_disabled { Err("the channel is disabled".into()) } else { Ok(entry) }
}

fn attempt(control: &Control, flow: &Snapshot, channel: Result<&Entry, String>, notice: Notice) -> Receiver<Outcome> {
    let (engine, (sender, receiver)) = (control.engine(), mpsc::channel());
    let channel = channel.and_then(|entry| engine.enable_service::<dyn AlertChannel>(&flow.planner, flow, entry));
    let send = async move {
        let sent = tokio::time::timeout(PATIENCE, channel?.send(&notice)).await;
        sent.map_err(|_| "it did not answer in time")?.map_err(|error| error.to_string())
    };
    engine.spawn(async move { sender.send(send.await).unwrap_or_default() });
    receiver
}

impl Lookout {
    /// The newest first.
    pub fn messages(&self) -> Vec<Message> {
        self.ledger.lock().outbox.messages.values().rev().cloned().collect()
    }

    /// Sends a test at once, even through a channel that is disabled, and waits for the outcome.
    pub fn test_channel(&self, id: &str) -> Result<Delivery> {
        let flow = self.control.snapshot();
        let entry =
            flow.channel(id).ok_or_else(|| Error::NotFound(format!("There is no channel with the id '{id}'.")))?;
        let subject = format!("A test of the channel {}", entry.item.name());
        let notice = bare_notice(NoticeKind::Test, "", subject, &self.site, self.now());
        let outcome =
            attempt(&self.control, &flow, Ok(entry), notice.clone()).recv().unwrap_or(Err(INTERRUPTED.into()));

        let mut delivery =
            Delivery { channel_id: id.into(), channel_name: entry.item.name().into(), ..Delivery::default() };
        delivery.end_attempt(outcome.map_err(|reason| self.control.engine().redact(&reason)), false, self.now());
        let outbox = &mut self.ledger.lock().outbox;
        outbox.add(Message { rule_id: String::new(), notice, deliveries: vec![delivery.clone()] });
        outbox.retry_now(self.now());
        Ok(delivery)
    }
}
