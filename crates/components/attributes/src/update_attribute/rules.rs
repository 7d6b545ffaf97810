//! UpdateAttribute's advanced settings: NiFi's `<criteria>` XML, or JSON of the same shape.

use foldhash::HashSet;
use millrace_api::{Loader, PropertySpec, PropertyType, prelude::*};
use serde::Deserialize;

use super::{DELETE, MATCHED_RULE};
use crate::route_on_attribute::Test;

pub struct Rules {
    /// Whether each rule that holds gets a copy of its own, or all apply to the one FlowFile.
    pub copy_for_each: bool,
    pub list: Vec<Rule>,
}

pub struct Rule {
    pub name: Expr,
    pub conditions: Vec<Test>,
    pub assignments: Vec<(String, Expr)>,
    pub assigned: HashSet<String>,
    pub delete: Option<Expr<Regex>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct WrittenRules {
    flow_file_policy: Option<String>,
    #[serde(default)]
    rules: Vec<WrittenRule>,
}

#[derive(Deserialize)]
struct WrittenRule {
    name: String,
    #[serde(default)]
    conditions: Vec<WrittenCondition>,
    #[serde(default)]
    actions: Vec<WrittenAction>,
}

#[derive(Deserialize)]
struct WrittenCondition {
    expression: String,
}

#[derive(Deserialize)]
struct WrittenAction {
    attribute: String,
    value: String,
}

impl PropertyType for Rules {
    fn describe(_: &mut PropertySpec) {}

    fn from_text(_: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let text = text.trim();
        let written: WrittenRules = match text.as_bytes().first() {
            Some(b'{') => serde_json::from_str(text).map_err(Problem::new)?,
            Some(b'<') => quick_xml::de::from_str(text).map_err(Problem::new)?,
            _ => return Err(Problem::new("the rules must be XML or JSON")),
        };
        let copy_for_each = match written.flow_file_policy.as_deref().map(str::trim) {
            None | Some("USE_CLONE") => true,
            Some("USE_ORIGINAL") => false,
            Some(other) => {
                return Err(Problem::new(format_args!("the policy '{other}' is not 'USE_CLONE' or 'USE_ORIGINAL'")));
            }
        };
        let compile = |rule: &WrittenRule| {
            rule.compile(loader).map_err(|problem| Problem::new(format_args!("rule '{}': {problem}", rule.name)))
        };
        Ok(Self { copy_for_each, list: written.rules.iter().map(compile).collect::<Result<_, _>>()? })
    }
}

impl WrittenRule {
    fn compile(&self, loader: &Loader<'_>) -> Result<Rule, Problem> {
        if self.name.trim().is_empty() || self.conditions.is_empty() || self.actions.is_empty() {
            return Err(Problem::new("it needs a name, a condition and an action"));
        }
        let conditions = self.conditions.iter().map(|condition| load(&self.name, condition.expression.trim(), loader));
        let mut rule = Rule {
            name: load(MATCHED_RULE, &self.name, loader)?,
            conditions: conditions.collect::<Result<_, _>>()?,
            assignments: Vec::new(),
            assigned: HashSet::default(),
            delete: None,
        };
        for WrittenAction { attribute, value } in &self.actions {
            if attribute == DELETE {
                rule.delete = Some(load(attribute, value, loader)?);
            } else {
                rule.assignments.push((attribute.clone(), load(attribute, value, loader)?));
                rule.assigned.insert(attribute.clone());
            }
        }
        Ok(rule)
    }
}

/// Treats text in a rule as a property's value is treated.
fn load<T: PropertyType>(name: &str, text: &str, loader: &Loader<'_>) -> Result<T, Problem> {
    let mut spec = PropertySpec::new("", "");
    T::describe(&mut spec);
    T::from_text(name, &loader.substitute(&spec, text)?.unwrap_or_default(), loader)
}
