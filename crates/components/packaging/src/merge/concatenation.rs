//! Binary concatenation, with a header, demarcators and a footer.

use std::{fs, io::Write, path::Path};

use millrace_api::{ContentWriter, prelude::*};

use super::format::{Packed, Packer};

#[derive(Properties)]
pub struct Delimiters {
    /// What the values of Header, Footer and Demarcator are. Their expressions see the bin's first FlowFile.
    #[property("Delimiter Strategy", default = "Do Not Use Delimiters")]
    source: DelimiterSource,

    /// What comes before the first content.
    #[property("Header", non_empty, when("Delimiter Strategy", "Filename", "Text"))]
    #[property(touches = Touch::Path, touches_when("Delimiter Strategy", "Filename"))]
    header: Option<Expr>,

    /// What comes after the last content.
    #[property("Footer", non_empty, when("Delimiter Strategy", "Filename", "Text"))]
    #[property(touches = Touch::Path, touches_when("Delimiter Strategy", "Filename"))]
    footer: Option<Expr>,

    /// What comes between two contents. A backslash has no special meaning: type a real line break for one.
    #[property("Demarcator", non_empty, when("Delimiter Strategy", "Filename", "Text"))]
    #[property(touches = Touch::Path, touches_when("Delimiter Strategy", "Filename"))]
    demarcator: Option<Expr>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum DelimiterSource {
    /// Paths of files, which are read for each bin. An attribute cannot supply a `..`.
    #[choice("Filename")]
    File,
    /// The delimiters themselves, written as UTF-8.
    #[choice("Text")]
    Text,
    /// Nothing is added.
    #[choice("Do Not Use Delimiters")]
    Nothing,
}

impl Delimiters {
    pub fn check(&self, problems: &mut Problems) {
        for (name, delimiter) in [("Header", &self.header), ("Footer", &self.footer), ("Demarcator", &self.demarcator)]
        {
            if let Some(path) = delimiter.as_ref().and_then(Expr::constant)
                && self.source == DelimiterSource::File
                && !Path::new(path).is_file()
            {
                problems.invalid(name, format_args!("there is no file '{path}'"));
            }
        }
    }

    fn resolve(&self, delimiter: Option<&Expr>, first: &FlowFile) -> Result<Vec<u8>> {
        let Some(delimiter) = delimiter else { return Ok(Vec::new()) };
        if self.source == DelimiterSource::File {
            let path = delimiter.path(first)?;
            return fs::read(&*path).with_context(|| format!("the delimiter file '{path}' cannot be read"));
        }
        Ok(delimiter.text(first)?.into_owned().into_bytes())
    }
}

pub struct Concatenation<'a> {
    delimiters: &'a Delimiters,
    out: &'a mut ContentWriter,
    /// Known once the first FlowFile is written.
    demarcator: Option<Vec<u8>>,
    footer: Vec<u8>,
}

impl<'a> Concatenation<'a> {
    pub fn new(delimiters: &'a Delimiters, out: &'a mut ContentWriter) -> Self {
        Self { delimiters, out, demarcator: None, footer: Vec::new() }
    }

    #[cold]
    fn begin(&mut self, first: &FlowFile) -> Result<()> {
        let resolve = |delimiter: &Option<Expr>| self.delimiters.resolve(delimiter.as_ref(), first);
        self.out.write_all(&resolve(&self.delimiters.header)?)?;
        self.demarcator = Some(resolve(&self.delimiters.demarcator)?);
        self.footer = resolve(&self.delimiters.footer)?;
        Ok(())
    }
}

impl Packer for Concatenation<'_> {
    fn add(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Packed> {
        cx.count_as_copied(file.content().len(), 0);
        match &self.demarcator {
            Some(demarcator) => self.out.write_all(demarcator)?,
            None => self.begin(file)?,
        }
        self.out.append(file.content())?;
        Ok(Packed::Yes)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.out.write_all(&self.footer)?)
    }
}
