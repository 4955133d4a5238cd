//! Before the match: the host's invite, or the guest's attempt to get in.

use bevy_egui::egui::{Align, Align2, Layout, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_analysis::learn::LearnPlace;
use visavis_client::{Plan, Scope, now};
use visavis_protocol::{CheckWords, GuestSeat, Purpose};
use visavis_rules::Kind;
use visavis_session::{BoardPurpose, Command, Knock, RelayTask};
use visavis_view::game::{GameAction, GameExit, GameNotice, next_second};

use super::{
    Go, Stage,
    game::notices,
    links,
    page::Page,
    queue::{Departure, QueuePanel},
};
use crate::{
    boards,
    live::Live,
    look::{
        Look, theme,
        widgets::{self, Button},
    },
};

/// The invite to one of the `new_games` offers its rules lesson.
pub fn show(
    ui: &mut Ui,
    stage: &mut Stage<'_>,
    page: Page<'_>,
    live: &Live,
    panel: &mut QueuePanel,
    new_games: &[Kind],
) -> Option<Go> {
    let situation = &live.situation;
    let (title, setup) = match (&live.plan, situation.lobby.as_ref().and_then(|lobby| lobby.board_visit.as_ref())) {
        _ if situation.countdown.is_some() => (t!(ui, "waiting-to-begin"), None),
        _ if let Some(queue) = &situation.queue => (t!(ui, "queue-title"), Some(&queue.rules.setup)),
        _ if let Some(preview) = situation.preview.as_ref().filter(|preview| preview.seat == GuestSeat::Queue) => {
            (t!(ui, "queue-preview", name = ui.preferences().opponent(&preview.host).to_string()), Some(&preview.setup))
        }
        _ if let Some(preview) = &situation.preview => (
            t!(ui, "preview-invites", name = ui.preferences().opponent(&preview.host).to_string()),
            Some(&preview.setup),
        ),
        (Plan::Host(setup, ..) | Plan::AtRelay(_, RelayTask::Host(setup)), _)
        | (_, Some(BoardPurpose::Hosting(setup))) => (t!(ui, "waiting-for-friend"), Some(setup)),
        (Plan::AtRelay(_, RelayTask::Seek(setup)), _) => (t!(ui, "seek-waiting"), Some(setup)),
        (Plan::Again(opponent), _) => (
            t!(ui, "again-calling", name = ui.preferences().opponent(&opponent.name).to_string()),
            Some(&opponent.setup),
        ),
        (Plan::Lobby(_), None) => (t!(ui, "lobby"), None),
        _ => (t!(ui, "waiting-to-join"), None),
    };
    let size = if situation.queue.is_some() { (780.0, 640.0) } else { (600.0, 560.0) };
    let go = page.show(ui, title, size, |ui| {
        if let Some(setup) = setup {
            let rect = ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::hover()).0;
            let (picture, text) = rect.split_left_right_at_x(rect.left() + rect.height());
            if let Some(portrait) = &boards::portrait(setup.variant.kind()) {
                boards::draw_picture(portrait, ui, stage.canvas, picture);
            }
            let at = text.left_center() + vec2(theme::MARGIN, 0.0);
            let width = text.width() - theme::MARGIN;
            widgets::paint_line(
                ui,
                at,
                Align2::LEFT_BOTTOM,
                &ui.words().game_name(setup.variant.kind()),
                theme::strong(20.0),
                ui.colors().text,
                width,
            );
            widgets::paint_line(
                ui,
                at + vec2(0.0, 4.0),
                Align2::LEFT_TOP,
                &ui.words().setup_details(setup),
                theme::regular(theme::BODY),
                ui.colors().muted,
                width,
            );
            ui.add_space(4.0);
        }
        if let Some(change) = next_second(situation, now()) {
            stage.pace.wake_in(change.since(now()));
        }
        if let Some(countdown) = GameNotice::countdown(situation, None, *ui.words(), now()) {
            notices::show(ui, countdown, |_| {});
            return Button::new("abort").width(ui.available_width()).show(ui).then_some(Go::Home);
        }
        if let Some(place) = GameNotice::place_in_line(situation, *ui.words(), now()) {
            match notices::show(ui, place, |_| {})? {
                GameAction::Go(GameExit::JoinLine) => return Some(Go::StartOver { with_new_link: false }),
                action => live.send(action.command()?),
            }
            return None;
        }
        if let Some(notice) = GameNotice::of_waiting_room(situation, *ui.words())
            && let Some(command) = notices::show(ui, notice, |_| {}).and_then(GameAction::command)
        {
            live.send(command);
        }
        let content = |ui: &mut Ui| match &situation.invitation {
            Some(invitation) if situation.queue.is_some() => ui.columns_const(|[left, right]| {
                left.with_layout(Layout::top_down(Align::Min), |ui| {
                    widgets::hint(ui, t!(ui, "queue-link-hint"));
                    links::show_invitation(ui, invitation, live);
                });
                right.with_layout(Layout::top_down(Align::Min), |ui| {
                    widgets::card(ui, ui.colors().panel, 16, |ui| panel.show(ui, live));
                    if !matches!(live.plan, Plan::Resume(_))
                        && Button::new("queue-new-link").width(ui.available_width()).show(ui)
                    {
                        panel.ask_before(Departure::NewLink, live);
                    }
                });
                None
            }),
            _ => show_state(ui, live, new_games),
        };
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, content).inner
    });
    panel.show_dialogs(ui, live);
    go.map(|go| if matches!(go, Go::Learn(_) | Go::StartOver { .. }) { go } else { Go::Home })
}

