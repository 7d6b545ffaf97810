//! SplitText.

use std::io::{Read, Seek};

use millrace_api::{ContentReader, Split, prelude::*};
use uuid::Uuid;

use crate::lines::{Line, read_line};

const LINE_COUNT: &str = "text.line.count";
/// A header up to this size is read once, and not again for every split.
const SMALL_HEADER: u64 = 256;

/// Splits text into FlowFiles of so many lines or bytes, and can repeat a header in each.
///
/// A line ends in a line feed, a carriage return or both. The bytes are not decoded, so the text must be in UTF-8 or
/// another extension of ASCII.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.SplitText",
    tags("text", "split", "lines"),
    writes(
        "text.line.count" = "The number of lines in the split, without the header and blank lines.",
        "fragment.size" = "The size of the split in bytes, with its header.",
        "fragment.identifier" = "A UUID that the original and all its splits share.",
        "fragment.index" = "The place of the split, from 1.",
        "fragment.count" = "The number of splits. The original gets it too.",
        "segment.original.filename" = "The original's filename."
    )
)]
pub struct SplitText {
    /// The most lines in a split, besides the header. With 0, only the size counts.
    #[property("Line Split Count")]
    most_lines: u64,

    /// The most bytes in a split, with its header. A line that cannot fit gets a larger split to itself.
    #[property("Maximum Fragment Size")]
    largest: Option<DataSize>,

    /// How many lines at the start form the header.
    #[property("Header Line Count", default = "0")]
    header_lines: u64,

    /// If the header has no line count, it is the run of lines at the start that begin with this text.
    #[property("Header Line Marker Characters", non_empty)]
    header_marker: Option<String>,

    /// Whether line endings are cut from the end of each split. One that this leaves empty is not sent.
    #[property("Remove Trailing Newlines", default = "true")]
    trim: bool,
}

#[derive(Routes)]
pub enum Route {
    /// The FlowFile that was split.
    Original,
    /// The splits, in order.
    Splits,
    /// FlowFiles whose header has too few lines, or is larger than a split may be.
    #[route(failure)]
    Failure,
}

/// A run of whole lines.
#[derive(Default)]
struct Run {
    start: u64,
    length: u64,
    lines: u64,
    blank_lines: u64,
    /// The bytes of the blank lines at its end.
    blank_tail: u64,
    /// The bytes of all the line endings at its end.
    ending_tail: u64,
    /// The ending of the line that was read last, even if that did not fit.
    last_ending: u64,
}

impl Run {
    /// A run that begins with a line too large for the run before. As in NiFi, that line never counts as blank.
    fn carrying(start: u64, line: Line) -> Self {
        let ending_tail = line.ending;
        Self { start, length: line.length, lines: 1, ending_tail, ..Self::default() }
    }

    #[inline]
    fn add(&mut self, line: Line) {
        self.length += line.length;
        self.lines += 1;
        self.last_ending = line.ending;
        if line.is_blank() {
            self.blank_lines += 1;
            self.blank_tail += line.ending;
            self.ending_tail += line.ending;
        } else {
            (self.blank_tail, self.ending_tail) = (0, line.ending);
        }
    }

    fn end(&self) -> u64 {
        self.start + self.length
    }

    /// NiFi takes every line to end as the last one read did. This does too, but never cuts into the text.
    #[inline]
    fn trimmed_length(&self) -> u64 {
        let fits = self.length - self.blank_tail >= self.last_ending;
        self.length - (self.blank_tail + if fits { self.last_ending } else { 0 }).min(self.ending_tail)
    }
}

struct Header {
    whole: Content,
    /// What a split with no other lines holds.
    without_ending: Content,
}

