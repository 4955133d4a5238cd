//! Typed errors in a player's words, each with what to try next.

use visavis_protocol::{Denial, InviteError, LobbyRefusal, NetError, Obstacle, Side, TournamentTerms, Wish};
use visavis_rules::IllegalMove;
use visavis_session::{Damage, EngineFault, Problem, StoreError};
use visavis_table::{Password, Refusal, TextError};

use super::Words;

/// An error that a player may be shown.
pub trait Explain {
    fn explain(&self, words: Words) -> String;
}

impl Words {
    fn private(self, address: &impl ToString) -> String {
        if self.hides_addresses { "•••".to_owned() } else { address.to_string() }
    }
}

impl Explain for Problem {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Refused(refusal) => refusal.explain(words),
            Self::Mismatch(refusal) => t!(words, "problem-mismatch", cause = refusal.explain(words)),
            Self::RefusedByPeer => t!(words, "problem-refused-by-peer"),
            Self::Store(error) => error.explain(words),
            Self::Net(error) => error.explain(words),
            Self::UseBrowser { cause, link } => {
                t!(words, "problem-use-browser", cause = cause.explain(words), link = words.private(link))
            }
            Self::Denied(denial) => denial.explain(words),
            Self::Lobby(refusal) => refusal.explain(words),
            Self::Engine(fault) => fault.explain(words),
            Self::Kicked => t!(words, "relay-kicked"),
            Self::Replaced => t!(words, "lobby-replaced"),
            Self::SeatTaken => t!(words, "problem-seat-taken"),
            Self::AwaitingRelay => t!(words, "problem-awaiting-relay"),
            Self::PlaceLost => t!(words, "problem-place-lost"),
            Self::Banned(penalty) => {
                t!(words, "problem-banned", time = words.span(penalty.minutes), reason = penalty.reason.as_str())
            }
            Self::LobbyLost => t!(words, "lobby-lost"),
            Self::NotStarted => t!(words, "problem-not-started"),
            Self::StillPlaying => t!(words, "problem-still-playing"),
            Self::Spectating => t!(words, "problem-spectating"),
            Self::LinkChanged => t!(words, "problem-link-changed"),
            Self::Unavailable | Self::NoLobby | Self::NotHosting | Self::NoQueue => t!(words, "problem-unavailable"),
            Self::NothingToAnswer | Self::NothingToWithdraw => t!(words, "problem-nothing-to-answer"),
            Self::NothingToClaim => t!(words, "problem-nothing-to-claim"),
            Self::ClaimTooEarly(seconds) => t!(words, "claim-in", seconds = *seconds),
            Self::OpponentAway => t!(words, "problem-opponent-away"),
            Self::TooManyOffers => t!(words, "problem-too-many-offers"),
            Self::ChatTooFast => t!(words, "problem-chat-too-fast"),
            Self::OtherHost => t!(words, "problem-other-host"),
            Self::RelayKeyChanged => t!(words, "relay-key-changed"),
            Self::RelaySilent => t!(words, "relay-silent"),
            Self::RelayStopping => t!(words, "relay-stopping"),
            Self::NoRoute => t!(words, "problem-no-route"),
            Self::OtherReply => t!(words, "problem-other-reply"),
            Self::WouldRevealAddress => t!(words, "problem-would-reveal"),
            Self::Undelivered => t!(words, "problem-undelivered"),
            Self::SeatMoved => t!(words, "problem-seat-moved"),
            Self::LoggedOut => t!(words, "problem-logged-out"),
            Self::MatchForgotten => t!(words, "problem-match-forgotten"),
            Self::NotNow => t!(words, "problem-not-now"),
            Self::NothingToResume => t!(words, "problem-nothing-to-resume"),
        }
    }
}

impl Explain for Refusal {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Illegal(illegal) => illegal.explain(words),
            Self::Garbled => t!(words, "refusal-garbled"),
            Self::BadSignature => t!(words, "refusal-signature"),
            Self::BrokenChain => t!(words, "refusal-chain"),
            Self::WrongHash => t!(words, "refusal-hash"),
            Self::WrongLink => t!(words, "refusal-link"),
            Self::OutOfTurn => t!(words, "refusal-turn"),
            Self::GameOver => t!(words, "refusal-over"),
            Self::ChanceOwed => t!(words, "refusal-chance"),
            Self::NotAgreed => t!(words, "refusal-not-agreed"),
            Self::TakebacksOff => t!(words, "refusal-takebacks-off"),
            Self::TakebackOffTurn => t!(words, "refusal-takeback-turn"),
            Self::NothingToTakeBack => t!(words, "refusal-takeback-nothing"),
            Self::TakebackOverThrow => t!(words, "refusal-takeback-throw"),
            Self::TooLateToAbort => t!(words, "refusal-abort"),
            Self::LogFull => t!(words, "refusal-log-full", limit = visavis_table::MAX_ENTRIES),
            Self::BadTerms | Self::Options(_) => t!(words, "refusal-terms"),
            Self::RulesVersion(_) => t!(words, "refusal-rules-version"),
        }
    }
}

