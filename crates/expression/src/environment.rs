//! What an expression is compiled against: dialect, parameters, variables and time zone.

use std::{collections::HashMap, fmt};

use jiff::tz::TimeZone;

use crate::{date::Zone, system};

/// The NiFi generation whose date rules apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// NiFi 1.x: Java's lenient `SimpleDateFormat`.
    V1,
    /// NiFi 2.x: Java's `DateTimeFormatter`.
    #[default]
    V2,
}

/// One entry of a parameter context.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Parameter {
    pub value: Option<String>,
    pub sensitive: bool,
}

impl fmt::Debug for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sensitive { f.write_str("<sensitive>") } else { self.value.fmt(f) }
    }
}

/// Everything that is fixed for as long as a component runs.
#[derive(Clone, Debug)]
pub struct Environment {
    pub dialect: Dialect,
    pub parameters: HashMap<String, Parameter>,
    /// NiFi 1.x's variables, already merged from the outermost group inwards.
    pub variables: HashMap<String, String>,
    /// The zone of date functions that name none.
    pub zone: TimeZone,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            dialect: Dialect::default(),
            parameters: HashMap::new(),
            variables: HashMap::new(),
            zone: TimeZone::system(),
        }
    }
}

/// The part of the environment that a compiled expression keeps.
#[derive(Debug)]
pub(crate) struct Settings {
    pub dialect: Dialect,
    pub zone: Zone,
    variables: HashMap<String, String>,
}

impl Settings {
    pub fn new(environment: &Environment) -> Self {
        Self {
            dialect: environment.dialect,
            zone: environment.zone.clone().into(),
            variables: environment.variables.clone(),
        }
    }

    /// The value of a name that the scope does not have.
    pub fn fallback(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str).or_else(|| system::value(name))
    }
}
