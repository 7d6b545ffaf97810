//! `millrace provenance` and `millrace tap`.

use rustix::process::Signal;
use serde_json::Value;

use super::{numbered_words, with_words};

#[test]
fn history_is_searched_from_the_shell() {
    let (workspace, _served) = with_words(&numbered_words(600), &[]);
    let search = |arguments: &[&str]| workspace.run(&[&["provenance", "--data-dir", "data"], arguments].concat());
    search(&["word=w7", "--component", "shout"])
        .exits(0)
        .prints("CONTENT_MODIFIED shout success")
        .prints("words.txt 2 B");
    search(&["--type", "receive", "--since", "1 day", "--min-size", "1 KB"]).exits(0).prints("RECEIVE read");
    search(&["word=w7", "--until", "1 day"]).exits(0).reports("No event matches.");
    search(&[]).exits(0).reports("There are more.");
    let lines = search(&["word!=w1*", "--json", "--limit", "1001"]).exits(0).stdout;
    let ids = Vec::from_iter(lines.lines().map(|line| line.parse::<Value>().unwrap()["eventId"].as_u64()));
    assert!(ids.len() == 981 && ids.is_sorted_by(|later, earlier| later > earlier), "{}", ids.len());
    assert_eq!(search(&["--limit", "1100"]).exits(0).stdout.lines().count(), 1101);
    search(&["api.token=x"]).exits(2).reports("masked");
    search(&["--type", "SENT"]).exits(2).reports("SEND");
}

#[test]
fn a_tap_shows_a_masked_sample_and_takes_nothing() {
    let (workspace, served) = with_words("first\n", &[]);
    let tap = |arguments: &[&str]| workspace.start(&[&["tap", "--data-dir", "data"], arguments].concat());
    let mut taps = [
        tap(&["matched", "--count", "2", "--content", "10 B"]),
        tap(&["split -> match", "--json", "--count", "1"]),
        tap(&["done", "--rate", "1"]),
    ];
    taps.iter_mut().for_each(|tap| drop(tap.await_log("Tapping")));
    workspace.write("more.txt", format!("alder \u{1b}[2é\ntoken=hush-token\n{}", numbered_words(50)));
    std::fs::rename(workspace.path("more.txt"), workspace.path("in/more.txt")).unwrap();
    let [text, json, endless] = taps;
    let shown = text.wait().exits(0).prints("word = alder").prints(r"| alder \u001b[2…").prints("api.token = ********");
    shown.hides("hush-token");
    assert_eq!(json.wait().exits(0).json()["attributes"]["filename"], "more.txt");
    served.await_queue("done", 53);

    tap(&["nothing"]).wait().exits(2).reports("no connection 'nothing'");
    tap(&["success"]).wait().exits(2).reports("several connections");
    tap(&["done", "--rate", "0"]).wait().exits(2).reports("1 to 1000");
    served.process.stop(Signal::TERM).exits(0);
    endless.wait().exits(1).reports("The server ended the tap");
}
