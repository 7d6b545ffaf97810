//! Writes a parsed pattern in PCRE2's syntax. Every class and anchor is spelled out, so PCRE2's own meanings never apply.

use crate::backtracker::LARGEST_COUNT;
use crate::syntax::{Anchor, CharSet, Greed, Group, Node, Repeat, contains, line_endings, negated, unicode_word};

pub(crate) fn to_pcre(root: &Node, group_count: usize) -> String {
    let mut translator = Translator { group_count, capturing: true, routines: Vec::new() };
    // PCRE2 10.46 wrongly makes a repeat possessive when an optional atomic group follows it.
    let has_atomic = root.any(|node| matches!(node, Node::Group(Group::Atomic, _)));
    let mut pattern = format!("{}{}", if has_atomic { "(*NO_AUTO_POSSESS)" } else { "" }, translator.node(root));
    for routine in translator.routines {
        pattern += &format!("(?(DEFINE)({routine}))");
    }
    pattern
}

struct Translator {
    group_count: usize,
    /// False while writing a copy of a group, which must not take a number.
    capturing: bool,
    /// Subroutines, which are numbered after the pattern's own groups.
    routines: Vec<String>,
}

impl Translator {
    fn node(&mut self, node: &Node) -> String {
        match node {
            Node::Char(set) => class(set),
            Node::Sequence(nodes) => nodes.iter().map(|node| self.node(node)).collect(),
            Node::Choice(nodes) => format!("(?:{})", self.branches(nodes, Self::node)),
            Node::Group(Group::Behind { negated }, body) if needs_stepping_back(body) => {
                self.look_behind(body, *negated)
            }
            Node::Group(group, body) => {
                let marker = match group {
                    Group::Capture if self.capturing => "",
                    Group::Capture => "?:",
                    Group::Atomic => "?>",
                    Group::Ahead { negated: false } => "?=",
                    Group::Ahead { negated: true } => "?!",
                    Group::Behind { negated: false } => "?<=",
                    Group::Behind { negated: true } => "?<!",
                };
                format!("({marker}{})", self.node(body))
            }
            Node::Repeat(repeat, body) => self.repeat(*repeat, body),
            Node::Anchor(kind) => anchor(*kind),
            Node::Backreference { group, .. } if *group > self.group_count => "(?!)".into(),
            Node::Backreference { group, ignore_case: true } => format!(r"(?i:\g{{{group}}})"),
            Node::Backreference { group, ignore_case: false } => format!(r"\g{{{group}}}"),
            Node::Grapheme => r"\X".into(),
        }
    }

    fn branches(&mut self, nodes: &[Node], mut write: impl FnMut(&mut Self, &Node) -> String) -> String {
        nodes.iter().map(|node| write(self, node)).collect::<Vec<_>>().join("|")
    }

    fn repeat(&mut self, Repeat { min, max, greed }: Repeat, body: &Node) -> String {
        let atom = match body {
            Node::Char(_) | Node::Choice(_) | Node::Group(Group::Capture, _) => self.node(body),
            _ => format!("(?:{})", self.node(body)),
        };
        let suffix = match greed {
            Greed::Greedy => "",
            Greed::Lazy => "?",
            Greed::Possessive => "+",
        };
        let counted = |min, max: Option<u32>| {
            format!("{atom}{{{min},{}}}{suffix}", max.map(|max| max.to_string()).unwrap_or_default())
        };
        if !matches!(body, Node::Char(_)) || max.unwrap_or(min) <= LARGEST_COUNT {
            return counted(min, max);
        }
        // A larger count is a run of whole blocks, then a choice between one more block and the remainder.
        let block = format!("{atom}{{{LARGEST_COUNT}}}");
        let required = format!("(?:{block}){{{}}}{atom}{{{}}}", min / LARGEST_COUNT, min % LARGEST_COUNT);
        let Some(optional) = max.map(|max| max - min) else { return required + &counted(0, None) };
        let (blocks, remainder) = (optional / LARGEST_COUNT, counted(0, Some(optional % LARGEST_COUNT)));
        let Some(fewer) = blocks.checked_sub(1) else { return required + &remainder };
        let long = format!("(?:{block}){{{blocks}}}{remainder}");
        let short = format!("(?:{block}){{0,{fewer}}}{suffix}{}", counted(0, Some(LARGEST_COUNT - 1)));
        match greed {
            Greed::Greedy => format!("{required}(?:{long}|{short})"),
            Greed::Lazy => format!("{required}(?:{short}|{long})"),
            Greed::Possessive => format!("{required}(?>{long}|{short})"),
        }
    }

    fn look_behind(&mut self, body: &Node, negated: bool) -> String {
        let capturing = std::mem::replace(&mut self.capturing, false);
        let mut assertion = format!("(?{}{})", if negated { '!' } else { '=' }, self.backwards(body, ""));
        self.capturing = capturing;
        if capturing && body.any(|node| matches!(node, Node::Group(Group::Capture, _))) {
            // The steps decide the match, and PCRE2's own look-behind only fills in the groups.
            assertion += &format!("(?>(?<={})|)", self.node(body));
        }
        assertion
    }

