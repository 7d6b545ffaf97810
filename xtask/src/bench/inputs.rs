//! Seeded input files, and the digest of what must come of them.

use std::{
    fmt::Write as _,
    fs::{self, File},
    hash::{DefaultHasher, Hasher},
    io::{BufRead, BufReader, Read, Write},
};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::process::Site;

const WORDS: [&str; 8] = ["alder", "birch", "cedar", "damson", "elm", "ginkgo", "ironwood", "juniper"];
const PIECE: usize = 1_000_000;

/// How many rows there are and what they hold, in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Digest {
    pub rows: u64,
    sum: u64,
}

impl Digest {
    pub fn add(&mut self, row: &[u8]) {
        let mut hasher = DefaultHasher::new();
        hasher.write(row);
        (self.rows, self.sum) = (self.rows + 1, self.sum.wrapping_add(hasher.finish()));
    }
}

/// What a row of output is.
#[derive(Clone, Copy)]
pub enum Rows {
    Lines,
    /// Each megabyte of a file.
    Pieces,
}

impl Site {
    /// Writes input files, and returns the digest that `make` added their rows to.
    pub fn fill(&self, files: usize, make: impl Fn(&mut Rng, &mut File, &mut Digest) -> Result<()>) -> Result<Digest> {
        let (mut random, mut digest) = (Rng::with_seed(1), Digest::default());
        for index in 0..files {
            make(&mut random, &mut File::create(self.0.path().join(format!("in/{index}.dat")))?, &mut digest)?;
        }
        Ok(digest)
    }

    pub fn output(&self, rows: Rows) -> Result<Digest> {
        let (mut digest, mut row) = (Digest::default(), Vec::new());
        for entry in fs::read_dir(self.0.path().join("out"))? {
            let mut file = BufReader::new(File::open(entry?.path())?);
            while 0 < match rows {
                Rows::Lines => file.read_until(b'\n', &mut row)?,
                Rows::Pieces => file.by_ref().take(PIECE as u64).read_to_end(&mut row)?,
            } {
                digest.add(if matches!(rows, Rows::Lines) { row.trim_ascii_end() } else { &row });
                row.clear();
            }
        }
        Ok(digest)
    }

    pub fn check(&self, rows: Rows, expected: Digest) -> Result<()> {
        let found = self.output(rows)?;
        ensure!(found == expected, "the output is {found:?}, not {expected:?}");
        Ok(())
    }
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn moment(random: &mut Rng) -> String {
    format!("2026-03-{}T{}:{}:{}Z", random.u8(10..29), random.u8(10..24), random.u8(10..60), random.u8(10..60))
}

pub fn log_lines(random: &mut Rng, file: &mut File, digest: &mut Digest) -> Result<()> {
    let mut text = String::new();
    for index in 0..10_000 {
        let (client, time) = (format!("10.{}.{}.{}", random.u8(..), random.u8(..), random.u8(..)), moment(random));
        let (method, status) =
            (pick(random, &["GET", "GET", "POST", "PUT"]), pick(random, &["200", "200", "404", "500"]));
        let (size, word) = (random.u32(..50_000), pick(random, &WORDS));
        let target =
            if index % 10 == 3 { "/health".into() } else { format!("/{word}/{}?q={word}", random.u32(..1_000_000)) };
        writeln!(text, r#"{client} - - [{time}] "{method} {target} HTTP/1.1" {status} {size} "-" "agent/{word}""#)?;
        if target != "/health" {
            // The names come in NiFi's order.
            let answer = format!(r#""log.size":"{size}","log.status":"{status}","log.time":"{time}""#);
            let request = format!(r#""log.method":"{method}","log.target":"{target}","log.client":"{client}""#);
            digest.add(format!("{{{answer},{request}}}").as_bytes());
        }
    }
    Ok(file.write_all(text.as_bytes())?)
}

pub fn orders(random: &mut Rng, file: &mut File, digest: &mut Digest) -> Result<()> {
    let order = |index| {
        let (id, cents, placed) = (random.u32(..1_000_000_000), random.u32(..100_000), moment(random));
        let state = if index % 5 == 2 { "cancelled" } else { pick(random, &["paid", "shipped"]) };
        let (name, country, sku) =
            (pick(random, &WORDS), pick(random, &["de", "fr", "jp", "br"]), pick(random, &WORDS));
        let items =
            vec![format!(r#"{{"sku": "{sku}", "count": {}}}"#, random.u8(1..10)); random.usize(1..5)].join(", ");
        if state != "cancelled" {
            digest.add(format!("{id},{},{sku},{}", country.to_uppercase(), cents * 2).as_bytes());
        }
        let customer = format!(r#"{{"name": "{name} {sku}", "country": "{country}"}}"#);
        format!(
            r#"{{"id": {id}, "state": "{state}", "customer": {customer}, "items": [{items}], "cents": {cents}, "placed": "{placed}"}}"#
        )
    };
    Ok(writeln!(file, "[{}]", (0..2500).map(order).collect::<Vec<_>>().join(", "))?)
}

pub fn noise(size: usize) -> impl Fn(&mut Rng, &mut File, &mut Digest) -> Result<()> {
    move |random, file, digest| {
        let mut piece = vec![0; size.min(PIECE)];
        for _ in 0..size / piece.len() {
            random.fill(&mut piece);
            digest.add(&piece);
            file.write_all(&piece)?;
        }
        Ok(())
    }
}
