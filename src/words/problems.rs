//! Typed errors in a player's words, each with what to try next.

use visavis_app::AppError;
use visavis_client::{Damage, Problem, StoreError};
use visavis_net::{Denial, InviteError, LobbyRefusal, NetError, Obstacle, Side};
use visavis_rules::IllegalMove;
use visavis_table::{Password, Refusal, TextError};

use super::text;
use crate::preferences;

pub trait Explain {
    fn explain(&self) -> String;
}

fn private(address: &impl ToString) -> String {
    if preferences::get().streamer_mode { "•••".to_owned() } else { address.to_string() }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "the rest end the program before there is a window")]
impl Explain for AppError {
    fn explain(&self) -> String {
        match self {
            Self::Problem(problem) => problem.explain(),
            Self::BadLine { path, line, cause } => {
                t!("file-bad-line", path = path.to_string_lossy(), line = *line, cause = cause)
            }
            Self::BadValue { path, line, key, expected } => {
                t!("file-bad-value", path = path.to_string_lossy(), line = *line, key = key, expected = expected)
            }
            Self::Overlay { port, cause } => t!("overlay-failed", port = port.to_string(), cause = cause),
            _ => self.to_string(),
        }
    }
}

impl Explain for Problem {
    fn explain(&self) -> String {
        match self {
            Self::Refused(refusal) => refusal.explain(),
            Self::Mismatch(refusal) => t!("problem-mismatch", cause = refusal.explain()),
            Self::RefusedByPeer => t!("problem-refused-by-peer"),
            Self::Store(error) => error.explain(),
            Self::Net(error) => error.explain(),
            Self::Denied(denial) => denial.explain(),
            Self::Lobby(refusal) => refusal.explain(),
            Self::Engine(fault) => fault.explain(),
            Self::Kicked => t!("relay-kicked"),
            Self::Replaced => t!("lobby-replaced"),
            Self::LobbyLost => t!("lobby-lost"),
            Self::NotStarted => t!("problem-not-started"),
            Self::StillPlaying => t!("problem-still-playing"),
            Self::Spectating => t!("problem-spectating"),
            Self::Unavailable | Self::NoLobby | Self::NotHosting => t!("problem-unavailable"),
            Self::NothingToAnswer => t!("problem-nothing-to-answer"),
            Self::NothingToClaim => t!("problem-nothing-to-claim"),
            Self::ClaimTooEarly(seconds) => t!("claim-in", seconds = *seconds),
            Self::OpponentAway => t!("problem-opponent-away"),
            Self::TooManyOffers => t!("problem-too-many-offers"),
            Self::ChatTooFast => t!("problem-chat-too-fast"),
            Self::OtherHost => t!("problem-other-host"),
            Self::RelayKeyChanged => t!("relay-key-changed"),
            Self::RelaySilent => t!("relay-silent"),
            Self::RelayStopping => t!("relay-stopping"),
            Self::NoRoute => t!("problem-no-route"),
            Self::OtherReply => t!("problem-other-reply"),
            Self::WouldRevealAddress => t!("problem-would-reveal"),
            Self::NotNow => t!("problem-not-now"),
            Self::NothingToResume => t!("problem-nothing-to-resume"),
            _ => self.to_string(),
        }
    }
}

impl Explain for Refusal {
    fn explain(&self) -> String {
        match self {
            Self::Illegal(illegal) => illegal.explain(),
            Self::Garbled => t!("refusal-garbled"),
            Self::BadSignature => t!("refusal-signature"),
            Self::BrokenChain => t!("refusal-chain"),
            Self::WrongHash => t!("refusal-hash"),
            Self::WrongLink => t!("refusal-link"),
            Self::OutOfTurn => t!("refusal-turn"),
            Self::GameOver => t!("refusal-over"),
            Self::ChanceOwed => t!("refusal-chance"),
            Self::NotAgreed => t!("refusal-not-agreed"),
            Self::TakebacksOff => t!("refusal-takebacks-off"),
            Self::TakebackOffTurn => t!("refusal-takeback-turn"),
            Self::NothingToTakeBack => t!("refusal-takeback-nothing"),
            Self::TakebackOverThrow => t!("refusal-takeback-throw"),
            Self::TooLateToAbort => t!("refusal-abort"),
            Self::LogFull => t!("refusal-log-full", limit = visavis_table::MAX_ENTRIES),
            Self::BadTerms | Self::Options(_) => t!("refusal-terms"),
            Self::RulesVersion(_) => t!("refusal-rules-version"),
            _ => self.to_string(),
        }
    }
}

