//! Where each part of a broadcast is.

use super::Broadcast;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Wide,
    Square,
    Vertical,
}

impl Shape {
    pub fn size(self) -> [u16; 2] {
        match self {
            Self::Wide => [1280, 720],
            Self::Square => [800, 800],
            Self::Vertical => [540, 960],
        }
    }
}

/// Left, top, width and height, within [`Shape::size`].
pub type Area = [u16; 4];

const GAP: u16 = 12;

pub struct Areas {
    pub board: Area,
    /// The far player's, and the near one's.
    pub cards: [Area; 2],
    pub caption: Area,
    pub chat: Option<Area>,
    pub queue: Option<Area>,
    /// These two are within `queue`.
    pub qr: Option<Area>,
    pub queue_text: Area,
}

impl Areas {
    pub(super) fn new(shape: Shape, broadcast: &Broadcast) -> Self {
        let (has_chat, has_queue) = (broadcast.chat.is_some(), broadcast.queue.is_some());
        let [board, far, near, caption, side] = match (shape, has_chat || has_queue) {
            _ if broadcast.position.is_none() => {
                let [left, top] = shape.size().map(|length| length / 2);
                let top = if has_queue { top - 176 } else { top - 38 };
                [[0; 4], [0; 4], [0; 4], [left - 254, top, 508, 76], [left - 254, top + 88, 508, 264]]
            }
            (Shape::Wide, true) => {
                [[24, 24, 672, 672], [720, 24, 536, 96], [720, 132, 536, 96], [720, 240, 536, 76], [720, 328, 536, 368]]
            }
            (Shape::Wide, false) => {
                [[24, 24, 672, 672], [720, 208, 536, 96], [720, 416, 536, 96], [720, 322, 536, 76], [0; 4]]
            }
            (Shape::Square, true) => {
                [[16, 116, 580, 580], [406, 16, 378, 88], [16, 16, 378, 88], [16, 708, 768, 76], [608, 116, 176, 580]]
            }
            (Shape::Square, false) => {
                [[110, 116, 580, 580], [406, 16, 378, 88], [16, 16, 378, 88], [110, 708, 580, 76], [0; 4]]
            }
            (Shape::Vertical, true) => {
                [[16, 100, 508, 508], [16, 8, 508, 84], [16, 616, 508, 84], [16, 708, 508, 64], [16, 780, 508, 172]]
            }
            (Shape::Vertical, false) => {
                [[16, 188, 508, 508], [16, 80, 508, 96], [16, 708, 508, 96], [16, 816, 508, 76], [0; 4]]
            }
        };
        let [left, top, width, height] = side;
        let is_narrow = width < height;
        // Where the chat would be left with too little, the line takes all.
        let taken = Some(if is_narrow { 360 } else { 196 }).filter(|taken| has_chat && taken + 100 < height);
        let (queue, chat) = match taken {
            _ if !has_queue => (None, has_chat.then_some(side)),
            Some(taken) => {
                (Some([left, top, width, taken]), Some([left, top + taken + GAP, width, height - taken - GAP]))
            }
            None => (Some(side), None),
        };
        let has_link = broadcast.queue.as_ref().is_some_and(|queue| queue.link.is_some());
        let (qr, queue_text) = queue.map_or((None, [0; 4]), |area| split(area, has_link));
        Self { board, cards: [far, near], caption, chat, queue, qr, queue_text }
    }
}

fn split([left, top, width, height]: Area, has_link: bool) -> (Option<Area>, Area) {
    let inner @ [left, top, width, height] = [left + GAP, top + GAP, width - 2 * GAP, height - 2 * GAP];
    if !has_link {
        (None, inner)
    } else if width < height {
        (Some([left, top, width, width]), [left, top + width + GAP, width, height - width - GAP])
    } else {
        let side = height.min(width / 2);
        (Some([left, top + (height - side) / 2, side, side]), [left + side + GAP, top, width - side - GAP, height])
    }
}
