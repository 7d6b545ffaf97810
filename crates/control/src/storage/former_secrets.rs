//! Secrets that the flow no longer has. History and queues can still quote them, so they stay masked after a restart.

use std::collections::BTreeSet;

use millrace_engine::Engine;
use millrace_flow::Entry;
use rusqlite::Connection;

use super::{Key, sealing::secrets_in};
use crate::Result;

/// Each of them costs a little whenever an attribute is shown, so only the latest are kept. All names are.
const VALUES_KEPT: i64 = 200;

/// Keeps the secrets, and the names of sensitive properties, that an edit takes out of the entries that it touches.
pub fn keep<'a>(
    database: &Connection,
    key: &Key,
    before: impl Iterator<Item = &'a Entry>,
    after: impl Iterator<Item = &'a Entry>,
) -> Result<()> {
    let ((old_values, old_names), (values, names)) = (secrets_in(before), secrets_in(after));
    for name in old_names.difference(&names) {
        database.execute("INSERT OR IGNORE INTO former_secrets (name) VALUES (?1)", [name])?;
    }
    for value in old_values.difference(&values) {
        database
            .execute("INSERT INTO former_secrets (value) VALUES (?1)", [key.encrypt(std::slice::from_ref(value))?])?;
        let older = "SELECT rowid FROM former_secrets WHERE value NOT NULL ORDER BY rowid DESC LIMIT -1 OFFSET ?1";
        database.execute(&format!("DELETE FROM former_secrets WHERE rowid IN ({older})"), [VALUES_KEPT])?;
    }
    Ok(())
}

/// A value whose key is lost is passed over.
pub fn hide(database: &Connection, key: &Key, engine: &Engine) -> Result<()> {
    let (mut values, mut names) = (Vec::new(), BTreeSet::new());
    for row in database.prepare("SELECT name, value FROM former_secrets")?.query_map([], |row| row.try_into())? {
        let (name, sealed): (Option<String>, Option<Vec<u8>>) = row?;
        names.extend(name);
        values.extend(sealed.and_then(|sealed| key.decrypt(sealed)).into_iter().flatten());
    }
    engine.hide(&values, &names);
    Ok(())
}