    /// An assertion that `node` ends here, and that the assertion `before` holds where it starts.
    fn backwards(&mut self, node: &Node, before: &str) -> String {
        let step = match node {
            _ if node.fixed_length().is_some() => format!("(?<={before}{})", self.node(node)),
            Node::Sequence(nodes) => nodes.iter().fold(before.to_owned(), |before, node| self.backwards(node, &before)),
            Node::Choice(nodes) => self.branches(nodes, |this, node| this.backwards(node, before)),
            Node::Group(_, body) => self.backwards(body, before),
            Node::Repeat(Repeat { min: 0, max: Some(1), .. }, body) => {
                format!("{before}|{}", self.backwards(body, before))
            }
            Node::Repeat(Repeat { max: Some(1), .. }, body) => self.backwards(body, before),
            Node::Repeat(Repeat { min, max, .. }, body) => {
                let one = self.node(body);
                let mut optional = match max {
                    Some(_) => before.to_owned(),
                    None => self.routine(|again| format!("{before}|(?<={again}{one})")),
                };
                // Optional steps of 1, 2, 4 and so on add up to every count.
                let (mut left, mut size) = (max.map_or(0, |max| max - min), 1);
                while left > 0 {
                    optional = self.routine(|_| format!("{optional}|(?<={optional}(?:{one}){{{}}})", size.min(left)));
                    (left, size) = (left.saturating_sub(size), size * 2);
                }
                format!("(?<={optional}(?:{one}){{{min}}})")
            }
            _ => format!("(?<={before}{})", self.node(node)),
        };
        self.routine(|_| step)
    }

    /// Defines an assertion, which may use itself, and returns a call to it.
    fn routine(&mut self, define: impl FnOnce(&str) -> String) -> String {
        let call = format!("(?=(?{}))", self.group_count + self.routines.len() + 1);
        self.routines.push(define(&call));
        call
    }
}

/// PCRE2 cannot look behind without limit, and where the length varies it hides the text that follows from the body.
fn needs_stepping_back(body: &Node) -> bool {
    let looks_ahead = |node: &Node| match node {
        Node::Anchor(anchor) => !matches!(anchor, Anchor::TextStart | Anchor::PreviousMatchEnd),
        node => matches!(node, Node::Group(Group::Ahead { .. }, _)),
    };
    body.longest().is_none() || (body.fixed_length().is_none() && body.any(looks_ahead) && body.can_step_back())
}

fn anchor(anchor: Anchor) -> String {
    const NOT_INSIDE_CRLF: &str = r"(?!(?<=\r)\n)";
    let ending = class(&line_endings(false));
    match anchor {
        Anchor::TextStart => r"\A".into(),
        Anchor::TextEnd => r"\z".into(),
        Anchor::PreviousMatchEnd => r"\G".into(),
        Anchor::LineStart { unix: true } => r"(?<![^\n])(?!\z)".into(),
        Anchor::LineStart { unix: false } => format!(r"(?<![^{})(?!\z){NOT_INSIDE_CRLF}", &ending[1..]),
        Anchor::LineEnd { unix: true } => r"(?![^\n])".into(),
        Anchor::LineEnd { unix: false } => format!("(?![^{}){NOT_INSIDE_CRLF}", &ending[1..]),
        Anchor::LastLineEnd { unix: true } => r"(?=\n?\z)".into(),
        Anchor::LastLineEnd { unix: false } => format!(r"(?=\z|{NOT_INSIDE_CRLF}(?:\r\n|{ending})\z)"),
        Anchor::WordBoundary { unicode: false, negated } => if negated { r"\B" } else { r"\b" }.into(),
        Anchor::WordBoundary { unicode: true, negated } => {
            let word = class(&unicode_word());
            let (after_word, otherwise) = if negated { ('=', '!') } else { ('!', '=') };
            format!("(?(?<={word})(?{after_word}{word})|(?{otherwise}{word}))")
        }
    }
}

fn class(set: &CharSet) -> String {
    let code = |character: char| format!(r"\x{{{:x}}}", u32::from(character));
    let members = |set: &CharSet| -> String {
        set.iter().map(|range| format!("{}-{}", code(range.start()), code(range.end()))).collect()
    };
    match set.ranges() {
        [] => r"[^\s\S]".into(),
        [only] if only.start() == only.end() => code(only.start()),
        [only] if (only.start(), only.end()) == (char::MIN, char::MAX) => ".".into(),
        // PCRE2 10.46 miscompiles some classes with a range that crosses into U+0100, so none is written.
        _ if contains(set, '\u{100}') => format!("[^{}]", members(&negated(set.clone()))),
        _ => format!("[{}]", members(set)),
    }
}
