//! The board takes all the room that it can, and the panels share the rest.

use bevy_egui::egui::{Id, Rect, Ui, Vec2, pos2};

use crate::look::theme::MARGIN;

const NARROWEST: f32 = 224.0;
const WIDEST: f32 = 340.0;

pub struct Layout {
    pub board: Rect,
    /// The players' column.
    pub first: Rect,
    /// The column for notices and chat, if it fits without costing the board much.
    pub second: Option<Rect>,
}

impl Layout {
    pub fn of(ui: &Ui, wants_second: bool) -> Self {
        let layout = Self::new(ui.max_rect(), wants_second);
        ui.data_mut(|data| data.insert_temp(Id::new("board-place"), layout.board));
        layout
    }

    /// Where the board has been drawn last, for a picture of it.
    pub fn last_board(ui: &Ui) -> Rect {
        ui.data(|data| data.get_temp(Id::new("board-place"))).unwrap_or(ui.max_rect())
    }

    fn new(window: Rect, wants_second: bool) -> Self {
        let room = window.shrink(MARGIN);
        let side_beside =
            |columns: f32| (room.width() - columns * (NARROWEST + MARGIN)).min(room.height()).max(64.0).floor();
        let columns = if wants_second && side_beside(2.0) >= 0.92 * side_beside(1.0) { 2.0 } else { 1.0 };
        let side = side_beside(columns);
        let width = ((room.width() - side) / columns - MARGIN).clamp(NARROWEST, WIDEST).floor();
        let left = (room.center().x - (side + columns * (width + MARGIN)) / 2.0).round();
        let board_left = left + (columns - 1.0) * (width + MARGIN);
        let board = Rect::from_min_size(pos2(board_left, (room.center().y - side / 2.0).round()), Vec2::splat(side));
        // A slightly shorter board looks like a mistake beside its columns, so they match it.
        let heights = if side > 0.85 * room.height() && side > 600.0 { board.y_range() } else { room.y_range() };
        let column = |left: f32| Rect::from_x_y_ranges(left..=left + width, heights);
        let right = column(board.right() + MARGIN);
        if columns == 2.0 {
            Self { board, first: column(left), second: Some(right) }
        } else {
            Self { board, first: right, second: None }
        }
    }
}

#[test]
fn the_board_is_square_and_nothing_covers_it_at_any_size() {
    for width in (800..4000).step_by(67) {
        for height in (600..2200).step_by(53) {
            let window = Rect::from_min_max(pos2(0.0, 0.0), pos2(width as f32, height as f32));
            let Layout { board, first, second } = Layout::new(window, width % 2 == 0);
            assert!(board.width() == board.height() && window.contains_rect(board));
            assert!(
                second
                    .into_iter()
                    .chain([first])
                    .all(|column| window.contains_rect(column) && !column.intersects(board))
            );
        }
    }
}
