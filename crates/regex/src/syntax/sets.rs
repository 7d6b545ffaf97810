//! Sets of characters, and what Java's names for them mean. Definitions are in the syntax of `regex_syntax`.

use regex_syntax::hir::{Class, ClassUnicodeRange, HirKind};

use super::CharSet;
use crate::{Flags, stand_in};

const CASED: &str = r"\p{Lowercase}\p{Uppercase}\p{Lt}";
const IGNORABLE: &str = r"\x00-\x08\x0E-\x1B\x7F-\x9F\p{Cf}";

pub(super) fn of(characters: impl IntoIterator<Item = char>) -> CharSet {
    CharSet::new(characters.into_iter().map(|character| ClassUnicodeRange::new(character, character)))
}

/// The characters from `first` to `last`. Surrogates are left out, as no text holds them.
pub(super) fn range(first: u32, last: u32) -> CharSet {
    let (first, last) = (char::from_u32(first).unwrap_or('\u{E000}'), char::from_u32(last).unwrap_or('\u{D7FF}'));
    CharSet::new((first <= last).then(|| ClassUnicodeRange::new(first, last)))
}

pub(crate) fn negated(set: CharSet) -> CharSet {
    // `negate` invents a range between two that meet across the surrogates.
    let mut others = range(0, char::MAX.into());
    others.difference(&set);
    others
}

pub(crate) fn contains(set: &CharSet, character: char) -> bool {
    let after = set.ranges().partition_point(|range| range.start() <= character);
    set.ranges()[..after].last().is_some_and(|range| character <= range.end())
}

pub(crate) fn line_endings(unix: bool) -> CharSet {
    if unix { of(['\n']) } else { of(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) }
}

pub(crate) fn unicode_word() -> CharSet {
    shorthand('w', true).unwrap_or_else(CharSet::empty)
}

/// Adds what else matches where a pattern spells out `set`: other cases, if `flags` say so, and undecodable bytes.
pub(super) fn with_equivalents(mut set: CharSet, flags: Flags) -> CharSet {
    if contains(&set, char::REPLACEMENT_CHARACTER) {
        set.union(&range(stand_in::FIRST, char::MAX.into()));
    }
    if !flags.contains(Flags::CASE_INSENSITIVE) {
        return set;
    }
    if flags.contains(Flags::UNICODE_CASE) {
        // Java's round trip through upper case joins the Turkish pair to these, which Unicode's folding does not.
        let eyes = ['i', 'I', 'İ', 'ı'];
        if eyes.iter().any(|&eye| contains(&set, eye)) {
            set.union(&of(eyes));
        }
        set.case_fold_simple();
    } else {
        let letters = ('A'..='Z').chain('a'..='z').filter(|&letter| contains(&set, letter));
        set.union(&of(letters.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()])));
    }
    set
}

/// The set for `\d` and its kin.
pub(super) fn shorthand(letter: char, unicode: bool) -> Option<CharSet> {
    defined(match (letter, unicode) {
        ('d', false) => "0-9",
        ('s', false) => r"\t-\r ",
        ('w', false) => "0-9A-Za-z_",
        ('d', true) => r"\d",
        ('s', true) => r"\s",
        ('w', true) => r"\w",
        ('h', _) => r"\t\u180E\p{Zs}",
        ('v', _) => r"\n-\r\x85\u2028\u2029",
        _ => return None,
    })
}

/// The set for `\p{name}`.
pub(super) fn property(name: &str, flags: Flags) -> Option<CharSet> {
    let ignore_case = flags.contains(Flags::CASE_INSENSITIVE);
    if let Some((key, value)) = name.split_once('=') {
        return match key.to_ascii_lowercase().as_str() {
            "sc" | "script" => script(value),
            "blk" | "block" => block(value),
            "gc" | "general_category" => category(value, ignore_case),
            _ => None,
        };
    }
    if let Some(name) = name.strip_prefix("In") {
        return block(name);
    }
    if let Some(name) = name.strip_prefix("Is") {
        let binary = binary_property(name, ignore_case).or_else(|| unicode_posix(name, ignore_case));
        return binary.or_else(|| category(name, ignore_case)).or_else(|| script(name));
    }
    let widened = flags.contains(Flags::UNICODE_CHARACTER_CLASS).then(|| unicode_posix(name, ignore_case));
    widened.flatten().or_else(|| category(name, ignore_case))
}

