//! Declares a setting once, for both reading and writing.

use std::borrow::Cow;

use millrace_flow::Keyword;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{ObjectBuilder, RefOr, Schema, Type},
};

/// From lines of `json_name: Type = model.field`, makes a struct that shows the settings and one that changes them.
macro_rules! settings {
    ($shown:ident, $change:ident for $model:ty { $($(#[$meta:meta])* $name:ident: $type:ty = $($field:ident).+,)+ }) => {
        #[derive(serde::Serialize, utoipa::ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $shown {
            $($(#[$meta])* $name: $type,)+
        }

        impl From<&$model> for $shown {
            fn from(model: &$model) -> Self {
                Self { $($name: Clone::clone(&model.$($field).+).into(),)+ }
            }
        }

        #[derive(Default, serde::Deserialize, utoipa::ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $change {
            $(
                $(#[$meta])*
                #[serde(default, deserialize_with = "super::lenient::deserialize")]
                pub $name: Option<$type>,
            )+
        }

        impl $change {
            pub fn apply(self, model: &mut $model) {
                $(if let Some(value) = self.$name {
                    model.$($field).+ = value.into();
                })+
            }
        }
    };
}
pub(super) use settings;

/// One of the flow's enums, spelled as NiFi spells it.
#[derive(Clone, Copy)]
pub struct Word<K>(K);

/// Names the [`Word`] of each of these enums.
macro_rules! words {
    ($($name:ident),+) => {$(
        pub type $name = super::settings::Word<millrace_flow::$name>;

        impl From<$name> for millrace_flow::$name {
            fn from(word: $name) -> Self {
                word.keyword()
            }
        }
    )+};
}
pub(super) use words;

impl<K: Keyword> Word<K> {
    pub fn keyword(self) -> K {
        self.0
    }

    fn all() -> Vec<&'static str> {
        K::WORDS.iter().map(|words| words.1).collect()
    }
}

impl<K: Keyword> From<K> for Word<K> {
    fn from(keyword: K) -> Self {
        Self(keyword)
    }
}

impl<K: Keyword> Serialize for Word<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.nifi_word())
    }
}

impl<'de, K: Keyword> Deserialize<'de> for Word<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        let unknown = || D::Error::custom(format_args!("'{word}' is not one of {}", Self::all().join(", ")));
        K::from_word(&word).map(Self).ok_or_else(unknown)
    }
}

impl<K: Keyword> PartialSchema for Word<K> {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(Self::all())).into()
    }
}

impl<K: Keyword> ToSchema for Word<K> {
    fn name() -> Cow<'static, str> {
        std::any::type_name::<K>().rsplit("::").next().unwrap_or_default().into()
    }
}
