//! A disk in memory that knows what has been synced, so that a test can cut its power or fail any operation.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io,
    sync::Arc,
};

use fastrand::Rng;
use parking_lot::{Mutex, MutexGuard};

use super::{BLOCK, Disk, DiskFile, Folder, write_synced};

const SECTOR: usize = 512;

type Name = (Folder, String);

#[derive(Clone, Default)]
pub struct SimulatedDisk(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    files: Vec<Inode>,
    names: BTreeMap<Name, usize>,
    synced_names: BTreeMap<Name, usize>,
    /// Changes of names since their folder's sync. Each happens whole or not at all.
    unsynced_names: Vec<Vec<(Name, Option<usize>)>>,
    operations: u64,
    failures: Option<(std::ops::Range<u64>, io::ErrorKind)>,
    halts_at: Option<u64>,
    fills_at: Option<u64>,
    capacity: Option<u64>,
}

#[derive(Default)]
struct Inode {
    current: Image,
    synced: Image,
    dirty: BTreeSet<usize>,
    allocated: u64,
    /// Shared with each open handle, since a removed file keeps its space until the last is closed.
    handles: Arc<()>,
}

#[derive(Clone, Default)]
struct Image {
    blocks: BTreeMap<usize, Arc<[u8; BLOCK]>>,
    size: usize,
}

impl SimulatedDisk {
    /// How many operations were tried so far.
    pub fn operations(&self) -> u64 {
        self.0.lock().operations
    }

    /// Makes the operations with these numbers fail, counting from 0.
    pub fn fail(&self, operations: std::ops::Range<u64>, kind: io::ErrorKind) {
        self.0.lock().failures = Some((operations, kind));
    }

    /// Ends the process at this operation: it and all later ones fail, and change nothing.
    pub fn halt_at(&self, operation: u64) {
        self.0.lock().halts_at = Some(operation);
    }

    pub fn is_halted(&self) -> bool {
        let state = self.0.lock();
        state.halts_at.is_some_and(|at| state.operations > at)
    }

    /// Lets operations work again, as for a new process. What is unsynced stays so.
    pub fn resume(&self) {
        self.0.lock().halts_at = None;
    }

    /// Lets another program take all the free space just before this operation.
    pub fn fill_at(&self, operation: u64) {
        self.0.lock().fills_at = Some(operation);
    }

    /// `u64::MAX` is no limit.
    pub fn set_capacity(&self, bytes: u64) {
        self.0.lock().capacity = Some(bytes).filter(|&bytes| bytes < u64::MAX);
    }

    pub fn used(&self) -> u64 {
        self.0.lock().used()
    }

    /// What a new disk would hold if the power failed now. Each unsynced sector, size and name is kept, lost or, for
    /// a sector, garbled.
    pub fn power_cut(&self, seed: u64) -> Self {
        let (state, mut random) = (self.0.lock(), Rng::with_seed(seed));
        let keep = [0.0, 0.5, 0.95, 1.0][random.usize(..4)];
        let mut names = state.synced_names.clone();
        state.unsynced_names.iter().filter(|_| random.bool()).for_each(|change| rename(&mut names, change));
        let mut files = Vec::new();
        for file in names.values_mut() {
            files.push(state.files[std::mem::replace(file, files.len())].after_power_cut(keep, &mut random));
        }
        let state = State { files, synced_names: names.clone(), names, capacity: state.capacity, ..State::default() };
        Self(Arc::new(Mutex::new(state)))
    }

    fn handle(&self, state: &State, file: usize) -> Arc<dyn DiskFile> {
        Arc::new(SimulatedFile { disk: self.clone(), file, _open: state.files[file].handles.clone() })
    }

    fn begin(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.0.lock();
        let operation = state.operations;
        state.operations += 1;
        if state.fills_at == Some(operation) {
            state.capacity = Some(state.used());
        }
        match &state.failures {
            _ if state.halts_at.is_some_and(|at| operation >= at) => Err(io::Error::other("a simulated halt")),
            Some((range, kind)) if range.contains(&operation) => Err(io::Error::new(*kind, "a simulated failure")),
            _ => Ok(state),
        }
    }
}

