//! Unpacks NiFi's packages of FlowFiles.

use millrace_api::prelude::*;

use super::{IDENTIFIER, Route};
use crate::package::{Attributes, Version};

/// Returns the number of FlowFiles.
pub fn unpack(version: Version, file: &mut FlowFile, cx: &mut Context) -> Result<u64> {
    let mut split = cx.split(file);
    split.share(cx, "mime.type", crate::UNKNOWN_TYPE);
    let mut first_identifier = None;
    let emit = |attributes: Attributes, content, cx: &mut Context| {
        if split.count() == 0 {
            first_identifier = attributes.iter().find(|(name, _)| name == IDENTIFIER).map(|(_, value)| value.clone());
        }
        let mut child = split.emit(cx, content, Route::Success);
        for (name, value) in attributes {
            child.set(&name, value);
        }
    };
    version.read(file.content(), cx, emit)?;
    if let Some(identifier) = first_identifier.filter(|identifier| !identifier.is_empty()) {
        file.set(IDENTIFIER, identifier);
    }
    Ok(split.count())
}
