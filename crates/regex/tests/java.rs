//! Compares results with Java's. Each line in `data/` holds model-written or generated inputs, and then the answer of
//! OpenJDK 25, or null where it threw.

use std::error::Error;

use millrace_regex::{Charset, Flags, Groups, Regex, Replacement, Undecodable};
use serde_json::{Value, json};

type Answer = Result<Value, Box<dyn Error>>;

fn compare(name: &str, answer: fn(&[Value]) -> Answer) {
    let path = format!("{}/tests/data/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let mut wrong = Vec::new();
    for line in std::fs::read_to_string(path).expect("recorded answers").lines() {
        let case: Vec<Value> = serde_json::from_str(line).expect("a JSON array");
        let ours = answer(&case);
        if case.last() != Some(ours.as_ref().unwrap_or(&Value::Null)) {
            wrong.push(format!("{line}\n  ours: {}", ours.map_or_else(|error| error.to_string(), |it| it.to_string())));
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn java_flags(bits: u64) -> Flags {
    let in_order = [
        Flags::UNIX_LINES,
        Flags::CASE_INSENSITIVE,
        Flags::COMMENTS,
        Flags::MULTILINE,
        Flags::LITERAL,
        Flags::DOTALL,
        Flags::UNICODE_CASE,
        Flags::CANON_EQ,
        Flags::UNICODE_CHARACTER_CLASS,
    ];
    (0..).zip(in_order).fold(Flags::NONE, |flags, (bit, flag)| flags.with(flag, bits >> bit & 1 == 1))
}

/// Shows each match as `‹match¦group¦group›`, and adds `✓` if the whole text matches.
fn annotate(regex: &Regex, text: &str) -> Answer {
    let mut shown = String::new();
    let matches = regex.replace_with(text, usize::MAX, &mut Groups::new(), &mut shown, |groups, shown| {
        let parts: Vec<_> = (0..=regex.group_count()).map(|group| groups.get(text, group).unwrap_or("∅")).collect();
        shown.push_str(&format!("‹{}›", parts.join("¦")));
        Ok::<_, Box<dyn Error>>(())
    })?;
    Ok(json!(format!("{}{}", if matches == 0 { text } else { &shown }, if regex.matches(text)? { "✓" } else { "" })))
}

#[test]
fn finds_what_java_finds() {
    compare("find", |case| {
        let regex = Regex::with_flags(text(&case[0]), java_flags(case[1].as_u64().unwrap()))?;
        case[2].as_array().unwrap().iter().map(|input| annotate(&regex, text(input))).collect()
    });
}

#[test]
fn splits_as_java_does() {
    compare("split", |case| {
        Ok(json!(Regex::new(text(&case[0]))?.split(text(&case[1]), case[2].as_i64().unwrap() as i32)?))
    });
}

#[test]
fn replaces_as_java_does() {
    compare("replace", |case| {
        let (regex, input, with) = (Regex::new(text(&case[0]))?, text(&case[1]), Replacement::new(text(&case[2])));
        Ok(json!([regex.replace_first(input, with)?, regex.replace_all(input, with)?]))
    });
}

#[test]
fn encodes_as_java_does() {
    compare("encode", |case| {
        let charset = Charset::for_name(text(&case[0]))?;
        Ok(json!([charset.name(), charset.encode(text(&case[1])).ok().map(hex::encode)]))
    });
}

#[test]
fn decodes_as_java_does_whole_and_byte_by_byte() {
    compare("decode", |case| Ok(json!(Charset::for_name(text(&case[0]))?.decode(&hex::decode(text(&case[1]))?)?)));
    compare("decode", |case| {
        let mut decoder = Charset::for_name(text(&case[0]))?.decoder(Undecodable::Fail);
        let mut decoded = String::new();
        for byte in hex::decode(text(&case[1]))? {
            decoder.decode(&[byte], false, &mut decoded)?;
        }
        decoder.decode(&[], true, &mut decoded)?;
        Ok(json!(decoded))
    });
}

#[test]
fn quoting_makes_any_text_literal() {
    let awkward = r"a.\E[$1\";
    let regex = Regex::new(&Regex::quote(awkward)).unwrap();
    assert_eq!(regex.replace_all(awkward, Replacement::literal("$0")).unwrap(), "$0");
    assert_eq!(regex.replace_all(awkward, Replacement::new(&Replacement::quote(awkward))).unwrap(), awkward);
}
