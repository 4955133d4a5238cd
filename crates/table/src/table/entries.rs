//! Writing, checking and applying the entries of the log.

use std::sync::Arc;

use visavis_rules::{IllegalMove, Move};

use super::{Due, MAX_ENTRIES, Ply, Standing, Table};
use crate::{
    Action, ChainLink, Digest, Entry, Identity, Millis, Offer, OfferKind, Refusal, Seat, Signed, Takebacks, Timestamp,
    chance, chance::Chain,
};

/// What an action does to the table.
#[derive(Debug)]
struct Effect {
    standing: Standing,
    plies_kept: usize,
    new_ply: Option<Ply>,
}

/// An entry that may follow the table's head. Save it, then pass it to [`Table::commit`].
#[derive(Debug)]
pub struct CheckedEntry {
    signed: Signed<Entry>,
    entry: Entry,
    effect: Effect,
}

impl CheckedEntry {
    pub fn signed(&self) -> &Signed<Entry> {
        &self.signed
    }

    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    pub fn ends_game(&self) -> bool {
        self.effect.standing.agreed_draw || self.effect.new_ply.as_ref().is_some_and(|ply| ply.game.outcome().is_some())
    }
}

impl Table {
    /// Checks an entry from a peer or a file: signature, chain, author, action and state hash.
    pub fn check_entry(&self, signed: Signed<Entry>) -> Result<CheckedEntry, Refusal> {
        let entry = self.verify(&signed, self.length())?;
        if entry.number != self.length() || entry.previous != self.head() {
            return Err(Refusal::BrokenChain);
        }
        if self.ruling.is_some() || self.ending_of(signed.author()).is_some_and(|ending| entry.number >= ending.length)
        {
            return Err(Refusal::GameOver);
        }
        let effect = self.effect(signed.author(), &entry.action, entry.thinking)?;
        if self.state_after(&effect) != entry.state {
            return Err(Refusal::WrongHash);
        }
        Ok(CheckedEntry { signed, entry, effect })
    }

    /// As `check_entry`, but gives none for an entry that is here already, follows a gap, or comes
    /// after the ruling. Honest peers send all three.
    pub fn check_new_entry(&self, signed: Signed<Entry>) -> Result<Option<CheckedEntry>, Refusal> {
        let number = signed.peek()?.number;
        match self.log.get(number as usize) {
            Some(known) if *known == signed => Ok(None),
            None if number > self.length() || self.ruling.is_some() => Ok(None),
            _ => self.check_entry(signed).map(Some),
        }
    }

    pub fn write_move(
        &self,
        seat: Seat,
        mv: Move,
        identity: &Identity,
        now: Timestamp,
    ) -> Result<CheckedEntry, Refusal> {
        self.check_turn(seat)?;
        let mut game = self.game().clone();
        game.play(mv)?;
        let action =
            if game.awaits_chance() { Action::Throw(mv, self.next_link(seat, identity)) } else { Action::Move(mv) };
        self.write(seat, action, identity, now)
    }

    /// Writes the link that `seat` owes.
    pub fn write_link(&self, seat: Seat, identity: &Identity) -> Result<CheckedEntry, Refusal> {
        if self.due() != Some(Due::Link(seat)) {
            return Err(Refusal::OutOfTurn);
        }
        self.write(seat, Action::Reveal(self.next_link(seat, identity)), identity, self.turn_started)
    }

    /// Carries out an offer that the other seat has signed.
    pub fn write_agreement(
        &self,
        seat: Seat,
        offer: Signed<Offer>,
        identity: &Identity,
        now: Timestamp,
    ) -> Result<CheckedEntry, Refusal> {
        self.check_turn(seat)?;
        self.write(seat, Action::Agree(offer), identity, now)
    }

    pub fn write_offer(&self, seat: Seat, kind: OfferKind, identity: &Identity) -> Result<Signed<Offer>, Refusal> {
        self.may_offer(kind)?;
        Ok(Signed::new(&Offer { head: self.head(), kind }, self.id, seat, identity))
    }

