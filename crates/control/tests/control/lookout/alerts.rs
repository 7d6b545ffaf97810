use std::fs;

use millrace_control::{
    Command, Error,
    lookout::{BulletinSearch, Delivery, Rule, RuleKind},
};
use millrace_services::Notice;

use super::Watched;
use crate::rig::{assert_refused, await_that};

const QUEUE: &str = "funnel -> funnel";

impl Watched {
    fn rule(&self, kind: RuleKind, threshold: &str) -> Rule {
        let (name, threshold, digest) = ("Rule".into(), threshold.into(), "1 min".into());
        let (channels, containing) = (vec![self.rig.id("pigeon").to_string()], String::new());
        Rule {
            name,
            kind,
            threshold,
            scope: None,
            containing,
            warnings: false,
            channels,
            digest,
            reminder: None,
            recovery: true,
        }
    }

    fn watching(kind: RuleKind, threshold: &str, adjust: impl FnOnce(&Self, &mut Rule)) -> Self {
        let watched = Self::new();
        let mut rule = watched.rule(kind, threshold);
        adjust(&watched, &mut rule);
        watched.put_rule(None, rule).unwrap();
        watched
    }

    /// The oldest first.
    fn subjects(&self) -> Vec<String> {
        self.messages().into_iter().rev().map(|message| message.notice.subject).collect()
    }

    fn latest(&self) -> Notice {
        self.messages().remove(0).notice
    }

    fn fill(&self, count: usize) {
        (0..count).for_each(|_| self.rig.feed(QUEUE, "x"));
    }

    /// Lets something be noticed, and then its digest be sent.
    fn digest(&self) {
        self.pass(5);
        self.pass(60);
    }

    fn await_delivery(&self, oldest: usize, channel: usize, attempts: u32) -> Delivery {
        let delivery = || self.messages().into_iter().nth_back(oldest).unwrap().deliveries.remove(channel);
        await_that(|| {
            self.round();
            delivery().attempts >= attempts
        });
        delivery()
    }
}

#[test]
fn a_storm_of_any_length_is_one_message_and_its_end_another() {
    let watched = Watched::watching(RuleKind::Errors, "10 mins", |_, _| {});
    watched.fail("parse", ["bad row 1"; 500]);
    watched.pass(59);
    watched.fail("load", ["no table"]);
    assert!(watched.subjects().is_empty());
    watched.pass(1);
    let notice = watched.latest();
    assert_eq!(notice.subject, "Rule: Orders / parse and 1 more");
    let stored = &watched.found(BulletinSearch { message: "row".into(), ..Default::default() })[0];
    let quote = &notice.alerts[0].bulletins[0];
    assert_eq!((quote.count, &quote.link), (500, &format!("https://flows.test/#/bulletins?id={}", stored.id)));

    let watched = watched.restart();
    for _ in 0..8 {
        watched.pass(300);
        watched.fail("parse", ["bad row 2"; 100]);
    }
    watched.pass(601);
    watched.pass(60);
    assert_eq!(watched.subjects()[1..], ["Recovered: Rule: load", "Recovered: Rule: Orders / parse"]);
    assert!(watched.latest().alerts[0].summary.contains("1,300 errors"), "{:?}", watched.latest());
    assert!(watched.rules()[0].open.is_empty());
}

#[test]
fn a_new_kind_of_error_is_news_and_so_is_a_reminder() {
    let watched = Watched::watching(RuleKind::Errors, "1 day", |_, rule| rule.reminder = Some("1 hour".into()));
    for (reason, messages) in [("bad", 1), ("bad", 1), ("worse", 2), ("bad", 2)] {
        watched.pass(1);
        watched.fail("parse", [reason]);
        watched.digest();
        assert_eq!(watched.subjects().len(), messages);
    }
    for _ in 0..2 {
        watched.pass(3600);
        watched.digest();
        assert_eq!(watched.subjects().len(), 3);
    }
}

