//! Secrets at rest. They are masked in their items, and stored beside them under AES-256-GCM.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    mem,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use aws_lc_rs::aead::{AES_256_GCM, Aad, NONCE_LEN, Nonce, RandomizedNonceKey};
use millrace_engine::Engine;
use millrace_flow::{Entry, Item, MASK, is_secret};
use rusqlite::Connection;

use crate::{Error, Result, error::refuse};

const KEY_BYTES: usize = 32;
const ADVICE: &str = "put the right file back or, if it is lost, start once with --forget-secrets";

pub struct Key {
    cipher: RandomizedNonceKey,
    file: PathBuf,
}

impl Key {
    /// Makes the file if it is not there, unless there are secrets that a new key could not open and that must be kept.
    pub fn open(file: &Path, database: &Connection, may_forget: bool) -> Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| Error::Storage(format!("{}: {cause}", file.display()));
        if !file.try_exists().map_err(|error| failed(&error))? {
            let any = "SELECT EXISTS (SELECT 1 FROM items WHERE secrets NOT NULL
                       UNION ALL SELECT 1 FROM edits WHERE secrets NOT NULL)";
            if !may_forget && database.query_row(any, [], |row| row.get(0))? {
                return Err(failed(&format_args!("the key to the flow's secrets is missing; {ADVICE}")));
            }
            create(file).map_err(|error| failed(&error))?;
        }
        let text = fs::read_to_string(file).map_err(|error| failed(&error))?;
        let cipher = hex::decode(text.trim()).ok().and_then(|bytes| RandomizedNonceKey::new(&AES_256_GCM, &bytes).ok());
        let cipher = cipher.ok_or_else(|| failed(&"it is not a key, which is 64 hexadecimal digits"))?;
        Ok(Self { cipher, file: file.into() })
    }

    /// Masks the secrets of the items, and returns them encrypted if there are any.
    pub fn seal<'a>(&self, items: impl Iterator<Item = &'a mut Item>) -> Result<Option<Vec<u8>>> {
        let secrets: Vec<_> = items.flat_map(secrets_of).map(|secret| mem::replace(secret, MASK.into())).collect();
        (!secrets.is_empty()).then(|| self.encrypt(&secrets)).transpose()
    }

    pub fn encrypt(&self, secrets: &[String]) -> Result<Vec<u8>> {
        let mut bytes = serde_json::to_vec(secrets).map_err(io::Error::from)?;
        let nonce = self.cipher.seal_in_place_append_tag(Aad::empty(), &mut bytes).map_err(io::Error::other)?;
        Ok([&nonce.as_ref()[..], &bytes].concat())
    }

    /// `None` if another key encrypted them.
    pub fn decrypt(&self, mut sealed: Vec<u8>) -> Option<Vec<String>> {
        let (nonce, bytes) = sealed.split_first_chunk_mut::<NONCE_LEN>()?;
        let clear = self.cipher.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), bytes).ok()?;
        serde_json::from_slice(clear).ok()
    }

    /// Puts back what [`seal`](Self::seal) took from the same items.
    pub fn unseal<'a>(&self, sealed: Option<Vec<u8>>, items: impl Iterator<Item = &'a mut Item>) -> Result<()> {
        let Some(sealed) = sealed else { return Ok(()) };
        let Some(secrets) = self.decrypt(sealed) else {
            let file = self.file.display();
            refuse!(Storage, "{file}: it is not the key that the stored secrets were encrypted with; {ADVICE}");
        };
        items.flat_map(secrets_of).zip(secrets).for_each(|(place, secret)| *place = secret);
        Ok(())
    }
}

/// The file is whole before it has its name, and durable before anything is encrypted with it.
fn create(file: &Path) -> io::Result<()> {
    let (mut key, draft) = ([0; KEY_BYTES], file.with_extension("new"));
    aws_lc_rs::rand::fill(&mut key).map_err(io::Error::other)?;
    let mut out = File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    writeln!(out, "{}", hex::encode(key))?;
    out.sync_all()?;
    fs::rename(&draft, file)?;
    std::path::absolute(file)?.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
}

/// Unsets an item's secrets, so that it asks for them again.
pub fn forget_secrets(item: &mut Item) {
    match item {
        Item::ParameterContext(context) => {
            for parameter in context.parameters.iter_mut().filter(|parameter| parameter.sensitive) {
                parameter.value.take_if(|value| is_secret(value));
            }
        }
        Item::RemoteGroup(remote) => remote.proxy_password = None,
        item => {
            let Some(component) = item.component_mut() else { return };
            for name in component.sensitive_properties.clone() {
                if component.shown(&name) == Some(MASK) {
                    component.lose_secret(&name);
                }
            }
        }
    }
}

pub fn hide_secrets<'a>(engine: &Engine, entries: impl Iterator<Item = &'a Entry>) {
    let (values, names) = secrets_in(entries);
    engine.hide(&Vec::from_iter(values), &names);
}

/// The secrets, and the names of the sensitive properties.
pub fn secrets_in<'a>(entries: impl Iterator<Item = &'a Entry>) -> (BTreeSet<String>, BTreeSet<String>) {
    let may_have = |item: &&Item| match item.component() {
        Some(component) => !component.sensitive_properties.is_empty(),
        None => matches!(item, Item::ParameterContext(_) | Item::RemoteGroup(_)),
    };
    let mut items: Vec<_> = entries.map(|entry| &entry.item).filter(may_have).cloned().collect();
    let names = items.iter().filter_map(Item::component).flat_map(|found| found.sensitive_properties.clone()).collect();
    (items.iter_mut().flat_map(secrets_of).map(mem::take).collect(), names)
}

/// Always in the same order. A reference to a parameter is no secret.
fn secrets_of(item: &mut Item) -> impl Iterator<Item = &mut String> {
    let sensitive: Vec<_> = match item {
        Item::ParameterContext(context) => {
            let sensitive = context.parameters.iter_mut().filter(|parameter| parameter.sensitive);
            sensitive.filter_map(|parameter| parameter.value.as_mut()).collect()
        }
        Item::RemoteGroup(remote) => remote.proxy_password.iter_mut().collect(),
        item => item.component_mut().map_or_else(Vec::new, |component| {
            let (names, properties) = (&component.sensitive_properties, component.properties.iter_mut());
            properties.filter(|(name, _)| names.contains(*name)).map(|(_, value)| value).collect()
        }),
    };
    sensitive.into_iter().filter(|value| is_secret(value))
}
