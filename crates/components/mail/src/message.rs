//! The settings that describe a message, and the message that they make of a FlowFile.

use std::fmt::Write;

use jiff::{Timestamp, tz::TimeZone};
use lettre::{
    Message,
    message::{
        Attachment, Body, Mailbox, Mailboxes, MessageBuilder, MultiPart, SinglePart,
        header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue},
    },
};
use millrace_api::prelude::*;

/// Messages are made in memory. No mail service takes more than this.
const MOST_CONTENT: u64 = 150 << 20;
const BINARY: &str = "application/octet-stream";
/// An attribute must not readdress a message, or change how its body is read.
const OWN_HEADERS: [&str; 8] =
    ["Bcc", "Cc", "Content-Transfer-Encoding", "Content-Type", "From", "MIME-Version", "Sender", "To"];

#[derive(Properties)]
pub struct MessageSettings {
    /// The `X-Mailer` header.
    #[property("SMTP X-Mailer Header", default = "NiFi")]
    mailer: Expr,

    /// Attributes whose whole names match become headers, apart from those that name senders, recipients or the
    /// body's form.
    #[property("Attributes to Send as Headers Regular Expression")]
    header_attributes: Option<Regex>,

    /// The type of the message's text, such as `text/html`.
    #[property("Content Type", default = "text/plain")]
    content_type: Expr,

    /// The sender, as `a@example.org` or `Name <a@example.org>`.
    #[property("From", non_empty)]
    from: Expr<Addresses>,

    /// Recipients, with commas between them.
    #[property("To")]
    to: Option<Expr<Addresses>>,

    /// Recipients of a copy.
    #[property("CC")]
    cc: Option<Expr<Addresses>>,

    /// Recipients whom the others do not see.
    #[property("BCC")]
    bcc: Option<Expr<Addresses>>,

    /// Where answers should go.
    #[property("Reply-To")]
    reply_to: Option<Expr<Addresses>>,

    /// The subject.
    #[property("Subject", default = "Message from NiFi")]
    subject: Expr,

    /// The message's text.
    #[property("Message")]
    text: Option<Expr>,

    /// Uses the content as the text, in place of `Message`.
    #[property("FlowFile Content as Message", default = "false")]
    content_is_text: Expr<bool>,

    /// The character set of the content, which the text is also sent in.
    #[property("Input Character Set", default = "UTF-8")]
    charset: Charset,

    /// Attaches the content, under its `filename` and `mime.type`.
    #[property("Attach File", default = "false")]
    attaches: bool,

    /// Lists the FlowFile's attributes after the text. Those that hold credentials are masked.
    #[property("Include All Attributes In Message", default = "false")]
    lists_attributes: bool,
}

#[derive(Clone)]
pub struct Addresses(pub Vec<Mailbox>);

impl Value for Addresses {
    fn parse(text: &str) -> Result<Self, Problem> {
        let list = text.trim_matches(|character: char| character == ',' || character.is_whitespace());
        if list.is_empty() {
            return Ok(Self(Vec::new()));
        }
        let wrong =
            |_| Problem::new(format_args!("'{text}' is not a list such as 'a@example.org, Name <b@example.org>'"));
        Ok(Self(list.parse::<Mailboxes>().map_err(wrong)?.into()))
    }
}

impl MessageSettings {
    pub fn check(&self, problems: &mut Problems) {
        if self.to.is_none() && self.cc.is_none() && self.bcc.is_none() {
            problems.invalid("To", "the message needs a recipient here, in 'CC' or in 'BCC'");
        }
    }

    pub fn compose(&self, file: &FlowFile, cx: &mut Context) -> Result<Message> {
        let mut builder = self.address(file)?;
        if let Some(pattern) = &self.header_attributes {
            for (name, value) in file.attributes() {
                if pattern.matches(name)? && !OWN_HEADERS.iter().any(|own| own.eq_ignore_ascii_case(name)) {
                    builder = builder.raw_header(header(name, &value)?);
                }
            }
        }
        let builder = (builder.message_id(None))
            .raw_header(header("X-Mailer", &self.mailer.text(file)?)?)
            .raw_header(header("Subject", &self.subject.text(file)?)?);
        let text = self.text_part(file, cx)?;
        if !self.attaches {
            return Ok(builder.singlepart(text)?);
        }
        Ok(builder.multipart(MultiPart::mixed().singlepart(text).singlepart(attachment(file, cx)?))?)
    }

