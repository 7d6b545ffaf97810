//! PutFile.

use std::os::unix::fs::{MetadataExt, symlink};

use super::*;

fn rig() -> Rig {
    Rig::new("PutFile", json!({"Directory": "~/out"}))
}

#[test]
fn after_a_crash_its_own_file_is_a_success_and_another_is_a_conflict() {
    let mut rig = rig();
    for (name, content) in [("small", &b"1"[..]), ("large", &large_content()), ("replaced", b"1")] {
        rig.queue(&[("filename", name)], content);
    }
    rig.trigger();
    assert_eq!(rig.names("out").len(), 3);
    rig.cut_power();
    rig.write("out/replaced", "2", 1);
    rig.queue(&[("filename", "small")], b"1");
    rig.trigger();
    assert_eq!(rig.poll(), ["small", "large"]);
    let failed: Vec<_> = rig.drain("failure").into_iter().map(|file| file.attributes["filename"].clone()).collect();
    assert_eq!(failed, ["replaced", "small"]);
    assert_eq!(rig.names("out"), ["large", "replaced", "small"]);
}

#[test]
fn what_a_crash_left_half_written_is_removed() {
    let mut rig = rig();
    rig.queue(&[("filename", "a")], b"whole");
    rig.engine.store().sync().unwrap();
    let disk = rig.disk.power_cut(1);
    rig.trigger();
    let uuid = rig.drain("success")[0].attributes["uuid"].replace('-', "");
    fs::remove_file(rig.path("out/a")).unwrap();
    rig.write(&format!("out/.millrace-{uuid}.tmp"), "wh", 1);
    rig.disk = disk;
    rig.cut_power();
    assert_eq!(rig.poll(), ["a"]);
    assert_eq!((rig.names("out"), fs::read(rig.path("out/a")).unwrap()), (vec!["a".into()], b"whole".into()));
}

#[test]
fn the_temporary_file_of_another_flow_file_goes_only_when_it_is_old() {
    let mut rig = rig();
    let orphan = format!(".millrace-{}.tmp", "0".repeat(32));
    [&orphan, ".millrace-notes.tmp"].iter().for_each(|name| rig.write(&format!("out/{name}"), "", 1));
    rig.queue(&[("filename", "a")], b"");
    rig.trigger();
    assert!(rig.names("out").contains(&orphan));
    rig.cut_power();
    rig.engine.advance(Duration::from_secs(7200));
    rig.trigger();
    assert_eq!(rig.names("out"), [".millrace-notes.tmp", "a"]);
}

#[test]
fn no_attribute_leads_out_of_the_folder() {
    let rig = Rig::new("PutFile", json!({"Directory": "~/in/${p}${q}", "Conflict Resolution Strategy": "replace"}));
    let absolute = rig.path("escaped");
    for name in ["../escaped", absolute.to_str().unwrap(), "..", ".", "./../escaped"] {
        rig.queue(&[("filename", name)], b"1");
    }
    for (p, q) in [("..", ""), ("a/../..", ""), (".", ".")] {
        rig.queue(&[("filename", "escaped"), ("p", p), ("q", q)], b"1");
    }
    symlink(&absolute, rig.path("in/link")).unwrap();
    rig.queue(&[("filename", "link")], b"1");
    assert_eq!((rig.poll(), rig.drain("failure").len()), (vec!["link".into()], 8));
    assert_eq!((rig.names(""), rig.names("in")), (vec!["in".into()], vec!["link".into()]));
}

#[test]
fn files_and_new_folders_get_their_stamps() {
    let group = rustix::process::getegid().as_raw().to_string();
    let properties =
        json!({"Directory": "~/a/b", "Permissions": "${mode}", "Last Modified Time": "${time}", "Group": group});
    let rig = Rig::new("PutFile", properties);
    rig.queue(&[("filename", "f"), ("mode", "640"), ("time", "1970-01-01T02:00:00+0100")], &large_content());
    assert!(rig.poll() == ["f"] && rig.bulletins().is_empty());
    rig.queue(&[("filename", "g"), ("mode", "nonsense")], b"");
    assert!(rig.poll() == ["g"] && rig.bulletins()[0].contains("nonsense"));
    let modes = ["a", "a/b", "a/b/f", "a/b/g"].map(|name| rig.path(name).metadata().unwrap().mode() & 0o707);
    assert_eq!(modes, [0o700, 0o700, 0o600, 0o600]);
    let file = rig.path("a/b/f").metadata().unwrap();
    assert_eq!((file.mtime(), file.mode() & 0o777), (3600, 0o640));
}

#[test]
fn a_batch_may_have_many_folders_and_the_longest_names() {
    let rig = Rig::new("PutFile", json!({"Directory": "~/out/${n}"}));
    let name = "n".repeat(255);
    (0..200).for_each(|n| rig.queue(&[("filename", &name), ("n", &n.to_string())], n.to_string().as_bytes()));
    assert_eq!((0..10).map(|_| rig.poll().len()).sum::<usize>(), 200);
    for n in 0..200 {
        assert_eq!(fs::read_to_string(rig.path(&format!("out/{n}/{name}"))).unwrap(), n.to_string());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_drop_box_that_may_not_be_listed_takes_files() {
    give_up_root();
    let rig = Rig::new("PutFile", json!({"Directory": "~/in"}));
    rig.chmod("in", 0o300);
    rig.queue(&[("filename", "a")], b"1");
    assert!(rig.poll() == ["a"] && rig.bulletins().is_empty(), "{:?}", rig.bulletins());
    rig.chmod("in", 0o700);
    assert_eq!(rig.names("in"), ["a"]);
}
