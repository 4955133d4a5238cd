//! A position with everything that is pointed out on it.

use visavis_rules::{Board, Color, Dice, Face, Five, Fouls, Game, Move, Pieces, Point, Row, Step};
use visavis_session::MatchView;

/// What is on the table. Only a new game adds to these.
#[derive(Clone, Debug)]
pub enum Scene<'a> {
    Board(BoardScene<'a>),
    Dice(DiceScene<'a>),
}

impl<'a> Scene<'a> {
    /// A position by itself. `last` is the move that led to it.
    pub fn of_game(game: &'a Game, last: Option<Move>) -> Self {
        match game.pieces() {
            Pieces::Board(board) => {
                Self::Board(BoardScene { game, board, last: last.and_then(Move::point), placed: Vec::new() })
            }
            Pieces::Dice(dice) => {
                Self::Dice(DiceScene { dice, to_move: game.to_move(), names: Vec::new(), last_turn: None })
            }
        }
    }

    /// A match after that many moves, or as it stands.
    pub fn of_match(view: &'a MatchView, plies: usize) -> Self {
        let last = view.plies.iter().take(plies).next_back().map(|ply| ply.mv);
        let mut scene = Self::of_game(view.game_after(plies), last);
        match &mut scene {
            Self::Board(board) => board.placed = view.stones_after(plies),
            Self::Dice(dice) => {
                dice.names = dice.colors().iter().map(|color| view.name_of(*color).as_str()).collect();
                dice.last_turn = ScoredTurn::latest(view, plies);
                if view.verdict.is_some() && plies >= view.plies.len() {
                    dice.to_move = None;
                }
            }
        }
        scene
    }
}

/// A board and its marks. The winning lines are the game's own.
#[derive(Clone, Debug)]
pub struct BoardScene<'a> {
    pub game: &'a Game,
    pub board: &'a Board,
    /// Where the last move was made.
    pub last: Option<Point>,
    /// The pieces in the order of play, for numbering them. Empty for a position by itself.
    pub placed: Vec<Point>,
}

impl<'a> BoardScene<'a> {
    /// The fifth stones that are on offer in an opening.
    pub fn offered(&self) -> &'a [Point] {
        self.game.five().map_or(&[], Five::offered)
    }

    /// The points that are marked on the wood of a board for five in a row.
    pub fn star_points(&self) -> Vec<Point> {
        let last = self.board.size() - 1;
        let near = if self.board.size() < 13 { 2 } else { 3 };
        let corners =
            [near, last - near].into_iter().flat_map(|row| [near, last - near].map(|column| Point::new(column, row)));
        corners.chain(last.is_multiple_of(2).then_some(Point::new(last / 2, last / 2))).collect()
    }

    /// The side, in points, of the central square to which an opening confines the next stone.
    pub fn zone(&self) -> Option<u8> {
        match self.game.five()?.step() {
            Step::Place { zone: Some(side) } => Some(side + u8::from(self.board.size().is_multiple_of(2))),
            _ => None,
        }
    }

    /// Black's forbidden points, where the rules block them. Under other rules, finding them is part of the game.
    pub fn forbidden(&self) -> Vec<Point> {
        match self.game.five() {
            Some(five) if self.game.variant().fouls() == Some(Fouls::Blocked) => {
                five.forbidden().into_iter().map(|(point, _)| point).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The discs that a move to this point would turn over.
    pub fn flipped_by(&self, point: Point) -> Vec<Point> {
        let mut next = self.game.clone();
        let Some(after) = next.play(Move::Place(point)).ok().and(next.board()) else { return Vec::new() };
        self.board
            .stones()
            .filter(|(point, color)| after.get(*point) == Some(!*color))
            .map(|(point, _)| point)
            .collect()
    }

    /// Where one may move, in a game that points that out.
    pub fn possible_moves(&self) -> Vec<Point> {
        if !self.game.variant().kind().facts().marks_legal_moves {
            return Vec::new();
        }
        self.game.legal_moves().into_iter().filter_map(Move::point).collect()
    }
}

/// The dice and the score sheets.
#[derive(Clone, Debug)]
pub struct DiceScene<'a> {
    pub dice: &'a Dice,
    /// None once the match is over.
    pub to_move: Option<Color>,
    /// One for each sheet. Empty for a position by itself.
    pub names: Vec<&'a str>,
    /// It stays in sight during the next. None in a game alone.
    pub last_turn: Option<ScoredTurn>,
}

/// How a turn of dice has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredTurn {
    pub color: Color,
    pub faces: [Face; 5],
    pub row: Row,
}

impl ScoredTurn {
    fn latest(view: &MatchView, plies: usize) -> Option<Self> {
        let mut earlier = view.plies.iter().take(plies).enumerate().rev();
        let (index, row) =
            earlier.find_map(|(index, ply)| if let Move::Score(row) = ply.mv { Some((index, row)) } else { None })?;
        let before = Some(view.game_after(index)).filter(|game| !game.variant().is_solo())?;
        Some(Self { color: before.to_move()?, faces: before.dice()?.faces()?, row })
    }
}

/// What stands in one row of one sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetCell {
    Open,
    /// Open, and the dice on the table would score this much there.
    Possible(u8),
    Written(u8),
    /// Given up for no points.
    Struck,
}

impl DiceScene<'_> {
    /// Those who have a sheet, in the order of the sheets.
    pub fn colors(&self) -> &'static [Color] {
        if self.dice.sheets().len() > 1 { &Color::BOTH } else { &[Color::Black] }
    }

    /// That row of that player's sheet.
    pub fn cell(&self, color: Color, row: Row) -> SheetCell {
        let written = self.dice.sheets().get(color.index()).and_then(|sheet| sheet.get(row));
        match (written, self.dice.faces()) {
            (Some(0), _) => SheetCell::Struck,
            (Some(points), _) => SheetCell::Written(points),
            (None, Some(faces)) if self.to_move == Some(color) => SheetCell::Possible(row.score(faces)),
            (None, _) => SheetCell::Open,
        }
    }

    /// The combination that the dice show, to be called out.
    pub fn call(&self) -> Option<Row> {
        self.dice.faces().and_then(Row::combination)
    }
}
