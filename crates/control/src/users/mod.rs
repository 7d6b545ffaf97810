//! Who may log in, and the tokens that stand for a login.
//!
//! Nothing is cached, so a change that another process makes, such as a reset of the password, holds at once.

mod password;
mod tokens;

use std::path::Path;

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension};

pub use self::{
    password::{check_password, random_password},
    tokens::{ApiToken, SESSION_LIFETIME},
};
use crate::{Result, database};

/// The user that every instance has.
pub const ADMIN: &str = "admin";

/// It has its own connection to the database, so that no request waits behind an edit to be let in.
pub struct Users(Mutex<Connection>);

impl Users {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self(Mutex::new(database::open(folder)?)))
    }

    /// Whether a server has used this folder.
    pub fn are_in(folder: &Path) -> bool {
        folder.join(database::FILE).exists()
    }

    pub fn exists(&self, user: &str) -> Result<bool> {
        Ok(self.password_hash(user)?.is_some())
    }

    /// Creates the user if need be, and ends their sessions. Their API tokens go on working.
    pub fn set_password(&self, user: &str, password: &str) -> Result<()> {
        let hash = password::hash(password)?;
        let mut database = self.0.lock();
        let transaction = database::begin(&mut database)?;
        transaction.execute(
            "INSERT INTO users (name, password_hash) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET password_hash = ?2",
            (user, hash),
        )?;
        transaction.execute("DELETE FROM tokens WHERE user = ?1 AND name IS NULL", [user])?;
        Ok(transaction.commit()?)
    }

    /// It takes as long for a user who does not exist.
    pub fn has_password(&self, user: &str, password: &str) -> Result<bool> {
        Ok(password::verify(password, self.password_hash(user)?.as_deref()))
    }

    fn password_hash(&self, user: &str) -> Result<Option<String>> {
        let query = "SELECT password_hash FROM users WHERE name = ?1";
        Ok(self.0.lock().query_row(query, [user], |row| row.get(0)).optional()?)
    }
}

/// Random bytes, in hexadecimal.
fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    aws_lc_rs::rand::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(hex::encode(bytes))
}
