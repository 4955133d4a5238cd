//! The dialer in pretend time, with the test as its driver and as whoever it calls.

use visavis_protocol::{Denial, GuestSeat, Purpose, QueuePlace, Request, Secret, Versions};
use visavis_rules::Variant;
use visavis_table::{Digest, Millis, Name, PublicKey, Setup};

use super::*;
use crate::{Nowhere, Profile, Queued, RelayTask, Situation};

const CALLEE: PublicKey = PublicKey([9; 32]);

struct PretendDriver {
    dialer: Dialer,
    now: Timestamp,
    /// Of the last call.
    link: LinkId,
    situation: Situation,
    problems: Vec<Problem>,
    closed: Option<Option<Problem>>,
}

fn name() -> Name {
    "Mei".parse().unwrap()
}

fn setup() -> Setup {
    Setup::new(Variant::TicTacToe)
}

fn secret() -> Secret {
    [3; 12].into()
}

fn invited(purpose: Purpose) -> Goal {
    Goal::Guest(name(), purpose, Some(secret()))
}

fn other_version() -> Problem {
    NetError::Version(Versions { oldest: 9, newest: 9 }).into()
}

impl PretendDriver {
    fn new(goal: Goal) -> Self {
        Self::with(DialerOptions::default(), goal)
    }

    fn with(options: DialerOptions, goal: Goal) -> Self {
        let now = Timestamp(1_000_000);
        let mut dialer = Dialer::new(Identity::from_secret([1; 32]), || Box::new(Nowhere), [2; 32], options);
        dialer.begin(goal, now);
        Self { dialer, now, link: LinkId(0), situation: Situation::default(), problems: Vec::new(), closed: None }
    }

    /// One who has been let in, and has then lost the link.
    fn after_dropout(goal: Goal) -> Self {
        let mut driver = Self::new(goal);
        driver.answer(Answer::Relayed);
        driver.dialer.handle_failure(driver.link, NetError::Lost.into(), driver.now);
        driver
    }

    fn listen(&mut self) {
        while let Some(output) = self.dialer.poll_output() {
            match output {
                Output::Event(Event::Problem(problem)) => self.problems.push(problem),
                Output::Event(Event::Closed(failure)) => self.closed = Some(failure),
                Output::Event(event) => self.situation.apply(&event),
                Output::Send(..) | Output::Close(_) => {}
            }
        }
    }

    /// With how long it has taken. None if there is none within a minute.
    fn next_call(&mut self) -> Option<(OutgoingCall, Millis)> {
        let start = self.now;
        while self.now.since(start) < 60_000 {
            let next = self.dialer.handle_time(self.now);
            self.listen();
            if let Some(call) = self.dialer.poll_call(LinkId(self.link.0 + 1), self.now) {
                self.link.0 += 1;
                return Some((call, self.now.since(start)));
            }
            self.now = next;
        }
        None
    }

    /// This and the next two wait for a call, and give its request.
    fn answer(&mut self, answer: impl Into<Answer>) -> Request {
        self.respond(|dialer, link, now| _ = dialer.handle_answer(link, answer.into(), &Callee::new(CALLEE), now))
    }

    fn fail(&mut self, problem: impl Into<Problem>) -> Request {
        self.respond(|dialer, link, now| dialer.handle_failure(link, problem.into(), now))
    }

    fn show(&mut self, seat: GuestSeat) -> Request {
        self.respond(|dialer, link, now| dialer.handle_preview(link, Preview::new(name(), None, setup(), seat), now))
    }

    fn respond(&mut self, response: impl FnOnce(&mut Dialer, LinkId, Timestamp)) -> Request {
        let (call, _) = self.next_call().unwrap();
        response(&mut self.dialer, self.link, self.now);
        self.listen();
        call.request
    }

    fn command(&mut self, command: Command) {
        self.dialer.handle_command(command, self.now);
        self.listen();
    }

    #[track_caller]
    fn assert_ends_with(&mut self, problem: impl Into<Problem>) {
        assert!(self.next_call().is_none());
        assert_eq!(self.closed, Some(Some(problem.into())));
    }
}

#[test]
fn a_first_call_that_fails_ends_with_the_reason() {
    for problem in [Denial::RelayBusy.into(), Denial::WrongSecret.into(), Problem::from(NetError::NoAnswer)] {
        let mut driver = PretendDriver::new(invited(Purpose::Join));
        driver.fail(problem.clone());
        driver.assert_ends_with(problem);
    }
}

