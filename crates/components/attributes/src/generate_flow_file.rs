//! GenerateFlowFile.

use std::{borrow::Cow, io::Write, num::NonZeroU32, sync::Arc};

use fastrand::Rng;
use millrace_api::{Expressions, Loader, PropertySpec, PropertyType, prelude::*};

/// Makes FlowFiles from given text or random bytes, to start a flow on a schedule or to test it.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.GenerateFlowFile",
    source,
    schedule = "1 min",
    tags("generate", "test", "random", "schedule"),
    writes("mime.type" = "The Mime Type, if it is set.")
)]
pub struct GenerateFlowFile {
    /// How much random content each FlowFile gets, unless there is Custom Text.
    #[property("File Size", default = "0B")]
    size: Env<DataSize>,

    /// How many FlowFiles each trigger makes.
    #[property("Batch Size", default = "1")]
    batch_size: NonZeroU32,

    /// What random content is made of.
    #[property("Data Format", default = "Text")]
    format: Format,

    /// Whether each FlowFile gets random content of its own. If not, all get the same, which is faster.
    #[property("Unique FlowFiles", default = "false")]
    unique: bool,

    /// The content, in place of random content. It is evaluated once for each batch.
    #[property("Custom Text", non_empty)]
    text: Option<PerBatch>,

    /// How the Custom Text is encoded. A character that the set lacks becomes `?`.
    #[property("Character Set", default = "UTF-8")]
    charset: Charset,

    /// The value of `mime.type`.
    #[property("Mime Type", non_empty)]
    mime_type: Option<String>,

    /// The attribute's value. It is evaluated once for each batch.
    #[property("Attribute name")]
    attributes: Dynamic<PerBatch>,

    #[shared]
    seed: Arc<Seed>,
    /// The random content that all share, if it is small enough to outlive its commit.
    #[state]
    kept: Option<Content>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Format {
    /// Any bytes.
    Binary,
    /// Printable ASCII, with line breaks.
    Text,
}

/// Unlike `Env`, it is not evaluated when it is loaded, which would use up a number of `nextInt()`.
struct PerBatch(Expr);

impl PropertyType for PerBatch {
    fn describe(spec: &mut PropertySpec) {
        spec.expressions = Expressions::Environment;
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        Expr::from_text(name, text, loader).map(Self)
    }
}

struct Seed(u64);

impl Default for Seed {
    fn default() -> Self {
        Self(fastrand::u64(..))
    }
}

impl Processor for GenerateFlowFile {
    type Route = Success;

    fn check(&self, problems: &mut Problems) {
        if self.text.is_some() && (self.unique || self.format != Format::Text) {
            problems.invalid("Custom Text", "it needs the Data Format 'Text', and Unique FlowFiles off");
        }
        crate::check_attribute_names(&self.attributes, problems);
    }

    async fn trigger(&mut self, session: &mut Session) -> Result<Next> {
        let common = if self.unique { None } else { Some(self.common_content(session)?) };
        let clock = session.clock().clone();
        let values = self.attributes.iter().map(|(name, PerBatch(value))| Ok((name, value.text(&clock)?)));
        let values: Vec<_> = values.collect::<Result<_>>()?;
        for index in 0..self.batch_size.get() {
            let content = match &common {
                Some(content) => {
                    session.count_as_copied(0, if index > 0 { content.len() } else { 0 });
                    content.clone()
                }
                None => self.random(Rng::new(), self.size.eval(&clock)?.0, session)?,
            };
            let mut file = session.create();
            file.set_content(content);
            values.iter().for_each(|(name, value)| file.set(name, value));
            if let Some(mime_type) = &self.mime_type {
                file.set("mime.type", mime_type);
            }
            session.transfer(file, Success);
            // After a fault the commit fails, which spares the rest of a huge batch.
            if (self.unique && session.is_full()) || session.has_store_fault() {
                session.commit_now()?;
            }
        }
        Ok(Next::Ready)
    }
}

impl GenerateFlowFile {
    fn common_content(&mut self, cx: &mut Context) -> Result<Content> {
        if let Some(PerBatch(text)) = &self.text {
            let clock = cx.clock().clone();
            return cx.content(self.encode(&text.text(&clock)?)?);
        }
        if let Some(kept) = &self.kept {
            cx.count_as_copied(0, kept.len());
            return Ok(kept.clone());
        }
        let content = self.random(Rng::with_seed(self.seed.0), self.size.get().0, cx)?;
        self.kept = matches!(content, Content::Empty | Content::Inline(_)).then(|| content.clone());
        Ok(content)
    }

    fn encode<'a>(&self, text: &'a str) -> Result<Cow<'a, [u8]>> {
        self.charset.encode(text).or_else(|_| {
            let known = |c: char| if self.charset.encode(c.encode_utf8(&mut [0; 4])).is_ok() { c } else { '?' };
            Ok(self.charset.encode(&text.chars().map(known).collect::<String>())?.into_owned().into())
        })
    }

    fn random(&self, mut rng: Rng, size: u64, cx: &mut Context) -> Result<Content> {
        cx.write(|out| {
            out.expect(size);
            let mut buffer = [0; 4096];
            while out.len() < size {
                let piece = &mut buffer[..(size - out.len()).min(4096) as usize];
                rng.fill(piece);
                if self.format == Format::Text {
                    piece.iter_mut().for_each(|byte| *byte = printable(*byte));
                }
                out.write_all(piece)?;
            }
            Ok(())
        })
    }
}

/// Spreads bytes over the 95 printable characters and the line feed.
fn printable(byte: u8) -> u8 {
    match b' ' + ((u16::from(byte) * 96) >> 8) as u8 {
        0x7f => b'\n',
        character => character,
    }
}
