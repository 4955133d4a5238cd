//! What the overlay keeps of the events, and what of it viewers may see.

use std::{collections::VecDeque, sync::Arc};

use visavis_client::{ChatLine, Event, MatchView};
use visavis_present::json::OverlayScene;
use visavis_table::Timestamp;

use crate::{Preferences, streamer_mode::redact};

const CHAT_LINES: usize = 8;

#[derive(Default)]
pub(super) struct Feed {
    view: Option<Arc<MatchView>>,
    chat: VecDeque<ChatLine>,
    pub preferences: Preferences,
}

impl Feed {
    /// Tells whether anything has changed.
    pub(super) fn hear(&mut self, event: &Event) -> bool {
        match event {
            Event::Match(_, view) => self.view = Some(view.clone()),
            Event::Outing(_) | Event::Closed(_) => {
                self.view = None;
                self.chat.clear();
            }
            Event::Chat(line) => {
                self.chat.push_back(line.clone());
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_LINES));
            }
            _ => return false,
        }
        true
    }

    /// None while there is no match.
    pub(super) fn scene(&self, now: Timestamp) -> Option<OverlayScene> {
        let preferences = &self.preferences;
        let view = preferences.disguise(self.view.as_ref()?);
        let mut chat = Vec::new();
        if preferences.stream_chat {
            chat.extend(self.chat.iter().filter_map(|line| Some((preferences.speaker(line)?, &line.text))));
        }
        let shown = |text: &str| if preferences.streamer_mode { redact(text) } else { text.to_owned() };
        Some(OverlayScene::new(&view, &chat, now, shown))
    }
}
