//! A component type's description. Validation, forms and the manual all read it.

use crate::{Properties, PropertyList, PropertySpec, ValueKind};

/// Whether a processor takes incoming connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Required,
    Allowed,
    Forbidden,
}

/// The builder methods are the options of `#[component(...)]`.
#[derive(Clone, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub description: &'static str,
    /// The NiFi classes that this type answers to.
    pub nifi_types: Vec<&'static str>,
    pub tags: &'static [&'static str],
    /// Attributes that it writes, each with its meaning.
    pub writes: &'static [(&'static str, &'static str)],
    pub properties: PropertyList,
    pub input: Input,
    pub effect: bool,
    pub serial: bool,
    pub routing: bool,
    pub any_destination: bool,
    pub per_trigger: usize,
    /// The pause between runs in a flow that states no schedule, if there is one.
    pub schedule: Option<&'static str>,
}

impl Spec {
    pub fn new<T: Properties>(name: &'static str, description: &'static str) -> Self {
        let mut properties = PropertyList::default();
        T::describe(&mut properties);
        Self {
            name,
            description,
            nifi_types: Vec::new(),
            tags: &[],
            writes: &[],
            properties,
            input: Input::Required,
            effect: false,
            serial: false,
            routing: false,
            any_destination: false,
            per_trigger: 1,
            schedule: None,
        }
    }

    /// Adds a NiFi class name, with its package.
    pub fn nifi(mut self, class: &'static str) -> Self {
        self.nifi_types.push(class);
        self
    }

    pub fn tags(self, tags: &'static [&'static str]) -> Self {
        Self { tags, ..self }
    }

    pub fn writes(self, writes: &'static [(&'static str, &'static str)]) -> Self {
        Self { writes, ..self }
    }

    /// Takes no incoming connections.
    pub fn source(self) -> Self {
        Self { input: Input::Forbidden, ..self }
    }

    /// Works with incoming connections, and as a source without them.
    pub fn optional_input(self) -> Self {
        Self { input: Input::Allowed, ..self }
    }

    /// Changes something outside, so it is given only FlowFiles that are already durable.
    pub fn effect(self) -> Self {
        Self { effect: true, ..self }
    }

    /// Runs one task, whatever Concurrent Tasks says.
    pub fn serial(self) -> Self {
        Self { serial: true, ..self }
    }

    /// Its choice of relationship is a decision, which history shows as a ROUTE event.
    pub fn routing(self) -> Self {
        Self { routing: true, ..self }
    }

    /// Runs while any one relationship has room, where others stop as soon as one is full.
    pub fn any_destination(self) -> Self {
        Self { any_destination: true, ..self }
    }

    /// How many FlowFiles NiFi's processor takes in a trigger. A flow with a run schedule relies on it for its rate.
    pub fn per_trigger(self, per_trigger: usize) -> Self {
        Self { per_trigger, ..self }
    }

    /// The pause between runs, such as `1 min`, in a flow that states no schedule.
    pub fn schedule(self, period: &'static str) -> Self {
        Self { schedule: Some(period), ..self }
    }

    /// Properties that tune NiFi's JVM and cannot change a result, each with the reason. Any value is accepted.
    pub fn no_effect(mut self, knobs: &[(&'static str, &'static str)]) -> Self {
        for &(name, reason) in knobs {
            self.properties.add(PropertySpec { kind: ValueKind::NoEffect, ..PropertySpec::new(name, reason) });
        }
        self
    }

    /// Properties of NiFi's that are not built, each with what to do. A flow that sets one is refused.
    pub fn unsupported(mut self, missing: &[(&'static str, &'static str)]) -> Self {
        for &(name, advice) in missing {
            self.properties.add(PropertySpec { kind: ValueKind::Unsupported, ..PropertySpec::new(name, advice) });
        }
        self
    }
}
