//! Watching: for its own sake, or while waiting in a host's line.

use visavis_net::Link;
use visavis_protocol::{Answer, Request};
use visavis_session::{Command, Machine, Problem, Queued, Spectator};

use super::{Environment, EventLoop, Turn, dialing::Dialer};
use crate::now;

pub(super) enum Watched {
    Left,
    /// It is the player's turn. With a link if a call has given them the seat already.
    Called(Option<Box<(Link, Answer)>>),
}

/// With a request to join, `link` is the one on which they were told to wait.
pub(super) async fn spectate(
    dialer: &mut Dialer,
    request: Request,
    link: Option<Link>,
    env: &Environment,
    event_loop: &mut EventLoop,
) -> Result<Watched, Problem> {
    let is_in_line = link.is_some();
    let mut spectator = Spectator::new(env.profile.clone(), env.store(), rand::random());
    if let Some(link) = link {
        spectator.handle_link_up(event_loop.attach(link, None, true).link, now());
    }
    let seat = loop {
        if let Some(failure) = spectator.failure() {
            return Err(failure.clone());
        }
        match spectator.queued().filter(|_| is_in_line) {
            // A player who was asked about the terms is asked again, since they may have gone off meanwhile.
            Some(Queued::Called(_)) if !env.network.shows_terms => {
                spectator.come();
                break None;
            }
            Some(Queued::Coming) => break None,
            _ if spectator.wants_link() => dialer.call(request.clone()),
            _ => {}
        }
        match event_loop.turn(&mut spectator, dialer.progress()).await {
            Turn::Left => return Ok(Watched::Left),
            Turn::Flush(_) | Turn::Done => {}
            Turn::Command(Command::Password(password)) => dialer.give_password(password, event_loop),
            Turn::Command(command) => spectator.handle_command(command, now()),
            Turn::Other(progress) => match dialer.conclude(progress, spectator.table().is_some(), event_loop)? {
                Some((link, answer)) if is_in_line && answer != Answer::Queued => {
                    spectator.come();
                    break Some(Box::new((link, answer)));
                }
                Some((link, _)) => spectator.handle_link_up(event_loop.attach(link, None, true).link, now()),
                None => {}
            },
        }
    };
    event_loop.drain(&mut spectator);
    Ok(Watched::Called(seat))
}
