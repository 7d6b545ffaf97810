//! Flipped bits and missing files: always a clear report, and never wrong data.

use std::{io, sync::Arc, time::Duration};

use millrace_flowfile::RouteId;
use millrace_store::{Disk, Folder, Options, SimulatedDisk, Store, history::Query};

use crate::rig::{NOW, Rig, SECOND, eventually, read, search, tiny, up_to, used};

const BLOCK: u64 = 4096;

fn numbered(number: u64) -> String {
    format!("{number:012}")
}

fn flip(disk: &SimulatedDisk, folder: Folder, name: &str, offset: u64) -> io::Result<()> {
    let (file, mut byte) = (disk.open(folder, name)?, [0]);
    assert_eq!(file.read_at(&mut byte, offset)?, 1, "{name} has no byte {offset}");
    file.write_at(&[byte[0] ^ 1 << (offset % 8)], offset)?;
    file.sync()
}

fn refusal(disk: &SimulatedDisk) -> String {
    let error = Rig::open(disk, tiny()).err().expect("a refusal to open");
    assert_eq!(error.kind(), io::ErrorKind::InvalidData, "{error}");
    error.to_string()
}

fn files(disk: &SimulatedDisk, folder: Folder) -> io::Result<Vec<Vec<u8>>> {
    disk.list(folder)?.iter().map(|(name, _)| disk.open(folder, name)?.read_all()).collect()
}

/// Segment 1, in which each block is a group: the catalog, and then commits 2 to 4, of FlowFiles 0 to 2.
fn with_journal() -> io::Result<SimulatedDisk> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    (0..3).try_for_each(|number| rig.create([number], 10).and_then(|_| rig.store.sync()))?;
    Ok(disk)
}

/// Pack 1 has the content of FlowFiles 0 to 3, a block each. Pack 2 has their page.
fn with_checkpoint() -> io::Result<SimulatedDisk> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    (0..4).try_for_each(|number| rig.create([number], 4000).map(drop))?;
    rig.store.close()?;
    Ok(disk)
}

#[test]
fn any_flipped_byte_of_the_manifest_refuses_the_start() -> io::Result<()> {
    let original = with_checkpoint()?;
    for offset in 0..original.open(Folder::Root, "manifest")?.size()? {
        let disk = original.power_cut(0);
        flip(&disk, Folder::Root, "manifest", offset)?;
        assert_eq!(refusal(&disk), "the manifest is damaged");
    }
    Ok(())
}

#[test]
fn data_without_a_manifest_is_not_taken_for_a_new_folder() -> io::Result<()> {
    let disk = with_checkpoint()?;
    disk.remove(Folder::Root, "manifest")?;
    disk.remove(Folder::Journal, &numbered(1))?;
    assert_eq!(refusal(&disk), "it has data but no manifest");
    Ok(())
}

#[test]
fn a_later_format_is_refused_by_name() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    disk.create(Folder::Root, "manifest")?.write_at(b"MRMF\x02 whatever it will be", 0)?;
    let error = Rig::open(&disk, tiny()).err().expect("a refusal");
    assert!(error.to_string().contains("format 2, of a later Millrace"), "{error}");
    Ok(())
}

#[test]
fn any_flipped_byte_of_a_synced_group_refuses_the_start_and_changes_nothing() -> io::Result<()> {
    let original = with_journal()?;
    let group_size = original.open(Folder::Journal, &numbered(1))?.size()? % BLOCK;
    for offset in 2 * BLOCK..2 * BLOCK + group_size {
        let disk = original.power_cut(0);
        flip(&disk, Folder::Journal, &numbered(1), offset)?;
        let before = files(&disk, Folder::Journal)?;
        assert_eq!(
            refusal(&disk),
            "journal/000000000001 is damaged at byte 8192: commits 3 to 3 cannot be read. Nothing was changed. \
             With --salvage, a start would undo commits 3 to 4"
        );
        assert!(files(&disk, Folder::Journal)? == before);
    }
    Ok(())
}

#[test]
fn an_idle_journal_is_sealed_so_that_its_last_commit_cannot_pass_for_torn() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let options = Options { background: true, sync_interval: Duration::from_millis(1), ..tiny() };
    let rig = Rig::open(&disk, options)?;
    let position = rig.create([0], 10)?;
    eventually(|| rig.store.durable() == position);
    let has_seal = || files(&disk, Folder::Journal).is_ok_and(|files| files[0].len() % BLOCK as usize == 24);
    eventually(has_seal);
    drop(rig);
    flip(&disk, Folder::Journal, &numbered(1), used(&disk, Folder::Journal) - 2 * BLOCK + 30)?;
    assert!(refusal(&disk).contains("commits 2 to 2 cannot be read"));
    Ok(())
}

fn count_events(rig: &Rig) -> io::Result<usize> {
    Ok(search(&rig.store, &Query::default())?.len())
}

/// Opens the folder with the power cut at each operation in turn. Each time, a second start must end with these
/// FlowFiles queued and these bytes in `salvage/`.
fn check_salvage(original: &SimulatedDisk, options: &Options, queued: &[u64], kept: &[&[u8]]) -> io::Result<()> {
    for (operation, seed) in (0..).flat_map(|operation| (0..8).map(move |seed| (operation, seed))) {
        let disk = original.power_cut(0);
        disk.halt_at(operation);
        let finished = Store::open(Arc::new(disk.clone()), options.clone()).is_ok() && !disk.is_halted();
        let disk = disk.power_cut(seed);
        let rig = Rig::open(&disk, options.clone())?;
        assert_eq!(count_events(&rig)?, queued.len(), "history tells of a commit that was undone");
        assert_eq!(rig.drain(&rig.first)?, queued);
        let salvaged = files(&disk, Folder::Salvage)?;
        assert!(kept.iter().all(|bytes| salvaged.iter().any(|file| file == bytes)), "operation {operation}");
        if finished && seed == 7 {
            break;
        }
    }
    Ok(())
}

