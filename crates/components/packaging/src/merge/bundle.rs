//! Turns one bin into one FlowFile, with one of its members in hand at a time.

use std::{collections::BTreeMap, mem};

use millrace_api::{ContentWriter, Held, Join, prelude::*};

use super::{
    Route,
    format::{Format, Packed},
};
use crate::bins::{Bin, Reason};

#[derive(Choice, Clone, Copy, PartialEq)]
pub enum KeptAttributes {
    /// Those that every FlowFile in the bin has, with the same value.
    #[choice("Keep Only Common Attributes")]
    Common,
    /// Those that any FlowFile in the bin has, unless another has a different value.
    #[choice("Keep All Unique Attributes")]
    Unique,
}

/// What is kept from one bin to the next.
#[derive(Default)]
pub struct Bundler {
    writer: Option<ContentWriter>,
    latest_name: i128,
}

/// A bundle in the making.
struct Draft {
    join: Join,
    /// Every attribute seen, if unique ones are kept. One with conflicting values has none.
    seen: Option<BTreeMap<String, Option<String>>>,
    /// The name that the members give the bundle.
    name: Option<String>,
    /// Members that the format refused, by their place in the bin.
    left_out: BTreeMap<usize, Error>,
}

impl Bundler {
    /// Settles every member of the bin. Bad data is not an error here: it goes to `failure`.
    pub fn merge(
        &mut self,
        mut bin: Bin<Held>,
        reason: Reason,
        format: &Format,
        kept: KeptAttributes,
        session: &mut Session,
    ) -> Result<()> {
        let seen = (kept == KeptAttributes::Unique).then(BTreeMap::new);
        let mut draft = Draft { join: session.join(), seen, name: None, left_out: BTreeMap::new() };
        let writer = self.writer.get_or_insert_with(|| session.writer());
        let packed = draft.pack(&mut bin.items, format, writer, session).and_then(|()| session.finish(writer));
        let content = match packed {
            Ok(content) => content,
            Err(error) => {
                writer.clear();
                return fail_all(bin.items, &error, session);
            }
        };

        let attributes = draft.attributes();
        let common_type = draft.join.common().find(|(name, _)| *name == "mime.type").map(|(_, value)| value);
        let mime_type = format.mime_type().or(common_type).unwrap_or(crate::UNKNOWN_TYPE).to_owned();
        let uuid = draft.join.uuid().to_string();
        let mut merged = draft.join.finish(session);
        merged.set_content(content);
        for (name, value) in attributes {
            if name != "filename" && merged.get(&name).as_deref() != Some(&value) {
                merged.set(&name, value);
            }
        }
        if let Some(extension) = format.extension() {
            let name = draft.name.unwrap_or_else(|| self.unique_name(session));
            merged.set("filename", name + extension);
        }
        merged.set("mime.type", mime_type);
        merged.set_number("merge.count", bin.items.len());
        merged.set_number("merge.bin.age", (session.now() - bin.opened).max(0));
        merged.set("merge.reason", reason.as_str());
        session.transfer(merged, Route::Merged);

        let originals_are_used = session.is_connected(Route::Original);
        for (place, held) in bin.items.into_iter().enumerate() {
            let mut file = session.resume(held)?;
            if let Some(error) = draft.left_out.remove(&place) {
                let copy = session.duplicate(&file);
                session.fail(copy, error.context("it was left out of its bundle"));
            }
            if originals_are_used {
                file.set("merge.uuid", &uuid);
            }
            session.transfer(file, Route::Original);
        }
        Ok(())
    }

    /// The time in nanoseconds, raised where the clock has not moved.
    fn unique_name(&mut self, cx: &Context) -> String {
        self.latest_name = cx.clock().now().as_nanosecond().max(self.latest_name + 1);
        self.latest_name.to_string()
    }
}

impl Draft {
    /// Writes the members, and holds them again: any of them may yet fail them all.
    fn pack(
        &mut self,
        members: &mut Vec<Held>,
        format: &Format,
        out: &mut ContentWriter,
        session: &mut Session,
    ) -> Result<()> {
        let count = members.len();
        let mut packer = format.packer(out);
        let mut waiting = mem::replace(members, Vec::with_capacity(count)).into_iter();
        while let Some(held) = waiting.next() {
            let file = session.resume(held)?;
            if members.is_empty() {
                self.name = file.get(if count == 1 { "filename" } else { "segment.original.filename" }).map(Into::into);
            }
            match packer.add(&file, session) {
                Ok(Packed::Yes) => {}
                Ok(Packed::LeftOut(error)) => drop(self.left_out.insert(members.len(), error)),
                Err(error) => {
                    let error = error.context(format_args!("the bin cannot be merged because of {file}"));
                    if session.has_store_fault() {
                        // Damaged content is blamed on the first FlowFile that fails.
                        session.fail(file, Error::new(&error));
                    } else {
                        members.push(session.hold(file));
                    }
                    members.extend(waiting);
                    return Err(error);
                }
            }
            self.observe(&file);
            members.push(session.hold(file));
        }
        if self.left_out.len() == count
            && let Some((_, error)) = self.left_out.pop_first()
        {
            return Err(error.context("nothing in the bin can be merged"));
        }
        packer.finish()
    }

    #[inline]
    fn observe(&mut self, file: &FlowFile) {
        self.join.add(file);
        let Some(seen) = &mut self.seen else { return };
        for (name, value) in file.attributes() {
            match seen.get_mut(name) {
                Some(known) => drop(known.take_if(|known| *known != value)),
                None => drop(seen.insert(name.to_owned(), Some(value.into_owned()))),
            }
        }
    }

    fn attributes(&mut self) -> Vec<(String, String)> {
        match self.seen.take() {
            Some(seen) => seen.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
            None => self.join.common().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        }
    }
}

pub fn fail_all(members: Vec<Held>, error: &Error, session: &mut Session) -> Result<()> {
    for held in members {
        let file = session.resume(held)?;
        session.fail(file, Error::new(error));
    }
    Ok(())
}
