//! Finds the parts of a stored `multipart/form-data` body. Each part's content refers to the body's own bytes.

use httparse::Status;
use memchr::memmem::Finder;
use millrace_api::prelude::*;

use crate::headers;

const MOST_PARTS: usize = 10_000;
const MOST_HEADERS: usize = 32;
const MOST_HEADER_BYTES: u64 = 8 * 1024;

pub struct Part {
    pub content: Content,
    pub attributes: Vec<(String, String)>,
}

pub fn parts(body: &Content, boundary: &str, cx: &mut Context) -> Result<Vec<Part>> {
    let delimiter = format!("\r\n--{boundary}");
    let ends = delimiter_ends(body, delimiter.as_bytes(), cx)?;
    let mut parts = Vec::new();
    for (index, &start) in ends.iter().enumerate() {
        let end = ends.get(index + 1).map(|next| (next - delimiter.len() as u64).max(start));
        let head = body.slice(start..end.unwrap_or(body.len()).min(start + MOST_HEADER_BYTES));
        let head = cx.bytes(&head, MOST_HEADER_BYTES)?;
        if head.starts_with(b"--") {
            number(&mut parts);
            return Ok(parts);
        }
        let Some(end) = end else { break };
        parts.push(part(&head, &body.slice(start..end)).with_context(|| format!("part {}", index + 1))?);
    }
    bail!("it does not end with the boundary that its Content-Type names")
}

/// The position after each delimiter.
fn delimiter_ends(body: &Content, delimiter: &[u8], cx: &mut Context) -> Result<Vec<u64>> {
    let finder = Finder::new(delimiter);
    // The first delimiter need not follow a line break.
    let (mut window, mut read, mut ends) = (b"\r\n".to_vec(), 0, Vec::new());
    cx.for_each_piece(body, |piece| {
        window.extend_from_slice(piece);
        read += piece.len() as u64;
        let found = finder.find_iter(&window).map(|at| read - (window.len() - at - delimiter.len()) as u64);
        ends.extend(found.take(MOST_PARTS + 2 - ends.len()));
        window.drain(..window.len().saturating_sub(delimiter.len() - 1));
        Ok(())
    })?;
    if ends.len() > MOST_PARTS + 1 {
        bail!("it has more than {MOST_PARTS} parts");
    }
    Ok(ends)
}

/// `whole` is all between two delimiters, and `head` is its beginning.
fn part(head: &[u8], whole: &Content) -> Result<Part> {
    let padding = head.iter().take_while(|byte| b" \t".contains(byte)).count();
    let lines = head[padding..].strip_prefix(b"\r\n").context("no line break follows its boundary")?;
    let mut slots = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let Status::Complete((length, found)) = httparse::parse_headers(lines, &mut slots)? else {
        bail!("its headers do not end within {}", DataSize(MOST_HEADER_BYTES));
    };
    let content = whole.slice((padding + 2 + length) as u64..whole.len());
    let mut attributes = vec![("http.multipart.size".to_owned(), content.len().to_string())];
    for header in found {
        let value = headers::text(header.value);
        if header.name.eq_ignore_ascii_case("content-type") {
            attributes.push(("http.multipart.content.type".to_owned(), value.to_string()));
        } else if header.name.eq_ignore_ascii_case("content-disposition") {
            attributes.extend(["name", "filename"].into_iter().filter_map(|name| {
                Some((format!("http.multipart.{name}"), headers::parameter(headers::items(&value, ';'), name)?))
            }));
        }
        attributes.push((format!("http.headers.multipart.{}", header.name), value.into_owned()));
    }
    Ok(Part { content, attributes })
}

fn number(parts: &mut [Part]) {
    let total = parts.len();
    for (part, number) in parts.iter_mut().zip(1..) {
        for (name, value) in [("sequence", number), ("total", total)] {
            part.attributes.push((format!("http.multipart.fragments.{name}.number"), value.to_string()));
        }
    }
}
