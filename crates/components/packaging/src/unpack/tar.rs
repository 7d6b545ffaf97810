//! Reads tar archives. An entry's content refers to the archive's, without a copy.

use foldhash::HashMap;
use jiff::Timestamp;
use millrace_api::prelude::*;
use tar::EntryType;

use super::entries::{Entries, Entry};
use crate::tarball::{Member, walk};

/// Each name's files, with their positions. An archive that was added to can have a name more than once.
type FilesByName = HashMap<Vec<u8>, Vec<(u64, Content)>>;

pub fn unpack(content: &Content, entries: &mut Entries<'_>, cx: &mut Context) -> Result<()> {
    // Made at the first hard link, as most archives have none.
    let mut link_targets = None;
    walk(content, cx, |member, stored, cx| {
        let kind = member.header().entry_type();
        if kind.is_dir() || kind.is_pax_global_extensions() || kind == EntryType::new(b'V') {
            return Ok(());
        }
        let name = text(&member.path_bytes())?;
        if !entries.wants(&name)? {
            return Ok(());
        }
        let content = if kind.is_hard_link() {
            let targets = match &mut link_targets {
                Some(targets) => targets,
                None => link_targets.insert(files_by_name(content, cx)?),
            };
            let earlier = |(position, _): &&(u64, Content)| *position < member.raw_file_position();
            let versions = member.link_name_bytes().and_then(|target| targets.get(&*target));
            let target = versions.and_then(|versions| versions.iter().rfind(earlier));
            target.with_context(|| format!("'{name}' is a link to a file that is not in the archive"))?.1.clone()
        } else if kind.is_gnu_sparse() {
            cx.write(|out| Ok(out.read_from(member).map(drop)?))?
        } else {
            stored
        };
        emit(member, &name, content, entries, cx)
    })
}

fn files_by_name(content: &Content, cx: &mut Context) -> Result<FilesByName> {
    let mut files = FilesByName::default();
    walk(content, cx, |member, stored, _| {
        let kind = member.header().entry_type();
        if !kind.is_hard_link() && !kind.is_gnu_sparse() {
            files.entry(member.path_bytes().into_owned()).or_default().push((member.raw_file_position(), stored));
        }
        Ok(())
    })?;
    Ok(files)
}

fn emit(
    member: &mut Member<'_>,
    name: &str,
    content: Content,
    entries: &mut Entries<'_>,
    cx: &mut Context,
) -> Result<()> {
    let header = member.header();
    let time = |seconds: Option<u64>| Timestamp::from_second(seconds? as i64).ok();
    let optional = |seconds: std::io::Result<u64>| time(seconds.ok().filter(|seconds| *seconds > 0));
    let mut entry = Entry {
        name,
        path_ending: "/",
        size: content.len() as i64,
        mode: header.mode().ok(),
        modified: time(header.mtime().ok()),
        created: None,
        accessed: header.as_gnu().and_then(|gnu| optional(gnu.atime())),
        changed: header.as_gnu().and_then(|gnu| optional(gnu.ctime())),
    };
    let mut owner = text(header.username_bytes().unwrap_or_default());
    let mut group = text(header.groupname_bytes().unwrap_or_default());
    // A record whose value holds a line break does not parse, and none that is wanted here has one.
    for record in member.pax_extensions()?.into_iter().flatten().flatten() {
        let time = || Timestamp::from_second(record.value().ok()?.split('.').next()?.parse().ok()?).ok();
        match record.key_bytes() {
            b"mtime" => entry.modified = time(),
            b"atime" => entry.accessed = time(),
            b"ctime" => entry.changed = time(),
            b"LIBARCHIVE.creationtime" => entry.created = time(),
            b"uname" => owner = text(record.value_bytes()),
            b"gname" => group = text(record.value_bytes()),
            key if key.starts_with(b"GNU.sparse.") => {
                bail!("'{name}' is a sparse file in the PAX format; pack it with --format=gnu, or without --sparse")
            }
            _ => {}
        }
    }
    entries.emit(&entry, content, cx)?.set("file.owner", owner?).set("file.group", group?);
    Ok(())
}

fn text(bytes: &[u8]) -> Result<String> {
    let text = str::from_utf8(bytes).ok().with_context(|| format!("the name '{}' is not UTF-8", bytes.escape_ascii()));
    text.map(str::to_owned)
}
