//! Fives, fouls and openings, on positions composed for these tests.

use visavis_rules::{Color::*, FoulKind::*, *};

fn renju(opening: Opening, fouls: Fouls) -> Variant {
    Variant::Renju { opening, fouls }
}

fn gomoku(exact_five: bool, opening: Opening) -> Variant {
    Variant::Gomoku { size: 15, exact_five, opening }
}

fn point(name: &str) -> Point {
    gomoku(false, Opening::Free).parse_points(name).unwrap()[0]
}

fn turned(Point { column, row }: Point, symmetry: u8) -> Point {
    let flip = |line: u8, bit: u8| if symmetry & bit == 0 { line } else { 14 - line };
    let (column, row) = (flip(column, 1), flip(row, 2));
    if symmetry & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }
}

fn set(variant: Variant, black: &str, white: &str, symmetry: u8) -> Game {
    let stones =
        |list, color| variant.parse_points(list).unwrap().into_iter().map(move |p| (turned(p, symmetry), color));
    Game::with_stones(variant, &stones(black, Black).chain(stones(white, White)).collect::<Vec<_>>(), Black).unwrap()
}

fn after(mut game: Game, list: &str) -> Game {
    game.play_list(list).unwrap();
    game
}

fn played(variant: Variant, list: &str) -> Game {
    after(Game::new(variant).unwrap(), list)
}

fn refusal(game: &Game, mv: &str) -> IllegalMove {
    game.clone().play(game.variant().parse_move(mv).unwrap()).unwrap_err()
}

#[test]
fn verdicts_are_the_same_under_all_eight_symmetries() {
    let cases = [
        ("two open threes", "e6 f6 g7 g8", "", "g6", Some(DoubleThree)),
        ("a broken three counts", "d6 f6 g7 g8", "", "g6", Some(DoubleThree)),
        ("a blocked three does not", "e6 f6 g7 g8", "d6", "g6", None),
        ("nor one hemmed in on both sides", "e6 f6 g7 g8", "c6 i6", "g6", None),
        ("nor one against the edge", "a6 b6 c7 c8", "", "c6", None),
        ("nor one that could only grow into an overline", "b6 e6 f6 j6 g7 g8", "", "g6", None),
        ("four and three is allowed", "d6 e6 f6 g7 g8", "", "g6", None),
        ("two fours, though blocked", "d6 e6 f6 g7 g8 g9", "c6 g10", "g6", Some(DoubleFour)),
        ("two fours on one line", "c3 e3 f3 i3", "", "g3", Some(DoubleFour)),
        ("a four that completes to six is none", "b6 d6 e6 f6 g7 g8 g9", "h6", "g6", None),
        ("six in a row", "b2 c3 d4 f6 g7", "", "e5", Some(Overline)),
        ("five beats six", "b2 c3 d4 f6 g7 e6 e7 e8 e9", "", "e5", None),
        ("a three whose only way on is a double-four", "d6 f6 g7 g8 e9 e10 e7", "", "g6", None),
        ("a three whose only way on makes five", "d6 f6 g7 g8 e2 e3 e4 e5", "e1", "g6", None),
        ("a three whose only way on is a double-three", "d6 f6 g4 g3 e4 e3 d5 c4", "", "g6", None),
        ("unless that double-three is false in turn", "d6 f6 g4 g3 e4 e3 d5 c4", "b3", "g6", Some(DoubleThree)),
    ];
    for (why, black, white, at, verdict) in cases {
        for symmetry in 0..8 {
            let game = set(renju(Opening::Free, Fouls::Blocked), black, white, symmetry);
            let at = turned(point(at), symmetry);
            let listed = game.five().unwrap().forbidden().into_iter().find(|(point, _)| *point == at);
            assert_eq!(listed.map(|(_, kind)| kind), verdict, "{why}, symmetry {symmetry}");
            let lines = game.five().unwrap().foul_at(at).map_or(0, |foul| foul.lines.len());
            assert_eq!(lines, verdict.map_or(0, |kind| if kind == Overline { 1 } else { 2 }), "{why}");
        }
    }
}

