//! Before the match: the host's invite, or the guest's attempt to get in.

use bevy_egui::egui::{Align2, ScrollArea, Sense, Ui, vec2};
use visavis_client::{Command, Errand, Knock, Outing, Plan, Scope};
use visavis_net::{CheckWords, Purpose};

use super::{Go, Stage, links, page::Page};
use crate::{
    boards,
    live::Live,
    look::{
        theme,
        widgets::{self, Button},
    },
    words,
};

pub fn show(ui: &mut Ui, stage: &mut Stage<'_>, page: Page<'_>, live: &Live) -> Option<Go> {
    let situation = &live.situation;
    let (title, setup) = match (&live.plan, situation.lobby.as_ref().and_then(|lobby| lobby.outing.as_ref())) {
        (Plan::Host(setup, ..) | Plan::AtRelay(_, Errand::Host(setup)), _) | (_, Some(Outing::Hosting(setup))) => {
            (t!("waiting-for-friend"), Some(setup))
        }
        (Plan::AtRelay(_, Errand::Seek(setup)), _) => (t!("seek-waiting"), Some(setup)),
        (Plan::Again(opponent), _) => {
            (t!("again-calling", name = words::opponent(&opponent.name)), Some(&opponent.setup))
        }
        (Plan::Lobby(_), None) => (t!("lobby"), None),
        _ => (t!("waiting-to-join"), None),
    };
    let go = page.show(ui, title, (560.0, 540.0), |ui| {
        if let Some(setup) = setup {
            let rect = ui.allocate_exact_size(vec2(ui.available_width(), 72.0), Sense::hover()).0;
            let (picture, text) = rect.split_left_right_at_x(rect.left() + rect.height());
            boards::portrait(setup.variant.kind()).iter().for_each(|portrait| portrait.draw(ui, stage.canvas, picture));
            let (at, width) = (text.left_center() + vec2(theme::MARGIN, 0.0), text.width() - theme::MARGIN);
            widgets::paint_line(
                ui,
                at,
                Align2::LEFT_BOTTOM,
                &words::game_name(setup.variant.kind()),
                theme::strong(20.0),
                theme::text(),
                width,
            );
            widgets::paint_line(
                ui,
                at + vec2(0.0, 4.0),
                Align2::LEFT_TOP,
                &words::setup_details(setup),
                theme::regular(theme::BODY),
                theme::muted(),
                width,
            );
            ui.add_space(4.0);
        }
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| show_state(ui, live)).inner
    });
    go.map(|_| Go::Home)
}

fn show_state(ui: &mut Ui, live: &Live) -> Option<Go> {
    let situation = &live.situation;
    if let Some(knock) = &situation.knock {
        widgets::card(ui, theme::accent(), 16, |ui| show_knock(ui, knock, live));
        return None;
    } else if let Some(words) = situation.knocking {
        widgets::card(ui, theme::panel(), 16, |ui| {
            widgets::heading(ui, t!("knocking"));
            widgets::body(ui, t!("knocking-words"));
            show_check_words(ui, words);
        });
        return None;
    }
    match (&situation.invitation, &situation.reply, &live.plan) {
        (invitation, reply, Plan::Again(opponent)) if opponent.relay.is_none() => {
            let name = &words::opponent(&opponent.name);
            widgets::card(ui, theme::panel(), 16, |ui| {
                widgets::heading(
                    ui,
                    if opponent.is_far() { t!("again-far", name = name) } else { t!("again-near", name = name) },
                );
                widgets::body(ui, t!("again-moved"));
            });
            invitation.iter().for_each(|invitation| links::copy_invite(ui, invitation, Purpose::Join, |it| it));
            invitation.iter().filter(|_| opponent.is_far()).for_each(|_| links::reply_field(ui, live));
            reply.iter().for_each(|reply| links::copy_reply(ui, reply, |it| it));
        }
        (Some(invitation), ..) => links::show_invitation(ui, invitation, live),
        (_, Some(reply), _) => links::show_reply(ui, reply, situation.obstacle),
        (.., Plan::AtRelay(relay, Errand::Seek(_))) if situation.round_trip.is_some() => {
            widgets::body(ui, t!("seek-explanation", relay = words::relay(relay)));
            return Button::new("cancel").width(ui.available_width()).show(ui).then_some(Go::Home);
        }
        (.., Plan::Host(_, Scope::Internet, _)) => widgets::body(ui, t!("waiting-exploring")),
        _ if situation.round_trip.is_some() => widgets::body(ui, t!("problem-not-started")),
        _ => widgets::body(ui, t!("waiting-connecting")),
    }
    None
}

pub fn show_knock(ui: &mut Ui, knock: &Knock, live: &Live) {
    let name = &words::opponent(&knock.name);
    widgets::heading(
        ui,
        if knock.purpose == Purpose::Join { t!("knock-play", name = name) } else { t!("knock-watch", name = name) },
    );
    widgets::body(ui, t!("knock-words"));
    show_check_words(ui, knock.words);
    if let Some(admit) =
        widgets::button_row(ui, [(Button::new("knock-admit").primary(), true), (Button::new("knock-refuse"), false)])
    {
        live.send(Command::Admit(admit));
    }
}

fn show_check_words(ui: &mut Ui, words: CheckWords) {
    widgets::text(ui, words.to_string(), theme::strong(theme::HEADING), theme::accent());
}
