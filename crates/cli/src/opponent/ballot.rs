//! The votes on one move.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, RandomState},
};

use visavis_rules::{Game, Move};
use visavis_table::is_invisible;

/// Further viewers are not counted.
const MOST_VOTERS: usize = 200_000;

pub(super) struct Ballot {
    game: Game,
    /// For each move that has been named, the numbers of the votes that stand. None if it is not legal.
    moves: HashMap<Move, Option<BTreeSet<u64>>>,
    /// By a hash of the nickname, so that no word of the chat is kept.
    voters: HashMap<u64, (Move, u64)>,
    hasher: RandomState,
    votes_cast: u64,
}

impl Ballot {
    pub(super) fn new(game: Game) -> Self {
        Self { game, moves: HashMap::new(), voters: HashMap::new(), hasher: RandomState::new(), votes_cast: 0 }
    }

    /// A line that is anything but a legal move is talk, and leaves the viewer's vote as it is.
    pub(super) fn hear(&mut self, nickname: &str, line: &str) {
        // Twitch refuses a repeated line, so chat programs add an invisible character.
        let typed = line.trim_matches(|letter| is_invisible(letter) || "!.".contains(letter));
        let Ok(mv) = self.game.variant().parse_move(typed) else { return };
        let voter = self.voter(nickname);
        let is_free = match self.voters.get(&voter) {
            Some((last, _)) => *last != mv,
            None => self.voters.len() < MOST_VOTERS,
        };
        let votes = self.moves.entry(mv).or_insert_with(|| self.game.clone().play(mv).ok().map(|()| BTreeSet::new()));
        if is_free && let Some(votes) = votes {
            self.votes_cast += 1;
            votes.insert(self.votes_cast);
            self.withdraw(nickname);
            self.voters.insert(voter, (mv, self.votes_cast));
        }
    }

    pub(super) fn withdraw(&mut self, nickname: &str) {
        if let Some((mv, number)) = self.voters.remove(&self.voter(nickname))
            && let Some(Some(votes)) = self.moves.get_mut(&mv)
        {
            votes.remove(&number);
        }
    }

    fn voter(&self, nickname: &str) -> u64 {
        self.hasher.hash_one(nickname.to_ascii_lowercase())
    }

    /// Most first and, in a tie, the move whose oldest vote is the earliest.
    pub(super) fn counts(&self) -> Vec<(Move, u32)> {
        let voted = self.moves.iter().filter_map(|(mv, votes)| Some((*mv, votes.as_ref()?)));
        let mut voted: Vec<_> = voted.filter(|(_, votes)| !votes.is_empty()).collect();
        voted.sort_by_key(|(_, votes)| (Reverse(votes.len()), votes.first()));
        voted.into_iter().map(|(mv, votes)| (mv, votes.len() as u32)).collect()
    }
}

#[cfg(test)]
mod tests {
    use visavis_rules::{Opening, Variant};

    use super::*;

    /// Each line is a nickname, and what they say.
    fn count(game: &Game, lines: &str) -> String {
        let mut ballot = Ballot::new(game.clone());
        for (nickname, said) in lines.split(", ").filter_map(|line| line.split_once(' ')) {
            ballot.hear(nickname, said);
        }
        let counts = ballot.counts().into_iter().map(|(mv, count)| format!("{} {count}", game.variant().move_name(mv)));
        counts.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_viewers_last_legal_move_counts_and_a_tie_goes_to_the_earliest() {
        let game = Game::new(Variant::Reversi).unwrap();
        for (lines, counts) in [
            ("a d3, a d3, A d3, b c4, c c4", "c4 2, d3 1"),
            ("a d3, a c4", "c4 1"),
            ("a d3, a a1, a z99, a pass, a not c4, a c4 is bad", "d3 1"),
            ("a f5, b d3, c c4, a f5", "f5 1, d3 1, c4 1"),
            ("a d3, b c4, c d3, a e6", "c4 1, d3 1, e6 1"),
            ("a !D3, b d3 \u{e0000}, c 3-4, d d3!", "d3 4"),
        ] {
            assert_eq!(count(&game, lines), counts, "{lines}");
        }
    }

    #[test]
    fn colors_passes_and_dice_are_voted_on() {
        let gomoku = |opening| Game::new(Variant::Gomoku { size: 15, exact_five: false, opening }).unwrap();
        let mut swap = gomoku(Opening::Swap2);
        swap.play_list("h8 h9 h10").unwrap();
        assert_eq!(count(&swap, "a White, b black, c white, d pass"), "white 2, black 1");

        let mut renju =
            Game::new(Variant::Renju { opening: Opening::Free, fouls: visavis_rules::Fouls::Claim }).unwrap();
        renju.play_list("h8 h9 h10 a1 a3 a5").unwrap();
        assert_eq!(count(&renju, "a pass, b white"), "pass 1");

        let mut dice = Game::new(Variant::Dice { solo: false }).unwrap();
        dice.play(Move::Roll(visavis_rules::Keep::NONE)).unwrap();
        dice.resolve_chance(&[1; 32]);
        let score = dice.legal_moves().into_iter().find(|mv| matches!(mv, Move::Score(_))).unwrap();
        let score = dice.variant().move_name(score);
        assert_eq!(count(&dice, &format!("a roll 4 1, b roll14, c {score}, d d3")), format!("roll 1 4 2, {score} 1"));
    }
}
