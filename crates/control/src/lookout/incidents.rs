//! One rule's alerts, from when each begins until its end has been told. Only a change is news, never a repeat, which
//! is why a storm of any length is one message.

use indexmap::IndexMap;
use millrace_api::{
    Millis,
    words::{counted, shortened},
};
use millrace_services::{Alert, Notice, NoticeKind, Quote};
use serde::{Deserialize, Serialize};

use super::{Rule, Site, rule::Terms, site::moment};
use crate::fresh_id;

/// A rule takes no notice of further sources until some of these are over.
const MOST_OPEN: usize = 200;
/// These keep a message within Slack's limits.
const MOST_LISTED: usize = 20;
const MOST_QUOTED: usize = 5;
const LONGEST_QUOTE: usize = 400;

#[derive(Default, Serialize, Deserialize)]
pub struct Incidents {
    by_source: IndexMap<String, Incident>,
    /// When the oldest news came that has not been sent.
    news_since: Option<Millis>,
}

#[derive(Default, Serialize, Deserialize)]
struct Incident {
    alert: Alert,
    /// When a message last had it.
    told: Option<Millis>,
    /// When it was last seen.
    last: Millis,
    errors: u64,
    /// The kind of each bulletin that it quotes.
    kinds: Vec<String>,
    has_new_kind: bool,
}

/// Some errors of one kind.
pub struct Errors {
    pub kind: String,
    pub quote: Quote,
    pub last: Millis,
}

impl Incident {
    fn is_new(&self) -> bool {
        self.told.is_none() || self.has_new_kind
    }

    fn is_news(&self, rule: &Rule, Terms { digest, reminder, .. }: Terms, now: Millis) -> bool {
        let is_due = |(told, every)| self.last > told && now + digest >= told + every;
        self.is_new()
            || if self.alert.ended.is_some() { rule.recovery } else { self.told.zip(reminder).is_some_and(is_due) }
    }

    fn told_as(&self) -> Alert {
        let Alert { summary, ended, .. } = &self.alert;
        let summary = match ended {
            Some(ended) => format!("This was over at {}. Before that: {summary}", moment(*ended)),
            None => summary.clone(),
        };
        Alert { summary, ..self.alert.clone() }
    }
}

impl Incidents {
    pub fn open(&self) -> impl Iterator<Item = &Alert> {
        self.by_source.values().map(|incident| &incident.alert).filter(|alert| alert.ended.is_none())
    }

    /// One whose end has not been told goes on as if it had never ended.
    fn begin_or_continue(&mut self, alert: &Alert) -> Option<&mut Incident> {
        if self.by_source.len() >= MOST_OPEN && !self.by_source.contains_key(&alert.source) {
            return None;
        }
        let fresh = || Incident { alert: alert.clone(), ..Incident::default() };
        let incident = self.by_source.entry(alert.source.clone()).or_insert_with(fresh);
        (incident.alert.ended, incident.alert.title) = (None, alert.title.clone());
        Some(incident)
    }

    pub fn add_errors(&mut self, alert: &Alert, Errors { kind, quote, last }: Errors, noun: &str) {
        let Some(incident) = self.begin_or_continue(alert) else { return };
        (incident.errors, incident.last) = (incident.errors + quote.count, incident.last.max(last));
        let (count, first, last) =
            (counted(incident.errors, noun), moment(incident.alert.began), moment(incident.last));
        incident.alert.summary =
            if first == last { format!("{count} at {first}.") } else { format!("{count} from {first} to {last}.") };
        let quotes = &mut incident.alert.bulletins;
        if let Some((known, _)) = quotes.iter_mut().zip(&incident.kinds).find(|(_, known)| **known == kind) {
            (known.count, known.link) = (known.count + quote.count, quote.link);
        } else if quotes.len() < MOST_QUOTED {
            quotes.push(Quote { message: shortened(&quote.message, LONGEST_QUOTE), ..quote });
            incident.kinds.push(kind);
            incident.has_new_kind = true;
        }
    }

    /// Takes these as all that is wrong now.
    pub fn set_findings(&mut self, alerts: Vec<Alert>, now: Millis) {
        for alert in alerts {
            if let Some(incident) = self.begin_or_continue(&alert) {
                (incident.alert.summary, incident.last) = (alert.summary, now);
            }
        }
        self.end_unseen_since(now, now);
    }

    pub fn end_unseen_since(&mut self, time: Millis, now: Millis) {
        for incident in self.by_source.values_mut().filter(|incident| incident.last < time) {
            incident.alert.ended.get_or_insert(now);
        }
    }

    /// What is over is forgotten. What lasts is told later, if it has not been.
    pub fn keep_quiet(&mut self) {
        self.by_source.retain(|_, incident| incident.alert.ended.is_none());
        self.news_since = None;
    }

    /// The digest, once it is due.
    pub fn take_news(&mut self, rule: &Rule, terms: Terms, site: &Site, now: Millis) -> Option<Notice> {
        let is_news = |incident: &Incident| incident.is_news(rule, terms, now);
        let may_return = |incident: &Incident| incident.alert.ended.is_none_or(|ended| now - ended < terms.digest);
        self.by_source.retain(|_, incident| is_news(incident) || may_return(incident));
        self.news_since = self.by_source.values().any(is_news).then(|| self.news_since.unwrap_or(now));
        self.news_since.take_if(|since| now - *since >= terms.digest)?;

        let mut news = Vec::from_iter(self.by_source.values_mut().filter(|incident| is_news(incident)));
        news.sort_by_key(|incident| (!incident.is_new(), incident.alert.ended.is_some()));
        let is_recovery = news.iter().all(|incident| !incident.is_new() && incident.alert.ended.is_some());
        let (kind, word) = if is_recovery { (NoticeKind::Recovery, "Recovered: ") } else { (NoticeKind::Alert, "") };
        let others = if news.len() > 1 { format!(" and {} more", news.len() - 1) } else { String::new() };
        let notice = Notice {
            alerts: news.iter().take(MOST_LISTED).map(|incident| incident.told_as()).collect(),
            omitted: news.len().saturating_sub(MOST_LISTED),
            ..bare_notice(kind, &rule.name, format!("{word}{}: {}{others}", rule.name, news[0].alert.title), site, now)
        };
        for incident in news {
            (incident.told, incident.has_new_kind) = (Some(now), false);
        }
        self.by_source.retain(|_, incident| incident.alert.ended.is_none() || incident.told != Some(now));
        Some(notice)
    }
}

pub fn bare_notice(kind: NoticeKind, rule: &str, subject: String, site: &Site, time: Millis) -> Notice {
    let (id, link) = (fresh_id().to_string(), site.link_to_alerts());
    Notice { id, time, kind, rule: rule.into(), subject, link, alerts: Vec::new(), omitted: 0 }
}
