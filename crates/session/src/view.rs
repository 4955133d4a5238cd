//! A snapshot of a match, for drawing.

use std::{path::PathBuf, sync::Arc};

use visavis_protocol::ReviewLine;
use visavis_rules::{Color, Game, Point, Role};
use visavis_table::{
    Clocks, Due, Ground, MatchId, Name, OfferKind, Ply, PublicKey, Seat, Series, Setup, Table, Terms, Verdict,
};

use crate::Holder;

#[derive(Clone, Debug)]
pub struct MatchView {
    pub id: MatchId,
    pub terms: Terms,
    /// By seat: who signs for it now.
    pub keys: [Option<PublicKey>; 2],
    /// Against the computer, this is seat 0.
    pub holder: Holder,
    /// Whether both seats are on this computer.
    pub is_local: bool,
    /// The length of the log.
    pub entries: u32,
    pub starter: Seat,
    pub start: Game,
    pub plies: Vec<Arc<Ply>>,
    pub due: Option<Due>,
    pub clocks: Option<Clocks>,
    pub verdict: Option<Verdict>,
    /// With this match counted, once it is over.
    pub series: Series,
    pub rematch: Setup,
    /// What a relay's ruling rests on.
    pub ground: Option<Ground>,
    /// Whether the starter has been drawn. A match that ends sooner is still shown.
    pub has_begun: bool,
    /// Whether each seat has made a move. Only then is a game rated.
    pub both_have_played: bool,
    /// Whose entry is due, or was when the match ended off the board.
    pub awaited: Option<Seat>,
    pub may_abort: bool,
    pub may_take_back: bool,
    /// Where the match is saved. A spectator's copy is saved when it ends.
    pub record: Option<PathBuf>,
}

impl MatchView {
    pub fn new(table: &Table, holder: Holder, record: Option<PathBuf>) -> Self {
        let askers = Seat::BOTH.into_iter().filter(|seat| holder.plays(*seat));
        Self {
            id: table.id(),
            terms: table.terms().clone(),
            keys: Seat::BOTH.map(|seat| table.key_of(seat).filter(|key| Some(*key) != table.terms().timekeeper)),
            holder: if holder == Holder::Computer { Holder::Seat(Seat::Zero) } else { holder },
            is_local: matches!(holder, Holder::Local | Holder::Computer),
            entries: table.length(),
            starter: table.starter().unwrap_or(Seat::Zero),
            start: table.start().clone(),
            plies: table.plies().to_vec(),
            due: table.due(),
            clocks: table.clocks(),
            verdict: table.verdict(),
            series: table.series(),
            rematch: table.rematch(),
            ground: table.ground(),
            has_begun: table.starter().is_some(),
            both_have_played: table.both_have_played(),
            awaited: table.awaited(),
            may_abort: table.may_abort(),
            may_take_back: askers.map(OfferKind::Takeback).any(|kind| table.may_offer(kind).is_ok()),
            record: record.filter(|path| !path.as_os_str().is_empty()),
        }
    }

    pub fn game(&self) -> &Game {
        self.game_after(self.plies.len())
    }

    /// The position after that many moves, or the latest.
    pub fn game_after(&self, plies: usize) -> &Game {
        self.plies[..plies.min(self.plies.len())].last().map_or(&self.start, |ply| &ply.game)
    }

    /// None unless the line is legal.
    pub fn game_of(&self, line: &ReviewLine) -> Option<Game> {
        position_of(&self.start, &self.plies, line)
    }

    /// The pieces placed by that many moves, in their order.
    pub fn stones_after(&self, plies: usize) -> Vec<Point> {
        self.plies.iter().take(plies).filter_map(|ply| ply.game.stone_placed_by(ply.mv)).collect()
    }

    /// Who holds `color` now.
    pub fn seat_of(&self, color: Color) -> Seat {
        if self.game().role_of(color) == Role::Starter { self.starter } else { self.starter.other() }
    }

    pub fn color_of(&self, seat: Seat) -> Color {
        if self.seat_of(Color::Black) == seat { Color::Black } else { Color::White }
    }

    pub fn name(&self, seat: Seat) -> &Name {
        self.terms.name(seat)
    }

    /// The opponent's or, for a spectator, the host's.
    pub fn peer_name(&self) -> &Name {
        self.name(self.holder.seat().map_or(Seat::Zero, Seat::other))
    }

    /// The seat of whoever the player meets over a link. None for a spectator, and on one computer.
    pub fn remote_seat(&self) -> Option<Seat> {
        if self.is_local { None } else { self.holder.seat().map(Seat::other) }
    }

    /// Who has that role, which no opening changes.
    pub fn name_in(&self, role: Role) -> &Name {
        self.name(if role == Role::Starter { self.starter } else { self.starter.other() })
    }

    pub fn name_of(&self, color: Color) -> &Name {
        self.name(self.seat_of(color))
    }

    /// Whether it is a running slow game, which either player may leave and come back to.
    pub fn is_slow(&self) -> bool {
        self.terms.is_slow() && self.has_begun && self.verdict.is_none()
    }

    pub fn is_against_computer(&self) -> bool {
        self.is_local && self.holder != Holder::Local
    }

    /// Whether a move is expected from this computer.
    pub fn my_turn(&self) -> bool {
        matches!(self.due, Some(Due::Move(seat)) if self.holder.plays(seat))
    }

    /// The seat to show as one's own: seat 0, unless this is the guest's copy.
    pub fn near_seat(&self) -> Seat {
        self.holder.seat().unwrap_or(Seat::Zero)
    }

    /// Whether an opponent who stays away ends the game without a winner.
    pub fn is_called_off_by_absence(&self) -> bool {
        self.verdict.is_some() || self.may_abort || (!self.both_have_played && self.terms.timekeeper.is_some())
    }
}

/// There is no telling what the dice would have done, so only their own moves count.
pub(crate) fn position_of(start: &Game, plies: &[Arc<Ply>], line: &ReviewLine) -> Option<Game> {
    let most = if start.variant().kind().facts().has_chance { 0 } else { ReviewLine::MOST_TRIED };
    let mut game = plies.get(..line.played as usize)?.last().map_or(start, |ply| &ply.game).clone();
    (line.tried.len() <= most && line.tried.iter().all(|mv| game.play(*mv).is_ok())).then_some(game)
}
