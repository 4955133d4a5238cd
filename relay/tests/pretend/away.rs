//! Being away: what waits for a player, and what they have yet to send.

use visavis_protocol::*;
use visavis_relay::{Job, WallTime};
use visavis_rules::*;
use visavis_session::*;
use visavis_table::*;

use crate::{script::*, world::*};

fn slow() -> Setup {
    Setup { time: DAYS, starter: Starter::Seat(Seat::Zero), ..Setup::new(GOMOKU) }
}

fn say(text: &str) -> Command {
    Command::Say(text.parse().unwrap())
}

impl World {
    /// Both have left a slow game, in which it is Ada's move.
    fn put_aside(moves: &str) -> Self {
        let mut world = Self::challenged(DAYS, moves);
        [ADA, MEI, SAM].into_iter().for_each(|who| world.quit(who));
        world
    }

    /// One player comes alone, gives these commands at the board, and goes. Then the relay is killed.
    fn drop_by(&mut self, who: usize, commands: impl IntoIterator<Item = Command>) -> Situation {
        self.visit(who);
        self.go_to_board(who);
        let found = self.programs[who].situation.clone();
        for command in commands {
            self.order(who, command);
        }
        self.quit(who);
        assert_eq!(self.problems(who), []);
        self.restart_relay();
        found
    }
}

#[test]
fn a_move_that_is_made_before_the_link_is_up_is_waited_for() {
    let mut world = World::put_aside("h8 h9");
    assert!(world.programs[ADA].resume());
    world.step();
    world.make_move(ADA, "a1");
    world.quit(ADA);
    assert_eq!(world.problems(ADA), []);
    assert_eq!(world.drop_by(MEI, []).view.unwrap().plies.len(), 3);
}

#[test]
fn a_winning_move_in_a_dropout_is_shown_as_unsent_and_goes_out_from_the_lobby() {
    let mut world = World::challenged(DAYS, "a1 o1 a2 o2 a3 o3 a4 o4");
    world.quit(MEI);
    world.strike(ADA, Fault::LostLink, 20_000);
    world.make_move(ADA, "a5");
    world.run_for(3500);
    assert!(world.programs[ADA].situation.is_unsent);
    world.quit(ADA);
    assert!(world.has_heard(ADA, |event| matches!(event, Event::Closed(Some(Problem::Undelivered)))));
    world.quit(SAM);
    world.sleep_hours(24);
    world.visit(ADA);
    world.run_for(1000);
    let [end] = &world.lobby(ADA).results[..] else { panic!() };
    assert_eq!((end.game.winner, end.rating.unwrap().1.points), (Some(end.seat), 1662));
    assert!(!world.programs[ADA].disk.has_unsettled());
}

#[test]
fn a_result_waits_for_weeks_and_is_told_once() {
    let mut world = World::put_aside("h8 h9");
    world.sleep_hours(40 * 24);
    for (who, points) in [(ADA, 1338), (MEI, 1662)] {
        world.visit(who);
        world.run_for(1000);
        let [end] = &world.lobby(who).results[..] else { panic!() };
        assert_eq!((end.game.reason, end.rating.unwrap().1.points), (Reason::Time, points));
        assert!(!world.programs[who].disk.has_unsettled() && world.programs[who].disk.tables()[0].ruling().is_some());
        world.visit(who);
        assert_eq!(world.lobby(who).results, []);
    }
}

#[test]
fn a_private_slow_game_is_kept_until_its_result_is_seen_and_a_forgotten_one_ends_with_words() {
    let mut world = World::new();
    let code = world.programs[ADA].open_room(slow());
    world.run_for(500);
    world.programs[MEI].go(RelayTask::Join(code));
    world.run_for(2000);
    world.play("h8 h9");
    world.programs[ADAS_PHONE].disk = world.programs[ADA].disk.copy();
    world.programs[ADAS_PHONE].profile = world.programs[ADA].profile.clone();
    [ADA, MEI].into_iter().for_each(|who| world.quit(who));
    let tidy = |world: &mut World| {
        world.sleep_hours(35 * 24);
        let now = WallTime(world.now());
        world.server.storage.carry_out(vec![Job::DropFinished { before: now, inherited_too: false }], now).unwrap();
    };
    tidy(&mut world);
    for who in [ADA, MEI] {
        assert!(world.programs[who].resume());
        world.run_for(1000);
        assert_eq!(world.result(who), Some((Some(MEI), Reason::Time)));
        world.quit(who);
    }
    tidy(&mut world);
    assert!(world.programs[ADAS_PHONE].resume());
    assert!(world.run_until(180_000, |world| !world.programs[ADAS_PHONE].is_running()));
    assert_eq!(world.problems(ADAS_PHONE).last(), Some(&Problem::MatchForgotten));
    assert!(!world.programs[ADAS_PHONE].disk.has_unsettled());
}

