//! Where each part of a broadcast is.

use super::{Act, Broadcast};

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
const BAR_WIDTH: u16 = 26;

/// The chat or the line is left out with less.
const LEAST_SIDE: u16 = 72;

#[derive(Default)]
pub struct Areas {
    pub board: Area,
    /// Upright, beside the board. Its room is kept free.
    pub bar: Area,
    /// The far player's, and the near one's.
    pub cards: [Area; 2],
    pub caption: Area,
    /// For the logo and the title.
    pub header: Option<Area>,
    /// Nothing is drawn in it but a frame.
    pub webcam: Option<Area>,
    pub chat: Option<Area>,
    pub queue: Option<Area>,
    /// These two are within `queue`.
    pub qr: Option<Area>,
    pub queue_text: Area,
}

/// Cuts a strip off the top of `room`, and a gap after it.
fn take_top(room: &mut Area, height: u16) -> Area {
    let [left, top, width, whole] = *room;
    let taken = (height + GAP).min(whole);
    *room = [left, top + taken, width, whole - taken];
    [left, top, width, height.min(whole)]
}

fn take_left(room: &mut Area, width: u16) -> Area {
    let [left, top, whole, height] = *room;
    *room = [left + width + GAP, top, whole.saturating_sub(width + GAP), height];
    [left, top, width, height]
}

/// In the middle of the room's width.
fn narrowed([left, top, whole, height]: Area, width: u16) -> Area {
    [left + whole.saturating_sub(width) / 2, top, width.min(whole), height]
}

impl Areas {
    pub(super) fn new(shape: Shape, broadcast: &Broadcast) -> Self {
        let mut areas = Self::default();
        let side = match shape {
            _ if broadcast.position.is_none() => areas.lay_out_idle(shape, broadcast),
            Shape::Wide => areas.lay_out_wide(broadcast),
            Shape::Square => areas.lay_out_square(broadcast),
            Shape::Vertical => areas.lay_out_vertical(broadcast),
        };
        if side[3] >= LEAST_SIDE {
            areas.share_side(side, broadcast);
        }
        areas
    }

    /// Each of these gives the room that is left for the line and the chat.
    fn lay_out_idle(&mut self, shape: Shape, broadcast: &Broadcast) -> Area {
        let [width, height] = shape.size();
        let parts = [(broadcast.has_header(), 72), (broadcast.has_webcam, 220), (broadcast.queue.is_some(), 300)];
        let needed = 150 + parts.iter().filter(|(is_there, _)| *is_there).map(|(_, it)| it + GAP).sum::<u16>();
        let needed = needed.min(height - 32);
        let mut room = narrowed([16, (height - needed) / 2, width - 32, needed], 760);
        self.header = broadcast.has_header().then(|| take_top(&mut room, 72));
        self.webcam = broadcast.has_webcam.then(|| narrowed(take_top(&mut room, 220), 391));
        self.caption = take_top(&mut room, 150);
        room
    }

    fn lay_out_wide(&mut self, broadcast: &Broadcast) -> Area {
        let mut column = [24, 24, 1232, 672];
        self.board = take_left(&mut column, 672);
        self.bar = take_left(&mut column, BAR_WIDTH);
        self.header = broadcast.has_header().then(|| take_top(&mut column, 52));
        self.webcam = broadcast.has_webcam.then(|| narrowed(take_top(&mut column, 180), 320));
        if !broadcast.has_side() {
            let card = if broadcast.has_webcam { 96 } else { 116 };
            let caption = (column[3] - 2 * (card + GAP)).min(220);
            let spare = column[3] - 2 * (card + GAP) - caption;
            column[1] += spare / 2;
            let (far, caption) = (take_top(&mut column, card), take_top(&mut column, caption));
            (self.cards, self.caption) = ([far, take_top(&mut column, card)], caption);
            return [0; 4];
        }
        let card = if broadcast.has_webcam { 72 } else { 92 };
        self.cards = [take_top(&mut column, card), take_top(&mut column, card)];
        self.caption = take_top(&mut column, if broadcast.is_result() { 150 } else { 72 });
        column
    }

    fn lay_out_square(&mut self, broadcast: &Broadcast) -> Area {
        let mut room = [16, 12, 768, 776];
        self.header = broadcast.has_header().then(|| take_top(&mut room, 44));
        let mut cards = take_top(&mut room, 80);
        let near = take_left(&mut cards, 378);
        self.cards = [cards, near];
        let has_column = broadcast.has_side() || broadcast.has_webcam;
        let side = (room[3] - 104 - GAP).min(if has_column { 540 } else { 600 });
        let mut row = take_top(&mut room, side);
        if !has_column {
            row = narrowed(row, side + GAP + BAR_WIDTH);
        }
        self.caption = room;
        self.board = take_left(&mut row, side);
        self.bar = take_left(&mut row, BAR_WIDTH);
        let width = row[2];
        self.webcam = broadcast.has_webcam.then(|| take_top(&mut row, width * 3 / 4));
        row
    }

