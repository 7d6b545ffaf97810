//! The grammar: `${` subject (`:` function `(` arguments `)`)* `}`.

use super::{
    Compiler, Typed, as_text,
    lexer::{Kind, Lexer, Token},
    multi::{MultiSubject, check_reduction_is_last},
    to_string,
};
use crate::{
    SyntaxError, functions,
    node::{Node, Step},
    text::{Text, java_trim},
    value::{Type, Value},
};

/// A function's name and its arguments, not yet checked against the table.
pub(super) struct Invocation<'s> {
    pub name: Token<'s>,
    pub arguments: Vec<Typed>,
    /// The offset of the closing parenthesis.
    pub end: usize,
}

impl Compiler<'_> {
    /// Compiles a text that is exactly one expression.
    pub(super) fn outermost_expression(&mut self, text: &str) -> Result<Typed, SyntaxError> {
        let mut lexer = Lexer::new(text);
        let dollar = lexer.expect("$", "'${'")?;
        let expression = self.expression(dollar, &mut lexer, true)?;
        match lexer.next()? {
            Token { kind: Kind::End, .. } => Ok(expression),
            token => Err(token.unexpected("the end of the expression")),
        }
    }

    fn expression<'s>(
        &mut self,
        dollar: Token<'_>,
        lexer: &mut Lexer<'s>,
        outermost: bool,
    ) -> Result<Typed, SyntaxError> {
        self.depth_left =
            self.depth_left.checked_sub(1).ok_or_else(|| dollar.error("expressions are nested too deeply"))?;
        lexer.expect("{", "'{' after '$'")?;
        let first = lexer.next()?;
        let calls = |compiler: &mut Self, lexer: &mut Lexer<'s>| {
            let calls = compiler.calls(lexer)?;
            if outermost { check_reduction_is_last(&calls).map(|()| calls) } else { Ok(calls) }
        };
        let ((subject, mut steps, result), calls) = match MultiSubject::named(first) {
            Some(subject) => {
                let invocation = self.invocation(first, lexer)?;
                let mut calls = calls(self, lexer)?;
                let (node, result) = self.multi(subject, invocation, &mut calls)?;
                ((node, Vec::new(), result), calls)
            }
            None => (self.subject(first, lexer)?, calls(self, lexer)?),
        };
        let result = self.steps(result, calls, &mut steps)?;
        let node = if steps.is_empty() { subject } else { Node::Chain(Box::new(subject), steps.into()) };
        self.depth_left += 1;
        Ok(Typed { node, result, offset: dollar.offset })
    }

    /// A function without a subject comes back as the first step, on null.
    fn subject(&mut self, token: Token<'_>, lexer: &mut Lexer<'_>) -> Result<(Node, Vec<Step>, Type), SyntaxError> {
        let node = match token.kind {
            Kind::Word if lexer.peek()?.is("(") => {
                let invocation = self.invocation(token, lexer)?;
                let step = self.bind(None, invocation)?;
                let result = step.function.result;
                return Ok((Node::Literal(None), vec![step], result));
            }
            Kind::Word if is_reserved(token) => {
                let name = token.text;
                return Err(token.error(format!("'{name}' is a reserved word; write ${{'{name}'}} for the attribute")));
            }
            Kind::Word | Kind::String => {
                let name = self.string(token)?;
                self.attribute(name)
            }
            Kind::Parameter => self.parameter(token),
            Kind::Symbol if token.is("$") => Node::Lookup(Box::new(as_text(self.expression(token, lexer, false)?))),
            Kind::Whole | Kind::Decimal => {
                return Err(token.error("the name of an attribute must be in quotes if it starts like a number"));
            }
            _ => return Err(token.unexpected("the name of an attribute, or a function")),
        };
        Ok((node, Vec::new(), Type::Text))
    }

    fn attribute(&mut self, name: Node) -> Node {
        match name {
            Node::Literal(Some(name)) if !java_trim(&name).is_empty() => {
                self.attribute_names.insert(name.to_string());
                Node::Attribute { fallback: self.settings.fallback(&name).map(Box::from), name }
            }
            computed => Node::Lookup(Box::new(computed)),
        }
    }

    fn parameter(&self, token: Token<'_>) -> Node {
        let parameter = self.parameters.and_then(|parameters| parameters.get(token.parameter_name()));
        let value = parameter.filter(|parameter| !parameter.sensitive).and_then(|parameter| parameter.value.as_deref());
        Node::Constant(value.map(|value| Text::Owned(value.into())).into())
    }

    /// Everything after the subject, up to and including the closing brace.
    fn calls<'s>(&mut self, lexer: &mut Lexer<'s>) -> Result<Vec<Invocation<'s>>, SyntaxError> {
        let mut calls = Vec::new();
        while lexer.eat(":")? {
            let name = lexer.next()?;
            if name.kind != Kind::Word {
                return Err(name.unexpected("the name of a function"));
            }
            calls.push(self.invocation(name, lexer)?);
        }
        lexer.expect("}", "':' or '}'")?;
        Ok(calls)
    }

    fn invocation<'s>(&mut self, name: Token<'s>, lexer: &mut Lexer<'_>) -> Result<Invocation<'s>, SyntaxError> {
        if MultiSubject::named(name).is_none() && functions::named(name.text).next().is_none() {
            return Err(super::binding::unknown_function(name));
        }
        lexer.expect("(", &format!("'(' after {}", name.text))?;
        let mut arguments = Vec::new();
        if !lexer.peek()?.is(")") {
            arguments.push(self.argument(lexer)?);
            while lexer.eat(",")? {
                arguments.push(self.argument(lexer)?);
            }
        }
        Ok(Invocation { name, arguments, end: lexer.expect(")", "',' or ')'")?.offset })
    }

    fn argument(&mut self, lexer: &mut Lexer<'_>) -> Result<Typed, SyntaxError> {
        let token = lexer.next()?;
        let number = |value: Option<Value<'static>>| match value {
            Some(value) => Ok((Node::Constant(value), Type::Number)),
            None => Err(token.error("the number does not fit in 64 bits")),
        };
        let (node, result) = match (token.kind, token.text) {
            (Kind::Symbol, "$") => return self.expression(token, lexer, false),
            (Kind::String, _) => (self.string(token)?, Type::Text),
            (Kind::Parameter, _) => (self.parameter(token), Type::Text),
            (Kind::Whole, text) => number(text.parse().ok().map(Value::Whole))?,
            (Kind::Decimal, text) => number(text.parse().ok().map(Value::Decimal))?,
            (Kind::Word, "true" | "false") => (Node::Constant((token.text == "true").into()), Type::Boolean),
            (Kind::Word, "null") => (Node::Literal(None), Type::Text),
            _ => return Err(token.unexpected("a quoted string, a number or ${…}")),
        };
        Ok(Typed { node, result, offset: token.offset })
    }

    /// Binds a chain of calls that starts from a value of type `subject`, and gives the type of its result.
    pub(super) fn steps(
        &self,
        mut subject: Type,
        calls: Vec<Invocation<'_>>,
        steps: &mut Vec<Step>,
    ) -> Result<Type, SyntaxError> {
        for call in calls {
            let step = self.bind(Some(subject), call)?;
            if subject == Type::Date && step.function.subject.is_some_and(|input| input.wants_text()) {
                steps.push(to_string());
            }
            subject = step.function.result;
            steps.push(step);
        }
        Ok(subject)
    }
}

fn is_reserved(word: Token<'_>) -> bool {
    matches!(word.text, "true" | "false" | "null")
        || MultiSubject::named(word).is_some()
        || functions::named(word.text).any(|function| function.reserved)
}
