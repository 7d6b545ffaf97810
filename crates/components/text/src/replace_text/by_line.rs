//! Streams content through an edit, one line at a time.

use std::io::{self, BufRead, Read, Write};

use millrace_api::{
    ContentReader,
    prelude::*,
    regex::{Decoder, Undecodable},
};

use super::edit::{Edit, EditBuffers};
use crate::lines::read_line;

/// NiFi takes lines of this many characters however small its buffer is set.
const ALWAYS_ALLOWED: u64 = 8192;

#[derive(Choice, Clone, Copy)]
pub enum Selection {
    /// Every line.
    All,
    /// Only the first.
    #[choice("First-Line")]
    First,
    /// Only the last.
    #[choice("Last-Line")]
    Last,
    /// All but the first.
    #[choice("Except-First-Line")]
    ExceptFirst,
    /// All but the last.
    #[choice("Except-Last-Line")]
    ExceptLast,
}

pub struct LineByLine {
    pub charset: Charset,
    pub selection: Selection,
    pub longest: DataSize,
}

impl LineByLine {
    pub fn edit(
        &self,
        content: &Content,
        cx: &mut Context,
        edit: &mut Edit,
        line: &mut Vec<u8>,
        buffers: &mut EditBuffers,
    ) -> Result<Content> {
        let mut source = cx.reader(content);
        cx.write(|out| {
            out.expect(content.len());
            if self.charset.is_utf8() {
                return self.edit_utf8(&mut source, edit, line, buffers, |bytes| Ok(out.write_all(bytes)?));
            }
            let decoder = self.charset.decoder(Undecodable::StandIn);
            let mut decoded = Decoded { source, decoder: Some(decoder), text: String::new(), consumed: 0 };
            let (mut encoder, mut encoded) = (self.charset.encoder(), Vec::new());
            let mut write = |text: &str, last| {
                encoded.clear();
                encoder.encode(text, last, &mut encoded)?;
                Ok(out.write_all(&encoded)?)
            };
            self.edit_utf8(&mut decoded, edit, line, buffers, |bytes| write(str::from_utf8(bytes)?, false))?;
            write("", true)
        })
    }

    fn edit_utf8(
        &self,
        source: &mut impl BufRead,
        edit: &mut Edit,
        line: &mut Vec<u8>,
        buffers: &mut EditBuffers,
        mut write: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let longest = self.longest.0.max(ALWAYS_ALLOWED);
        for number in 1u64.. {
            line.clear();
            // No character has more than four bytes, so this is enough to tell that a line is too long.
            let mut bounded = source.take(longest.saturating_add(1).saturating_mul(4));
            if read_line(&mut bounded, |piece| line.extend_from_slice(piece))?.is_none() {
                break;
            }
            if line.len() as u64 > longest && String::from_utf8_lossy(line).chars().count() as u64 > longest {
                bail!("line {number} has more than the {longest} characters that 'Maximum Buffer Size' allows");
            }
            let is_selected = match self.selection {
                Selection::All => true,
                Selection::First => number == 1,
                Selection::ExceptFirst => number > 1,
                Selection::Last => source.fill_buf()?.is_empty(),
                Selection::ExceptLast => !source.fill_buf()?.is_empty(),
            };
            if is_selected {
                write(edit.apply_to_utf8(line, buffers).with_context(|| format!("line {number}"))?)?;
            } else {
                write(line)?;
            }
        }
        Ok(())
    }
}

/// Content in another character set, read as UTF-8.
struct Decoded {
    source: ContentReader,
    /// Gone once the source has ended.
    decoder: Option<Decoder>,
    text: String,
    consumed: usize,
}

impl BufRead for Decoded {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.text.len()
            && let Some(decoder) = &mut self.decoder
        {
            self.text.clear();
            self.consumed = 0;
            let bytes = self.source.fill_buf()?;
            let length = bytes.len();
            decoder.decode(bytes, length == 0, &mut self.text).map_err(io::Error::other)?;
            self.source.consume(length);
            self.decoder.take_if(|_| length == 0);
        }
        Ok(&self.text.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}
