//! What each step says about its position, checked with the rules and the solver.

use visavis_analysis::lessons::{Lesson, Step};
use visavis_bots::{Analysis, Limit, StoneEffect, analyze, moves_to_win, points_given_away, solve, stone_effect};
use visavis_i18n::Words;
use visavis_rules::{Color, FoulKind, Fouls, Game, Kind, Move, Opening, Point, Row, Variant};

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

fn winner(game: &Game) -> Option<Color> {
    game.outcome()?.winner
}

/// The position at the end of the answer to a move.
fn shown(step: &Step, mv: Move) -> Game {
    step.answer(mv, Words::for_languages(["en"])).line.pop().unwrap().1
}

/// A step must accept exactly the moves that do its task.
fn check(kind: Kind, does_task: fn(&Step, &Game, Move) -> bool) {
    let mut faults = Vec::new();
    for step in Lesson::of(kind).iter().flat_map(Lesson::steps) {
        let game = step.start().unwrap();
        for mv in game.legal_moves() {
            let is_right = step.answer(mv, Words::for_languages(["en"])).is_right;
            if is_right != does_task(step, &game, mv) {
                faults.push(format!("{} {}: accepted is {is_right}", step.name(), game.variant().move_name(mv)));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

fn search(game: &Game) -> Analysis {
    analyze(game, &Limit::none().with_nodes(20_000)).unwrap()
}

/// In how many more moves of their own the player of `mv` is proved to win.
fn wins_in(game: &Game, mv: Move) -> Option<usize> {
    let next = after(game, mv);
    if next.outcome().is_some() {
        return (winner(&next) == game.to_move()).then_some(0);
    }
    let reply = search(&next);
    if reply.score < 0 { moves_to_win(&next, &reply) } else { None }
}

fn loses(game: &Game, mv: Move) -> bool {
    search(&after(game, mv)).forced_win
}

/// The move is proved to win, and the answer shows the win.
fn wins(step: &Step, game: &Game, mv: Move) -> bool {
    wins_in(game, mv).is_some() && winner(&shown(step, mv)) == game.to_move()
}

/// What `color` could make with one stone.
fn effects(game: &Game, color: Color) -> Vec<StoneEffect> {
    let board = game.board().unwrap();
    let is_near = |point: Point| board.stones().any(|(stone, owner)| owner == color && stone.distance(point) <= 2);
    let points = board.points().filter(|point| board.get(*point).is_none() && is_near(*point));
    points.map(|point| stone_effect(game, point, color)).collect()
}

/// The stones as an ordinary position, without those on `removed`.
fn set_up(game: &Game, removed: &str, to_move: Color) -> Game {
    let variant = match game.variant() {
        Variant::Gomoku { size, exact_five, .. } => Variant::Gomoku { size, exact_five, opening: Opening::Free },
        _ => Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose },
    };
    let removed = variant.parse_points(removed).unwrap();
    let stones: Vec<_> = game.board().unwrap().stones().filter(|(point, _)| !removed.contains(point)).collect();
    Game::with_stones(variant, &stones, to_move).unwrap()
}

/// White's, with White to move.
fn chance(game: &Game) -> f32 {
    search(&set_up(game, "", Color::White)).chance
}

fn foul(game: &Game, mv: Move) -> Option<FoulKind> {
    game.five()?.foul_at(mv.point()?).map(|foul| foul.kind)
}

#[test]
fn tictactoe_claims_hold() {
    check(Kind::TicTacToe, |step, game, mv| match step.name() {
        "cells-row" | "cells-diagonal" => wins_in(game, mv) == Some(0),
        "fork-make" | "fork-with-block" => wins(step, game, mv),
        "cells-block" | "cells-draw" | "fork-center" | "fork-escape" => !loses(game, mv),
        name => panic!("{name} has no claim"),
    });
}

fn does_five_task(step: &Step, game: &Game, mv: Move) -> bool {
    let (mover, next) = (game.to_move().unwrap(), after(game, mv));
    let made = mv.point().map_or(StoneEffect::default(), |point| stone_effect(game, point, mover));
    let is_line = |length| next.winning_lines().iter().any(|line| line.from.distance(line.to) + 1 == length);
    match step.name() {
        "five-row" | "five-gap" | "renju-five" | "six-or-five" => is_line(5),
        "five-six" | "six-white" => is_line(6),
        "fours-five-first" => is_line(5) && foul(&set_up(game, "g10 k6", mover), mv).is_some(),
        "five-block" | "three-block" | "three-split" => !loses(game, mv),
        "three-make" | "renju-three" | "threes-avoid" => made.threes == 1,
        "four-make" => made.fours == 1,
        "three-to-four" | "four-first" | "six-no-threat" => made.is_open_four && wins(step, game, mv),
        "four-prepare" => made.fours > 0 && wins_in(game, mv).is_some(),
        "four-finish" | "double-four-three" | "threes-four-three" => {
            made.fours == 1 && made.threes > 0 && wins(step, game, mv)
        }
        "double-threes" | "renju-white" => made.threes == 2 && wins(step, game, mv),
        "double-fours" => made.fours == 2 && wins(step, game, mv),
        "double-spoil" => effects(&next, !mover).iter().all(|effect| effect.threes < 2),
        "renju-threes" | "threes-find" => foul(game, mv) == Some(FoulKind::DoubleThree),
        "renju-fours" | "fours-find" | "fours-one-line" => foul(game, mv) == Some(FoulKind::DoubleFour),
        "renju-six" | "six-find" => foul(game, mv) == Some(FoulKind::Overline),
        "threes-blocked" => foul(&set_up(game, "f8", mover), mv) == Some(FoulKind::DoubleThree),
        "trap-threes" | "trap-fours" | "trap-six" => {
            let kind = match step.name() {
                "trap-threes" => FoulKind::DoubleThree,
                "trap-fours" => FoulKind::DoubleFour,
                _ => FoulKind::Overline,
            };
            let is_trap = |(point, found)| found == kind && stone_effect(&next, point, mover).wins;
            next.five().unwrap().forbidden().into_iter().any(is_trap) && wins(step, game, mv)
        }
        "swap-black" | "rif-choose" => mv == Move::Choose(Color::Black) && chance(game) < 0.3,
        "swap-white" | "swap-back" => mv == Move::Choose(Color::White) && chance(game) > 0.7,
        "rif-pick" => game.legal_moves().iter().any(|other| chance(&after(game, *other)) + 0.2 < chance(&next)),
        "taraguchi-swap" | "taraguchi-choose" => matches!(mv, Move::Choose(_)),
        "rif-offer" => mv.point() != step.marked().first().copied(),
        "five-first" | "renju-center" | "swap-open" | "swap-add" | "rif-open" | "rif-fourth" | "taraguchi-fourth"
        | "taraguchi-offer" | "taraguchi-pick" => mv.point().is_some(),
        name => panic!("{name} has no claim"),
    }
}

#[test]
fn gomoku_claims_hold() {
    check(Kind::Gomoku, does_five_task);
}

#[test]
fn renju_claims_hold() {
    check(Kind::Renju, does_five_task);
}

fn is_corner(mv: Move) -> bool {
    mv.point().is_some_and(|point| matches!((point.column, point.row), (0 | 7, 0 | 7)))
}

fn can_take_corner(game: &Game) -> bool {
    game.legal_moves().into_iter().any(is_corner)
}

/// The empty squares that hang together with `point`.
fn gap_size(game: &Game, point: Point) -> usize {
    let board = game.board().unwrap();
    let mut gap = vec![point];
    let touches = |gap: &[Point], next: Point| !gap.contains(&next) && gap.iter().any(|at| at.distance(next) == 1);
    while let Some(next) = board.points().find(|next| board.get(*next).is_none() && touches(&gap, *next)) {
        gap.push(next);
    }
    gap.len()
}

fn does_reversi_task(step: &Step, game: &Game, mv: Move) -> bool {
    let (mover, next, point) = (game.to_move().unwrap(), after(game, mv), mv.point().unwrap());
    let (board, next_board) = (game.board().unwrap(), next.board().unwrap());
    let turned: Vec<Point> =
        board.stones().filter(|(at, color)| next_board.get(*at) != Some(*color)).map(|(at, _)| at).collect();
    let wins_exactly = || match solve(&next, &Limit::none()) {
        Some(reply) if next.to_move() == Some(mover) => reply.score > 0,
        Some(reply) => reply.score < 0,
        None => winner(&next) == Some(mover),
    };
    match step.name() {
        "discs-trap" => turned.len() == 1,
        "discs-run" => turned == step.marked(),
        "discs-directions" => turned.iter().filter(|at| at.distance(point) == 1).count() == 2,
        "discs-pass" => next.forced_pass() == Some(!mover),
        "discs-end" => wins_exactly(),
        "corner-take" => is_corner(mv),
        "corner-grow" => {
            let joined = |at: fn(u8) -> Point| (0..8).take_while(|i| next_board.get(at(*i)) == Some(mover)).count();
            joined(|column| Point::new(column, 0)) + joined(|row| Point::new(0, row)) > 2
        }
        "corner-wedge" | "beside-punish" | "moves-squeeze" => {
            let gives_corner = |reply| !is_corner(reply) && can_take_corner(&after(&next, reply));
            next.legal_moves().into_iter().all(gives_corner)
        }
        "beside-diagonal" | "beside-edge" => !can_take_corner(&next),
        "moves-fewest" => {
            let replies = |mv| after(game, mv).legal_moves().len();
            game.legal_moves().into_iter().all(|other| replies(other) >= replies(mv))
        }
        "moves-quiet" => {
            let is_inner =
                |disc: &Point| board.points().all(|at| at.distance(*disc) > 1 || next_board.get(at).is_some());
            turned.iter().all(is_inner)
        }
        "parity-single" | "parity-corner" | "parity-odd" => {
            assert_eq!(wins_exactly(), gap_size(game, point) % 2 == 1, "{}", step.name());
            assert_eq!(wins_exactly(), winner(&shown(step, mv)) == Some(mover), "{}", step.name());
            wins_exactly()
        }
        name => panic!("{name} has no claim"),
    }
}

#[test]
fn reversi_claims_hold() {
    check(Kind::Reversi, does_reversi_task);
}

#[test]
fn dice_steps_accept_the_moves_that_give_away_less_than_half_a_point() {
    check(Kind::Dice, |_, game, mv| points_given_away(game, mv).unwrap() < 0.5);
}

#[test]
fn the_dice_show_the_faces_that_the_words_name() {
    let faces = |game: &Game| game.dice().unwrap().faces().map(|faces| faces.map(|face| face.to_string()).join(" "));
    let steps: Vec<&Step> = Lesson::of(Kind::Dice).iter().flat_map(Lesson::steps).collect();
    let starts: Vec<String> = steps.iter().filter_map(|step| faces(&step.start().unwrap())).collect();
    let named = "J 9 K 10 Q, A 9 A J A, A A A Q A, A A A 10 A, J J 9 J 9, 10 K Q A 9, \
                 K 9 K Q K, 9 Q J A Q, 10 J Q K 10, 10 J Q K K, Q Q Q 9 Q";
    assert_eq!(starts.join(", "), named);
    for pair in steps[..5].windows(2) {
        assert_eq!(Some(shown(pair[0], pair[0].solution().unwrap())), pair[1].start(), "{}", pair[0].name());
    }
    let last = steps.last().unwrap();
    let thrown = shown(last, last.solution().unwrap()).dice().unwrap().faces().unwrap();
    assert_eq!(Row::combination(thrown), Some(Row::Grande));
}
