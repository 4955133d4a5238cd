//! The lessons of Gomoku, on a small board that suits a phone.

use visavis_rules::{Kind, Opening, Variant};

use super::{
    Lesson, Step,
    step::Right::{AnyPoint, Only},
};

const FREE: Variant = Variant::Gomoku { size: 9, exact_five: false, opening: Opening::Free };
const SWAP2: Variant = Variant::Gomoku { size: 9, exact_five: false, opening: Opening::Swap2 };

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "gomoku-rules",
        kind: Kind::Gomoku,
        steps: &[
            Step::new("five-row", FREE, "d5 d6 e5 c5 f5 e6 g5 f6", Only("h5")),
            Step::new("five-first", FREE, "", AnyPoint("e5")),
            Step::new("five-gap", FREE, "e5 d5 d4 e4 f6 c3 h8 f3", Only("g7")),
            Step::new("five-block", FREE, "e5 f6 f4 d6 d5 e6 g6 c6", Only("b6")),
            Step::new("five-six", FREE, "d5 d6 c5 c4 f5 f6 g5 g4 b5 a5", Only("e5")),
        ],
    },
    Lesson {
        id: "gomoku-threes",
        kind: Kind::Gomoku,
        steps: &[
            Step::new("three-to-four", FREE, "e5 e6 f4 f6 d6 e7", Only("c7, g3")).marking("d6 e5 f4").followed_by(2),
            Step::new("three-make", FREE, "e5 f4 d4 f5", Only("f6, c3, g7, b2")).followed_by(1),
            Step::new("three-block", FREE, "e5 f6 f4 d6 d5 e6", Only("g6, c6")),
            Step::new("three-split", FREE, "e5 d6 f4 e6 d5 g6", Only("f6, c6, h6")).marking("d6 e6 g6"),
        ],
    },
    Lesson {
        id: "gomoku-fours",
        kind: Kind::Gomoku,
        steps: &[
            Step::new("four-make", FREE, "e5 d5 d4 e4 f6 c3", Only("g7, h8")).followed_by(1),
            Step::new("four-first", FREE, "e5 f4 e6 e3 e7 d2", Only("e8")).followed_by(2),
            Step::new("four-prepare", FREE, "e5 d6 e4 e3 f6 g7 d5 f5 c6 f3 b7 a8 g4 d3 c3 h3 g3 h4", Only("d4"))
                .marking("c3 e5 f6")
                .followed_by(1),
            Step::new("four-finish", FREE, "e5 d6 e4 e3 f6 g7 d5 f5 c6 f3 b7 a8 g4 d3 c3 h3 g3 h4 d4 b2", Only("c4"))
                .followed_by(4),
        ],
    },
    Lesson {
        id: "gomoku-double-threats",
        kind: Kind::Gomoku,
        steps: &[
            Step::new("double-threes", FREE, "e5 f6 e7 e8 d5 g5 d6 f4", Only("c5")).followed_by(4),
            Step::new("double-four-three", FREE, "e5 e6 f5 d5 f7 f6 d6 c7 g6 d8 g5 g4", Only("h5")).followed_by(4),
            Step::new("double-fours", FREE, "e5 e6 f5 g5 d5 d4 c4 e4 c6 c7 c3 f6", Only("c5")).followed_by(2),
            Step::new("double-spoil", FREE, "e5 e4 f4 d5 c6 d3 e6", Only("d6, b6, f6, c7, g3")).marking("d6"),
        ],
    },
    Lesson {
        id: "gomoku-swap2",
        kind: Kind::Gomoku,
        steps: &[
            Step::new("swap-open", SWAP2, "e5 f6", AnyPoint("b3")),
            Step::new("swap-black", SWAP2, "e5 b9 f6", Only("black")),
            Step::new("swap-white", SWAP2, "a1 e5 i8", Only("white")),
            Step::new("swap-add", SWAP2, "e5 e6 h8", AnyPoint("d4")),
            Step::new("swap-back", SWAP2, "e5 f6 b2 e6 h1", Only("white")),
        ],
    },
];
