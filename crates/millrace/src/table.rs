//! Columns of text.

use std::fmt;

pub use millrace_api::words::{counted, grouped};
use unicode_width::UnicodeWidthStr;

use crate::terminal::one_line;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

pub struct Table<const N: usize> {
    alignments: [Align; N],
    /// The headings come first.
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    pub fn new(columns: [(&str, Align); N]) -> Self {
        Self { alignments: columns.map(|column| column.1), rows: vec![columns.map(|column| column.0.into())] }
    }

    pub fn row(&mut self, cells: [&dyn fmt::Display; N]) {
        self.rows.push(cells.map(|cell| one_line(&cell.to_string()).into()));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 1
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: [_; N] = std::array::from_fn(|column| self.rows.iter().map(|row| row[column].width()).max());
        let lines = self.rows.iter().map(|row| {
            let cells = row.iter().zip(widths).zip(self.alignments).map(|((cell, width), alignment)| {
                let gap = " ".repeat(width.unwrap_or(0) - cell.width());
                if alignment == Align::Left { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
