//! GetFile.

use std::os::unix::fs::symlink;

use millrace_store::{Disk, Folder};

use super::*;

fn rig() -> Rig {
    Rig::new("GetFile", json!({"Input Directory": "~/in", "Polling Interval": "0 sec", "Batch Size": "100"}))
}

#[test]
fn files_come_whole_and_oldest_first_and_survive_a_power_cut() {
    let mut rig = rig();
    rig.write("in/a", large_content(), 86_400);
    rig.write("in/deep/b", "small", 60);
    rig.chmod("in/deep/b", 0o641);
    rig.trigger();
    assert_eq!((rig.names("in"), rig.names("in/deep").len(), rig.stored_files()), (vec!["deep".into()], 0, 0));
    rig.cut_power();
    let [b, a] = &rig.drain("success")[..] else { panic!("two files were taken") };
    assert!(a.content == large_content() && b.content == b"small");
    assert_eq!(a.attributes["file.lastModifiedTime"], "1970-01-02T00:00:00+0000");
    assert_eq!(b.attributes["file.lastModifiedTime"], "1970-01-01T00:01:00+0000");
    assert_eq!(b.attributes["file.permissions"], "rw-r----x");
}

#[test]
fn a_long_backlog_is_taken_once_and_deleted_even_when_stopped_midway() {
    let mut rig = rig();
    (0..1000).for_each(|number| rig.write(&format!("in/{number}"), "1", number));
    (0..3).for_each(|_| rig.trigger());
    rig.engine.shutdown().unwrap();
    assert_eq!(rig.names("in").len(), 700);
    rig.cut_power();
    let taken: Vec<_> = (0..8).flat_map(|_| rig.poll()).collect();
    assert_eq!(taken, (0..1000).map(|number| number.to_string()).collect::<Vec<_>>());
    assert_eq!((rig.names("in").len(), rig.stored_files()), (0, 0));
}

#[test]
fn a_file_that_outlives_a_crash_is_deleted_and_not_taken_twice() {
    let mut rig = rig();
    rig.write("in/a", "1", 1);
    fs::hard_link(rig.path("in/a"), rig.path("kept")).unwrap();
    rig.trigger();
    rig.cut_power();
    fs::rename(rig.path("kept"), rig.path("in/a")).unwrap();
    assert_eq!(rig.poll(), ["a"]);
    assert!(rig.names("in").is_empty());
}

#[test]
fn a_file_that_changed_after_it_was_taken_is_taken_again() {
    let mut rig = rig();
    rig.write("in/a", "1", 1);
    fs::hard_link(rig.path("in/a"), rig.path("kept")).unwrap();
    rig.trigger();
    rig.cut_power();
    rig.write("kept", "12", 1);
    fs::rename(rig.path("kept"), rig.path("in/a")).unwrap();
    rig.trigger();
    assert_eq!(rig.drain("success").iter().map(|file| &file.content[..]).collect::<Vec<_>>(), [&b"1"[..], b"12"]);
}

#[test]
fn nothing_is_deleted_when_the_commit_does_not_reach_the_disk() {
    let mut rig = rig();
    rig.write("in/a", "1", 1);
    rig.disk.fail(rig.disk.operations()..u64::MAX, std::io::ErrorKind::Other);
    rig.trigger();
    assert_eq!(rig.names("in"), ["a"]);
    rig.cut_power();
    assert_eq!(rig.poll(), ["a"]);
}

#[test]
fn links_are_followed_once_and_a_loop_ends() {
    let rig = rig();
    rig.write("in/real/a", "1", 1);
    rig.write("outside/b", "2", 2);
    rig.write("target", "3", 3);
    for (target, link) in [("..", "real/up"), ("real", "alias"), ("../outside", "out"), ("../target", "c")] {
        symlink(target, rig.path("in").join(link)).unwrap();
    }
    symlink("self", rig.path("in/self")).unwrap();
    symlink("nothing", rig.path("in/dangling")).unwrap();
    rig.trigger();
    let taken = rig.drain("success");
    let paths: Vec<_> =
        taken.iter().map(|file| file.attributes["path"].clone() + &file.attributes["filename"]).collect();
    assert_eq!(paths, ["real/a", "out/b", "/c"]);
    assert!(rig.path("target").exists() && !rig.path("in/c").is_symlink());
}

#[cfg(target_os = "linux")]
#[test]
fn what_cannot_be_taken_stays_and_is_reported_once() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    give_up_root();
    let rig = rig();
    for name in ["good", "unreadable", "closed/a", "read-only/a"] {
        rig.write(&format!("in/{name}"), "1", 1);
    }
    fs::write(rig.path("in").join(OsStr::from_bytes(b"caf\xe9")), "1").unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, rig.path("in/pipe"), 0o666.into()).unwrap();
    rig.chmod("in/unreadable", 0);
    rig.chmod("in/closed", 0);
    rig.chmod("in/read-only", 0o555);
    assert_eq!(rig.poll(), ["good"]);
    assert!(rig.poll().is_empty() && rig.poll().is_empty());
    let bulletins = rig.bulletins();
    for name in ["unreadable", "closed", "read-only", "pipe", r"caf\xE9"] {
        assert_eq!(bulletins.iter().filter(|message| message.contains(name)).count(), 1, "{name}: {bulletins:?}");
    }
    ["in/unreadable", "in/closed", "in/read-only"].iter().for_each(|name| rig.chmod(name, 0o755));
    assert_eq!(rig.poll(), ["unreadable", "a", "a"]);
}

#[test]
fn a_young_file_waits_for_its_age_and_for_the_next_scan() {
    let rig = Rig::new("GetFile", json!({"Input Directory": "~/in", "Minimum File Age": "10 sec"}));
    fs::write(rig.path("in/a"), "1").unwrap();
    assert!(rig.poll().is_empty());
    rig.engine.advance(Duration::from_secs(29));
    assert!(rig.poll().is_empty());
    rig.engine.advance(Duration::from_secs(600));
    assert_eq!(rig.poll(), ["a"]);
}

#[test]
fn a_large_file_is_adopted_only_if_nobody_else_could_change_it() {
    let content = large_content().repeat((8 << 20) / large_content().len() + 1);
    let adoptions = |share: fn(&Rig) -> Option<File>| {
        let mut rig = rig();
        rig.write("in/a", &content, 1);
        let _open = share(&rig);
        rig.trigger();
        let adopted = rig.disk.list(Folder::Adopted).unwrap().len();
        rig.cut_power();
        assert!(matches!(&rig.drain("success")[..], [only] if only.content == content));
        (adopted, rig.names("in").len())
    };
    assert_eq!(adoptions(|_| None), (1, 0));
    assert_eq!(adoptions(|rig| File::open(rig.path("in/a")).ok()), (0, 0));
    assert_eq!(adoptions(|rig| File::options().append(true).open(rig.path("in/a")).ok()), (0, 1));
    assert_eq!(adoptions(|rig| fs::hard_link(rig.path("in/a"), rig.path("kept")).ok().and(None)), (0, 0));
    let behind_a_link = |rig: &Rig| {
        fs::rename(rig.path("in/a"), rig.path("kept")).unwrap();
        symlink(rig.path("kept"), rig.path("in/a")).ok().and(None)
    };
    assert_eq!(adoptions(behind_a_link), (0, 0));
}
