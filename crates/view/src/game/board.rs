//! What is on the board, and what a click on it does.

use visavis_i18n::t;
use visavis_protocol::ReviewLine;
use visavis_rules::{Color, Dice, Foul, Fouls, Game, Move, Point};
use visavis_session::Command;

use super::{GameContext, GameModel};
use crate::{ClockFace, Premove, Scene, broadcast::Mark};

/// The move that the player is putting together.
#[derive(Default)]
pub(super) struct MoveDraft {
    /// It has been clicked once, and waits to be confirmed.
    pub(super) unconfirmed: Option<Move>,
    pub(super) premove: Premove,
    /// The player has taken an opening's third choice.
    pub(super) is_placing: bool,
    /// The foul that the player has just tried to make.
    pub(super) refused_foul: Option<Foul>,
}

/// The position to draw, with what the player has added to it.
pub struct BoardState {
    pub plies: usize,
    /// Whether a click makes a move.
    pub is_playable: bool,
    pub is_short_of_time: bool,
    /// The point that waits to be confirmed.
    pub aimed: Option<Point>,
    /// The player's color, while a click makes a premove.
    pub premover: Option<Color>,
    pub premove: Option<Point>,
    pub refused_foul: Option<Foul>,
    /// The discs that have been counted out, with their numbers.
    pub counted: Vec<(Point, usize)>,
    /// What the partner in a shared review has drawn.
    pub drawn: Vec<Mark>,
    /// The position of a shared review that has left the match, and its last move.
    tried: Option<(Game, Move)>,
}

impl BoardState {
    pub fn scene<'a>(&'a self, cx: GameContext<'a>) -> Scene<'a> {
        match &self.tried {
            Some((game, last)) => Scene::of_game(game, Some(*last)),
            None => Scene::of_match(cx.view, self.plies),
        }
    }
}

impl GameModel {
    pub fn board(&self, cx: GameContext<'_>) -> BoardState {
        let view = cx.view;
        let plies = self.plies_shown(cx);
        let is_present = !self.is_looking_back();
        let draft = if is_present { &self.draft } else { &MoveDraft::default() };
        let own_clock = cx.player_card(view.due.map_or(view.near_seat(), |due| due.seat()), plies).clock;
        BoardState {
            plies,
            is_playable: (cx.is_my_turn() && is_present) || cx.shared_line().is_some(),
            is_short_of_time: cx.is_my_turn() && own_clock.is_some_and(ClockFace::is_low),
            aimed: draft.unconfirmed.and_then(Move::point),
            premover: (is_present && may_premove(cx)).then(|| view.color_of(view.near_seat())),
            premove: draft.premove.point(),
            refused_foul: draft.refused_foul.clone(),
            counted: self.count_out(cx).discs,
            drawn: cx.shared_line().iter().flat_map(|line| &line.marks).map(|&[from, to]| Mark { from, to }).collect(),
            tried: cx.shared_line().and_then(|line| Some((view.game_of(line)?, *line.tried.last()?))),
        }
    }

    pub fn awaits_confirmation(&self) -> bool {
        self.draft.unconfirmed.is_some()
    }

    /// The client judges the move, and its refusal says why nothing happened.
    pub(super) fn press(&mut self, point: Point, is_finger: bool, cx: GameContext<'_>) {
        let mv = Move::Place(point);
        if let Some(line) = cx.shared_line() {
            let tried = [&line.tried[..], &[mv]].concat();
            return self.commands.push_back(Command::Review(Some(ReviewLine::new(line.played, tried))));
        }
        if self.ended.take().is_some() {
            return;
        }
        if cx.situation.is_none() {
            return self.remarks.say(t!(cx.words, "replay-only"), cx.now);
        }
        if self.looking_back.take().is_some() {
            return self.remarks.say(t!(cx.words, "back-at-present"), cx.now);
        }
        self.remarks.clear_passing();
        self.draft.refused_foul = None;
        // A finger aims before a premove too, or a slip would become a move.
        let may_place = cx.is_my_turn() || (may_premove(cx) && self.draft.premove.point() != Some(point));
        let must_aim = is_finger && may_place && cx.view.game().five().is_some();
        if must_aim && self.draft.unconfirmed != Some(mv) {
            self.draft.unconfirmed = Some(mv);
        } else {
            self.choose(mv, cx);
        }
    }

    /// For a player who confirms their moves, the first click only proposes one.
    pub(super) fn choose(&mut self, mv: Move, cx: GameContext<'_>) {
        let game = cx.view.game();
        let is_confirmed = self.draft.unconfirmed.take() == Some(mv) || matches!(mv, Move::Roll(_));
        // A second click is too easily a slip, so only the question's own button gives a turn or a row up.
        let must_ask = gives_up(game, mv) || (cx.options.confirms_moves && !is_confirmed);
        if must_ask && cx.is_my_turn() && game.legal_moves().contains(&mv) {
            self.draft.unconfirmed = Some(mv);
        } else {
            self.play(mv, cx);
        }
    }

    pub(super) fn confirm(&mut self, cx: GameContext<'_>) {
        if let Some(mv) = self.draft.unconfirmed.take() {
            self.play(mv, cx);
        }
    }

    fn play(&mut self, mv: Move, cx: GameContext<'_>) {
        let game = cx.view.game();
        if let Move::Place(point) = mv {
            if may_premove(cx) {
                return self.draft.premove.set(point, cx.view);
            }
            if let Some(five) = game.five()
                && game.variant().fouls() == Some(Fouls::Blocked)
                && cx.is_my_turn()
                && five.forbidden().iter().any(|(forbidden, _)| *forbidden == point)
            {
                self.draft.refused_foul = five.foul_at(point);
            }
        }
        self.commands.push_back(Command::Play(mv));
    }
}

/// Whether the move passes, or strikes a row out.
pub(super) fn gives_up(game: &Game, mv: Move) -> bool {
    match mv {
        Move::Pass => true,
        Move::Score(row) => game.dice().and_then(Dice::faces).is_some_and(|faces| row.score(faces) == 0),
        _ => false,
    }
}

fn may_premove(cx: GameContext<'_>) -> bool {
    let is_wanted = cx.options.allows_premoves && !cx.options.confirms_moves;
    is_wanted && cx.situation.is_some() && Premove::is_possible(cx.view)
}
