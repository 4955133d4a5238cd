//! Makes a puzzle of a position, and proves a puzzle again.

use visavis_bots::{Limit, analyze};
use visavis_rules::{Fouls, Game, Move, Opening, Phase, Variant};

use super::{
    Puzzle, Theme, after,
    judge::{Judge, Verdict},
    next_turn,
};

/// For all the positions of a puzzle together.
const PROOF_NODES: u64 = 600_000;
/// For the full-strength search that must find no win against the only defense.
const DEFENSE_NODES: u64 = 90_000;
/// With more ways to win, there is nothing to find.
const MOST_WINNING_MOVES: usize = 3;

impl Puzzle {
    /// The position as a puzzle, if it can be proved as the built-in ones are. That takes up to about a second.
    pub fn from_position(game: &Game) -> Option<Self> {
        let start = set_position(game)?;
        if let Some((solution, asked)) = find_win(&start) {
            let themes = Theme::of_win(&start, &solution);
            return Some(Self { number: 0, rating: 0, themes, start, solution, asked });
        }
        let defense = find_only_defense(&start)?;
        Some(Self { number: 0, rating: 0, themes: Theme::of_defense(&start), start, solution: vec![defense], asked: 1 })
    }

    /// Searches again every move of every position that the solution asks about.
    pub fn is_proved(&self) -> bool {
        if self.is_defense() {
            return find_only_defense(&self.start).is_some_and(|defense| self.solution == [defense]);
        }
        let (mut game, mut rest) = (self.start.clone(), &self.solution[..]);
        for _ in 0..self.asked {
            let wins = Judge::new(&game).and_then(|mut judge| judge.winning_moves(PROOF_NODES)).unwrap_or_default();
            if !rest.first().is_some_and(|mv| wins.contains(mv)) {
                return false;
            }
            (game, rest) = next_turn(&game, rest);
        }
        ends_in_win(&self.start, &self.solution)
    }
}

/// The stones and the turn, without the opening that led to them. Fouls are refused, whatever they led to in the game.
fn set_position(game: &Game) -> Option<Game> {
    if game.phase() != Phase::Play || after(game, &[Move::ClaimFoul]).is_some() {
        return None;
    }
    let variant = match game.variant() {
        Variant::Gomoku { size, exact_five, .. } => Variant::Gomoku { size, exact_five, opening: Opening::Free },
        Variant::Renju { .. } => Variant::Renju { opening: Opening::Free, fouls: Fouls::Blocked },
        Variant::Reversi => Variant::Reversi,
        Variant::TicTacToe | Variant::Dice { .. } => return None,
    };
    let stones: Vec<_> = game.board()?.stones().collect();
    Game::with_stones(variant, &stones, game.to_move()?).ok()
}

/// The solution, and how many of the solver's moves can be asked for.
fn find_win(start: &Game) -> Option<(Vec<Move>, u8)> {
    let (mut game, mut nodes) = (start.clone(), PROOF_NODES);
    let (mut solution, mut ending, mut asked) = (Vec::new(), Vec::new(), 0);
    while asked < u8::MAX
        && game.to_move() == start.to_move()
        && let Some(mut judge) = Judge::new(&game)
        && let Some(wins) = judge.winning_moves(nodes)
        && let Some(&best) = wins.first()
    {
        if asked == 0 && (wins.len() > MOST_WINNING_MOVES || wins.len() == judge.moves().len()) {
            return None;
        }
        let line = judge.line(best);
        let (next, rest) = next_turn(&game, &line);
        solution.extend(line.iter().take(line.len() - rest.len()));
        (game, ending) = (next, rest.to_vec());
        nodes = nodes.saturating_sub(judge.nodes_used());
        asked += 1;
    }
    solution.extend(ending);
    ends_in_win(start, &solution).then_some((solution, asked))
}

fn ends_in_win(start: &Game, solution: &[Move]) -> bool {
    let outcome = after(start, solution).and_then(|end| end.outcome());
    outcome.is_some_and(|outcome| outcome.winner.is_some() && outcome.winner == start.to_move())
}

/// The one move of Gomoku or Renju that is not proved to lose.
fn find_only_defense(start: &Game) -> Option<Move> {
    start.five()?;
    let mut judge = Judge::new(start)?;
    let (mut defense, mut has_mistakes) = (None, false);
    for mv in judge.moves() {
        match judge.verdict(mv) {
            _ if judge.nodes_used() > PROOF_NODES => return None,
            Verdict::Loses => has_mistakes = true,
            Verdict::Unknown if defense.is_none() && mv != Move::Pass => defense = Some(mv),
            _ => return None,
        }
    }
    let attack = analyze(&after(start, &[defense?])?, &Limit::none().with_nodes(DEFENSE_NODES))?;
    if has_mistakes && !attack.forced_win { defense } else { None }
}
