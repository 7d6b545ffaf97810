//! Functions on delimited text, and `count` and `join` as they apply to a single value.

use compact_str::{CompactString, CompactStringExt};
use indexmap::IndexSet;

use super::{Function, Input};
use crate::{
    EvaluationError,
    call::{Call, Required},
    error::Result,
    multi::counts,
    text::Text,
    value::{Outcome, Type, Value},
};

const DELIMITER: &[Input] = &[Input::Text];
const FIELD_ARGUMENTS: &[Input] = &[Input::Number, Input::Text, Input::Text, Input::Text, Input::Boolean];

pub(super) const FUNCTIONS: &[Function] = &[
    Function::on_text_or_empty("getDelimitedField", FIELD_ARGUMENTS, delimited_field).optional(4),
    Function::on_text_or_empty("unique", DELIMITER, |text, call| {
        rearrange(text, call, |items| *items = items.drain(..).collect::<IndexSet<_>>().into_iter().collect())
    })
    .unreserved(),
    Function::on_text_or_empty("compactDelimitedList", DELIMITER, |text, call| {
        rearrange(text, call, |items| items.retain(|item| !item.is_empty()))
    })
    .unreserved(),
    Function::on_text_or_empty("trimDelimitedList", DELIMITER, |text, call| {
        rearrange(text, call, |items| {
            items.truncate(items.iter().rposition(|item| !item.is_empty()).map_or(0, |last| last + 1));
            items.drain(..items.iter().take_while(|item| item.is_empty()).count());
        })
    })
    .unreserved(),
    Function::new("count", Input::Any, &[], Type::Number, |subject, _| Ok(Value::Whole(counts(&subject).into()))),
    Function::on_text_or_empty("join", DELIMITER, |text, _| Ok(text.into())),
];

fn rearrange<'a>(text: Text<'a>, call: Call<'a, '_>, change: impl Fn(&mut Vec<&str>)) -> Outcome<'a> {
    let Some(delimiter) = call.text(0)?.filter(|delimiter| !delimiter.is_empty()) else { return Ok(text.into()) };
    let mut items = text.split(&*delimiter).collect();
    change(&mut items);
    Value::built(items.join_compact(&*delimiter))
}

fn character(call: Call<'_, '_>, index: usize, default: char, what: &str) -> Result<char> {
    if !call.has(index) {
        return Ok(default);
    }
    let character = call.text(index)?.and_then(|text| text.parse().ok());
    character.ok_or_else(|| EvaluationError::new(format_args!("the {what} must be one character")))
}

fn delimited_field<'a>(text: Text<'a>, call: Call<'a, '_>) -> Outcome<'a> {
    if text.is_empty() {
        return Ok(Value::EMPTY);
    }
    let wanted = call.whole(0).required("the number of the field")?;
    if wanted < 1 {
        return Ok(Value::EMPTY);
    }
    let delimiter = character(call, 1, ',', "delimiter")?;
    let quote = character(call, 2, '"', "quote")?;
    let escape = character(call, 3, '\\', "escape")?;
    let strip = call.value(4)?.boolean() == Some(true);
    if delimiter == quote || delimiter == escape || quote == escape {
        return Err(EvaluationError::new("the delimiter, the quote and the escape must all differ"));
    }
    let (mut number, mut quoted, mut escaped) = (1, false, false);
    let mut field = CompactString::default();
    for c in text.chars() {
        let is_quote = c == quote && !escaped;
        quoted ^= is_quote;
        if c == delimiter && !escaped && !quoted {
            number += 1;
        } else if number == wanted && !(strip && (is_quote || c == escape)) {
            field.push(c);
        }
        if number > wanted {
            break;
        }
        escaped = c == escape && !escaped;
    }
    Value::built(field)
}