fn show_state(ui: &mut Ui, live: &Live, new_games: &[Kind]) -> Option<Go> {
    let situation = &live.situation;
    if let Some(knock) = &situation.knock {
        widgets::card(ui, ui.colors().accent, 16, |ui| show_knock(ui, knock, live));
        return None;
    } else if let Some(preview) = &situation.preview {
        widgets::card(ui, ui.colors().panel, 16, |ui| {
            widgets::body(ui, ui.words().preview_details(preview, ui.preferences().opponent(&preview.host)));
        });
        let buttons =
            [(Button::new("join-play").probed_as("preview-join").primary(), true), (Button::new("decline"), false)];
        let accepts = widgets::button_row(ui, buttons.map(|(button, accepts)| (button.height(44.0), accepts)));
        let kind = preview.setup.variant.kind();
        let lesson = Button::labeled("learn-offer", t!(ui, "learn-offer", game = ui.words().game_name(kind)));
        if new_games.contains(&kind) && lesson.icon(icon::GRADUATION_CAP).width(ui.available_width()).show(ui) {
            live.send(Command::Learn);
            return Some(Go::Learn(LearnPlace::BeforeGame(kind, 0)));
        }
        if !accepts? {
            return Some(Go::Home);
        }
        live.send(Command::Answer { ask: None, accept: true });
        return None;
    } else if let Some(words) = situation.knocking {
        widgets::card(ui, ui.colors().panel, 16, |ui| {
            widgets::heading(ui, t!(ui, "knocking"));
            widgets::body(ui, t!(ui, "knocking-words"));
            show_check_words(ui, words);
        });
        return None;
    }
    match (&situation.invitation, &situation.reply, &live.plan) {
        (invitation, reply, Plan::Again(opponent)) if opponent.relay.is_none() => {
            let name = &ui.preferences().opponent(&opponent.name).to_string();
            widgets::card(ui, ui.colors().panel, 16, |ui| {
                widgets::heading(
                    ui,
                    if opponent.is_far() {
                        t!(ui, "again-far", name = name)
                    } else {
                        t!(ui, "again-near", name = name)
                    },
                );
                widgets::body(ui, t!(ui, "again-moved"));
            });
            if let Some(invitation) = &invitation {
                links::copy_invite(ui, invitation, Purpose::Join, |it| it);
            }
            if invitation.is_some() && opponent.is_far() {
                links::reply_field(ui, live);
            }
            if let Some(reply) = &reply {
                links::copy_reply(ui, reply, |it| it);
            }
        }
        (Some(invitation), .., plan) => {
            links::show_invitation(ui, invitation, live);
            if matches!(plan, Plan::Host(..)) && !live.has_page {
                widgets::hint(ui, t!(ui, "web-unbuilt"));
            }
        }
        (_, Some(reply), _) => links::show_reply(ui, reply, situation.obstacle),
        (.., Plan::AtRelay(relay, RelayTask::Seek(_))) if situation.round_trip.is_some() => {
            widgets::body(ui, t!(ui, "seek-explanation", relay = ui.words().relay(relay)));
            return Button::new("cancel").width(ui.available_width()).show(ui).then_some(Go::Home);
        }
        (.., Plan::Host(_, Scope::Internet, _)) => widgets::body(ui, t!(ui, "waiting-exploring")),
        _ if situation.is_host_away => {}
        _ if situation.round_trip.is_some() => widgets::body(ui, t!(ui, "problem-not-started")),
        _ => widgets::body(ui, t!(ui, "waiting-connecting")),
    }
    None
}

pub fn show_knock(ui: &mut Ui, knock: &Knock, live: &Live) {
    let name = &ui.preferences().opponent(&knock.name).to_string();
    widgets::heading(
        ui,
        if knock.purpose == Purpose::Join {
            t!(ui, "knock-play", name = name)
        } else {
            t!(ui, "knock-watch", name = name)
        },
    );
    widgets::body(ui, t!(ui, "knock-words"));
    show_check_words(ui, knock.words);
    if let Some(admit) =
        widgets::button_row(ui, [(Button::new("knock-admit").primary(), true), (Button::new("knock-refuse"), false)])
    {
        live.send(Command::Admit(admit));
    }
}

fn show_check_words(ui: &mut Ui, words: CheckWords) {
    widgets::text(ui, words.to_string(), theme::strong(theme::HEADING), ui.colors().accent);
}
