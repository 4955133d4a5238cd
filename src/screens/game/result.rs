//! The card that tells how the game has ended, and offers the next.

use bevy_egui::egui::Ui;
use visavis_app::Placing;
use visavis_client::{Ask, Command};
use visavis_net::Rating;
use visavis_present::Headline;
use visavis_table::Verdict;

use super::{Go, Shown};
use crate::{
    look::{
        Look, theme,
        widgets::{self, Button, notice},
    },
    screens::setup::Purpose,
};

#[derive(Default)]
pub(super) struct ResultCard {
    /// Among the high scores.
    pub(super) placing: Option<Placing>,
    /// Before and after a rated game.
    pub(super) ratings: Option<(Rating, Rating)>,
}

impl ResultCard {
    pub(super) fn show(&self, ui: &mut Ui, verdict: &Verdict, shown: Shown<'_>) -> Option<Go> {
        let view = shown.view;
        notice(ui, "notice-result", ui.colors().border, |ui| {
            let headline = if self.placing == Some(Placing(1)) {
                t!(ui, "record")
            } else {
                ui.words().headline(Headline::new(view, verdict))
            };
            widgets::text(ui, headline, theme::strong(20.0), ui.colors().accent);
            widgets::text(ui, ui.words().verdict_reason(view, verdict), theme::regular(13.5), ui.colors().text);
            if let Some(placing) = &self.placing {
                widgets::hint(ui, t!(ui, "high-score-place", place = placing.0));
            }
            if let Some((before, after)) = self.ratings {
                let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
                widgets::hint(ui, t!(ui, "rating-change", rating = after.to_string(), change = change));
            }
            let situation = shown.situation().filter(|_| shown.is_player())?;
            if situation.queue.is_some() && (situation.is_between_guests() || situation.absence.is_some()) {
                return None;
            }
            if situation.absence.is_some() || situation.tournament_at_board().is_some() {
                let way_out = if situation.lobby.is_some() { Button::new("go-lobby") } else { Button::new("go-home") };
                return widgets::button_row(ui, [(way_out, Go::Home)]);
            } else if situation.offers.iter().any(|offer| !offer.mine) {
                return None;
            }
            let (again, other) = if view.terms.setup.variant.is_solo() {
                (Button::new("new-game"), (Button::new("high-scores"), Go::Scores))
            } else {
                (
                    Button::new("rematch"),
                    (Button::new("other-game"), Go::Setup(Purpose::Propose(view.terms.setup, view.near_seat()))),
                )
            };
            widgets::button_row(
                ui,
                [
                    (
                        again.primary().enabled(situation.offers.is_empty()),
                        Go::Command(Command::Offer(Ask::Next(view.rematch))),
                    ),
                    other,
                ],
            )
        })
    }
}
