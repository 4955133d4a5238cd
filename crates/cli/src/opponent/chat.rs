//! A stream's chat in the computer's seat. It is read and counted on a thread of its own, and only the counts leave it.

use std::{cell::RefCell, time::Duration};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use visavis_bots::Limit;
use visavis_client::{Remote, now};
use visavis_net::{IrcAddressError, IrcFault, IrcNews, IrcServer, read_channel};
use visavis_rules::Move;
use visavis_session::{ChatLink, ChatSeat, EngineFault, Event};
use visavis_view::game::ComputerTask;

use super::{SharedSink, vote::Vote};

/// How often the time is looked at while the chat is to move.
const TICK: Duration = Duration::from_millis(50);

/// It leaves the channel when it is dropped.
pub(super) struct ChatPlayer {
    pub seat: ChatSeat,
    tasks: UnboundedSender<(ComputerTask, Limit)>,
}

impl ChatPlayer {
    pub(super) fn start(seat: &ChatSeat, remote: &Remote, sink: &SharedSink) -> Result<Self, EngineFault> {
        let mistyped = |error: IrcAddressError| EngineFault::NotStarted(error.to_string());
        let channel = seat.channel.parse().map_err(mistyped)?;
        let server = seat.server.as_deref().map_or(Ok(IrcServer::twitch()), str::parse).map_err(mistyped)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| EngineFault::NotStarted(error.to_string()))?;
        let (tasks, queue) = unbounded_channel();
        let counter = Counter {
            seat: seat.clone(),
            remote: remote.clone(),
            sink: sink.clone(),
            link: None,
            turn: None,
            vote: None,
        };
        std::thread::spawn(move || {
            let counter = RefCell::new(counter);
            counter.borrow_mut().set_link(ChatLink::Connecting);
            runtime.block_on(async {
                tokio::select! {
                    _ = read_channel(&server, &channel, |news| counter.borrow_mut().hear(news)) => {}
                    () = follow_game(&counter, queue) => {}
                }
            });
            // A name lookup may still be under way.
            runtime.shutdown_background();
        });
        Ok(Self { seat: seat.clone(), tasks })
    }

    pub(super) fn take(&self, task: ComputerTask, limit: Limit) {
        let _ = self.tasks.send((task, limit));
    }
}

async fn follow_game(counter: &RefCell<Counter>, mut tasks: UnboundedReceiver<(ComputerTask, Limit)>) {
    loop {
        let is_due = counter.borrow().turn.is_some();
        tokio::select! {
            task = tasks.recv() => {
                let Some((task, limit)) = task else { return };
                counter.borrow_mut().take(task, limit);
            }
            () = tokio::time::sleep(TICK), if is_due => counter.borrow_mut().advance(),
        }
    }
}

struct Counter {
    seat: ChatSeat,
    remote: Remote,
    sink: SharedSink,
    link: Option<ChatLink>,
    /// While the chat is to move.
    turn: Option<(ComputerTask, Limit)>,
    /// It opens as soon as the chat can be heard.
    vote: Option<Vote>,
}

impl Counter {
    fn take(&mut self, task: ComputerTask, limit: Limit) {
        let is_due = task.is_due() && task.view.verdict.is_none();
        (self.turn, self.vote) = (is_due.then_some((task, limit)), None);
        self.advance();
    }

    fn hear(&mut self, news: IrcNews<'_>) {
        match (news, &mut self.vote) {
            (IrcNews::Said { nickname, text }, Some(vote)) => vote.ballot.hear(nickname, text),
            (IrcNews::Banned { nickname }, Some(vote)) => vote.ballot.withdraw(nickname),
            (IrcNews::Said { .. } | IrcNews::Banned { .. }, None) => {}
            (IrcNews::Joined, _) => {
                self.set_link(ChatLink::Reading);
                self.advance();
            }
            (IrcNews::Down(fault), _) => self.set_link(match fault {
                IrcFault::Moved => ChatLink::Connecting,
                IrcFault::Unreachable => ChatLink::Unreachable,
                IrcFault::Untrusted => ChatLink::Untrusted,
                IrcFault::NotLetIn => ChatLink::NotLetIn,
            }),
        }
    }

    fn set_link(&mut self, link: ChatLink) {
        if self.link.replace(link) != Some(link) {
            self.sink.send(Event::ChatLink(link));
        }
    }

    fn advance(&mut self) {
        let Some((task, limit)) = &self.turn else { return };
        let now = now();
        let choice = if let Some(throw) = first_throw(task) {
            (now >= task.pause_ends).then_some(throw)
        } else {
            if self.vote.is_none() && self.link == Some(ChatLink::Reading) {
                self.vote = Some(Vote::open(&self.seat, task, now));
            }
            let Some(vote) = &mut self.vote else { return };
            let winner = vote.decide(now);
            if let Some(poll) = vote.poll_news(now) {
                self.sink.send_within(limit, Event::Votes(poll));
            }
            winner
        };
        if let Some(mv) = choice {
            self.remote.send(task.answer(Ok(mv)));
            (self.turn, self.vote) = (None, None);
        }
    }
}

/// A turn of dice begins with nothing to choose.
fn first_throw(task: &ComputerTask) -> Option<Move> {
    let game = task.view.game();
    if game.dice()?.faces().is_none() { game.legal_moves().first().copied() } else { None }
}
