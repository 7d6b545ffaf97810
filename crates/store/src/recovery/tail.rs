//! Reads the segments after the manifest, and tells a torn write from damage.

use std::{io, ops::RangeInclusive};

use millrace_flowfile::Position;

use super::replay::Replay;
use crate::{
    LostCommits,
    codec::{checksum, damaged},
    disk::{Disk, Folder, numbered, write_synced},
    journal::group::{Group, is_end},
    space::Space,
};

pub struct Tail<'a> {
    pub disk: &'a dyn Disk,
    pub space: &'a Space,
    pub salvage: bool,
}

impl Tail<'_> {
    /// Replays every good group up to the first that is not, and leaves exactly those on the disk.
    pub fn replay(&self, segments: &[u64], replay: &mut Replay) -> io::Result<Option<LostCommits>> {
        for (index, &segment) in segments.iter().enumerate() {
            let name = numbered(segment);
            let file = self.disk.open(Folder::Journal, &name)?;
            let (bytes, mut offset) = (file.read_all()?, 0);
            while let Some(group) =
                Group::at(&bytes, segment, offset).filter(|group| group.first == replay.manifest.position + 1)
            {
                let located = |error| damaged(format_args!("journal/{name}, at byte {offset}: {error}"));
                group.frames().try_for_each(|frame| replay.frame(frame?)).map_err(located)?;
                offset = group.end;
            }
            let is_whole = is_end(&bytes, offset);
            drop(bytes);
            let mut lost = None;
            if !is_whole {
                lost = self.set_aside(&segments[index..], offset, replay.manifest.position + 1)?;
                file.truncate(offset as u64)?;
            }
            // After a kill, what was just read may be in the page cache only.
            file.sync()?;
            if !is_whole {
                return Ok(lost);
            }
        }
        Ok(None)
    }

    /// Copies everything from `offset` of the first segment on to `salvage/`, and removes the other segments.
    fn set_aside(&self, segments: &[u64], offset: usize, next: Position) -> io::Result<Option<LostCommits>> {
        let parts = || segments.iter().copied().zip(std::iter::once(offset).chain(std::iter::repeat(0)));
        let readable = self.readable(parts())?;
        if let Some(readable) = readable.as_ref().filter(|_| !self.salvage) {
            return Err(damaged(format_args!(
                "journal/{} is damaged at byte {offset}: commits {next} to {} cannot be read. Nothing was changed. \
                 With --salvage, a start would undo commits {next} to {}",
                numbered(segments[0]),
                readable.start().saturating_sub(1),
                readable.end(),
            )));
        }
        let mut kept = Vec::new();
        for (segment, from) in parts() {
            let bytes = self.read(segment)?;
            // With a checksum in its name, a copy is not replaced by what a crash left of its original.
            let kind = if readable.is_some() { "damaged" } else { "torn" };
            let name = format!("{kind}-{}-{from}-{:08x}", numbered(segment), checksum(0, 0, &bytes[from..]));
            self.space.with_reserve(|| write_synced(self.disk, Folder::Salvage, &name, &bytes[from..]))?;
            kept.push(name);
        }
        self.disk.sync_folder(Folder::Salvage)?;
        if segments.len() > 1 {
            segments[1..].iter().try_for_each(|later| self.disk.remove(Folder::Journal, &numbered(*later)))?;
            self.disk.sync_folder(Folder::Journal)?;
        }
        let Some(readable) = readable else {
            tracing::warn!(
                "The last write to the journal was cut short, before anything in it was acknowledged. Its bytes are \
                 kept in salvage/{}.",
                kept[0]
            );
            return Ok(None);
        };
        let lost = LostCommits { positions: next..=*readable.end(), kept };
        tracing::error!("{lost}");
        Ok(Some(lost))
    }

    /// From the first good group's position to the last commit's, if these parts of segments have any good group.
    fn readable(&self, parts: impl Iterator<Item = (u64, usize)>) -> io::Result<Option<RangeInclusive<Position>>> {
        let (mut first, mut last) = (None, 0);
        for (segment, mut offset) in parts {
            let bytes = self.read(segment)?;
            while let Some(group) = Group::search(&bytes, segment, offset) {
                first.get_or_insert(group.first);
                (last, offset) = (group.first + group.frames().count() as u64 - 1, group.end);
            }
        }
        Ok(first.map(|first| first..=last))
    }

    fn read(&self, segment: u64) -> io::Result<Vec<u8>> {
        self.disk.open(Folder::Journal, &numbered(segment))?.read_all()
    }
}
