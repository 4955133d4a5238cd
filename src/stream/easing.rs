//! A number that glides to where it is wanted.

use bevy_egui::egui::{Ui, lerp};
use visavis_cli::Animation;

use crate::{look::Look, screens::Stage};

/// From where, to where, and since when.
#[derive(Default)]
pub(super) struct Easing(Option<(f32, f32, f64)>);

impl Easing {
    /// Gives the number for this frame, and keeps the window awake until it has arrived.
    pub(super) fn follow(&mut self, wanted: f32, seconds: f64, ui: &Ui, stage: &mut Stage<'_>) -> f32 {
        let is_still = ui.preferences().animation == Animation::None;
        let Some((from, to, since)) = self.0.filter(|_| !is_still) else {
            self.0 = Some((wanted, wanted, stage.time));
            return wanted;
        };
        let progress = ((stage.time - since) / seconds).min(1.0) as f32;
        let value = if progress < 1.0 { lerp(from..=to, progress * progress * (3.0 - 2.0 * progress)) } else { to };
        if to != wanted {
            self.0 = Some((value, wanted, stage.time));
        }
        if value != wanted {
            stage.pace.animate();
        }
        value
    }
}
