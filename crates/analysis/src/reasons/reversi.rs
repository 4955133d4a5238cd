//! The reasons of Reversi. A move is safe if it neither opens a corner nor lies diagonally beside an empty one.

use visavis_bots::Variation;
use visavis_rules::{Color, Game, Move, Point};

use super::{Flaw, Motive, Reason, after, wins_at_once};

/// With no more safe moves than this, a player is about to run out of them.
const FEW: usize = 2;
/// A smaller difference in moves or discs is named only for want of a better reason.
const CLEAR: usize = 2;

/// A move, and what can be seen after it.
struct Sequel<'a> {
    before: &'a Game,
    point: Point,
    next: Game,
    /// The opponent's moves. Empty if they must pass.
    replies: Vec<Point>,
}

impl<'a> Sequel<'a> {
    fn of(before: &'a Game, point: Point) -> Self {
        let next = after(before, Move::Place(point));
        let replies = if next.forced_pass().is_some() { Vec::new() } else { moves(&next) };
        Self { before, point, next, replies }
    }

    fn corners(&self) -> impl Iterator<Item = Point> {
        self.replies.iter().copied().filter(|reply| is_corner(*reply))
    }

    fn safe_replies(&self) -> Vec<Point> {
        if self.replies.is_empty() { Vec::new() } else { safe_moves(&self.next) }
    }

    fn turned(&self) -> Vec<Point> {
        let stones = self.before.board().into_iter().flat_map(|board| board.stones());
        stones.filter(|(point, color)| disc(&self.next, *point) != Some(*color)).map(|(point, _)| point).collect()
    }

    /// The turned discs that touch an empty square.
    fn turned_outside(&self) -> Vec<Point> {
        self.turned().into_iter().filter(|point| !empty_around(&self.next, *point).is_empty()).collect()
    }
}

pub(super) fn flaw(game: &Game, best: Move, played: &Variation) -> Reason<Flaw> {
    let (Some(best), Some(point)) = (best.point(), played.analysis.best.point()) else {
        return Reason::new(Flaw::KeepsFewer);
    };
    let (better, made) = (Sequel::of(game, best), Sequel::of(game, point));
    if made.next.outcome().is_some() {
        return Reason::new(Flaw::EndsGame);
    }
    let reply = played.moves.get(1).and_then(|reply| reply.point()).filter(|reply| made.replies.contains(reply));
    let answer = reply.map(|reply| Sequel::of(&made.next, reply));
    if let Some(answer) = &answer
        && wins_at_once(&made.next, Move::Place(answer.point))
        && answer.next.board().is_some_and(|board| board.stones().count() < 64)
    {
        return Reason::at(Flaw::AllowsEnd, [answer.point]);
    }
    about_corners(&better, &made)
        .or_else(|| about_moves(&better, &made, answer.as_ref()))
        .unwrap_or_else(|| about_discs(&better, &made, answer.as_ref()))
}

fn about_corners(better: &Sequel<'_>, made: &Sequel<'_>) -> Option<Reason<Flaw>> {
    let given: Vec<Point> = made.corners().filter(|corner| !better.replies.contains(corner)).collect();
    if !given.is_empty() {
        Some(Reason::at(Flaw::GivesCorner, given))
    } else if is_corner(better.point) && !is_corner(made.point) {
        Some(Reason::at(Flaw::MissesCorner, [better.point]))
    } else if risked_corner(better.before, better.point).is_none() {
        Some(Reason::at(Flaw::BesideCorner, [risked_corner(made.before, made.point)?]))
    } else {
        None
    }
}

fn about_moves(better: &Sequel<'_>, made: &Sequel<'_>, answer: Option<&Sequel<'_>>) -> Option<Reason<Flaw>> {
    if better.next.forced_pass().is_some() && made.next.forced_pass().is_none() {
        return Some(Reason::at(Flaw::MissesPass, [better.point]));
    }
    let answer = answer?;
    if answer.next.forced_pass().is_some() {
        return Some(Reason::at(Flaw::MustPass, [answer.point]));
    }
    let fills_gap = |sequel: &Sequel<'_>| empty_around(&sequel.next, sequel.point).is_empty();
    if fills_gap(answer) && answer.point.distance(made.point) == 1 && answer.next.outcome().is_none() {
        return Some(Reason::at(Flaw::GivesLastMove, [answer.point]));
    }
    let left = answer.safe_replies();
    if left.len() <= FEW && left.len() + CLEAR <= safe_moves(made.before).len() && answer.replies.len() > left.len() {
        let count = left.len();
        return Some(Reason::at(Flaw::FewSafeMoves, [answer.point].into_iter().chain(left)).counting(count));
    }
    more_safe_moves(better, made).filter(|reason| reason.count >= CLEAR)
}