fn rename(names: &mut BTreeMap<Name, usize>, change: &[(Name, Option<usize>)]) {
    for (name, file) in change {
        match file {
            Some(file) => names.insert(name.clone(), *file),
            None => names.remove(name),
        };
    }
}

impl State {
    fn used(&self) -> u64 {
        let open = (0..self.files.len()).filter(|&file| Arc::strong_count(&self.files[file].handles) > 1);
        let files: BTreeSet<_> = self.names.values().copied().chain(open).collect();
        files.into_iter().map(|file| self.files[file].used()).sum()
    }

    fn available(&self) -> u64 {
        self.capacity.map_or(1 << 50, |capacity| capacity.saturating_sub(self.used()))
    }

    fn claim(&self, bytes: u64) -> io::Result<()> {
        if bytes > self.available() { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn find(&self, folder: Folder, name: &str) -> io::Result<usize> {
        self.names.get(&(folder, name.to_owned())).copied().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn change_names(&mut self, change: Vec<(Name, Option<usize>)>) {
        rename(&mut self.names, &change);
        self.unsynced_names.push(change);
    }
}

impl Inode {
    fn used(&self) -> u64 {
        self.allocated.max((self.current.blocks.len() * BLOCK) as u64)
    }

    fn after_power_cut(&self, keep: f64, random: &mut Rng) -> Self {
        let mut image = self.synced.clone();
        let (least, most) = (image.size.min(self.current.size), image.size.max(self.current.size));
        image.size = [image.size, self.current.size, self.current.size, random.usize(least..=most)][random.usize(..4)];
        for index in &self.dirty {
            let written = self.current.blocks.get(index).map_or([0; BLOCK], |block| **block);
            let block = Arc::make_mut(image.blocks.entry(*index).or_insert_with(|| Arc::new([0; BLOCK])));
            for (sector, written) in block.chunks_mut(SECTOR).zip(written.chunks(SECTOR)) {
                if random.f64() < keep {
                    sector.copy_from_slice(written);
                } else if random.u8(..8) == 0 {
                    random.fill(sector);
                }
            }
        }
        image.blocks.split_off(&image.size.div_ceil(BLOCK));
        Self { current: image.clone(), synced: image, allocated: self.allocated, ..Self::default() }
    }

    fn discard(&mut self, blocks: std::ops::Range<usize>) {
        self.dirty.extend(self.current.blocks.extract_if(blocks, |_, _| true).map(|(index, _)| index));
    }
}

impl Disk for SimulatedDisk {
    fn create(&self, folder: Folder, name: &str) -> io::Result<Arc<dyn DiskFile>> {
        let mut state = self.begin()?;
        let file = state.files.len();
        state.files.push(Inode::default());
        state.change_names(vec![((folder, name.to_owned()), Some(file))]);
        Ok(self.handle(&state, file))
    }

    fn open(&self, folder: Folder, name: &str) -> io::Result<Arc<dyn DiskFile>> {
        let state = self.begin()?;
        Ok(self.handle(&state, state.find(folder, name)?))
    }

    fn link(&self, file: &File, folder: Folder, name: &str) -> io::Result<()> {
        write_synced(self, folder, name, &file.read_all()?)
    }

    fn list(&self, folder: Folder) -> io::Result<Vec<(String, u64)>> {
        let state = self.begin()?;
        let names = state.names.iter().filter(|((within, _), _)| *within == folder);
        Ok(names.map(|((_, name), &file)| (name.clone(), state.files[file].used())).collect())
    }

    fn remove(&self, folder: Folder, name: &str) -> io::Result<()> {
        let mut state = self.begin()?;
        state.find(folder, name)?;
        state.change_names(vec![((folder, name.to_owned()), None)]);
        Ok(())
    }

    fn rename(&self, folder: Folder, from: &str, to: &str) -> io::Result<()> {
        let mut state = self.begin()?;
        let file = state.find(folder, from)?;
        state.change_names(vec![((folder, from.to_owned()), None), ((folder, to.to_owned()), Some(file))]);
        Ok(())
    }

    fn sync_folder(&self, folder: Folder) -> io::Result<()> {
        let state = &mut *self.begin()?;
        for change in state.unsynced_names.extract_if(.., |change| change[0].0.0 == folder) {
            rename(&mut state.synced_names, &change);
        }
        Ok(())
    }

    fn available(&self) -> io::Result<u64> {
        Ok(self.begin()?.available())
    }
}

struct SimulatedFile {
    disk: SimulatedDisk,
    file: usize,
    _open: Arc<()>,
}

/// Splits a byte range into each block's index, the range within that block, and the range within the whole.
fn pieces(offset: usize, len: usize) -> impl Iterator<Item = (usize, std::ops::Range<usize>, std::ops::Range<usize>)> {
    let blocks = if len == 0 { 0..0 } else { offset / BLOCK..(offset + len).div_ceil(BLOCK) };
    blocks.map(move |index| {
        let (start, end) = (offset.max(index * BLOCK), (offset + len).min((index + 1) * BLOCK));
        (index, start - index * BLOCK..end - index * BLOCK, start - offset..end - offset)
    })
}

impl DiskFile for SimulatedFile {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let image = &self.disk.begin()?.files[self.file].current;
        let count = buffer.len().min(image.size.saturating_sub(offset as usize));
        for (index, within, part) in pieces(offset as usize, count) {
            buffer[part].copy_from_slice(&image.blocks.get(&index).map_or(&[0; BLOCK], |block| block)[within]);
        }
        Ok(count)
    }

    fn write_at(&self, data: &[u8], offset: u64) -> io::Result<()> {
        let mut state = self.disk.begin()?;
        for (index, within, part) in pieces(offset as usize, data.len()) {
            if !state.files[self.file].current.blocks.contains_key(&index) {
                state.claim(BLOCK as u64)?;
            }
            let inode = &mut state.files[self.file];
            let block = inode.current.blocks.entry(index).or_insert_with(|| Arc::new([0; BLOCK]));
            inode.current.size = inode.current.size.max(offset as usize + part.end);
            Arc::make_mut(block)[within].copy_from_slice(&data[part]);
            inode.dirty.insert(index);
        }
        Ok(())
    }

    fn sync(&self) -> io::Result<()> {
        // Like Linux, it forgets what a failed sync did not write, so that a second try succeeds and proves nothing.
        let forget = |_: &io::Error| {
            if !self.disk.is_halted() {
                self.disk.0.lock().files[self.file].dirty.clear();
            }
        };
        let inode = &mut self.disk.begin().inspect_err(forget)?.files[self.file];
        for index in std::mem::take(&mut inode.dirty) {
            match inode.current.blocks.get(&index) {
                Some(block) => inode.synced.blocks.insert(index, block.clone()),
                None => inode.synced.blocks.remove(&index),
            };
        }
        inode.synced.size = inode.current.size;
        Ok(())
    }

    fn size(&self) -> io::Result<u64> {
        Ok(self.disk.begin()?.files[self.file].current.size as u64)
    }

    fn truncate(&self, size: u64) -> io::Result<()> {
        let inode = &mut self.disk.begin()?.files[self.file];
        inode.discard((size as usize).div_ceil(BLOCK)..usize::MAX);
        inode.current.size = size as usize;
        Ok(())
    }

    fn allocate(&self, size: u64) -> io::Result<()> {
        let mut state = self.disk.begin()?;
        state.claim(size.saturating_sub(state.files[self.file].used()))?;
        state.files[self.file].allocated = size;
        Ok(())
    }

    fn punch_hole(&self, offset: u64, len: u64) -> io::Result<()> {
        self.disk.begin()?.files[self.file].discard(offset as usize / BLOCK..(offset + len) as usize / BLOCK);
        Ok(())
    }
}
