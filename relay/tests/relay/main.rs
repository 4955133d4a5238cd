//! The real relay, with real clients inside the test.

mod limits;
mod matches;
mod process;

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use process::Relay;
use tempfile::TempDir;
use visavis_client::*;
use visavis_net::RoomCode;
use visavis_rules::{Reason, Variant};
use visavis_table::*;

const BINARY: &str = env!("CARGO_BIN_EXE_visavis-relay");

fn relay(options: &str) -> Relay {
    Relay::start(BINARY.as_ref(), tempfile::tempdir().unwrap(), options)
}

struct Person {
    client: Option<Client>,
    events: Receiver<Event>,
    situation: Situation,
    profile: Profile,
    data: TempDir,
}

impl Person {
    fn new(name: &str, plan: Plan) -> Self {
        let profile =
            Profile { identity: Identity::from_secret([name.as_bytes()[0]; 32]), name: name.parse().unwrap() };
        let mut person = Self {
            client: None,
            events: mpsc::channel().1,
            situation: Situation::default(),
            profile,
            data: tempfile::tempdir().unwrap(),
        };
        person.start(plan);
        person
    }

    fn at(relay: &Relay, name: &str, errand: Errand) -> Self {
        Self::new(name, Plan::AtRelay(relay.address.clone(), errand))
    }

    fn start(&mut self, plan: Plan) {
        self.client = None;
        let (sender, events) = mpsc::channel();
        let folder = Folder::new(self.data.path().to_owned());
        self.client = Some(Client::start(plan, self.profile.clone(), folder, move |event| drop(sender.send(event))));
        (self.events, self.situation) = (events, Situation::default());
    }

    fn send(&self, command: Command) {
        self.client.as_ref().unwrap().send(command);
    }

    /// Reads events until `wanted` finds what it looks for.
    #[track_caller]
    fn event<T>(&mut self, wanted: impl Fn(&Event) -> Option<T>) -> T {
        loop {
            let event = self.events.recv_timeout(Duration::from_secs(90)).expect("an event");
            self.situation.apply(&event);
            if let Some(found) = wanted(&event) {
                return found;
            }
            assert!(
                !matches!(event, Event::Closed(_) | Event::Problem(Problem::Mismatch(_) | Problem::RefusedByPeer)),
                "{event:?}"
            );
        }
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Situation) -> bool) {
        while !holds(&self.situation) {
            self.event(|event| {
                (!matches!(event, Event::Closed(_) | Event::Problem(Problem::Mismatch(_)))).then_some(())
            });
        }
    }

    #[track_caller]
    fn view_when(&mut self, holds: impl Fn(&MatchView) -> bool) -> Arc<MatchView> {
        self.until(|situation| situation.view.as_deref().is_some_and(&holds));
        self.situation.view.clone().unwrap()
    }

    fn code(&mut self) -> RoomCode {
        self.until(|situation| situation.invitation.is_some());
        self.situation.invitation.as_ref().unwrap().code.unwrap()
    }

    fn failure(mut self) -> Problem {
        self.event(|event| if let Event::Closed(failure) = event { failure.clone() } else { None })
    }

    /// Waits for the ruling to be in the saved match, and reads the result from there.
    fn ruled(&mut self) -> (Option<Seat>, Reason, usize) {
        let is_ruled = |view: &MatchView| {
            view.record
                .as_ref()
                .is_some_and(|path| Folder::read(path).is_ok_and(|record| record.table.ruling().is_some()))
        };
        let table = Folder::read(self.view_when(is_ruled).record.as_ref().unwrap()).unwrap().table;
        let verdict = table.verdict().unwrap();
        assert!(!verdict.one_sided);
        (verdict.winner, verdict.outcome.reason, table.plies().len())
    }
}

/// Ada has opened a room and moves first; Mei has joined it.
fn pair(relay: &Relay, variant: Variant, time: TimeControl) -> [Person; 2] {
    let mut ada = Person::at(
        relay,
        "Ada",
        Errand::Host(Setup { time, starter: Starter::Seat(Seat::Zero), ..Setup::new(variant) }),
    );
    let mei = Person::at(relay, "Mei", Errand::Join(ada.code()));
    let mut both = [ada, mei];
    both.iter_mut().for_each(|person| drop(person.view_when(|_| true)));
    both
}

fn make_move(person: &mut Person, text: &str) -> usize {
    let view = person.view_when(MatchView::my_turn);
    person.send(Command::Play(view.game().variant().parse_move(text).unwrap()));
    person.view_when(|after| after.plies.len() > view.plies.len()).plies.len()
}

fn play(both: &mut [Person; 2], moves: &str) {
    for text in moves.split(' ') {
        let mover = usize::from(!both[0].view_when(|_| true).my_turn());
        let plies = make_move(&mut both[mover], text);
        both[1 - mover].view_when(|view| view.plies.len() == plies);
    }
}
