//! Compiles the subjects that stand for several values.

use millrace_regex::Regex;

use super::{
    Compiler, Typed,
    binding::wrong_count,
    lexer::{Kind, Token},
    parser::Invocation,
};
use crate::{
    NoAttributes, SyntaxError,
    functions::{Input, LATE_REGEX},
    multi::{Multi, Reduction, Source},
    node::{Context, Node},
    text::java_trim,
    value::Type,
};

#[derive(Clone, Copy)]
pub(super) struct MultiSubject {
    selection: Selection,
    all: bool,
}

#[derive(Clone, Copy)]
enum Selection {
    Named,
    Matching,
    Delineated,
}

impl MultiSubject {
    pub fn named(word: Token<'_>) -> Option<Self> {
        let selection = match (word.kind, word.text) {
            (Kind::Word, "anyAttribute" | "allAttributes") => Selection::Named,
            (Kind::Word, "anyMatchingAttribute" | "allMatchingAttributes") => Selection::Matching,
            (Kind::Word, "anyDelineatedValue" | "allDelineatedValues") => Selection::Delineated,
            _ => return None,
        };
        Some(Self { selection, all: word.text.starts_with("all") })
    }
}

impl Compiler<'_> {
    /// Takes the calls up to the one that reduces the values to one, and leaves the rest.
    pub(super) fn multi(
        &mut self,
        subject: MultiSubject,
        invocation: Invocation<'_>,
        calls: &mut Vec<Invocation<'_>>,
    ) -> Result<(Node, Type), SyntaxError> {
        let name = invocation.name;
        let source = self.source(subject.selection, invocation)?;
        let end = calls.iter().position(is_reduction).map_or(calls.len(), |index| index + 1);
        let calls: Vec<_> = calls.drain(..end).collect();
        let last = calls.last().map(|call| call.name.text);
        let mut steps = Vec::new();
        let result = self.steps(Type::Text, calls, &mut steps)?;
        let reduction = match (subject.all, last) {
            (false, _) if result == Type::Boolean => Some(Reduction::Any),
            (true, _) if result == Type::Boolean => Some(Reduction::All),
            (true, Some("count")) => steps.pop().map(|_| Reduction::Count),
            (true, Some("join")) => steps.pop().map(|join| Reduction::Join(join.arguments)),
            _ => None,
        };
        let reduction = reduction.ok_or_else(|| {
            let endings = if subject.all { "a test, count() or join()" } else { "a test" };
            name.error(format!("{}() gives several values, so the expression must end with {endings}", name.text))
        })?;
        Ok((Node::Multi(Box::new(Multi { source, steps: steps.into(), reduction })), result))
    }

    fn source(&mut self, selection: Selection, invocation: Invocation<'_>) -> Result<Source, SyntaxError> {
        let is_bare = |argument: &&Typed| matches!(argument.node, Node::Constant(_) | Node::Literal(None));
        if let Some(argument) = invocation.arguments.iter().find(is_bare) {
            return Err(SyntaxError::new(argument.offset, "expected a quoted string or ${…}"));
        }
        let arguments = invocation.arguments.iter();
        match selection {
            Selection::Delineated if arguments.len() < 2 => Err(wrong_count(&invocation, Some(2..=2))),
            _ if arguments.len() == 0 => Err(wrong_count(&invocation, Some(1..=usize::MAX))),
            Selection::Delineated => {
                self.arguments(invocation, [Input::Text, LATE_REGEX].into_iter()).map(Source::Delineated)
            }
            Selection::Matching => {
                let pattern = |argument: &Typed| {
                    Regex::new(&self.fixed(argument)?)
                        .map_err(|error| SyntaxError::new(argument.offset, error.to_string()))
                };
                arguments.map(pattern).collect::<Result<_, _>>().map(Source::Matching)
            }
            Selection::Named => {
                let name = |argument: &Typed| match self.fixed(argument)? {
                    name if java_trim(&name).is_empty() => Err(SyntaxError::new(argument.offset, NEEDS_FIXED_NAME)),
                    name => Ok(name),
                };
                let names: Vec<_> = arguments.map(name).collect::<Result<_, _>>()?;
                self.attribute_names.extend(names.iter().cloned());
                Ok(Source::Named(names))
            }
        }
    }

    /// Names and patterns are settled when the expression is compiled, so they cannot depend on attributes.
    fn fixed(&self, argument: &Typed) -> Result<String, SyntaxError> {
        let context = Context { scope: &NoAttributes, settings: self.settings, nesting: None };
        let value =
            argument.node.evaluate(&context).map_err(|error| SyntaxError::new(argument.offset, error.to_string()))?;
        value
            .into_text()
            .map(|text| text.to_string())
            .ok_or_else(|| SyntaxError::new(argument.offset, NEEDS_FIXED_NAME))
    }
}

const NEEDS_FIXED_NAME: &str = "expected a name or pattern that is not empty and does not depend on attributes";

fn is_reduction(call: &Invocation<'_>) -> bool {
    matches!(call.name.text, "count" | "join")
}

pub(super) fn check_reduction_is_last(calls: &[Invocation<'_>]) -> Result<(), SyntaxError> {
    match calls.windows(2).find(|pair| is_reduction(&pair[0])) {
        Some([reduction, next]) => Err(next.name.error(format!(
            "nothing can follow {0}(); write ${{literal(${{…:{0}(…)}}):{1}(…)}}",
            reduction.name.text, next.name.text
        ))),
        _ => Ok(()),
    }
}