#[test]
fn silence_is_called_again_without_a_word_and_never_in_a_tight_loop() {
    let patient = PretendDriver::with(DialerOptions { is_patient: true, ..Default::default() }, invited(Purpose::Join));
    for mut driver in [patient, PretendDriver::after_dropout(invited(Purpose::Watch))] {
        driver.next_call().unwrap();
        for _ in 0..20 {
            driver.dialer.handle_failure(driver.link, NetError::NoAnswer.into(), driver.now);
            assert!((400..1200).contains(&driver.next_call().unwrap().1));
        }
        assert_eq!(driver.problems, []);
    }
}

#[test]
fn not_yet_is_told_once_and_tried_again_slowly() {
    let mut driver = PretendDriver::after_dropout(Goal::Lobby(name(), None));
    driver.answer(Denial::RelayFull);
    let denied = driver.now;
    driver.answer(Denial::RelayFull);
    assert!(driver.now.since(denied) >= 6000);
    driver.answer(Answer::Relayed);
    assert_eq!((driver.problems, driver.closed), (vec![Denial::RelayFull.into()], None));
}

#[test]
fn never_ends_even_a_visit_that_has_been_answered() {
    for (goal, denial) in [
        (Goal::Lobby(name(), None), Denial::Banned),
        (invited(Purpose::Watch), Denial::Removed),
        (invited(Purpose::Join), Denial::NoSuchRoom),
        (Goal::AtRelay(name(), RelayTask::Seek(setup())), Denial::NameTaken),
    ] {
        let mut driver = PretendDriver::after_dropout(goal);
        driver.answer(denial);
        driver.assert_ends_with(denial);
    }
}

#[test]
fn a_guest_without_a_match_outwaits_their_own_old_link_but_no_rival_and_no_silence() {
    let mut driver = PretendDriver::after_dropout(invited(Purpose::Join));
    driver.answer(Denial::InviteUsed);
    driver.answer(Denial::InviteUsed);
    driver.assert_ends_with(Denial::InviteUsed);

    let mut driver = PretendDriver::after_dropout(invited(Purpose::Join));
    driver.fail(NetError::NoAnswer);
    driver.assert_ends_with(NetError::NoAnswer);
}

#[test]
fn another_version_stops_every_visit_at_once() {
    for goal in [invited(Purpose::Join), invited(Purpose::Watch), Goal::Lobby(name(), None)] {
        let patient = PretendDriver::with(DialerOptions { is_patient: true, ..Default::default() }, goal.clone());
        for mut driver in [patient, PretendDriver::after_dropout(goal)] {
            driver.fail(other_version());
            assert!(driver.dialer.is_idle() && driver.problems.is_empty());
            driver.assert_ends_with(other_version());
        }
    }
}

#[test]
fn a_password_is_asked_for_once_for_both_links_and_goes_only_to_its_club() {
    let board = Goal::AtRelay(name(), RelayTask::Seek(setup()));
    let mut driver = PretendDriver::new(Goal::Lobby(name(), Some(Box::new(board))));
    for denial in [Denial::PasswordNeeded, Denial::WrongPassword] {
        driver.answer(denial);
        driver.answer(denial);
        assert!(driver.situation.password_wanted && driver.next_call().is_none());
        driver.command(Command::Password("open sesame".parse().unwrap()));
        assert!(!driver.situation.password_wanted);
    }
    assert!(driver.problems.contains(&Denial::WrongPassword.into()));
    for _ in 0..2 {
        let (call, _) = driver.next_call().unwrap();
        assert_eq!(
            call.requests_for(CALLEE),
            [Request::Password("open sesame".parse().unwrap()), call.request.clone()]
        );
        assert_eq!(call.requests_for(PublicKey([8; 32])), [call.request]);
    }
}

#[test]
fn a_free_seat_is_taken_only_with_consent() {
    let asking =
        || PretendDriver::with(DialerOptions { shows_terms: true, ..Default::default() }, invited(Purpose::Join));
    for accept in [true, false] {
        let mut driver = asking();
        assert_eq!(driver.show(GuestSeat::Free), Request::Look(secret()));
        assert!(driver.situation.preview.is_some() && driver.next_call().is_none());
        driver.command(Command::Answer { ask: None, accept });
        let request = driver.next_call().map(|(call, _)| call.request);
        assert_eq!(request, accept.then(|| Request::Join { name: name(), secret: Some(secret()) }));
        assert_eq!(driver.closed, (!accept).then_some(None));
    }
    let mut driver = asking();
    driver.show(GuestSeat::Closed);
    driver.answer(Denial::InviteUsed);
    assert!(driver.situation.preview.is_none());
    driver.assert_ends_with(Denial::InviteUsed);
}

