//! Compiles text to [`Node`]s in one pass, checking types on the way.

mod binding;
mod lexer;
mod multi;
mod parser;
mod ranges;
mod string;

use std::collections::HashMap;

use indexmap::IndexSet;

pub(crate) use ranges::expression_ranges;
use ranges::{escaped_ranges, halve_leading_dollars, halve_trailing_dollars, pieces};

use crate::{
    Parameter, SyntaxError,
    environment::Settings,
    functions::TO_STRING,
    node::{Node, Step},
    value::Type,
};

/// How deeply expressions may lie within one another.
pub(crate) const MAX_DEPTH: usize = 64;

pub(crate) enum Part {
    Literal(Box<str>),
    Expression(Node, Type),
}

/// A compiled expression or argument.
struct Typed {
    node: Node,
    result: Type,
    /// Where it starts in the expression being parsed.
    offset: usize,
}

impl Typed {
    /// NiFi refuses a join of several values as an argument. So does this, which keeps flows portable.
    fn into_text_argument(self) -> Result<Node, SyntaxError> {
        if matches!(self.node, Node::Multi(_)) && self.result == Type::Text {
            return Err(SyntaxError::new(
                self.offset,
                "a join cannot be used as it is; write ${literal(${…:join(…)})}",
            ));
        }
        Ok(as_text(self))
    }

    fn is_attribute(&self) -> bool {
        matches!(self.node, Node::Attribute { .. } | Node::Lookup(_))
    }
}

/// The node, changed if need be so that its value shows correctly as text.
fn as_text(typed: Typed) -> Node {
    match typed.result {
        Type::Date => Node::Chain(Box::new(typed.node), Box::new([to_string()])),
        _ => typed.node,
    }
}

fn to_string() -> Step {
    Step { function: &TO_STRING, arguments: Box::default() }
}

pub(crate) struct Compiler<'a> {
    settings: &'a Settings,
    parameters: Option<&'a HashMap<String, Parameter>>,
    depth_left: usize,
    pub attribute_names: IndexSet<String>,
}

impl<'a> Compiler<'a> {
    pub fn new(settings: &'a Settings, parameters: Option<&'a HashMap<String, Parameter>>, max_depth: usize) -> Self {
        Self { settings, parameters, depth_left: max_depth, attribute_names: IndexSet::new() }
    }

    pub fn template(&mut self, text: &str) -> Result<Vec<Part>, SyntaxError> {
        let ranges = expression_ranges(text);
        if ranges.is_empty() {
            return Ok(vec![Part::Literal(constant(text).into())]);
        }
        let mut parts = Vec::new();
        for (start, piece, is_expression) in pieces(text, ranges) {
            if !is_expression {
                parts.push(Part::Literal(halve_leading_dollars(piece).into()));
                continue;
            }
            let expression = self
                .outermost_expression(piece)
                .map_err(|error| SyntaxError::new(start + error.offset, error.message))?;
            // Before a lone attribute, NiFi halves dollars once more, unless there is nothing but dollars.
            if let Some(Part::Literal(before)) = parts.last_mut()
                && expression.is_attribute()
                && before.contains(|c| c != '$')
            {
                *before = halve_trailing_dollars(before).into();
            }
            let result = expression.result;
            parts.push(Part::Expression(as_text(expression), result));
        }
        Ok(parts)
    }
}

/// The value of a text without expressions. Its dollars stay as they are unless it has a `$${…}`.
fn constant(text: &str) -> String {
    match escaped_ranges(text) {
        ranges if ranges.is_empty() => text.into(),
        ranges => pieces(text, ranges).map(|(_, piece, _)| halve_leading_dollars(piece)).collect(),
    }
}
