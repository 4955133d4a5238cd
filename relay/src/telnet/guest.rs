//! A telnet player: the greeting, and then an ordinary client behind the same lines as `--text`.

use std::{fmt::Display, net::SocketAddr, time::Duration};

use tokio::{sync::mpsc, time::sleep};
use visavis_client::{Client, now};
use visavis_console::{Access, Console, Input, MAX_LINE, draw_match, list_blocked, list_spectators};
use visavis_protocol::{Denial, FromLobby};
use visavis_rules::Kind;
use visavis_session::{Command, Event, LobbyCommand, Presence, Problem, Profile};
use visavis_table::{Name, TextError};

use super::{
    TelnetServer,
    lines::Typed,
    terminal::{Hangup, Terminal},
};

/// How long each try at a name may take.
const NAME_TIME: Duration = Duration::from_secs(120);

/// That may wait for a slow reader.
const EVENTS: usize = 1024;

#[derive(Debug, thiserror::Error)]
pub enum Parting {
    #[error(transparent)]
    Hangup(#[from] Hangup),
    #[error("Error: {0}")]
    Failed(Problem),
}

pub async fn serve(
    terminal: &mut Terminal,
    address: SocketAddr,
    server: &TelnetServer,
) -> Result<std::convert::Infallible, Parting> {
    terminal.say(&greeting()).await?;
    loop {
        let name = ask_name(terminal, server.idle.min(NAME_TIME)).await?;
        if let Some(lease) = server.lease_key(&name, address) {
            let profile = Profile { identity: lease.identity.clone(), name: name.clone() };
            let (sender, events) = mpsc::channel(EVENTS);
            let mut sender = Some(sender);
            // Dropping the sender tells the guest that events were lost.
            let sink = move |event| {
                if sender.as_ref().is_some_and(|sender| sender.try_send(event).is_err()) {
                    sender = None;
                }
            };
            let client = Client::inside_relay(profile, server.pipe_opener(&lease, address), sink);
            let guest = Guest { terminal, client, events, console: Console::new(Access::Telnet) };
            match guest.stay(server.idle).await {
                Err(Parting::Failed(Problem::Denied(Denial::NameTaken))) => {}
                parting => return parting,
            }
        }
        terminal.say(&format!("The name {name} is taken. Please choose another.")).await?;
    }
}

fn greeting() -> String {
    let mut games: Vec<&str> = Kind::ALL.iter().map(|kind| kind.facts().title).collect();
    let last = games.pop().unwrap_or_default();
    format!(
        "Welcome to Vis-à-vis: {} and {last}.\n\
         Telnet is unencrypted, so you play as an unrated guest. Never type a password.",
        games.join(", ")
    )
}

async fn ask_name(terminal: &mut Terminal, patience: Duration) -> Result<Name, Hangup> {
    loop {
        terminal.say("What is your name?").await?;
        let name = loop {
            match terminal.next(patience).await? {
                Typed::Line(line) if line.trim().eq_ignore_ascii_case("bye") => return Err(Hangup::Left),
                Typed::Line(line) => break line.parse(),
                Typed::TooLong => break Err(TextError::TooLong(Name::LIMIT)),
                Typed::Refusal(bytes) => terminal.write(&bytes).await?,
                Typed::End => return Err(Hangup::Left),
            }
        };
        match name {
            Ok(name) => return Ok(name),
            Err(error) => terminal.say(&format!("That name cannot be used: {error}.")).await?,
        }
    }
}

struct Guest<'a> {
    terminal: &'a mut Terminal,
    client: Client,
    events: mpsc::Receiver<Event>,
    console: Console,
}

impl Guest<'_> {
    async fn stay(mut self, idle: Duration) -> Result<std::convert::Infallible, Parting> {
        // Each line must see the effect of the one before, however fast they come.
        let mut last_line = Some(Box::pin(self.client.flushed()));
        loop {
            let warn_in = self.console.until_time_is_short(now());
            let has_entered = self.console.situation.lobby.is_some();
            let may_read = has_entered && last_line.is_none();
            tokio::select! {
                biased;
                event = self.events.recv() => self.hear(event.ok_or(Hangup::NotReading)?).await?,
                Some(()) = async { last_line.as_mut()?.await; Some(()) } => last_line = None,
                () = sleep(warn_in.unwrap_or_default()), if warn_in.is_some() => self.terminal.say(Console::TIME_IS_SHORT).await?,
                typed = self.terminal.next(idle), if may_read => {
                    self.obey(typed?).await?;
                    last_line = Some(Box::pin(self.client.flushed()));
                }
            }
        }
    }

    async fn hear(&mut self, event: Event) -> Result<(), Parting> {
        match event {
            Event::Closed(failure) => return Err(failure.map_or(Hangup::Left.into(), Parting::Failed)),
            Event::Problem(Problem::RelayStopping) => return Err(Hangup::RelayStopping.into()),
            // Nothing more can happen at that board.
            Event::Presence(Presence::Left) => self.client.send(Command::Lobby(LobbyCommand::ComeBack)),
            // Over telnet there is no logging in to it, which the usual words suggest.
            Event::Lobby(FromLobby::You(ref me)) if me.wanted.is_some() => {
                self.console.hear(&event, now());
                return Ok(self
                    .terminal
                    .say(&format!("Your name has been registered, so you are {} now.", me.name))
                    .await?);
            }
            _ => {}
        }
        match self.console.hear(&event, now()) {
            Some(text) => Ok(self.terminal.say(&text).await?),
            None => Ok(()),
        }
    }

    async fn obey(&mut self, typed: Typed) -> Result<(), Hangup> {
        let complaint = |error: &dyn Display| format!("Error: {error}");
        let input = match typed {
            Typed::Line(line) => self.console.read(&line, now()),
            Typed::TooLong => {
                return self.terminal.say(&complaint(&format!("the line is longer than {MAX_LINE} bytes"))).await;
            }
            Typed::Refusal(bytes) => return self.terminal.write(&bytes).await,
            Typed::End => return Err(Hangup::Left),
        };
        let own_answer = self.console.take_answer();
        let situation = &self.console.situation;
        let answer = match input {
            _ if let Some(answer) = own_answer => answer,
            Err(error) => complaint(&error),
            Ok(Input::Command(Command::Leave)) => return Err(Hangup::Left),
            Ok(Input::Command(command)) => {
                self.client.send(command);
                return Ok(());
            }
            Ok(Input::Nothing | Input::Strike(_) | Input::Hint | Input::Scores | Input::Ask(_)) => return Ok(()),
            Ok(Input::Board) => {
                situation.view.as_ref().map_or(complaint(&Problem::NotStarted), |view| draw_match(view, now()))
            }
            Ok(Input::Help(game)) => self.console.help(game),
            Ok(Input::Spectators) => list_spectators(situation),
            Ok(Input::Blocked) => list_blocked(situation),
        };
        self.terminal.say(&answer).await
    }
}
