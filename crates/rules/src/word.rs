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