#[test]
fn a_torn_tail_is_cut_and_kept() -> io::Result<()> {
    let disk = with_journal()?;
    flip(&disk, Folder::Journal, &numbered(1), 3 * BLOCK + 30)?;
    check_salvage(&disk, &tiny(), &[0, 1], &[&files(&disk, Folder::Journal)?[0][3 * BLOCK as usize..]])?;
    assert_eq!(Rig::open(&disk, tiny())?.store.lost_commits(), None);
    Ok(())
}

#[test]
fn salvage_recovers_up_to_the_damage_and_says_what_is_lost() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    (0..3).try_for_each(|number| rig.create([number], 10).and_then(|_| rig.store.sync()))?;
    // A checkpoint that cannot write its manifest leaves a second segment to replay.
    disk.remove(Folder::Root, "reserve")?;
    disk.set_capacity(disk.used() + BLOCK);
    assert!(rig.store.checkpoint().is_err());
    disk.set_capacity(u64::MAX);
    rig.create([3], 10).and_then(|_| rig.store.sync())?;
    let disk = disk.power_cut(0);
    flip(&disk, Folder::Journal, &numbered(1), 2 * BLOCK + 30)?;

    let (options, segments) = (Options { salvage: true, ..tiny() }, files(&disk, Folder::Journal)?);
    check_salvage(&disk, &options, &[0], &[&segments[0][2 * BLOCK as usize..], &segments[1]])?;
    let rig = Rig::open(&disk, options)?;
    let lost = rig.store.lost_commits().expect("a report");
    assert_eq!((&lost.positions, lost.kept.len()), (&(3..=6), 2));
    rig.create([4], 10).and_then(|_| rig.store.sync())?;

    let rig = Rig::open(&disk.power_cut(0), tiny())?;
    assert_eq!(rig.drain(&rig.first)?, [0, 4]);
    Ok(())
}

#[test]
fn damaged_content_is_an_error_for_its_flowfile_alone() -> io::Result<()> {
    for offset in [BLOCK, BLOCK + 2001, 2 * BLOCK - 1] {
        let disk = with_checkpoint()?;
        flip(&disk, Folder::Content, &numbered(1), offset)?;
        let rig = Rig::open(&disk, tiny())?;
        assert_eq!(rig.route(&rig.first, 1, RouteId::REMOVE)?, [0]);
        let batch = rig.first.take(up_to(1), NOW, 0)?.expect("the second");
        let error = read(&rig.store, &batch.records[0].content).expect_err("damage");
        assert_eq!(error.to_string(), "content/000000000001 is damaged at byte 4096");
        assert_eq!(rig.drain(&rig.first)?, [2, 3]);
    }
    Ok(())
}

#[test]
fn a_missing_packs_number_is_not_used_again() -> io::Result<()> {
    let disk = SimulatedDisk::default();
    let rig = Rig::open(&disk, tiny())?;
    rig.create([0], 4000).and_then(|_| rig.store.sync())?;
    let disk = disk.power_cut(0);
    disk.remove(Folder::Content, &numbered(1))?;
    let rig = Rig::open(&disk, tiny())?;
    assert_eq!(rig.drain(&rig.first).expect_err("damage").to_string(), "content/000000000001 is missing");
    Ok(())
}

#[test]
fn a_damaged_page_is_set_aside_kept_and_reported() -> io::Result<()> {
    let disk = with_checkpoint()?;
    flip(&disk, Folder::Content, &numbered(2), 7)?;
    let rig = Rig::open(&disk, tiny())?;
    rig.create([4], 10)?;
    assert_eq!(rig.drain(&rig.first)?, [4]);
    assert_eq!(rig.first.depth(), Default::default());
    rig.store.close()?;

    let disk = disk.power_cut(0);
    let rig = Rig::open(&disk, tiny())?;
    let [damaged] = &rig.store.damaged_pages()[..] else { panic!("one page is reported") };
    assert_eq!(damaged.queue, rig.first.id());
    assert_eq!(
        damaged.to_string(),
        "A page of 4 FlowFiles was set aside, because content/000000000002 is damaged at byte 0."
    );
    assert_eq!(used(&disk, Folder::Content), 5 * BLOCK, "the page and its content are kept");
    Ok(())
}

#[test]
fn a_damaged_page_that_replay_needs_does_not_block_the_start() -> io::Result<()> {
    let disk = with_checkpoint()?;
    let rig = Rig::open(&disk, tiny())?;
    rig.route(&rig.first, 1, SECOND)?;
    rig.create([4], 10).and_then(|_| rig.store.sync())?;
    let disk = disk.power_cut(0);
    flip(&disk, Folder::Content, &numbered(2), 7)?;
    let rig = Rig::open(&disk, tiny())?;
    assert_eq!(rig.store.damaged_pages().len(), 1);
    assert_eq!((rig.drain(&rig.first)?, rig.drain(&rig.second)?), (vec![4], vec![0]));
    Ok(())
}

#[test]
fn damaged_history_is_an_error_for_its_reader_alone() -> io::Result<()> {
    let disk = with_journal()?;
    Rig::open(&disk, tiny())?.store.close()?;
    flip(&disk, Folder::Journal, &numbered(1), 3 * BLOCK + 30)?;
    let rig = Rig::open(&disk, tiny())?;
    assert_eq!(count_events(&rig).expect_err("damage").to_string(), "journal/000000000001 is damaged at byte 12288");
    assert_eq!(rig.drain(&rig.first)?, [0, 1, 2]);
    Ok(())
}
