//! Enums that files spell as one of a few fixed words.

/// An enum with a word for each variant in NiFi's files, and another in ours.
pub trait Keyword: Copy + Default + PartialEq + 'static {
    /// Each variant with NiFi's word and ours.
    const WORDS: &'static [(Self, &'static str, &'static str)];

    fn nifi_word(self) -> &'static str {
        Self::WORDS.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.2)
    }

    /// Accepts either spelling, in any case.
    fn from_word(word: &str) -> Option<Self> {
        let spelled = |known: &str| known.eq_ignore_ascii_case(word);
        Self::WORDS.iter().find(|entry| spelled(entry.1) || spelled(entry.2)).map(|entry| entry.0)
    }
}

/// Declares a [`Keyword`] enum.
macro_rules! keyword_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $nifi:literal | $ours:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::model::Keyword for $name {
            const WORDS: &'static [(Self, &'static str, &'static str)] = &[$((Self::$variant, $nifi, $ours),)+];
        }
    };
}
pub(super) use keyword_enum;
