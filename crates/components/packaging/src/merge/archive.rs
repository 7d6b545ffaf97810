//! Tar and zip bundles.

use foldhash::HashSet;
use jiff::Timestamp;
use millrace_api::{ContentWriter, prelude::*};

use super::format::{Packed, Packer};
use crate::{
    tarball::{self, DEFAULT_MODE},
    zipfile,
};

#[derive(Properties)]
pub struct EntryNames {
    /// Whether an entry's name starts with the FlowFile's `path`. A FlowFile whose name leads out of the archive, by
    /// way of `..`, is left out.
    #[property("Keep Path", default = "false")]
    keep_path: bool,
}

impl EntryNames {
    fn of(&self, file: &FlowFile) -> Result<String> {
        let path = file.get("path").filter(|_| self.keep_path).unwrap_or_default();
        let filename = file.get("filename").unwrap_or_default();
        let steps: Vec<_> =
            path.split('/').chain(filename.split('/')).filter(|step| !matches!(*step, "" | ".")).collect();
        let name = steps.join("/");
        if name.is_empty() || name.contains('\0') || steps.contains(&"..") {
            bail!("an entry of an archive cannot be named {name:?}");
        }
        Ok(name)
    }
}

#[derive(Properties)]
pub struct TarOptions {
    /// An entry's time of modification, such as `2024-03-05T07:08:09Z`. Without one, it is the time of merging.
    #[property("Tar Modified Time", default = "${file.lastModifiedTime}", non_empty)]
    modified: Expr,
}

pub struct TarPacker<'a> {
    names: &'a EntryNames,
    options: &'a TarOptions,
    archive: tarball::Writer<'a>,
}

impl<'a> TarPacker<'a> {
    pub fn new(names: &'a EntryNames, options: &'a TarOptions, out: &'a mut ContentWriter) -> Self {
        Self { names, options, archive: tarball::Writer::new(out) }
    }
}

impl Packer for TarPacker<'_> {
    fn add(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Packed> {
        let name = match self.names.of(file) {
            Ok(name) => name,
            Err(error) => return Ok(Packed::LeftOut(error)),
        };
        let mode = file.get("tar.permissions").and_then(|digits| u32::from_str_radix(&digits, 8).ok());
        let stated = Some(self.options.modified.text(file)?).filter(|text| !text.is_empty());
        let modified = stated.and_then(|text| text.trim().parse().ok()).map_or(cx.now(), Timestamp::as_millisecond);
        cx.count_as_copied(file.content().len(), 0);
        self.archive.add(
            &name,
            mode.filter(|mode| *mode <= 0o7777).unwrap_or(DEFAULT_MODE),
            modified,
            file.content(),
        )?;
        Ok(Packed::Yes)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.archive.finish()
    }
}

#[derive(Properties)]
pub struct ZipOptions {
    /// From 0, which does not compress, to 9, which is smallest and slowest.
    #[property("Compression Level", default = "1")]
    level: Bounded<0, 9>,
}

pub struct ZipPacker<'a> {
    names: &'a EntryNames,
    archive: zipfile::Writer<'a>,
    used_names: HashSet<String>,
}

impl<'a> ZipPacker<'a> {
    pub fn new(names: &'a EntryNames, options: &ZipOptions, out: &'a mut ContentWriter) -> Self {
        Self { names, archive: zipfile::Writer::new(options.level.0 as u32, out), used_names: HashSet::default() }
    }
}

impl Packer for ZipPacker<'_> {
    fn add(&mut self, file: &FlowFile, cx: &mut Context) -> Result<Packed> {
        let name = match self.names.of(file) {
            Ok(name) if self.used_names.insert(name.clone()) => name,
            Ok(name) => return Ok(Packed::LeftOut(Error::new(format_args!("the archive already has '{name}'")))),
            Err(error) => return Ok(Packed::LeftOut(error)),
        };
        self.archive.add(&name, file.content(), cx)?;
        Ok(Packed::Yes)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.archive.finish()
    }
}