impl Explain for IllegalMove {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::GameOver => t!(words, "refusal-over"),
            Self::OffBoard => t!(words, "illegal-off-board"),
            Self::NotInThisGame | Self::CannotPass | Self::NothingToChoose => t!(words, "illegal-move"),
            Self::Occupied => t!(words, "illegal-occupied"),
            Self::NoFlips => t!(words, "illegal-no-flips"),
            Self::PassInOpening => t!(words, "illegal-pass-in-opening"),
            Self::Forbidden(foul) => t!(words, "illegal-forbidden", foul = words.get(&format!("foul-{foul}"))),
            Self::NotCenter => t!(words, "illegal-not-center"),
            Self::OutsideZone(side) => t!(words, "illegal-zone", side = *side),
            Self::MustChoose => t!(words, "illegal-must-choose"),
            Self::AlreadyOffered => t!(words, "illegal-offered"),
            Self::SymmetricOffer => t!(words, "illegal-symmetric"),
            Self::NotOffered => t!(words, "illegal-not-offered"),
            Self::NoFoul => t!(words, "illegal-no-foul"),
            Self::RollFirst => t!(words, "illegal-roll-first"),
            Self::NoThrowsLeft => t!(words, "dice-must-score"),
            Self::NothingToThrow => t!(words, "illegal-nothing-to-throw"),
            Self::RowUsed => t!(words, "illegal-row-used"),
            Self::DiceRolling => t!(words, "refusal-chance"),
        }
    }
}

impl Explain for NetError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::PortInUse(address) => t!(words, "net-port-in-use", port = address.port().to_string()),
            Self::Listen { address, cause } => t!(words, "net-listen", address = words.private(address), cause = cause),
            Self::UnknownHost(host) => t!(words, "net-unknown-host", host = words.private(host)),
            Self::NoAnswer => t!(words, "net-no-answer"),
            Self::WrongKey => t!(words, "net-wrong-key"),
            Self::Version(theirs) if theirs.is_newer() => t!(words, "net-update-yours"),
            Self::Version(_) => t!(words, "net-update-theirs"),
            Self::Oversized(_) => t!(words, "net-oversized", limit = visavis_protocol::MAX_FRAME),
            Self::Garbled => t!(words, "net-garbled"),
            Self::Lost => t!(words, "net-lost"),
            Self::Tls(cause) => t!(words, "net-tls", cause = cause),
            Self::Http(status) => t!(words, "net-http", status = status),
        }
    }
}

impl Explain for Obstacle {
    fn explain(&self, words: Words) -> String {
        let whose = |side: &Side| if *side == Side::Own { "own" } else { "friend" };
        match self {
            Self::Blocked(side) => t!(words, "obstacle-blocked", whose = whose(side)),
            Self::Shifting(side) => t!(words, "obstacle-shifting", whose = whose(side)),
            Self::Carrier(side) => t!(words, "obstacle-carrier", whose = whose(side)),
            Self::Unaddressed(side) => t!(words, "obstacle-unaddressed", whose = whose(side)),
            Self::Silence => t!(words, "obstacle-silence"),
        }
    }
}

