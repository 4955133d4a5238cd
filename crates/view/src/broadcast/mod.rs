//! What a stream's viewers see. The stream window and the browser source both draw this, at the same places.

mod areas;
mod timeline;

use crate::{BoardLook, ClockFace, Emotes, Headline, Meeting, PlayerCard, Scene};
pub use areas::{Area, Areas, Shape};
pub use timeline::Timeline;
use visavis_i18n::{Words, half_points, t};
use visavis_rules::{Color, Game, Move, Point, Score};
use visavis_session::{MatchView, QueueView, Speaker};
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
    /// The discs that have been counted out, with their numbers.
    pub counted: Vec<(Point, usize)>,
}

impl Position {
    /// With no past, and nothing drawn on it.
    pub fn new(game: Game, names: [String; 2]) -> Self {
        Self {
            game,
            moves: Vec::new(),
            placed: Vec::new(),
            names,
            is_over: false,
            marks: Vec::new(),
            counted: Vec::new(),
        }
    }

    pub fn of_match(view: &MatchView, plies: usize, marks: Vec<Mark>) -> Self {
        Self {
            game: view.game_after(plies).clone(),
            moves: view.plies.iter().take(plies).map(|ply| ply.mv).collect(),
            placed: view.stones_after(plies),
            names: Color::BOTH.map(|color| view.name_of(color).to_string()),
            is_over: view.verdict.is_some() && plies >= view.plies.len(),
            marks,
            counted: Vec::new(),
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::of_game(&self.game, self.moves.last().copied());
        match &mut scene {
            Scene::Board(board) if !self.counted.is_empty() => board.last = None,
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
    /// None until somebody has scored.
    pub series: Option<String>,
    pub has_won: bool,
    /// A phrase or an emoji that the player has just sent.
    pub emote: Option<String>,
}

/// What the stream is doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Act {
    /// With how long ago it has begun, out of [`Meeting::TIME`].
    Meeting(Meeting, Millis),
    #[default]
    Playing,
    /// The board's moment: the line lights, or the discs are counted out.
    LastMove,
    /// The headline is the winner, large. While a win is celebrated, with for how long it has been.
    Result { celebration: Option<Millis> },
    /// The last game replays.
    Intermission,
}

/// Who is ahead. Black's part is the lower one.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// From 0 to 1.
    pub black: f32,
    /// Black's, and White's.
    pub labels: [String; 2],
}

impl Bar {
    fn of_discs(game: &Game) -> Option<Self> {
        let [Some(Score::Discs(black)), Some(Score::Discs(white))] = Color::BOTH.map(|color| game.score(color)) else {
            return None;
        };
        Some(Self {
            black: f32::from(black) / f32::from(black + white).max(1.0),
            labels: [black, white].map(|it| it.to_string()),
        })
    }

    /// Black's share of the point.
    fn of_chance(black: f32) -> Self {
        let percent = (100.0 * black).round();
        Self { black, labels: [percent, 100.0 - percent].map(|it| it.to_string()) }
    }
}

/// A line of the chat.
#[derive(Clone, Debug, PartialEq)]
pub struct StreamLine {
    /// Each is drawn in another way, so that a name alone passes for nobody.
    pub speaker: Speaker,
    pub name: String,
    pub text: String,
}

/// What a chat has voted for so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Votes {
    /// Most first.
    pub moves: Vec<(Move, u32)>,
    /// Until the vote ends.
    pub seconds: u32,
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
    /// None until there has been a game.
    pub position: Option<Position>,
    /// The far player's, and the near one's.
    pub cards: [Option<Card>; 2],
    pub headline: String,
    pub details: String,
    pub is_analysis: bool,
    pub bar: Option<Bar>,
    pub act: Act,
    changes_in: Option<Millis>,
    pub look: BoardLook,
    /// The streamer's own. It may be empty.
    pub title: String,
    /// A number that changes with the picture.
    pub logo: Option<u32>,
    pub has_webcam: bool,
    /// They are drawn on the board. [`Self::set_votes`] has the caption count down.
    pub votes: Option<Votes>,
    /// None if the chat is not shown.
    pub chat: Option<Vec<StreamLine>>,
    pub queue: Option<QueueNotice>,
}

