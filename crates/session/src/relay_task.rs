//! What somebody dials a relay for, and the request that says so.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_protocol::{Purpose, Request, RoomCode, Secret, Ticket};
use visavis_table::{Name, Setup, Starter, TimeControl};

use crate::{BoardPurpose, Event};

/// Playing or watching at a relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelayTask {
    Host(Setup),
    Join(RoomCode),
    Watch(RoomCode),
    /// Be matched with whoever wants the same.
    Seek(Setup),
    /// By the secret of an invite that was made at this relay.
    Follow(Purpose, Secret),
    /// At one of the lobby's tables, or after a challenge.
    Ticket(Ticket),
    /// The public room that a lobby has given a ticket to watch.
    WatchTicket(Secret),
}

impl RelayTask {
    /// What to ask the relay for. `seed` makes a new room's code, and must be secret and fresh.
    pub fn request(self, name: Name, seed: [u8; 32]) -> Request {
        match self {
            Self::Host(setup) => {
                let mut rng = StdRng::from_seed(seed);
                Request::Open { name, setup, code: rng.random(), watch: rng.random() }
            }
            Self::Join(code) => Request::Join { name, secret: Some(code.into()) },
            Self::Watch(code) => Request::Watch { name, secret: Some(code.into()) },
            Self::Seek(setup) => Request::Seek { name, setup: between_strangers(setup) },
            Self::Follow(Purpose::Join, secret) => Request::Join { name, secret: Some(secret) },
            Self::Follow(Purpose::Watch, room) | Self::WatchTicket(room) => Request::Watch { name, secret: Some(room) },
            Self::Ticket(Ticket { room, seat, .. }) => Request::Sit { room, seat },
        }
    }

    /// The game to give [`Session::host`](crate::Session::host). Without one, the player is a guest or a spectator.
    pub fn setup(self) -> Option<Setup> {
        match self {
            Self::Host(setup) | Self::Ticket(Ticket { setup, .. }) => Some(setup),
            Self::Seek(setup) => Some(between_strangers(setup)),
            Self::Join(_) | Self::Watch(_) | Self::Follow(..) | Self::WatchTicket(_) => None,
        }
    }

    /// A rated game has a clock. Gives the event that says so, if one had to be added.
    pub fn add_missing_clock(&mut self) -> Option<Event> {
        match self {
            Self::Seek(setup) => add_missing_clock(setup),
            _ => None,
        }
    }

    pub(crate) fn purpose(self) -> BoardPurpose {
        match self {
            Self::Seek(setup) => BoardPurpose::Seeking(setup),
            Self::Host(setup) => BoardPurpose::Hosting(setup),
            Self::Join(_) | Self::Follow(Purpose::Join, _) | Self::Ticket(_) => BoardPurpose::Joining,
            Self::Watch(_) | Self::Follow(Purpose::Watch, _) | Self::WatchTicket(_) => BoardPurpose::Watching,
        }
    }
}

/// Strangers cannot both have their way about who starts.
fn between_strangers(setup: Setup) -> Setup {
    Setup { starter: Starter::Random, ..setup }
}

pub(crate) fn add_missing_clock(setup: &mut Setup) -> Option<Event> {
    if setup.rated { ensure_clock(setup) } else { None }
}

pub(crate) fn ensure_clock(setup: &mut Setup) -> Option<Event> {
    if setup.time != TimeControl::None {
        return None;
    }
    setup.time = TimeControl::RATED;
    Some(Event::ClockAdded(setup.time))
}
