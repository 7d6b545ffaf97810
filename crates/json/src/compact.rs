//! Rewrites JSON text as NiFi prints it, in one pass and without a tree.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::Fault;
use crate::names::NameLog;
use crate::scan::{Quoted, Scan, Scanner, Token};
use crate::value::{Fractions, Value};
use crate::{number, string};

/// Where the printed form of a value is to be found.
pub(crate) enum Printed {
    Null,
    /// The input already has it, here.
    Source(Range<usize>),
    /// It was appended to the output.
    Written,
}

/// Keeps its working memory from one value to the next.
#[derive(Debug, Clone, Default)]
pub(crate) struct Compactor {
    names: NameLog,
    names_repeat: bool,
}

impl Compactor {
    /// Prints the next value as a result: a string as its bare text, anything else as JSON.
    #[inline]
    pub fn print(&mut self, scanner: &mut Scanner, out: &mut Vec<u8>) -> Scan<Printed> {
        if matches!(scanner.peek()?, b'{' | b'[') {
            return self.print_container(scanner, out);
        }
        let (text, start) = (scanner.text, scanner.at);
        let respelled = match scanner.token()? {
            Token::Null => return Ok(Printed::Null),
            Token::Text(Quoted { start, end, has_escapes: false }) => return Ok(Printed::Source(start..end)),
            Token::Text(Quoted { start, end, .. }) => {
                string::unescape(&text[start..end]).ok_or(Fault::LoneSurrogate)?
            }
            Token::Number { whole, .. } => match number::normalize(&text[start..scanner.at], whole) {
                Cow::Borrowed(same) => return Ok(Printed::Source(scanner.at - same.len()..scanner.at)),
                respelled => respelled,
            },
            _ => return Ok(Printed::Source(start..scanner.at)),
        };
        out.extend_from_slice(respelled.as_bytes());
        Ok(Printed::Written)
    }

    fn print_container(&mut self, scanner: &mut Scanner, out: &mut Vec<u8>) -> Scan<Printed> {
        let (start, out_start) = (scanner.at, out.len());
        self.write_value(scanner, out)?;
        if out[out_start..] != scanner.text.as_bytes()[start..scanner.at] {
            return Ok(Printed::Written);
        }
        out.truncate(out_start);
        Ok(Printed::Source(start..scanner.at))
    }

    fn write_value(&mut self, scanner: &mut Scanner, out: &mut Vec<u8>) -> Scan<()> {
        let (start, out_start) = (scanner.at, out.len());
        self.names.clear();
        self.names_repeat = false;
        self.value(scanner, out)?;
        if self.names_repeat {
            // A repeated name changes what was already written, which only the tree can do.
            scanner.at = start;
            out.truncate(out_start);
            out.extend_from_slice(Value::read(scanner, Fractions::Exact)?.to_json().as_bytes());
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, scanner: &mut Scanner, out: &mut Vec<u8>) -> Scan<()> {
        match scanner.token()? {
            Token::Null => out.extend_from_slice(b"null"),
            Token::Bool(true) => out.extend_from_slice(b"true"),
            Token::Bool(false) => out.extend_from_slice(b"false"),
            Token::Number { start, whole: true } if scanner.text.as_bytes()[start] != b'-' => {
                copy(out, scanner.text.as_bytes(), start..scanner.at);
            }
            Token::Number { start, whole } => {
                out.extend_from_slice(number::normalize(&scanner.text[start..scanner.at], whole).as_bytes());
            }
            Token::Text(quoted) => write_quoted(out, scanner, quoted),
            Token::Array => self.array(scanner, out)?,
            Token::Object => self.object(scanner, out)?,
        }
        Ok(())
    }

    fn array(&mut self, scanner: &mut Scanner, out: &mut Vec<u8>) -> Scan<()> {
        out.push(b'[');
        scanner.items(b']', |scanner| self.value(scanner, out).map(|()| out.push(b',')))?;
        close(out, b']');
        Ok(())
    }

    fn object(&mut self, scanner: &mut Scanner, out: &mut Vec<u8>) -> Scan<()> {
        out.push(b'{');
        let mark = self.names.open();
        scanner.items(b'}', |scanner| {
            let (name, start) = (scanner.name()?, out.len());
            write_quoted(out, scanner, name);
            // Reading back what was just written would stall the processor.
            self.names.push(if name.has_escapes { &out[start + 1..out.len() - 1] } else { scanner.raw(name) });
            out.push(b':');
            self.value(scanner, out).map(|()| out.push(b','))
        })?;
        self.names_repeat |= self.names.close(mark);
        close(out, b'}');
        Ok(())
    }
}

/// The bracket takes the place of the last item's comma.
#[cfg_attr(not(debug_assertions), inline(always))]
fn close(out: &mut Vec<u8>, bracket: u8) {
    match out.last_mut() {
        Some(comma @ b',') => *comma = bracket,
        _ => out.push(bracket),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_quoted(out: &mut Vec<u8>, scanner: &Scanner, quoted: Quoted) {
    if quoted.has_escapes {
        write_normalized(out, &scanner.text[quoted.start..quoted.end]);
    } else {
        copy(out, scanner.text.as_bytes(), quoted.start - 1..quoted.end + 1);
    }
}

#[cold]
fn write_normalized(out: &mut Vec<u8>, raw: &str) {
    out.push(b'"');
    out.extend_from_slice(string::normalize(raw).as_bytes());
    out.push(b'"');
}

/// Copying a fixed block and cutting it short takes two instructions where `memcpy` takes a call and branches.
#[cfg_attr(not(debug_assertions), inline(always))]
fn copy(out: &mut Vec<u8>, source: &[u8], range: Range<usize>) {
    let length = range.end - range.start;
    match source[range.start..].first_chunk::<32>() {
        Some(block) if length <= block.len() => {
            let end = out.len() + length;
            out.extend_from_slice(block);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&source[range]),
    }
}
