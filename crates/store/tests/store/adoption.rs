//! Files that become packs through a hard link.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::{FileExt, MetadataExt},
    path::PathBuf,
    sync::Arc,
};

use millrace_flowfile::{Changes, Content, Origin, Record};
use millrace_store::{Folder, RealDisk, SimulatedDisk, Store};
use tempfile::TempDir;

use crate::rig::{FIRST, NOW, Rig, pattern, read, tiny, up_to, used};

const SIZE: usize = 300_001;

/// A folder with the file `original`.
struct Site(TempDir);

impl Site {
    fn new() -> io::Result<Self> {
        let site = Self(tempfile::tempdir()?);
        fs::write(site.path("original"), pattern(7, SIZE))?;
        Ok(site)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn real_store(&self) -> io::Result<Rig> {
        Rig::around(Store::open(Arc::new(RealDisk::open(&self.path("data"))?), tiny())?)
    }

    /// Durably queues FlowFile 7, whose content is the first `kept` bytes of the original.
    fn adopt(&self, rig: &Rig, kept: usize) -> io::Result<()> {
        let adopted = rig.store.packs().adopt(&File::open(self.path("original"))?, SIZE as u64)?;
        let (extent, hold) = adopted.ok_or(io::ErrorKind::Unsupported)?;
        let mut changes = Changes { holds: vec![hold], ..Changes::default() };
        let record = Record { content: Content::Stored(extent.slice(0..kept as u64)), ..rig.record(7, 0) };
        changes.add_birth(record, Origin::Created, FIRST, 0);
        rig.commit(&mut [], &mut changes)?;
        rig.store.sync()
    }
}

#[test]
fn a_power_cut_at_any_operation_leaves_all_of_it_or_nothing() -> io::Result<()> {
    let site = Site::new()?;
    for operation in 0.. {
        let disk = SimulatedDisk::default();
        let rig = Rig::open(&disk, tiny())?;
        disk.halt_at(disk.operations() + operation);
        let acknowledged = site.adopt(&rig, SIZE).is_ok();
        for seed in 0..8 {
            let disk = disk.power_cut(seed);
            let rig = Rig::open(&disk, tiny())?;
            let found = rig.drain(&rig.first)?;
            assert!(found == [7] || (found.is_empty() && !acknowledged), "operation {operation}, seed {seed}");
            rig.store.checkpoint()?;
            assert_eq!(used(&disk, Folder::Adopted) + used(&disk, Folder::Content), 0);
        }
        if acknowledged {
            break;
        }
    }
    Ok(())
}

#[test]
fn dead_blocks_are_freed_only_once_the_original_name_is_gone() -> io::Result<()> {
    let site = Site::new()?;
    let rig = site.real_store()?;
    site.adopt(&rig, 100)?;
    rig.store.checkpoint()?;
    assert!(fs::read(site.path("original"))? == pattern(7, SIZE));

    let file = File::open(site.path("original"))?;
    fs::remove_file(site.path("original"))?;
    rig.create([8], 10)?;
    rig.store.checkpoint()?;
    assert!(file.metadata()?.blocks() * 512 < SIZE as u64 / 4);
    assert_eq!(rig.drain(&rig.first)?, [7, 8]);
    Ok(())
}

#[test]
fn an_append_is_harmless_and_any_other_change_is_damage() -> io::Result<()> {
    let site = Site::new()?;
    let rig = site.real_store()?;
    site.adopt(&rig, SIZE)?;
    let batch = rig.first.take(up_to(1), NOW, 0)?.expect("one is queued");
    let (content, writer) = (&batch.records[0].content, File::options().write(true).open(site.path("original"))?);
    writer.write_all_at(b"more", SIZE as u64)?;
    assert!(read(&rig.store, content)? == pattern(7, SIZE));

    writer.write_all_at(b"!", 9000)?;
    let error = read(&rig.store, content).expect_err("it was changed");
    assert!(error.kind() == io::ErrorKind::InvalidData && error.to_string().ends_with("at byte 8192"), "{error}");
    writer.set_len(5000)?;
    assert!(read(&rig.store, &content.slice(0..4096)).is_ok() && read(&rig.store, &content.slice(0..5000)).is_err());
    Ok(())
}
