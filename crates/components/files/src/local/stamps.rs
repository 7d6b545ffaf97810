//! The time, permissions and owner that a delivered file is given.

use std::{
    borrow::Cow,
    fs::File,
    os::unix::fs::{PermissionsExt, fchown},
};

use jiff::Timestamp;
use millrace_api::prelude::*;
use uzers::{Groups, Users};

pub type Accounts = uzers::UsersCache;

pub(super) const TIME_FORMAT: &str = "%Y-%m-%dT%H:%M:%S%z";
const LETTERS: &[u8; 9] = b"rwxrwxrwx";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Permissions(pub u32);

impl Permissions {
    fn parse(text: &str) -> Result<Self> {
        let bits = match text.len() {
            3 => text.chars().try_fold(0, |bits, digit| Some(bits << 3 | digit.to_digit(8)?)),
            9 => text.bytes().zip(LETTERS).try_fold(0, |bits, (given, &letter)| {
                (given == letter || given == b'-').then_some(bits << 1 | u32::from(given == letter))
            }),
            _ => None,
        };
        bits.map(Self).with_context(|| format!("'{text}' is not of the form 'rw-r-----' or '640'"))
    }

    pub fn letters(self) -> String {
        let shown = |(&letter, bit): (&u8, u32)| if self.0 & (0o400 >> bit) == 0 { '-' } else { char::from(letter) };
        LETTERS.iter().zip(0..).map(shown).collect()
    }

    /// Whoever may read or write the files may enter their folder.
    fn for_folder(self) -> Self {
        Self(self.0 | (self.0 & 0o444) >> 2 | (self.0 & 0o222) >> 1)
    }
}

/// A value that is blank is left out. One that cannot be set is a warning, and the file is delivered all the same.
#[derive(Properties)]
pub struct Stamps {
    /// The modification time to give the file, in the form `2026-03-14T09:30:00+0100`, as `file.lastModifiedTime` has it.
    #[property("Last Modified Time", non_empty)]
    modified: Option<Expr>,

    /// The permissions to give the file, as `rw-r-----` or `640`. New folders get them too, with the right to enter.
    /// If an expression gives anything else, only the file's owner gets access.
    #[property("Permissions", non_empty)]
    permissions: Option<Expr>,

    /// The user, by name or number, to give the file and new folders to. It usually takes root's rights.
    #[property("Owner", non_empty)]
    owner: Option<Expr>,

    /// The group, by name or number, to give the file and new folders to.
    #[property("Group", non_empty)]
    group: Option<Expr>,

    #[state]
    accounts: Accounts,
}

fn given<'a>(property: &'a Option<Expr>, file: &'a FlowFile) -> Result<Option<Cow<'a, str>>> {
    Ok(property.as_ref().map(|value| value.text(file)).transpose()?.filter(|text| !text.trim().is_empty()))
}

/// Calls `set` if the property has a value.
fn stamp(
    name: &str,
    property: &Option<Expr>,
    file: &FlowFile,
    cx: &Context,
    set: impl FnOnce(&str) -> Result<()>,
) -> Result<()> {
    if let Some(Err(error)) = given(property, file)?.map(|text| set(&text)) {
        cx.log(Level::Warn, file, format_args!("cannot set the {name}: {error}"));
    }
    Ok(())
}

impl Stamps {
    pub fn check(&self, problems: &mut Problems) {
        if let Some(Err(error)) =
            self.permissions.as_ref().and_then(Expr::constant).map(|text| Permissions::parse(text))
        {
            problems.invalid("Permissions", error);
        }
    }

    /// Whether the file must start out readable by its owner alone. It stays so if the permissions make no sense.
    pub fn is_private(&self, file: &FlowFile) -> Result<bool> {
        Ok(given(&self.permissions, file)?.is_some())
    }

    pub fn folder_mode(&self, file: &FlowFile) -> Result<u32> {
        let mode = |text: Cow<str>| Permissions::parse(&text).map_or(0o700, |permissions| permissions.for_folder().0);
        Ok(given(&self.permissions, file)?.map_or(0o777, mode))
    }

    pub fn set_ownership(&self, target: &File, file: &FlowFile, cx: &Context) -> Result<()> {
        stamp("group", &self.group, file, cx, |name| {
            let id = self.accounts.get_group_by_name(name).map(|group| group.gid()).or_else(|| name.parse().ok());
            Ok(fchown(target, None, Some(id.with_context(|| format!("there is no group '{name}'"))?))?)
        })?;
        stamp("owner", &self.owner, file, cx, |name| {
            let id = self.accounts.get_user_by_name(name).map(|user| user.uid()).or_else(|| name.parse().ok());
            Ok(fchown(target, Some(id.with_context(|| format!("there is no user '{name}'"))?), None)?)
        })
    }

    pub fn set_all(&self, target: &File, file: &FlowFile, cx: &Context) -> Result<()> {
        stamp("modification time", &self.modified, file, cx, |text| {
            Ok(target.set_modified(Timestamp::strptime(TIME_FORMAT, text)?.try_into()?)?)
        })?;
        stamp("permissions", &self.permissions, file, cx, |text| {
            Ok(target.set_permissions(PermissionsExt::from_mode(Permissions::parse(text)?.0))?)
        })?;
        self.set_ownership(target, file, cx)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn permissions_are_letters_or_three_digits() {
        assert_eq!(Permissions::parse("rw-r---wx").unwrap(), Permissions(0o643));
        assert_eq!(Permissions::parse("640").unwrap().letters(), "rw-r-----");
        assert_eq!(Permissions(0o620).for_folder(), Permissions(0o730));
        for wrong in ["0640", "648", "+64", "wr-r--r--", "rw-r--r-", "é1"] {
            assert!(Permissions::parse(wrong).is_err(), "{wrong}");
        }
    }
}
