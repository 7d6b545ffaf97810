//! Bad patterns and hard texts end in an answer or a clear error.

use millrace_regex::{MatchError, Regex};

fn find(pattern: &str, text: &str) -> Result<Option<std::ops::Range<usize>>, MatchError> {
    Regex::new(pattern).expect("a valid pattern").find(text)
}

#[test]
fn errors_point_at_the_character() {
    for (pattern, position) in [("é(a", 1), ("ab)", 2), ("a[b", 1), ("a**", 2), (r"ab\y", 2), ("[z-a]", 2), ("${a}", 1)]
    {
        assert_eq!(Regex::new(pattern).unwrap_err().position, position, "{pattern}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    for opener in ["(", "["] {
        assert!(Regex::new(&opener.repeat(100_000)).unwrap_err().reason.contains("nest"));
    }
    assert_eq!(find(&format!("{}a{}", "(b|".repeat(100), ")".repeat(100)), "a"), Ok(Some(0..1)));
}

#[test]
fn catastrophic_patterns_are_answered_where_an_automaton_can_tell() {
    let text = "a".repeat(5_000) + "! aab";
    assert_eq!(find("^(a+)+$", &text), Ok(None));
    assert_eq!(find("(a|aa)+b", &text), Ok(Some(5_002..5_005)));
    assert_eq!(find(r"(.*)(.*)(.*)\d", &text), Ok(None));
}

#[test]
fn catastrophic_patterns_otherwise_end_in_an_error() {
    assert_eq!(find(r"^(a|aa)+(?<!a)", &"a".repeat(100)), Err(MatchError::TooManySteps));
}

#[test]
fn a_match_is_found_at_any_distance() {
    for pattern in [r"(?:b|c)+$", r"(?m)b+$", r"\bb+(?=\r)", r"(b)\1+"] {
        let regex = Regex::new(pattern).unwrap();
        for distance in (500..530).chain([100_000]) {
            let text = format!("{} bbb\r\n", "é".repeat(distance / 2) + &" ".repeat(distance % 2));
            assert_eq!(regex.find(&text), Ok(Some(distance + 1..distance + 4)), "{pattern}");
        }
    }
}

#[test]
fn long_texts_do_not_exhaust_the_stack() {
    let text = format!("\"{}\"", "ab\\\"".repeat(500_000));
    assert_eq!(find(r#""((?:[^"\\]|\\.)*)""#, &text), Ok(Some(0..text.len())));
    assert_eq!(find("(?<=^x *)y", &format!("x{}y", " ".repeat(5_000))), Ok(Some(5_001..5_002)));
}

#[test]
fn counts_may_be_large() {
    let text = "a".repeat(150_000);
    assert_eq!(find("a{70000}", &text), Ok(Some(0..70_000)));
    assert_eq!(find("a{1,140000}", &text), Ok(Some(0..140_000)));
    assert_eq!(find("^a{1,200000}?$", &text), Ok(Some(0..150_000)));
}