impl Explain for Denial {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::WrongSecret => t!(words, "denied-secret"),
            Self::InviteUsed => t!(words, "denied-used"),
            Self::Full => t!(words, "denied-full"),
            Self::Declined => t!(words, "denied-declined"),
            Self::Busy => t!(words, "denied-busy"),
            Self::OtherMatch => t!(words, "denied-other-match"),
            Self::TooManySpectators => t!(words, "denied-spectators"),
            Self::NotARelay => t!(words, "denied-not-a-relay"),
            Self::NoSuchRoom => t!(words, "denied-no-room"),
            Self::TooManyGuesses => t!(words, "denied-guesses"),
            Self::RelayFull => t!(words, "denied-relay-full"),
            Self::RelayBusy => t!(words, "denied-relay-busy"),
            Self::AddressFull => t!(words, "denied-address-full"),
            Self::CannotOpen => t!(words, "denied-cannot-open"),
            Self::Removed => t!(words, "denied-removed"),
            Self::NameTaken => t!(words, "denied-name"),
            Self::RatedNeedsAccount => t!(words, "lobby-rated"),
            Self::QueueFull => t!(words, "denied-queue"),
            Self::PasswordNeeded => t!(words, "club-explanation"),
            Self::WrongPassword => t!(words, "lobby-wrong-password"),
            Self::TooManyPasswords => t!(words, "lobby-attempts"),
            Self::Banned => t!(words, "denied-banned"),
            Self::BannedFor(minutes) => t!(words, "denied-banned-for", time = words.span(*minutes)),
            Self::TooManySlowGames => t!(words, "denied-too-many-slow"),
            Self::TooManyInvites => t!(words, "denied-invites"),
            Self::LoggedOut => t!(words, "denied-logged-out"),
            Self::SeatStays => t!(words, "denied-seat-stays"),
            Self::LineEnded => t!(words, "denied-line-ended"),
            Self::LineClosed => t!(words, "denied-line-closed"),
            Self::LineFull => t!(words, "denied-line-full"),
            Self::HasPlayed => t!(words, "denied-has-played"),
        }
    }
}

impl Explain for LobbyRefusal {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::TooFast => t!(words, "lobby-too-fast"),
            Self::NobodyCalled(name) => t!(words, "lobby-nobody", name = name.as_str()),
            Self::Yourself => t!(words, "lobby-yourself"),
            Self::Busy(name) => t!(words, "lobby-busy", name = name.as_str()),
            Self::Blocked(name) => t!(words, "lobby-blocked", name = name.as_str()),
            Self::NotBlocked(name) => t!(words, "lobby-not-blocked", name = name.as_str()),
            Self::TooManyBlocked => t!(words, "lobby-too-many-blocked"),
            Self::NoSuchTable => t!(words, "lobby-no-table"),
            Self::TableFull => t!(words, "lobby-table-full"),
            Self::TooManyTables => t!(words, "lobby-too-many-tables"),
            Self::NothingToWatch => t!(words, "lobby-nothing-to-watch"),
            Self::NotSeated => t!(words, "lobby-not-seated"),
            Self::Occupied => t!(words, "problem-still-playing"),
            Self::NoChallenge => t!(words, "lobby-no-challenge"),
            Self::Unplayable => t!(words, "problem-unavailable"),
            Self::RatedNeedsAccounts => t!(words, "lobby-rated"),
            Self::NameTaken(name) => t!(words, "lobby-name-taken", name = name.as_str()),
            Self::NoSuchAccount(name) => t!(words, "lobby-no-account", name = name.as_str()),
            Self::WrongPassword => t!(words, "lobby-wrong-password"),
            Self::ShortPassword => t!(words, "lobby-short-password", shortest = Password::SHORTEST),
            Self::TooManyAttempts => t!(words, "lobby-attempts"),
            Self::NotLoggedIn => t!(words, "lobby-not-logged-in"),
            Self::Banned => t!(words, "denied-banned"),
            Self::BannedFor(penalty) => {
                t!(words, "problem-banned", time = words.span(penalty.minutes), reason = penalty.reason.as_str())
            }
            Self::NoSuchGame => t!(words, "lobby-no-game"),
            Self::GameGone => t!(words, "lobby-game-gone"),
            Self::NoSuchSeek => t!(words, "lobby-no-seek"),
            Self::TooManyWishes => t!(words, "lobby-too-many-wishes", most = Wish::MOST),
            Self::QueueFull => Denial::QueueFull.explain(words),
            Self::NotOwner => t!(words, "lobby-not-owner"),
            Self::Cleared => t!(words, "lobby-cleared"),
            Self::OwnGame => t!(words, "lobby-own-game"),
            Self::NoRunningGame => t!(words, "lobby-no-running-game"),
            Self::TooManySlowGames(most) => t!(words, "lobby-too-many-slow", most = *most),
            Self::Absent(name) => t!(words, "lobby-absent", name = name.as_str()),
            Self::TooManyChallenges => t!(words, "lobby-too-many-challenges"),
            Self::SlowGamesFull => t!(words, "lobby-slow-full"),
            Self::NeedsAccount => t!(words, "tournament-needs-account"),
            Self::NoSuchTournament => t!(words, "lobby-no-tournament"),
            Self::OrganizesTooMany(most) => t!(words, "lobby-organizes-too-many", most = *most),
            Self::TooManyTournaments(most) => t!(words, "lobby-too-many-tournaments", most = *most),
            Self::BadTournament => t!(words, "lobby-bad-tournament", most = TournamentTerms::MOST_ROUNDS),
            Self::TournamentFull(most) => t!(words, "lobby-tournament-full", most = *most),
            Self::EntriesClosed => t!(words, "lobby-entries-closed"),
            Self::AlreadyEntered(number) => t!(words, "lobby-already-entered", number = number.to_string()),
            Self::NotEntered => t!(words, "lobby-not-entered"),
            Self::NotOrganizer => t!(words, "lobby-not-organizer"),
            Self::TooFewPlayers => t!(words, "lobby-too-few-players"),
            Self::AlreadyBegun => t!(words, "lobby-already-begun"),
            Self::NoSuchBoard => t!(words, "lobby-no-board"),
            Self::BadTieBreak => t!(words, "lobby-bad-tie-break"),
            Self::OwnBoard => t!(words, "lobby-own-board"),
            Self::MailboxFull(name) => t!(words, "lobby-mailbox-full", name = name.as_str()),
            Self::Muted(penalty) => {
                t!(words, "lobby-muted", time = words.span(penalty.minutes), reason = penalty.reason.as_str())
            }
            Self::NotModerator => t!(words, "lobby-not-moderator"),
            Self::OperatorsMatter(name) => t!(words, "lobby-operators-matter", name = name.as_str()),
            Self::LongerPenalty(name) => t!(words, "lobby-longer-penalty", name = name.as_str()),
            Self::PenaltyOver => t!(words, "lobby-penalty-over"),
            Self::BadPenalty => t!(words, "lobby-bad-penalty"),
            Self::NoPenalty(name) => t!(words, "lobby-no-penalty", name = name.as_str()),
            Self::NoSuchLine => t!(words, "lobby-no-line"),
            Self::TooManyReports => t!(words, "lobby-too-many-reports"),
            Self::NoSuchPlayer(name) => t!(words, "lobby-no-player", name = name.as_str()),
        }
    }
}