#[test]
fn six_in_a_row_wins_gomoku_is_nothing_with_exact_five_and_a_foul_in_renju() {
    let six = |variant| after(set(variant, "c8 d8 e8 g8 h8", "c2 d2 e2 g2 h2", 0), "f8");
    assert_eq!(six(gomoku(false, Opening::Free)).outcome(), Some(Outcome::new(Some(Black), Reason::Line)));
    assert_eq!(six(gomoku(false, Opening::Free)).winning_lines(), [Line { from: point("c8"), to: point("h8") }]);
    assert_eq!(after(six(gomoku(true, Opening::Free)), "f2").outcome(), None);
    assert_eq!(six(renju(Opening::Free, Fouls::Lose)).outcome(), Some(Outcome::new(Some(White), Reason::Foul)));
    let unclaimed = six(renju(Opening::Free, Fouls::Claim));
    assert_eq!(unclaimed.outcome(), None);
    assert_eq!(after(unclaimed, "f2").outcome(), Some(Outcome::new(Some(White), Reason::Line)));
}

#[test]
fn a_foul_is_refused_loses_or_waits_for_a_claim() {
    let before = |fouls| set(renju(Opening::Free, fouls), "e6 f6 g7 g8", "", 0);
    assert_eq!(refusal(&before(Fouls::Blocked), "g6"), IllegalMove::Forbidden(DoubleThree));
    let lost = after(before(Fouls::Lose), "g6");
    let blamed = [Line { from: point("e6"), to: point("g6") }, Line { from: point("g8"), to: point("g6") }];
    assert_eq!(lost.five().unwrap().losing_foul().unwrap().lines, blamed);
    let open = after(before(Fouls::Claim), "g6");
    assert_eq!(open.five().unwrap().losing_foul(), None);
    assert_eq!(after(open.clone(), "claim").outcome(), lost.outcome());
    assert_eq!(refusal(&after(open, "a1 o15"), "claim"), IllegalMove::NoFoul);
}

#[test]
fn two_passes_in_a_row_draw_renju() {
    let game = played(renju(Opening::Center, Fouls::Blocked), "h8 pass a1 pass");
    assert_eq!(game.outcome(), None);
    assert_eq!(after(game, "pass").outcome(), Some(Outcome::new(None, Reason::Passes)));
    assert_eq!(refusal(&played(gomoku(false, Opening::Free), "h8"), "pass"), IllegalMove::NotInThisGame);
}

#[test]
fn a_full_board_is_a_draw() {
    let variant = Variant::Gomoku { size: 9, exact_five: false, opening: Opening::Free };
    let points = Game::new(variant).unwrap().board().unwrap().points();
    let stones: Vec<_> = points.map(|p| (p, Color::BOTH[usize::from(p.column / 2 + p.row) % 2])).collect();
    let mut game = Game::with_stones(variant, &stones[1..], Black).unwrap();
    game.play(Move::Place(stones[0].0)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::new(None, Reason::Full)));
}

fn turn(game: &Game) -> (Phase, Color, Role) {
    let color = game.to_move().unwrap();
    (game.phase(), color, game.role_of(color))
}

#[test]
fn the_center_opening_takes_the_middle_of_odd_and_even_boards() {
    let odd = played(gomoku(false, Opening::Center), "");
    assert_eq!(odd.legal_moves(), [Move::Place(point("h8"))]);
    assert_eq!(refusal(&odd, "h9"), IllegalMove::NotCenter);
    assert_eq!(
        played(Variant::Gomoku { size: 20, exact_five: false, opening: Opening::Center }, "").legal_moves().len(),
        4
    );
}

