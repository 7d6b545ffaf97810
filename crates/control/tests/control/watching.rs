//! Figures, bulletins, counters, search, needs and verification.

use std::{collections::BTreeMap, net::TcpListener, time::Duration};

use millrace_api::Touch;
use millrace_control::{BulletinQuery, Command, Depth, Error, NeedKind, Outcome, StateCounts, Status};
use millrace_flow::ItemKind;

use crate::rig::{Rig, SINGLE, assert_refused};

const NESTED: &str = "
funnels: [in, out]
groups:
  inner:
    inputs: [entry]
    outputs: [exit]
    processors: {step: {type: Step, properties: {word: abc}}, off: {type: Step, state: disabled}}
    connections: [entry -> step, step -> exit]
connections: [in -> inner/entry, 'inner/exit -> out': {max-count: 2}]";

fn status(rig: &Rig, name: &str) -> Status {
    rig.status(&rig.root()).unwrap().get(&rig.id(name))
}

#[test]
fn figures_cover_the_last_five_minutes() {
    let rig = Rig::running(NESTED);
    let pass = |seconds| {
        rig.engine().sample_figures();
        rig.engine().advance(Duration::from_secs(seconds));
    };
    rig.feed("funnel -> entry", "12");
    pass(200);
    rig.feed("funnel -> entry", "1234");
    let (input, output) = (Depth { count: 2, bytes: 6 }, Depth { count: 2, bytes: 12 });
    for Status { input: came, output: went, read, written, .. } in [status(&rig, "step"), status(&rig, "inner")] {
        assert_eq!((came, went, read, written), (input, output, 6, 12));
    }
    assert_eq!(status(&rig, "inner").counts, StateCounts { running: 3, disabled: 1, ..StateCounts::default() });
    let last = status(&rig, "exit -> funnel");
    assert_eq!((last.input, last.output.count, last.queued, last.full), (output, 0, output, true));

    pass(200);
    rig.set("step", "word", None);
    assert_eq!(status(&rig, "step").input, Depth { count: 1, bytes: 4 });
    pass(200);
    assert_eq!((status(&rig, "step").input.count, status(&rig, "step").tasks), (0, 0));
    let rig = rig.restart();
    assert_eq!(
        (status(&rig, "exit -> funnel").input.count, rig.status(&rig.root()).unwrap().get(&rig.root()).queued),
        (0, output)
    );
}

#[test]
fn bulletins_have_ids_and_are_filtered() {
    let rig = Rig::running(NESTED);
    let first = rig.bulletins(&BulletinQuery::default()).unwrap().remove(0);
    assert_eq!((first.kind, first.group), (Some(ItemKind::Processor), Some(rig.id("inner"))));
    rig.engine().advance(Duration::from_secs(400));
    rig.set("step", "word", None);
    let ids = |query: BulletinQuery| {
        Vec::from_iter(rig.bulletins(&query).unwrap().iter().map(|it| it.bulletin.id - first.bulletin.id))
    };
    let all = BulletinQuery::default;
    assert_eq!(ids(BulletinQuery { source_name: Some("^st".into()), message: Some("art".into()), ..all() }), [0, 1]);
    assert_eq!(ids(BulletinQuery { after: Some(first.bulletin.id), ..all() }), [1]);
    assert_eq!(ids(BulletinQuery { within: Some(Duration::from_secs(300)), ..all() }), [1]);
    assert_eq!(ids(BulletinQuery { limit: Some(1), ..all() }), [1]);
    assert!(ids(BulletinQuery { group_id: Some(rig.root().to_string()), ..all() }).is_empty());
    assert_refused(rig.bulletins(&BulletinQuery { message: Some("(".into()), ..all() }), Error::Invalid, "filter");
}

#[test]
fn counters_are_summed_by_type_and_reset() {
    let rig = Rig::running(
        "{processors: {a: {type: Step}, b: {type: Step}}, funnels: [in, out], connections: [in -> a, a -> b, b -> out]}",
    );
    let values = |rig: &Rig| Vec::from_iter(rig.counters().iter().map(|counter| counter.value));
    rig.feed("funnel -> a", "");
    let counters = rig.counters();
    assert_eq!((&*counters[0].context, values(&rig)), ("All Step's", vec![2, 1, 1]));
    rig.reset_counter(&counters[1].id).unwrap();
    let rig = rig.restart();
    assert_eq!(values(&rig), [1, 0, 1]);
    rig.reset_counter(&counters[0].id).unwrap();
    assert_eq!(values(&rig), [0, 0, 0]);
    assert_refused(rig.reset_counter("none"), Error::NotFound, "no counter");
}

