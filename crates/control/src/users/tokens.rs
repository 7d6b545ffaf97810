//! Bearer tokens. A session's has no name and lasts hours; an API token has a name and lasts until it is revoked.
//!
//! Only a digest is stored, so a copy of the database lets nobody in.

use std::time::Duration;

use aws_lc_rs::digest::{SHA256, digest};
use millrace_api::Clock;
use rusqlite::{OptionalExtension, Row};

use super::{Users, random_hex};
use crate::{Error, Result};

pub const SESSION_LIFETIME: Duration = Duration::from_secs(12 * 3600);
const DAY: Duration = Duration::from_secs(24 * 3600);
/// An API token's use is noted once in this many milliseconds, since that is a write to the disk.
const USE_RESOLUTION: i64 = 60_000;
const LONGEST_NAME: usize = 100;

/// Times are in milliseconds since 1970.
#[derive(Clone, Debug)]
pub struct ApiToken {
    pub id: String,
    pub name: String,
    pub created: i64,
    pub expires: Option<i64>,
    pub last_used: Option<i64>,
}

fn now() -> i64 {
    Clock::default().millis()
}

fn digest_of(token: &str) -> String {
    hex::encode(digest(&SHA256, token.as_bytes()))
}

impl Users {
    /// Returns the session's token.
    pub fn start_session(&self, user: &str) -> Result<String> {
        self.0.lock().execute("DELETE FROM tokens WHERE name IS NULL AND expires <= ?1", [now()])?;
        Ok(self.issue(user, None, Some(SESSION_LIFETIME))?.1)
    }

    /// An API token is no session, and stays.
    pub fn end_session(&self, token: &str) -> Result<()> {
        self.0.lock().execute("DELETE FROM tokens WHERE digest = ?1 AND name IS NULL", [digest_of(token)])?;
        Ok(())
    }

    /// The user whose token this is, if it is valid.
    pub fn authenticate(&self, token: &str) -> Result<Option<String>> {
        let (database, digest, now) = (self.0.lock(), digest_of(token), now());
        let mut query = database.prepare_cached(
            "SELECT user, name IS NOT NULL AND ifnull(last_used, 0) < ?3 FROM tokens
             WHERE digest = ?1 AND (expires IS NULL OR expires > ?2)",
        )?;
        let found = query.query_row((&digest, now, now - USE_RESOLUTION), |row| Ok((row.get(0)?, row.get(1)?)));
        let Some((user, use_is_news)) = found.optional()? else { return Ok(None) };
        if use_is_news {
            // A full disk must not lock out the script that would empty a queue.
            database.execute("UPDATE tokens SET last_used = ?2 WHERE digest = ?1", (&digest, now)).ok();
        }
        Ok(Some(user))
    }

    /// Returns its description and the token itself, which cannot be had again.
    pub fn create_api_token(&self, user: &str, name: &str, days: Option<u16>) -> Result<(ApiToken, String)> {
        let name = name.trim();
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(Error::Invalid(format!("A token's name has 1 to {LONGEST_NAME} characters.")));
        }
        if days == Some(0) {
            return Err(Error::Invalid("A token lasts at least one day.".into()));
        }
        self.issue(user, Some(name), days.map(|days| DAY * days.into()))
    }

    /// Oldest first.
    pub fn api_tokens(&self, user: &str) -> Result<Vec<ApiToken>> {
        let database = self.0.lock();
        let mut query = database.prepare(
            "SELECT id, name, created, expires, last_used FROM tokens WHERE user = ?1 AND name IS NOT NULL
             ORDER BY created",
        )?;
        let token = |row: &Row<'_>| {
            let (id, name, created, expires, last_used) = row.try_into()?;
            Ok(ApiToken { id, name, created, expires, last_used })
        };
        Ok(query.query_map([user], token)?.collect::<Result<_, _>>()?)
    }

    pub fn revoke_api_token(&self, user: &str, id: &str) -> Result<()> {
        match self.0.lock().execute("DELETE FROM tokens WHERE user = ?1 AND id = ?2", (user, id))? {
            0 => Err(Error::NotFound(format!("There is no API token '{id}'."))),
            _ => Ok(()),
        }
    }

    fn issue(&self, user: &str, name: Option<&str>, lifetime: Option<Duration>) -> Result<(ApiToken, String)> {
        // The prefix lets a scanner for leaked secrets know it.
        let (id, token, created) = (random_hex::<8>()?, format!("millrace_{}", random_hex::<32>()?), now());
        let expires = lifetime.map(|lifetime| created + lifetime.as_millis() as i64);
        self.0.lock().execute(
            "INSERT INTO tokens (id, digest, user, name, created, expires) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            (&id, digest_of(&token), user, name, created, expires),
        )?;
        Ok((ApiToken { id, name: name.unwrap_or_default().into(), created, expires, last_used: None }, token))
    }
}
