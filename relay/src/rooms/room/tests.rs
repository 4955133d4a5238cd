//! The relay's judgments, in pretend time.

use visavis_protocol::{Bye, Message, Secret};
use visavis_rules::{Reason, Variant};
use visavis_session::{AWAY_LIMIT, LinkId};
use visavis_table::*;

use super::Room;
use crate::{
    mail::{Caller, CheckedTable, ForGateway, Job, Mail, Output, RoomId, Secrets, StoredMatch, Straggler},
    people::PlayerId,
    people::{Blocks, Who},
};

const LINKS: [LinkId; 2] = [LinkId(0), LinkId(1)];

fn identity(who: usize) -> Identity {
    Identity::from_secret([who as u8; 32])
}

struct Scene {
    room: Room,
    now: Timestamp,
}

impl Scene {
    /// Both have moved, and it is seat 0's turn.
    fn new(time: TimeControl) -> Self {
        let setup = Setup { time, starter: Starter::Seat(Seat::Zero), ..Setup::new(Variant::TicTacToe) };
        let secrets = Secrets { code: None, watch: Secret::from([0; 12]) };
        let now = Timestamp(0);
        let mut scene = Self { room: Room::new(RoomId(0), identity(9), setup, secrets, now), now };
        for seat in Seat::BOTH {
            scene.sit(seat);
        }
        let players = (0..2).map(|who| Player::new(&identity(who), "P".parse().unwrap(), [0; 16])).collect();
        let terms = Terms { timekeeper: Some(identity(9).public()), ..Terms::new(setup, players, Series::default()) };
        scene.say(Seat::One, Message::Agreement(Proposal::new(&terms, &identity(0)).countersign(&identity(1))));
        assert!(scene.take_for_links().is_empty(), "announced before it was committed");
        scene.room.handle_commit();
        for (seat, mv) in Seat::BOTH.into_iter().zip(["a1", "b2"]) {
            scene.say(seat, scene.entry(seat, mv, seat.index()));
        }
        scene.take_for_links();
        scene
    }

    fn sit(&mut self, seat: Seat) {
        let who = Who::guest("P", identity(seat.index()).public());
        self.room.handle_player(seat, Caller { link: LINKS[seat.index()], who, is_telnet: false }, self.now);
    }

    fn take_for_links(&mut self) -> Vec<ForGateway> {
        let mail = std::iter::from_fn(|| self.room.poll_mail(&Blocks::default()));
        mail.filter_map(|mail| if let Mail::Gateway(mail) = mail { Some(mail) } else { None }).collect()
    }

    fn table(&self) -> &Table {
        self.room.table.as_ref().unwrap()
    }

    fn entry(&self, seat: Seat, mv: &str, signer: usize) -> Message {
        let entry =
            self.table().write_move(seat, Variant::TicTacToe.parse_move(mv).unwrap(), &identity(signer), self.now);
        Message::Entries(self.table().id(), vec![entry.unwrap().signed().clone()])
    }

    fn say(&mut self, seat: Seat, message: Message) {
        self.room.handle_message(LINKS[seat.index()], message, 1000, self.now);
    }

    /// Whoever is still connected sends a heartbeat each second.
    fn wait(&mut self, millis: Millis) {
        for _ in 0..millis / 1000 {
            self.now = self.now + 1000;
            for seat in Seat::BOTH {
                if self.room.chairs[seat.index()].peer.is_some() {
                    self.say(seat, Message::Status(None));
                }
            }
            self.room.handle_time(self.now);
        }
    }

    fn result(&self) -> Option<(Option<Seat>, Reason)> {
        self.table().verdict().map(|verdict| (verdict.winner, verdict.outcome.reason))
    }
}

#[test]
fn a_flag_that_is_not_conceded_falls_after_the_grace() {
    let mut scene = Scene::new(TimeControl::PerMove(10_000));
    scene.wait(12_000);
    assert_eq!(scene.result(), None);
    scene.wait(1000);
    assert_eq!(scene.result(), Some((Some(Seat::One), Reason::Time)));
}

#[test]
fn messages_that_change_nothing_hide_no_time_from_the_judge() {
    let mut scene = Scene::new(TimeControl::PerMove(10_000));
    for _ in 0..13 {
        scene.now = scene.now + 1000;
        scene.say(Seat::Zero, Message::ClaimWin);
        scene.room.handle_message(LINKS[0], Message::Status(None), 0, scene.now);
        scene.room.handle_time(scene.now);
    }
    assert_eq!(scene.result(), Some((Some(Seat::One), Reason::Time)));
}

