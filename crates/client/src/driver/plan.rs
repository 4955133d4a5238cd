//! What a client can be started for, and which driver each plan goes to.

use visavis_net::{Purpose, RelayAddress, RoomCode, Secret, Target};
use visavis_table::{Name, Seat, Setup};

use super::{
    Home, again,
    dialing::Dialer,
    hosting, lounging,
    visiting::{self, Mission},
    wiring::{Turn, Wiring},
};
use crate::{
    Computer, Event, Holder, Machine, PastOpponent, Problem, RecordName, Route, Saved, StoreError, local::Local, now,
};

/// Whom a hosted game is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The same network, whose Join screens list it.
    Nearby,
    Unlisted,
    /// Somewhere else. The router and the STUN servers are asked.
    Internet,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Plan {
    /// With a relay, the host waits there too, and the invite holds both routes.
    Host(Setup, Scope, Option<RelayAddress>),
    /// With a link for spectators, this watches.
    Join(Target),
    Watch(Target),
    Local(Setup, [Name; 2]),
    /// With the computer's name. It moves by [`Command::Computer`](crate::Command::Computer).
    Versus(Setup, Computer, Name),
    /// The match named, or else the latest unfinished one.
    Resume(Option<RecordName>),
    /// A new game, by the route of the last.
    Again(PastOpponent),
    AtRelay(RelayAddress, Errand),
    Lobby(RelayAddress),
}

impl Plan {
    /// Whether it is sure to contact an address that the other player has chosen, or to hand out this one.
    fn is_direct(&self) -> bool {
        match self {
            Self::Host(..) | Self::Join(_) | Self::Watch(_) => true,
            Self::Again(opponent) => opponent.relay.is_none(),
            Self::Local(..) | Self::Versus(..) | Self::Resume(_) | Self::AtRelay(..) | Self::Lobby(_) => false,
        }
    }

    /// The relay that the player has named for it.
    pub fn relay_mut(&mut self) -> Option<&mut RelayAddress> {
        match self {
            Self::Host(_, _, relay) => relay.as_mut(),
            Self::AtRelay(relay, _) | Self::Lobby(relay) => Some(relay),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errand {
    Host(Setup),
    Join(RoomCode),
    Watch(RoomCode),
    /// Be matched with whoever wants the same.
    Seek(Setup),
    /// By the secret of an invite that was made at this relay.
    Follow(Purpose, Secret),
}

pub(super) async fn run(plan: Plan, home: Home, wiring: &mut Wiring) -> Result<(), Problem> {
    match plan {
        _ if home.network.relay_only && plan.is_direct() => Err(Problem::WouldRevealAddress),
        Plan::Again(opponent) => again::play(opponent, home, wiring).await,
        Plan::Host(setup, scope, relay) => hosting::host(setup, scope, relay, home, wiring).await,
        Plan::Join(target) if target.invite().is_none_or(|invite| invite.purpose == Purpose::Join) => {
            visiting::join(target, home, wiring).await
        }
        Plan::Join(target) | Plan::Watch(target) => visiting::watch(target, home, wiring).await,
        Plan::AtRelay(relay, errand) => {
            visiting::at_relay(Dialer::to_relay(&home, relay), Mission::Errand(errand), home, wiring).await
        }
        Plan::Lobby(relay) => lounging::lounge(Dialer::to_relay(&home, relay), None, home, wiring).await,
        Plan::Local(setup, names) => {
            play_locally(Local::new(home.profile.identity.clone(), home.store(), setup, names, None, now())?, wiring)
                .await
        }
        Plan::Versus(setup, computer, name) => {
            let (identity, names) = (home.profile.identity.clone(), [home.profile.name.clone(), name]);
            play_locally(Local::new(identity, home.store(), setup, names, Some(computer), now())?, wiring).await
        }
        Plan::Resume(name) => {
            let (name, saved) = match name {
                Some(name) => home.open_own(&name).map(|saved| (name, saved))?,
                None => open_latest(&home, wiring)?,
            };
            let route = home.folder()?.side_file(&name).map(|side_file| side_file.route);
            match name.holder() {
                Holder::Seat(_) if home.network.relay_only && saved.table().terms().timekeeper.is_none() => {
                    Err(Problem::WouldRevealAddress)
                }
                Holder::Seat(Seat::Zero) if saved.table().terms().timekeeper.is_none() => {
                    hosting::resume(saved, route, home, wiring).await
                }
                Holder::Seat(seat) => visiting::resume(seat, saved, route, home, wiring).await,
                holder => {
                    // Without its side file, the match goes on against a middling level.
                    let known = if let Some(Route::Computer(computer)) = route { computer } else { Computer::Level(3) };
                    let computer = (holder == Holder::Computer).then_some(known);
                    play_locally(Local::resume(home.profile.identity.clone(), home.store(), saved, computer), wiring)
                        .await
                }
            }
        }
    }
}

async fn play_locally(mut local: Local, wiring: &mut Wiring) -> Result<(), Problem> {
    loop {
        match wiring.turn(&mut local, std::future::pending::<()>()).await {
            Turn::Command(command) => local.handle_command(command, now()),
            Turn::Left => return Ok(()),
            Turn::Other(()) | Turn::Done => {}
        }
    }
}

fn open_latest(home: &Home, wiring: &mut Wiring) -> Result<(RecordName, Saved), Problem> {
    for listing in home.folder()?.unsettled() {
        match home.open_own(&listing.name) {
            Ok(saved) => return Ok((listing.name, saved)),
            Err(Problem::Store(StoreError::OpenElsewhere | StoreError::OtherKey)) => {}
            Err(problem) => wiring.emit(Event::Problem(problem)),
        }
    }
    Err(Problem::NothingToResume)
}
