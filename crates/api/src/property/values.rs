//! Values that are parsed from text alone.

use std::{
    num::{NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize},
    ops::Deref,
    path::{Path, PathBuf},
};

use millrace_regex::{Charset, Regex};

use crate::{ChoiceSpec, Problem, ValueKind};

/// A type that a property can have, directly or as the result of an expression.
pub trait Value: Clone + Send + Sync + 'static {
    const KIND: ValueKind = ValueKind::Text;
    /// Whether parsing is slow enough that an expression should remember its latest results.
    const COSTLY: bool = false;

    fn parse(text: &str) -> Result<Self, Problem>;
}

/// An enum of allowed values. Derive it.
pub trait Choice {
    const CHOICES: &'static [ChoiceSpec];

    /// The value as a flow spells it.
    fn as_str(&self) -> &'static str;
}

impl Value for String {
    fn parse(text: &str) -> Result<Self, Problem> {
        Ok(text.to_owned())
    }
}

impl Value for bool {
    const KIND: ValueKind = ValueKind::Boolean;

    fn parse(text: &str) -> Result<Self, Problem> {
        let word = text.trim().to_ascii_lowercase();
        word.parse().map_err(|_| Problem::new(format_args!("'{text}' is neither 'true' nor 'false'")))
    }
}

fn integer<T: TryFrom<i128>>(text: &str, least: i128, most: i128) -> Result<T, Problem> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
        let range =
            if most < i128::from(i32::MAX) { format!("from {least} to {most}") } else { format!("of {least} or more") };
        let range = if least > i128::from(i32::MIN) { range } else { "in range".into() };
        Problem::new(format_args!("'{text}' is not a whole number {range}"))
    })
}

macro_rules! integers {
    ($($kind:ty),* ; $($positive:ty: $plain:ty),*) => {
        $(impl Value for $kind {
            const KIND: ValueKind = ValueKind::Integer;

            fn parse(text: &str) -> Result<Self, Problem> {
                integer(text, Self::MIN as i128, Self::MAX as i128)
            }
        })*
        $(impl Value for $positive {
            const KIND: ValueKind = ValueKind::Integer;

            fn parse(text: &str) -> Result<Self, Problem> {
                integer(text, 1, <$plain>::MAX as i128).map(|number| Self::new(number).unwrap_or(Self::MIN))
            }
        })*
    };
}

integers!(u16, u32, u64, usize, i32, i64; NonZeroU16: u16, NonZeroU32: u32, NonZeroU64: u64, NonZeroUsize: usize);

/// A whole number between two bounds, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounded<const LEAST: i64, const MOST: i64>(pub i64);

impl<const LEAST: i64, const MOST: i64> Value for Bounded<LEAST, MOST> {
    const KIND: ValueKind = ValueKind::Integer;

    fn parse(text: &str) -> Result<Self, Problem> {
        integer(text, LEAST.into(), MOST.into()).map(Self)
    }
}

impl Value for Charset {
    const KIND: ValueKind = ValueKind::Charset;

    fn parse(text: &str) -> Result<Self, Problem> {
        Self::for_name(text).map_err(Problem::new)
    }
}

impl Value for Regex {
    const KIND: ValueKind = ValueKind::Regex;
    const COSTLY: bool = true;

    fn parse(text: &str) -> Result<Self, Problem> {
        Self::new(text).map_err(|error| {
            let offset = text.chars().take(error.position).map(char::len_utf8).sum();
            Problem { offset: Some(offset), ..Problem::new(error) }
        })
    }
}

impl Value for PathBuf {
    const KIND: ValueKind = ValueKind::Path;

    fn parse(text: &str) -> Result<Self, Problem> {
        if text.is_empty() { Err(Problem::new("the path is empty")) } else { Ok(text.into()) }
    }
}

macro_rules! existing_path {
    ($(#[$doc:meta])* $name:ident, $test:ident, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(PathBuf);

        impl Value for $name {
            const KIND: ValueKind = ValueKind::Path;

            fn parse(text: &str) -> Result<Self, Problem> {
                match std::fs::metadata(text) {
                    Ok(metadata) if metadata.$test() => Ok(Self(text.into())),
                    Ok(_) => Err(Problem::new(format_args!("'{text}' is not a {}", $noun))),
                    Err(error) => Err(Problem::new(format_args!("the {} '{text}' cannot be used: {error}", $noun))),
                }
            }
        }

        impl Deref for $name {
            type Target = Path;

            fn deref(&self) -> &Path {
                &self.0
            }
        }
    };
}

existing_path!(
    /// A folder that existed when it was parsed.
    Directory,
    is_dir,
    "folder"
);
existing_path!(
    /// A file that existed when it was parsed.
    ExistingFile,
    is_file,
    "file"
);
