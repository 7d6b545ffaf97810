//! The checkpoint file: everything that the journal had amounted to at one durable position.
//!
//! It is `MRMF`, the format version, the body, and the body's checksum. It is replaced by renaming.

use std::{collections::BTreeMap, io};

use millrace_flowfile::{Page, Position, QueueId, UuidKey};

use crate::{
    Catalog, ComponentNumber, DamagedPage,
    codec::{
        FORMAT_VERSION, Input, Put, checksum, damaged,
        records::{RecordDecoder, RecordEncoder},
    },
    disk::{Disk, Folder, write_synced},
    page,
};

const NAME: &str = "manifest";
const DRAFT: &str = "manifest.new";
const MAGIC: &[u8] = b"MRMF";

/// What a component remembers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub state: BTreeMap<String, String>,
    pub counters: BTreeMap<String, i64>,
}

impl Memory {
    pub fn apply(&mut self, state: &[(String, Option<String>)], counters: &[(String, i64)]) {
        for (key, value) in state {
            match value {
                Some(value) => self.state.insert(key.clone(), value.clone()),
                None => self.state.remove(key),
            };
        }
        for (name, change) in counters {
            let counter = self.counters.entry(name.clone()).or_default();
            *counter = counter.wrapping_add(*change);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Manifest {
    pub key: UuidKey,
    /// The last commit that it includes.
    pub position: Position,
    /// The segment in which the next commit is.
    pub segment: u64,
    pub next_id: u64,
    pub next_pack: u64,
    pub catalog: Catalog,
    pub memories: BTreeMap<ComponentNumber, Memory>,
    pub queues: BTreeMap<QueueId, Vec<Page>>,
    pub damaged: Vec<DamagedPage>,
}

impl Manifest {
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.queues.values().flatten().chain(self.damaged.iter().map(|damaged| &damaged.page))
    }

    /// `None` for a folder that has never had a checkpoint.
    pub fn read(disk: &dyn Disk) -> io::Result<Option<Self>> {
        let bytes = match disk.open(Folder::Root, NAME) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?.read_all()?,
        };
        let broken = || damaged("the manifest is damaged");
        let (body, sum) = bytes.split_last_chunk::<4>().ok_or_else(broken)?;
        let mut input = Input(body.strip_prefix(MAGIC).ok_or_else(broken)?);
        let version = input.byte()?;
        // The version is outside the checksum's bytes, so a good checksum shows when only the version is damaged.
        match (version, *sum == checksum(0, 0, input.0).to_le_bytes()) {
            (FORMAT_VERSION, true) => Self::get(&mut input).map(Some),
            (_, false) if version > FORMAT_VERSION => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                format!("it has format {version}, of a later Millrace; this one reads format {FORMAT_VERSION}"),
            )),
            _ => Err(broken()),
        }
    }

    /// Writes the next manifest beside the current one.
    pub fn draft(&self, disk: &dyn Disk) -> io::Result<()> {
        let mut out = [MAGIC, &[FORMAT_VERSION]].concat();
        self.put(&mut out);
        out.extend(checksum(0, 0, &out[MAGIC.len() + 1..]).to_le_bytes());
        write_synced(disk, Folder::Root, DRAFT, &out)
    }

    /// Makes the draft the manifest.
    pub fn publish(disk: &dyn Disk) -> io::Result<()> {
        disk.rename(Folder::Root, DRAFT, NAME)?;
        disk.sync_folder(Folder::Root)
    }

    fn put(&self, out: &mut Vec<u8>) {
        for number in [self.key.0, self.position, self.segment, self.next_id, self.next_pack] {
            out.number(number);
        }
        self.catalog.put(out);
        out.list(&self.memories, |out, (component, memory)| {
            out.number(component.0.into());
            out.list(&memory.state, |out, (key, value)| {
                out.text(key);
                out.text(value);
            });
            out.list(&memory.counters, |out, (name, value)| {
                out.text(name);
                out.signed(*value);
            });
        });
        let mut layers = RecordEncoder::default();
        out.list(&self.queues, |out, (queue, pages)| {
            out.number(queue.0.into());
            out.list(pages, |out, page| page::put_summary(out, page, &mut layers));
        });
        out.list(&self.damaged, |out, damaged| {
            out.number(damaged.queue.0.into());
            page::put_summary(out, &damaged.page, &mut layers);
            out.text(&damaged.reason);
        });
    }

    fn get(input: &mut Input<'_>) -> io::Result<Self> {
        let mut layers = RecordDecoder::default();
        Ok(Self {
            key: UuidKey(input.number()?),
            position: input.number()?,
            segment: input.number()?,
            next_id: input.number()?,
            next_pack: input.number()?,
            catalog: Catalog::get(input)?,
            memories: input.list(|input| {
                let component = ComponentNumber(input.small()?);
                let state = input.list(|input| Ok((input.string()?, input.string()?)))?;
                Ok((component, Memory { state, counters: input.list(|input| Ok((input.string()?, input.signed()?)))? }))
            })?,
            queues: input.list(|input| {
                Ok((QueueId(input.small()?), input.list(|input| page::get_summary(input, &mut layers))?))
            })?,
            damaged: input.list(|input| {
                let (queue, page) = (QueueId(input.small()?), page::get_summary(input, &mut layers)?);
                Ok(DamagedPage { queue, page, reason: input.string()? })
            })?,
        })
    }
}
