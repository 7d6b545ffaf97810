//! Uploaded files, which properties and parameters name by their paths.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use aws_lc_rs::digest;
use millrace_flow::{Entry, FlowIndex, Id, Item, ParameterContext};
use rusqlite::Row;

use crate::{
    Control, Error, Result, derived_id,
    error::{Named, refuse},
    fresh_id,
    transfer::replace_in,
};

const FOLDER: &str = "assets";
const LONGEST_NAME: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    pub id: String,
    /// The id of the parameter context that lists it.
    pub context: Option<String>,
    pub name: String,
    /// SHA-256, in hexadecimal.
    pub digest: String,
    pub path: PathBuf,
}

impl Asset {
    /// Whether a value is its path, or a list of paths with commas that has it.
    pub fn is_named_by(&self, value: &str) -> bool {
        format!(",{value},").contains(&format!(",{},", self.path.display()))
    }
}

impl Control {
    /// Stores a file durably. It replaces the one of its name in a context; with no context, it is always a new one.
    pub fn add_asset(&self, context: Option<&str>, name: &str, content: impl Read) -> Result<Asset> {
        context.map(|id| self.snapshot().get::<ParameterContext>(id).map(drop)).transpose()?;
        let is_unfit = |c: char| c.is_control() || "/\\,".contains(c);
        if matches!(name, "" | "." | "..") || name.len() > LONGEST_NAME || name.contains(is_unfit) {
            refuse!(Invalid, "A file's name has 1 to {LONGEST_NAME} bytes, with no slash, comma or control character.");
        }
        let id = context.map_or_else(fresh_id, |context| derived_id(context, name));
        let assets = self.folder().join(FOLDER);
        fs::create_dir_all(&assets)?;
        let mut draft = tempfile::NamedTempFile::new_in(&assets)?;
        let digest = copy_and_digest(content, draft.as_file_mut())?;

        let database = self.database();
        let home = assets.join(&*id);
        fs::create_dir_all(&home)?;
        draft.persist(home.join(name)).map_err(|failed| failed.error)?;
        home.ancestors().take(3).try_for_each(|folder| File::open(folder)?.sync_all())?;
        database.execute("INSERT OR REPLACE INTO assets VALUES (?1, ?2, ?3, ?4)", (&*id, context, name, digest))?;
        drop(database);
        self.asset(&id)
    }

    pub fn assets(&self) -> Result<Vec<Asset>> {
        let asset = |row: &Row<'_>| {
            let (id, context, name, digest): (String, _, String, _) = row.try_into()?;
            Ok(Asset { path: self.folder().join(FOLDER).join(&id).join(&name), id, context, name, digest })
        };
        let database = self.database();
        let mut query = database.prepare("SELECT id, context, name, digest FROM assets ORDER BY name, id")?;
        Ok(query.query_map([], asset)?.collect::<Result<_, _>>()?)
    }

    pub fn asset(&self, id: &str) -> Result<Asset> {
        let found = self.assets()?.into_iter().find(|asset| asset.id == id);
        found.ok_or_else(|| Error::NotFound(format!("There is no uploaded file with the id '{id}'.")))
    }

    /// It cannot be undone, so it is refused while anything names the file.
    pub fn remove_asset(&self, id: &str) -> Result<Asset> {
        let (_writer, snapshot, asset) = (self.core.writer.lock(), self.snapshot(), self.asset(id)?);
        let names_it = |entry: &&Entry| match &entry.item {
            Item::ParameterContext(context) => {
                context.parameters.iter().flat_map(|parameter| &parameter.value).any(|value| asset.is_named_by(value))
            }
            item => item.texts().any(|value| asset.is_named_by(value)),
        };
        if let Some(user) = snapshot.entries().find(names_it) {
            refuse!(Conflict, "The file '{}' cannot go while the {} names it.", asset.name, Named(user));
        }
        self.database().execute("DELETE FROM assets WHERE id = ?1", [id])?;
        fs::remove_dir_all(self.folder().join(FOLDER).join(&asset.id))?;
        Ok(asset)
    }
}

fn copy_and_digest(content: impl Read, out: &mut File) -> io::Result<String> {
    let (mut content, mut digest) =
        (BufReader::with_capacity(64 << 10, content), digest::Context::new(&digest::SHA256));
    while let piece @ [_, ..] = content.fill_buf()? {
        digest.update(piece);
        out.write_all(piece)?;
        let length = piece.len();
        content.consume(length);
    }
    out.sync_all()?;
    Ok(hex::encode(digest.finish()))
}

/// Points the flow at its uploaded files after the data folder has moved. Returns the items that changed.
pub(crate) fn follow_folder(flow: &mut FlowIndex, old: &Path, new: &Path) -> Vec<Id> {
    if old == new {
        return Vec::new();
    }
    let [old, new] = [old, new].map(|folder| folder.join(FOLDER).join("").display().to_string());
    let changed: Vec<_> = flow.entries().filter_map(|entry| replace_in(entry, &old, &new, |_| true)).collect();
    let ids = changed.iter().map(|entry| entry.id.clone()).collect();
    changed.into_iter().for_each(|entry| flow.insert(entry));
    ids
}
