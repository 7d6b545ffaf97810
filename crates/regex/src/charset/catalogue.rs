//! The known character sets.
//!
//! Each line of `charsets.tsv` has a name and its aliases, a tab, and then an encoding's name or, for a single-byte
//! set, the code points of bytes 0 to 255 as hexadecimal numbers and ranges, with `-` for an unused byte. The web's
//! tables in `encoding_rs` will not do for those: they read ISO-8859-1 and US-ASCII as windows-1252, and lack EBCDIC.

use std::collections::HashMap;
use std::sync::LazyLock;

use encoding_rs::Encoding;

pub(super) static UTF_8: Definition = Definition { name: "UTF-8", codec: Codec::Utf8 };

pub(super) struct Definition {
    pub name: &'static str,
    pub codec: Codec,
}

pub(super) enum Codec {
    Utf8,
    /// If `marked`, a byte-order mark is written, and one that is read overrides `order`.
    Utf16 {
        order: Order,
        marked: bool,
    },
    /// Without an order, a byte-order mark decides, or else it is big-endian.
    Utf32(Option<Order>),
    SingleByte(Table),
    MultiByte(&'static Encoding),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Big,
    Little,
}

pub(super) struct Table {
    /// Indexed by byte.
    pub characters: Vec<Option<char>>,
    /// Indexed by code point.
    pub bytes: Vec<Option<u8>>,
    pub extends_ascii: bool,
}

type Entry = LazyLock<Option<Definition>, Box<dyn FnOnce() -> Option<Definition> + Send>>;

pub(super) fn find(name: &str) -> Option<&'static Definition> {
    static BY_NAME: LazyLock<HashMap<String, &'static Entry>> = LazyLock::new(|| {
        let lines = include_str!("charsets.tsv").lines().filter_map(|line| line.split_once('\t'));
        lines
            .flat_map(|(names, codec)| {
                let define = move || Some(Definition { name: names.split(' ').next()?, codec: Codec::parse(codec)? });
                let entry: &Entry = Box::leak(Box::new(Entry::new(Box::new(define))));
                names.split(' ').map(move |name| (name.to_ascii_lowercase(), entry))
            })
            .collect()
    });
    if name == UTF_8.name { Some(&UTF_8) } else { BY_NAME.get(&name.to_ascii_lowercase())?.as_ref() }
}

impl Codec {
    fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "UTF-8" => Self::Utf8,
            "UTF-16" => Self::Utf16 { order: Order::Big, marked: true },
            "UTF-16BE" => Self::Utf16 { order: Order::Big, marked: false },
            "UTF-16LE" => Self::Utf16 { order: Order::Little, marked: false },
            "UTF-16LE-BOM" => Self::Utf16 { order: Order::Little, marked: true },
            "UTF-32" => Self::Utf32(None),
            "UTF-32BE" => Self::Utf32(Some(Order::Big)),
            "UTF-32LE" => Self::Utf32(Some(Order::Little)),
            _ if text.starts_with('0') => Self::SingleByte(Table::parse(text)?),
            _ => Self::MultiByte(Encoding::for_label(text.as_bytes())?),
        })
    }
}

impl Table {
    fn parse(text: &str) -> Option<Self> {
        let character = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
        let mut characters = Vec::new();
        for run in text.split(' ') {
            match run.split_once('-').unwrap_or((run, run)) {
                ("", "") => characters.push(None),
                (first, last) => characters.extend((character(first)?..=character(last)?).map(Some)),
            }
        }
        let mut bytes = vec![None; *characters.iter().flatten().max()? as usize + 1];
        for (byte, character) in (0..=u8::MAX).zip(&characters) {
            if let Some(character) = character {
                bytes[*character as usize].get_or_insert(byte);
            }
        }
        let extends_ascii = characters.iter().copied().take(128).eq(('\0'..='\x7F').map(Some));
        (characters.len() == 256).then_some(Self { characters, bytes, extends_ascii })
    }
}
