//! LogAttribute.

use std::{borrow::Cow, collections::BTreeSet, fmt::Write};

use jiff::Timestamp;
use millrace_api::{prelude::*, regex::Undecodable};

use crate::{log_message::LogLevel, masked::Masked};

/// Content of this size or more is not logged.
const PAYLOAD_LIMIT: DataSize = DataSize(1 << 20);

/// Writes each FlowFile's attributes to the log. The values of those that hold credentials are hidden.
#[derive(Component)]
#[component(nifi = "org.apache.nifi.processors.standard.LogAttribute", tags("logging", "attributes"))]
pub struct LogAttribute {
    /// The level to log at.
    #[property("Log Level", default = "info")]
    level: LogLevel,

    /// Whether to log the content too, if it is under 1 MB.
    #[property("Log Payload", default = "false")]
    with_payload: bool,

    /// Names with commas between them. If it is set, no other attribute is logged.
    #[property("Attributes to Log", non_empty)]
    wanted: Option<Names>,

    /// Only attributes whose whole name matches are logged.
    #[property("Attributes to Log Regular Expression", default = ".*")]
    wanted_pattern: Regex,

    /// Names, with commas between them, that are never logged.
    #[property("Attributes to Ignore", non_empty)]
    ignored: Option<Names>,

    /// Attributes whose whole name matches are never logged.
    #[property("Attributes to Ignore Regular Expression")]
    ignored_pattern: Option<Regex>,

    /// Whether to log `entryDate`, `lineageStartDate` and `fileSize`.
    #[property("Log FlowFile Properties", default = "true")]
    with_properties: bool,

    /// How to lay out the message.
    #[property("Output Format", default = "Line per Attribute")]
    layout: Layout,

    /// A heading that tells this processor's messages from others.
    #[property("Log Prefix", non_empty)]
    prefix: Option<Expr>,

    /// How the content is decoded for the log.
    #[property("Character Set", default = "UTF-8")]
    charset: Expr<Charset>,
}

#[derive(Choice, Clone, Copy)]
enum Layout {
    /// Each name and each value on a line of its own.
    #[choice("Line per Attribute")]
    Lines,
    /// All attributes on one line, with their own line breaks written as `\n`.
    #[choice("Single Line")]
    Single,
}

#[derive(Clone)]
struct Names(BTreeSet<String>);

impl Value for Names {
    fn parse(text: &str) -> Result<Self, Problem> {
        Ok(Self(text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()))
    }
}

type Pairs<'a> = Vec<(&'a str, Cow<'a, str>)>;

impl Transform for LogAttribute {
    type Route = Success;

    /// One task keeps the log in the FlowFiles' order.
    fn is_pure(&self) -> bool {
        false
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Success> {
        if !cx.handle().logs(self.level.into()) {
            return Ok(Success);
        }
        let mut message = self.describe(&Masked { file, handle: cx.handle() })?;
        if self.with_payload && file.content().len() < PAYLOAD_LIMIT.0 {
            let bytes = cx.bytes(file.content(), PAYLOAD_LIMIT.0)?;
            write!(message, "\n{}", self.charset.eval(file)?.decode_with(&bytes, Undecodable::Mark)?)?;
        } else if self.with_payload {
            write!(message, "\nThe content is not shown, as it is {PAYLOAD_LIMIT} or more.")?;
        }
        cx.log(self.level.into(), file, message.trim_end());
        Ok(Success)
    }
}

impl LogAttribute {
    fn describe(&self, masked: &Masked) -> Result<String> {
        let (properties, attributes) = (self.properties(masked.file)?, self.attributes(masked)?);
        let prefix = self.prefix.as_ref().map(|prefix| prefix.text(masked)).transpose()?.unwrap_or_default();
        let mut text = String::new();
        match self.layout {
            Layout::Lines => {
                let rule = format!("-----{:-^40}-----", prefix.trim());
                writeln!(text, "\n{rule}")?;
                for (title, pairs) in
                    [("FlowFile Properties", properties), ("FlowFile Attribute Map Content", attributes)]
                {
                    if !pairs.is_empty() {
                        writeln!(text, "{title}")?;
                    }
                    pairs.iter().try_for_each(|(name, value)| writeln!(text, "Key: '{name}'\n\tValue: '{value}'"))?;
                }
                text.push_str(&rule);
            }
            Layout::Single => {
                let mut pairs = [properties, attributes].concat();
                pairs.sort();
                let pairs: Vec<_> = pairs.iter().map(|(name, value)| format!("{name}={value}")).collect();
                let line = format!("{prefix} FlowFile Properties: {{{}}}", pairs.join(", "));
                text = line.trim_start().replace('\n', r"\n").replace('\r', r"\r");
            }
        }
        Ok(text)
    }

    fn properties(&self, file: &FlowFile) -> Result<Pairs<'static>> {
        if !self.with_properties {
            return Ok(Vec::new());
        }
        Ok(vec![
            ("entryDate", Timestamp::from_millisecond(file.entered())?.to_string().into()),
            ("lineageStartDate", Timestamp::from_millisecond(file.lineage_start())?.to_string().into()),
            ("fileSize", file.content().len().to_string().into()),
        ])
    }

    fn attributes<'a>(&self, masked: &Masked<'a>) -> Result<Pairs<'a>> {
        let mut pairs = Vec::new();
        for (name, value) in masked.file.attributes() {
            let wanted = self.wanted.as_ref().is_none_or(|Names(names)| names.is_empty() || names.contains(name))
                && self.wanted_pattern.matches(name)?;
            let ignored = self.ignored.as_ref().is_some_and(|Names(names)| names.contains(name))
                || self.ignored_pattern.as_ref().map_or(Ok(false), |pattern| pattern.matches(name))?;
            if wanted && !ignored {
                pairs.push((name, masked.shown(name, value)));
            }
        }
        Ok(pairs)
    }
}