fn more_safe_moves(better: &Sequel<'_>, made: &Sequel<'_>) -> Option<Reason<Flaw>> {
    let (opened, usual) = (made.safe_replies(), better.safe_replies());
    let more = opened.len().saturating_sub(usual.len());
    let new = opened.into_iter().filter(|reply| !usual.contains(reply));
    (more > 0).then(|| Reason::at(Flaw::OpensMoves, new).counting(more))
}

fn about_discs(better: &Sequel<'_>, made: &Sequel<'_>, answer: Option<&Sequel<'_>>) -> Reason<Flaw> {
    let Some(answer) = answer else { return Reason::at(Flaw::KeepsFewer, [better.point]) };
    let is_new = !better.replies.contains(&answer.point) && answer.point != better.point;
    let outside = made.turned_outside();
    if is_new && is_edge(answer.point) {
        Reason::at(Flaw::GivesEdge, [answer.point])
    } else if outside.len() >= better.turned_outside().len() + CLEAR {
        let count = outside.len();
        Reason::at(Flaw::TurnsOuterDiscs, outside).counting(count)
    } else if is_new {
        Reason::at(Flaw::OpensSquare, [answer.point])
    } else if answer.point == better.point {
        Reason::at(Flaw::LeavesSquare, [answer.point])
    } else if let Some(reason) = more_safe_moves(better, made) {
        reason
    } else if answer.turned_outside().is_empty() {
        Reason::at(Flaw::AllowsQuietMove, [answer.point])
    } else {
        Reason::at(Flaw::AllowsReply, [answer.point]).counting(answer.turned().len())
    }
}

pub(super) fn motive(game: &Game, best: Move) -> Reason<Motive> {
    let Some(point) = best.point() else { return Reason::new(Motive::OnlyMove) };
    let made = Sequel::of(game, point);
    let others: Vec<_> =
        moves(game).into_iter().filter(|other| *other != point).map(|at| Sequel::of(game, at)).collect();
    let giving_corners = others.iter().filter(|other| other.corners().next().is_some()).count();
    let motive = if others.is_empty() {
        Motive::OnlyMove
    } else if is_corner(point) {
        Motive::Corner
    } else if made.next.forced_pass().is_some() {
        Motive::Pass
    } else if empty_around(game, point).is_empty() {
        Motive::LastMove
    } else if made.corners().next().is_none() && 2 * giving_corners > others.len() {
        Motive::GuardsCorner
    } else if others.iter().all(|other| other.replies.len() > made.replies.len()) {
        Motive::Replies
    } else if made.turned_outside().is_empty() {
        Motive::Quiet
    } else if is_edge(point) {
        Motive::Edge
    } else {
        Motive::SafeMoves
    };
    Reason::new(motive).counting(made.safe_replies().len())
}

fn moves(game: &Game) -> Vec<Point> {
    game.legal_moves().into_iter().filter_map(Move::point).collect()
}

fn safe_moves(game: &Game) -> Vec<Point> {
    let sequels: Vec<_> = moves(game).into_iter().map(|point| Sequel::of(game, point)).collect();
    // A corner that is lost whatever the player does makes no move unsafe.
    let lost_anyway = sequels.iter().map(|sequel| sequel.corners().count()).min();
    let is_safe = |sequel: &&Sequel<'_>| {
        Some(sequel.corners().count()) == lost_anyway && risked_corner(game, sequel.point).is_none()
    };
    sequels.iter().filter(is_safe).map(|sequel| sequel.point).collect()
}

fn disc(game: &Game, point: Point) -> Option<Color> {
    game.board()?.get(point)
}

fn empty_around(game: &Game, point: Point) -> Vec<Point> {
    let all = game.board().into_iter().flat_map(|board| board.points());
    all.filter(|other| other.distance(point) == 1 && disc(game, *other).is_none()).collect()
}

/// The empty corner that lies diagonally beside `point`.
fn risked_corner(game: &Game, point: Point) -> Option<Point> {
    empty_around(game, point).into_iter().find(|corner| is_corner(*corner) && !is_edge(point))
}

fn is_corner(point: Point) -> bool {
    [point.column, point.row].iter().all(|line| [0, 7].contains(line))
}

fn is_edge(point: Point) -> bool {
    [point.column, point.row].iter().any(|line| [0, 7].contains(line))
}
