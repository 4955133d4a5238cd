//! A chat's votes, on the points that they are for.

use bevy_egui::egui::{Align2, Color32, Ui};
use visavis_view::broadcast::Votes;

use super::Grid;
use crate::{look::theme, probe};

const VIOLET: Color32 = Color32::from_rgb(104, 58, 196);

/// Each grows with its share, and the one that leads is golden.
pub fn draw(ui: &Ui, grid: &Grid, votes: &Votes) {
    let most = votes.moves.first().map_or(1, |(_, count)| *count).max(1);
    for (rank, (mv, count)) in votes.moves.iter().enumerate().rev() {
        let Some(point) = mv.point() else { continue };
        let radius = grid.step().min(110.0) * (0.27 + 0.2 * (*count as f32 / most as f32).sqrt());
        let (fill, ink) = if rank == 0 { (theme::GOLD, Color32::BLACK) } else { (VIOLET, Color32::WHITE) };
        ui.painter().circle(grid.center(point), radius, fill, (1.5, Color32::WHITE));
        let label = if *count < 1000 { count.to_string() } else { format!("{}k", count / 1000) };
        // One size, or each count would add glyphs to the atlas.
        let font = theme::strong((grid.step().min(110.0) * 0.32).round());
        ui.painter().text(grid.center(point), Align2::CENTER_CENTER, label, font, ink);
        if rank == 0 {
            probe::note(ui, "leading-vote", grid.cell(point));
        }
    }
}