    fn lay_out_vertical(&mut self, broadcast: &Broadcast) -> Area {
        let mut room = [12, 8, 516, 944];
        self.header = broadcast.has_header().then(|| take_top(&mut room, 44));
        self.webcam = broadcast.has_webcam.then(|| narrowed(take_top(&mut room, 153), 272));
        let (caption, rest) = if broadcast.has_side() { (64, 120 + GAP) } else { (120, 0) };
        let around = 2 * (72 + GAP) + GAP + caption + rest;
        let side = (room[3] - around).min(room[2] - GAP - BAR_WIDTH);
        if !broadcast.has_side() {
            room[1] += (room[3] - around - side) / 2;
        }
        let far = take_top(&mut room, 72);
        let mut row = narrowed(take_top(&mut room, side), side + GAP + BAR_WIDTH);
        self.board = take_left(&mut row, side);
        self.bar = row;
        self.cards = [far, take_top(&mut room, 72)];
        self.caption = take_top(&mut room, if broadcast.is_result() { 120 } else { caption });
        room
    }

    fn share_side(&mut self, mut side: Area, broadcast: &Broadcast) {
        let Some(queue) = &broadcast.queue else {
            return self.chat = broadcast.chat.is_some().then_some(side);
        };
        let wanted = if side[2] < side[3] { 360 } else { 196 };
        // Where the chat would be left with too little, and between games, the line takes all.
        let has_chat = broadcast.chat.is_some() && wanted + 100 < side[3] && broadcast.act != Act::Intermission;
        let area = if has_chat { take_top(&mut side, wanted) } else { side };
        (self.queue, self.chat) = (Some(area), has_chat.then_some(side));
        (self.qr, self.queue_text) = split(area, queue.link.is_some());
    }
}

fn split([left, top, width, height]: Area, has_link: bool) -> (Option<Area>, Area) {
    let inner @ [left, top, width, height] = [left + GAP, top + GAP, width - 2 * GAP, height - 2 * GAP];
    if !has_link {
        (None, inner)
    } else if width + GAP < height {
        (Some([left, top, width, width]), [left, top + width + GAP, width, height - width - GAP])
    } else {
        let side = height.min(width / 2);
        (Some([left, top + (height - side) / 2, side, side]), [left + side + GAP, top, width - side - GAP, height])
    }
}

#[test]
fn in_every_arrangement_each_part_is_inside_and_covers_no_other() {
    use visavis_rules::{Game, Variant};

    use super::{Position, QueueNotice};

    for (shape, bits) in
        [Shape::Wide, Shape::Square, Shape::Vertical].into_iter().flat_map(|it| (0..64).map(move |bits| (it, bits)))
    {
        let has = |bit: u8| bits >> bit & 1 == 1;
        let broadcast = Broadcast {
            position: has(0).then(|| Position::new(Game::new(Variant::Reversi).unwrap(), Default::default())),
            title: if has(1) { "A title".to_owned() } else { String::new() },
            has_webcam: has(2),
            chat: has(3).then(Vec::new),
            queue: has(4).then(|| QueueNotice { heading: String::new(), lines: Vec::new(), link: Some(String::new()) }),
            act: if has(5) { Act::Result { celebration: None } } else { Act::Playing },
            ..Broadcast::default()
        };
        let areas = broadcast.areas(shape);
        assert!(areas.queue.is_some() == has(4) || has(5), "{bits}: only a result may crowd the line out");
        let optional = [areas.header, areas.webcam, areas.chat, areas.queue].into_iter().flatten();
        let parts: Vec<Area> =
            [areas.board, areas.bar, areas.caption].into_iter().chain(areas.cards).chain(optional).collect();
        for (index, one) in parts.iter().enumerate().filter(|(_, area)| area[2] > 0) {
            assert!((0..2).all(|axis| one[axis] + one[axis + 2] <= shape.size()[axis]), "{bits}: {one:?}");
            for other in &parts[..index] {
                let overlaps =
                    |axis: usize| one[axis] < other[axis] + other[axis + 2] && other[axis] < one[axis] + one[axis + 2];
                assert!(!(overlaps(0) && overlaps(1)), "{bits}: {one:?} and {other:?}");
            }
        }
        assert_eq!(areas.board[2], areas.board[3]);
    }
}
