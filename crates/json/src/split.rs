//! Splits the array that a path selects into its elements, streaming where the path allows.

use std::io::{self, BufRead, Read, Seek};
use std::ops::Range;

use crate::MAX_HELD_BYTES;
use crate::compact::{Compactor, Printed};
use crate::error::{JsonError, SelectError};
use crate::names::NameLog;
use crate::path::{JsonPath, Path, Step};
use crate::scan::{BYTE_ORDER_MARK, Token, document_text};
use crate::trie::Hop;
use crate::value::{Fractions, Value};
use crate::window::Window;

const BATCH_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum SplitError {
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error(transparent)]
    Select(#[from] SelectError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the path selects a value that is not an array")]
    NotAnArray,
    #[error("a name on the way to the elements appears twice in one object, so the earlier value would be lost")]
    RepeatedName,
    #[error("one element is larger than {} MB", MAX_HELD_BYTES >> 20)]
    ElementTooLarge,
    #[error("this path needs the whole document in memory, and it is larger than {} MB", MAX_HELD_BYTES >> 20)]
    DocumentTooLarge,
}

/// One element: a string as its bare text, anything else as compact JSON.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    Null,
    /// These bytes of the document.
    Source(Range<u64>),
    /// These bytes of the batch's `rewritten`.
    Rewritten(Range<usize>),
}

/// Elements that follow one another.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub pieces: Vec<Piece>,
    pub rewritten: Vec<u8>,
}

impl Batch {
    fn is_full(&self) -> bool {
        self.rewritten.len() + size_of_val(&*self.pieces) >= BATCH_BYTES
    }

    fn clear(&mut self) {
        self.pieces.clear();
        self.rewritten.clear();
    }

    fn push_value(&mut self, value: &Value) -> Result<(), SelectError> {
        let start = self.rewritten.len();
        self.pieces.push(if let Value::Null = value {
            Piece::Null
        } else {
            self.rewritten.extend_from_slice(value.to_plain().ok_or(SelectError::LoneSurrogate)?.as_bytes());
            Piece::Rewritten(start..self.rewritten.len())
        });
        Ok(())
    }
}

/// A path that can be followed while the document streams past.
#[derive(Debug, Clone)]
struct Plan {
    /// The way to the container whose items are taken one at a time.
    hops: Vec<Hop>,
    /// Whether an object there gives its values too, as it does to a wildcard.
    takes_members: bool,
    /// What remains of the path, to be run on an array of just one item.
    per_item: Option<Path>,
}

impl Plan {
    fn new(path: &Path) -> Option<Self> {
        let hops: Vec<_> = path.steps.iter().map_while(Hop::of).collect();
        let rest = &path.steps[hops.len()..];
        let per_item = match rest {
            [] | [Step::Wildcard] => None,
            [Step::Wildcard | Step::Filter(_), ..] if !rest.iter().any(Step::reads_root) => {
                Some(Path::new(rest.to_vec()))
            }
            _ => return None,
        };
        Some(Self { hops, takes_members: matches!(rest, [Step::Wildcard, ..]), per_item })
    }
}

#[derive(Debug, Clone)]
pub struct Splitter {
    path: JsonPath,
    plan: Option<Plan>,
    max_string_length: usize,
    batch: Batch,
}

impl Splitter {
    /// `max_string_length` counts UTF-16 units.
    pub fn new(path: JsonPath, max_string_length: usize) -> Self {
        Self { plan: Plan::new(path.path()), path, max_string_length, batch: Batch::default() }
    }

    /// Gives all elements to `emit`, in order. A fault late in a large document comes after batches were emitted,
    /// which the caller must then discard.
    pub fn split(
        &mut self,
        mut reader: impl BufRead + Seek,
        mut emit: impl FnMut(&Batch) -> io::Result<()>,
    ) -> Result<(), SplitError> {
        let mut emitted = false;
        let streamed = self.stream(&mut reader, &mut |batch| {
            emitted = true;
            emit(batch)
        })?;
        if !streamed && emitted {
            return Err(SplitError::RepeatedName);
        }
        if !streamed {
            reader.rewind()?;
            self.split_tree(reader, &mut emit)?;
        }
        Ok(emit(&self.batch)?)
    }

    /// Emits all but the last batch. Gives false if only a tree can tell what the path selects in this document.
    fn stream(&mut self, reader: impl BufRead, emit: Emit) -> Result<bool, SplitError> {
        let Some(plan) = &self.plan else { return Ok(false) };
        self.batch.clear();
        let mut window = Window::new(reader, self.max_string_length);
        let mut pass =
            Pass { plan, batch: &mut self.batch, emit, compactor: Compactor::default(), reached: Reached::Nothing };
        let first = window.scan(|scanner| {
            scanner.at = scanner.text.len() - without_mark(scanner.text).len();
            scanner.start_of_document()
        })?;
        if !matches!(first, b'[' | b'{') {
            return Ok(false);
        }
        pass.follow(&mut window, &plan.hops)?;
        window.expect_end()?;
        match pass.reached {
            Reached::Items => Ok(true),
            Reached::Nothing if plan.hops.iter().all(|hop| matches!(hop, Hop::Name(_))) => {
                Err(SelectError::NotFound.into())
            }
            Reached::OtherValue if self.path.is_definite() => Err(SplitError::NotAnArray),
            _ => Ok(false),
        }
    }

