//! The buttons that stay in their places, and the offers beside them.

use visavis_rules::Kind;
use visavis_session::{Ask, OpenOffer};
use visavis_table::PublicKey;

use super::{FrontEnd, GameAction, GameContext, GameControl, GameExit, GameModel, GameQuestion};

/// In characters.
const NAME_IN_OFFER: usize = 9;

/// An open offer.
pub struct OfferStrip {
    /// `draw`, `takeback` or `rematch`.
    pub kind: &'static str,
    pub is_mine: bool,
    pub heading: String,
    /// Of another game.
    pub terms: Option<String>,
    /// Accept and decline, or withdraw.
    pub controls: Vec<GameControl>,
}

impl GameContext<'_> {
    /// It asks first if there is something to lose.
    pub fn leave_control(self) -> GameControl {
        if self.is_playing() && !self.view.is_slow() {
            self.control("leave", GameQuestion::Leave)
        } else {
            self.control("leave", GameExit::Leave)
        }
    }

    /// The symbols beside the title, from the left.
    pub fn tools(self) -> Vec<GameControl> {
        let mut tools = Vec::new();
        if self.is_networked() {
            tools.push(self.control("spectators", GameQuestion::Spectators));
        } else if self.view.terms.setup.variant.kind() == Kind::Dice && self.front_end == FrontEnd::Window {
            tools.push(self.control("high-scores", GameExit::HighScores));
        }
        tools.push(self.control("rules", GameExit::Rules));
        tools
    }

    /// Those of the player's running game: to take back, to draw and to give up.
    pub fn game_buttons(self) -> Vec<GameControl> {
        let view = self.view;
        let Some(situation) = self.situation else { return Vec::new() };
        if !self.is_playing() {
            return Vec::new();
        }
        let is_unasked = |ask| !situation.offers.contains(&OpenOffer { ask, mine: true });
        let take_back = self.control("take-back", GameAction::Offer(Ask::Takeback));
        let take_back = take_back.enabled(view.may_take_back && is_unasked(Ask::Takeback));
        if view.terms.setup.variant.is_solo() {
            return vec![take_back, self.control("new-game", GameQuestion::NewGame)];
        }
        let draw = if view.is_local { GameQuestion::Draw.into() } else { GameAction::Offer(Ask::Draw) };
        let draw = self.control("draw", draw).enabled(is_unasked(Ask::Draw) && !view.is_against_computer());
        vec![take_back, draw, self.control("resign", GameQuestion::Resign)]
    }

    /// For a running game, unless it is the player's own against somebody else. They may be watching that too, from a
    /// second program, so their key must not be in it.
    pub fn study_buttons(self, key: PublicKey) -> Vec<GameControl> {
        let is_in_it = self.view.keys.contains(&Some(key));
        let may_study = self.view.is_local || (self.situation.is_some() && !self.is_player() && !is_in_it);
        if !may_study || self.view.verdict.is_some() {
            return Vec::new();
        }
        let first = self.hint_control().unwrap_or_else(|| self.control("review", GameExit::Review));
        [Some(first), self.save_control()].into_iter().flatten().collect()
    }

    /// The page needs the record for dice, since moves do not tell the throws.
    pub(super) fn may_review(self) -> bool {
        self.front_end == FrontEnd::Window || self.view.game().board().is_some() || self.view.record.is_some()
    }

    /// For a game on this computer.
    pub fn hint_control(self) -> Option<GameControl> {
        (self.view.is_local && self.is_playing())
            .then(|| self.control("hint", GameExit::Hint).enabled(self.is_my_turn()))
    }

    /// The window saves in any format, and the page has the match's record if it has stored it.
    pub(super) fn save_control(self) -> Option<GameControl> {
        match self.front_end {
            FrontEnd::Window => Some(GameControl::new("save", self.words.get("save-go"), GameExit::Save)),
            FrontEnd::Page { .. } if self.view.record.is_some() => {
                Some(self.control("page-download", GameExit::Save).quiet())
            }
            FrontEnd::Page { .. } => None,
        }
    }

    /// The first, the one before, the next and the last position.
    pub fn steps(self, plies: usize) -> [GameControl; 4] {
        let last = self.view.plies.len();
        let targets = [
            ("step-first", 0),
            ("step-back", plies.saturating_sub(1)),
            ("step-forward", last.min(plies + 1)),
            ("step-last", last),
        ];
        targets.map(|(id, target)| self.control(id, GameAction::LookAt(target as u32)).enabled(target != plies))
    }

    /// Those that await an answer here come first, the oldest of them on top.
    pub fn offers(self) -> Vec<OfferStrip> {
        let offers = self.situation.map_or(Vec::new(), |situation| situation.offers.clone());
        let (mine, theirs): (Vec<_>, Vec<_>) = offers.into_iter().partition(|offer| offer.mine);
        theirs.into_iter().chain(mine).map(|offer| self.offer(offer)).collect()
    }

    fn offer(self, offer @ OpenOffer { ask, mine }: OpenOffer) -> OfferStrip {
        let (heading, terms) = self.words.offer(offer, self.peer_name(), self.view);
        // The strip is narrow, and the opponent's card has their whole name.
        let name = self.peer_name();
        let short = match name.char_indices().nth(NAME_IN_OFFER + 1) {
            Some(_) => name.chars().take(NAME_IN_OFFER).chain(['…']).collect(),
            None => name.to_owned(),
        };
        let (heading, terms) = (heading.replace(name, &short), terms.map(|terms| terms.replace(name, &short)));
        let controls = if mine {
            vec![self.control("withdraw", GameAction::Withdraw(ask))]
        } else {
            vec![
                self.control("accept", GameAction::Answer(ask, true)).primary(),
                self.control("decline", GameAction::Answer(ask, false)),
            ]
        };
        OfferStrip { kind: visavis_i18n::ask_kind(ask), is_mine: mine, heading, terms, controls }
    }
}

impl GameModel {
    /// What has become of the last offer, until the game moves on.
    pub fn last_answer(&self, cx: GameContext<'_>) -> Option<String> {
        let (ask, state) = self.answer?;
        cx.is_networked().then(|| cx.words.offer_answer(ask, state))
    }
}
