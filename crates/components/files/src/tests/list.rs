//! ListFile.

use super::*;

fn rig() -> Rig {
    Rig::new("ListFile", json!({"Input Directory": "~/in"}))
}

#[test]
fn each_version_of_a_file_is_listed_once_whatever_its_time() {
    let mut rig = rig();
    rig.write("in/new", "1", 2000);
    rig.write("in/future", "1", 7_000_000_000);
    assert_eq!(rig.poll(), ["new", "future"]);
    rig.write("in/old", "1", 1000);
    rig.write("in/twin", "1", 2000);
    assert_eq!(rig.poll(), ["old", "twin"]);
    rig.engine.store().sync().unwrap();
    rig.cut_power();
    assert!(rig.poll().is_empty());
    rig.write("in/old", "2", 500);
    rig.write("in/new", "longer", 2000);
    assert_eq!(rig.poll(), ["old", "new"]);
    assert_eq!(rig.stored_files(), 4);
}

#[test]
fn a_listing_and_its_state_are_lost_together() {
    let mut rig = rig();
    rig.write("in/a", "1", 1);
    rig.trigger();
    rig.cut_power();
    assert_eq!(rig.poll(), ["a"]);
}

#[test]
fn the_state_shrinks_with_the_folder() {
    let rig = rig();
    (0..1500).for_each(|number| rig.write(&format!("in/{number}"), "", 1));
    assert_eq!(rig.poll().len(), 1500);
    (0..1500).step_by(2).for_each(|number| fs::remove_file(rig.path(&format!("in/{number}"))).unwrap());
    assert_eq!((rig.poll().len(), rig.stored_files()), (0, 750));
    rig.write("in/0", "", 1);
    assert_eq!(rig.poll(), ["0"]);
}

#[test]
fn a_folder_that_goes_away_for_a_while_is_not_listed_again() {
    let rig = rig();
    rig.write("in/a", "1", 1);
    assert_eq!(rig.poll(), ["a"]);
    fs::rename(rig.path("in"), rig.path("away")).unwrap();
    assert!(rig.poll().is_empty() && rig.bulletins()[0].contains("cannot list"));
    fs::rename(rig.path("away"), rig.path("in")).unwrap();
    assert!(rig.poll().is_empty());
}

#[test]
fn entities_keep_to_their_window_only_if_that_is_the_target() {
    for (target, expected) in [("window", &["fresh"][..]), ("all", &["old", "fresh"])] {
        let properties = json!({
            "Input Directory": "~/in", "Listing Strategy": "entities", "Entity Tracking State Cache": "any",
            "Entity Tracking Initial Listing Target": target, "Entity Tracking Time Window": "10 mins",
        });
        let rig = Rig::new("ListFile", properties);
        let now = rig.clock.now().as_second().cast_unsigned();
        for folder in ["first", "later"] {
            rig.write(&format!("in/{folder}/old"), "1", now - 660);
            rig.write(&format!("in/{folder}/fresh"), "1", now - 540);
            assert_eq!(rig.poll(), expected);
        }
        assert!(rig.poll().is_empty());
    }
}

#[test]
fn a_slow_listing_is_reported() {
    let patience =
        json!({"Input Directory": "~/in", "Max Disk Operation Time": "0 ns", "Max Directory Listing Time": "0 ns"});
    let rig = Rig::new("ListFile", patience);
    rig.write("in/a", "1", 1);
    assert_eq!(rig.poll(), ["a"]);
    assert!(
        matches!(&rig.bulletins()[..], [file, folder] if file.starts_with("looking at") && folder.starts_with("listing"))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_listed_when_it_becomes_readable() {
    give_up_root();
    let rig = rig();
    rig.write("in/a", "1", 1);
    rig.chmod("in/a", 0);
    assert!(rig.poll().is_empty());
    rig.chmod("in/a", 0o600);
    assert_eq!(rig.poll(), ["a"]);
}
