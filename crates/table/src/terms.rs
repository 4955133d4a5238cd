//! What both players sign before the first move.

use serde::{Deserialize, Serialize};
use visavis_rules::{Game, RULES_VERSION, UnknownWord, Variant};

use crate::{
    ChainLink, Digest, Identity, Name, PublicKey, Refusal, TimeControl, chance::Chain, decode, encode, keys::Signature,
    signed,
};

/// The hash of the terms.
pub type MatchId = Digest;

/// A seat is not a color: clocks, names and signatures stay with it when an opening swaps colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    Zero,
    One,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::Zero, Self::One];

    pub fn index(self) -> usize {
        self as usize
    }

    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Starter {
    Random,
    Seat(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Takebacks {
    Always,
    OwnTurn,
    Never,
}

impl Takebacks {
    pub const ALL: [Self; 3] = [Self::Always, Self::OwnTurn, Self::Never];
}

impl std::str::FromStr for Takebacks {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        UnknownWord::find(word, &Self::ALL)
    }
}

/// Everything that the players choose about a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub variant: Variant,
    pub time: TimeControl,
    pub takebacks: Takebacks,
    pub starter: Starter,
    /// Between two accounts at a relay. It has no takebacks, and cannot be put aside.
    pub rated: bool,
    /// In seconds: how far behind the game the host or the relay keeps every spectator.
    pub spectator_delay: u16,
}

impl Setup {
    /// In seconds.
    pub const LONGEST_DELAY: u16 = 900;

    /// A casual game with a random starter, no clock, and takebacks always.
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            time: TimeControl::None,
            takebacks: Takebacks::Always,
            starter: Starter::Random,
            rated: false,
            spectator_delay: 0,
        }
    }

    #[must_use]
    pub fn rated(self) -> Self {
        Self { rated: true, takebacks: Takebacks::Never, ..self }
    }

    /// Whether a player may leave without losing, to finish the game another day.
    pub fn may_be_put_aside(&self) -> bool {
        self.time == TimeControl::None && !self.rated
    }

    /// Whether, at a relay, the players come and go as they like, with days for each move.
    pub fn is_slow(&self) -> bool {
        matches!(self.time, TimeControl::PerMove(time) if time >= TimeControl::LIMIT) && self.can_be_slow()
    }

    /// Every throw of dice needs both programs.
    pub fn can_be_slow(&self) -> bool {
        !matches!(self.variant, Variant::Dice { .. })
    }

    /// Whether this may be the next match after one with `before`. A series is rated only from its start.
    pub fn may_follow(&self, before: &Self) -> bool {
        !self.variant.is_solo() && (before.rated || !self.rated)
    }

    pub fn seats(&self) -> &'static [Seat] {
        &Seat::BOTH[..if self.variant.is_solo() { 1 } else { 2 }]
    }

    /// The starting position, if such a match can be played.
    pub fn check(&self) -> Result<Game, Refusal> {
        let alone_but_not =
            self.variant.is_solo() && (self.time != TimeControl::None || self.starter == Starter::Seat(Seat::One));
        if alone_but_not
            || !self.time.is_valid()
            || (self.time.exceeds_a_day() && !self.can_be_slow())
            || self.spectator_delay > Self::LONGEST_DELAY
            || (self.rated && self.takebacks != Takebacks::Never)
        {
            return Err(Refusal::BadTerms);
        }
        Ok(Game::new(self.variant)?)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub key: PublicKey,
    pub name: Name,
    /// Fresh for each match: it seeds the player's chain, and makes the match id unique.
    pub salt: [u8; 16],
    pub anchor: ChainLink,
}

impl Player {
    pub fn new(identity: &Identity, name: Name, salt: [u8; 16]) -> Self {
        Self { key: identity.public(), name, salt, anchor: Chain::new(identity, salt).link(0) }
    }
}

/// The earlier matches on the same connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub previous: Option<MatchId>,
    pub played: u16,
    /// By seat; a win is two and a draw one.
    pub half_points: [u16; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub rules_version: u16,
    pub setup: Setup,
    /// By seat.
    pub players: Vec<Player>,
    pub series: Series,
    /// The relay that keeps time. There is none in direct play.
    pub timekeeper: Option<PublicKey>,
}

