//! Names and chat lines: text from other people that is safe to show anywhere.

use std::{fmt, str::FromStr};

use caseless::Caseless;
use serde::{Deserialize, Serialize};

use crate::unicode::NormalForm::{Nfc, Nfd, Nfkc, Nfkd};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("it is empty")]
    Empty,
    #[error("it is longer than {0} characters")]
    TooLong(usize),
    #[error("it holds a control or direction-override character")]
    Control,
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// White space, and whatever else leaves no mark.
pub fn is_invisible(c: char) -> bool {
    let is_blank_letter = matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}');
    let is_mark = matches!(c, '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}');
    let is_selector = matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}');
    c.is_whitespace() || is_blank_letter || is_mark || is_selector
}

fn check(text: &str, limit: usize) -> Result<(), TextError> {
    if text.chars().all(is_invisible) {
        Err(TextError::Empty)
    } else if text.chars().count() > limit {
        Err(TextError::TooLong(limit))
    } else if text.chars().any(is_control) {
        Err(TextError::Control)
    } else {
        Ok(())
    }
}

/// Defines text that is checked when it is decoded, and tidied first when it is typed.
macro_rules! checked_text {
    ($(#[$meta:meta])* $name:ident, $limit:literal, $tidy:expr) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            pub const LIMIT: usize = $limit;

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = TextError;

            fn try_from(text: String) -> Result<Self, TextError> {
                check(&text, Self::LIMIT).map(|()| Self(text))
            }
        }

        impl FromStr for $name {
            type Err = TextError;

            fn from_str(text: &str) -> Result<Self, TextError> {
                let tidy: fn(&str) -> String = $tidy;
                Self::try_from(Nfc.of(tidy(text).trim()))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

checked_text!(
    /// A player's name, in any script.
    Name, 24, str::to_owned
);

checked_text!(
    /// One line of chat. Line breaks and other control characters in typed text become spaces.
    ChatText, 500, |text| text.replace(is_control, " ")
);

/// What two names share if they differ only in case, Unicode form, spacing or invisible characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FoldedName(String);

impl FoldedName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Name {
    /// Unicode's compatibility caseless form (definition D146 of the standard).
    pub fn folded(&self) -> FoldedName {
        let fold = |text: &str| Nfkd.of(&text.chars().default_case_fold().collect::<String>());
        let folded = fold(&fold(&Nfd.of(&self.0)));
        let visible: String = folded.chars().filter(|c| c.is_whitespace() || !is_invisible(*c)).collect();
        FoldedName(visible.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Trimmed and in one Unicode form, so that it is the same from every keyboard. It is never printed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Password(String);

impl Password {
    pub const LIMIT: usize = 128;

    /// For an account.
    pub const SHORTEST: usize = 8;

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Password {
    type Error = TextError;

    fn try_from(text: String) -> Result<Self, TextError> {
        check(&text, Self::LIMIT).map(|()| Self(text))
    }
}

impl FromStr for Password {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::try_from(Nfkc.of(text.trim_matches(is_invisible)))
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{decode, encode};

    #[test]
    fn names_are_trimmed_composed_and_bounded() {
        assert_eq!(" Ju\u{308}rgen\r\n".parse::<Name>().unwrap().as_str(), "Jürgen");
        assert!("五".repeat(24).parse::<Name>().is_ok());
        assert_eq!("五".repeat(25).parse::<Name>(), Err(TextError::TooLong(24)));
        assert_eq!(" \u{200b}".parse::<Name>(), Err(TextError::Empty));
        assert_eq!("a\u{202e}b".parse::<Name>(), Err(TextError::Control));
    }

    #[test]
    fn names_that_look_alike_fold_alike() {
        let folded = |text: &str| Name::try_from(text.to_owned()).unwrap().folded();
        for other in ["JÜRGEN STRASSE", "ju\u{308}rgen  straße", "Ｊürgen\u{a0}Stra\u{200b}ße ", "Jür\u{ad}gen Straße"]
        {
            assert_eq!(folded(other), folded("Jürgen Straße"), "{other}");
        }
        assert_ne!(folded("Jurgen"), folded("Jürgen"));
    }

    #[test]
    fn no_escape_sequence_gets_through() {
        assert_eq!("hi\x1b[2J\nthere".parse::<ChatText>().unwrap().as_str(), "hi [2J there");
        assert_eq!(decode::<ChatText>(&encode(&"hi\x1b[2J")), None);
        assert_eq!(decode::<Name>(&encode(&"")), None);
    }
}
