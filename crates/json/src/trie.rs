//! Finds the values of several plain paths in one validating pass.

use crate::path::{Path, Step};
use crate::scan::{Scan, Scanner, Token};

/// One step of a path that names a single place without knowing any array's length.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Hop {
    Name(Box<str>),
    Index(usize),
}

impl Hop {
    pub fn of(step: &Step) -> Option<Self> {
        match step {
            Step::Name(name) => Some(Self::Name(name.clone())),
            Step::Indexes(indexes) => match **indexes {
                [index] => index.try_into().ok().map(Self::Index),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Default)]
struct Node {
    names: Vec<(Box<str>, usize)>,
    indexes: Vec<(usize, usize)>,
}

/// Paths merged where they begin alike. Node 0 is the document.
#[derive(Debug, Clone)]
pub(crate) struct Trie {
    nodes: Vec<Node>,
    /// The node at which each path ends.
    ends: Vec<usize>,
}

/// For each node of a trie, where its value starts in the text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Starts(Vec<Option<usize>>);

impl Trie {
    /// `None` unless every path is made of hops.
    pub fn new<'p>(paths: impl IntoIterator<Item = &'p Path>) -> Option<Self> {
        let mut trie = Self { nodes: vec![Node::default()], ends: Vec::new() };
        for path in paths {
            let end = path.steps.iter().try_fold(0, |node, step| Some(trie.child(node, Hop::of(step)?)))?;
            trie.ends.push(end);
        }
        Some(trie)
    }

    fn child(&mut self, parent: usize, hop: Hop) -> usize {
        fn find_or_add<K: PartialEq>(edges: &mut Vec<(K, usize)>, key: K, new: usize) -> usize {
            edges.iter().find(|edge| edge.0 == key).map(|edge| edge.1).unwrap_or_else(|| {
                edges.push((key, new));
                new
            })
        }
        let new = self.nodes.len();
        let child = match hop {
            Hop::Name(name) => find_or_add(&mut self.nodes[parent].names, name, new),
            Hop::Index(index) => find_or_add(&mut self.nodes[parent].indexes, index, new),
        };
        if child == new {
            self.nodes.push(Node::default());
        }
        child
    }

    /// Consumes one value, noting what the paths lead to within it.
    #[inline]
    pub fn locate(&self, scanner: &mut Scanner, starts: &mut Starts) -> Scan<()> {
        starts.0.clear();
        starts.0.resize(self.nodes.len(), None);
        self.visit(0, scanner, &mut starts.0)
    }

    #[inline]
    pub fn start_of(&self, path: usize, starts: &Starts) -> Option<usize> {
        starts.0[self.ends[path]]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit(&self, node: usize, scanner: &mut Scanner, starts: &mut [Option<usize>]) -> Scan<()> {
        if starts[node].is_some() {
            self.forget(node, starts);
        }
        starts[node] = Some(scanner.at);
        match scanner.token()? {
            Token::Object => self.visit_members(&self.nodes[node], scanner, starts),
            Token::Array => self.visit_elements(&self.nodes[node], scanner, starts),
            _ => Ok(()),
        }
    }

    fn visit_members(&self, node: &Node, scanner: &mut Scanner, starts: &mut [Option<usize>]) -> Scan<()> {
        scanner.items(b'}', |scanner| {
            let name = scanner.name().map(|quoted| scanner.normalized(quoted))?;
            match node.names.iter().find(|edge| *edge.0 == *name) {
                Some(edge) => self.visit(edge.1, scanner, starts),
                None => scanner.skip_value(),
            }
        })
    }

    fn visit_elements(&self, node: &Node, scanner: &mut Scanner, starts: &mut [Option<usize>]) -> Scan<()> {
        let mut count = 0;
        scanner.items(b']', |scanner| {
            count += 1;
            match node.indexes.iter().find(|edge| edge.0 == count - 1) {
                Some(edge) => self.visit(edge.1, scanner, starts),
                None => scanner.skip_value(),
            }
        })
    }

    /// When a name repeats, its last value counts, and nothing found under an earlier one does.
    #[cold]
    fn forget(&self, node: usize, starts: &mut [Option<usize>]) {
        starts[node] = None;
        let Node { names, indexes } = &self.nodes[node];
        for child in names.iter().map(|edge| edge.1).chain(indexes.iter().map(|edge| edge.1)) {
            self.forget(child, starts);
        }
    }
}
