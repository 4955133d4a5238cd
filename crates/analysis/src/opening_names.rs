//! The names of openings. A position has its name however it is turned, and whichever way has led to it.

use std::sync::LazyLock;

use visavis_i18n::Words;
use visavis_rules::{Fouls, Game, Kind, Opening, Variant};

use crate::symmetry::Symmetry;

/// The usual names, as Robert Gatliff has collected them. A line goes on from the last one that is indented less.
const REVERSI: &str = include_str!("reversi_openings.txt");

/// The 13 direct openings and the 13 indirect ones, in their order: the second and third stones, after h8.
const RENJU: [(&str, &str, &str); 26] = [
    ("h9 h10", "Kansei", "寒星"),
    ("h9 i10", "Keigetsu", "溪月"),
    ("h9 j10", "Sosei", "疏星"),
    ("h9 i9", "Kagetsu", "花月"),
    ("h9 j9", "Zangetsu", "残月"),
    ("h9 i8", "Ugetsu", "雨月"),
    ("h9 j8", "Kinsei", "金星"),
    ("h9 h7", "Shogetsu", "松月"),
    ("h9 i7", "Kyugetsu", "丘月"),
    ("h9 j7", "Shingetsu", "新月"),
    ("h9 h6", "Zuisei", "瑞星"),
    ("h9 i6", "Sangetsu", "山月"),
    ("h9 j6", "Yusei", "游星"),
    ("i9 j10", "Chosei", "长星"),
    ("i9 j9", "Kyogetsu", "峡月"),
    ("i9 j8", "Kosei", "恒星"),
    ("i9 j7", "Suigetsu", "水月"),
    ("i9 j6", "Ryusei", "流星"),
    ("i9 i8", "Ungetsu", "云月"),
    ("i9 i7", "Hogetsu", "浦月"),
    ("i9 i6", "Rangetsu", "岚月"),
    ("i9 h7", "Gingetsu", "银月"),
    ("i9 h6", "Myojo", "明星"),
    ("i9 g7", "Shagetsu", "斜月"),
    ("i9 g6", "Meigetsu", "名月"),
    ("i9 f6", "Suisei", "彗星"),
];

/// No named position comes later in a game, with an opening's choices counted as moves.
const LONGEST: usize = 24;

const FREE_RENJU: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose };

pub struct NamedOpening {
    game: Game,
    stones: usize,
    pub name: &'static str,
    chinese: Option<&'static str>,
}

static OPENINGS: LazyLock<Vec<NamedOpening>> = LazyLock::new(|| {
    let mut openings = Vec::new();
    let mut lines: Vec<&str> = Vec::new();
    for (moves, name) in REVERSI.lines().filter_map(|line| line.split_once(": ")) {
        lines.truncate((moves.len() - moves.trim_start().len()) / 2);
        lines.push(moves.trim_start());
        openings.extend(NamedOpening::new(Variant::Reversi, &lines.join(" "), name, None));
    }
    for (moves, name, chinese) in RENJU {
        openings.extend(NamedOpening::new(FREE_RENJU, &format!("h8 {moves}"), name, Some(chinese)));
    }
    openings
});

impl NamedOpening {
    fn new(variant: Variant, moves: &str, name: &'static str, chinese: Option<&'static str>) -> Option<Self> {
        let mut game = Game::new(variant).ok()?;
        game.play_list(moves).ok()?;
        Some(Self { stones: game.board()?.stones().count(), game, name, chinese })
    }

    /// The last one that a game with these positions has passed through.
    pub fn of<'a>(positions: impl IntoIterator<Item = &'a Game>) -> Option<&'static Self> {
        positions.into_iter().take(LONGEST).filter_map(Self::at).last()
    }

    fn at(game: &Game) -> Option<&'static Self> {
        let kind = game.variant().kind();
        if !matches!(kind, Kind::Reversi | Kind::Renju) {
            return None;
        }
        let board = game.board()?;
        let stones = board.stones().count();
        OPENINGS.iter().filter(|named| named.game.variant().kind() == kind && named.stones == stones).find(|named| {
            named.game.board().is_some_and(|named| Symmetry::all(board.size()).any(|way| way.maps(named, board)))
        })
    }

    pub fn text(&self, words: Words) -> &'static str {
        if words.language() == "zh-CN" { self.chinese.unwrap_or(self.name) } else { self.name }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(variant: Variant, moves: &str) -> Option<&'static str> {
        let mut game = Game::new(variant).unwrap();
        let after_each = moves.split(' ').map(|mv| game.play_list(mv).map(|()| game.clone()).unwrap());
        NamedOpening::of(&after_each.collect::<Vec<_>>()).map(|opening| opening.name)
    }

    #[test]
    fn every_line_is_legal_and_no_two_are_the_same_position() {
        assert_eq!(OPENINGS.len(), REVERSI.lines().count() + 26);
        for opening in OPENINGS.iter() {
            assert_eq!(NamedOpening::at(&opening.game).map(|found| found.name), Some(opening.name));
        }
    }

    #[test]
    fn a_name_holds_in_every_direction_and_after_the_game_has_left_it() {
        for moves in ["f5 d6 c3 d3 c4", "d3 c5 f6 f5 e6", "e6 f4 c3 c4 d3 d6"] {
            assert_eq!(name(Variant::Reversi, moves), Some("Tiger"), "{moves}");
        }
        assert_eq!(name(Variant::Reversi, "f5"), None);
        assert_eq!(name(FREE_RENJU, "h8 g8 g7 a1 b2"), Some("Kagetsu"));
        assert_eq!(name(FREE_RENJU, "h8 g7 i7"), Some("Hogetsu"));
        assert_eq!(name(FREE_RENJU, "h8 h10 i9"), None);
    }
}
