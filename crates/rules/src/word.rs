//! Choices that are written and read as single words.

use std::fmt;

/// A word that names none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word:?} is not one of: {choices}")]
pub struct UnknownWord {
    word: String,
    choices: String,
}

impl UnknownWord {
    /// Finds the choice that is displayed as `word`, ignoring case, spaces and dashes.
    pub fn find<T: Copy + fmt::Display>(word: &str, choices: &[T]) -> Result<T, Self> {
        let plain = |text: &str| text.to_lowercase().replace(|c: char| c.is_whitespace() || "-_".contains(c), "");
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        match names.iter().position(|name| plain(name) == plain(word)) {
            Some(index) => Ok(choices[index]),
            None => Err(Self { word: word.to_owned(), choices: names.join(", ") }),
        }
    }
}

/// Defines an enum whose variants are written and read as single words.
macro_rules! word_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $word,)*
                })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownWord;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::UnknownWord::find(word, Self::ALL)
            }
        }
    };
}
pub(crate) use word_enum;
