//! A game as an animated GIF. The window draws it frame by frame in a time of its own, and takes a picture of each.

use std::{
    collections::BTreeMap,
    io,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver, Sender},
    },
};

use bevy_egui::egui::{Align2, Rect, Ui, emath::GuiRounding, vec2};
use image::{GenericImageView, RgbaImage};
use visavis_analysis::Study;
use visavis_cli::Animation;
use visavis_client::{Writing, write_atomically};
use visavis_rules::Color;
use visavis_view::broadcast::Position;

use crate::{
    boards::{self, Motion},
    look::{Look, theme, widgets::paint_line},
    screens::Stage,
    snapshot::{Snapshot, Taken},
};

const BOARD: f32 = 440.0;
const MARGIN: f32 = 12.0;
const NAMES: f32 = 44.0;

/// In hundredths of a second, as a GIF counts.
const FRAME_TIME: u16 = 6;
const REST_TIME: u16 = 45;
const END_TIME: u16 = 300;

/// Drawing waits while so many pictures have yet to be encoded, since each holds the whole window.
const MOST_WAITING: usize = 4;

/// A position, at a time on the film's clock.
#[derive(Clone, Copy)]
struct Frame {
    position: usize,
    time: f64,
    length: u16,
}

pub struct Film {
    study: Study,
    frames: Vec<Frame>,
    /// How many have been asked for. The last of them is the one to draw.
    asked: usize,
    encoded: Arc<AtomicUsize>,
    motion: Motion,
    /// In pixels, once it has been drawn.
    area: Option<Rect>,
    taken: Sender<Taken>,
}

/// Each position is filmed until its pieces have come to rest.
fn plan(study: &Study) -> Vec<Frame> {
    let (mut frames, mut motion, mut time) = (Vec::new(), Motion::default(), 0.0);
    for (position, game) in study.positions().iter().enumerate() {
        loop {
            time += f64::from(FRAME_TIME) / 100.0;
            motion.follow(game, time, Animation::Normal);
            let rest = if position == study.moves().len() { END_TIME } else { REST_TIME };
            frames.push(Frame { position, time, length: if motion.is_moving() { FRAME_TIME } else { rest } });
            if !motion.is_moving() {
                break;
            }
        }
    }
    frames
}

impl Film {
    /// Also gives where the outcome arrives. Dropping the film gives it up, and writes nothing.
    pub fn start(study: Study, path: PathBuf) -> (Self, Receiver<io::Result<()>>) {
        let (frames, encoded) = (plan(&study), Arc::new(AtomicUsize::new(0)));
        let ((taken, pictures), (done, outcome)) = (mpsc::channel(), mpsc::channel());
        let (lengths, count) = (Vec::from_iter(frames.iter().map(|frame| frame.length)), encoded.clone());
        std::thread::spawn(move || {
            done.send(
                encode(&lengths, &pictures, &count).and_then(|gif| write_atomically(&path, &gif, Writing::Export)),
            )
        });
        (Self { study, frames, asked: 0, encoded, motion: Motion::default(), area: None, taken }, outcome)
    }

    pub fn percent(&self) -> usize {
        100 * self.encoded.load(Ordering::Relaxed) / self.frames.len()
    }

    /// Goes on to the next frame, which this pass then draws.
    pub fn next_snapshot(&mut self) -> Option<Snapshot> {
        let number = self.asked;
        if number == self.frames.len() || number >= self.encoded.load(Ordering::Relaxed) + MOST_WAITING {
            return None;
        }
        let snapshot = Snapshot { area: self.area?, number, taken: self.taken.clone() };
        self.asked += 1;
        Some(snapshot)
    }

