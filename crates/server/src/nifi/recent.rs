//! What clients come back for: the results of requests, and snippets.

use std::{collections::VecDeque, sync::Arc};

use axum::body::Bytes;
use parking_lot::Mutex;

use super::dto::SnippetDTO;
use crate::{Error, Result};

/// A client need not delete what it made, so the oldest give way.
const KEPT: usize = 100;

#[derive(Default)]
pub struct Remembered {
    /// Answers, by their path.
    pub requests: Recent<Bytes>,
    pub snippets: Recent<Arc<SnippetDTO>>,
}

pub struct Recent<T>(Mutex<VecDeque<(String, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Recent<T> {
    pub fn keep(&self, key: String, value: T) {
        let mut kept = self.0.lock();
        kept.truncate(KEPT - 1);
        kept.push_front((key, value));
    }

    pub fn get(&self, key: &str) -> Result<T> {
        let found = self.0.lock().iter().find(|(known, _)| known == key).map(|(_, value)| value.clone());
        found.ok_or_else(|| Error::not_found(format_args!("There is no '{key}'. It was deleted, or has expired.")))
    }

    pub fn take(&self, key: &str) -> Result<T> {
        let value = self.get(key)?;
        self.0.lock().retain(|(known, _)| known != key);
        Ok(value)
    }
}