fn score(score: Option<Score>, words: Words) -> Option<String> {
    score.map(|score| match score {
        Score::Discs(count) => t!(words, "discs", count = count),
        Score::Points(points) => t!(words, "stream-points", points = points),
    })
}

fn game_caption(view: &MatchView, words: Words) -> (String, String) {
    (words.game_name(view.terms.setup.variant.kind()), words.setup_details(&view.terms.setup))
}

impl Broadcast {
    pub fn idle(words: Words) -> Self {
        Self { headline: words.get("stream-idle"), details: words.get("app-name"), ..Self::default() }
    }

    /// As it stands. A replay has no `now`.
    pub fn of_match(view: &MatchView, now: Option<Timestamp>, words: Words) -> Self {
        let setup = &view.terms.setup;
        let card = |seat| {
            let card = setup.seats().contains(&seat).then(|| PlayerCard::new(view, seat, view.plies.len(), now))?;
            let series = (!setup.variant.is_solo() && view.series.half_points != [0, 0])
                .then(|| t!(words, "stream-series", points = half_points(card.half_points)));
            let PlayerCard { to_move, clock, .. } = card;
            let color = card.chosen_color();
            let has_won = view.verdict.as_ref().is_some_and(|verdict| verdict.winner == Some(seat));
            let (name, score) = (card.name.to_string(), score(card.score, words));
            Some(Card { name, color, to_move, clock, score, series, has_won, emote: None })
        };
        let (headline, details) = match &view.verdict {
            Some(verdict) => {
                (Headline::for_onlookers(view, verdict).text(words), crate::reason_text(view, verdict, words))
            }
            None => game_caption(view, words),
        };
        Self {
            position: Some(Position::of_match(view, view.plies.len(), Vec::new())),
            cards: [view.near_seat().other(), view.near_seat()].map(card),
            headline,
            details,
            bar: Bar::of_discs(view.game()),
            act: if view.verdict.is_some() { Act::Result { celebration: None } } else { Act::Playing },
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
                has_won: false,
                emote: None,
            })
        };
        let (cards, bar) = ([!near, near].map(card), chance.map(Bar::of_chance).or(Bar::of_discs(game)));
        Self {
            position: Some(position),
            cards,
            headline: words.get("stream-analysis"),
            details,
            is_analysis: true,
            bar,
            ..Self::default()
        }
    }

    pub fn areas(&self, shape: Shape) -> Areas {
        Areas::new(shape, self)
    }

    pub fn has_header(&self) -> bool {
        !self.title.is_empty() || self.logo.is_some()
    }

    fn has_side(&self) -> bool {
        self.chat.is_some() || self.queue.is_some()
    }

    pub fn is_result(&self) -> bool {
        matches!(self.act, Act::Result { .. })
    }

    pub fn set_votes(&mut self, votes: Votes, words: Words) {
        let Some(position) = &self.position else { return };
        (self.headline, self.details) = votes.caption(&position.game, words);
        self.votes = Some(votes);
    }

    /// `view` is the match whose cards are shown.
    pub fn set_emotes(&mut self, emotes: Emotes, view: &MatchView, now: Timestamp, words: Words) {
        for (card, seat) in self.cards.iter_mut().zip([view.near_seat().other(), view.near_seat()]) {
            if let Some(card) = card {
                card.emote = emotes.on_card(view, seat, now).map(|emote| emote.text(words));
            }
        }
        if let Some(change) = emotes.next_change(now) {
            self.change_in(change.since(now));
        }
    }

    /// It will look different after this long, though nothing happens.
    pub fn change_in(&mut self, wait: Millis) {
        self.changes_in = Some(self.changes_in.map_or(wait, |known| known.min(wait)));
    }

    /// When to draw it again.
    pub fn next_change(&self) -> Option<Millis> {
        self.next_digit().into_iter().chain(self.changes_in.map(|wait| wait + 2)).min()
    }

    fn next_digit(&self) -> Option<Millis> {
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
        let chat = self.chat.iter_mut().flatten().flat_map(|line| [&mut line.name, &mut line.text]);
        let meeting = if let Act::Meeting(meeting, _) = &mut self.act { &mut meeting.players[..] } else { &mut [] };
        let names = names.chain(meeting.iter_mut().map(|(name, _)| name));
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
