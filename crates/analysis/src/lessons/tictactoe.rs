//! The lessons of TicTacToe.

use visavis_rules::{Kind, Variant::TicTacToe};

use super::{Lesson, Step, step::Right::Only};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "tictactoe-rules",
        kind: Kind::TicTacToe,
        steps: &[
            Step::new("cells-row", TicTacToe, "a1 b2 b1 c3", Only("c1")),
            Step::new("cells-diagonal", TicTacToe, "b2 b1 a1 a2", Only("c3")),
            Step::new("cells-block", TicTacToe, "a1 b2 c3 b1", Only("b3")),
            Step::new("cells-draw", TicTacToe, "b2 a1 c1 a3 a2 c2 b1", Only("b3")).followed_by(1),
        ],
    },
    Lesson {
        id: "tictactoe-forks",
        kind: Kind::TicTacToe,
        steps: &[
            Step::new("fork-make", TicTacToe, "b2 b1 a1 c3", Only("a3, a2")).followed_by(2),
            Step::new("fork-with-block", TicTacToe, "a1 b2 c3 c1", Only("a3")).followed_by(2),
            Step::new("fork-center", TicTacToe, "a1", Only("b2")),
            Step::new("fork-escape", TicTacToe, "a1 b2 c3", Only("b1, a2, c2, b3")).followed_by(1),
        ],
    },
];
