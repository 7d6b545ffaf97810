//! The small steps of reading a date, shared by both dialects.

use super::field::{Field, Style};

/// The text that is still to be read. A step that gives `None` or `false` consumes nothing.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub ignore_case: bool,
}

impl Cursor<'_> {
    pub fn starts_with(&self, prefix: &str) -> bool {
        self.rest.get(..prefix.len()).is_some_and(|start| match self.ignore_case {
            true => start.eq_ignore_ascii_case(prefix),
            false => start == prefix,
        })
    }

    pub fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.starts_with(prefix);
        if found {
            self.skip(prefix.len());
        }
        found
    }

    /// 1 for a plus, -1 for a minus.
    pub fn sign(&mut self) -> Option<i64> {
        let sign = match self.rest.as_bytes().first()? {
            b'+' => 1,
            b'-' => -1,
            _ => return None,
        };
        self.skip(1);
        Some(sign)
    }

    /// How many digits come next, up to `limit`.
    pub fn count_digits(&self, limit: usize) -> usize {
        self.rest.bytes().take(limit).take_while(u8::is_ascii_digit).count()
    }

    /// The value of the next `min` to `max` digits.
    pub fn digits(&mut self, min: usize, max: usize) -> Option<i64> {
        let count = Some(self.count_digits(max)).filter(|count| *count >= min)?;
        let mut digits = self.rest.bytes().take(count).map(|digit| i64::from(digit - b'0'));
        let value = digits.try_fold(0_i64, |value, digit| value.checked_mul(10)?.checked_add(digit))?;
        self.skip(count);
        Some(value)
    }

    /// The minutes or seconds of an offset, after `separator`.
    pub fn sixtieths(&mut self, separator: &str) -> Option<i64> {
        let mut ahead = *self;
        let value = ahead.eat(separator).then(|| ahead.digits(2, 2))?.filter(|value| *value < 60)?;
        *self = ahead;
        Some(value)
    }

    /// The value of `field` whose name comes next, trying the styles in order.
    pub fn name(&mut self, field: Field, styles: &[Style]) -> Option<i64> {
        // Where narrow names are the same, Java takes the last.
        let index = styles.iter().find_map(|style| field.names(*style).iter().rposition(|name| self.eat(name)))?;
        Some(field.range().start() + index as i64)
    }
}

/// Why reading stopped, for a text of which `rest` was left.
pub(super) fn unexpected(text: &str, rest: &str) -> String {
    match rest.chars().next() {
        Some(c) => format!("{c:?} at character {} does not fit", text[..text.len() - rest.len()].chars().count() + 1),
        None => "it ends too soon".into(),
    }
}
