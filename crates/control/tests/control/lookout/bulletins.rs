use millrace_api::Level;
use millrace_control::lookout::{BulletinSearch, StoredBulletin};

use super::Watched;

impl Watched {
    pub(super) fn found(&self, search: BulletinSearch) -> Vec<StoredBulletin> {
        self.search_bulletins(&search, usize::MAX).unwrap()
    }

    fn counts(&self, search: BulletinSearch) -> Vec<u64> {
        self.found(search).iter().map(|stored| stored.count).collect()
    }
}

fn all() -> BulletinSearch {
    BulletinSearch::default()
}

/// A word of letters alone, so that no two are taken for repeats.
fn word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

#[test]
fn repeats_are_one_bulletin_with_a_true_count_that_survives_a_restart() {
    let watched = Watched::new();
    watched.fail("parse", (0..5000).map(|line| format!("line {line} of /in/{} is bad", word(line))));
    watched.pass(1);
    watched.fail("parse", ["the key hunter22 is wrong"]);
    let watched = watched.restart();
    watched.pass(1);
    watched.fail("parse", ["line 7 of /in/z is bad"]);

    let [storm, other] = watched.found(all()).try_into().unwrap();
    assert_eq!((storm.count, storm.last - storm.first, storm.level), (5001, 2000, Level::Error));
    assert_eq!(storm.examples[0].message, "line 7 of /in/z is bad");
    assert_eq!(other.examples[0].message, "the key ******** is wrong");
    let uuid = other.examples[0].file.clone().unwrap();
    assert_eq!(watched.counts(BulletinSearch { message: uuid, ..all() }), [1]);
}

#[test]
fn a_search_ignores_case_and_sees_the_groups_around_a_source() {
    let watched = Watched::new();
    watched.fail("parse", ["Größe fehlt"; 2]);
    watched.pass(1);
    watched.fail("load", ["100% (full)"]);
    let counts = |search| watched.counts(search);
    assert_eq!(counts(BulletinSearch { message: "GRÖ".into(), ..all() }), [2]);
    assert_eq!(counts(BulletinSearch { message: "% (".into(), ..all() }), [1]);
    assert_eq!(counts(BulletinSearch { source_name: "LOA".into(), ..all() }), [1]);
    assert_eq!(counts(BulletinSearch { source_id: watched.rig.id("parse").to_string(), ..all() }), [2]);
    assert_eq!(counts(BulletinSearch { group: "orders".into(), ..all() }), [2]);
    assert_eq!(counts(BulletinSearch { group: watched.rig.root().to_string(), ..all() }), [1, 2]);
}

#[test]
fn an_error_shows_until_it_is_acknowledged_and_a_repeat_then_begins_anew() {
    let (watched, mut seen) = (Watched::new(), None);
    watched.fail("parse", ["bad"; 3]);
    watched.pass(86_400);
    let [shown] = watched.bulletin_news(&mut seen).unwrap().try_into().unwrap();
    assert!(watched.bulletin_news(&mut seen).unwrap().is_empty());

    watched.fail("load", ["unseen"]);
    assert_eq!(watched.acknowledge("ada", &BulletinSearch { last_id: Some(shown.id), ..all() }), Ok(1));
    let news = watched.bulletin_news(&mut seen).unwrap();
    assert_eq!(Vec::from_iter(news.iter().map(|it| it.acknowledged.as_ref().map(|by| &*by.user))), [None, Some("ada")]);
    watched.fail("parse", ["bad"]);
    assert_eq!(watched.counts(BulletinSearch { message: "bad".into(), ..all() }), [1, 3]);
    assert_eq!(watched.bulletin_news(&mut None).unwrap().len(), 2);
}

#[test]
fn varied_messages_are_all_counted_and_crowd_out_no_other_source() {
    let watched = Watched::new();
    watched.fail("load", ["the one that matters"]);
    watched.fail("parse", (0..1000).map(word));
    let of_parse = || watched.found(BulletinSearch { source_name: "parse".into(), ..all() });
    let (mixed, apart): (Vec<_>, Vec<_>) = of_parse().into_iter().partition(|stored| stored.is_mixed);
    assert_eq!((mixed[0].count, apart.len()), (980, 20));

    for round in 1..15 {
        watched.pass(10);
        watched.fail("parse", (0..20).map(|number| word(round * 1000 + number)));
    }
    assert_eq!((of_parse().len(), watched.found(all()).len()), (200, 201));
    watched.pass(31 * 86_400);
    assert!(watched.found(all()).is_empty());
}