impl Explain for InviteError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Empty => t!(words, "link-empty"),
            Self::Truncated => t!(words, "link-truncated"),
            Self::Mistyped => t!(words, "link-mistyped"),
            Self::Newer => t!(words, "link-newer"),
            Self::NotARelay => t!(words, "link-not-a-relay"),
            Self::NotACode => t!(words, "link-not-a-code"),
            Self::CodeWithoutRelay => t!(words, "link-code-without-relay"),
            Self::RelayLink => t!(words, "link-is-relay"),
            Self::ReplyLink => t!(words, "link-is-reply"),
            Self::NotAReply => t!(words, "link-not-a-reply"),
            Self::NoInviteInLink => t!(words, "link-no-invite"),
            Self::NotATarget | Self::NotAStunServer | Self::NotAWebAddress => t!(words, "link-unknown"),
        }
    }
}

impl Explain for StoreError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Write { path, cause } => t!(words, "file-write", path = path.to_string_lossy(), cause = cause),
            Self::Read { path, cause } => t!(words, "file-read", path = path.to_string_lossy(), cause = cause),
            Self::Damaged { path, damage } => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                match damage {
                    Damage::NotAMatch => t!(words, "file-not-a-match", name = name),
                    Damage::Newer(_) => t!(words, "file-newer", name = name),
                    Damage::Corrupt(byte) => t!(words, "file-corrupt", name = name, byte = *byte),
                    Damage::Invalid { refusal, .. } => {
                        t!(words, "file-invalid", name = name, cause = refusal.explain(words))
                    }
                }
            }
            Self::OpenElsewhere => t!(words, "file-open-elsewhere"),
            Self::BadKey(path) => t!(words, "file-bad-key", path = path.to_string_lossy()),
            Self::OtherKey => t!(words, "file-other-key"),
        }
    }
}

impl Explain for TextError {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::Empty => t!(words, "text-empty"),
            Self::TooLong(limit) => t!(words, "text-too-long", limit = *limit),
            Self::Control => t!(words, "text-control"),
        }
    }
}

impl Explain for EngineFault {
    fn explain(&self, words: Words) -> String {
        match self {
            Self::NotStarted(cause) => t!(words, "engine-not-started", cause = cause),
            Self::OtherGame => t!(words, "engine-other-game"),
            Self::Silent(seconds) => t!(words, "engine-silent", seconds = *seconds),
            Self::Crashed => t!(words, "engine-crashed"),
            Self::Exited(said) => t!(words, "engine-exited", said = said),
            Self::Refused(answer) => t!(words, "engine-refused", answer = answer),
            Self::Illegal(answer) => t!(words, "engine-illegal", answer = answer),
            Self::Resigned => t!(words, "engine-resigned"),
        }
    }
}
