//! What is wrong with a component's settings.

use std::{fmt, ops::Deref};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The property at fault, if it is one.
    pub property: Option<String>,
    /// The cause, and what to do where that is not plain.
    pub message: String,
    /// The byte of the value at which it goes wrong.
    pub offset: Option<usize>,
    /// The setting is valid in NiFi, and asks for something that is not built.
    pub unsupported: bool,
}

impl Problem {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { property: None, message: message.to_string(), offset: None, unsupported: false }
    }

    pub fn unsupported(message: impl fmt::Display) -> Self {
        Self { unsupported: true, ..Self::new(message) }
    }

    pub fn of(self, property: &str) -> Self {
        Self { property: Some(property.to_owned()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.property {
            Some(property) => write!(f, "'{property}': {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Problem {}

/// All of a component's problems.
#[derive(Debug, Default)]
pub struct Problems(pub(crate) Vec<Problem>);

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        if !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    pub fn invalid(&mut self, property: &str, message: impl fmt::Display) {
        self.push(Problem::new(message).of(property));
    }

    pub fn unsupported(&mut self, property: &str, advice: impl fmt::Display) {
        self.push(Problem::unsupported(advice).of(property));
    }
}

impl Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}