    /// The offer, or none if it has lapsed on the way here.
    pub fn check_offer(&self, signed: &Signed<Offer>) -> Result<Option<OfferKind>, Refusal> {
        if signed.peek()?.head != self.head() || self.due().is_none() {
            return Ok(None);
        }
        let offer = self.verify_standing(signed)?;
        self.may_offer(offer.kind).map(|()| Some(offer.kind))
    }

    pub fn may_offer(&self, kind: OfferKind) -> Result<(), Refusal> {
        match (self.due(), kind) {
            (None, _) => Err(Refusal::GameOver),
            (Some(Due::Link(_)), _) => Err(Refusal::ChanceOwed),
            (_, OfferKind::Draw) if self.terms.setup.variant.is_solo() => Err(IllegalMove::NotInThisGame.into()),
            (_, OfferKind::Draw) => Ok(()),
            (_, OfferKind::Takeback(asker)) => self.takeback_target(asker).map(drop),
        }
    }

    /// Appends the entry. `now` is when the next turn starts.
    ///
    /// # Panics
    /// If the log has changed since the entry was checked.
    pub fn commit(&mut self, checked: CheckedEntry, now: Timestamp) {
        assert_eq!(checked.entry.previous, self.head(), "the entry was checked against another head");
        let Effect { standing, plies_kept, new_ply } = checked.effect;
        let dice_landed = new_ply.is_some() && !matches!(checked.entry.action, Action::Move(_));
        let author = checked.signed.author();
        if matches!(checked.entry.action, Action::Move(_) | Action::Throw(..)) {
            self.lag_owed[author.index()] = 0;
        }
        let places_stone = matches!(checked.entry.action, Action::Move(Move::Place(_)));
        self.head = checked.signed.digest();
        self.log.push(checked.signed);
        self.standing = standing;
        self.plies.truncate(plies_kept);
        self.plies.extend(new_ply.map(Arc::new));
        self.turn_started = now;
        if !places_stone || self.due_in_log() != Some(Due::Move(author)) {
            self.decision_started = now;
        }
        if self.both_played_at.is_none() && self.both_have_moved() {
            self.both_played_at = Some(self.length());
        }
        if self.committed_at.is_none() && (dice_landed || self.both_have_moved()) {
            self.committed_at = Some(self.length());
        }
        if self.due_in_log().is_none() {
            self.ended_at = Some(now);
        }
    }

    fn check_turn(&self, seat: Seat) -> Result<(), Refusal> {
        match self.due() {
            None => Err(Refusal::GameOver),
            Some(Due::Link(_)) => Err(Refusal::ChanceOwed),
            Some(Due::Move(mover)) if mover != seat => Err(Refusal::OutOfTurn),
            Some(Due::Move(_)) => Ok(()),
        }
    }

    fn write(&self, seat: Seat, action: Action, identity: &Identity, now: Timestamp) -> Result<CheckedEntry, Refusal> {
        let is_move = matches!(action, Action::Move(_) | Action::Throw(..));
        let lag = if is_move { self.lag_owed[seat.index()] } else { 0 };
        let thinking = now.since(self.turn_started).saturating_add(lag);
        let effect = self.effect(seat, &action, thinking)?;
        let entry =
            Entry { number: self.length(), previous: self.head(), action, thinking, state: self.state_after(&effect) };
        Ok(CheckedEntry { signed: Signed::new(&entry, self.id, seat, identity), entry, effect })
    }

    fn next_link(&self, seat: Seat, identity: &Identity) -> ChainLink {
        Chain::of(identity, &self.terms.players[seat.index()]).link(self.standing.links[seat.index()].1 + 1)
    }

    fn state_after(&self, effect: &Effect) -> Digest {
        let newest = effect.standing.throw.as_ref().or(effect.new_ply.as_ref());
        Digest(newest.map_or(self.game_after(effect.plies_kept), |ply| &ply.game).hash())
    }

