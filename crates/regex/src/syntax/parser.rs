//! The grammar of alternatives, groups and repeats.

use super::cursor::{Cursor, Token};
use super::escape::{self, Escape};
use super::{Anchor, CharSet, Greed, Group, Node, Repeat, Syntax, canonical, class, sets};
use crate::{Flags, PatternError};

/// How deep groups, and classes, may nest.
pub(super) const DEEPEST: usize = 100;

pub(crate) fn parse(pattern: &str, flags: Flags) -> Result<Syntax, PatternError> {
    let implied = Flags::NONE.with(Flags::UNICODE_CASE, flags.contains(Flags::UNICODE_CHARACTER_CLASS));
    let mut parser = Parser { cursor: Cursor::new(pattern, flags | implied), names: Vec::new(), depth: 0 };
    let root = parser.choice()?;
    if parser.cursor.peek() != Token::End {
        return Err(parser.cursor.error("`)` closes no group"));
    }
    Ok(Syntax { root, names: parser.names })
}

struct Parser {
    cursor: Cursor,
    names: Vec<Option<String>>,
    depth: usize,
}

impl Parser {
    fn choice(&mut self) -> Result<Node, PatternError> {
        let mut branches = vec![self.sequence()?];
        while self.cursor.eat("|") {
            branches.push(self.sequence()?);
        }
        Ok(only_or(branches, Node::Choice))
    }

    fn sequence(&mut self) -> Result<Node, PatternError> {
        let mut nodes = Vec::new();
        while !matches!(self.cursor.peek(), Token::End | Token::Plain('|' | ')')) {
            let is_group = self.cursor.peek() == Token::Plain('(');
            let Some(atom) = self.atom()? else { continue };
            nodes.push(match self.repeat()? {
                // Java backtracks into a single round only if it is a group, and the repeat is not possessive.
                Some(repeat) if atom.fixed_length().is_none() && (!is_group || repeat.greed == Greed::Possessive) => {
                    Node::Repeat(repeat, Box::new(Node::Group(Group::Atomic, Box::new(atom))))
                }
                Some(repeat) => Node::Repeat(repeat, Box::new(atom)),
                None => atom,
            });
        }
        Ok(only_or(nodes, Node::Sequence))
    }

    /// Returns `None` for `(?i)` and the like, which only set flags.
    fn atom(&mut self) -> Result<Option<Node>, PatternError> {
        let start = self.cursor.index;
        let unix = self.cursor.has(Flags::UNIX_LINES);
        let multiline = self.cursor.has(Flags::MULTILINE);
        if self.cursor.peek() == Token::Plain('{') {
            // Java lets a count repeat nothing.
            return Ok(Some(Node::EMPTY));
        }
        Ok(Some(match self.cursor.next() {
            Token::Plain('(') => return self.group(start),
            Token::Plain('[') => {
                let set = class::parse(&mut self.cursor, 0)?;
                self.class(set)
            }
            Token::Plain('\\') => match escape::parse(&mut self.cursor, &self.names)? {
                Escape::Char(code) => char::from_u32(code).map_or(Node::Char(CharSet::empty()), |c| self.literal(c)),
                Escape::Property(set) => self.class(set),
                Escape::Node(node) => node,
            },
            Token::Plain('.') if self.cursor.has(Flags::DOTALL) => Node::Char(sets::negated(CharSet::empty())),
            Token::Plain('.') => Node::Char(sets::negated(sets::line_endings(unix))),
            Token::Plain('^') if multiline => Node::Anchor(Anchor::LineStart { unix }),
            Token::Plain('^') => Node::Anchor(Anchor::TextStart),
            Token::Plain('$') if multiline => Node::Anchor(Anchor::LineEnd { unix }),
            Token::Plain('$') => Node::Anchor(Anchor::LastLineEnd { unix }),
            Token::Plain(repeat @ ('*' | '+' | '?')) => {
                return Err(self.cursor.error_at(start, format!("`{repeat}` has nothing to repeat")));
            }
            Token::Plain(character) | Token::Quoted(character) => self.literal(character),
            Token::End => Node::EMPTY,
        }))
    }

    fn is_canonical(&self) -> bool {
        self.cursor.has(Flags::CANON_EQ) && !self.cursor.has(Flags::LITERAL)
    }

    fn literal(&mut self, character: char) -> Node {
        if self.is_canonical() {
            let cluster = format!("{character}{}", self.cursor.take_while(canonical::is_mark));
            return canonical::literal(&cluster, self.cursor.flags);
        }
        Node::Char(sets::with_equivalents(sets::of([character]), self.cursor.flags))
    }

    fn class(&self, set: CharSet) -> Node {
        if self.is_canonical() { canonical::class(set) } else { Node::Char(set) }
    }

