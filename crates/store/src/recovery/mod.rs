//! Rebuilds the queues and state from the manifest and the segments after it.
//!
//! | Found | Means | So |
//! |---|---|---|
//! | No manifest, segments or packs | A new folder | Start empty |
//! | No manifest, but segments or packs | Damage | Refuse |
//! | A bad group, and no good one after it | A write was torn | Keep its bytes in `salvage/`, cut it, say so |
//! | A bad group before a good one, or a gap in positions | Damage to synced data | Refuse, or salvage if asked to |
//! | A bad page | Damage to its FlowFiles alone | Set it aside, say so |

mod replay;
mod tail;

use std::{
    io,
    sync::{Arc, Once},
};

use millrace_flowfile::UuidKey;
use parking_lot::{Mutex, RwLock};

use self::{replay::Replay, tail::Tail};
use crate::{
    Options,
    checkpoint::Backlog,
    codec::damaged,
    collect::Needed,
    damage::DamagedPages,
    disk::{Disk, Folder, list_numbered},
    journal::Journal,
    manifest::Manifest,
    packs::{PackFiles, Unsettled, list_packs},
    page::Pager,
    space::Space,
    store::{Core, Live},
};

/// Far more ids than can be handed out between two checkpoints. Skipping them keeps undone FlowFiles' ids unique.
const IDS_SKIPPED: u64 = 1 << 36;

pub fn recover(disk: Arc<dyn Disk>, options: Options) -> io::Result<Core> {
    let mut segments: Vec<_> = list_numbered(&*disk, Folder::Journal)?.into_iter().map(|(number, _)| number).collect();
    let last_pack = list_packs(&*disk)?.into_keys().next_back();
    let manifest = match Manifest::read(&*disk)? {
        Some(manifest) => manifest,
        None if segments.is_empty() && last_pack.is_none() => Manifest {
            key: UuidKey(uuid::Uuid::new_v4().as_u64_pair().0),
            segment: 1,
            next_pack: 1,
            ..Manifest::default()
        },
        None => return Err(damaged("it has data but no manifest")),
    };
    // A process that was killed may have left a manifest that the disk does not have yet.
    disk.sync_folder(Folder::Root)?;
    let backlog = Arc::new(Backlog::new(options.clone()));
    let space = Arc::new(Space::new(disk.clone(), backlog.clone(), options.reserve_bytes));

    segments.retain(|segment| *segment >= manifest.segment);
    let segment = segments.last().map_or(manifest.segment, |last| last + 1);
    let mut replay = Replay::new(manifest);
    let lost = Tail { disk: &*disk, space: &space, salvage: options.salvage }.replay(&segments, &mut replay)?;

    // A missing pack's number is not used again either, or old references would read new bytes.
    let ranges = replay.ranges();
    let known_packs = ranges.iter().map(|range| range.pack).chain(last_pack);
    let next_pack = known_packs.map(|pack| pack + 1).fold(replay.manifest.next_pack, u64::max);
    let unsettled = Unsettled { held: Default::default(), next_number: next_pack };
    let needed = Needed::new(replay.manifest.segment, ranges, unsettled);

    let packs = Arc::new(PackFiles::new(disk.clone(), space.clone(), backlog.clone(), next_pack));
    let pager = Pager {
        packs: packs.clone(),
        damaged: Arc::new(DamagedPages::new(std::mem::take(&mut replay.manifest.damaged))),
        page_memory: options.page_memory,
        queue_memory: options.queue_memory,
    };
    let queues = replay.build_queues(&pager)?;
    let manifest = replay.manifest;
    Ok(Core {
        journal: Journal::new(disk.clone(), packs, space.clone(), segment, manifest.position),
        disk,
        options,
        key: manifest.key,
        next_id: (manifest.next_id + IDS_SKIPPED).into(),
        pager,
        space,
        backlog,
        live: RwLock::new(Live { catalog: Arc::new(manifest.catalog), queues, segment, segment_begun: Once::new() }),
        memories: Mutex::new(manifest.memories),
        checkpointed: Mutex::new(needed),
        lost,
        indexing: Default::default(),
        replayable_bytes: 0.into(),
    })
}