    fn effect(&self, author: Seat, action: &Action, thinking: Millis) -> Result<Effect, Refusal> {
        let due = self.due_in_log().ok_or(Refusal::GameOver)?;
        if due.seat() != author {
            return Err(Refusal::OutOfTurn);
        } else if self.length() >= MAX_ENTRIES {
            return Err(Refusal::LogFull);
        }
        let mut effect = Effect { standing: self.standing.clone(), plies_kept: self.plies.len(), new_ply: None };
        match (due, action) {
            (Due::Link(_), Action::Reveal(link)) => self.reveal(&mut effect, author, *link)?,
            (Due::Link(_), _) => return Err(Refusal::ChanceOwed),
            (Due::Move(_), Action::Reveal(_)) => return Err(Refusal::WrongLink),
            (Due::Move(_), Action::Move(mv)) => effect.new_ply = Some(self.ply(author, *mv, thinking, false)?),
            (Due::Move(_), Action::Throw(mv, link)) => {
                effect.standing.throw = Some(self.ply(author, *mv, thinking, true)?);
                self.reveal(&mut effect, author, *link)?;
            }
            (Due::Move(_), Action::Agree(signed)) => {
                let offer = self.verify_standing(signed)?;
                // Alone there is nobody else to ask.
                let consenting = if self.terms.setup.variant.is_solo() { author } else { author.other() };
                if signed.author() != consenting || offer.head != self.head() {
                    return Err(Refusal::NotAgreed);
                }
                match offer.kind {
                    OfferKind::Draw => effect.standing.agreed_draw = true,
                    OfferKind::Takeback(asker) => effect.plies_kept = self.takeback_target(asker)?,
                }
            }
        }
        Ok(effect)
    }

    fn ply(&self, seat: Seat, mv: Move, thinking: Millis, with_link: bool) -> Result<Ply, Refusal> {
        let mut game = self.game().clone();
        game.play(mv)?;
        if game.awaits_chance() != with_link {
            return Err(Refusal::WrongLink);
        }
        let mut clocks = self.remaining();
        if self.both_have_moved() {
            let turn_passes = game.to_move().is_some_and(|color| self.seat_of(&game, color) != seat);
            clocks[seat.index()] = self.terms.setup.time.charge(clocks[seat.index()], thinking, turn_passes);
        }
        Ok(Ply { seat, mv, game, clocks })
    }

    /// Takes a seat's next link. Once every seat has given one, the throw or the starter is drawn.
    fn reveal(&self, effect: &mut Effect, seat: Seat, link: ChainLink) -> Result<(), Refusal> {
        let links = &mut effect.standing.links;
        let (newest, revealed) = links[seat.index()];
        if link.predecessor() != newest {
            return Err(Refusal::WrongLink);
        }
        let number = revealed + 1;
        links[seat.index()] = (link, number);
        if links.iter().any(|(_, revealed)| *revealed != number) {
            return Ok(());
        }
        let entropy = chance::entropy(self.id, number, &links.iter().map(|(link, _)| *link).collect::<Vec<_>>());
        match effect.standing.throw.take() {
            Some(mut throw) => {
                throw.game.resolve_chance(&entropy);
                effect.new_ply = Some(throw);
            }
            None => effect.standing.starter = Some(Seat::BOTH[usize::from(entropy[0] & 1)]),
        }
        Ok(())
    }

    /// How many plies are left after going back to the asker's last decision.
    fn takeback_target(&self, asker: Seat) -> Result<usize, Refusal> {
        match self.terms.setup.takebacks {
            Takebacks::Never => return Err(Refusal::TakebacksOff),
            Takebacks::OwnTurn if self.due_in_log() != Some(Due::Move(asker)) => return Err(Refusal::TakebackOffTurn),
            _ => {}
        }
        let target = self.plies.iter().rposition(|ply| ply.seat == asker).ok_or(Refusal::NothingToTakeBack)?;
        if self.plies[target..].iter().any(|ply| matches!(ply.mv, Move::Roll(_))) {
            return Err(Refusal::TakebackOverThrow);
        }
        Ok(target)
    }
}
