//! Packs: append-only files of 4 KB blocks, each 4,092 bytes of payload and a checksum that covers its place.
//!
//! Every append starts a block, so a torn write cannot reach synced data. Dead blocks may become holes, so an
//! address never changes.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::File,
    io,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use bytes::Bytes;
use foldhash::{HashMap, HashSet};
use millrace_flowfile::{BLOCK_PAYLOAD, Extent, PackHold, Packs, Placement, Window};
use parking_lot::Mutex;

use crate::{
    adopted::{Adopted, checksum_table},
    checkpoint::Backlog,
    codec::{checksum, damaged},
    disk::{BLOCK, Disk, DiskFile, Folder, list_numbered, numbered},
    space::{Need, Space},
};

const PAYLOAD: u64 = BLOCK_PAYLOAD as u64;
/// The shared pack is replaced when it has this many blocks.
const SHARED_BLOCKS: u64 = 16 * 1024;
/// Appends are framed and written this many blocks at a time, which stays in the processor's cache.
const BLOCKS_AT_A_TIME: usize = 64;
const OPEN_FILES: usize = 64;

pub struct PackFiles {
    disk: Arc<dyn Disk>,
    space: Arc<Space>,
    backlog: Arc<Backlog>,
    writing: Mutex<Writing>,
    /// Packs with writes since their last sync.
    unsynced: Mutex<HashMap<u64, Arc<dyn DiskFile>>>,
    unsynced_names: AtomicBool,
    open: Mutex<HashMap<u64, Arc<Pack>>>,
}

/// A pack that is open for reading.
enum Pack {
    Written(Arc<dyn DiskFile>),
    Adopted(Adopted),
}

struct Writing {
    next_number: u64,
    shared: Option<Arc<OpenPack>>,
    /// A pack is alive here while somebody holds it.
    held: Vec<Weak<OpenPack>>,
}

struct OpenPack {
    number: u64,
    file: Arc<dyn DiskFile>,
    blocks: AtomicU64,
}

/// The packs that a checkpoint cannot judge, because they may hold content that no commit refers to yet.
pub struct Unsettled {
    pub held: HashSet<u64>,
    /// This pack and later ones are younger than the checkpoint.
    pub next_number: u64,
}

impl Unsettled {
    pub fn contains(&self, pack: u64) -> bool {
        pack >= self.next_number || self.held.contains(&pack)
    }
}

impl PackFiles {
    pub fn new(disk: Arc<dyn Disk>, space: Arc<Space>, backlog: Arc<Backlog>, next_number: u64) -> Self {
        let writing = Mutex::new(Writing { next_number, shared: None, held: Vec::new() });
        let (unsynced, unsynced_names, open) = Default::default();
        Self { disk, space, backlog, writing, unsynced, unsynced_names, open }
    }

    pub fn append_shared(&self, data: &[u8], need: Need) -> io::Result<(Extent, PackHold)> {
        self.space.claim(data.len() as u64, need)?;
        let mut writing = self.writing.lock();
        let pack = match &writing.shared {
            Some(pack) if pack.blocks.load(Ordering::Relaxed) < SHARED_BLOCKS => pack.clone(),
            _ => {
                let pack = self.create(&mut writing)?;
                writing.shared.insert(pack).clone()
            }
        };
        drop(writing);
        self.write(pack, data)
    }

    fn create(&self, writing: &mut Writing) -> io::Result<Arc<OpenPack>> {
        let number = writing.next_number;
        writing.next_number += 1;
        let file = self.disk.create(Folder::Content, &numbered(number))?;
        self.unsynced_names.store(true, Ordering::SeqCst);
        let pack = Arc::new(OpenPack { number, file, blocks: AtomicU64::new(0) });
        writing.held.push(Arc::downgrade(&pack));
        Ok(pack)
    }

