//! Playing the cues, as loud as the player wants them.

mod output;

use std::sync::mpsc::Sender;

use visavis_cli::Preferences;
use visavis_client::now;
use visavis_session::MatchView;
use visavis_table::{LOW_TIME, MatchId};
pub use visavis_view::Cue;

pub struct Sounds {
    output: Sender<(Cue, f32)>,
    warned: Option<MatchId>,
}

impl Sounds {
    pub fn new() -> Self {
        Self { output: output::start(), warned: None }
    }

    pub fn play(&self, cue: Cue, preferences: &Preferences) {
        if !preferences.mute && preferences.volume > 0 {
            // Loudness is heard on a curve.
            let _ = self.output.send((cue, (f32::from(preferences.volume) / 100.0).powi(2)));
        }
    }

    /// Warns once when the player's time runs short, and again only after they have been out of trouble.
    /// Gives the milliseconds until it should be called again.
    pub fn watch_clock(&mut self, view: &MatchView, preferences: &Preferences) -> Option<u32> {
        let left = view.clocks?.deadline().filter(|_| view.my_turn())?.1.since(now());
        if left > LOW_TIME {
            self.warned = None;
            return Some(left - LOW_TIME);
        } else if self.warned.replace(view.id) != Some(view.id) {
            self.play(Cue::LowTime, preferences);
        }
        None
    }
}
