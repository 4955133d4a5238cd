//! Drives a [`Dialer`]: makes the calls that it asks for, and opens its records.

use std::future::pending;

use tokio::sync::mpsc;
use visavis_protocol::{NetError, ToLobby};
use visavis_session::{Command, Dialer, DialerOptions, Event, Goal, LinkId, Problem, Session};

use super::{Environment, EventLoop, Turn, call::CallProgress, directions::Directions, hole_punch::HolePunch, if_any};
use crate::now;

enum Input<T> {
    Call(LinkId, CallProgress),
    HolePunch,
    Other(T),
}

pub(super) struct Dialing {
    pub dialer: Dialer,
    /// For a lobby, as soon as it has answered.
    pub first_request: Option<ToLobby>,
    /// None if there is nobody to call.
    directions: Option<Directions>,
    /// A browser has another key, so it is of no help in a match that is running.
    may_use_browser: bool,
    progress: (mpsc::Sender<(LinkId, CallProgress)>, mpsc::Receiver<(LinkId, CallProgress)>),
    env: Environment,
}

impl Dialing {
    pub(super) fn new(directions: Option<Directions>, env: Environment) -> Self {
        let options = DialerOptions {
            shows_terms: env.network.shows_terms,
            confirms_turn: env.network.shows_terms,
            is_patient: directions.as_ref().is_some_and(Directions::are_known),
        };
        let stores = env.clone();
        let dialer = Dialer::new(env.profile.identity.clone(), move || stores.store(), rand::random(), options);
        Self { dialer, first_request: None, directions, may_use_browser: false, progress: mpsc::channel(4), env }
    }

    pub(super) async fn run(mut self, goal: Goal, event_loop: &mut EventLoop) -> Result<(), Problem> {
        self.dialer.begin(goal, now());
        self.finish(event_loop).await
    }

    /// Runs what has been begun, until it is over.
    pub(super) async fn finish(mut self, event_loop: &mut EventLoop) -> Result<(), Problem> {
        while !self.dialer.is_idle() {
            if let Turn::Command(command) = self.turn(event_loop, pending::<()>()).await {
                self.obey(command, event_loop);
            }
        }
        event_loop.drain(&mut self.dialer);
        match (event_loop.failure.take(), &self.directions) {
            (Some(Problem::Net(error @ NetError::Version(_))), Some(directions)) if self.may_use_browser => {
                match directions.web_link(&self.env).await {
                    Some(link) => Err(Problem::UseBrowser { cause: error, link }),
                    None => Err(error.into()),
                }
            }
            (failure, _) => failure.map_or(Ok(()), Err),
        }
    }

    /// Waits for one input and deals with it, unless it is a command or comes from `other`.
    /// `other` must be cancel-safe.
    pub(super) async fn turn<T>(&mut self, event_loop: &mut EventLoop, other: impl Future<Output = T>) -> Turn<T> {
        while let Some(name) = self.dialer.poll_wanted_record() {
            self.dialer.handle_record(&name, self.env.open_own(&name), now());
        }
        self.place_calls(event_loop);
        let hole_punch = self.directions.as_mut().and_then(|directions| directions.hole_punch.as_mut());
        let input = async {
            tokio::select! {
                Some((link, progress)) = self.progress.1.recv() => Input::Call(link, progress),
                () = if_any(hole_punch.map(HolePunch::due)) => Input::HolePunch,
                other = other => Input::Other(other),
            }
        };
        match event_loop.turn(&mut self.dialer, input).await {
            Turn::Command(command) => return Turn::Command(command),
            Turn::Other(Input::Other(other)) => return Turn::Other(other),
            Turn::Other(Input::Call(link, progress)) => self.hear_call(link, progress, event_loop),
            Turn::Other(Input::HolePunch) => {
                if let Some(Directions { hole_punch: Some(hole_punch), .. }) = &mut self.directions {
                    hole_punch.advance(event_loop);
                }
            }
            Turn::Done => {}
        }
        Turn::Done
    }

    pub(super) fn obey(&mut self, command: Command, event_loop: &mut EventLoop) {
        match (command, &mut self.directions) {
            (Command::Redirect(invite), Some(directions)) if self.dialer.session().is_some() => {
                match directions.redirect(&self.env, &invite) {
                    Ok(path) => self.dialer.handle_redirection(&path, now()),
                    Err(problem) => event_loop.emit(Event::Problem(problem)),
                }
            }
            (command, _) => self.dialer.handle_command(command, now()),
        }
    }

    fn place_calls(&mut self, event_loop: &mut EventLoop) {
        let Some(directions) = self.directions.as_mut().filter(|directions| directions.lead_anywhere()) else {
            return;
        };
        while let Some(outgoing) = self.dialer.poll_call(event_loop.next_link(), now()) {
            let call = directions.call(event_loop.next_link(), outgoing, &self.env, self.progress.0.clone());
            event_loop.start_call(call);
        }
    }

    fn hear_call(&mut self, id: LinkId, progress: CallProgress, event_loop: &mut EventLoop) {
        let Some(directions) = &mut self.directions else { return };
        match progress {
            CallProgress::Knocking(words) => {
                directions.note_contact();
                self.dialer.handle_wait(id, words, now());
            }
            CallProgress::Preview(preview) => {
                directions.note_contact();
                self.dialer.handle_preview(id, preview, now());
            }
            CallProgress::Answered(Ok((link, answer))) => {
                let callee = directions.note_answer(&link, answer, event_loop);
                if self.dialer.handle_answer(id, answer, &callee, now()) {
                    event_loop.tell_carrier(&link);
                    event_loop.run_link(id, link, None);
                    if let Some(request) = self.first_request.take() {
                        self.dialer.handle_command(request.into(), now());
                    }
                }
            }
            CallProgress::Answered(Err(error)) => {
                let table = self.dialer.session().and_then(Session::table);
                self.may_use_browser = table.is_none_or(|table| table.due().is_none());
                self.dialer.handle_failure(id, directions.explain(error), now());
            }
        }
    }
}