impl Explain for IllegalMove {
    fn explain(&self) -> String {
        match self {
            Self::GameOver => t!("refusal-over"),
            Self::OffBoard => t!("illegal-off-board"),
            Self::NotInThisGame | Self::CannotPass | Self::NothingToChoose => t!("illegal-move"),
            Self::Occupied => t!("illegal-occupied"),
            Self::NoFlips => t!("illegal-no-flips"),
            Self::PassInOpening => t!("illegal-pass-in-opening"),
            Self::Forbidden(foul) => t!("illegal-forbidden", foul = text(&format!("foul-{foul}"), None)),
            Self::NotCenter => t!("illegal-not-center"),
            Self::OutsideZone(side) => t!("illegal-zone", side = *side),
            Self::MustChoose => t!("illegal-must-choose"),
            Self::AlreadyOffered => t!("illegal-offered"),
            Self::SymmetricOffer => t!("illegal-symmetric"),
            Self::NotOffered => t!("illegal-not-offered"),
            Self::NoFoul => t!("illegal-no-foul"),
            Self::RollFirst => t!("illegal-roll-first"),
            Self::NoThrowsLeft => t!("dice-must-score"),
            Self::NothingToThrow => t!("illegal-nothing-to-throw"),
            Self::RowUsed => t!("illegal-row-used"),
            Self::DiceRolling => t!("refusal-chance"),
            _ => self.to_string(),
        }
    }
}

impl Explain for NetError {
    fn explain(&self) -> String {
        match self {
            Self::PortInUse(address) => t!("net-port-in-use", port = address.port().to_string()),
            Self::Listen { address, cause } => t!("net-listen", address = private(address), cause = cause),
            Self::UnknownHost(host) => t!("net-unknown-host", host = private(host)),
            Self::NoAnswer => t!("net-no-answer"),
            Self::WrongKey => t!("net-wrong-key"),
            Self::Version(theirs) if theirs.is_newer() => t!("net-update-yours"),
            Self::Version(_) => t!("net-update-theirs"),
            Self::Oversized(_) => t!("net-oversized", limit = visavis_net::MAX_FRAME),
            Self::Garbled => t!("net-garbled"),
            Self::Lost => t!("net-lost"),
            Self::Tls(cause) => t!("net-tls", cause = cause),
            _ => self.to_string(),
        }
    }
}

impl Explain for Obstacle {
    fn explain(&self) -> String {
        let whose = |side: &Side| if *side == Side::Own { "own" } else { "friend" };
        match self {
            Self::Blocked(side) => t!("obstacle-blocked", whose = whose(side)),
            Self::Shifting(side) => t!("obstacle-shifting", whose = whose(side)),
            Self::Carrier(side) => t!("obstacle-carrier", whose = whose(side)),
            Self::Unaddressed(side) => t!("obstacle-unaddressed", whose = whose(side)),
            Self::Silence => t!("obstacle-silence"),
            _ => self.to_string(),
        }
    }
}

impl Explain for Denial {
    fn explain(&self) -> String {
        match self {
            Self::WrongSecret => t!("denied-secret"),
            Self::InviteUsed => t!("denied-used"),
            Self::Full => t!("denied-full"),
            Self::Declined => t!("denied-declined"),
            Self::Busy => t!("denied-busy"),
            Self::OtherMatch => t!("denied-other-match"),
            Self::TooManySpectators => t!("denied-spectators"),
            Self::NotARelay => t!("denied-not-a-relay"),
            Self::NoSuchRoom => t!("denied-no-room"),
            Self::TooManyGuesses => t!("denied-guesses"),
            Self::RelayFull => t!("denied-relay-full"),
            Self::AddressFull => t!("denied-address-full"),
            Self::CannotOpen => t!("denied-cannot-open"),
            Self::Removed => t!("denied-removed"),
            Self::NameTaken => t!("denied-name"),
            Self::RatedNeedsAccount => t!("lobby-rated"),
            Self::QueueFull => t!("denied-queue"),
            Self::PasswordNeeded => t!("club-explanation"),
            Self::WrongPassword => t!("lobby-wrong-password"),
            Self::TooManyPasswords => t!("lobby-attempts"),
            Self::Banned => t!("denied-banned"),
            _ => self.to_string(),
        }
    }
}

