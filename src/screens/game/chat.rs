//! The chat panel.

use bevy_egui::egui::{Align, Align2, Color32, Label, Layout, Rect, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use visavis_cli::Airing;
use visavis_session::{ChatLine, OpenOffer, Speaker};
use visavis_table::ChatText;
use visavis_view::{
    ChatEntry, Emote,
    game::{GameAction, GameContext, GameModel},
};

use crate::{
    live::Live,
    look::{
        Look, strips, theme,
        widgets::{self, Button},
    },
};

/// The field, and three lines above it.
pub(super) const LEAST_HEIGHT: f32 = 112.0;

/// With less room than this above the field, the phrases wait behind a button.
const ROOM_FOR_PHRASES: f32 = 220.0;
const PHRASE_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub(super) struct ChatPanel {
    draft: String,
    /// The line that has yet to be taken, and how many had been before it.
    sent: Option<(u32, String)>,
    /// Whether the phrases have been called up, where there is little room.
    wants_phrases: bool,
    /// Of the move list, where there is room for only one of the two.
    pub(super) is_in_front: bool,
}

impl ChatPanel {
    /// The choice between the move list and the chat.
    pub(super) fn show_tabs(&mut self, ui: &mut Ui, rect: Rect, live: &Live) {
        let chat = if live.unread > 0 {
            Button::labeled("chat", t!(ui, "chat-unread", count = live.unread)).primary()
        } else {
            Button::new("chat")
        };
        let tabs = [(Button::new("moves"), false), (chat, true)];
        let tabs =
            tabs.map(|(button, is_chat)| (button.height(rect.height()).selected(is_chat == self.is_in_front), is_chat));
        if let Some(is_chat) = widgets::within(ui, "tabs", rect, |ui| widgets::button_row(ui, tabs)) {
            self.is_in_front = is_chat;
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, rect: Rect, live: &Live, model: &mut GameModel, cx: GameContext<'_>) {
        let mut inner = rect.shrink(if rect.height() > 160.0 { 12.0 } else { 0.0 });
        if inner != rect {
            ui.painter().rect_filled(rect, theme::RADIUS, ui.colors().panel);
        }
        if rect.height() > 300.0 {
            let head = strips::take_top(&mut inner, 22.0);
            ui.painter().text(
                head.left_center(),
                Align2::LEFT_CENTER,
                t!(ui, "chat"),
                theme::strong(15.0),
                ui.colors().text,
            );
            if let count @ 1.. = live.situation.spectators() {
                ui.painter().text(
                    head.right_center(),
                    Align2::RIGHT_CENTER,
                    t!(ui, "watching", count = count),
                    theme::regular(theme::SMALL),
                    ui.colors().muted,
                );
            }
        }
        if let Some((_, line)) = self.sent.take_if(|(count, _)| *count != model.lines_sent()) {
            widgets::drop_sent(&mut self.draft, &line);
        }
        let mut entry = strips::take_bottom(&mut inner, 36.0);
        let has_room = inner.height() >= ROOM_FOR_PHRASES;
        if cx.is_player() && !has_room {
            let corner = entry.with_min_x(entry.right() - 36.0);
            entry.max.x = corner.left() - 4.0;
            let button = Button::symbol("phrases", icon::SMILEY).width(36.0).height(36.0).selected(self.wants_phrases);
            self.wants_phrases ^= widgets::within(ui, "phrases", corner, |ui| button.show(ui));
        }
        if cx.is_player()
            && (has_room || self.wants_phrases)
            && let Some(emote) = show_phrases(ui, &mut inner)
        {
            model.act(GameAction::Emote(emote), cx);
            self.wants_phrases = false;
        }
        // The limit is checked on sending, so that a long paste is refused and not silently cut.
        let field = widgets::within(ui, "chat-entry", entry, |ui| {
            widgets::field(ui, "chat-field", &mut self.draft, 4 * ChatText::LIMIT, entry.width())
        });
        if field.submitted {
            self.sent = Some((model.lines_sent(), self.draft.clone()));
            model.say(&self.draft, cx);
        }
        if inner.height() > 16.0 {
            widgets::within(ui, "chat-lines", inner, |ui| show_lines(ui, live));
        }
    }
}

/// At the foot of `room`: the phrases in two rows, and the emoji below them or, without room for that, beside them.
fn show_phrases(ui: &mut Ui, room: &mut Rect) -> Option<Emote> {
    const SPACE: f32 = 4.0;
    const EMOJI_WIDTH: f32 = 34.0;
    let height = |rows: usize| rows as f32 * (PHRASE_HEIGHT + SPACE) - SPACE;
    let (emoji, phrases): (Vec<Emote>, Vec<Emote>) = Emote::all().partition(|emote| emote.is_emoji());
    let half = (room.width() - SPACE) / 2.0;
    let (rows, phrase_width, emoji_width): (Vec<Vec<Emote>>, _, _) = if room.height() >= height(3) {
        (phrases.chunks(2).chain([&emoji[..]]).map(<[_]>::to_vec).collect(), half, (half - SPACE) / 2.0)
    } else {
        let rows = phrases.chunks(2).zip(emoji.chunks(2)).map(|(phrases, emoji)| [phrases, emoji].concat());
        (rows.collect(), half - SPACE - EMOJI_WIDTH, EMOJI_WIDTH)
    };
    let mut chosen = None;
    widgets::within(ui, "phrase-rows", strips::take_bottom(room, height(rows.len())), |ui| {
        ui.spacing_mut().item_spacing = vec2(SPACE, SPACE);
        ui.spacing_mut().interact_size.y = PHRASE_HEIGHT;
        for row in rows {
            ui.horizontal(|ui| {
                for emote in row {
                    let button = Button::labeled(emote.id(), emote.text(*ui.words())).height(PHRASE_HEIGHT);
                    if button.width(if emote.is_emoji() { emoji_width } else { phrase_width }).show(ui) {
                        chosen = Some(emote);
                    }
                }
            });
        }
    });
    chosen
}

fn show_lines(ui: &mut Ui, live: &Live) {
    ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(ui, |ui| {
        let mut previous = None;
        let preferences = ui.preferences();
        if preferences.mute_chat {
            widgets::hint(ui, t!(ui, "chat-muted"));
        }
        for (index, entry) in live.chat.entries().iter().enumerate() {
            let line = match entry {
                ChatEntry::Line(line) => line,
                &ChatEntry::Offer { ask, mine, state, ref opponent } => {
                    previous = None;
                    let name = preferences.opponent(opponent).as_str();
                    widgets::hint(ui, ui.words().offer_line(OpenOffer { ask, mine }, state, name));
                    continue;
                }
            };
            let Some(name) = preferences.speaker(line) else { continue };
            if previous.replace((line.speaker, &line.name)) != Some((line.speaker, &line.name)) {
                let (name, ink) = match line.speaker {
                    Speaker::Me => (line.name.to_string(), ui.colors().accent),
                    Speaker::Opponent => (name.to_string(), ui.colors().opponent),
                    Speaker::Spectator => (t!(ui, "chat-spectator", name = line.name.as_str()), ui.colors().muted),
                };
                ui.add_space(6.0);
                widgets::text(ui, name, theme::strong(theme::SMALL), ink);
            }
            if preferences.streams_chat() && line.speaker != Speaker::Me {
                ui.push_id((index, &line.text), |ui| show_strikable(ui, line, live));
            } else {
                show_text(ui, line, ui.colors().text);
            }
        }
    });
}

fn show_text(ui: &mut Ui, line: &ChatLine, ink: Color32) {
    let text = Emote::read(&line.text, *ui.words());
    ui.add(Label::new(RichText::new(text).color(ink)).wrap().selectable(true));
}

/// A line that is not on the stream is faint. The button of one that is still held stands out.
fn show_strikable(ui: &mut Ui, line: &ChatLine, live: &Live) {
    let Some(airing) = live.overlay.airing(line) else { return show_text(ui, line, ui.colors().muted) };
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let strike = Button::symbol("chat-strike", icon::EYE_SLASH).height(20.0);
        if strike.selected(airing == Airing::Held).show(ui) {
            live.overlay.strike(line);
            ui.request_repaint();
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| show_text(ui, line, ui.colors().text));
    });
}
