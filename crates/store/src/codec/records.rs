//! Records, each written as its differences from the one before. Pages and frames share this.
//!
//! Siblings have the same times, names and shared attributes, and their content lies side by side, so one costs
//! little more than the values that are its own. A decoder holds the latest thing that it read as borrowed bytes, and
//! builds a value only when asked, so history can skim what it does not need.

use std::{io, sync::Arc};

use bytes::Bytes;
use foldhash::HashMap;
use millrace_flowfile::{AttributeLog, Attributes, Content, Entry, Extent, Millis, Record, same_bytes, same_value};

use super::{Input, Put, as_text, digits, malformed};

const NEW_TIMES: u8 = 1;
const NEW_SHARED: u8 = 2;

/// A token is a value code, shifted left, with the low bit set if a name follows.
const SAME_VALUE: u64 = 0;
const NO_VALUE: u64 = 1;
/// From here on, the rest is the value's length, shifted left, with the low bit set if it is packed as digits.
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
pub struct LogEncoder<'a>(Vec<Entry<'a>>);

impl<'a> LogEncoder<'a> {
    #[inline]
    pub fn put(&mut self, out: &mut Vec<u8>, entries: impl Iterator<Item = Entry<'a>>) {
        for (index, entry @ (name, value)) in entries.enumerate() {
            let previous = self.0.get(index).filter(|previous| same_bytes(previous.0.as_bytes(), name.as_bytes()));
            let mut bytes: &[u8] = &[];
            let packed;
            let code = match value {
                _ if previous.is_some_and(|previous| same_value(previous.1, value)) => SAME_VALUE,
                None => NO_VALUE,
                Some(value) => {
                    packed = digits::pack(value.as_bytes());
                    bytes = packed.as_ref().map_or(value.as_bytes(), |packed| &packed[..value.len().div_ceil(2)]);
                    FIRST_LENGTH + ((value.len() as u64) << 1 | u64::from(packed.is_some()))
                }
            };
            out.number(code << 1 | u64::from(previous.is_none()));
            if previous.is_none() {
                out.text(name);
            }
            if !bytes.is_empty() {
                out.extend_from_slice(bytes);
            }
            remember(&mut self.0, index, entry);
        }
        out.number(END_OF_LOG);
    }
}

#[inline]
fn remember<T>(places: &mut Vec<T>, index: usize, entry: T) {
    match places.get_mut(index) {
        Some(place) => *place = entry,
        None => places.push(entry),
    }
}

/// An entry as it is stored.
#[derive(Clone, Copy)]
pub struct StoredEntry<'a> {
    pub name: &'a [u8],
    value: Option<&'a [u8]>,
    /// The value's true length, if it is packed.
    digits: Option<u8>,
    /// An earlier log of the same decoder had it too.
    pub is_repeat: bool,
}

impl StoredEntry<'_> {
    /// `None` for a removal.
    #[inline]
    pub fn with_value<T>(&self, look: impl FnOnce(&[u8]) -> T) -> Option<T> {
        let (stored, unpacked) = (self.value?, self.digits.zip(self.value).map(|(_, packed)| digits::unpack(packed)));
        Some(look(unpacked.as_ref().zip(self.digits).map_or(stored, |(text, length)| &text[..length.into()])))
    }
}

#[derive(Default)]
pub struct LogDecoder<'a> {
    places: Vec<StoredEntry<'a>>,
    count: usize,
}

impl<'a> LogDecoder<'a> {
    #[inline]
    pub fn read(&mut self, input: &mut Input<'a>) -> io::Result<()> {
        self.count = 0;
        loop {
            let token = input.number()?;
            if token == END_OF_LOG {
                return Ok(());
            }
            let previous = self.places.get(self.count);
            let name = if token & 1 == 1 { input.bytes()? } else { previous.ok_or_else(malformed)?.name };
            let (value, digits) = match token >> 1 {
                SAME_VALUE => previous.map_or((None, None), |previous| (previous.value, previous.digits)),
                NO_VALUE => (None, None),
                code => match ((code - FIRST_LENGTH) as usize >> 1, (code - FIRST_LENGTH) & 1) {
                    (length, 0) => (Some(input.take(length)?), None),
                    (length @ ..=digits::LONGEST, _) => (Some(input.take(length.div_ceil(2))?), Some(length as u8)),
                    _ => return Err(malformed()),
                },
            };
            let entry = StoredEntry { name, value, digits, is_repeat: token >> 1 == SAME_VALUE };
            remember(&mut self.places, self.count, entry);
            self.count += 1;
        }
    }

