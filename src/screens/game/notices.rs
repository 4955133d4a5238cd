//! What stands beside the board for a while: offers, the result, an opening's next step, an absence.

use bevy_egui::egui::{Color32, Rect, ScrollArea, Ui};
use visavis_app::Placing;
use visavis_client::{Ask, Command, Holder, OpenOffer, Presence, Situation, now};
use visavis_net::{InviteError, Target, ToLobby};
use visavis_rules::{Color, Fouls, Move, Phase, Step};
use visavis_table::Verdict;

use super::{GameScreen, Go, Shown, Stage, layout};
use crate::{
    look::{
        theme,
        widgets::{self, Button},
    },
    probe,
    screens::{join::PASTE_LIMIT, links, lobby, setup::Purpose, waiting},
    words::{self, Explain},
};

/// The id keeps a button from being pressed for another that has just taken its place.
fn notice<T>(ui: &mut Ui, id: &str, outline: Color32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = ui.push_id(id, |ui| widgets::card(ui, outline, 12, content));
    probe::note(ui, id, shown.response.rect);
    shown.inner
}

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
            layout::take_top(room, listed.content_size.y.min(most));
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

    fn show_absence(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        situation: &Situation,
        absence: Presence,
        shown: Shown<'_>,
    ) {
        let name = shown.peer_name();
        match absence {
            Presence::Here => return,
            Presence::Left => return widgets::heading(ui, t!("absence-left", name = name)),
            Presence::PutAside => {
                widgets::heading(ui, t!("absence-put-aside", name = name));
                widgets::hint(ui, t!("absence-put-aside-hint"));
            }
            Presence::RelayLost => {
                widgets::heading(ui, t!("absence-relay"));
                return widgets::hint(ui, t!("absence-relay-hint"));
            }
            Presence::Awaited => widgets::heading(ui, t!("absence-awaited", name = name)),
            Presence::Away { .. } if shown.view.verdict.is_some() => {
                return widgets::heading(ui, t!("absence-gone", name = name));
            }
            Presence::Away { since, claim_at } => {
                let away = now().since(since);
                stage.pace.wake_in(1002 - away % 1000);
                widgets::heading(ui, t!("absence-away", name = name, time = words::duration(away)));
                match claim_at.map(|at| at.since(now()).div_ceil(1000)) {
                    Some(0) => {
                        widgets::hint(ui, t!("claim-or-wait"));
                        if Button::new("claim-win").primary().width(ui.available_width()).show(ui) {
                            shown.send(Command::ClaimWin);
                        }
                    }
                    Some(seconds) => widgets::hint(ui, t!("claim-in", seconds = seconds)),
                    None => {}
                }
            }
        }
        if shown.view.terms.timekeeper.is_some() {
            // Both come back to the relay, so nobody needs a new link.
        } else if let Some(invitation) = &situation.invitation {
            links::copy_invite(ui, invitation, visavis_net::Purpose::Join, Button::quiet);
            shown
                .live
                .into_iter()
                .filter(|_| invitation.join.reach.is_some())
                .for_each(|live| links::reply_field(ui, live));
        } else if shown.view.holder != Holder::Spectator {
            situation.reply.iter().for_each(|reply| links::copy_reply(ui, reply, Button::quiet));
            let width = ui.available_width();
            if widgets::link_field(ui, "fresh-link-field", &mut self.fresh_link, PASTE_LIMIT, width).submitted {
                match self
                    .fresh_link
                    .parse::<Target>()
                    .and_then(|target| target.invite().cloned().ok_or(InviteError::Mistyped))
                {
                    Ok(invite) => {
                        shown.send(Command::Redirect(invite));
                        self.fresh_link.clear();
                    }
                    Err(error) => self.remark(error.explain(), stage.time),
                }
            }
        }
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

/// Says in plain words what an opening asks for, and offers the moves that are not made on the board.
fn show_guidance(ui: &mut Ui, shown: Shown<'_>) {
    let (view, game) = (shown.view, shown.view.game());
    let (Some(five), Some(color)) = (game.five(), game.to_move()) else {
        return;
    };
    let name = view.name_of(color).as_str();
    if let Some(ply) = view.plies.last().filter(|ply| ply.mv == Move::Pass) {
        notice(ui, "notice-pass", theme::border(), |ui| {
            widgets::heading(ui, t!("passed", name = view.name(ply.seat).as_str()))
        });
    }
    let chosen = match five.step() {
        Step::Play if view.my_turn() && game.variant().fouls() == Some(Fouls::Claim) && color == Color::White => {
            widgets::button_row(ui, [(Button::new("claim-foul"), Move::ClaimFoul), (Button::new("pass"), Move::Pass)])
        }
        Step::Play if view.my_turn() && game.variant().fouls().is_some() => {
            widgets::button_row(ui, [(Button::new("pass"), Move::Pass)])
        }
        Step::Play => None,
        step if !view.my_turn() => {
            notice(ui, "notice-opening", theme::border(), |ui| {
                widgets::body(ui, t!("opening-theirs", name = name, phase = step.phase().to_string()))
            });
            None
        }
        step => notice(ui, "notice-opening", theme::accent(), |ui| {
            let (instruction, explanation) = words::opening_step(game, five);
            widgets::heading(ui, instruction);
            widgets::hint(ui, explanation);
            let colors =
                Color::BOTH.map(|color| (Button::new(&format!("take-{color}")).primary(), Move::Choose(color)));
            (step.phase() == Phase::Choose).then(|| widgets::button_row(ui, colors)).flatten()
        }),
    };
    chosen.into_iter().for_each(|mv| shown.send(Command::Play(mv)));
}
