//! The data folder's SQLite database, and its versions.

use std::{fs::File, os::unix::fs::OpenOptionsExt, path::Path, time::Duration};

use rusqlite::{Connection, Transaction, TransactionBehavior};

use crate::{Error, Result, error::refuse};

pub const FILE: &str = "control.db";

/// A database's version is the number of these that it has had. One that was released never changes.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE flow (
        only INTEGER PRIMARY KEY CHECK (only = 1),
        root TEXT NOT NULL,
        revision INTEGER NOT NULL,
        next_order INTEGER NOT NULL,
        folder TEXT NOT NULL DEFAULT ''
    ) STRICT;
    CREATE TABLE items (
        id TEXT PRIMARY KEY,
        entry TEXT NOT NULL,
        secrets BLOB,
        version INTEGER NOT NULL,
        client_id TEXT,
        modifier TEXT NOT NULL
    ) STRICT;
    CREATE TABLE edits (
        revision INTEGER PRIMARY KEY,
        stack TEXT NOT NULL CHECK (stack IN ('undo', 'redo')),
        time INTEGER NOT NULL,
        user TEXT NOT NULL,
        name TEXT NOT NULL,
        group_id TEXT,
        secrets BLOB,
        reversal TEXT NOT NULL
    ) STRICT;
    CREATE INDEX edits_by_stack ON edits (stack, revision);
    CREATE TABLE former_secrets (
        name TEXT UNIQUE,
        value BLOB
    ) STRICT;
    CREATE TABLE assets (
        id TEXT PRIMARY KEY,
        context TEXT,
        name TEXT NOT NULL,
        digest TEXT NOT NULL
    ) STRICT;
    CREATE TABLE users (
        name TEXT PRIMARY KEY,
        password_hash TEXT NOT NULL
    ) STRICT;
    CREATE TABLE tokens (
        id TEXT PRIMARY KEY,
        digest TEXT NOT NULL UNIQUE,
        user TEXT NOT NULL,
        name TEXT,
        created INTEGER NOT NULL,
        expires INTEGER,
        last_used INTEGER
    ) STRICT;
    CREATE TABLE bulletins (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        version INTEGER NOT NULL UNIQUE,
        source TEXT NOT NULL,
        kind TEXT,
        urgent INTEGER NOT NULL,
        last INTEGER NOT NULL,
        body TEXT NOT NULL,
        UNIQUE (source, kind)
    ) STRICT;
    CREATE INDEX bulletins_by_time ON bulletins (last);
    CREATE INDEX bulletins_by_worth ON bulletins (urgent, last);
    CREATE TABLE alert_rules (
        id TEXT PRIMARY KEY,
        settings TEXT NOT NULL,
        incidents TEXT NOT NULL
    ) STRICT;
    CREATE TABLE alert_messages (
        id TEXT PRIMARY KEY,
        body TEXT NOT NULL
    ) STRICT;
"];

/// Opens the database of a folder that exists, and brings it up to date. Several connections may be open at once.
pub fn open(folder: &Path) -> Result<Connection> {
    let path = folder.join(FILE);
    let prepare = || {
        // SQLite would let everybody read it. If this fails, the file exists or SQLite says why not.
        File::options().write(true).create_new(true).mode(0o600).open(&path).ok();
        let mut connection = Connection::open(&path)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        // FULL syncs at each commit. A megabyte of cache is plenty, since the flow is read only at the start.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -1024;
             PRAGMA journal_size_limit = 8388608",
        )?;
        migrate(&mut connection)?;
        Ok(connection)
    };
    prepare().map_err(|error: Error| Error::Storage(format!("{}: {error}", path.display())))
}

/// Takes the write lock at once, since SQLite does not wait for it on behalf of a transaction that has read.
pub fn begin(connection: &mut Connection) -> Result<Transaction<'_>> {
    Ok(connection.transaction_with_behavior(TransactionBehavior::Immediate)?)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    let transaction = begin(connection)?;
    let version: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let Some(pending) = MIGRATIONS.get(version as usize..) else {
        refuse!(Storage, "a newer Millrace wrote it, in format {version}; this one reads up to {}", MIGRATIONS.len());
    };
    for (migration, version) in pending.iter().zip(version + 1..) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    Ok(transaction.commit()?)
}