#[test]
fn a_rule_keeps_to_its_group_and_its_text() {
    let watched = Watched::watching(RuleKind::Errors, "10 mins", |watched, rule| {
        (rule.scope, rule.containing) = (Some(watched.rig.id("Orders").to_string()), "TimeOut".into());
    });
    watched.fail("load", ["timeout"]);
    watched.fail("parse", ["other", "a timeout"]);
    let [alert] = watched.rules().remove(0).open.try_into().unwrap();
    assert_eq!(Vec::from_iter(alert.bulletins.iter().map(|quote| &quote.message)), ["a timeout"]);
}

#[test]
fn each_rule_on_queues_alerts_and_recovers() {
    let cases = [
        (RuleKind::QueueLevel, "80%", 7, 1, "8 FlowFiles (8 B), 80% of its limit"),
        (RuleKind::QueueLevel, "3", 2, 1, "3 FlowFiles"),
        (RuleKind::BackPressure, "1 sec", 0, 10, "It is full."),
        (RuleKind::OldestFlowFile, "100 secs", 1, 0, "Its oldest FlowFile is 3 minutes old."),
    ];
    for (kind, threshold, harmless, more, words) in cases {
        let watched = Watched::watching(kind, threshold, |_, _| {});
        watched.fill(harmless);
        watched.digest();
        assert!(watched.subjects().is_empty(), "{kind:?}");
        watched.fill(more);
        watched.pass(60);
        watched.digest();
        assert!(watched.latest().alerts[0].summary.contains(words), "{:?}", watched.latest());
        watched.pass(3600);
        assert_eq!(watched.rules()[0].open.len(), 1, "{kind:?}");
        watched.rig.drain(QUEUE);
        watched.digest();
        assert_eq!(watched.subjects(), ["Rule: funnel → funnel", "Recovered: Rule: funnel → funnel"]);
    }
}

#[test]
fn a_queue_that_fills_steadily_alerts_before_it_is_full() {
    let watched = Watched::watching(RuleKind::BackPressure, "25 secs", |_, rule| rule.digest = "0 secs".into());
    let alerted_at = (1..10).find(|_| {
        watched.fill(1);
        watched.pass(5);
        !watched.subjects().is_empty()
    });
    assert!(matches!(alerted_at, Some(5..=7)), "{alerted_at:?}");
    assert!(watched.latest().alerts[0].summary.starts_with("It is likely to be full in"));
}

#[test]
fn a_queue_that_flaps_is_told_once() {
    let watched = Watched::watching(RuleKind::QueueLevel, "1", |_, _| {});
    watched.fill(1);
    watched.digest();
    for _ in 0..10 {
        watched.rig.drain(QUEUE);
        watched.pass(20);
        watched.fill(1);
        watched.pass(20);
    }
    assert_eq!(watched.subjects().len(), 1);
}

#[test]
fn a_silence_ends_with_data_and_not_with_a_restart() {
    let watched = Watched::watching(RuleKind::Silence, "1 hour", |watched, rule| {
        rule.scope = Some(watched.rig.id("Orders").to_string())
    });
    watched.pass(3000);
    watched.fail("parse", [""]);
    watched.pass(3000);
    watched.fail("load", [""]);
    assert!(watched.rules()[0].open.is_empty());
    watched.pass(600);
    watched.digest();
    let watched = watched.restart();
    watched.digest();
    assert_eq!(watched.subjects(), ["Rule: Orders"]);
    watched.fail("parse", [""]);
    watched.digest();
    assert_eq!(watched.latest().subject, "Recovered: Rule: Orders");
}

#[test]
fn muting_holds_back_what_lasts_and_forgets_what_passes() {
    let watched = Watched::watching(RuleKind::Errors, "10 mins", |_, _| {});
    watched.mute(None, Some("1 hour")).unwrap();
    watched.fail("load", ["passing"]);
    let watched = watched.restart();
    watched.pass(3400);
    watched.fail("parse", ["lasting"]);
    watched.digest();
    assert!(watched.subjects().is_empty() && watched.rules()[0].muted_until.is_some());
    watched.pass(140);
    watched.digest();
    assert_eq!(watched.subjects(), ["Rule: Orders / parse"]);
}

