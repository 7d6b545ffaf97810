//! Opens a flow file of any form, told by its content.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use crate::document::{Node, parse_json, parse_xml, parse_yaml};
use crate::problem::Fault;
use crate::{Catalogue, Flow, OpenError, nifi, references, rewrite, yaml};

/// The most that a file may hold, once unpacked.
const MAX_BYTES: u64 = 256 << 20;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// NiFi's "Download flow definition".
    Definition,
    RegistrySnapshot,
    /// An installation's `flow.json`.
    FlowJson,
    /// An installation's `flow.xml`.
    FlowXml,
    Template,
    /// Ours.
    Yaml,
}

#[derive(Clone, Copy)]
pub struct OpenOptions<'a> {
    pub catalogue: &'a Catalogue,
    /// The `nifi.sensitive.props.key` of the installation that wrote the file. Empty means old releases' default.
    pub key: Option<&'a str>,
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub flow: Flow,
    pub format: Format,
    /// What the file has, or lacks, that no component's note tells of.
    pub warnings: Vec<String>,
}

pub fn open(path: &Path, options: OpenOptions<'_>) -> Result<Opened, OpenError> {
    let file = path.display().to_string();
    let bytes = std::fs::File::open(path).and_then(read_bounded);
    open_bytes(&file, &bytes.map_err(|error| OpenError::whole_file(&file, error))?, options)
}

/// `file` is the name to use in messages.
pub fn open_bytes(file: &str, bytes: &[u8], options: OpenOptions<'_>) -> Result<Opened, OpenError> {
    let mut bytes = Cow::Borrowed(bytes);
    if bytes.starts_with(&GZIP_MAGIC) {
        let unpacked = read_bounded(flate2::read::MultiGzDecoder::new(&*bytes));
        bytes =
            unpacked.map_err(|error| OpenError::whole_file(file, format_args!("cannot unpack it: {error}")))?.into();
    }
    if bytes.starts_with(ZIP_MAGIC) {
        return Err(OpenError::whole_file(file, "this is a zip archive; unpack it, and name the flow inside"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Fault::new(offset, "this is not UTF-8 text; save the file as UTF-8").into_error(file, &text));
    }
    let root = parse(&text).map_err(|fault| fault.into_error(file, &text))?;
    let (format, (flow, report), warnings) = match nifi::recognise(&root) {
        Some((format, node)) => {
            let mut warnings = Vec::new();
            (format, nifi::read_flow(node, format, options, &mut warnings), warnings)
        }
        None if is_ours(&root) => (Format::Yaml, yaml::read_flow(&root, options.catalogue), Vec::new()),
        None if root.is_null() => return Err(OpenError::whole_file(file, "the file is empty")),
        None => {
            let forms = "a NiFi flow definition, Registry snapshot, flow.json, flow.xml or template";
            let cause = format_args!("this is neither {forms}, nor a YAML flow with `processors` or `groups`");
            return Err(OpenError::whole_file(file, cause));
        }
    };
    let flow = complete(report.finish(file, &text, flow)?, options.catalogue);
    Ok(Opened { flow, format, warnings })
}

/// The steps after reading that every form shares.
pub(crate) fn complete(mut flow: Flow, catalogue: &Catalogue) -> Flow {
    rewrite::to_today(&mut flow);
    references::settle(&mut flow, catalogue);
    flow
}

fn read_bounded(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(std::io::Error::other(format!("it holds more than the limit of {} MB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

fn parse(text: &str) -> Result<Node, Fault> {
    let start = text.trim_start();
    match start.strip_prefix('{') {
        Some(rest) if rest.trim_start().starts_with('"') => parse_json(text),
        _ if start.starts_with("//") || start.starts_with("/*") => {
            Err(Fault::new(text.len() - start.len(), "JSON has no comments, and YAML's start with `#`"))
        }
        _ if start.starts_with('<') => parse_xml(text),
        _ => parse_yaml(text),
    }
}

fn is_ours(root: &Node) -> bool {
    let telling = ["format", "processors", "groups", "connections", "services"];
    root.entries().iter().any(|entry| telling.contains(&entry.key.as_str()))
}