impl Terms {
    pub fn new(setup: Setup, players: Vec<Player>, series: Series) -> Self {
        Self { rules_version: RULES_VERSION, setup, players, series, timekeeper: None }
    }

    /// Whether a relay keeps days for each move, so that being away costs nothing.
    pub fn is_slow(&self) -> bool {
        self.timekeeper.is_some() && self.setup.is_slow()
    }

    /// Whose key answers when a player dials: the relay's, or else the host's.
    pub fn dialed_key(&self) -> PublicKey {
        self.timekeeper.unwrap_or(self.players[0].key)
    }

    /// The name on a seat; in a game alone, both seats give the one player's.
    pub fn name(&self, seat: Seat) -> &Name {
        &self.players[seat.index().min(self.players.len() - 1)].name
    }
}

/// Terms with the signatures so far, in seat order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    body: Vec<u8>,
    signatures: Vec<Signature>,
}

/// Terms that every seat has signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Agreement(Proposal);

const DOMAIN: &str = "visavis terms 1";

impl Proposal {
    /// The terms, signed by seat 0.
    pub fn new(terms: &Terms, identity: &Identity) -> Self {
        Self { body: encode(terms), signatures: Vec::new() }.signed(Seat::Zero, identity)
    }

    pub fn id(&self) -> MatchId {
        Digest::of("visavis match id 1", &[&self.body])
    }

    /// The terms, if they are playable and seat 0 has signed them.
    pub fn terms(&self) -> Result<Terms, Refusal> {
        self.verify(|_| 1)
    }

    /// Adds seat 1's signature.
    pub fn countersign(self, identity: &Identity) -> Agreement {
        Agreement(self.signed(Seat::One, identity))
    }

    /// A game alone needs no second signature.
    pub fn alone(self) -> Agreement {
        Agreement(self)
    }

    fn signed(mut self, seat: Seat, identity: &Identity) -> Self {
        self.signatures.push(identity.sign(&signed::message(DOMAIN, self.id(), seat, &[])));
        self
    }

    fn verify(&self, signers: impl Fn(&Terms) -> usize) -> Result<Terms, Refusal> {
        // The version leads the encoding, so it can be read even if the rest cannot.
        match postcard::take_from_bytes::<u16>(&self.body) {
            Ok((version, _)) if version != RULES_VERSION => return Err(Refusal::RulesVersion(version)),
            _ => {}
        }
        let terms: Terms = decode(&self.body).ok_or(Refusal::Garbled)?;
        terms.setup.check()?;
        let needs_relay = terms.setup.rated || terms.setup.time.exceeds_a_day();
        if terms.players.len() != terms.setup.seats().len() || (needs_relay && terms.timekeeper.is_none()) {
            return Err(Refusal::BadTerms);
        }
        let valid = |((player, signature), seat): ((&Player, &Signature), Seat)| {
            player.key.verifies(&signed::message(DOMAIN, self.id(), seat, &[]), signature)
        };
        let complete = self.signatures.len() == signers(&terms);
        if complete && terms.players.iter().zip(&self.signatures).zip(Seat::BOTH).all(valid) {
            Ok(terms)
        } else {
            Err(Refusal::BadSignature)
        }
    }
}

impl Agreement {
    /// Terms that a relay makes for players who need not be there. It holds both seats until it hands them over.
    pub fn by_timekeeper(
        setup: Setup,
        names: [Name; 2],
        series: Series,
        salt: [u8; 16],
        timekeeper: &Identity,
    ) -> Self {
        let players = names.map(|name| Player::new(timekeeper, name, salt)).into();
        let terms = Terms { timekeeper: Some(timekeeper.public()), ..Terms::new(setup, players, series) };
        Proposal::new(&terms, timekeeper).countersign(timekeeper)
    }

    pub fn id(&self) -> MatchId {
        self.0.id()
    }

    /// Without a look at the signatures, for whoever has checked them before storing them.
    pub fn unchecked_terms(&self) -> Option<Terms> {
        decode(&self.0.body)
    }

    pub(crate) fn terms(&self) -> Result<Terms, Refusal> {
        self.0.verify(|terms| terms.players.len())
    }
}
