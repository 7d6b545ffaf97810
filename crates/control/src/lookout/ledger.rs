//! The rules and their incidents: bringing them up to date, storing them, and changing them.

use std::cell::OnceCell;

use indexmap::IndexMap;
use millrace_api::{Level, Millis};
use millrace_engine::Repeats;
use millrace_services::{Alert, NoticeKind, Quote};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{
    Lookout, Rule, RuleKind, board,
    findings::{Certificates, Survey},
    from_json,
    incidents::{Errors, Incidents, bare_notice},
    outbox::Outbox,
    rule::{Condition, Terms, duration},
    site::title,
    to_json,
};
use crate::{Error, Result, database, error::refuse, fresh_id};

const MOST_RULES: usize = 100;
const MEASURE_EVERY: Millis = 5000;

pub struct Ledger {
    /// By id, the oldest first.
    watches: IndexMap<String, Watch>,
    pub outbox: Outbox,
    certificates: Certificates,
    began: Millis,
    measured: Option<Millis>,
}

struct Watch {
    settings: Settings,
    terms: Terms,
    incidents: Incidents,
    /// The incidents as they are stored.
    saved: String,
    last_beat: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
struct Settings {
    rule: Rule,
    muted_until: Option<Millis>,
}

#[derive(Clone, Debug)]
pub struct RuleStatus {
    pub id: String,
    pub rule: Rule,
    /// The name of what it watches.
    pub scope: Option<String>,
    pub muted_until: Option<Millis>,
    /// What has left the flow since it was written.
    pub problem: Option<String>,
    pub open: Vec<Alert>,
}

/// Whether `period` has passed, or the clock was set back.
fn is_due(last: Option<Millis>, period: Millis, now: Millis) -> bool {
    last.is_none_or(|last| !(last..last + period).contains(&now))
}

impl Watch {
    fn new(settings: Settings, incidents: Incidents) -> Result<Self> {
        Ok(Self { terms: settings.rule.terms()?, saved: to_json(&incidents)?, settings, incidents, last_beat: None })
    }

    fn muted_until(&self, now: Millis) -> Option<Millis> {
        self.settings.muted_until.filter(|&until| until > now)
    }

    fn count_errors(&mut self, survey: &Survey<'_>, least: Level, all: &[Repeats], ids: &[i64]) {
        let (rule, site) = (&self.settings.rule, &survey.lookout.site);
        let wanted = rule.containing.to_lowercase();
        for (index, repeats) in all.iter().enumerate() {
            let Some(example) = repeats.examples.iter().find(|it| it.message.to_lowercase().contains(&wanted)) else {
                continue;
            };
            let source = &example.component_id;
            // Telling a channel that it is down would only add to what waits for it.
            if example.level < least || !rule.covers(survey.flow, source) || rule.channels.contains(source) {
                continue;
            }
            let alert = Alert {
                source: source.clone(),
                title: title(survey.flow, source).unwrap_or_else(|| example.component_name.clone()),
                began: example.time,
                link: site.link_to_bulletins("source", source),
                ..Alert::default()
            };
            let link = ids.get(index).map_or(alert.link.clone(), |id| site.link_to_bulletins("id", &id.to_string()));
            let quote = Quote { message: example.message.clone(), count: repeats.count, link };
            let errors = Errors { kind: board::kind(repeats), quote, last: repeats.last };
            self.incidents.add_errors(&alert, errors, if rule.warnings { "bulletin" } else { "error" });
        }
    }
}

impl Ledger {
    pub fn load(database: &Connection, now: Millis) -> Result<Self> {
        let mut query = database.prepare("SELECT id, settings, incidents FROM alert_rules ORDER BY rowid")?;
        let watches = query.query_map([], |row| row.try_into())?.map(|row| {
            let (id, settings, incidents): (String, String, String) = row?;
            Ok((id, Watch::new(from_json(&settings)?, from_json(&incidents)?)?))
        });
        let (watches, outbox) = (watches.collect::<Result<_>>()?, Outbox::load(database)?);
        Ok(Self { watches, outbox, certificates: Certificates::default(), began: now, measured: None })
    }

    /// `ids` are those under which the bulletins are stored, if they could be.
    pub fn update(&mut self, lookout: &Lookout, bulletins: &[Repeats], ids: &[i64]) {
        let (flow, now, site) = (&*lookout.control.snapshot(), lookout.now(), &lookout.site);
        let (began, certificates) = (self.began, &mut self.certificates);
        let mut survey = Survey { lookout, flow, now, began, queues: OnceCell::new(), certificates };
        let measures = is_due(self.measured, MEASURE_EVERY, now);
        self.measured = if measures { Some(now) } else { self.measured };
        for (id, watch) in &mut self.watches {
            match watch.terms.condition {
                Condition::Errors { least, over_after } => {
                    watch.count_errors(&survey, least, bulletins, ids);
                    watch.incidents.end_unseen_since(now - over_after, now);
                }
                Condition::Measured(measure) if measures => {
                    if let Some(alerts) = survey.find(&watch.settings.rule, measure) {
                        watch.incidents.set_findings(alerts, now);
                    }
                }
                Condition::Heartbeat { every }
                    if is_due(watch.last_beat, every, now) && lookout.control.engine().store().failure().is_none() =>
                {
                    let rule = &watch.settings.rule;
                    let subject = format!("{}: {} is running", rule.name, site.url);
                    self.outbox.post(
                        id,
                        bare_notice(NoticeKind::Heartbeat, &rule.name, subject, site, now),
                        &rule.channels,
                        flow,
                    );
                    watch.last_beat = Some(now);
                }
                Condition::Measured(_) | Condition::Heartbeat { .. } => {}
            }
            if watch.muted_until(now).is_some() {
                watch.incidents.keep_quiet();
            } else if let Some(notice) = watch.incidents.take_news(&watch.settings.rule, watch.terms, site, now) {
                self.outbox.post(id, notice, &watch.settings.rule.channels, flow);
            }
        }
    }

