//! What the overlay is sent: everything to draw, so that it needs no rules. assets/overlay/overlay.js has the types.

use std::{collections::VecDeque, sync::Arc};

use serde_json::{Value, json};
use visavis_client::{ChatLine, Event, MatchView};
use visavis_rules::{Color, Kind, Point};
use visavis_table::Timestamp;

use crate::{Preferences, discretion::scrub, json};

const CHAT_LINES: usize = 8;

#[derive(Default)]
pub(super) struct Scene {
    view: Option<Arc<MatchView>>,
    chat: VecDeque<ChatLine>,
    pub preferences: Preferences,
}

impl Scene {
    /// Tells whether anything has changed.
    pub(super) fn hear(&mut self, event: &Event) -> bool {
        match event {
            Event::Match(_, view) => self.view = Some(view.clone()),
            Event::Outing(_) | Event::Closed(_) => (self.view, self.chat) = (None, VecDeque::new()),
            Event::Chat(line) => {
                self.chat.push_back(line.clone());
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn to_json(&self, now: Timestamp) -> Value {
        let Some(view) = self.view.as_ref().map(|view| self.preferences.disguise(view)) else {
            return Value::Null;
        };
        let shown = |text: &str| if self.preferences.streamer_mode { scrub(text) } else { text.to_owned() };
        let (game, outcome) = (view.game(), view.verdict.as_ref().map(|verdict| &verdict.outcome));
        let players = Color::BOTH.into_iter().take(view.terms.players.len()).map(|color| {
            let seat = view.seat_of(color);
            json!({
                "name": shown(view.name(seat).as_str()),
                "series": f32::from(view.series.half_points[seat.index()]) / 2.0,
                "discs": game.board().filter(|_| game.variant().kind() == Kind::Reversi).map(|board| board.count(color)),
                "total": game.dice().map(|dice| dice.sheets()[color.index()].total()),
                "clock": view.clocks.map(|clocks| clocks.left(seat, now)),
                "running": view.clocks.and_then(|clocks| clocks.running).is_some_and(|(running, _)| running == seat),
            })
        });
        let chat = self.chat.iter().filter(|_| self.preferences.stream_chat).filter_map(|line| {
            Some(json!({ "from": shown(self.preferences.speaker(line)?.as_str()), "text": shown(line.text.as_str()) }))
        });
        let cell = |point: Point| [point.column, point.row];
        let last = view.plies.last().and_then(|ply| ply.mv.point().map(cell));
        json!({
            "match": view.id.to_string(),
            "position": json::position(game, outcome),
            "players": players.collect::<Vec<_>>(),
            "last": last,
            "lines": game.winning_lines().iter().map(|line| [cell(line.from), cell(line.to)]).collect::<Vec<_>>(),
            "offered": game.five().iter().flat_map(|five| five.offered()).map(|point| cell(*point)).collect::<Vec<_>>(),
            "kept": game.dice().map(|dice| (0..5).map(|die| dice.kept().contains(die)).collect::<Vec<_>>()),
            "chat": chat.collect::<Vec<_>>(),
        })
    }
}
