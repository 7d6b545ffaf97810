//! Bundles that keep each FlowFile's attributes.

use millrace_api::{ContentWriter, prelude::*};

use super::format::{Packed, Packer};
use crate::package::Version;

pub struct FlowFilePacker<'a> {
    pub version: Version,
    pub out: &'a mut ContentWriter,
}

impl Packer for FlowFilePacker<'_> {
    fn add(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Packed> {
        cx.count_as_copied(file.content().len(), 0);
        self.version.write(file, cx.now(), self.out)?;
        Ok(Packed::Yes)
    }
}
