//! The page against a host that is written by hand, with the test in the browser's place.

use visavis_browser::{App, Effect, SocketNews, Start};
use visavis_protocol::*;
use visavis_rules::{Move, Point, Variant};
use visavis_table::*;

const NOW: Timestamp = Timestamp(1_000_000);

fn ada() -> Identity {
    Identity::from_secret([1; 32])
}

struct Tab {
    app: App,
    html: String,
    /// Whether the storage answers by itself.
    is_prompt: bool,
    socket: u32,
    handshake: Option<Handshake>,
    /// With the counts of what was sent and received.
    seal: Option<(Seal, u64, u64)>,
    heard: Vec<Vec<u8>>,
}

impl Tab {
    fn settle(&mut self) {
        while let Some(effect) = self.app.poll_effect() {
            match effect {
                Effect::Show(frame) => self.html = frame.html,
                Effect::Write(_) if self.is_prompt => self.app.handle_written(None, NOW),
                Effect::Open(id, _) => {
                    self.socket = id;
                    self.handshake = Handshake::answer(&ada(), [2; 32]).ok();
                    self.app.handle_socket(id, &SocketNews::Open, NOW);
                }
                Effect::Send(_, bytes) => self.hear(&bytes),
                _ => {}
            }
        }
    }

    fn hear(&mut self, bytes: &[u8]) {
        let Some(mut handshake) = self.handshake.take() else {
            let (seal, _, received) = self.seal.as_mut().unwrap();
            return self.heard.push(seal.open(received, bytes).unwrap());
        };
        handshake.handle_message(bytes).unwrap();
        match handshake.poll_message() {
            Some(reply) => {
                self.handshake = Some(handshake);
                self.app.handle_socket(self.socket, &SocketNews::Message(reply), NOW);
            }
            None => self.seal = Some((handshake.finish().unwrap(), 0, 0)),
        }
    }

    fn send(&mut self, payload: Vec<u8>) {
        let (seal, sent, _) = self.seal.as_mut().unwrap();
        let message = seal.close(sent, &frame(&payload)).unwrap();
        self.app.handle_socket(self.socket, &SocketNews::Message(message), NOW);
        self.settle();
    }

    fn answer(&mut self, answer: Answer) {
        for payload in [Versions::OURS.to_hello(), encode(&AnswerFrame { answer, entrances: None })] {
            self.send(payload);
        }
    }

    fn take_messages(&mut self) -> Vec<Message> {
        self.heard.drain(..).filter_map(|payload| decode(&payload)).collect()
    }

    fn press(&mut self, id: &str) {
        let action = self.html.split(&format!("id=\"{id}\"")).nth(1).unwrap().split("data-act=\"").nth(1).unwrap();
        self.app.handle_action(action.split('"').next().unwrap(), &[("name".into(), "Mei".into())], false, NOW);
        self.settle();
    }

    /// Mei has joined Ada's game, in which Ada is to move.
    fn seated() -> (Self, Table) {
        let setup = Setup { starter: Starter::Seat(Seat::Zero), ..Setup::new(Variant::TicTacToe) };
        let invite = Invite {
            purpose: Purpose::Join,
            key: ada().public(),
            secret: [3; 12].into(),
            addresses: Vec::new(),
            detour: None,
            reach: None,
        };
        let url = WebLink::new("http://192.0.2.1".parse().unwrap(), invite).to_string();
        let app =
            App::new(Start { url, key: [4; 32], notes: Some(Default::default()), ..Start::default() }, NOW).unwrap();
        let mut tab = Self {
            app,
            html: String::new(),
            is_prompt: true,
            socket: 0,
            handshake: None,
            seal: None,
            heard: Vec::new(),
        };
        tab.settle();
        tab.answer(Answer::Preview);
        tab.send(encode(&Preview::new("Ada".parse().unwrap(), None, setup, GuestSeat::Free)));
        tab.press("accept");
        tab.heard.clear();
        tab.answer(Answer::Welcome);
        let ready = tab
            .take_messages()
            .into_iter()
            .find_map(|it| if let Message::Ready(player) = it { Some(player) } else { None });
        let players = vec![Player::new(&ada(), "Ada".parse().unwrap(), [0; 16]), ready.unwrap()];
        tab.send(encode(&Message::Proposal(Proposal::new(&Terms::new(setup, players, Series::default()), &ada()))));
        let signed = tab
            .take_messages()
            .into_iter()
            .find_map(|it| if let Message::Agreement(terms) = it { Some(terms) } else { None });
        (tab, Table::new(signed.unwrap(), NOW).unwrap())
    }

