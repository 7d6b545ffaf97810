//! Parameter contexts.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ParameterContext {
    pub name: String,
    pub description: String,
    /// Names of other contexts, searched in this order after this one's own parameters.
    pub inherits: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// The id of the parameter provider that fills this context.
    pub provider: Option<String>,
    /// The provider's name for this set of parameters.
    pub provider_group: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parameter {
    pub name: String,
    /// `None` if unset, as a secret is in an exported flow, or in an encrypted one opened without its key.
    pub value: Option<String>,
    pub description: String,
    pub sensitive: bool,
}
