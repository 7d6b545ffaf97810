//! Ordinary use, on the real file system and the simulated one.

use std::{io, sync::Arc};

use millrace_store::{Options, RealDisk, Store};

use crate::rig::{NOWHERE, Rig, SECOND, tiny};

#[test]
fn flowfiles_outlive_checkpoints_crashes_and_clean_stops() -> io::Result<()> {
    for options in [tiny(), Options::default()] {
        let folder = tempfile::tempdir()?;
        let open = || Rig::around(Store::open(Arc::new(RealDisk::open(folder.path())?), options.clone())?);
        let rig = open()?;
        rig.create(0..100, 10)?;
        rig.create(100..110, 9000)?;
        assert_eq!(rig.route(&rig.first, 30, SECOND)?, Vec::from_iter(0..30));
        rig.store.checkpoint()?;
        assert_eq!(rig.route(&rig.first, 30, SECOND)?, Vec::from_iter(30..60));
        assert_eq!(rig.route(&rig.second, 10, NOWHERE)?, Vec::from_iter(0..10));
        rig.create(110..120, 1)?;
        rig.store.sync()?;
        drop(rig);

        let rig = open()?;
        assert_eq!(rig.drain(&rig.second)?, Vec::from_iter(10..60));
        rig.store.close()?;
        drop(rig);

        let rig = open()?;
        assert_eq!(rig.second.depth().count, 0);
        assert_eq!(rig.drain(&rig.first)?, Vec::from_iter(60..120));
    }
    Ok(())
}

#[test]
fn one_process_holds_a_folder_at_a_time() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let _held = RealDisk::open(folder.path())?;
    assert_eq!(RealDisk::open(folder.path()).err().map(|error| error.kind()), Some(io::ErrorKind::ResourceBusy));
    Ok(())
}
