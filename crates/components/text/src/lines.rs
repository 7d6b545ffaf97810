//! Reads lines that end in a line feed, a carriage return or both.

use std::io::{self, BufRead};

/// The size of a line in bytes.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// With its ending.
    pub length: u64,
    /// The last line may have none.
    pub ending: u64,
}

impl Line {
    pub fn is_blank(self) -> bool {
        self.length == self.ending
    }
}

/// Reads the next line, of any length, and shows it to `visit` in pieces. Returns `None` at the end.
#[inline]
pub fn read_line(reader: &mut impl BufRead, mut visit: impl FnMut(&[u8])) -> io::Result<Option<Line>> {
    let mut line = Line::default();
    loop {
        let buffer = reader.fill_buf()?;
        // After a carriage return, only a line feed still belongs to the line.
        let end = if line.ending == 0 { memchr::memchr2(b'\n', b'\r', buffer) } else { Some(0) };
        let piece = &buffer[..end.map_or(buffer.len(), |end| buffer.len().min(end + 1))];
        if piece.is_empty() || (line.ending > 0 && piece != b"\n") {
            return Ok((line.length > 0).then_some(line));
        }
        visit(piece);
        let (length, is_complete) = (piece.len(), piece.ends_with(b"\n"));
        reader.consume(length);
        line.length += length as u64;
        line.ending += u64::from(end.is_some());
        if is_complete {
            return Ok(Some(line));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_where_the_buffer_ends() {
        let lines = [("abc\r\n", 2), ("\r", 1), ("\r\n", 2), ("\n", 1), ("de\r", 1), ("f", 0)];
        let text = lines.map(|(line, _)| line).concat();
        for capacity in 1..=text.len() {
            let mut reader = io::BufReader::with_capacity(capacity, text.as_bytes());
            for (expected, ending) in lines {
                let mut seen = Vec::new();
                let line = read_line(&mut reader, |piece| seen.extend_from_slice(piece)).unwrap().unwrap();
                assert_eq!((&seen[..], line.length, line.ending), (expected.as_bytes(), expected.len() as u64, ending));
            }
            assert!(read_line(&mut reader, |_| {}).unwrap().is_none());
        }
    }
}