impl Explain for LobbyRefusal {
    fn explain(&self) -> String {
        match self {
            Self::TooFast => t!("lobby-too-fast"),
            Self::NobodyCalled(name) => t!("lobby-nobody", name = name.as_str()),
            Self::Yourself => t!("lobby-yourself"),
            Self::Busy(name) => t!("lobby-busy", name = name.as_str()),
            Self::Blocked(name) => t!("lobby-blocked", name = name.as_str()),
            Self::NotBlocked(name) => t!("lobby-not-blocked", name = name.as_str()),
            Self::TooManyBlocked => t!("lobby-too-many-blocked"),
            Self::NoSuchTable => t!("lobby-no-table"),
            Self::TableFull => t!("lobby-table-full"),
            Self::TooManyTables => t!("lobby-too-many-tables"),
            Self::NothingToWatch => t!("lobby-nothing-to-watch"),
            Self::NotSeated => t!("lobby-not-seated"),
            Self::Occupied => t!("problem-still-playing"),
            Self::NoChallenge => t!("lobby-no-challenge"),
            Self::Unplayable => t!("problem-unavailable"),
            Self::RatedNeedsAccounts => t!("lobby-rated"),
            Self::NameTaken(name) => t!("lobby-name-taken", name = name.as_str()),
            Self::NoSuchAccount(name) => t!("lobby-no-account", name = name.as_str()),
            Self::WrongPassword => t!("lobby-wrong-password"),
            Self::ShortPassword => t!("lobby-short-password", shortest = Password::SHORTEST),
            Self::TooManyAttempts => t!("lobby-attempts"),
            Self::NotLoggedIn => t!("lobby-not-logged-in"),
            Self::Banned => t!("denied-banned"),
            Self::NoSuchGame => t!("lobby-no-game"),
            Self::GameGone => t!("lobby-game-gone"),
            _ => self.to_string(),
        }
    }
}

impl Explain for InviteError {
    fn explain(&self) -> String {
        match self {
            Self::Empty => t!("link-empty"),
            Self::Truncated => t!("link-truncated"),
            Self::Mistyped => t!("link-mistyped"),
            Self::Newer => t!("link-newer"),
            Self::NotARelay => t!("link-not-a-relay"),
            Self::NotACode => t!("link-not-a-code"),
            Self::CodeWithoutRelay => t!("link-code-without-relay"),
            Self::RelayLink => t!("link-is-relay"),
            Self::ReplyLink => t!("link-is-reply"),
            Self::NotAReply => t!("link-not-a-reply"),
            Self::NotATarget | Self::NotAStunServer => t!("link-unknown"),
            _ => self.to_string(),
        }
    }
}

impl Explain for StoreError {
    fn explain(&self) -> String {
        match self {
            Self::Write { path, cause } => t!("file-write", path = path.to_string_lossy(), cause = cause),
            Self::Read { path, cause } => t!("file-read", path = path.to_string_lossy(), cause = cause),
            Self::Damaged { path, damage } => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                match damage {
                    Damage::NotAMatch => t!("file-not-a-match", name = name),
                    Damage::Newer(_) => t!("file-newer", name = name),
                    Damage::Corrupt(byte) => t!("file-corrupt", name = name, byte = *byte),
                    Damage::Invalid { refusal, .. } => t!("file-invalid", name = name, cause = refusal.explain()),
                    _ => self.to_string(),
                }
            }
            Self::OpenElsewhere => t!("file-open-elsewhere"),
            Self::BadKey(path) => t!("file-bad-key", path = path.to_string_lossy()),
            Self::OtherKey => t!("file-other-key"),
            _ => self.to_string(),
        }
    }
}

impl Explain for TextError {
    fn explain(&self) -> String {
        match self {
            Self::Empty => t!("text-empty"),
            Self::TooLong(limit) => t!("text-too-long", limit = *limit),
            Self::Control => t!("text-control"),
            _ => self.to_string(),
        }
    }
}
