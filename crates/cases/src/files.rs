//! Reads the files that people write by hand: cases, parameters and settings.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use millrace_flow::YamlDocument;
use serde::de::DeserializeOwned;
use serde_saphyr::UserMessageFormatter;

/// Reads UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{}: this is not UTF-8 text; save the file as UTF-8", path.display());
    Ok(text.into())
}

/// Reads YAML or JSON. An error names the file and the place.
pub fn read_yaml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(read_document(path)?.1)
}

/// The flow crate's reader goes first, since it refuses an unquoted `#{...}`, which YAML takes for a comment.
pub(crate) fn read_document<T: DeserializeOwned>(path: &Path) -> Result<(YamlDocument, T)> {
    let (text, name) = (read_text(path)?, path.to_string_lossy());
    let document = YamlDocument::parse(&name, &text)?;
    // A snippet would show the secrets on the lines around the fault.
    let value = serde_saphyr::from_str_with_options(&text, serde_saphyr::options! { with_snippet: false });
    Ok((document, value.map_err(|error| anyhow!("{name}: {}", error.render_with_formatter(&UserMessageFormatter)))?))
}
