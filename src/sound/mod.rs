//! Playing the cues, as loud as the player wants them.

mod output;

use std::sync::mpsc::Sender;

use visavis_cli::Preferences;
pub use visavis_view::Cue;

pub struct Sounds {
    output: Sender<(Cue, f32)>,
}

impl Sounds {
    pub fn new() -> Self {
        Self { output: output::start() }
    }

    pub fn play(&self, cue: Cue, preferences: &Preferences) {
        if !preferences.mute && preferences.volume > 0 {
            // Loudness is heard on a curve.
            let _ = self.output.send((cue, (f32::from(preferences.volume) / 100.0).powi(2)));
        }
    }
}
