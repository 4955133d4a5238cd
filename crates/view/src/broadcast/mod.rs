//! What a stream's viewers see. The stream window and the browser source both draw this, at the same places.

mod areas;

use crate::{ClockFace, Headline, PlayerCard, Scene};
pub use areas::{Area, Areas, Shape};
use visavis_i18n::{Words, half_points, t};
use visavis_rules::{Color, Game, Move, Point, Score};
use visavis_session::{MatchView, QueueView};
use visavis_table::{LOW_TIME, Millis, Timestamp};

/// A circle if both ends are the same, and else an arrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub from: Point,
    pub to: Point,
}

impl Mark {
    /// An arrow's shaft and the corners of its head, in cells from the board's top left corner.
    pub fn arrow(self) -> Option<([[f32; 2]; 2], [[f32; 2]; 3])> {
        let [from, to] =
            [self.from, self.to].map(|point| [point.column, point.row].map(|index| f32::from(index) + 0.5));
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let [right, down] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
        let before_tip =
            |back: f32, aside: f32| [to[0] - right * back - down * aside, to[1] - down * back + right * aside];
        (self.from != self.to)
            .then(|| ([from, before_tip(0.45, 0.0)], [to, before_tip(0.45, 0.28), before_tip(0.45, -0.28)]))
    }
}

/// A position, with what is drawn on it.
#[derive(Clone, PartialEq)]
pub struct Position {
    pub game: Game,
    /// The moves that have led to it, as far as they are known.
    pub moves: Vec<Move>,
    /// The pieces in the order of play.
    pub placed: Vec<Point>,
    /// Black's first.
    pub names: [String; 2],
    pub is_over: bool,
    pub marks: Vec<Mark>,
}

impl Position {
    pub fn of_match(view: &MatchView, plies: usize, marks: Vec<Mark>) -> Self {
        Self {
            game: view.game_after(plies).clone(),
            moves: view.plies.iter().take(plies).map(|ply| ply.mv).collect(),
            placed: view.stones_after(plies),
            names: Color::BOTH.map(|color| view.name_of(color).to_string()),
            is_over: view.verdict.is_some() && plies >= view.plies.len(),
            marks,
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::of_game(&self.game, self.moves.last().copied());
        match &mut scene {
            Scene::Board(board) => board.placed.clone_from(&self.placed),
            Scene::Dice(dice) => {
                dice.names = dice.colors().iter().map(|color| self.names[color.index()].as_str()).collect();
                if self.is_over {
                    dice.to_move = None;
                }
            }
        }
        scene
    }
}

/// A position that is being looked at in place of the game.
#[derive(Clone, PartialEq)]
pub struct Analysis {
    pub position: Position,
    /// Whose card is the lower one.
    pub near: Color,
    /// Which position it is, or what the computer makes of it.
    pub details: String,
    /// The share of the point that Black can expect.
    pub chance: Option<f32>,
}

pub struct Card {
    pub name: String,
    /// None until an opening has settled it.
    pub color: Option<Color>,
    pub to_move: bool,
    pub clock: Option<ClockFace>,
    /// Discs or points.
    pub score: Option<String>,
    pub series: Option<String>,
}

/// A host's line of viewers.
pub struct QueueNotice {
    pub heading: String,
    pub lines: Vec<String>,
    /// For a QR code.
    pub link: Option<String>,
}

#[derive(Default)]
pub struct Broadcast {
    /// None between games.
    pub position: Option<Position>,
    /// The far player's, and the near one's.
    pub cards: [Option<Card>; 2],
    pub headline: String,
    pub details: String,
    pub is_analysis: bool,
    pub chance: Option<f32>,
    /// Each line with its author. None if the chat is not shown.
    pub chat: Option<Vec<(String, String)>>,
    pub queue: Option<QueueNotice>,
}

fn score(score: Option<Score>, words: Words) -> Option<String> {
    score.map(|score| match score {
        Score::Discs(count) => t!(words, "discs", count = count),
        Score::Points(points) => t!(words, "stream-points", points = points),
    })
}

impl Broadcast {
    pub fn idle(words: Words) -> Self {
        Self { headline: words.get("app-name"), details: words.get("stream-idle"), ..Self::default() }
    }

    /// As it stands. A replay has no `now`.
    pub fn of_match(view: &MatchView, now: Option<Timestamp>, words: Words) -> Self {
        let setup = &view.terms.setup;
        let card = |seat| {
            let card = setup.seats().contains(&seat).then(|| PlayerCard::new(view, seat, view.plies.len(), now))?;
            let series =
                (!setup.variant.is_solo()).then(|| t!(words, "stream-series", points = half_points(card.half_points)));
            let PlayerCard { to_move, clock, .. } = card;
            let color = card.chosen_color();
            Some(Card { name: card.name.to_string(), color, to_move, clock, score: score(card.score, words), series })
        };
        let (headline, details) = match &view.verdict {
            Some(verdict) => {
                (Headline::for_onlookers(view, verdict).text(words), crate::reason_text(view, verdict, words))
            }
            None => (words.game_name(setup.variant.kind()), words.setup_details(setup)),
        };
        Self {
            position: Some(Position::of_match(view, view.plies.len(), Vec::new())),
            cards: [view.near_seat().other(), view.near_seat()].map(card),
            headline,
            details,
            ..Self::default()
        }
    }

    pub fn of_analysis(Analysis { position, near, details, chance }: Analysis, words: Words) -> Self {
        let game = &position.game;
        let card = |color: Color| {
            (color == Color::Black || !game.variant().is_solo()).then(|| Card {
                name: position.names[color.index()].clone(),
                color: Some(color),
                to_move: game.to_move() == Some(color),
                clock: None,
                score: score(game.score(color), words),
                series: None,
            })
        };
        let cards = [!near, near].map(card);
        Self {
            position: Some(position),
            cards,
            headline: words.get("stream-analysis"),
            details,
            is_analysis: true,
            chance,
            ..Self::default()
        }
    }

    pub fn areas(&self, shape: Shape) -> Areas {
        Areas::new(shape, self)
    }

    /// How long until a running clock shows another digit.
    pub fn next_digit(&self) -> Option<Millis> {
        let left = self
            .cards
            .iter()
            .flatten()
            .find_map(|card| card.clock.filter(|clock| clock.running && clock.left > 0))?
            .left;
        Some(left % if left <= LOW_TIME { 100 } else { 1000 } + 2)
    }

    /// Passes everything that players have written through `redact`.
    pub fn redact(&mut self, redact: impl Fn(&str) -> String) {
        let names = self.position.iter_mut().flat_map(|position| &mut position.names);
        let cards = self.cards.iter_mut().flatten().map(|card| &mut card.name);
        let chat = self.chat.iter_mut().flatten().flat_map(|(name, text)| [name, text]);
        let queue = self.queue.iter_mut().map(|queue| &mut queue.heading);
        for text in names.chain(cards).chain(chat).chain(queue).chain([&mut self.headline, &mut self.details]) {
            *text = redact(text);
        }
    }
}

impl QueueNotice {
    /// `next` is the name of whoever is.
    pub fn new(queue: &QueueView, next: Option<&str>, link: Option<String>, words: Words) -> Self {
        let count = t!(words, "queue-count", count = queue.waiting.len());
        let link = if queue.rules.is_open { link } else { None };
        let mut lines = Vec::from_iter(next.map(|name| t!(words, "queue-up-next", name = name)));
        lines.extend([count, words.queue_score(queue.score)]);
        lines.extend(link.as_ref().map(|_| words.get("queue-scan")));
        Self { heading: lines.remove(0), lines, link }
    }
}
