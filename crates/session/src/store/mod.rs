//! Where matches are kept.

mod journal;
mod nowhere;

use std::{
    io,
    net::{IpAddr, SocketAddr},
    path::{Path, PathBuf},
};

pub(crate) use journal::Journal;
pub use journal::{Damage, Record, Saved};
pub use nowhere::Nowhere;
use serde::{Deserialize, Serialize};
use visavis_protocol::{Carrier, RoomCode, Secret, Site};
use visavis_table::{MatchId, Seat};

/// The disk, as a match needs it.
pub trait Store: Send {
    /// Creates a record with these first bytes, all or nothing. Fails if it exists.
    fn create(&mut self, name: &RecordName, bytes: &[u8]) -> Result<Box<dyn AppendFile>, StoreError>;
    /// Writes a whole record, replacing any of that name.
    fn keep(&mut self, name: &RecordName, bytes: &[u8]) -> Result<PathBuf, StoreError>;
    fn save_side_file(&mut self, name: &RecordName, side_file: &SideFile) -> Result<(), StoreError>;

    /// Replaces the line that was saved for the same route. A store that no host of a line uses keeps none.
    fn save_line(&mut self, _line: &crate::SavedLine) -> Result<(), StoreError> {
        Ok(())
    }

    /// Whether a match can be put aside in it.
    fn is_lasting(&self) -> bool {
        true
    }
}

/// An open record that nobody else can write. Each change is on disk when its call returns.
pub trait AppendFile: Send {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&mut self, length: u64) -> io::Result<()>;
    fn path(&self) -> &Path;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("cannot write to {path:?}: {cause}; free some space or check the folder's permissions, then try again")]
    Write { path: PathBuf, cause: String },
    #[error("cannot read {path:?}: {cause}")]
    Read { path: PathBuf, cause: String },
    #[error("{path:?} cannot be opened: {damage}")]
    Damaged { path: PathBuf, damage: Damage },
    #[error("this match is open in another window or terminal")]
    OpenElsewhere,
    #[error("this match was played with another key than the one in this data folder")]
    OtherKey,
    #[error("the key in {0:?} is damaged; restore it from a backup, or move it away to start with a new one")]
    BadKey(PathBuf),
}

impl StoreError {
    pub fn write(path: &Path, error: &io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause: error.to_string() }
    }

    pub fn read(path: &Path, error: &io::Error) -> Self {
        Self::Read { path: path.to_owned(), cause: error.to_string() }
    }
}

/// Whose copy of a match this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Seat(Seat),
    /// Every seat, on one computer.
    Local,
    Spectator,
    /// Seat 0, against a program on this computer.
    Computer,
}

impl Holder {
    const ALL: [Self; 5] =
        [Self::Seat(Seat::Zero), Self::Seat(Seat::One), Self::Local, Self::Spectator, Self::Computer];

    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Local | Self::Spectator | Self::Computer => None,
        }
    }

    pub fn plays(self, seat: Seat) -> bool {
        self == Self::Local || self == Self::Seat(seat) || (self, seat) == (Self::Computer, Seat::Zero)
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Seat(Seat::Zero) => "-seat0",
            Self::Seat(Seat::One) => "-seat1",
            Self::Local => "-local",
            Self::Spectator => "-watched",
            Self::Computer => "-computer",
        }
    }
}

/// A file name without its ending. It includes the seat, since both may share one data folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RecordName(String);

impl RecordName {
    pub fn new(id: MatchId, holder: Holder) -> Self {
        Self(format!("{id:.16}{}", holder.suffix()))
    }

