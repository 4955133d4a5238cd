//! Reads a channel of Twitch's chat, or of any IRC server, without an account. It never writes in the channel.
//!
//! Twitch describes its server at <https://dev.twitch.tv/docs/chat/irc/>.

mod address;
mod connection;
mod message;

use std::{convert::Infallible, io, time::Duration};

pub use address::{IrcAddressError, IrcChannel, IrcServer};
use connection::Connection;
use message::IrcMessage;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

/// To connect, to be let into the channel, and to answer a ping.
const ANSWER_TIME: Duration = Duration::from_secs(15);

/// After so long without a line, the server is asked whether it is still there.
const QUIET_TIME: Duration = Duration::from_secs(30);

/// From one call to the next. Twitch allows 20 logins in 10 s.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(16);

#[derive(Debug)]
pub enum IrcNews<'a> {
    Joined,
    /// The link is down, and is being dialed again.
    Down(IrcFault),
    Said {
        nickname: &'a str,
        text: &'a str,
    },
    /// A moderator has banned them, or timed them out.
    Banned {
        nickname: &'a str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IrcFault {
    Unreachable,
    Untrusted,
    /// Twitch says nothing at all about a channel that does not exist.
    NotLetIn,
    /// The server has asked for a new connection, as Twitch does before it restarts.
    Moved,
}

impl From<io::Error> for IrcFault {
    fn from(_: io::Error) -> Self {
        Self::Unreachable
    }
}

/// Goes on, through every drop, until the future is dropped.
pub async fn read_channel(server: &IrcServer, channel: &IrcChannel, mut tell: impl FnMut(IrcNews<'_>)) -> Infallible {
    let mut pause = SHORTEST_PAUSE;
    loop {
        let dialed = Instant::now();
        let mut visit = Visit { channel: format!("#{channel}"), nickname: None, has_joined: false };
        let Err(fault) = visit.run(server, &mut tell).await;
        tell(IrcNews::Down(fault));
        if visit.has_joined {
            pause = SHORTEST_PAUSE;
        }
        sleep_until(dialed + pause).await;
        pause = LONGEST_PAUSE.min(2 * pause);
    }
}

/// One connection.
struct Visit {
    channel: String,
    /// By which the server has welcomed us.
    nickname: Option<String>,
    has_joined: bool,
}

impl Visit {
    async fn run(&mut self, server: &IrcServer, tell: &mut impl FnMut(IrcNews<'_>)) -> Result<Infallible, IrcFault> {
        let mut connection = match timeout(ANSWER_TIME, Connection::open(server)).await {
            Ok(Ok(connection)) => connection,
            Ok(Err(error)) if error.kind() == io::ErrorKind::InvalidData => return Err(IrcFault::Untrusted),
            _ => return Err(IrcFault::Unreachable),
        };
        // Without that capability, Twitch sends neither RECONNECT nor CLEARCHAT. It lets this nickname read without a password.
        for line in ["CAP REQ :twitch.tv/commands", &take_nickname("justinfan"), "USER visavis 0 * :Vis-a-vis"] {
            connection.send(line).await?;
        }
        let (mut deadline, mut has_asked) = (Instant::now() + ANSWER_TIME, false);
        loop {
            let answer = match timeout_at(deadline, connection.receive()).await {
                Ok(line) => {
                    let answer = IrcMessage::parse(&line?).map_or(Ok(None), |message| self.hear(&message, tell))?;
                    if self.has_joined {
                        (deadline, has_asked) = (Instant::now() + QUIET_TIME, false);
                    }
                    answer
                }
                Err(_) if self.has_joined && !has_asked => {
                    (deadline, has_asked) = (Instant::now() + ANSWER_TIME, true);
                    Some("PING :visavis".to_owned())
                }
                Err(_) if self.nickname.is_some() && !self.has_joined => return Err(IrcFault::NotLetIn),
                Err(_) => return Err(IrcFault::Unreachable),
            };
            if let Some(answer) = answer {
                timeout(ANSWER_TIME, connection.send(&answer)).await.map_err(|_| IrcFault::Unreachable)??;
            }
        }
    }

    /// Gives the line to answer with.
    fn hear(
        &mut self,
        message: &IrcMessage<'_>,
        tell: &mut impl FnMut(IrcNews<'_>),
    ) -> Result<Option<String>, IrcFault> {
        let is_ours = |channel: &str| channel.eq_ignore_ascii_case(&self.channel);
        match (message.command, &message.parameters[..]) {
            ("PING", parameters) => return Ok(Some(format!("PONG :{}", parameters.first().unwrap_or(&"")))),
            ("RECONNECT", _) => return Err(IrcFault::Moved),
            ("JOIN" | "PRIVMSG" | "ROOMSTATE", [channel, ..]) | ("366", [_, channel, ..])
                if is_ours(channel) && !self.has_joined =>
            {
                self.has_joined = true;
                tell(IrcNews::Joined);
                return self.hear(message, tell);
            }
            ("PRIVMSG", [channel, text]) if is_ours(channel) => tell(IrcNews::Said { nickname: message.sender, text }),
            ("CLEARCHAT", [channel, nickname]) if is_ours(channel) => tell(IrcNews::Banned { nickname }),
            ("001", [nickname, ..]) => {
                self.nickname = Some((*nickname).to_owned());
                return Ok(Some(format!("JOIN {}", self.channel)));
            }
            // Other servers wait for the end of the negotiation, and may take nine letters at most.
            ("CAP", [_, "NAK", ..]) => return Ok(Some("CAP END".to_owned())),
            ("432" | "433", _) => return Ok(Some(take_nickname("fan"))),
            // No such channel, a password is wanted, a ban, a full or a private channel.
            ("403" | "464" | "465" | "471" | "473" | "474" | "475" | "477", _) => return Err(IrcFault::NotLetIn),
            ("KICK", [_, nickname, ..]) if self.nickname.as_deref() == Some(nickname) => {
                return Err(IrcFault::NotLetIn);
            }
            _ => {}
        }
        Ok(None)
    }
}

fn take_nickname(stem: &str) -> String {
    format!("NICK {stem}{}", rand::random_range(10_000..80_000))
}
