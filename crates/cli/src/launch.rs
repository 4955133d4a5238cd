//! What a front end is started with.

use std::{net::SocketAddr, path::PathBuf};

use visavis_analysis::learn::LearnPlace;
use visavis_client::{Network, Plan};
use visavis_protocol::{InviteError, Purpose, RelayAddress, RoomCode, Target, WebLink};
use visavis_session::RelayTask;
use visavis_table::{Name, Setup};

use crate::DataDir;

/// What to do first, once the player's name is known.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a run has only one")]
pub enum Intent {
    Home,
    Plan(Plan),
    Local {
        setup: Setup,
        opponent: Name,
    },
    /// Not yet checked: whoever has clicked it has no terminal in which to read what is wrong with it.
    Link(String),
    File(PathBuf),
    Learn(LearnPlace),
}

impl Intent {
    pub fn into_plan(self, me: &Name) -> Option<Plan> {
        match self {
            Self::Home | Self::Link(_) | Self::File(_) | Self::Learn(_) => None,
            Self::Plan(plan) => Some(plan),
            Self::Local { setup, opponent } => Some(Plan::Local(setup, [me.clone(), opponent])),
        }
    }
}

/// Everything that a front end needs to start.
#[derive(Clone)]
pub struct Launch {
    pub intent: Intent,
    pub data: DataDir,
    /// From the command line. It takes the place of the one in the settings.
    pub name: Option<Name>,
    pub relay: Option<RelayAddress>,
    pub network: Network,
    pub json: bool,
    pub stream: bool,
    pub overlay: Option<SocketAddr>,
}

/// The plan for what a player has pasted or typed. With a relay at hand, that may be a room code.
pub fn plan_visit(text: &str, watch: bool, relay: Option<&RelayAddress>) -> Result<Plan, InviteError> {
    if let Some((relay, code)) = relay.zip(text.parse::<RoomCode>().ok()) {
        return Ok(Plan::AtRelay(relay.clone(), if watch { RelayTask::Watch(code) } else { RelayTask::Join(code) }));
    }
    if let Ok(mut link) = text.parse::<WebLink>() {
        if watch {
            link.invite.purpose = Purpose::Watch;
        }
        return Ok(Plan::Visit(link));
    }
    // A mistyped code must not be taken for a computer's name.
    let resembles_code =
        text.chars().filter(|c| !c.is_whitespace() && *c != '-').count() <= 7 && !text.contains(['.', ':']);
    match text.parse::<Target>() {
        Ok(Target::Address { .. }) | Err(InviteError::NotATarget) if relay.is_some() && resembles_code => {
            Err(InviteError::NotACode)
        }
        Ok(Target::Address { .. }) if text.contains('-') && text.parse::<RoomCode>().is_ok() => {
            Err(InviteError::CodeWithoutRelay)
        }
        target => target.map(if watch { Plan::Watch } else { Plan::Join }),
    }
}