#[test]
fn search_says_where_the_text_is() {
    let rig = Rig::stopped(NESTED);
    let found = |text| {
        Vec::from_iter(rig.snapshot().search(text).into_iter().map(|found| (found.id, found.matches.join("; "))))
    };
    assert_eq!(found("word"), [(rig.id("step"), "Property name: word".into())]);
    assert_eq!(found("INNER"), [(rig.id("inner"), "Name: inner".into())]);
    assert_eq!(found("step")[0], (rig.id("step"), "Name: step; Type: Step".into()));
    assert_eq!(found(" "), []);
}

#[test]
fn needs_are_sorted_by_what_would_meet_them() {
    let rig = Rig::stopped(
        "parameters: {token: {sensitive: true}}
external-services: [far]
processors:
  one: {type: Step, missing-secrets: [secret], properties: {word: '#{undefined}', speaker: far, folder: no/such/folder}}
  two: {type: Step, properties: {secret: '#{token}'}}
  odd: {type: org.example.Odd}
connections: [one -> two, two -> one]",
    );
    let needs = rig.snapshot().needs(&rig.root()).unwrap();
    let kinds = Vec::from_iter(needs.problems.iter().map(|need| need.kind));
    use NeedKind::{File, Other, Parameter, Secret, Service};
    assert_eq!(kinds, [Parameter, Service, File, Secret, Parameter, Other]);
    let parameters = Vec::from_iter(
        needs.parameters.iter().map(|missing| (&*missing.name, missing.sensitive, missing.context.clone())),
    );
    assert_eq!(
        parameters,
        [("undefined", false, Some(rig.id("parameters"))), ("token", true, Some(rig.id("parameters")))]
    );
    assert_eq!(
        Vec::from_iter(needs.places.iter().map(|place| (place.touch, &*place.value))),
        [(Touch::Path, "no/such/folder")]
    );
}

#[test]
fn proposed_properties_are_validated_and_not_saved() {
    let rig = Rig::running(SINGLE);
    let id = rig.id("step");
    let mut proposed = rig.snapshot().find(&id).unwrap().item.clone();
    proposed.component_mut().unwrap().set("extra", Some("${a:nonsense()}".into()));
    let report = rig.validate(&id, proposed).unwrap();
    assert_eq!(Vec::from_iter(report.problems.iter().map(|problem| problem.property.as_deref())), [Some("extra")]);
    assert_eq!(Vec::from_iter(report.relationships.iter().map(|route| &*route.name)), ["success", "failure"]);
    assert_eq!((rig.snapshot().problems(&id), rig.snapshot().number()), (&[][..], 0));
}

#[test]
fn verification_tries_services_folders_and_hosts() {
    let rig = Rig::stopped(
        "{services: {voice: {type: Word, properties: {text: x}}}, processors: {step: {type: Step}, call: {type: Call}}}",
    );
    let verify = |name, properties: &[(&str, &str)]| {
        let properties = BTreeMap::from_iter(properties.iter().map(|&(name, value)| (name.into(), Some(value.into()))));
        Vec::from_iter(rig.verify(&rig.id(name), &properties).unwrap().into_iter().map(|check| check.outcome))
    };
    use Outcome::{Failed, Skipped, Successful};
    let (voice, folder) = (rig.id("voice"), rig.folder.path().to_str().unwrap());
    assert_eq!(verify("step", &[("speaker", &voice), ("folder", folder)]), [Successful; 3]);
    assert_eq!(verify("step", &[("folder", "no/such/folder")]), [Failed]);
    rig.command("voice", Command::Disable).unwrap();
    assert_eq!(verify("voice", &[]), [Successful; 2]);
    assert_eq!(verify("voice", &[("text", "hoarse")]), [Successful, Failed]);

    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    assert_eq!(verify("call", &[("Host", &format!("http://127.0.0.1:{port}/path"))]), [Successful; 2]);
    assert_eq!(verify("call", &[("Host", "127.0.0.1"), ("Port", &port)]), [Successful; 2]);
    assert_eq!(verify("call", &[("Host", "127.0.0.1")]), [Successful, Skipped]);
    // A port that is bound and not listening refuses, and nobody else can take it meanwhile.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    assert_eq!(verify("call", &[("Host", &format!("http://{}", closed.local_addr().unwrap()))]), [Successful, Failed]);
}
