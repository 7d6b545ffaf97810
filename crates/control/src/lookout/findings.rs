//! Looking for what a rule is about: queues, silence, the disk and certificates.

use std::{cell::OnceCell, time::Duration};

use millrace_api::{DataSize, Millis, words::counted};
use millrace_flow::{Id, Service};
use millrace_services::{Alert, Expiry, TlsContext};

use super::{
    Lookout, Rule,
    rule::Measure,
    site::{moment, span, title},
};
use crate::{Control, QueueLevel, Snapshot};

const REREAD_CERTIFICATES: Millis = 3_600_000;

/// One look at the instance, which all rules share.
pub struct Survey<'a> {
    pub lookout: &'a Lookout,
    pub flow: &'a Snapshot,
    pub now: Millis,
    /// When the lookout began. It knows nothing of what moved before.
    pub began: Millis,
    pub queues: OnceCell<Vec<QueueLevel>>,
    pub certificates: &'a mut Certificates,
}

/// When the flow's TLS services expire. Their files are read again after an edit, and every hour.
#[derive(Default)]
pub struct Certificates {
    /// The flow's revision, and the time.
    read: Option<(u64, Millis)>,
    expiries: Vec<(Id, Expiry)>,
}

impl Certificates {
    fn refresh(&mut self, control: &Control, flow: &Snapshot, now: Millis) {
        if self.read.is_some_and(|(revision, time)| revision == flow.number() && now - time < REREAD_CERTIFICATES) {
            return;
        }
        let enabled = flow.entries().filter(|entry| entry.get().is_some_and(|service: &Service| !service.disabled));
        let expiries = enabled.filter(|entry| flow.provides::<TlsContext>(entry)).filter_map(|entry| {
            let context = control.engine().enable_service::<TlsContext>(&flow.planner, flow, entry);
            // Files that cannot be read just now are no sign of a new certificate.
            let known = || self.expiries.iter().find(|(id, _)| *id == entry.id).map(|(_, expiry)| expiry.clone());
            Some((entry.id.clone(), context.map_or_else(|_| known(), |context| context.expiry())?))
        });
        (self.expiries, self.read) = (expiries.collect(), Some((flow.number(), now)));
    }
}

fn millis(duration: Option<Duration>) -> Option<Millis> {
    duration.map(|duration| duration.as_millis().try_into().unwrap_or(Millis::MAX))
}

impl Survey<'_> {
    /// What is wrong now, or `None` if that cannot be known.
    pub fn find(&mut self, rule: &Rule, measure: Measure) -> Option<Vec<Alert>> {
        Some(match measure {
            Measure::QueuePercent(least) => self.queues(rule, |queue| (queue.percent >= least).then(String::new)),
            Measure::QueueCount(least) => self.queues(rule, |queue| (queue.queued.count >= least).then(String::new)),
            Measure::FullWithin(limit) => self.queues(rule, |queue| match millis(queue.until_full) {
                _ if queue.percent == 100 => Some("It is full. ".into()),
                left => left
                    .filter(|&left| left <= limit)
                    .map(|left| format!("It is likely to be full in {}. ", span(left))),
            }),
            Measure::OlderThan(limit) => self.queues(rule, |queue| {
                let age = millis(queue.oldest_age).filter(|&age| age >= limit)?;
                Some(format!("Its oldest FlowFile is {} old. ", span(age)))
            }),
            Measure::SilentFor(limit) => self.silence(rule.scope.as_deref().unwrap_or(self.flow.root()), limit)?,
            Measure::DiskPercent(least) => self.disk(least)?,
            Measure::ExpiresWithin(limit) => self.expiries(limit),
        })
    }

    /// `name` is for what is not in the flow.
    fn alert(&self, source: &str, name: &str, summary: String) -> Alert {
        let (title, link) =
            (title(self.flow, source).unwrap_or(name.into()), self.lookout.site.link_to(self.flow, source));
        Alert { source: source.into(), title, summary, began: self.now, link, ..Alert::default() }
    }

    fn queues(&self, rule: &Rule, trouble: impl Fn(&QueueLevel) -> Option<String>) -> Vec<Alert> {
        let queues = self.queues.get_or_init(|| self.lookout.control.queue_levels());
        let alerts = queues.iter().filter(|queue| rule.covers(self.flow, &queue.id)).filter_map(|queue| {
            let (trouble, percent) = (trouble(queue)?, queue.percent);
            let (count, size) = (counted(queue.queued.count, "FlowFile"), DataSize(queue.queued.bytes));
            Some(self.alert(
                &queue.id,
                "",
                format!("{trouble}The queue has {count} ({size}), {percent}% of its limit."),
            ))
        });
        alerts.collect()
    }

    fn silence(&self, id: &str, limit: Millis) -> Option<Vec<Alert>> {
        if self.flow.entry(id).is_none() {
            return Some(vec![self.alert(id, "A deleted component", "It is no longer in the flow.".into())]);
        }
        let moved = self.lookout.control.last_activity(id);
        let since = moved.unwrap_or(self.began);
        if self.now - since < limit {
            // A restart alone does not end a silence.
            return moved.map(|_| Vec::new());
        }
        let start = if moved.is_none() { "the server started, at " } else { "" };
        Some(vec![self.alert(id, "", format!("No FlowFile has moved there since {start}{}.", moment(since)))])
    }

    fn disk(&self, least: u8) -> Option<Vec<Alert>> {
        let control = &self.lookout.control;
        let summary = match control.engine().store().failure() {
            Some(cause) => Some(format!("The data folder has failed, and the flow has stopped: {cause}")),
            None => Some(control.disk_use().ok()?).filter(|disk| disk.percent() >= least.into()).map(|disk| {
                format!(
                    "It is {:.0}% full, with {} free of {}.",
                    disk.percent(),
                    DataSize(disk.free),
                    DataSize(disk.total)
                )
            }),
        };
        Some(Vec::from_iter(summary.map(|summary| self.alert("disk", "The disk of the data folder", summary))))
    }

    fn expiries(&mut self, limit: Millis) -> Vec<Alert> {
        self.certificates.refresh(&self.lookout.control, self.flow, self.now);
        let of_services = self.certificates.expiries.iter().map(|(id, expiry)| (&**id, expiry));
        let all = self.lookout.site.certificate.iter().map(|expiry| ("https", expiry)).chain(of_services);
        let alert = |(source, Expiry { time, subject }): (&str, &Expiry)| {
            let when =
                if *time > self.now { format!("expires in {},", span(time - self.now)) } else { "expired".into() };
            self.alert(source, "The server's HTTPS", format!("The certificate {subject} {when} at {}.", moment(*time)))
        };
        all.filter(|(_, expiry)| expiry.time - self.now <= limit).map(alert).collect()
    }
}