    fn group(&mut self, start: usize) -> Result<Option<Node>, PatternError> {
        let outer_flags = self.cursor.flags;
        let marked =
            [("?>", Group::Atomic), ("?=", Group::Ahead { negated: false }), ("?!", Group::Ahead { negated: true })]
                .into_iter()
                .chain([("?<=", Group::Behind { negated: false }), ("?<!", Group::Behind { negated: true })])
                .find(|(marker, _)| self.cursor.eat(marker));
        let kind = if let Some((_, kind)) = marked {
            Some(kind)
        } else if self.cursor.eat("?<") {
            let name = Some(escape::group_name(&mut self.cursor)?);
            if self.names.contains(&name) {
                return Err(self.cursor.error_at(start, "an earlier group has the same name"));
            }
            self.names.push(name);
            Some(Group::Capture)
        } else if self.cursor.eat("?") {
            self.inline_flags();
            if self.cursor.eat(")") {
                return Ok(None);
            } else if !self.cursor.eat(":") {
                return Err(self.cursor.error("unknown flag or kind of group"));
            }
            None
        } else {
            self.names.push(None);
            Some(Group::Capture)
        };

        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.cursor.error_at(start, format!("groups nest more than {DEEPEST} deep")));
        }
        let body = self.choice()?;
        self.depth -= 1;
        if !self.cursor.eat(")") {
            return Err(self.cursor.error_at(start, "`(` is never closed"));
        }
        self.cursor.flags = outer_flags;
        if matches!(kind, Some(Group::Behind { .. })) && !can_look_behind(&body) {
            return Err(self.cursor.error_at(start, "this look-behind needs a greatest length, such as {0,99} for *"));
        }
        Ok(Some(match kind {
            Some(kind) => Node::Group(kind, Box::new(body)),
            None => body,
        }))
    }

    fn inline_flags(&mut self) {
        let flag = |letter| match letter {
            'c' => Some(Flags::CANON_EQ),
            'd' => Some(Flags::UNIX_LINES),
            'i' => Some(Flags::CASE_INSENSITIVE),
            'm' => Some(Flags::MULTILINE),
            's' => Some(Flags::DOTALL),
            'u' => Some(Flags::UNICODE_CASE),
            'U' => Some(Flags::UNICODE_CHARACTER_CLASS | Flags::UNICODE_CASE),
            'x' => Some(Flags::COMMENTS),
            _ => None,
        };
        for (prefix, on) in [("", true), ("-", false)] {
            if self.cursor.eat(prefix) {
                while let Some(flag) = self.cursor.take(flag) {
                    self.cursor.flags = self.cursor.flags.with(flag, on);
                }
            }
        }
    }

    fn repeat(&mut self) -> Result<Option<Repeat>, PatternError> {
        let (min, max) = match self.cursor.take(|symbol| "?*+{".contains(symbol).then_some(symbol)) {
            None => return Ok(None),
            Some('?') => (0, Some(1)),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some(_) => self.counts()?,
        };
        let greed = self.cursor.take(|symbol| match symbol {
            '?' => Some(Greed::Lazy),
            '+' => Some(Greed::Possessive),
            _ => None,
        });
        Ok(Some(Repeat { min, max, greed: greed.unwrap_or(Greed::Greedy) }))
    }

    /// Reads what follows the `{` of `{2}`, `{2,}` or `{2,5}`.
    fn counts(&mut self) -> Result<(u32, Option<u32>), PatternError> {
        let brace = self.cursor.index - 1;
        let count = |cursor: &mut Cursor| match cursor.take_while(|digit| digit.is_ascii_digit()).parse::<i32>() {
            Ok(count) => Ok(count.unsigned_abs()),
            Err(_) => Err(cursor.error_at(brace, r"`{` starts no valid count; write `\{` for a brace")),
        };
        let min = count(&mut self.cursor)?;
        if self.cursor.eat(",}") {
            return Ok((min, None));
        }
        let max = if self.cursor.eat(",") { count(&mut self.cursor)? } else { min };
        self.cursor.expect("}")?;
        if max < min {
            return Err(self.cursor.error_at(brace, "the counts are in the wrong order"));
        }
        Ok((min, Some(max)))
    }
}

fn only_or(nodes: Vec<Node>, combine: fn(Vec<Node>) -> Node) -> Node {
    <[Node; 1]>::try_from(nodes).map_or_else(combine, |[only]| only)
}

/// Without a limit to its length, a look-behind is matched by recursion, which keeps no captures.
fn can_look_behind(body: &Node) -> bool {
    let captures = body.any(|node| matches!(node, Node::Group(Group::Capture, _)));
    body.longest().is_some() || (body.can_step_back() && !captures)
}
