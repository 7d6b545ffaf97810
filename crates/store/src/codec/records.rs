//! Records, each written as its differences from the one before. Pages and frames share this.
//!
//! Siblings have the same times, names and shared attributes, and their content lies side by side, so one costs
//! little more than the values that are its own.

use std::{io, sync::Arc};

use bytes::Bytes;
use foldhash::HashMap;
use millrace_flowfile::{AttributeLog, Attributes, Content, Entry, Extent, Millis, Record, same_bytes, same_value};

use super::{Input, Put, malformed};

const NEW_TIMES: u8 = 1;
const NEW_SHARED: u8 = 2;

/// A token is a value code, shifted left, with the low bit set if a name follows.
const SAME_VALUE: u64 = 0;
const NO_VALUE: u64 = 1;
const FIRST_LENGTH: u64 = 2;
/// A new name cannot have the same value, which leaves this token free.
const END_OF_LOG: u64 = 1;

const INLINE: u8 = 0;
const CHAIN: u8 = 1;
const EXTENT: u8 = 2;
const LITERAL: u8 = 3;
const SAME_LITERAL: u8 = 4;
/// This tag and those above it give the gap after the previous extent.
const NEARBY: u8 = 8;

/// Remembers the previous log's entries. An entry is compared with the one in the same place.
#[derive(Default)]
pub struct LogCoder<'a>(Vec<Entry<'a>>);

impl<'a> LogCoder<'a> {
    #[inline]
    pub fn put(&mut self, out: &mut Vec<u8>, entries: impl Iterator<Item = Entry<'a>>) {
        for (index, entry @ (name, value)) in entries.enumerate() {
            let previous = self.0.get(index).filter(|previous| same_bytes(previous.0.as_bytes(), name.as_bytes()));
            let code = match value {
                _ if previous.is_some_and(|previous| same_value(previous.1, value)) => SAME_VALUE,
                None => NO_VALUE,
                Some(value) => FIRST_LENGTH + value.len() as u64,
            };
            out.number(code << 1 | u64::from(previous.is_none()));
            if previous.is_none() {
                out.text(name);
            }
            if code > FIRST_LENGTH {
                out.extend_from_slice(value.unwrap_or_default().as_bytes());
            }
            self.remember(index, entry);
        }
        out.number(END_OF_LOG);
    }

    pub fn get(&mut self, input: &mut Input<'a>) -> io::Result<AttributeLog> {
        let (mut count, mut size) = (0, 0);
        loop {
            let token = input.number()?;
            if token == END_OF_LOG {
                break;
            }
            let (name, previous) =
                if token & 1 == 1 { (input.text()?, None) } else { *self.0.get(count).ok_or_else(malformed)? };
            let value = match token >> 1 {
                SAME_VALUE => previous,
                NO_VALUE => None,
                code => Some(input.text_of((code - FIRST_LENGTH) as usize)?),
            };
            self.remember(count, (name, value));
            size += name.len() + value.map_or(0, str::len) + 3;
            count += 1;
        }
        let mut log = AttributeLog::with_capacity(size);
        self.0[..count].iter().rev().for_each(|&(name, value)| log.push(name, value));
        Ok(log)
    }

    #[inline]
    fn remember(&mut self, index: usize, entry: Entry<'a>) {
        match self.0.get_mut(index) {
            Some(slot) => *slot = entry,
            None => self.0.push(entry),
        }
    }
}

/// Remembers the previous extent, and the previous literal of a chain.
#[derive(Default)]
pub struct ContentCoder {
    extent: Extent,
    literal: Extent,
}

impl ContentCoder {
    #[inline]
    pub fn put(&mut self, out: &mut Vec<u8>, content: &Content) {
        match content {
            Content::Empty => out.extend([INLINE, 0]),
            Content::Inline(bytes) => {
                out.push(INLINE);
                out.bytes(bytes);
            }
            Content::Stored(extent) => self.put_extent(out, *extent),
            Content::Chain(chain) => {
                out.push(CHAIN);
                out.bytes(chain.literals());
                out.list(chain.parts(), |out, part| self.put_extent(out, *part));
            }
        }
    }

    #[inline]
    pub fn put_extent(&mut self, out: &mut Vec<u8>, extent: Extent) {
        if extent.pack == Extent::LITERAL {
            if std::mem::replace(&mut self.literal, extent) == extent {
                return out.push(SAME_LITERAL);
            }
            out.push(LITERAL);
            out.number(extent.offset);
            return out.number(extent.len);
        }
        let previous = std::mem::replace(&mut self.extent, extent);
        let gap = extent.offset.wrapping_sub(previous.end());
        if extent.pack == previous.pack && gap <= u64::from(u8::MAX - NEARBY) {
            out.push(NEARBY + gap as u8);
        } else {
            out.push(EXTENT);
            out.signed(extent.pack.wrapping_sub(previous.pack) as i64);
            out.signed(gap as i64);
        }
        out.number(extent.len);
    }

