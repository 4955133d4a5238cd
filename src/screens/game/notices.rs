//! What stands beside the board for a while: offers, the result, an opening's next step, an absence.

use bevy_egui::egui::{Rect, ScrollArea, Ui};
use visavis_app::Placing;
use visavis_client::{Ask, Command, OpenOffer};
use visavis_net::ToLobby;
use visavis_table::Verdict;

use super::{GameScreen, Go, Shown, Stage, guidance::show_guidance};
use crate::{
    look::{
        strips, theme,
        widgets::{self, Button, notice},
    },
    screens::{lobby, setup::Purpose, waiting},
    words,
};

impl GameScreen {
    /// Takes as much off the top of `room` as the notices need.
    pub(super) fn show_notices(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        room: &mut Rect,
        shown: Shown<'_>,
    ) -> Option<Go> {
        let most = room.height() - if shown.is_networked() { 84.0 } else { 0.0 };
        let list = ScrollArea::vertical().max_height(most).auto_shrink([false, true]).min_scrolled_height(0.0);
        let listed =
            widgets::within(ui, "notices", *room, |ui| list.show(ui, |ui| self.list_notices(ui, stage, shown)));
        if listed.content_size.y > 1.0 {
            strips::take_top(room, listed.content_size.y.min(most));
        }
        listed.inner
    }

    fn list_notices(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, shown: Shown<'_>) -> Option<Go> {
        let view = shown.view;
        if let Some(live) = shown.live {
            for offer in &live.situation.offers {
                show_offer(ui, *offer, shown);
            }
            let challenge = live.situation.lobby.as_ref().and_then(|lobby| lobby.challenge.as_ref());
            if let Some(challenge) = challenge {
                lobby::show_challenge(ui, challenge, live);
            } else if let Some(call) = live.situation.lobby.as_ref().and_then(lobby::call_for_attention) {
                notice(ui, "notice-ready", theme::accent(), |ui| {
                    widgets::heading(ui, call);
                    let ready = widgets::button_row(ui, [(Button::new("table-ready").primary(), ToLobby::Ready(true))]);
                    ready.into_iter().for_each(|ready| live.send(ready.into()));
                });
            }
            if let Some(knock) = &live.situation.knock {
                notice(ui, "notice-knock", theme::accent(), |ui| waiting::show_knock(ui, knock, live));
            }
        }
        let go = view.verdict.as_ref().and_then(|verdict| self.show_result(ui, verdict, shown));
        if let Some((situation, absence)) =
            shown.situation().and_then(|situation| Some((situation, situation.absence?)))
        {
            notice(ui, "notice-absence", theme::border(), |ui| self.show_absence(ui, stage, situation, absence, shown));
        }
        if let Some(color) = self.game_on_board(view).forced_pass() {
            notice(ui, "notice-pass", theme::border(), |ui| {
                widgets::heading(ui, t!("forced-pass", name = view.name_of(color).as_str()))
            });
        }
        if self.looking_back.is_some() && shown.live.is_some() && view.verdict.is_none() {
            if Button::new("back-to-present").primary().width(ui.available_width()).show(ui) {
                self.looking_back = None;
            }
        } else if shown.live.is_some() && view.verdict.is_none() {
            show_guidance(ui, shown);
        }
        if let Some(mv) = self.unconfirmed.filter(|_| view.my_turn()) {
            let answer = notice(ui, "notice-confirm", theme::accent(), |ui| {
                widgets::heading(ui, t!("confirm-move", what = words::move_name(view.game().variant(), mv)));
                widgets::button_row(ui, [(Button::new("confirm").primary(), true), (Button::new("cancel"), false)])
            });
            answer.into_iter().for_each(|play| self.settle_move(play, shown));
        }
        if !self.typed.is_empty() {
            notice(ui, "notice-typed", theme::accent(), |ui| {
                widgets::heading(ui, t!("typed-move", text = self.typed.as_str()))
            });
        }
        // Last, so that it never pushes a button from under the pointer.
        if let Some(remark) = &self.remark {
            let (outline, ink) = if remark.until.is_some() {
                (theme::border(), theme::text())
            } else {
                (theme::warning(), theme::warning())
            };
            notice(ui, "notice-remark", outline, |ui| widgets::text(ui, &remark.text, theme::regular(13.5), ink));
        }
        go
    }

    fn show_result(&self, ui: &mut Ui, verdict: &Verdict, shown: Shown<'_>) -> Option<Go> {
        let view = shown.view;
        notice(ui, "notice-result", theme::border(), |ui| {
            let headline =
                if self.placing == Some(Placing(1)) { t!("record") } else { words::verdict_headline(view, verdict) };
            widgets::text(ui, headline, theme::strong(20.0), theme::accent());
            widgets::text(ui, words::verdict_reason(view, verdict), theme::regular(13.5), theme::text());
            self.placing.iter().for_each(|placing| widgets::hint(ui, t!("high-score-place", place = placing.0)));
            if let Some((before, after)) = self.ratings {
                let change = format!("{:+}", i32::from(after.points) - i32::from(before.points));
                widgets::hint(ui, t!("rating-change", rating = after.to_string(), change = change));
            }
            let situation = shown.situation().filter(|_| shown.is_player())?;
            if situation.absence.is_some() {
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

fn show_offer(ui: &mut Ui, OpenOffer { ask, mine }: OpenOffer, shown: Shown<'_>) {
    let (name, kind) = (shown.peer_name(), words::ask_kind(ask));
    if mine {
        return notice(ui, "notice-asked", theme::border(), |ui| {
            widgets::hint(ui, t!("offer-waiting", name = name, kind = kind))
        });
    }
    notice(ui, &format!("notice-{kind}"), theme::accent(), |ui| {
        match ask {
            Ask::Next(setup) if setup != shown.view.rematch => {
                widgets::heading(
                    ui,
                    t!("offer-other-game", name = name, game = words::game_name(setup.variant.kind())),
                );
                widgets::hint(ui, words::proposal_details(&setup, shown.view));
            }
            _ => widgets::heading(ui, t!("offer-received", name = name, kind = kind)),
        }
        if let Some(accept) =
            widgets::button_row(ui, [(Button::new("accept").primary(), true), (Button::new("decline"), false)])
        {
            shown.send(Command::Answer { ask: Some(ask), accept });
        }
    });
}