#[test]
fn messages_wait_in_order_for_a_channel_that_is_down_and_delay_no_other() {
    let watched = Watched::watching(RuleKind::Errors, "1 sec", |watched, rule| {
        (rule.digest, rule.warnings) = ("0 secs".into(), true);
        rule.channels.push(watched.rig.id("owl").to_string());
    });
    let loft = watched.rig.folder.path().join("loft");
    watched.rig.set("pigeon", "file", loft.join("mail").to_str());
    watched.fail("load", ["bad"]);
    let failed = watched.await_delivery(0, 0, 1);
    assert!(failed.error.unwrap().contains("the loft is gone") && failed.next_try.is_some());
    watched.pass(2);
    assert_eq!(watched.await_delivery(1, 1, 1).error, None);
    assert_eq!(watched.await_delivery(1, 0, 0).attempts, 0);
    assert_eq!(watched.found(BulletinSearch { source_name: "pigeon".into(), ..Default::default() }).len(), 1);

    let watched = watched.restart();
    fs::create_dir(&loft).unwrap();
    assert_eq!(watched.await_delivery(1, 0, 1).error, None);
    assert_eq!(fs::read_to_string(loft.join("mail")).unwrap(), "Rule: load\nRecovered: Rule: load\n");
}

#[test]
fn a_disabled_channel_can_be_tested_and_is_given_up_after_a_day() {
    let watched = Watched::watching(RuleKind::Errors, "1 week", |_, _| {});
    watched.rig.command("pigeon", Command::Disable).unwrap();
    watched.fail("load", ["bad"]);
    watched.digest();
    assert_eq!(watched.await_delivery(0, 0, 1).error.unwrap(), "the channel is disabled");
    watched.pass(86_400);
    assert_eq!(watched.await_delivery(0, 0, 2).next_try, None);
    assert_eq!(watched.test_channel(&watched.rig.id("pigeon")).unwrap().error, None);
    assert_refused(watched.test_channel(&watched.rig.id("load")), Error::NotFound, "no channel");
}

#[test]
fn a_heartbeat_goes_on_while_all_is_muted_and_only_its_last_is_kept() {
    let watched = Watched::watching(RuleKind::Heartbeat, "1 min", |_, _| {});
    watched.mute(None, Some("1 day")).unwrap();
    assert_refused(watched.mute(Some(&watched.rules()[0].id), Some("1 day")), Error::Conflict, "heartbeat");
    let times = [0, 59, 1].map(|seconds| {
        watched.pass(seconds);
        watched.latest().time
    });
    assert_eq!(times.map(|time| time - times[0]), [0, 0, 60_000]);
    assert_eq!(watched.subjects(), ["Rule: https://flows.test is running"]);
}

#[test]
fn a_rule_that_could_not_work_is_refused_and_one_that_stops_working_says_so() {
    let watched = Watched::new();
    let (errors, load) = (watched.rule(RuleKind::Errors, "1 min"), watched.rig.id("load").to_string());
    let wrong = [
        (watched.rule(RuleKind::Disk, "101%"), "'101%' is not a share"),
        (watched.rule(RuleKind::QueueLevel, "many"), "neither a share"),
        (watched.rule(RuleKind::Silence, "0 secs"), "at least a second"),
        (Rule { digest: "soon".into(), ..errors.clone() }, "'soon' is not a duration"),
        (Rule { name: " ".into(), ..errors.clone() }, "needs a name"),
        (Rule { channels: vec![], ..errors.clone() }, "needs a channel"),
        (Rule { channels: vec![load.clone()], ..errors.clone() }, "channels is not in the flow"),
        (
            Rule { scope: Some(load.clone()), ..watched.rule(RuleKind::QueueLevel, "1") },
            "cannot watch the processor 'load'",
        ),
    ];
    wrong.into_iter().for_each(|(rule, words)| assert_refused(watched.put_rule(None, rule), Error::Invalid, words));

    let id = watched.put_rule(None, Rule { scope: Some(load.clone()), ..errors }).unwrap();
    watched.rig.change(|edit| edit.remove(&load));
    assert_eq!(watched.rules()[0].problem.as_deref(), Some("What the rule watches is not in the flow."));
    watched.remove_rule(&id).unwrap();
    assert!(watched.restart().rules().is_empty());
}