    /// The latest first.
    #[inline]
    pub fn entries(&self) -> &[StoredEntry<'a>] {
        &self.places[..self.count]
    }

    pub fn log(&self) -> io::Result<AttributeLog> {
        let length = |entry: &StoredEntry| entry.digits.map_or(entry.value.map_or(0, <[u8]>::len), usize::from);
        let mut log = AttributeLog::with_capacity(self.entries().iter().map(|it| it.name.len() + length(it) + 3).sum());
        for entry in self.entries().iter().rev() {
            let name = as_text(entry.name)?;
            match entry.with_value(|value| as_text(value).map(|value| log.set(name, value))) {
                Some(written) => written?,
                None => log.push(name, None),
            }
        }
        Ok(log)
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

    #[inline]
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

#[derive(Default)]
pub struct ContentDecoder<'a> {
    extents: ContentCoder,
    tag: u8,
    /// Inline content, or a chain's literals.
    bytes: &'a [u8],
    parts: Vec<Extent>,
}

impl<'a> ContentDecoder<'a> {
    #[inline]
    pub fn read(&mut self, input: &mut Input<'a>) -> io::Result<()> {
        self.tag = *input.0.first().ok_or_else(malformed)?;
        self.parts.clear();
        let mut count = 1;
        if matches!(self.tag, INLINE | CHAIN) {
            self.bytes = input.take(1).and_then(|_| input.bytes())?;
            count = if self.tag == CHAIN { input.number()? } else { 0 };
        }
        for _ in 0..count {
            self.parts.push(self.extents.get_extent(input)?);
        }
        Ok(())
    }

    pub fn content(&self) -> io::Result<Content> {
        let outside = |part: &Extent| part.pack == Extent::LITERAL && part.end() > self.bytes.len() as u64;
        match self.tag {
            INLINE => Ok(Content::Inline(Bytes::copy_from_slice(self.bytes))),
            CHAIN if self.parts.iter().any(outside) => Err(malformed()),
            CHAIN => Ok(Content::from_parts(self.parts.clone(), self.bytes)),
            _ => Ok(Content::Stored(self.parts[0])),
        }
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
    layer_logs: LogEncoder<'a>,
    own_logs: LogEncoder<'a>,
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
    pub shared: Option<Arc<AttributeLog>>,
    layers: Vec<Arc<AttributeLog>>,
    layer_logs: LogDecoder<'a>,
    pub own: LogDecoder<'a>,
    content: ContentDecoder<'a>,
}

impl<'a> RecordDecoder<'a> {
    #[inline]
    pub fn read(&mut self, input: &mut Input<'a>) -> io::Result<()> {
        let flags = input.byte()?;
        if flags & NEW_TIMES != 0 {
            for time in &mut self.times {
                *time = time.wrapping_add(input.signed()?);
            }
        }
        if flags & NEW_SHARED != 0 {
            self.shared = self.get_layer(input)?;
        }
        self.own.read(input)?;
        self.content.read(input)
    }

    pub fn record(&self, id: u64) -> io::Result<Record> {
        let attributes = Attributes { shared: self.shared.clone(), own: self.own.log()? };
        let [entered, lineage_start, queued, penalized_until] = self.times;
        let content = self.content.content()?;
        Ok(Record { id, entered, lineage_start, queued, penalized_until, attributes, content, segment: 0 })
    }

    pub fn get_layer(&mut self, input: &mut Input<'a>) -> io::Result<Option<Arc<AttributeLog>>> {
        let Some(index) = input.small::<usize>()?.checked_sub(1) else { return Ok(None) };
        if index == self.layers.len() {
            self.layer_logs.read(input)?;
            self.layers.push(Arc::new(self.layer_logs.log()?));
        }
        self.layers.get(index).cloned().map(Some).ok_or_else(malformed)
    }
}