    fn write(&self, pack: Arc<OpenPack>, data: &[u8]) -> io::Result<(Extent, PackHold)> {
        thread_local!(static FRAMED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        let first = pack.blocks.fetch_add(data.len().div_ceil(BLOCK_PAYLOAD) as u64, Ordering::Relaxed);
        self.backlog.add_content(data.len() as u64);
        FRAMED.with_borrow_mut(|framed| {
            let starts = (first..).step_by(BLOCKS_AT_A_TIME);
            data.chunks(BLOCKS_AT_A_TIME * BLOCK_PAYLOAD).zip(starts).try_for_each(|(chunk, start)| {
                framed.clear();
                for (payload, block) in chunk.chunks(BLOCK_PAYLOAD).zip(start..) {
                    let at = framed.len();
                    framed.extend_from_slice(payload);
                    framed.resize(at + BLOCK_PAYLOAD, 0);
                    framed.extend(checksum(pack.number, block, &framed[at..]).to_le_bytes());
                }
                pack.file.write_at(framed, start * BLOCK as u64).inspect_err(|error| self.space.note_failure(error))
            })
        })?;
        Ok(self.written(pack, first * PAYLOAD, data.len() as u64))
    }

    fn written(&self, pack: Arc<OpenPack>, offset: u64, len: u64) -> (Extent, PackHold) {
        self.unsynced.lock().entry(pack.number).or_insert_with(|| pack.file.clone());
        (Extent { pack: pack.number, offset, len }, PackHold { pack: pack.number, handle: pack })
    }

    /// Makes these packs durable. Only one thread may call it at a time.
    pub fn sync(&self, packs: impl IntoIterator<Item = u64>) -> io::Result<()> {
        let mut synced = false;
        for number in packs {
            let Some(file) = self.unsynced.lock().remove(&number) else { continue };
            file.sync()?;
            synced = true;
        }
        if synced && self.unsynced_names.swap(false, Ordering::SeqCst) {
            self.disk.sync_folder(Folder::Content)?;
        }
        Ok(())
    }

    /// Closes the shared pack, and says which packs are still being written. No commit may be under way.
    pub fn settle(&self) -> Unsettled {
        let mut writing = self.writing.lock();
        writing.shared = None;
        writing.held.retain(|pack| pack.strong_count() > 0);
        let held = writing.held.iter().filter_map(Weak::upgrade).map(|pack| pack.number).collect();
        Unsettled { held, next_number: writing.next_number }
    }

    /// Once a checkpoint is durable, writes to its settled packs that are still unsynced will never be needed.
    pub fn close_abandoned(&self, unsettled: &Unsettled) {
        self.unsynced.lock().retain(|pack, _| unsettled.contains(*pack));
    }

    pub fn remove(&self, number: u64) -> io::Result<()> {
        let remove = |folder| if_found(self.disk.remove(folder, &numbered(number)));
        let removed = remove(Folder::Adopted).and_then(|_| remove(Folder::Content));
        // Last, or a reader of history could open it again, and so keep its space.
        self.open.lock().remove(&number);
        removed.map(drop)
    }

    /// Frees the blocks of a pack that none of the sorted `live` ranges touches.
    pub fn trim(&self, number: u64, live: &[Extent]) -> io::Result<()> {
        // Opened anew, since an adopted file becomes writable when it loses its other name.
        let (file, payload) = match self.open_pack(number)? {
            Pack::Written(file) => (file, PAYLOAD),
            Pack::Adopted(adopted) => (adopted.data, BLOCK as u64),
        };
        let blocks = live.iter().map(|range| range.offset / payload..range.end().div_ceil(payload));
        let (mut free_from, end) = (0, file.size()?.div_ceil(BLOCK as u64));
        for kept in blocks.chain(std::iter::once(end..end)) {
            if kept.start > free_from {
                file.punch_hole(free_from * BLOCK as u64, (kept.start - free_from) * BLOCK as u64)?;
            }
            free_from = free_from.max(kept.end);
        }
        Ok(())
    }

    fn open_pack(&self, number: u64) -> io::Result<Pack> {
        let name = numbered(number);
        let file = if_found(self.disk.open(Folder::Content, &name))?;
        let file = file.ok_or_else(|| damaged(format_args!("content/{name} is missing")))?;
        match if_found(self.disk.open(Folder::Adopted, &name))? {
            Some(data) => Adopted::open(data, file).map(Pack::Adopted),
            None => Ok(Pack::Written(file)),
        }
    }

    fn pack(&self, number: u64) -> io::Result<Arc<Pack>> {
        let mut open = self.open.lock();
        if let Some(pack) = open.get(&number) {
            return Ok(pack.clone());
        }
        let pack = Arc::new(self.open_pack(number)?);
        if open.len() >= OPEN_FILES {
            open.clear();
        }
        open.insert(number, pack.clone());
        Ok(pack)
    }
}

/// Every pack, with the space that it takes.
pub fn list_packs(disk: &dyn Disk) -> io::Result<BTreeMap<u64, u64>> {
    let mut packs = BTreeMap::from_iter(list_numbered(disk, Folder::Content)?);
    // An adopted file's checksums are never trimmed, so they do not count as space to be won.
    packs.extend(list_numbered(disk, Folder::Adopted)?);
    Ok(packs)
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn read_written(file: &dyn DiskFile, extent: Extent, ahead: usize) -> io::Result<Window> {
    let first = extent.offset / PAYLOAD;
    let needed = (extent.end().div_ceil(PAYLOAD) - first) as usize;
    let mut buffer = vec![0; (needed + ahead / BLOCK_PAYLOAD) * BLOCK];
    let size = file.read_at(&mut buffer, first * BLOCK as u64)?;
    // What lies ahead may be a hole or not yet written, so a bad block there only ends the window.
    let mut good = 0;
    while (good + 1) * BLOCK <= size {
        let (payload, sum) = buffer[good * BLOCK..][..BLOCK].split_at(BLOCK_PAYLOAD);
        if sum != checksum(extent.pack, first + good as u64, payload).to_le_bytes() {
            break;
        }
        buffer.copy_within(good * BLOCK..good * BLOCK + BLOCK_PAYLOAD, good * BLOCK_PAYLOAD);
        good += 1;
    }
    if good < needed {
        let (name, at) = (numbered(extent.pack), (first + good as u64) * BLOCK as u64);
        return Err(damaged(format_args!("content/{name} is damaged at byte {at}")));
    }
    buffer.truncate(good * BLOCK_PAYLOAD);
    Ok(Window { pack: extent.pack, offset: first * PAYLOAD, bytes: Bytes::from(buffer) })
}

impl Packs for PackFiles {
    fn read(&self, extent: Extent, ahead: usize) -> io::Result<Window> {
        match &*self.pack(extent.pack)? {
            Pack::Written(file) => read_written(&**file, extent, ahead),
            Pack::Adopted(adopted) => adopted.read(extent, ahead),
        }
    }

    fn adopt(&self, file: &File, len: u64) -> io::Result<Option<(Extent, PackHold)>> {
        self.space.claim(len / 1024, Need::Content)?;
        let pack = self.create(&mut self.writing.lock())?;
        let linked = self.disk.link(file, Folder::Adopted, &numbered(pack.number));
        let Some(table) = linked.ok().and_then(|()| checksum_table(pack.number, file, len)) else {
            return self.remove(pack.number).map(|()| None);
        };
        self.backlog.add_content(len);
        self.disk.sync_folder(Folder::Adopted)?;
        pack.file.write_at(&table, 0).inspect_err(|error| self.space.note_failure(error))?;
        Ok(Some(self.written(pack, 0, len)))
    }

    fn append(&self, data: &[u8], placement: Placement<'_>) -> io::Result<(Extent, PackHold)> {
        let pack = match placement {
            Placement::Shared => return self.append_shared(data, Need::Content),
            Placement::Alone => None,
            Placement::After(hold) => {
                Some(hold.handle.clone().downcast().map_err(|_| io::Error::other("not a pack of this store"))?)
            }
        };
        self.space.claim(data.len() as u64, Need::Content)?;
        let pack = pack.map_or_else(|| self.create(&mut self.writing.lock()), Ok)?;
        self.write(pack, data)
    }
}