#[test]
fn the_win_is_granted_after_forty_seconds_away_or_ten_minutes_untimed_and_never_in_a_game_put_aside() {
    let won = Some((Some(Seat::One), Reason::Abandoned));
    for (time, bye, limit, result) in [
        (TimeControl::Budget { base: 300_000, increment: 0 }, None, 40_000, won),
        (TimeControl::None, None, 600_000, won),
        (TimeControl::None, Some(Bye::PutAside), 600_000, None),
    ] {
        let mut scene = Scene::new(time);
        scene.room.vacate(Seat::Zero, bye, scene.now);
        for (wait, expected) in [(limit - 1000, None), (1000, result)] {
            scene.wait(wait);
            scene.say(Seat::One, Message::ClaimWin);
            assert_eq!(scene.result(), expected);
        }
    }
}

#[test]
fn a_forged_entry_ends_its_senders_link_alone_and_is_not_passed_on() {
    let mut scene = Scene::new(TimeControl::None);
    scene.say(Seat::One, scene.entry(Seat::Zero, "c3", 1));
    let mail = scene.take_for_links();
    assert!(matches!(
        mail[..],
        [ForGateway::Send(LinkId(1), Message::Bye(Bye::Mismatch)), ForGateway::Drop(LinkId(1), _)]
    ));
}

/// What a player's program does with a ruling is what `check_ruling` says.
#[test]
fn a_relay_cannot_make_up_a_result_or_unplay_an_answered_move() {
    let mut scene = Scene::new(TimeControl::None);
    let early = scene.table().write_ruling(Ground::Away(Seat::Zero), &identity(9));
    scene.say(Seat::Zero, scene.entry(Seat::Zero, "b1", 0));
    assert!(scene.table().check_ruling(&early).is_ok_and(|checked| checked.is_some()));
    scene.say(Seat::One, scene.entry(Seat::One, "c1", 1));

    let table = scene.table();
    let resignation =
        Signed::new(&Ending { length: 4, kind: EndingKind::Resign }, table.id(), Seat::Zero, &identity(9));
    for (ruling, refusal) in [
        (early, Refusal::BrokenChain),
        (table.write_ruling(Ground::Log, &identity(9)), Refusal::NotAgreed),
        (table.write_ruling(Ground::OutOfTime(Seat::Zero), &identity(9)), Refusal::NotAgreed),
        (table.write_ruling(Ground::Conceded(resignation), &identity(9)), Refusal::BadSignature),
        (table.write_ruling(Ground::Away(Seat::Zero), &identity(1)), Refusal::BadSignature),
    ] {
        assert_eq!(table.check_ruling(&ruling).err(), Some(refusal));
    }
}

const DAY: Millis = TimeControl::LIMIT;

/// The relay has been upgraded in the middle of the match.
impl Scene {
    fn upgraded(time: TimeControl) -> Self {
        let mut scene = Self::new(time);
        scene.restart([Some(Straggler { hold_left: None, may_know_more: false }); 2]);
        scene
    }

    fn restart(&mut self, stragglers: [Option<Straggler>; 2]) {
        let (table, secrets) = (CheckedTable(self.table().clone()), self.room.secrets);
        let owners = Seat::BOTH.map(|seat| PlayerId::guest(self.table().key_of(seat).unwrap()));
        let stored = StoredMatch {
            table,
            secrets,
            owners,
            pigeonholes: None,
            put_aside: [false; 2],
            is_fleeting: false,
            kept: None,
            stragglers,
        };
        self.room = Room::restored(RoomId(0), identity(9), stored, self.now);
    }

    fn turn_away(&mut self, seat: Seat) {
        self.room.handle_outdated(identity(seat.index()).public(), self.now);
    }

    fn skip(&mut self, millis: Millis) {
        self.now = self.now + millis;
        self.room.handle_time(self.now);
    }

    fn time_left(&self, seat: Seat) -> Millis {
        self.table().clocks().unwrap().left(seat, self.now)
    }

