//! The table of functions. Each module lists its own, with the types that they take and give.

mod arithmetic;
mod encoding;
mod escape;
mod json;
mod lists;
mod logic;
mod math;
mod patterns;
mod strings;
mod subjectless;
mod time;
mod uri;

use std::{collections::BTreeSet, ops::RangeInclusive};

pub(crate) use patterns::LATE_REGEX;
pub(crate) use strings::TO_STRING;

use crate::{
    call::{Call, Prepare},
    text::Text,
    value::{Outcome, Type, Value},
};

static TABLES: [&[Function]; 12] = [
    arithmetic::FUNCTIONS,
    encoding::FUNCTIONS,
    escape::FUNCTIONS,
    json::FUNCTIONS,
    lists::FUNCTIONS,
    logic::FUNCTIONS,
    math::FUNCTIONS,
    patterns::FUNCTIONS,
    strings::FUNCTIONS,
    subjectless::FUNCTIONS,
    time::FUNCTIONS,
    uri::FUNCTIONS,
];

/// The entries for a name: several, if its meaning depends on the subject or on the number of arguments.
pub(crate) fn named(name: &str) -> impl Iterator<Item = &'static Function> {
    TABLES.into_iter().flatten().filter(move |function| function.name == name)
}

/// The name of every function that takes one subject or none, in alphabetical order.
pub fn function_names() -> BTreeSet<&'static str> {
    TABLES.into_iter().flatten().map(|function| function.name).collect()
}

/// What a subject or an argument may be.
#[derive(Clone, Copy)]
pub(crate) enum Input {
    /// Anything, as it is.
    Any,
    /// Anything, as text.
    Text,
    /// A Boolean, or text to be read as one.
    Boolean,
    /// Anything but a Boolean, to be read as a number or a time.
    Number,
    OneOf(&'static [Type]),
    /// `true` or `false`, written out.
    Flag,
    /// Text that is costly to interpret, so that this is done once.
    Prepared(Prepare, Check),
}

/// When a bad literal is reported. NiFi leaves some until they are used, and a flow may never get that far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check {
    Early,
    EarlyInV2,
    Late,
}

impl Input {
    pub fn accepts(self, given: Type) -> bool {
        match self {
            Self::Any | Self::Text | Self::Prepared(..) => true,
            Self::Boolean => matches!(given, Type::Boolean | Type::Text),
            Self::Number => given != Type::Boolean,
            Self::OneOf(types) => types.contains(&given),
            Self::Flag => given == Type::Boolean,
        }
    }

    pub fn wants_text(self) -> bool {
        matches!(self, Self::Text | Self::Prepared(..))
    }
}

type OnValue = for<'a> fn(Value<'a>, Call<'a, '_>) -> Outcome<'a>;
type OnText = for<'a> fn(Text<'a>, Call<'a, '_>) -> Outcome<'a>;

#[derive(Clone, Copy)]
enum Body {
    OnValue(OnValue),
    /// Is not called for a null subject, which gives the second value.
    OnText(OnText, &'static Value<'static>),
}

#[derive(Clone, Copy)]
pub(crate) struct Function {
    pub name: &'static str,
    pub subject: Option<Input>,
    pub arguments: &'static [Input],
    pub result: Type,
    fewest_arguments: usize,
    most_arguments: usize,
    /// Whether an attribute of the same name must be quoted.
    pub reserved: bool,
    body: Body,
}

impl Function {
    const fn new(name: &'static str, subject: Input, arguments: &'static [Input], result: Type, body: OnValue) -> Self {
        Self { subject: Some(subject), ..Self::subjectless(name, arguments, result, body) }
    }

    const fn subjectless(name: &'static str, arguments: &'static [Input], result: Type, body: OnValue) -> Self {
        Self::with_body(name, arguments, result, Body::OnValue(body))
    }

    /// A function from text to text, where null stays null.
    const fn on_text(name: &'static str, arguments: &'static [Input], body: OnText) -> Self {
        Self::on_text_or(name, arguments, Type::Text, &Value::Null, body)
    }

    /// A function from text to text, where null gives an empty text.
    const fn on_text_or_empty(name: &'static str, arguments: &'static [Input], body: OnText) -> Self {
        Self::on_text_or(name, arguments, Type::Text, &Value::EMPTY, body)
    }

    /// A test of text, which null fails.
    const fn text_test(name: &'static str, arguments: &'static [Input], body: OnText) -> Self {
        Self::on_text_or(name, arguments, Type::Boolean, &Value::Boolean(false), body)
    }

    const fn on_text_or(
        name: &'static str,
        arguments: &'static [Input],
        result: Type,
        if_null: &'static Value<'static>,
        body: OnText,
    ) -> Self {
        Self { subject: Some(Input::Text), ..Self::with_body(name, arguments, result, Body::OnText(body, if_null)) }
    }

    const fn with_body(name: &'static str, arguments: &'static [Input], result: Type, body: Body) -> Self {
        let count = arguments.len();
        Self {
            name,
            subject: None,
            arguments,
            result,
            fewest_arguments: count,
            most_arguments: count,
            reserved: true,
            body,
        }
    }

    /// The last `count` arguments may be left out.
    const fn optional(self, count: usize) -> Self {
        Self { fewest_arguments: self.fewest_arguments - count, ..self }
    }

    /// The last argument may be repeated.
    const fn repeating(self) -> Self {
        Self { most_arguments: usize::MAX, ..self }
    }

    /// For a function so new that older flows may use its name, unquoted, for an attribute.
    const fn unreserved(self) -> Self {
        Self { reserved: false, ..self }
    }

    pub fn arity(&self) -> RangeInclusive<usize> {
        self.fewest_arguments..=self.most_arguments
    }

    #[inline(always)]
    pub fn apply<'a>(&self, subject: Value<'a>, call: Call<'a, '_>) -> Outcome<'a> {
        match self.body {
            Body::OnValue(body) => body(subject, call),
            Body::OnText(body, if_null) => match subject.into_text() {
                Some(text) => body(text, call),
                None => Ok(if_null.clone()),
            },
        }
    }
}