    fn split_tree(&mut self, reader: impl Read, emit: Emit) -> Result<(), SplitError> {
        let mut bytes = Vec::new();
        if reader.take(MAX_HELD_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_HELD_BYTES {
            return Err(SplitError::DocumentTooLarge);
        }
        let tree = Value::parse(without_mark(document_text(&bytes)?), self.max_string_length)?;
        let Value::Array(elements) = self.path.path().select(&tree)? else { return Err(SplitError::NotAnArray) };
        self.batch.clear();
        for element in elements.iter() {
            make_room(&mut self.batch, emit)?;
            self.batch.push_value(element)?;
        }
        Ok(())
    }
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

type Emit<'e> = &'e mut dyn FnMut(&Batch) -> io::Result<()>;

fn make_room(batch: &mut Batch, emit: Emit) -> io::Result<()> {
    if batch.is_full() {
        emit(batch)?;
        batch.clear();
    }
    Ok(())
}

/// What the plan's hops led to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reached {
    Nothing,
    OtherValue,
    Items,
    /// A name on the way repeats, so a later value replaces one that may have been taken.
    RepeatedName,
}

/// One reading of the document.
struct Pass<'p> {
    plan: &'p Plan,
    batch: &'p mut Batch,
    emit: Emit<'p>,
    compactor: Compactor,
    reached: Reached,
}

impl Pass<'_> {
    fn follow(&mut self, window: &mut Window<impl BufRead>, hops: &[Hop]) -> Result<(), SplitError> {
        let token = window.scan(|scanner| scanner.token())?;
        let mut count = 0;
        match (&token, hops) {
            (_, []) => self.take_items(window, &token),
            (Token::Array, [Hop::Index(wanted), rest @ ..]) => window.items(b']', |window| {
                count += 1;
                if count - 1 == *wanted { self.follow(window, rest) } else { window.skip_value() }
            }),
            (Token::Object, [Hop::Name(wanted), rest @ ..]) => window.items(b'}', |window| {
                if !window.scan(|scanner| scanner.name().map(|name| scanner.normalized(name) == **wanted))? {
                    return window.skip_value();
                }
                count += 1;
                if count > 1 {
                    self.reach(Reached::RepeatedName);
                }
                self.follow(window, rest)
            }),
            _ => window.skip_rest(&token),
        }
    }

    fn reach(&mut self, reached: Reached) {
        self.reached = self.reached.max(reached);
    }

    fn take_items(&mut self, window: &mut Window<impl BufRead>, token: &Token) -> Result<(), SplitError> {
        match token {
            Token::Array => {
                self.reach(Reached::Items);
                window.items(b']', |window| self.take_item(window))
            }
            Token::Object if self.plan.takes_members => {
                let mut names = NameLog::default();
                window.items(b'}', |window| {
                    let name =
                        window.scan(|scanner| scanner.name().map(|name| scanner.normalized(name).into_owned()))?;
                    names.push(name.as_bytes());
                    self.take_item(window)
                })?;
                self.reach(if names.close(0) { Reached::RepeatedName } else { Reached::Items });
                Ok(())
            }
            _ => {
                self.reach(Reached::OtherValue);
                window.skip_rest(token)
            }
        }
    }

    fn take_item(&mut self, window: &mut Window<impl BufRead>) -> Result<(), SplitError> {
        make_room(self.batch, self.emit)?;
        let batch = &mut *self.batch;
        // The window may run a scan again, so each starts by dropping what an earlier try left.
        let (start, count) = (batch.rewritten.len(), batch.pieces.len());
        if let Some(path) = &self.plan.per_item {
            let outcome = window.scan(|scanner| {
                batch.rewritten.truncate(start);
                batch.pieces.truncate(count);
                let alone = Value::Array([Value::read(scanner, Fractions::Exact)?].into());
                Ok(path.select(&alone).and_then(|list| list.children().try_for_each(|value| batch.push_value(value))))
            })?;
            return Ok(outcome?);
        }
        let printed = window.scan(|scanner| {
            batch.rewritten.truncate(start);
            self.compactor.print(scanner, &mut batch.rewritten)
        })?;
        batch.pieces.push(match printed {
            Printed::Null => Piece::Null,
            Printed::Source(range) => {
                Piece::Source(window.offset() + range.start as u64..window.offset() + range.end as u64)
            }
            Printed::Written => Piece::Rewritten(start..batch.rewritten.len()),
        });
        Ok(())
    }
}
