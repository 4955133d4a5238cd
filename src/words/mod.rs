//! The window's words: those of `visavis-i18n`, and more for what only the window does.

use std::ops::Deref;

use bevy_egui::egui::Context;
use visavis_cli::Preferences;
use visavis_i18n::FluentArgs;
use visavis_protocol::{InviteError, Obstacle};
use visavis_rules::{IllegalMove, Variant};
use visavis_session::{MatchView, Problem, StoreError};
use visavis_table::{Name, Seat, TextError, Timestamp};

use crate::look::Look;

/// As [`visavis_i18n::t`], in the language of a `Ui` or of [`Words`].
macro_rules! t {
    ($($arguments:tt)+) => {{
        use $crate::words::Translate;
        visavis_i18n::t!($($arguments)+)
    }};
}

mod file_problems;
mod studies;
#[cfg(test)]
mod tests;

/// How to put things for this player.
#[derive(Clone, Copy)]
pub struct Words(visavis_i18n::Words);

impl Deref for Words {
    type Target = visavis_i18n::Words;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl From<visavis_i18n::Words> for Words {
    fn from(words: visavis_i18n::Words) -> Self {
        Self(words)
    }
}

impl Words {
    pub fn new(preferences: &Preferences) -> Self {
        Self(preferences.words())
    }

    pub fn match_summary(self, view: &MatchView, preferences: &Preferences) -> String {
        let opponent = view.holder.seat().map(|_| preferences.opponent(view.peer_name()));
        self.game_title(view.terms.setup.variant, Seat::BOTH.map(|seat| view.name(seat).as_str()), opponent)
    }

    /// Without an `opponent`, the player has had no side in it.
    pub fn game_title(self, variant: Variant, [first, second]: [&str; 2], opponent: Option<&Name>) -> String {
        let game = self.game_name(variant.kind());
        match opponent {
            Some(name) => t!(self, "summary-against", game = game, name = name.as_str()),
            None if variant.is_solo() => t!(self, "summary-alone", game = game, name = first),
            None => t!(self, "summary-between", game = game, first = first, second = second),
        }
    }
}

pub fn date(at: Timestamp) -> String {
    let instant = i64::try_from(at.0).ok().and_then(|millis| jiff::Timestamp::from_millisecond(millis).ok());
    instant
        .map(|instant| instant.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string())
        .unwrap_or_default()
}

/// Whatever knows the player's language.
pub trait Translate {
    fn message(&self, id: &str, args: Option<&FluentArgs<'_>>) -> String;
}

impl Translate for Words {
    fn message(&self, id: &str, args: Option<&FluentArgs<'_>>) -> String {
        self.0.message(id, args)
    }
}

impl Translate for Context {
    fn message(&self, id: &str, args: Option<&FluentArgs<'_>>) -> String {
        self.words().message(id, args)
    }
}

/// As [`visavis_i18n::Explain`], which cannot be given to the errors of files from here.
pub trait Explain {
    fn explain(&self, words: Words) -> String;
}

macro_rules! explained_there {
    ($($error:ty),+) => {
        $(impl Explain for $error {
            fn explain(&self, words: Words) -> String {
                visavis_i18n::Explain::explain(self, words.0)
            }
        })+
    };
}

explained_there!(IllegalMove, InviteError, Obstacle, Problem, StoreError, TextError);
