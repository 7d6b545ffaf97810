//! The edits that ReplaceText can make to one piece of text.

use memchr::memmem::Finder;
use millrace_api::{
    prelude::*,
    regex::{Groups, Undecodable, stand_in},
};

use super::{regex_replacement::RegexReplacement, variables};

/// An edit with its values evaluated for one FlowFile.
pub enum Edit<'a> {
    Surround { before: &'a str, after: &'a str },
    Overwrite(&'a str),
    Literal { finder: &'a Finder<'a>, with: &'a str },
    Regex { regex: &'a Regex, with: RegexReplacement<'a>, groups: &'a mut Groups },
    Variables(&'a FlowFile),
}

/// Memory that one edit after another writes to.
#[derive(Default)]
pub struct EditBuffers {
    text: String,
    bytes: Vec<u8>,
}

impl Edit<'_> {
    /// Returns the edited text, or `None` if a regular expression found nothing.
    #[inline]
    fn apply<'b>(&mut self, text: &str, out: &'b mut String) -> Result<Option<&'b str>> {
        let split_ending = || text.split_at(text.trim_end_matches(['\r', '\n']).len());
        out.clear();
        match self {
            Self::Surround { before, after } => {
                let (line, ending) = split_ending();
                out.extend([before, line, after, ending]);
            }
            Self::Overwrite(with) => out.extend([with, split_ending().1]),
            Self::Literal { finder, with } => {
                let mut copied = 0;
                // An empty search is found at every byte, even inside a character.
                for start in finder.find_iter(text.as_bytes()).filter(|&start| text.is_char_boundary(start)) {
                    out.extend([&text[copied..start], with]);
                    copied = start + finder.needle().len();
                }
                out.push_str(&text[copied..]);
            }
            Self::Regex { regex, with, groups } => {
                if regex.replace_with(text, usize::MAX, groups, out, |groups, out| with.expand(text, groups, out))? == 0
                {
                    return Ok(None);
                }
            }
            Self::Variables(file) => variables::substitute(text, file, out)?,
        }
        Ok(Some(out))
    }

    /// Edits UTF-8, in which invalid bytes stay as they are.
    #[inline]
    pub fn apply_to_utf8<'b>(&mut self, bytes: &'b [u8], buffers: &'b mut EditBuffers) -> Result<&'b [u8]> {
        let text = stand_in::from_utf8(bytes);
        let Some(edited) = self.apply(&text, &mut buffers.text)? else { return Ok(bytes) };
        if text.len() == bytes.len() {
            return Ok(edited.as_bytes());
        }
        buffers.bytes.clear();
        stand_in::restore(edited, &mut buffers.bytes);
        Ok(&buffers.bytes)
    }

    /// Returns the new content, or `None` if there is nothing to change.
    pub fn apply_to_whole(
        &mut self,
        bytes: &[u8],
        charset: Charset,
        buffers: &mut EditBuffers,
        cx: &mut Context,
    ) -> Result<Option<Content>> {
        if charset.is_utf8() {
            let edited = self.apply_to_utf8(bytes, buffers)?;
            return (edited != bytes).then(|| cx.content(edited)).transpose();
        }
        let edited = self.apply(&charset.decode_with(bytes, Undecodable::StandIn)?, &mut buffers.text)?;
        edited.map(|edited| cx.content(charset.encode(edited)?)).transpose()
    }
}