    fn address(&self, file: &FlowFile) -> Result<MessageBuilder> {
        let authors = self.from.eval(file)?.into_owned().0;
        let mut builder = Message::builder();
        match &authors[..] {
            [] => bail!("'From' is empty"),
            [_] => {}
            [first, ..] => builder = builder.sender(first.clone()),
        }
        builder = authors.into_iter().fold(builder, MessageBuilder::from);
        let adders: [fn(_, _) -> _; 4] =
            [MessageBuilder::to, MessageBuilder::cc, MessageBuilder::bcc, MessageBuilder::reply_to];
        for (list, add) in [&self.to, &self.cc, &self.bcc, &self.reply_to].into_iter().zip(adders) {
            if let Some(list) = list {
                builder = list.eval(file)?.into_owned().0.into_iter().fold(builder, add);
            }
        }
        Ok(builder)
    }

    fn text_part(&self, file: &FlowFile, cx: &mut Context) -> Result<SinglePart> {
        let mut text = String::new();
        if *self.content_is_text.eval(file)? {
            let content = cx.bytes(file.content(), MOST_CONTENT)?;
            text =
                self.charset.decode(&content).context("the content does not fit 'Input Character Set'")?.into_owned();
        } else if let Some(message) = &self.text {
            message.write(file, &mut text)?;
        }
        if self.lists_attributes {
            list_attributes(file, cx.handle(), &mut text)?;
        }
        // UTF-8 can spell whatever the content's character set cannot.
        let encoded = self.charset.encode(&text).ok().filter(|_| !self.charset.is_utf8()).map(Vec::from);
        let (charset, body) = match encoded {
            Some(bytes) => (self.charset.name(), base64(bytes)?),
            None => ("UTF-8", Body::new(text)),
        };
        let stated = self.content_type.text(file)?;
        let kept: Vec<_> =
            stated.split(';').map(str::trim).filter(|item| !item.to_lowercase().starts_with("charset=")).collect();
        let content_type = ContentType::parse(&format!("{}; charset={charset}", kept.join("; ")));
        let content_type = content_type.with_context(|| format!("'Content Type': '{stated}' is not a media type"))?;
        Ok(SinglePart::builder().header(content_type).body(body))
    }
}

fn attachment(file: &FlowFile, cx: &mut Context) -> Result<SinglePart> {
    let stated = file.get("mime.type").and_then(|mime_type| ContentType::parse(&mime_type).ok());
    let content_type = stated.map_or_else(|| ContentType::parse(BINARY), Ok)?;
    let content = base64(cx.bytes(file.content(), MOST_CONTENT)?.into())?;
    Ok(Attachment::new(one_line(&file.get("filename").unwrap_or_default())).body(content, content_type))
}

/// Any other encoding would change line endings.
fn base64(bytes: Vec<u8>) -> Result<Body> {
    Body::new_with_encoding(bytes, ContentTransferEncoding::Base64).ok().context("the content cannot be encoded")
}

pub fn header(name: &str, value: &str) -> Result<HeaderValue> {
    let valid =
        HeaderName::new_from_ascii(name.to_owned()).ok().filter(|_| name.bytes().all(|byte| byte.is_ascii_graphic()));
    Ok(HeaderValue::new(valid.with_context(|| format!("'{name}' cannot name a header"))?, one_line(value)))
}

pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn list_attributes(file: &FlowFile, handle: &Handle, text: &mut String) -> Result<()> {
    let entered = Timestamp::from_millisecond(file.entered())?.to_zoned_datetime(TimeZone::system());
    write!(text, "\n\n{}\n\nStandard FlowFile Metadata:\n\tid = '{}'", "-".repeat(50), file.uuid())?;
    write!(text, "\n\tentryDate = '{}'", entered.strftime("%a %b %d %H:%M:%S %Z %Y"))?;
    write!(text, "\n\tfileSize = '{}'\nFlowFile Attributes:\n", file.content().len())?;
    for (name, value) in file.attributes() {
        writeln!(text, "\t{name} = '{}'", if handle.is_masked(name) { "********" } else { &value })?;
    }
    Ok(())
}
