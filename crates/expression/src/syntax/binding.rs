//! Matches a call with its entry in the table of functions, and prepares its arguments.

use super::{Compiler, Typed, lexer::Token, parser::Invocation};
use crate::{
    Dialect, SyntaxError,
    call::{Argument, Cache, Preparation},
    error::excerpt,
    functions::{self, Check, Function, Input},
    node::{Node, Step},
    value::{Type, Value},
};

impl Compiler<'_> {
    /// `subject` is `None` for a function at the start of an expression.
    pub(super) fn bind(&self, subject: Option<Type>, call: Invocation<'_>) -> Result<Step, SyntaxError> {
        let function = choose(subject, &call)?;
        let inputs = function.arguments.iter().chain(function.arguments.last().into_iter().cycle());
        Ok(Step { function, arguments: self.arguments(call, inputs.copied())? })
    }

    pub(super) fn arguments(
        &self,
        call: Invocation<'_>,
        inputs: impl Iterator<Item = Input>,
    ) -> Result<Box<[Argument]>, SyntaxError> {
        // NiFi checks a literal early only while the arguments before it are literals too.
        let mut all_literal = true;
        let arguments = call.arguments.into_iter().zip(inputs).map(|(argument, input)| {
            all_literal &= matches!(argument.node, Node::Literal(_));
            self.argument_for(input, argument, all_literal).map_err(|mut error| {
                error.message = format!("{}(): {}", call.name.text, error.message);
                error
            })
        });
        arguments.collect()
    }

    fn argument_for(&self, input: Input, argument: Typed, check_early: bool) -> Result<Argument, SyntaxError> {
        let offset = argument.offset;
        if !input.accepts(argument.result) {
            return Err(SyntaxError::new(offset, format!("this argument cannot be {}", argument.result.description())));
        }
        if matches!(input, Input::Flag) && !matches!(argument.node, Node::Constant(_)) {
            return Err(SyntaxError::new(offset, "this argument must be true or false"));
        }
        let node = if input.wants_text() { argument.into_text_argument()? } else { argument.node };
        let Input::Prepared(prepare, check) = input else {
            return Ok(Argument { node, preparation: Preparation::None });
        };
        let dialect = self.settings.dialect;
        let check_early =
            check_early && (check == Check::Early || (check == Check::EarlyInV2 && dialect == Dialect::V2));
        let prepared = match &node {
            Node::Literal(None) if check_early => return Err(SyntaxError::new(offset, "this argument cannot be null")),
            Node::Literal(Some(text)) => Some(prepare(text, dialect)),
            Node::Constant(Value::Text(text)) => Some(prepare(text, dialect)),
            _ => None,
        };
        let preparation = match prepared {
            Some(Ok(prepared)) => Preparation::Done(prepared),
            Some(Err(error)) if check_early => return Err(SyntaxError::new(offset, error.to_string())),
            _ => Preparation::Cached(Box::new(Cache::new(prepare))),
        };
        Ok(Argument { node, preparation })
    }
}

/// The first entry of that name that fits the subject and the number of arguments.
fn choose(subject: Option<Type>, call: &Invocation<'_>) -> Result<&'static Function, SyntaxError> {
    let name = call.name.text;
    let fits_subject = |function: &&Function| match (function.subject, subject) {
        (Some(input), Some(subject)) => input.accepts(subject),
        (input, subject) => input.is_none() && subject.is_none(),
    };
    let candidates: Vec<_> = functions::named(name).filter(fits_subject).collect();
    if let Some(function) = candidates.iter().find(|function| function.arity().contains(&call.arguments.len())) {
        return Ok(function);
    }
    if !candidates.is_empty() {
        return Err(wrong_count(call, candidates.into_iter().map(Function::arity)));
    }
    Err(call.name.error(match subject {
        None => format!("{name}() needs a subject, as in ${{attribute:{name}(…)}}"),
        Some(subject) if functions::named(name).any(|function| function.subject.is_some()) => {
            format!("{name}() cannot be applied to {}", subject.description())
        }
        Some(_) => format!("{name}() takes no subject, so it must come first in an expression"),
    }))
}

pub(super) fn wrong_count(
    call: &Invocation<'_>,
    arities: impl IntoIterator<Item = std::ops::RangeInclusive<usize>>,
) -> SyntaxError {
    let (mut counts, mut most) = (std::collections::BTreeSet::new(), 0);
    for arity in arities {
        most = most.max(*arity.end());
        counts.extend(arity.clone().take(if most == usize::MAX { 1 } else { usize::MAX }));
    }
    let counts = counts.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
    let noun = match most {
        usize::MAX => "or more arguments",
        1 => "argument",
        _ => "arguments",
    };
    let offset = call.arguments.get(most).map_or(call.end, |extra| extra.offset);
    SyntaxError::new(offset, format!("{}() takes {counts} {noun}, not {}", call.name.text, call.arguments.len()))
}

pub(super) fn unknown_function(name: Token<'_>) -> SyntaxError {
    let typed = name.text.to_ascii_lowercase();
    let alike = functions::function_names().into_iter().filter(|known| {
        let known = known.to_ascii_lowercase();
        known == typed || (known.len().min(typed.len()) > 3 && (typed.starts_with(&known) || known.starts_with(&typed)))
    });
    let hint =
        alike.min_by_key(|known| known.len().abs_diff(typed.len())).map(|known| format!("; did you mean {known}?"));
    name.error(format!("there is no function {}{}", excerpt(name.text), hint.unwrap_or_default()))
}