#[test]
fn an_answer_that_does_not_fit_the_request_is_refused() {
    let mut driver = PretendDriver::new(invited(Purpose::Join));
    driver.show(GuestSeat::Free);
    driver.assert_ends_with(NetError::Garbled);

    let mut driver = PretendDriver::new(Goal::Look(secret()));
    driver.answer(Answer::Welcome);
    driver.assert_ends_with(NetError::Garbled);

    let mut driver = PretendDriver::new(Goal::Lobby(name(), None));
    driver.answer(Answer::Welcome);
    driver.assert_ends_with(Denial::NotARelay);
}

#[test]
fn a_viewer_watches_in_line_and_takes_the_seat_when_called() {
    for confirms_turn in [false, true] {
        let mut driver =
            PretendDriver::with(DialerOptions { confirms_turn, ..Default::default() }, invited(Purpose::Join));
        driver.answer(Answer::Queued);
        assert!(driver.dialer.session().is_none());
        driver.dialer.handle_message(driver.link, Message::QueuePlace(QueuePlace::Called(20_000)), driver.now);
        driver.listen();
        if confirms_turn {
            assert!(matches!(driver.situation.queued, Some(Queued::Called(_))));
            driver.command(Command::Answer { ask: None, accept: true });
        }
        assert_eq!(driver.situation.queued, Some(Queued::Coming));
        assert!(matches!(driver.answer(Answer::Welcome), Request::Join { .. }));
        assert!(driver.dialer.session().unwrap().is_linked());
    }
}

#[test]
fn a_viewer_in_line_who_is_back_before_the_host_waits_for_the_room_but_not_for_ever() {
    let mut driver = PretendDriver::new(invited(Purpose::Join));
    for refusals in [3, 18] {
        driver.answer(Answer::Queued);
        assert_eq!((&driver.problems, &driver.closed), (&Vec::new(), &None));
        driver.dialer.handle_failure(driver.link, NetError::Lost.into(), driver.now);
        for _ in 0..refusals {
            driver.answer(Denial::NoSuchRoom);
        }
    }
    driver.assert_ends_with(Denial::NoSuchRoom);
}

#[test]
fn a_seat_whose_record_is_missing_belongs_to_somebody_else() {
    let mut driver = PretendDriver::new(invited(Purpose::Join));
    driver.answer(Answer::AlreadySeated(Digest([4; 32])));
    let record = driver.dialer.poll_wanted_record().unwrap();
    assert!(record.as_str().ends_with("-seat1") && driver.dialer.poll_wanted_record().is_none());
    driver.dialer.handle_record(&record, Err(Problem::NothingToResume), driver.now);
    driver.assert_ends_with(Denial::InviteUsed);
}

#[test]
fn a_room_gets_another_code_only_until_its_code_has_been_handed_out() {
    let mut driver = PretendDriver::new(Goal::AtRelay(name(), RelayTask::Host(setup())));
    let taken = driver.answer(Denial::CannotOpen);
    let opened = driver.answer(Answer::Relayed);
    assert_ne!(taken, opened);
    assert!(
        matches!(opened, Request::Open { code, .. } if driver.situation.invitation.as_ref().unwrap().code == Some(code))
    );
    driver.dialer.handle_failure(driver.link, NetError::Lost.into(), driver.now);
    assert_eq!([driver.answer(Denial::CannotOpen), driver.answer(Answer::Relayed)], [opened.clone(), opened]);
}

#[test]
fn a_host_who_listens_goes_on_without_the_relay() {
    let mut driver = PretendDriver::new(Goal::Look(secret()));
    let profile = Profile { identity: Identity::from_secret([1; 32]), name: name() };
    driver.dialer.listen(Session::host(profile, Box::new(Nowhere), Route::Local, [5; 32], setup()), true, driver.now);
    assert!(driver.dialer.awaits_room());
    driver.fail(other_version());
    assert!(driver.next_call().is_none() && !driver.dialer.awaits_room() && driver.dialer.session().is_some());
    assert_eq!((driver.problems, driver.closed), (vec![other_version()], None));
}

#[test]
fn an_answer_that_comes_after_leaving_is_dropped() {
    let mut driver = PretendDriver::new(invited(Purpose::Join));
    driver.next_call().unwrap();
    driver.command(Command::Leave);
    assert!(!driver.dialer.handle_answer(driver.link, Answer::Welcome, &Callee::new(CALLEE), driver.now));
    assert!(driver.next_call().is_none());
    assert_eq!(driver.closed, Some(None));
}