#[test]
fn swap2_has_three_branches() {
    let swap2 = |list| turn(&played(gomoku(true, Opening::Swap2), &format!("h8 a1 {list}")));
    assert_eq!(swap2(""), (Phase::Place, Black, Role::Starter));
    assert_eq!(swap2("c3"), (Phase::Choose, White, Role::Second));
    assert_eq!(swap2("c3 black"), (Phase::Play, White, Role::Starter));
    assert_eq!(swap2("c3 white"), (Phase::Play, White, Role::Second));
    assert_eq!(swap2("c3 d4"), (Phase::Place, White, Role::Second));
    assert_eq!(swap2("c3 d4 e5"), (Phase::Choose, Black, Role::Starter));
    assert_eq!(swap2("c3 d4 e5 black"), (Phase::Play, White, Role::Second));
    assert_eq!(swap2("c3 d4 e5 white"), (Phase::Play, White, Role::Starter));
    let five_stones = played(gomoku(true, Opening::Swap2), "h8 a1 c3 d4 e5");
    assert_eq!(Color::BOTH.map(|color| five_stones.board().unwrap().count(color)), [3, 2]);
    assert_eq!(refusal(&five_stones, "f6"), IllegalMove::MustChoose);
}

#[test]
fn the_rif_opening_step_by_step() {
    let rif = |list: &str| played(renju(Opening::Rif, Fouls::Claim), list);
    assert_eq!(refusal(&rif("h8"), "h10"), IllegalMove::OutsideZone(3));
    assert_eq!(refusal(&rif("h8 h9"), "h11"), IllegalMove::OutsideZone(5));
    assert_eq!(refusal(&rif("h8 h9"), "pass"), IllegalMove::PassInOpening);
    assert_eq!(turn(&rif("h8 h9 h7 black")), (Phase::Place, White, Role::Starter));
    // These four stones are mirrored in the h column.
    let offering = rif("h8 h9 h10 black h11 i8");
    assert_eq!(turn(&offering), (Phase::Offer, Black, Role::Second));
    assert_eq!(refusal(&offering, "i8"), IllegalMove::AlreadyOffered);
    assert_eq!(refusal(&offering, "g8"), IllegalMove::SymmetricOffer);
    let picking = after(offering, "i11");
    assert_eq!(refusal(&picking, "a1"), IllegalMove::NotOffered);
    let done = after(picking, "i11");
    assert_eq!(turn(&done), (Phase::Play, White, Role::Starter));
    assert_eq!([point("i8"), point("i11")].map(|p| done.board().unwrap().get(p)), [None, Some(Black)]);
    // A mirror need not pass through the center.
    assert_eq!(refusal(&rif("h8 g8 i8 white j8 h10"), "i10"), IllegalMove::SymmetricOffer);
}

#[test]
fn taraguchi_swaps_after_every_stone_or_offers_ten() {
    let four = "h8 black h9 white i9 black g7";
    let taraguchi = |list: &str| played(renju(Opening::Taraguchi10, Fouls::Lose), &format!("{four} {list}"));
    assert_eq!(turn(&taraguchi("")), (Phase::Choose, Black, Role::Second));
    assert_eq!(turn(&taraguchi("white")), (Phase::Place, Black, Role::Starter));
    assert_eq!(refusal(&taraguchi("black"), "m8"), IllegalMove::OutsideZone(9));
    assert_eq!(turn(&taraguchi("black l8")), (Phase::Choose, White, Role::Starter));
    assert_eq!(turn(&taraguchi("black l8 black")), (Phase::Play, White, Role::Second));
    assert_eq!(turn(&taraguchi("a1a2a3a4a5a6a7a8a9")), (Phase::Offer, Black, Role::Second));
    assert_eq!(turn(&taraguchi("a1a2a3a4a5a6a7a8a9a10")), (Phase::Pick, White, Role::Starter));
    assert_eq!(turn(&taraguchi("a1a2a3a4a5a6a7a8a9a10 a4")), (Phase::Play, White, Role::Starter));
    let third = played(renju(Opening::Taraguchi10, Fouls::Lose), "h8 white h9 black i9 white");
    assert_eq!(refusal(&third, "l8"), IllegalMove::OutsideZone(7));
}
