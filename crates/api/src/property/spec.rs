//! The description of properties.

use crate::Problem;

/// What a value looks like, which selects its form control and its wording in the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Text,
    Boolean,
    Integer,
    Duration,
    DataSize,
    Charset,
    Regex,
    Path,
    Choice(&'static [ChoiceSpec]),
    /// A service with this interface.
    Service(&'static str),
    /// It tunes NiFi's JVM and cannot change a result.
    NoEffect,
    /// It is not built, and a flow that sets it is refused.
    Unsupported,
}

/// What expressions in a value can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expressions {
    None,
    Environment,
    Attributes,
}

/// Something outside Millrace that a value names. `millrace check` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    Path,
    Host,
    Command,
    /// A port that is open to the network.
    Listener,
}

/// Holds when another property has one of these values, or any value if none is listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub property: &'static str,
    pub values: Vec<&'static str>,
}

impl Condition {
    fn new(property_and_values: &[&'static str]) -> Option<Self> {
        property_and_values.split_first().map(|(property, values)| Self { property, values: values.to_vec() })
    }
}

/// The builder methods are the options of `#[property(...)]`.
#[derive(Clone, Debug)]
pub struct PropertySpec {
    pub name: &'static str,
    pub description: &'static str,
    pub default: Option<&'static str>,
    pub kind: ValueKind,
    pub expressions: Expressions,
    pub required: bool,
    pub sensitive: bool,
    pub non_empty: bool,
    pub touches: Option<Touch>,
    /// The value names something outside only if all of these hold.
    pub touch_conditions: Vec<Condition>,
    /// The property applies only if all of these hold. Otherwise it has its default.
    pub conditions: Vec<Condition>,
}

impl PropertySpec {
    pub fn new(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            default: None,
            kind: ValueKind::Text,
            expressions: Expressions::None,
            required: false,
            sensitive: false,
            non_empty: false,
            touches: None,
            touch_conditions: Vec::new(),
            conditions: Vec::new(),
        }
    }

    pub fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    /// On an `Option` field: it must be set whenever it applies.
    pub fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// Empty text is refused.
    pub fn non_empty(self) -> Self {
        Self { non_empty: true, ..self }
    }

    pub fn touches(self, touch: Touch) -> Self {
        Self { touches: Some(touch), ..self }
    }

    /// Limits `touches` as [`when`](Self::when) limits the property.
    pub fn touches_when(mut self, property_and_values: &[&'static str]) -> Self {
        self.touch_conditions.extend(Condition::new(property_and_values));
        self
    }

    /// Applies only when the property named first has one of the values that follow, or any value if none does.
    pub fn when(mut self, property_and_values: &[&'static str]) -> Self {
        self.conditions.extend(Condition::new(property_and_values));
        self
    }
}

/// A component's properties, in the order of its form.
#[derive(Clone, Debug, Default)]
pub struct PropertyList {
    pub fixed: Vec<PropertySpec>,
    /// What user-named properties mean, if there can be any. Its name describes theirs.
    pub dynamic: Option<PropertySpec>,
}

impl PropertyList {
    pub fn get(&self, name: &str) -> Option<&PropertySpec> {
        self.fixed.iter().find(|spec| spec.name == name)
    }

    /// A name that appears under several values of a choice becomes one property that applies under each.
    pub fn add(&mut self, spec: PropertySpec) {
        let Some(known) = self.fixed.iter_mut().find(|known| known.name == spec.name) else {
            return self.fixed.push(spec);
        };
        known.conditions.retain_mut(|condition| {
            let other = spec.conditions.iter().find(|other| other.property == condition.property);
            for value in other.iter().flat_map(|other| &other.values) {
                if !condition.values.contains(value) {
                    condition.values.push(value);
                }
            }
            other.is_some()
        });
    }

    /// Adds a group of properties, each changed by `adjust`.
    pub fn include(&mut self, describe: fn(&mut Self), adjust: &dyn Fn(PropertySpec) -> PropertySpec) {
        let mut group = Self::default();
        describe(&mut group);
        group.fixed.into_iter().for_each(|spec| self.add(adjust(spec)));
        self.dynamic = self.dynamic.take().or(group.dynamic);
    }
}

/// One allowed value. The builder methods are the options of `#[choice(...)]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChoiceSpec {
    pub value: &'static str,
    pub description: &'static str,
    pub unsupported: Option<&'static str>,
}

impl ChoiceSpec {
    pub const fn new(value: &'static str, description: &'static str) -> Self {
        Self { value, description, unsupported: None }
    }

    /// NiFi has this value and it is not built. The text says what to do.
    pub const fn unsupported(self, advice: &'static str) -> Self {
        Self { unsupported: Some(advice), ..self }
    }

    pub fn find(choices: &[Self], text: &str) -> Result<usize, Problem> {
        let Some(index) = choices.iter().position(|choice| choice.value == text) else {
            let allowed: Vec<_> = choices.iter().map(|choice| format!("'{}'", choice.value)).collect();
            return Err(Problem::new(format_args!("'{text}' is not one of {}", allowed.join(", "))));
        };
        match choices[index].unsupported {
            Some(advice) => Err(Problem::unsupported(format_args!("'{text}' is not supported. {advice}"))),
            None => Ok(index),
        }
    }
}