    fn leave(&mut self, seat: Seat) {
        let ending = self.table().write_ending(seat, EndingKind::Leave, &identity(seat.index())).unwrap();
        self.say(seat, Message::Ending(self.table().id(), ending.signed().clone()));
    }
}

#[test]
fn a_slow_game_waits_for_a_player_who_is_turned_away_and_then_gives_them_their_whole_turn() {
    let mut scene = Scene::upgraded(TimeControl::of_days(3));
    scene.skip(2 * DAY);
    scene.turn_away(Seat::Zero);
    scene.skip(20 * DAY);
    assert_eq!((scene.result(), scene.time_left(Seat::Zero)), (None, 3 * DAY));
    scene.sit(Seat::Zero);
    scene.room.vacate(Seat::Zero, Some(Bye::PutAside), scene.now);
    scene.turn_away(Seat::Zero);
    scene.skip(3 * DAY);
    assert_eq!((scene.result(), scene.time_left(Seat::Zero)), (None, 0));
    scene.skip(2000);
    assert_eq!(scene.result(), Some((Some(Seat::One), Reason::Time)));
}

#[test]
fn a_hold_covers_a_later_turn_and_ends_after_thirty_days_whatever_is_sent() {
    let mut scene = Scene::upgraded(TimeControl::of_days(3));
    scene.turn_away(Seat::One);
    scene.skip(DAY);
    assert_eq!(scene.time_left(Seat::Zero), 2 * DAY);
    scene.sit(Seat::Zero);
    scene.say(Seat::Zero, scene.entry(Seat::Zero, "c3", 0));
    for day in 2..=33 {
        scene.turn_away(Seat::One);
        scene.skip(DAY);
        assert_eq!((scene.result(), scene.time_left(Seat::One)), (None, (33 - day).min(3) * DAY));
        if day == 15 {
            let mail = std::iter::from_fn(|| scene.room.poll_mail(&Blocks::default()));
            let saved = mail.filter_map(|mail| match mail {
                Mail::Driver(Output::Store(Job::Straggler(_, Seat::One, straggler))) => straggler,
                _ => None,
            });
            let saved = saved.last();
            scene.restart([None, saved]);
        }
    }
    scene.skip(2000);
    assert_eq!(scene.result(), Some((Some(Seat::Zero), Reason::Time)));
}

#[test]
fn no_clock_is_held_in_a_game_begun_since_the_upgrade_or_for_a_player_who_has_not_called() {
    let mut begun_since = Scene::new(TimeControl::of_days(3));
    begun_since.restart([None; 2]);
    begun_since.turn_away(Seat::Zero);
    for mut scene in [begun_since, Scene::upgraded(TimeControl::of_days(3))] {
        scene.skip(3 * DAY + 2000);
        assert_eq!(scene.result(), Some((Some(Seat::One), Reason::Time)));
    }
}

#[test]
fn a_timed_game_is_called_off_rather_than_lost_by_a_player_who_is_not_back_since_the_upgrade() {
    let claim = |scene: &mut Scene| {
        scene.wait(AWAY_LIMIT);
        scene.say(Seat::One, Message::ClaimWin);
    };
    let wait_for_the_flag = |scene: &mut Scene| scene.wait(70_000);
    let give_up_waiting = |scene: &mut Scene| {
        scene.wait(AWAY_LIMIT);
        scene.leave(Seat::One);
    };
    let deliver_an_old_concession = |scene: &mut Scene| {
        scene.wait(30_000);
        scene.sit(Seat::Zero);
        scene.leave(Seat::Zero);
    };
    for end in [claim, wait_for_the_flag, give_up_waiting, deliver_an_old_concession] {
        let mut scene = Scene::upgraded(TimeControl::PerMove(60_000));
        scene.sit(Seat::One);
        end(&mut scene);
        assert_eq!(scene.result(), Some((None, Reason::Aborted)));
    }
}

#[test]
fn a_timed_game_goes_on_as_any_other_once_its_players_are_back() {
    let mut scene = Scene::upgraded(TimeControl::PerMove(60_000));
    scene.sit(Seat::One);
    scene.wait(50_000);
    scene.sit(Seat::Zero);
    assert_eq!(scene.time_left(Seat::Zero), 60_000);
    scene.wait(30_000);
    scene.sit(Seat::Zero);
    scene.wait(35_000);
    assert_eq!(scene.result(), Some((Some(Seat::One), Reason::Time)));
}
