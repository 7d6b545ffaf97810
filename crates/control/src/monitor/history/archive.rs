//! The status history's own database.
//!
//! `rounds` has a row for each time that was recorded, and `points` one for each series that was not all zeros then.
//! So what is idle takes no room, and a time that is missing means that the server was down. Rows are in order of
//! time: recording appends, forgetting cuts from the front, and a series is read by one look-up a round.

use std::{collections::HashMap, fs, io, ops::RangeInclusive, path::Path};

use millrace_api::Millis;
use rusqlite::{Connection, ErrorCode, Row};
use uuid::Uuid;

use crate::Error;

const FILE: &str = "status-history.db";
const FORMAT: u32 = 1;

/// `series` is a digest of an id. `numbers` is a JSON array, in the order of its kind's metrics.
const SCHEMA: &str = "
    CREATE TABLE rounds (
        tier INTEGER NOT NULL,
        time INTEGER NOT NULL,
        PRIMARY KEY (tier, time)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE points (
        tier INTEGER NOT NULL,
        time INTEGER NOT NULL,
        series INTEGER NOT NULL,
        numbers TEXT NOT NULL,
        PRIMARY KEY (tier, time, series)
    ) STRICT, WITHOUT ROWID;";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Detail = 0,
    /// Means of detailed rounds, each under the time of the last of them.
    Coarse = 1,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Database(#[from] rusqlite::Error),
    #[error("{0}")]
    Numbers(#[from] serde_json::Error),
    #[error("a newer Millrace wrote it, in format {0}; this one reads up to {FORMAT}")]
    Newer(u32),
}

impl Fault {
    pub fn is_damage(&self) -> bool {
        match self {
            Self::Database(error) => {
                matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
            }
            Self::Numbers(_) => true,
            Self::Newer(_) => false,
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Storage(format!("{FILE}: {fault}"))
    }
}

type Result<T> = std::result::Result<T, Fault>;

pub struct Archive(Connection);

fn series_of(id: &str) -> i64 {
    Uuid::new_v5(&Uuid::NAMESPACE_OID, id.as_bytes()).as_u64_pair().0.cast_signed()
}

impl Archive {
    pub fn open(folder: &Path) -> Result<Self> {
        let mut connection = Connection::open(folder.join(FILE))?;
        // NORMAL may lose the last points when the power fails, and never more.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -256;
             PRAGMA wal_autocheckpoint = 100; PRAGMA journal_size_limit = 1048576",
        )?;
        let transaction = connection.transaction()?;
        match transaction.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => transaction.execute_batch(&format!("{SCHEMA} PRAGMA user_version = {FORMAT}"))?,
            FORMAT => {}
            newer => return Err(Fault::Newer(newer)),
        }
        transaction.commit()?;
        Ok(Self(connection))
    }

    /// Returns the file's new name. SQLite discards a log that belongs to no database.
    pub fn set_aside(folder: &Path) -> io::Result<String> {
        let name = format!("{FILE}.damaged");
        fs::rename(folder.join(FILE), folder.join(&name)).map(|()| name)
    }

    /// Adds a round, makes the coarse points that are complete, and forgets what is older than its tier keeps.
    pub fn record(
        &mut self,
        now: Millis,
        values: &[(&str, Vec<u64>)],
        coarse_step: Millis,
        detail_from: Millis,
        coarse_from: Millis,
    ) -> Result<()> {
        let transaction = self.0.unchecked_transaction()?;
        self.add(Tier::Detail, now, values.iter().map(|(id, numbers)| (series_of(id), numbers)))?;
        let pending = self.rounds(Tier::Detail, self.last_coarse()?.saturating_add(1)..=now)?;
        let mut stretches = pending.chunk_by(|one, next| one / coarse_step == next / coarse_step);
        stretches.next_back();
        stretches.try_for_each(|stretch| self.coarsen(stretch))?;
        let detail_from = detail_from.min(self.last_coarse()?);
        for (tier, from) in [(Tier::Detail, detail_from), (Tier::Coarse, coarse_from.min(detail_from))] {
            self.0.execute("DELETE FROM rounds WHERE tier = ?1 AND time < ?2", (tier as u8, from))?;
            self.0.execute("DELETE FROM points WHERE tier = ?1 AND time < ?2", (tier as u8, from))?;
        }
        Ok(transaction.commit()?)
    }

    fn add<'a>(&self, tier: Tier, time: Millis, points: impl Iterator<Item = (i64, &'a Vec<u64>)>) -> Result<()> {
        self.0.execute("INSERT OR REPLACE INTO rounds VALUES (?1, ?2)", (tier as u8, time))?;
        let mut points = Vec::from_iter(points.filter(|(_, numbers)| numbers.iter().any(|number| *number != 0)));
        // In the order of the key, pages fill up.
        points.sort_unstable_by_key(|(series, _)| *series);
        let mut insert = self.0.prepare_cached("INSERT OR REPLACE INTO points VALUES (?1, ?2, ?3, ?4)")?;
        for (series, numbers) in points {
            insert.execute((tier as u8, time, series, serde_json::to_string(numbers)?))?;
        }
        Ok(())
    }

    /// Means are rounded up, so that a little activity never becomes none.
    fn coarsen(&self, rounds: &[Millis]) -> Result<()> {
        let Some((first, last)) = rounds.first().zip(rounds.last()) else { return Ok(()) };
        let mut query =
            self.0.prepare("SELECT series, numbers FROM points WHERE tier = ?1 AND time BETWEEN ?2 AND ?3")?;
        let (mut rows, mut sums) = (query.query((Tier::Detail as u8, first, last))?, HashMap::<i64, Vec<u64>>::new());
        while let Some(row) = rows.next()? {
            let (sum, numbers) = (sums.entry(row.get(0)?).or_default(), numbers_in(row)?);
            sum.resize(sum.len().max(numbers.len()), 0);
            sum.iter_mut().zip(numbers).for_each(|(sum, number)| *sum = sum.saturating_add(number));
        }
        sums.values_mut().flatten().for_each(|sum| *sum = sum.div_ceil(rounds.len() as u64));
        self.add(Tier::Coarse, *last, sums.iter().map(|(series, means)| (*series, means)))
    }

    fn rounds(&self, tier: Tier, times: RangeInclusive<Millis>) -> Result<Vec<Millis>> {
        let mut query =
            self.0.prepare("SELECT time FROM rounds WHERE tier = ?1 AND time BETWEEN ?2 AND ?3 ORDER BY time")?;
        let times = query.query_map((tier as u8, times.start(), times.end()), |row| row.get(0))?;
        Ok(times.collect::<rusqlite::Result<_>>()?)
    }

    fn last_coarse(&self) -> Result<Millis> {
        let query = "SELECT ifnull(max(time), 0) FROM rounds WHERE tier = ?1";
        Ok(self.0.query_row(query, [Tier::Coarse as u8], |row| row.get(0))?)
    }

    /// A point that was all zeros has no numbers. Coarse points are followed by the detail that they do not cover yet.
    pub fn read(&self, id: &str, tier: Tier, times: &RangeInclusive<Millis>) -> Result<Vec<(Millis, Vec<u64>)>> {
        let mut query = self.0.prepare(
            "SELECT rounds.time, ifnull(numbers, '[]') FROM rounds
             LEFT JOIN points ON points.tier = rounds.tier AND points.time = rounds.time AND series = ?4
             WHERE rounds.tier = ?1 AND rounds.time BETWEEN ?2 AND ?3 ORDER BY rounds.time",
        )?;
        let (mut rows, mut points) =
            (query.query((tier as u8, times.start(), times.end(), series_of(id)))?, Vec::new());
        while let Some(row) = rows.next()? {
            points.push((row.get(0)?, numbers_in(row)?));
        }
        if tier == Tier::Coarse {
            let uncovered = self.last_coarse()?.saturating_add(1).max(*times.start())..=*times.end();
            points.extend(self.read(id, Tier::Detail, &uncovered)?);
        }
        Ok(points)
    }
}

fn numbers_in(row: &Row) -> Result<Vec<u64>> {
    Ok(serde_json::from_str(&row.get::<_, String>(1)?)?)
}
