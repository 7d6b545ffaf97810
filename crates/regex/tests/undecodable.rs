//! Bytes that are not text are reported or carried through, never changed.

use millrace_regex::{Charset, Regex, Replacement, Undecodable, stand_in};

#[test]
fn errors_name_the_place_or_the_character() {
    assert_eq!(Charset::UTF_8.decode(b"ab\xFF").unwrap_err().to_string(), "the content is not valid UTF-8 at byte 2");
    let error = Charset::for_name("latin1").unwrap().encode("5€").unwrap_err();
    assert_eq!(error.to_string(), "ISO-8859-1 cannot represent the character '€'");
}

#[test]
fn stand_ins_restore_the_bytes() {
    let bytes = [b"a\xFF\xE2\x82", "é\u{10FF41}".as_bytes()].concat();
    let mut restored = Vec::new();
    stand_in::restore(&stand_in::from_utf8(&bytes), &mut restored);
    assert_eq!(restored, bytes);

    let ascii = Charset::for_name("US-ASCII").unwrap();
    assert_eq!(ascii.encode(&ascii.decode_with(&bytes, Undecodable::StandIn).unwrap()).unwrap(), bytes);
}

#[test]
fn a_pattern_for_the_replacement_character_finds_undecodable_bytes() {
    let text = stand_in::from_utf8(b"a\xFFb");
    assert_eq!(Regex::new(r"\uFFFD").unwrap().replace_all(&text, Replacement::new("")).unwrap(), "ab");
}

#[test]
fn every_listed_name_resolves() {
    for line in include_str!("../src/charset/charsets.tsv").lines() {
        let names: Vec<_> = line.split_once('\t').unwrap().0.split(' ').collect();
        for name in &names {
            assert_eq!(Charset::for_name(name).unwrap().name(), names[0]);
        }
    }
}
