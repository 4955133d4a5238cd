//! The reasons of TicTacToe, Gomoku and Renju.

use visavis_bots::{StoneEffect, Variation, blocks, moves_to_win, stone_effect};
use visavis_rules::{Color, Game, Kind, Move, Opening, Phase, Point};

use super::{Flaw, Motive, Reason, after, wins_at_once};
use crate::finding::is_lost;

/// A stone this far from all others neither builds nor blocks.
const ASTRAY: u8 = 4;

pub(super) fn flaw(game: &Game, best: &Variation, played: &Variation) -> Reason<Flaw> {
    let (better, mv) = (best.analysis.best, played.analysis.best);
    let (next, reply) = (after(game, mv), played.moves.get(1).copied());
    if wins_at_once(game, better) && !wins_at_once(game, mv) {
        return Reason::at(if better == Move::ClaimFoul { Flaw::MissesClaim } else { Flaw::MissesWin }, better.point());
    }
    if is_lost(played) && (next.outcome().is_some() || reply == Some(Move::ClaimFoul)) {
        return Reason::at(Flaw::Foul, mv.point());
    }
    if game.phase() != Phase::Play {
        return Reason::new(if matches!(mv, Move::Choose(_)) { Flaw::WorseColor } else { Flaw::UnevenOpening });
    }
    if let Some(reason) = allowed_win(game, &next, best, played) {
        return reason;
    }
    if best.analysis.forced_win && !played.analysis.forced_win {
        let moves = moves_to_win(game, &best.analysis).unwrap_or(0);
        return Reason::at(Flaw::MissesForcedWin, better.point()).counting(moves);
    }
    let Some(reply) = reply else { return Reason::new(Flaw::EndsGame) };
    let Some(point) = mv.point() else { return Reason::new(Flaw::Passes) };
    let is_open = !is_lost(best) && !played.analysis.forced_win;
    if is_open && is_astray(game, point) && better.point().is_some_and(|better| !is_astray(game, better)) {
        return Reason::at(Flaw::Strays, better.point());
    }
    let (made, missed) = (effect(game, mv), effect(game, better));
    if made.threats() > 0 && reply.point().is_some_and(|reply| blocks(&next).contains(&reply)) {
        Reason::at(Flaw::WastesThreat, reply.point())
    } else if missed.threats() > made.threats() {
        Reason::at(Flaw::MissesAttack, better.point())
    } else if effect(&next, reply).threats() > 0 {
        Reason::at(Flaw::AllowsAttack, reply.point())
    } else if missed.twos > made.twos && made.threats() == 0 {
        Reason::at(Flaw::BuildsLess, better.point())
    } else {
        Reason::at(Flaw::LeavesPoint, reply.point().or(better.point()))
    }
}

/// The opponent's win after `played`, if a block would have put it off or `best` would have stopped it.
fn allowed_win(game: &Game, next: &Game, best: &Variation, played: &Variation) -> Option<Reason<Flaw>> {
    if !is_lost(played) {
        return None;
    }
    let (moves, reply) = (moves_to_win(game, &played.analysis)?, *played.moves.get(1)?);
    let needed = blocks(game);
    let has_blocked = played.analysis.best.point().is_some_and(|point| needed.contains(&point));
    let ignores_threat = moves <= 2 && !needed.is_empty() && !has_blocked;
    if is_lost(best) && !ignores_threat {
        return None;
    }
    let answer = effect(next, reply);
    let kind = match moves {
        1 => Flaw::MissesBlock,
        2 if answer.is_open_four => Flaw::AllowsOpenFour,
        2 if answer.fours > 1 && game.five().is_some() => Flaw::AllowsTwoFours,
        ..=3 if answer.threats() > 1 => Flaw::AllowsFork,
        _ => Flaw::AllowsForcedWin,
    };
    Some(Reason::at(kind, reply.point()).counting(moves))
}

pub(super) fn motive(game: &Game, best: Move) -> Reason<Motive> {
    if let Some(motive) = opening_motive(game, best) {
        return Reason::new(motive);
    }
    let (Some(point), Some(mover)) = (best.point(), game.next_piece()) else { return Reason::new(Motive::Waits) };
    let (made, stopped) = (stone_effect(game, point, mover), stone_effect(game, point, !mover));
    let is_small = game.variant().kind() == Kind::TicTacToe;
    let motive = if stopped.wins {
        Motive::Blocks
    } else if made.is_open_four {
        Motive::OpenFour
    } else if made.threats() > 1 {
        Motive::Fork
    } else if made.fours > 0 && is_small {
        Motive::Threat
    } else if made.fours > 0 {
        Motive::Four
    } else if stopped.is_open_four || blocks(game).contains(&point) {
        Motive::StopsFour
    } else if stopped.threats() > 1 {
        Motive::StopsFork
    } else if made.threes > 0 {
        Motive::Three
    } else if is_small && made.twos > 0 {
        Motive::Lines
    } else if is_small {
        Motive::Holds
    } else if stopped.threats() > 0 {
        Motive::StopsAttack
    } else if made.twos > 0 {
        Motive::Twos
    } else if stopped.twos > 0 {
        Motive::StopsTwo
    } else if is_astray(game, point) {
        Motive::Holds
    } else {
        Motive::Close
    };
    Reason::new(motive).counting(made.twos)
}

fn opening_motive(game: &Game, best: Move) -> Option<Motive> {
    let stones = game.five().and(game.board())?.stones().count();
    match game.phase() {
        _ if stones == 0 => Some(Motive::Center),
        _ if matches!(best, Move::Choose(_)) => Some(Motive::Color),
        Phase::Play => None,
        // No swap follows this stone.
        Phase::Place if stones == 3 && game.variant().opening() == Some(Opening::Rif) => None,
        Phase::Place | Phase::Choose => Some(Motive::Even),
        Phase::Offer => Some(Motive::Offer),
        Phase::Pick => Some(Motive::Pick),
    }
}

fn effect(game: &Game, mv: Move) -> StoneEffect {
    let color = game.next_piece().unwrap_or(Color::Black);
    mv.point().map_or(StoneEffect::default(), |point| stone_effect(game, point, color))
}

fn is_astray(game: &Game, point: Point) -> bool {
    game.board().is_some_and(|board| board.stones().map(|(stone, _)| stone.distance(point)).min() >= Some(ASTRAY))
}