#[test]
fn chat_and_a_takeback_wait_for_the_other_player() {
    let mut world = World::challenged_to(slow(), "h8 h9");
    [ADA, MEI].into_iter().for_each(|who| world.quit(who));
    world.drop_by(MEI, [say("sorry"), say("a slip"), Command::Offer(Ask::Takeback)]);
    world.visit(ADA);
    let game = &world.lobby(ADA).games[0];
    assert_eq!((game.offer, game.unread), (Some(KeptOffer::Takeback), 2));
    world.drop_by(ADA, [Command::Answer { ask: None, accept: true }]);
    assert_eq!(world.lines_heard(ADA), ["sorry", "a slip"]);
    assert_eq!(world.drop_by(MEI, []).view.unwrap().plies.len(), 1);
    assert_eq!((world.drop_by(ADA, []).offers, world.lines_heard(ADA)), (vec![], vec![]));
}

#[test]
fn a_draw_is_agreed_one_day_after_the_other_whoever_is_to_move() {
    for (asker, other) in [(ADA, MEI), (MEI, ADA)] {
        let mut world = World::put_aside("h8 h9");
        world.drop_by(asker, [Command::Offer(Ask::Draw)]);
        assert_eq!(world.drop_by(asker, []).offers, [OpenOffer { ask: Ask::Draw, mine: true }]);
        world.sleep_hours(24);
        world.drop_by(other, [Command::Answer { ask: None, accept: true }]);
        world.sleep_hours(96);
        world.visit(asker);
        world.run_for(1000);
        assert_eq!(world.lobby(asker).results[0].game.reason, Reason::Agreed);
        assert_eq!(world.programs[asker].disk.tables()[0].verdict().unwrap().outcome.reason, Reason::Agreed);
    }
}

#[test]
fn whoever_was_away_hears_once_that_their_offer_was_declined() {
    let mut world = World::put_aside("h8 h9");
    world.drop_by(MEI, [Command::Offer(Ask::Draw)]);
    world.drop_by(ADA, [Command::Answer { ask: None, accept: false }]);
    for is_news in [true, false] {
        assert_eq!(world.drop_by(MEI, []).offers, []);
        let is_refusal = |event: &Event| matches!(event, Event::Offer { mine: true, state: AskState::Declined, .. });
        assert_eq!(world.has_heard(MEI, is_refusal), is_news);
    }
}

#[test]
fn a_declined_offer_does_not_accept_the_one_that_follows_it() {
    let mut world = World::put_aside("h8 h9");
    world.drop_by(ADA, [Command::Offer(Ask::Draw)]);
    world.drop_by(MEI, [Command::Answer { ask: None, accept: false }, Command::Offer(Ask::Draw)]);
    let found = world.drop_by(ADA, []);
    assert_eq!(found.offers, [OpenOffer { ask: Ask::Draw, mine: false }]);
    assert_eq!(found.view.unwrap().verdict, None);
}

#[test]
fn a_rematch_and_a_last_word_wait_after_the_game() {
    let mut world = World::put_aside("h8 h9");
    let rematch = Setup { starter: Starter::Seat(Seat::One), ..rated(DAYS) };
    world.drop_by(ADA, [Command::Resign, say("again?"), Command::Offer(Ask::Next(rematch))]);
    world.sleep_hours(48);
    world.drop_by(MEI, [Command::Answer { ask: None, accept: true }, Command::Play(GOMOKU.parse_move("c3").unwrap())]);
    assert_eq!(world.lines_heard(MEI), ["again?"]);
    let view = world.drop_by(ADA, []).view.unwrap();
    assert_eq!((view.plies.len(), view.series.half_points, view.my_turn()), (1, [0, 2], true));
}