impl SplitText {
    /// Leaves the reader at the first line after the header.
    fn read_header(&self, source: &Content, reader: &mut ContentReader) -> Result<Option<Header>> {
        let mut run = Run::default();
        if self.header_lines > 0 {
            while run.lines < self.header_lines
                && let Some(line) = read_line(reader, |_| {})?
            {
                run.add(line);
            }
        } else if let Some(marker) = &self.header_marker {
            let mut start = Vec::<u8>::new();
            while let Some(line) =
                read_line(reader, |piece| start.extend(piece.iter().take(marker.len() - start.len())))?
                && start == marker.as_bytes()
            {
                run.add(line);
                start.clear();
            }
            reader.seek(std::io::SeekFrom::Start(run.length))?;
        }

        if run.lines == 0 {
            return Ok(None);
        } else if run.lines < self.header_lines {
            bail!("the header needs {} lines, and the content has {}", self.header_lines, run.lines);
        } else if let Some(largest) = self.largest.filter(|largest| run.length > largest.0) {
            bail!("the header is {} bytes, and a split may have {largest}", run.length);
        }
        let mut whole = source.slice(0..run.length);
        if run.length <= SMALL_HEADER {
            let mut bytes = vec![0; run.length as usize];
            reader.rewind().and_then(|()| reader.read_exact(&mut bytes))?;
            whole = Content::Inline(bytes.into());
        }
        Ok(Some(Header { without_ending: whole.slice(0..run.length - run.last_ending), whole }))
    }

    /// Reads lines into `run` until it is full. Returns the start of the next, or `None` at the end of the content.
    #[inline]
    fn fill(&self, run: &mut Run, room: u64, reader: &mut ContentReader) -> Result<Option<Run>> {
        while let Some(line) = read_line(reader, |_| {})? {
            let overflows = run.length + line.length > room;
            if !overflows {
                run.add(line);
            } else if run.lines == 0 {
                *run = Run { last_ending: line.ending, ..Run::carrying(run.start, line) };
            } else {
                run.last_ending = line.ending;
                return Ok(Some(Run::carrying(run.end(), line)));
            }
            if overflows || run.lines == self.most_lines {
                return Ok(Some(Run { start: run.end(), ..Run::default() }));
            }
        }
        Ok(None)
    }

    #[inline]
    fn emit(&self, content: Content, lines: u64, split: &mut Split, cx: &mut Context) {
        let (size, index) = (content.len(), split.count() + 1);
        let mut child = split.emit(cx, content, Route::Splits);
        child.set_number("fragment.index", index).set_number("fragment.size", size);
        // The usual count is shared, which keeps it out of each child's record.
        if lines != self.most_lines {
            child.set_number(LINE_COUNT, lines);
        }
    }
}

impl Transform for SplitText {
    type Route = Route;

    fn check(&self, problems: &mut Problems) {
        if self.most_lines == 0 && self.largest.is_none() {
            problems.invalid("Maximum Fragment Size", "it is required when 'Line Split Count' is 0");
        }
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        let source = file.content();
        let mut reader = cx.reader(source);
        let header = self.read_header(source, &mut reader)?;
        let body_start = reader.position();
        let room = self.largest.map_or(u64::MAX, |largest| largest.0 - body_start);

        let mut split = cx.split(file);
        let mut next = Some(Run { start: body_start, ..Run::default() });
        while let Some(mut run) = next {
            next = self.fill(&mut run, room, &mut reader)?;
            let body = source.slice(run.start..run.start + if self.trim { run.trimmed_length() } else { run.length });
            let content = match &header {
                None if body.is_empty() => continue,
                None => body,
                Some(_) if run.lines == 0 && split.count() > 0 => continue,
                Some(header) if body.is_empty() => header.without_ending.clone(),
                Some(header) => {
                    cx.count_as_copied(header.whole.len() + body.len(), 0);
                    cx.write(|out| Ok(out.append(&header.whole).and_then(|()| out.append(&body))?))?
                }
            };
            self.emit(content, run.lines - run.blank_lines, &mut split, cx);
        }

        let (identifier, count) = (Uuid::new_v4().to_string(), split.count().to_string());
        split.share(cx, "fragment.identifier", &identifier);
        split.share(cx, LINE_COUNT, self.most_lines.to_string());
        if let Some(filename) = file.get("filename") {
            split.share(cx, "segment.original.filename", filename);
        }
        // NiFi gives no count to a split that is made from nothing but a header.
        if body_start < source.len() {
            split.share(cx, "fragment.count", &count);
        }
        file.set("fragment.identifier", identifier);
        file.set("fragment.count", count);
        Ok(Route::Original)
    }
}
