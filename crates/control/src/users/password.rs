//! Passwords, hashed with Argon2id.

use std::ops::RangeInclusive;

use argon2::{
    Argon2, Params,
    password_hash::{PasswordHasher, PasswordVerifier},
};

use crate::{Error, Result};

const LENGTH: RangeInclusive<usize> = 12..=256;
/// Of the settings that OWASP rates as equal, the one with the least memory: 7 MiB and five passes.
const COST: Params = match Params::new(7 * 1024, 5, 1, None) {
    Ok(cost) => cost,
    Err(_) => panic!("the cost is within Argon2's limits"),
};

pub fn random_password() -> Result<String> {
    super::random_hex::<12>()
}

pub fn check_password(password: &str) -> Result<()> {
    if !LENGTH.contains(&password.chars().count()) {
        return Err(Error::Invalid(format!("A password has {} to {} characters.", LENGTH.start(), LENGTH.end())));
    }
    Ok(())
}

pub fn hash(password: &str) -> Result<String> {
    check_password(password)?;
    let hash = Argon2::from(COST).hash_password(password.as_bytes());
    Ok(hash.map_err(|error| Error::Storage(format!("The password cannot be hashed: {error}")))?.to_string())
}

/// Without a hash it fails, after the same work.
pub fn verify(password: &str, hash: Option<&str>) -> bool {
    let (argon2, password) = (Argon2::from(COST), password.as_bytes());
    match hash {
        Some(hash) => argon2.verify_password(password, hash).is_ok(),
        None => {
            std::hint::black_box(argon2.hash_password(password)).ok();
            false
        }
    }
}
