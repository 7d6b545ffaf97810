//! What the recorded cases cannot show: limits, streaming, and agreement between the ways of reading a document.

#![allow(clippy::unwrap_used)]

use std::io::{BufReader, Cursor};

use millrace_json::{
    Edit, Extractor, JsonPath, Layout, MAX_DEPTH, Piece, Scalar, Selected, SplitError, Splitter, Text, Trailing,
    java_double, write_document, write_string,
};

const SAMPLE: &str = r#"{"a": [1, -2.50, 3e2, {"k": "é😀\n\u0041", "k": null}], "b": {"c": true, "d": "plain text"}}"#;

fn path(text: &str) -> JsonPath {
    JsonPath::compile(text).unwrap()
}

fn compact(json: &str) -> Option<String> {
    let mut out = String::new();
    write_document(&mut out, json, Layout::Compact).ok().map(|()| out)
}

/// The pieces, and the size of the largest batch.
fn split(path_text: &str, json: &[u8]) -> Result<(Vec<String>, usize), SplitError> {
    let (mut texts, mut largest) = (Vec::new(), 0);
    Splitter::new(path(path_text), usize::MAX).split(BufReader::with_capacity(1000, Cursor::new(json)), |batch| {
        largest = batch.pieces.len().max(largest);
        texts.extend(batch.pieces.iter().map(|piece| {
            let bytes = match piece {
                Piece::Null => b"null",
                Piece::Source(range) => &json[range.start as usize..range.end as usize],
                Piece::Rewritten(range) => &batch.rewritten[range.clone()],
            };
            String::from_utf8(bytes.to_vec()).unwrap()
        }));
        Ok(())
    })?;
    Ok((texts, largest))
}

fn mutate(random: &mut fastrand::Rng, text: &str, alphabet: &str) -> String {
    let (mut characters, alphabet): (Vec<_>, Vec<_>) = (text.chars().collect(), alphabet.chars().collect());
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..characters.len());
        characters.splice(at..at + random.usize(..2), random.choice(&alphabet).copied().filter(|_| random.bool()));
    }
    characters.into_iter().collect()
}

#[test]
fn damaged_documents_are_judged_as_serde_json_judges_them() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut extractor = Extractor::new(vec![path("$[0].a")], usize::MAX, Trailing::Refuse);
    for _ in 0..20_000 {
        let json = format!("[{}]", mutate(&mut random, SAMPLE, "{}[]\",:\\ \n0-.u"));
        let expected = serde_json::from_str::<&serde_json::value::RawValue>(&json).is_ok();
        assert_eq!(compact(&json).is_some(), expected, "{json}");
        assert_eq!(extractor.read(&json).is_ok(), expected, "{json}");
        let streamed = split("$[*]", format!("[{json}]").as_bytes()).ok().map(|(pieces, _)| pieces);
        if expected {
            assert_eq!(streamed, compact(&json).map(|text| vec![text]), "{json}");
        }
    }
}

#[test]
fn damaged_paths_are_refused_in_place_or_run() {
    let mut random = fastrand::Rng::with_seed(2);
    let seeds = ["$..a[?(@.k =~ /é/i && !(@ in [1,{'a':2}]))]['k','j']", r#"$.concat($.a[-2:],"é\n",$.a.index(1))"#];
    for _ in 0..20_000 {
        let seed = seeds[random.usize(..2)];
        let text = mutate(&mut random, seed, "$@.[]()'\"\\,:*?!é ");
        match JsonPath::compile(&text) {
            Ok(path) => assert!(path.read_text(SAMPLE).is_ok() && path.edit_text(SAMPLE, Edit::Delete).is_ok()),
            Err(error) => assert_eq!(text[..error.offset].chars().count(), error.position, "{text}"),
        }
    }
}

#[test]
fn every_character_is_escaped_as_json_requires_at_any_place() {
    for character in ('\0'..='\u{100}').chain(['\u{2022}', '😀']) {
        for before in 0..17 {
            let (text, mut json) = (format!("{}{character}é!#", "x".repeat(before)), String::new());
            write_string(&mut json, &text);
            assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
            assert_eq!(path("$").read_text(&json).unwrap(), text);
        }
    }
}

#[test]
fn a_fraction_is_printed_as_its_double_unless_that_loses_digits() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20_000 {
        let (whole, fraction, width) = (random.u32(..) >> random.u32(..32), random.u32(..2000), random.usize(1..6));
        let text = format!("{whole}.{fraction:0width$}");
        assert_eq!(compact(&text).unwrap(), java_double(text.parse().unwrap()).as_str());
    }
    for kept in ["0.1000000000000000000001", "9007199254740993.0", "1e-400", "1e99999999999"] {
        assert_eq!(compact(kept).unwrap(), kept);
    }
}

#[test]
fn plain_paths_give_slices_of_the_document() {
    let mut extractor = Extractor::new(vec![path("$.b.d"), path("$.a[1]")], usize::MAX, Trailing::Ignore);
    let mut extraction = extractor.read(SAMPLE).unwrap();
    let start = SAMPLE.find("plain text").unwrap();
    assert_eq!(extraction.select(0), Ok(Selected::Scalar(Text::Source(start..start + 10))));
    assert_eq!(extraction.select(1), Ok(Selected::Scalar(Text::Rewritten("-2.5".into()))));
}

