//! FetchFile.

use super::*;

fn moving_to(folder: &str) -> Rig {
    let properties = json!({"File to Fetch": "~/in/${filename}", "Completion Strategy": "Move File", "Move Destination Directory": folder});
    Rig::new("FetchFile", properties)
}

#[test]
fn a_name_in_use_gets_a_uuid_before_its_extension() {
    let mut rig = moving_to("~/done");
    rig.write("in/a.tar.gz", "new", 1);
    rig.write("done/a.tar.gz", "old", 1);
    rig.queue(&[("filename", "a.tar.gz")], b"");
    rig.trigger();
    let [renamed, _] = &rig.names("done")[..] else { panic!("both files are kept") };
    uuid::Uuid::try_parse(renamed.strip_prefix("a.tar-").unwrap().strip_suffix(".gz").unwrap()).unwrap();
    assert_eq!(fs::read(rig.path("done").join(renamed)).unwrap(), b"new");
    rig.cut_power();
    assert_eq!(rig.drain("success")[0].content, b"new");
}

#[cfg(target_os = "linux")]
#[test]
fn a_move_to_another_file_system_keeps_content_time_and_mode() {
    let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
    let rig = moving_to(elsewhere.path().to_str().unwrap());
    rig.write("in/a", large_content(), 1000);
    rig.chmod("in/a", 0o640);
    rig.queue(&[("filename", "a")], b"");
    assert_eq!(rig.poll(), ["a"]);
    let moved = elsewhere.path().join("a");
    let facts = crate::local::Facts::from(&moved.metadata().unwrap());
    assert_eq!((facts.modified.as_second(), facts.mode & 0o777), (1000, 0o640));
    assert!(fs::read(moved).unwrap() == large_content() && rig.names("in").is_empty());
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 1);
}

#[test]
fn nothing_moves_when_the_commit_does_not_reach_the_disk() {
    let rig = moving_to("~/done");
    rig.write("in/a", "1", 1);
    rig.queue(&[("filename", "a")], b"");
    rig.disk.fail(rig.disk.operations()..u64::MAX, std::io::ErrorKind::Other);
    rig.trigger();
    assert_eq!(rig.names("in"), ["a"]);
}

#[test]
fn a_file_that_changed_after_it_was_read_is_not_its_original_any_more() {
    let rig = moving_to("~/done");
    rig.write("in/a", "1", 1);
    let facts = crate::local::Original::open(rustix::fs::CWD, &rig.path("in/a")).unwrap().facts;
    let holds = || facts.still_hold(&rustix::fs::stat(rig.path("in/a")).unwrap());
    assert!(holds());
    for (content, modified) in [("2", 2), ("12", 1)] {
        rig.write("in/a", content, modified);
        assert!(!holds());
    }
    rig.write("twin", "1", 1);
    fs::rename(rig.path("twin"), rig.path("in/a")).unwrap();
    assert!(!holds());
}

#[cfg(target_os = "linux")]
#[test]
fn odd_files_and_names_hold_up_no_other() {
    give_up_root();
    let rig = moving_to("~/done");
    ["secret", "in/unreadable", "in/good"].iter().for_each(|name| rig.write(name, "1", 1));
    rig.chmod("in/unreadable", 0);
    rustix::fs::mkfifoat(rustix::fs::CWD, rig.path("in/pipe"), 0o666.into()).unwrap();
    for name in ["pipe", "../secret", "nul\0", "unreadable", "good"] {
        rig.queue(&[("filename", name)], b"");
    }
    assert_eq!(rig.poll(), ["good"]);
    assert_eq!((rig.drain("failure").len(), rig.drain("permission.denied").len()), (3, 1));
    assert!(rig.path("secret").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_understates_its_size_is_read_to_its_end() {
    let rig = Rig::new("FetchFile", json!({"File to Fetch": "/proc/version"}));
    rig.queue(&[], b"");
    rig.trigger();
    assert_eq!(rig.drain("success")[0].content, fs::read("/proc/version").unwrap());
}