    pub fn get(&mut self, input: &mut Input<'_>) -> io::Result<Content> {
        match input.0.first() {
            Some(&INLINE) => Ok(Content::Inline(Bytes::copy_from_slice(input.take(1).and_then(|_| input.bytes())?))),
            Some(&CHAIN) => {
                let literals = input.take(1).and_then(|_| input.bytes())?;
                let parts: Vec<Extent> = input.list(|input| self.get_extent(input))?;
                let outside = |part: &Extent| part.pack == Extent::LITERAL && part.end() > literals.len() as u64;
                if parts.iter().any(outside) { Err(malformed()) } else { Ok(Content::from_parts(parts, literals)) }
            }
            _ => self.get_extent(input).map(Content::Stored),
        }
    }

    pub fn get_extent(&mut self, input: &mut Input<'_>) -> io::Result<Extent> {
        let (pack, gap) = match input.byte()? {
            SAME_LITERAL => return Ok(self.literal),
            LITERAL => {
                self.literal = Extent { pack: Extent::LITERAL, offset: input.number()?, len: input.number()? };
                return Ok(self.literal);
            }
            EXTENT => (self.extent.pack.wrapping_add(input.signed()? as u64), input.signed()? as u64),
            tag @ NEARBY.. => (self.extent.pack, u64::from(tag - NEARBY)),
            _ => return Err(malformed()),
        };
        self.extent = Extent { pack, offset: self.extent.end().wrapping_add(gap), len: input.number()? };
        Ok(self.extent)
    }
}

fn times(record: &Record) -> [Millis; 4] {
    [record.entered, record.lineage_start, record.queued, record.penalized_until]
}

/// Writes everything of a record but its id.
#[derive(Default)]
pub struct RecordEncoder<'a> {
    times: [Millis; 4],
    shared: Option<*const AttributeLog>,
    /// The number of each shared layer that was written, counting from 1.
    layers: HashMap<*const AttributeLog, u64>,
    layer_logs: LogCoder<'a>,
    own_logs: LogCoder<'a>,
    content: ContentCoder,
}

impl<'a> RecordEncoder<'a> {
    #[inline]
    pub fn put(&mut self, out: &mut Vec<u8>, record: &'a Record) {
        let (times, shared) = (times(record), record.attributes.shared.as_ref());
        let (new_times, new_shared) = (times != self.times, shared.map(Arc::as_ptr) != self.shared);
        out.push((u8::from(new_times) * NEW_TIMES) | (u8::from(new_shared) * NEW_SHARED));
        if new_times {
            times.iter().zip(self.times).for_each(|(time, previous)| out.signed(time.wrapping_sub(previous)));
            self.times = times;
        }
        if new_shared {
            self.shared = shared.map(Arc::as_ptr);
            self.put_layer(out, shared);
        }
        self.own_logs.put(out, record.attributes.own.entries());
        self.content.put(out, &record.content);
    }

    /// Writes a layer in full the first time, and by its number after that.
    pub fn put_layer(&mut self, out: &mut Vec<u8>, layer: Option<&'a Arc<AttributeLog>>) {
        let Some(layer) = layer else { return out.number(0) };
        let next = self.layers.len() as u64 + 1;
        let number = *self.layers.entry(Arc::as_ptr(layer)).or_insert(next);
        out.number(number);
        if number == next {
            self.layer_logs.put(out, layer.entries());
        }
    }
}

#[derive(Default)]
pub struct RecordDecoder<'a> {
    times: [Millis; 4],
    shared: Option<Arc<AttributeLog>>,
    layers: Vec<Arc<AttributeLog>>,
    layer_logs: LogCoder<'a>,
    own_logs: LogCoder<'a>,
    content: ContentCoder,
}

impl<'a> RecordDecoder<'a> {
    pub fn get(&mut self, input: &mut Input<'a>, id: u64) -> io::Result<Record> {
        let flags = input.byte()?;
        if flags & NEW_TIMES != 0 {
            for time in &mut self.times {
                *time = time.wrapping_add(input.signed()?);
            }
        }
        if flags & NEW_SHARED != 0 {
            self.shared = self.get_layer(input)?;
        }
        let attributes = Attributes { shared: self.shared.clone(), own: self.own_logs.get(input)? };
        let [entered, lineage_start, queued, penalized_until] = self.times;
        let content = self.content.get(input)?;
        Ok(Record { id, entered, lineage_start, queued, penalized_until, attributes, content, segment: 0 })
    }

    pub fn get_layer(&mut self, input: &mut Input<'a>) -> io::Result<Option<Arc<AttributeLog>>> {
        let Some(index) = input.small::<usize>()?.checked_sub(1) else { return Ok(None) };
        if index == self.layers.len() {
            self.layers.push(Arc::new(self.layer_logs.get(input)?));
        }
        self.layers.get(index).cloned().map(Some).ok_or_else(malformed)
    }
}