    fn send_first_move(&mut self, table: &Table, lie: fn(&mut Entry, &mut Identity)) {
        let mut entry =
            table.write_move(Seat::Zero, Move::Place(Point::new(0, 0)), &ada(), NOW).unwrap().entry().clone();
        let mut signer = ada();
        lie(&mut entry, &mut signer);
        self.send(encode(&Message::Entries(table.id(), vec![Signed::new(&entry, table.id(), Seat::Zero, &signer)])));
    }
}

#[test]
fn a_bad_entry_is_refused_and_named() {
    type Lie = fn(&mut Entry, &mut Identity);
    let lies: [(Lie, &str); 4] = [
        (|entry, _| entry.state = Digest([0; 32]), "a different position"),
        (|entry, _| entry.previous = Digest([0; 32]), "does not follow"),
        (|entry, _| entry.action = Action::Move(Move::Place(Point::new(255, 255))), "off the board"),
        (|_, signer| *signer = Identity::from_secret([6; 32]), "signature is wrong"),
    ];
    for (lie, cause) in lies {
        let (mut tab, table) = Tab::seated();
        tab.send_first_move(&table, lie);
        assert!(tab.html.contains(cause) && tab.html.contains("data-plies=\"0\""), "{cause}");
        assert!(tab.take_messages().contains(&Message::Bye(Bye::Mismatch)));
    }
}

#[test]
fn a_garbled_or_oversized_message_is_named() {
    for (length, cause) in [(40, "garbled"), (MAX_SEALED + 1, "more than")] {
        let (mut tab, _) = Tab::seated();
        tab.app.handle_socket(tab.socket, &SocketNews::Message(vec![7; length]), NOW);
        tab.settle();
        assert!(tab.html.contains(cause), "{cause}");
    }
}

#[test]
fn a_move_goes_out_only_once_it_is_stored() {
    let is_move = |message: &Message| matches!(message, Message::Entries(..));
    for (failure, shown) in [
        (None, "data-plies=\"2\""),
        (Some("QuotaExceededError"), "could not save"),
        (Some("ConstraintError"), "another tab"),
    ] {
        let (mut tab, table) = Tab::seated();
        tab.send_first_move(&table, |_, _| {});
        tab.is_prompt = false;
        tab.press("cell-b2");
        assert!(!tab.take_messages().iter().any(is_move) && tab.html.contains("data-plies=\"1\""));
        tab.app.handle_written(failure, NOW);
        tab.settle();
        assert_eq!(tab.take_messages().iter().any(is_move), failure.is_none());
        assert!(tab.html.contains(shown), "{shown}");
    }
}

#[test]
fn a_host_that_has_been_upgraded_is_not_called_again_and_the_page_asks_for_a_reload() {
    let (mut tab, _) = Tab::seated();
    let first = tab.socket;
    tab.app.handle_socket(first, &SocketNews::Closed, NOW);
    tab.app.handle_time(NOW + 1000);
    tab.settle();
    assert_eq!(tab.socket, first + 1);
    tab.send(Versions { oldest: 9, newest: 9 }.to_hello());
    assert!(tab.html.contains("out of date") && tab.html.contains("data-reload"));
    assert_eq!(tab.app.next_tick(), None);
    tab.app.handle_time(NOW + 60_000);
    // Nothing is stored, no socket is opened, and the place that a reload comes back to stays.
    assert!(tab.app.poll_effect().is_none());
}