/// General categories, POSIX classes over ASCII, and the tests of `java.lang.Character`.
fn category(name: &str, ignore_case: bool) -> Option<CharSet> {
    defined(match name {
        "Lu" | "Ll" | "Lt" if ignore_case => r"\p{LC}",
        "Lower" | "Upper" if ignore_case => "[:alpha:]",
        "javaLowerCase" | "javaUpperCase" | "javaTitleCase" if ignore_case => CASED,
        "ASCII" | "Alnum" | "Alpha" | "Blank" | "Cntrl" | "Digit" | "Graph" | "Lower" | "Print" | "Punct" | "Space"
        | "Upper" | "XDigit" => return defined(&format!("[:{}:]", name.to_ascii_lowercase())),
        "Cs" => return Some(CharSet::empty()),
        "all" => r"\p{Any}",
        "L1" => r"\x00-\xFF",
        "LC" => r"\p{LC}",
        "LD" | "javaLetterOrDigit" => r"\p{L}\p{Nd}",
        "javaAlphabetic" => r"\p{Alphabetic}",
        "javaDefined" => r"\p{Assigned}",
        "javaDigit" => r"\p{Nd}",
        "javaISOControl" => r"\p{Cc}",
        "javaIdentifierIgnorable" => IGNORABLE,
        "javaIdeographic" => r"\p{Ideographic}",
        "javaJavaIdentifierPart" => {
            return defined(&format!(r"\p{{L}}\p{{Nl}}\p{{Sc}}\p{{Pc}}\d\p{{Mc}}\p{{Mn}}{IGNORABLE}"));
        }
        "javaJavaIdentifierStart" => r"\p{L}\p{Nl}\p{Sc}\p{Pc}",
        "javaLetter" => r"\p{L}",
        "javaLowerCase" => r"\p{Lowercase}",
        "javaMirrored" => r"\p{Bidi_Mirrored}",
        "javaSpaceChar" => r"\p{Z}",
        "javaTitleCase" => r"\p{Lt}",
        "javaUnicodeIdentifierPart" => return defined(&format!(r"\p{{ID_Continue}}\u2E2F{IGNORABLE}")),
        "javaUnicodeIdentifierStart" => r"\p{ID_Start}\u2E2F",
        "javaUpperCase" => r"\p{Uppercase}",
        "javaWhitespace" => r"\t-\r\x1C-\x1F\p{Z}--[\xA0\u2007\u202F]",
        _ if matches!(name.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'a'..=b'z']) => return lookup("gc=", name),
        _ => return None,
    })
}

fn unicode_posix(name: &str, ignore_case: bool) -> Option<CharSet> {
    defined(match name.to_ascii_lowercase().as_str() {
        "lower" | "upper" if ignore_case => CASED,
        "alnum" => r"\p{Alphabetic}\d",
        "alpha" => r"\p{Alphabetic}",
        "blank" => r"\t\p{Zs}",
        "cntrl" => r"\p{Cc}",
        "digit" => r"\d",
        "graph" => r"^\p{Z}\p{Cc}\p{Cn}",
        "lower" => r"\p{Lowercase}",
        "print" => r"^\p{Zl}\p{Zp}\p{Cc}\p{Cn}",
        "punct" => r"\p{P}",
        "space" => r"\s",
        "upper" => r"\p{Uppercase}",
        "xdigit" => r"\d\p{Hex_Digit}",
        _ => return None,
    })
}

fn binary_property(name: &str, ignore_case: bool) -> Option<CharSet> {
    match name.to_ascii_lowercase().replace('_', "").as_str() {
        "lowercase" | "uppercase" | "titlecase" if ignore_case => defined(CASED),
        "hexdigit" => unicode_posix("xdigit", false),
        "titlecase" => defined(r"\p{Lt}"),
        "word" => shorthand('w', true),
        "alphabetic"
        | "assigned"
        | "control"
        | "emoji"
        | "emojicomponent"
        | "emojimodifier"
        | "emojimodifierbase"
        | "emojipresentation"
        | "extendedpictographic"
        | "ideographic"
        | "joincontrol"
        | "letter"
        | "lowercase"
        | "noncharactercodepoint"
        | "punctuation"
        | "uppercase"
        | "whitespace" => lookup("", name),
        _ => None,
    }
}

fn script(name: &str) -> Option<CharSet> {
    lookup("sc=", name)
}

fn block(name: &str) -> Option<CharSet> {
    let simplified = |name: &str| name.to_ascii_lowercase().replace([' ', '_', '-'], "");
    let name = simplified(name);
    // Java still knows three blocks by their former names.
    let name = match name.as_str() {
        "greek" => "greekandcoptic",
        "cyrillicsupplementary" => "cyrillicsupplement",
        "combiningmarksforsymbols" => "combiningdiacriticalmarksforsymbols",
        name => name,
    };
    let mut code = 0;
    while code <= char::MAX.into() {
        match char::from_u32(code).and_then(unicode_blocks::find_unicode_block) {
            Some(block) if simplified(block.name()) == name => return Some(range(block.start(), block.end())),
            Some(block) => code = block.end() + 1,
            None => code += 16,
        }
    }
    matches!(name, "highsurrogates" | "highprivateusesurrogates" | "lowsurrogates").then(CharSet::empty)
}

fn lookup(key: &str, name: &str) -> Option<CharSet> {
    let is_name = name.chars().all(|character| character.is_ascii_alphabetic() || character == '_');
    is_name.then(|| defined(&format!(r"\p{{{key}{name}}}")))?
}

fn defined(members: &str) -> Option<CharSet> {
    match regex_syntax::parse(&format!("[{members}]")).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(set)) => Some(set),
        HirKind::Literal(only) => Some(of(str::from_utf8(&only.0).ok()?.chars())),
        _ => None,
    }
}