#[test]
fn a_challenge_waits_for_an_absent_player_and_so_does_the_answer() {
    for accept in [true, false] {
        let mut world = World::new();
        world.visit(ADA);
        world.order(ADA, ToLobby::Challenge(world.name(MEI), rated(MINUTE)));
        assert_eq!(world.problems(ADA), [LobbyRefusal::Absent(world.name(MEI)).into()]);
        world.order(ADA, ToLobby::Challenge(world.name(MEI), slow()));
        world.quit(ADA);
        world.restart_relay();
        world.sleep_hours(24);
        world.visit(MEI);
        assert_eq!(world.lobby(MEI).slow_challenges[0].other, world.name(ADA));
        world.order(MEI, ToLobby::AnswerSlow { other: world.name(ADA), accept });
        world.quit(MEI);
        world.restart_relay();
        world.visit(ADA);
        let is_refusal =
            |event: &Event| matches!(event, Event::Lobby(FromLobby::Challenge(_, ChallengeState::Declined)));
        assert_eq!((world.lobby(ADA).games.len(), world.has_heard(ADA, is_refusal)), (accept.into(), !accept));
        assert_eq!(world.lobby(ADA).slow_challenges, []);
    }
}

#[test]
fn an_invite_to_a_slow_game_is_good_for_a_week_unless_it_is_withdrawn() {
    for (way_out, days, is_good) in [(Command::Leave, 6, true), (Command::Leave, 8, false), (Command::Abort, 1, false)]
    {
        let mut world = World::new();
        let code = world.programs[ADA].open_room(slow());
        world.run_for(500);
        assert!(world.programs[ADA].situation.is_invite_kept);
        world.order(ADA, way_out);
        assert!(!world.programs[ADA].is_running());
        world.restart_relay();
        world.sleep_hours(days * 24);
        world.programs[MEI].go(RelayTask::Join(code));
        world.run_for(2000);
        assert_eq!(world.programs[MEI].view().is_some(), is_good);
        world.visit(ADA);
        assert_eq!(Vec::from_iter(world.lobby(ADA).games.iter().map(|game| game.your_turn)), &[true][..is_good.into()]);
    }
}

#[test]
fn a_room_waits_half_an_hour_for_a_frozen_host_and_its_guest_is_told() {
    for (minutes, is_kept) in [(29, true), (31, false)] {
        let mut world = World::new();
        let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
        world.run_for(500);
        world.strike(ADA, Fault::Freeze, minutes * 60_000 + 5000);
        world.run_for(minutes * 60_000);
        world.programs[MEI].go(RelayTask::Join(code));
        world.run_for(1000);
        assert_eq!(world.programs[MEI].situation.is_host_away, is_kept);
        world.run_for(15_000);
        assert_eq!(world.programs[MEI].view().is_some(), is_kept);
        assert!(!world.programs[MEI].situation.is_host_away);
    }
}

#[test]
fn an_address_can_leave_only_so_many_invites() {
    let mut world = World::new();
    for _ in 0..=50 {
        assert_eq!(world.problems(ADA), []);
        world.programs[ADA].open_room(slow());
        world.run_for(300);
        world.order(ADA, Command::Leave);
    }
    assert_eq!(world.problems(ADA), [Denial::TooManyInvites.into()]);
}

#[test]
fn the_lobby_leads_back_to_a_timed_game_after_everything_was_killed() {
    let mut world = World::challenged(MINUTE, "h8 h9");
    [ADA, MEI].into_iter().for_each(|who| world.programs[who].kill());
    world.restart_relay();
    [ADA, MEI].into_iter().for_each(|who| world.visit(who));
    world.play("a1 a2");
    assert_eq!(world.view(ADA).plies.len(), 4);
}

#[test]
fn an_untimed_game_waits_ten_minutes_for_a_locked_phone() {
    let mut world = World::quick_match(Setup::new(GOMOKU), "h8 h9");
    world.strike(ADA, Fault::Freeze, 700_000);
    for (wait, result) in [(595_000, None), (15_000, Some((Some(MEI), Reason::Abandoned)))] {
        world.run_for(wait);
        world.order(MEI, Command::ClaimWin);
        assert_eq!(world.result(MEI), result);
    }
}

#[test]
fn a_spectator_of_a_finished_game_stops_when_the_relay_has_restarted() {
    let mut world = World::new();
    let code = world.programs[ADA].open_room(Setup::new(GOMOKU));
    world.run_for(500);
    world.programs[MEI].go(RelayTask::Join(code));
    world.programs[SAM].go(RelayTask::Watch(code));
    world.run_for(1000);
    world.order(ADA, Command::Resign);
    [ADA, MEI].into_iter().for_each(|who| world.quit(who));
    world.restart_relay();
    world.run_for(10_000);
    assert_eq!(world.programs[SAM].situation.absence, Some(Presence::Left));
    world.network.steps.clear();
    world.run_for(60_000);
    assert_eq!(world.network.steps, [""; 0]);
}
