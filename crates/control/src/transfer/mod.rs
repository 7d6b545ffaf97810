//! Flows coming in and going out: import, export, copy, paste and replace.

mod adopt;
mod contexts;
mod extract;
mod replace;
mod retarget;

use millrace_flow::{Export, Flow, Layout, NifiVersion, OpenOptions, Opened};

pub(crate) use self::retarget::replace_in;
use crate::{Control, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportForm {
    /// NiFi's flow definition.
    Definition,
    Yaml,
}

impl Control {
    /// Reads a flow file of any form. `file_name` is for messages. Without a `key` for its secrets, the instance's is tried.
    pub fn open_flow(&self, file_name: &str, bytes: &[u8], key: Option<&str>) -> Result<Opened> {
        let options = OpenOptions { catalogue: &self.snapshot().catalogue, key: key.or(self.core.nifi_key.as_deref()) };
        millrace_flow::open_bytes(file_name, bytes, options).map_err(|error| Error::Invalid(error.to_string()))
    }

    /// Writes a flow, without its secrets.
    pub fn export(&self, flow: &Flow, form: ExportForm) -> Result<Export> {
        let catalogue = &self.snapshot().catalogue;
        match form {
            ExportForm::Definition => millrace_flow::write_definition(flow, catalogue, NifiVersion::CURRENT)
                .map_err(|error| Error::Invalid(error.to_string())),
            ExportForm::Yaml => Ok(millrace_flow::write_yaml(flow, catalogue, Layout::Keep)),
        }
    }
}