    /// A message is stored together with the fact that its news has been told.
    pub fn save(&mut self, database: &mut Connection) -> Result<()> {
        let mut changed = Vec::new();
        for (id, watch) in &mut self.watches {
            let json = to_json(&watch.incidents)?;
            changed.extend((json != watch.saved).then_some((id, &mut watch.saved, json)));
        }
        if changed.is_empty() && self.outbox.unsaved.is_empty() {
            return Ok(());
        }
        let transaction = database::begin(database)?;
        for (id, _, json) in &changed {
            transaction.execute("UPDATE alert_rules SET incidents = ?2 WHERE id = ?1", (id, json))?;
        }
        self.outbox.save(&transaction)?;
        transaction.commit()?;
        changed.into_iter().for_each(|(_, saved, json)| *saved = json);
        self.outbox.unsaved.clear();
        Ok(())
    }

    fn watch(&self, id: &str) -> Result<&Watch> {
        self.watches.get(id).ok_or_else(|| Error::NotFound(format!("There is no alert rule with the id '{id}'.")))
    }
}

fn store(database: &Connection, id: &str, settings: &Settings) -> Result<()> {
    let put = "INSERT INTO alert_rules VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET settings = ?2";
    database.execute(put, (id, to_json(settings)?, to_json(&Incidents::default())?))?;
    Ok(())
}

impl Lookout {
    pub fn rules(&self) -> Vec<RuleStatus> {
        let (ledger, flow, now) = (self.ledger.lock(), self.control.snapshot(), self.now());
        let status = |(id, watch): (&String, &Watch)| {
            let rule = &watch.settings.rule;
            RuleStatus {
                id: id.clone(),
                rule: rule.clone(),
                scope: rule.scope.as_ref().and_then(|id| title(&flow, id)),
                muted_until: watch.muted_until(now),
                problem: rule.check(&flow).err().map(|refusal| refusal.to_string()),
                open: watch.incidents.open().cloned().collect(),
            }
        };
        ledger.watches.iter().map(status).collect()
    }

    /// Replaces the rule that has this id, or adds one. It is durable when its id is returned.
    pub fn put_rule(&self, id: Option<&str>, mut rule: Rule) -> Result<String> {
        rule.channels = indexmap::IndexSet::<_>::from_iter(rule.channels).into_iter().collect();
        rule.check(&self.control.snapshot())?;
        let mut ledger = self.ledger.lock();
        let old = id.map(|id| ledger.watch(id)).transpose()?;
        if old.is_none() && ledger.watches.len() >= MOST_RULES {
            refuse!(Conflict, "There can be no more than {MOST_RULES} alert rules.");
        }
        let muted_until = old.and_then(|old| old.settings.muted_until).filter(|_| rule.kind != RuleKind::Heartbeat);
        let mut watch = Watch::new(Settings { rule, muted_until }, Incidents::default())?;
        let id = id.map_or_else(|| fresh_id().to_string(), str::to_owned);
        store(&self.database.lock(), &id, &watch.settings)?;
        if let Some(old) = ledger.watches.get_mut(&id) {
            watch.saved = std::mem::take(&mut old.saved);
            if old.settings.rule.watches_as(&watch.settings.rule) {
                watch.incidents = std::mem::take(&mut old.incidents);
            }
        }
        ledger.watches.insert(id.clone(), watch);
        ledger.measured = None;
        Ok(id)
    }

    pub fn remove_rule(&self, id: &str) -> Result<()> {
        let mut ledger = self.ledger.lock();
        ledger.watch(id)?;
        self.database.lock().execute("DELETE FROM alert_rules WHERE id = ?1", [id])?;
        ledger.watches.shift_remove(id);
        Ok(())
    }

    /// Mutes one rule or all of them for a time, or ends that. A heartbeat cannot be muted: its silence is an alarm.
    pub fn mute(&self, id: Option<&str>, time: Option<&str>) -> Result<()> {
        let muted_until = time.map(|text| duration("time", text, 1)).transpose()?.map(|millis| self.now() + millis);
        let (mut ledger, can_mute) =
            (self.ledger.lock(), |watch: &Watch| watch.settings.rule.kind != RuleKind::Heartbeat);
        if id.map(|id| ledger.watch(id)).transpose()?.is_some_and(|watch| !can_mute(watch)) {
            refuse!(Conflict, "A heartbeat cannot be muted, since its receiver would take the server for dead.");
        }
        for (own, watch) in
            ledger.watches.iter_mut().filter(|(own, watch)| id.is_none_or(|id| id == *own) && can_mute(watch))
        {
            let settings = Settings { rule: watch.settings.rule.clone(), muted_until };
            store(&self.database.lock(), own, &settings)?;
            watch.settings = settings;
        }
        Ok(())
    }
}