    /// Gives the room under it.
    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) -> Rect {
        let size = vec2(BOARD + 2.0 * MARGIN, BOARD + NAMES + MARGIN);
        let whole = Rect::from_center_size(ui.max_rect().center() - vec2(0.0, 40.0), size)
            .round_to_pixels(ui.pixels_per_point());
        self.area = Some(whole * ui.pixels_per_point());
        let Frame { position, time, .. } = self.frames[self.asked.saturating_sub(1)];
        let (study, words) = (&self.study, *ui.words());
        let game = study.position(position);
        self.motion.follow(game, time, Animation::Normal);
        let names = Color::BOTH.map(|color| study.player(study.final_color(position, color), words));
        let shown = Position {
            moves: study.moves()[..position].to_vec(),
            placed: study.stones_after(position),
            ..Position::new(game.clone(), names.clone())
        };
        let board = Rect::from_min_size(whole.min + vec2(MARGIN, NAMES), vec2(BOARD, BOARD));
        boards::draw_position(ui, stage.canvas, board, &shown, &self.motion);
        let winner = study.outcome().and_then(|outcome| outcome.winner).filter(|_| position == study.moves().len());
        for (color, name) in Color::BOTH.into_iter().zip(names).take(if game.variant().is_solo() { 1 } else { 2 }) {
            let (edge, inward, anchor) =
                [(board.left_top(), 1.0, Align2::LEFT_CENTER), (board.right_top(), -1.0, Align2::RIGHT_CENTER)]
                    [color.index()];
            let at = |along: f32| edge + vec2(inward * along, -NAMES / 2.0);
            boards::draw_token(stage.canvas, game.variant().kind(), Some(color), at(13.0), 11.0);
            let text = game.score(color).map_or(name.clone(), |score| format!("{name} · {}", score.count()));
            let ink = if winner == Some(color) { ui.colors().accent } else { ui.colors().text };
            paint_line(ui, at(32.0), anchor, &text, theme::strong(17.0), ink, BOARD / 2.0 - 36.0);
        }
        ui.max_rect().with_min_y(whole.bottom() + theme::GAP).with_min_x(board.left()).with_max_x(board.right())
    }
}

/// The pictures may come in any order. Each frame holds only what has changed.
fn encode(lengths: &[u16], pictures: &Receiver<Taken>, count: &AtomicUsize) -> io::Result<Vec<u8>> {
    let mut early = BTreeMap::new();
    let mut picture = |number: usize| loop {
        if let Some(taken) = early.remove(&number) {
            return Taken::into_pixels(taken);
        }
        let taken = pictures.recv().map_err(|_| io::ErrorKind::Interrupted)?;
        early.insert(taken.number, taken);
    };
    let mut now = picture(0)?;
    let mut before = RgbaImage::new(now.width(), now.height());
    let mut encoder =
        gif::Encoder::new(Vec::new(), now.width() as u16, now.height() as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    for (number, length) in lengths.iter().enumerate() {
        if number > 0 {
            before = std::mem::replace(&mut now, picture(number)?);
        }
        if now.dimensions() != before.dimensions() {
            return Err(io::Error::other("the window has changed its size"));
        }
        encoder.write_frame(&gif::Frame { delay: *length, ..difference(&before, &now) }).map_err(io::Error::other)?;
        count.store(number + 1, Ordering::Relaxed);
    }
    encoder.into_inner().map_err(io::Error::other)
}

fn difference(before: &RgbaImage, now: &RgbaImage) -> gif::Frame<'static> {
    let changed = now
        .enumerate_pixels()
        .zip(before.pixels())
        .filter(|((.., new), old)| new != old)
        .map(|((x, y, _), _)| [x, y, x, y]);
    let bounds =
        changed.reduce(|[left, top, right, bottom], [x, y, ..]| [left.min(x), top.min(y), right.max(x), bottom.max(y)]);
    let [left, top, right, bottom] = bounds.unwrap_or_default();
    let mut part = now.view(left, top, right - left + 1, bottom - top + 1).to_image();
    for (x, y, pixel) in part.enumerate_pixels_mut() {
        if pixel == before.get_pixel(left + x, top + y) {
            pixel.0 = [0; 4];
        }
    }
    let frame = gif::Frame::from_rgba_speed(part.width() as u16, part.height() as u16, &mut part, 20);
    gif::Frame { left: left as u16, top: top as u16, dispose: gif::DisposalMethod::Keep, ..frame }
}
