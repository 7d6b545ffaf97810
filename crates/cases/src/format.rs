//! A file of cases, as `docs/testing.md` describes it.

use std::{fmt, marker::PhantomData, time::Duration};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use indexmap::IndexMap;
use millrace_api::Value;
use millrace_flow::NifiVersion;
use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_saphyr::Spanned;

pub type Texts = IndexMap<String, String>;

/// `None` unsets a property, and stands for any value in an expectation.
pub type OptionalTexts = IndexMap<String, Option<String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseFile {
    #[serde(default)]
    pub nifi: NifiVersion,
    /// For the flow tests that name none.
    pub flow: Option<FlowSource>,
    pub cases: Vec<Spanned<Case>>,
}

/// A path, or a flow written in place, which the flow crate reads.
pub type FlowSource = TextOr<String, IgnoredAny>;

/// The keys of all three kinds of case: one has an `expression`, one a `processor`, and a flow test has `steps`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: Option<String>,
    pub expression: Option<String>,
    #[serde(default)]
    pub attributes: Texts,

    pub processor: Option<String>,
    #[serde(default)]
    pub properties: OptionalTexts,
    pub annotation: Option<String>,
    #[serde(default)]
    pub services: IndexMap<String, ServiceCase>,
    #[serde(default)]
    pub input: Vec<Input>,
    pub runs: Option<u32>,
    #[serde(default)]
    pub then: Vec<Link>,
    pub expect: Option<TextOr<Refusal, Outcome>>,

    pub flow: Option<FlowSource>,
    #[serde(default)]
    pub parameters: Texts,
    #[serde(default)]
    pub stopped: Vec<String>,
    pub clock: Option<String>,
    #[serde(default)]
    pub steps: Vec<Step>,

    #[serde(default)]
    pub files: Files,
    #[serde(default)]
    pub compare: Compare,
    #[serde(default)]
    pub unordered: bool,
    #[serde(rename = "differs")]
    _differs: Option<IgnoredAny>,
    #[serde(rename = "nifi_gives")]
    _nifi_gives: Option<IgnoredAny>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Expression,
    Component,
    Flow,
}

impl Case {
    /// Refuses a key that the kind would ignore.
    pub fn kind(&self) -> anyhow::Result<Kind> {
        use Kind::*;
        let (kind, marker) = match (&self.expression, &self.processor, self.steps.is_empty()) {
            (Some(_), None, true) => (Expression, "expression"),
            (None, Some(_), true) => (Component, "processor"),
            (None, None, false) => (Flow, "steps"),
            _ => anyhow::bail!("a case has exactly one of `expression`, `processor` and `steps`"),
        };
        let outcome = self.expect.as_ref().and_then(TextOr::map);
        let keys: [(&str, bool, &[Kind]); _] = [
            ("attributes", !self.attributes.is_empty(), &[Expression]),
            ("expect", self.expect.is_some(), &[Expression, Component]),
            ("expect.value", outcome.is_some_and(|outcome| outcome.value.is_some()), &[Expression]),
            ("expect.routes", outcome.is_some_and(|outcome| !outcome.routes.is_empty()), &[Component]),
            ("expect.files", outcome.is_some_and(|outcome| outcome.files.is_some()), &[Component]),
            ("properties", !self.properties.is_empty(), &[Component, Flow]),
            ("files", !self.files.is_empty(), &[Component, Flow]),
            ("annotation", self.annotation.is_some(), &[Component]),
            ("services", !self.services.is_empty(), &[Component]),
            ("input", !self.input.is_empty(), &[Component]),
            ("runs", self.runs.is_some(), &[Component]),
            ("then", !self.then.is_empty(), &[Component]),
            ("flow", self.flow.is_some(), &[Flow]),
            ("parameters", !self.parameters.is_empty(), &[Flow]),
            ("stopped", !self.stopped.is_empty(), &[Flow]),
            ("clock", self.clock.is_some(), &[Flow]),
        ];
        match keys.iter().find(|(_, given, kinds)| *given && !kinds.contains(&kind)) {
            Some((key, ..)) => anyhow::bail!("`{key}` has no meaning in a case with `{marker}`"),
            None => Ok(kind),
        }
    }

    pub fn expected(&self) -> anyhow::Result<&TextOr<Refusal, Outcome>> {
        self.expect.as_ref().ok_or_else(|| anyhow::anyhow!("the case has no `expect`"))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ServiceCase {
    pub r#type: String,
    #[serde(default)]
    pub properties: OptionalTexts,
}

/// One processor of a chain.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub processor: String,
    #[serde(default)]
    pub properties: OptionalTexts,
    pub annotation: Option<String>,
    pub runs: Option<u32>,
    /// The relationship of the processor before that feeds this one.
    pub from: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    #[default]
    Bytes,
    Json,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Refusal {
    Invalid,
    Failed,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Invalid { "invalid" } else { "failed" })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    pub value: Option<String>,
    #[serde(default)]
    pub routes: Routes,
    pub files: Option<ExpectedFiles>,
}

pub type Routes = IndexMap<String, Vec<Expected>>;
pub type Files = IndexMap<String, Input>;
pub type ExpectedFiles = IndexMap<String, Option<Expected>>;

/// A FlowFile or a file to begin with.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    text: Option<String>,
    base64: Option<Base64>,
    #[serde(default)]
    pub attributes: Texts,
}

impl Input {
    pub fn content(&self) -> anyhow::Result<&[u8]> {
        match (&self.text, &self.base64) {
            (Some(_), Some(_)) => anyhow::bail!("content is given as both `text` and `base64`"),
            (_, Some(Base64(bytes))) => Ok(bytes),
            (text, None) => Ok(text.as_deref().unwrap_or_default().as_bytes()),
        }
    }
}

/// A FlowFile or a file to end with. Content that is not given is free.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    pub text: Option<String>,
    pub base64: Option<Base64>,
    pub json: Option<String>,
    #[serde(default)]
    pub attributes: OptionalTexts,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// FlowFiles, by the component that gets them.
    Put(IndexMap<String, Vec<Input>>),
    Write(Files),
    Advance(Span),
    Restart,
    Expect(Moment),
}

/// What holds at one step of a flow test.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moment {
    #[serde(default)]
    pub routes: Routes,
    #[serde(default)]
    pub waiting: IndexMap<String, u64>,
    pub files: Option<ExpectedFiles>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Span(pub Duration);

impl TryFrom<String> for Span {
    type Error = millrace_api::Problem;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Duration::parse(&text).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Base64(pub Vec<u8>);

impl TryFrom<String> for Base64 {
    type Error = String;

    fn try_from(mut text: String) -> Result<Self, String> {
        text.retain(|character| !character.is_ascii_whitespace());
        BASE64_STANDARD.decode(text).map(Self).map_err(|error| format!("this is not base64: {error}"))
    }
}

/// Unlike an untagged enum, this keeps each error's place and cause, and keeps `007` as text.
pub enum TextOr<T, M> {
    Text(T),
    Map(M),
}

impl<T, M> TextOr<T, M> {
    pub fn map(&self) -> Option<&M> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }
}

impl<'de, T: Deserialize<'de>, M: Deserialize<'de>> Deserialize<'de> for TextOr<T, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrVisitor(PhantomData))
    }
}

struct TextOrVisitor<T, M>(PhantomData<(T, M)>);

impl<'de, T: Deserialize<'de>, M: Deserialize<'de>> Visitor<'de> for TextOrVisitor<T, M> {
    type Value = TextOr<T, M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text or a map")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        T::deserialize(de::value::StrDeserializer::new(text)).map(TextOr::Text)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        M::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Map)
    }
}
