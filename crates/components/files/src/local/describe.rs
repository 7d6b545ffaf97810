//! The attributes and the address of a file.

use std::fmt::Write;

use jiff::{Timestamp, tz::TimeZone};
use millrace_api::{FlowFile, Loader, Properties, PropertyList};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use uzers::{Groups, Users};

use super::{Accounts, Facts, Found, Permissions, stamps::TIME_FORMAT};

/// Writes the `file.*` attributes. Neighbouring files mostly have the same values, so it remembers their text.
pub struct Describer {
    zone: TimeZone,
    accounts: Accounts,
    modified: LastTime,
    created: LastTime,
    accessed: LastTime,
}

/// It has no properties, and takes the flow's time zone.
impl Properties for Describer {
    fn describe(_: &mut PropertyList) {}

    fn load(loader: &mut Loader<'_>) -> Option<Self> {
        let (accounts, modified, created, accessed) = Default::default();
        Some(Self { zone: loader.environment().zone.clone(), accounts, modified, created, accessed })
    }
}

impl Describer {
    /// `top` is the `path` of a file in the top folder.
    pub fn basics(&mut self, file: &mut FlowFile, found: &Found, facts: &Facts, top: &str) {
        let relative = found.place.relative();
        file.set("filename", &found.name);
        file.set("path", if relative.is_empty() { top } else { relative });
        file.set("absolute.path", &found.place.absolute);
        file.set("file.lastModifiedTime", self.modified.format(facts.modified, &self.zone));
    }

    pub fn details(&mut self, file: &mut FlowFile, facts: &Facts) {
        file.set("file.creationTime", self.created.format(facts.created.unwrap_or(facts.modified), &self.zone));
        file.set("file.lastAccessTime", self.accessed.format(facts.accessed, &self.zone));
        file.set("file.permissions", Permissions(facts.mode).letters());
        match self.accounts.get_user_by_uid(facts.owner).as_ref().and_then(|user| user.name().to_str()) {
            Some(name) => file.set("file.owner", name),
            None => file.set_number("file.owner", facts.owner),
        }
        match self.accounts.get_group_by_gid(facts.group).as_ref().and_then(|group| group.name().to_str()) {
            Some(name) => file.set("file.group", name),
            None => file.set_number("file.group", facts.group),
        }
    }
}

#[derive(Default)]
struct LastTime {
    second: Option<i64>,
    text: String,
}

impl LastTime {
    fn format(&mut self, time: Timestamp, zone: &TimeZone) -> &str {
        if self.second.replace(time.as_second()) != Some(time.as_second()) {
            self.text.clear();
            write!(self.text, "{}", time.to_zoned_datetime(zone.clone()).strftime(TIME_FORMAT)).ok();
        }
        &self.text
    }
}

/// The `file:` address of the absolute path that `parts` spell, for history.
pub fn uri(parts: &[&str]) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'<').add(b'>').add(b'?');
    let mut uri = String::with_capacity(5 + parts.iter().map(|part| part.len()).sum::<usize>());
    uri.push_str("file:");
    uri.extend(parts.iter().flat_map(|part| utf8_percent_encode(part, ESCAPED)));
    uri
}