#[test]
fn a_read_may_end_at_any_byte_of_an_element() {
    let items = format!("{SAMPLE} , 12345.50,true ,\"é😀\\ud83d\\ude00\",{{\"k\":1}}");
    let expected = [&compact(SAMPLE).unwrap(), "12345.5", "true", "é😀😀", "{\"k\":1}"];
    for shift in 0..items.len() + 40 {
        let json = format!("{{\"pad\":[\"{}\"], \"r\" : [{items}]}} ", "x".repeat(128 * 1024 - shift));
        assert_eq!(split("$.r", json.as_bytes()).unwrap().0, expected, "{shift}");
    }
}

#[test]
fn a_long_array_comes_in_bounded_batches() {
    let elements: Vec<_> = (0..200_000).map(|index| format!("{{\"k\": {index}}}")).collect();
    let json = format!("{{\"r\":[{}]}}", elements.join(","));
    for (path, first) in [("$.r[*].k", 0), ("$.r[?(@.k > 9)].k", 10), ("$..k", 0)] {
        let (pieces, largest) = split(path, json.as_bytes()).unwrap();
        assert!(pieces.into_iter().eq((first..200_000).map(|index| index.to_string())), "{path}");
        assert!(largest < 50_000, "{path}");
    }
    let repeated = format!("{{\"r\":[{}],\"r\":[]}}", elements.join(","));
    assert!(matches!(split("$.r", repeated.as_bytes()), Err(SplitError::RepeatedName)));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let message = |json: &[u8]| split("$", json).unwrap_err().to_string();
    let padded = |tail: &[u8]| [b"[", &*b"1,".repeat(100_000), tail].concat();
    assert_eq!(message(&padded(b"1 2]")), "invalid JSON at byte 200003: expected ',' or a closing bracket");
    assert_eq!(message(&padded(b"\"\xE9\"]")), "invalid JSON at byte 200002: the bytes are not UTF-8");
    assert_eq!(message(&padded(b"tr")), "invalid JSON at byte 200001: the text ends too soon");
    assert!(path("$").read_text("\u{FEFF}[]").unwrap_err().to_string().contains("byte-order mark"));
    let error = JsonPath::compile("$.é[x]").unwrap_err();
    assert_eq!((error.position, error.offset), (4, 5));
}

#[test]
fn nesting_is_bounded() {
    let nested = |depth| format!("{}1{}", "{\"a\":".repeat(depth), "}".repeat(depth));
    let (deepest, too_deep) = (nested(MAX_DEPTH), nested(MAX_DEPTH + 1));
    assert_eq!(path("$").read_text(&deepest).unwrap(), deepest);
    assert_eq!(path("$..[?(@.a == 1)].a").read_text(&deepest).unwrap(), "1");
    assert_eq!(path("$[?(@ == $)].concat($)").read_text(&deepest).unwrap().len(), 4 * MAX_DEPTH + 1);
    assert_eq!(path("$..b").edit_text(&deepest, Edit::Put { key: "k", value: Scalar::Null }).unwrap(), "");
    assert_eq!(path("$..a").edit_text(&deepest, Edit::Delete).unwrap(), "{}");
    assert_eq!(split("$.*", deepest.as_bytes()).unwrap().0, [nested(MAX_DEPTH - 1)]);
    assert!(matches!(split("$.b", deepest.as_bytes()), Err(SplitError::Select(_))));
    assert!(path("$").read_text(&too_deep).is_err() && split("$.*", too_deep.as_bytes()).is_err());
    for unit in [".a", "[?(@", ".sum($"] {
        assert!(JsonPath::compile(&format!("${}", unit.repeat(10_000))).is_err(), "{unit}");
    }
    for unit in ["(", "!", "["] {
        assert!(JsonPath::compile(&format!("$[?({}", unit.repeat(10_000))).is_err(), "{unit}");
    }
}

#[test]
fn edits_suit_the_place_that_was_selected() {
    let json = r#"{"m":[[1],[2]],"z":null,"n":0.12345678901234567890}"#;
    let (one, put) = (Scalar::Whole(1), Edit::Put { key: "k\"", value: Scalar::Decimal(1e7) });
    for (text, edit, before, after) in [
        (
            "$['z','new']",
            Edit::Set(one),
            r#"null,"n":0.12345678901234567890"#,
            r#"1,"n":0.12345678901234567890,"new":1"#,
        ),
        ("$['z','new']", Edit::Delete, r#""z":null,"#, ""),
        ("$.m[?(@[0] > 1)]", Edit::Delete, ",[2]", ""),
        ("$.z", Edit::Add(one), "null", "null"),
        ("$[?(@.m)]", put, "890}", r#"890,"k\"":1.0E7}"#),
        ("$.m[-1]", Edit::Delete, json, ""),
        ("$.m[0]", Edit::Add(one), json, ""),
    ] {
        assert_eq!(path(text).edit_text(json, edit).unwrap(), json.replace(before, after), "{text}");
    }
    assert!(path("$.a").edit_text("{} {}", Edit::Delete).is_err());
}
