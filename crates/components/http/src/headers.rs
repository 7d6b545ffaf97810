//! Reading the values of headers.

use std::borrow::Cow;

use hyper::header::{AsHeaderName, HeaderMap};

/// UTF-8 where it is that, and otherwise ISO 8859-1, which loses no byte.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
}

/// The first value.
pub fn get(headers: &HeaderMap, name: impl AsHeaderName) -> Option<Cow<'_, str>> {
    headers.get(name).map(|value| text(value.as_bytes()))
}

/// Whether the first value is this word, in either case.
pub fn is(headers: &HeaderMap, name: impl AsHeaderName, word: &str) -> bool {
    headers.get(name).is_some_and(|value| value.as_bytes().eq_ignore_ascii_case(word.as_bytes()))
}

/// Splits at each `separator` that is not inside quotes.
pub fn items(value: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut quoted, mut escaped) = (false, false);
    let items = value.split(move |character| {
        quoted ^= character == '"' && !escaped;
        escaped = quoted && character == '\\' && !escaped;
        character == separator && !quoted
    });
    items.map(str::trim)
}

/// The value of `name=value` or `name="value"` among the items.
pub fn parameter<'a>(items: impl IntoIterator<Item = &'a str>, name: &str) -> Option<String> {
    let mut pairs = items.into_iter().filter_map(|item| item.split_once('='));
    let value = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?.1.trim();
    // Other backslashes stay, since browsers send Windows paths unescaped.
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Some(unquoted.map_or_else(|| value.to_owned(), |inner| inner.replace("\\\"", "\"")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_separator_inside_quotes_is_text() {
        let value = r#"form-data; NAME="a;b=\"c\""; filename=C:\x.txt"#;
        assert_eq!(parameter(items(value, ';'), "name").as_deref(), Some(r#"a;b="c""#));
        assert_eq!(parameter(items(value, ';'), "filename").as_deref(), Some(r"C:\x.txt"));
        assert_eq!(parameter(items(value, ';'), "b"), None);
    }
}
