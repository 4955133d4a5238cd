//! Offers that are withdrawn, and the board that both share after the game.

use visavis_protocol::{Message, ReviewLine};
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

fn offers(world: &World) -> [Vec<OpenOffer>; 2] {
    [HOST, GUEST].map(|who| world.nodes[who].situation.offers.clone())
}

fn finished() -> World {
    let mut world = begin(GOMOKU, TimeControl::None);
    world.play("h8 h9 i8");
    world.command(HOST, Command::Resign);
    world.run_for(1000);
    world
}

fn line(played: u32, tried: &str) -> ReviewLine {
    ReviewLine::new(played, tried.split_whitespace().map(|mv| GOMOKU.parse_move(mv).unwrap()).collect())
}

fn boards(world: &World) -> [(bool, bool, ReviewLine); 2] {
    [HOST, GUEST].map(|who| world.nodes[who].situation.review.clone()).map(|it| (it.mine, it.theirs, it.line))
}

#[test]
fn a_withdrawn_offer_is_gone_at_both_ends() {
    for asker in [HOST, GUEST] {
        let mut running = begin(GOMOKU, TimeControl::None);
        running.play("h8 h9");
        let rematch = Ask::Next(running.view(HOST).rematch);
        let mut over = finished();
        for ask in [Ask::Draw, Ask::Takeback, rematch] {
            let world = if ask == rematch { &mut over } else { &mut running };
            for command in [Command::Offer(ask), Command::Withdraw(Some(ask))] {
                assert_eq!(offers(world)[1 - asker].is_empty(), matches!(command, Command::Offer(_)));
                world.command(asker, command);
                world.run_for(100);
            }
            assert_eq!(offers(world), [[]; 2]);
        }
        over.command(asker, Command::Withdraw(None));
        assert_eq!(over.problems(asker), [Problem::NothingToWithdraw]);
    }
}

#[test]
fn an_acceptance_that_crosses_a_withdrawn_draw_stands_only_if_it_is_written_already() {
    for (asker, is_drawn) in [(HOST, false), (GUEST, true)] {
        let mut world = begin(GOMOKU, TimeControl::None);
        world.play("h8 h9");
        world.command(asker, Command::Offer(Ask::Draw));
        world.run_for(100);
        world.command(asker, Command::Withdraw(None));
        world.command(1 - asker, Command::Answer { ask: None, accept: true });
        world.run_for(1000);
        assert_eq!((world.view(asker).verdict.is_some(), offers(&world)), (is_drawn, Default::default()));
        world.assert_all_agree();
    }
}

#[test]
fn an_acceptance_that_crosses_a_withdrawn_rematch_becomes_an_offer() {
    for asker in [HOST, GUEST] {
        let mut world = finished();
        let ask = Ask::Next(world.view(HOST).rematch);
        world.command(asker, Command::Offer(ask));
        world.run_for(100);
        world.command(asker, Command::Withdraw(None));
        world.command(1 - asker, Command::Answer { ask: None, accept: true });
        world.run_for(1000);
        assert_eq!(offers(&world), [HOST, GUEST].map(|who| vec![OpenOffer { ask, mine: who != asker }]));
        world.command(asker, Command::Answer { ask: None, accept: true });
        world.run_for(1000);
        assert!([HOST, GUEST].iter().all(|who| world.view(*who).verdict.is_none()));
    }
}

#[test]
fn the_shared_board_ends_up_the_same_however_the_two_move_on_it() {
    let mut world = finished();
    world.command(GUEST, Command::Review(Some(line(1, ""))));
    world.run_for(100);
    assert_eq!(boards(&world), [(false, true, line(1, "")), (true, false, line(1, ""))]);
    world.command(HOST, Command::Review(Some(line(2, "a1"))));
    world.command(GUEST, Command::Review(Some(line(3, ""))));
    world.run_for(100);
    assert_eq!(boards(&world), [(); 2].map(|()| (true, true, line(2, "a1"))));
    for step in 0..500 {
        world.command(GUEST, Command::Review(Some(line(step % 4, ""))));
    }
    world.cut_link(GUEST);
    world.run_for(20_000);
    assert_eq!(boards(&world), [(); 2].map(|()| (true, true, line(3, ""))));
    for who in [HOST, GUEST] {
        world.command(who, Command::Offer(Ask::Next(world.view(who).rematch)));
    }
    world.run_for(1000);
    assert_eq!(boards(&world), [(); 2].map(|()| (false, false, line(0, ""))));
}

#[test]
fn no_line_is_shown_during_a_game_or_if_it_is_illegal() {
    for (mut world, lie) in
        [(begin(GOMOKU, TimeControl::None), line(0, "h8")), (finished(), line(4, "")), (finished(), line(1, "h8"))]
    {
        world.inject(HOST, Message::Review { id: world.view(HOST).id, turn: 9, line: Some(lie.clone()) });
        world.command(HOST, Command::Review(Some(lie)));
        assert_eq!(world.nodes[HOST].situation.review, SharedReview::default());
    }
}