    /// The name of a file that has been found, without its ending.
    pub fn from_stem(stem: &str) -> Self {
        Self(stem.to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A file that somebody else has sent, under any other name, is like one that was watched.
    pub fn holder(&self) -> Holder {
        Holder::ALL.into_iter().find(|holder| self.0.ends_with(holder.suffix())).unwrap_or(Holder::Spectator)
    }
}

/// What is private about a match, and so stays out of the record that one shares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideFile {
    pub route: Route,
    /// Nothing is left to play or to deliver.
    pub settled: bool,
}

/// How to meet the opponent again. Part of the file format: new variants go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    Local,
    Host {
        ip: Option<IpAddr>,
        port: u16,
        join: Secret,
        watch: Secret,
        /// Whether the guest is somewhere else.
        internet: bool,
        /// Where the guest was last.
        guest: Vec<SocketAddr>,
    },
    Guest {
        addresses: Vec<SocketAddr>,
        /// If the host is somewhere else: where they dial back.
        own_port: Option<u16>,
    },
    /// The player who opened the room has its code, and the secret for spectators.
    Relay {
        addresses: Vec<SocketAddr>,
        room: Option<(RoomCode, Secret)>,
    },
    Computer(crate::Computer),
    /// A host whose guest has come through its page.
    WebHost {
        ip: Option<IpAddr>,
        port: u16,
        join: Secret,
        watch: Secret,
        internet: bool,
    },
    /// A host or a relay that has a WebSocket too. The rest is as for `Relay`.
    Web {
        site: Site,
        /// The one that has worked last.
        carrier: Carrier,
        addresses: Vec<SocketAddr>,
        room: Option<(RoomCode, Secret)>,
    },
    /// A host whose page a tunnel or a proxy serves at `site`. The rest is as for `Host`.
    ProxiedHost {
        site: Site,
        ip: Option<IpAddr>,
        port: u16,
        join: Secret,
        watch: Secret,
        internet: bool,
        /// None if the guest has come through the page.
        guest: Option<Vec<SocketAddr>>,
    },
}

impl Route {
    /// Gives a proxied host's site apart, with the route that the host would have without it.
    pub fn without_proxy(self) -> (Self, Option<Site>) {
        let Self::ProxiedHost { site, ip, port, join, watch, internet, guest } = self else {
            return (self, None);
        };
        let route = match guest {
            Some(guest) => Self::Host { ip, port, join, watch, internet, guest },
            None => Self::WebHost { ip, port, join, watch, internet },
        };
        (route, Some(site))
    }
}

#[test]
fn every_route_keeps_its_bytes() {
    use visavis_table::{decode, encode};

    use crate::Computer;

    let (join, watch) = (Secret::from(*b"join--secret"), Secret::from(*b"watch-secret"));
    let (ip, port) = (Some(IpAddr::from([1, 2, 3, 4])), 5);
    let addresses = || vec![SocketAddr::from(([6, 7, 8, 9], 10))];
    let room = Some((RoomCode::try_from(*b"K7M4QX").unwrap(), watch));
    let web = |carrier, room| Route::Web { site: "http://a.b".parse().unwrap(), carrier, addresses: addresses(), room };
    let routes: [(Route, &[u8]); 11] = [
        (Route::Local, b"\0"),
        (
            Route::Host { ip, port, join, watch, internet: true, guest: addresses() },
            b"\x01\x01\0\x01\x02\x03\x04\x05join--secretwatch-secret\x01\x01\0\x06\x07\x08\x09\x0a",
        ),
        (Route::Guest { addresses: addresses(), own_port: Some(port) }, b"\x02\x01\0\x06\x07\x08\x09\x0a\x01\x05"),
        (Route::Relay { addresses: addresses(), room }, b"\x03\x01\0\x06\x07\x08\x09\x0a\x01K7M4QXwatch-secret"),
        (Route::Computer(Computer::Level(3)), b"\x04\0\x03"),
        (Route::Computer(Computer::Engine("go".to_owned())), b"\x04\x01\x02go"),
        (
            Route::Computer(Computer::Chat(crate::ChatSeat {
                channel: "ada".to_owned(),
                server: None,
                seconds: 20,
                delay: 4,
            })),
            b"\x04\x02\x03ada\0\x14\x04",
        ),
        (Route::WebHost { ip: None, port, join, watch, internet: false }, b"\x05\0\x05join--secretwatch-secret\0"),
        (web(Carrier::Quic, None), b"\x06\x0ahttp://a.b\0\x01\0\x06\x07\x08\x09\x0a\0"),
        (web(Carrier::WebSocket, room), b"\x06\x0ahttp://a.b\x01\x01\0\x06\x07\x08\x09\x0a\x01K7M4QXwatch-secret"),
        (
            Route::ProxiedHost {
                site: "http://a.b".parse().unwrap(),
                ip: None,
                port,
                join,
                watch,
                internet: false,
                guest: None,
            },
            b"\x07\x0ahttp://a.b\0\x05join--secretwatch-secret\0\0",
        ),
    ];
    for (route, bytes) in routes {
        let (side_file, bytes) = (SideFile { route, settled: true }, [bytes, &[1]].concat());
        assert_eq!(encode(&side_file), bytes);
        assert_eq!(decode(&bytes), Some(side_file));
    }
}
