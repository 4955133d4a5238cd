//! The lessons of Reversi.

use visavis_rules::{Kind, Variant::Reversi};

use super::{
    Lesson, Step,
    step::Right::{AllBut, AnyPoint, Only},
};

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "reversi-rules",
        kind: Kind::Reversi,
        steps: &[
            Step::new("discs-trap", Reversi, "", AnyPoint("d3")),
            Step::new("discs-run", Reversi, "c4 c3 e6 b4", Only("a4")).marking("b4 c4 d4"),
            Step::new("discs-directions", Reversi, "e6 f6 c4 e7 f5 c3", Only("f7")),
            Step::new("discs-pass", Reversi, "d3 c3 c4 e3 f4 c5 c2 g4 b3 a3 a4 b1", Only("a2")).marking("a2"),
            Step::new(
                "discs-end",
                Reversi,
                "d3 c3 c4 e3 e2 c5 f5 d2 b5 f4 g4 b6 c6 f6 f7 d6 f3 a5 c1 g5 b4 b3 h6 c2 a4 a3 e6 h5 d7 e8 c7 d8 \
                 c8 f1 d1 h4 h3 e7 g3 f8 g8 g6 a6 a7 b1 f2 e1 a1 g2 g7 h8 h7 b7 b8 b2 h1 a2 h2",
                Only("g1"),
            ),
        ],
    },
    Lesson {
        id: "reversi-corners",
        kind: Kind::Reversi,
        steps: &[
            Step::new("corner-take", Reversi, "e6 d6 c7 d7 c5 f6 c4 b7 e7 d3 c6 c3 b4 f5", Only("a8")),
            Step::new("corner-grow", Reversi, "d3 e3 f3 c5 b6 d2 c3 b2 b3 f4 a1 f2 d1 c1", Only("b1")).marking("a1"),
            Step::new("corner-wedge", Reversi, "c4 c5 b6 d3 e2 a7 d6 c3 b5 a5 c6 c7 d7 d8", Only("a6"))
                .marking("a8")
                .followed_by(2),
        ],
    },
    Lesson {
        id: "reversi-beside-corners",
        kind: Kind::Reversi,
        steps: &[
            Step::new("beside-diagonal", Reversi, "c4 c3 d3 e3 d2 c1 b3 c6 f5 f3 d1 e1 e6 b4", AllBut("g2, b7"))
                .marking("b2 g2 b7 g7"),
            Step::new("beside-edge", Reversi, "d3 c3 c4 e3 e2 c5 b3 a3 e6 f3 g4 e7 c6 c7 f7 g2", AllBut("a2")),
            Step::new("beside-punish", Reversi, "d3 c3 c4 e3 c2 c5 c6 b2 e2 e1 e6 b4 b5 a5", Only("d6"))
                .marking("b2")
                .followed_by(2),
        ],
    },
    Lesson {
        id: "reversi-mobility",
        kind: Kind::Reversi,
        steps: &[
            Step::new("moves-fewest", Reversi, "d3 e3 f6 c5 f5 g5 e2 e1 f1 e7 d1 c2", Only("b3")).counting_replies(),
            Step::new("moves-quiet", Reversi, "f5 f4 d3 f6 g5 h6 g3 e3 f3 d2 g4 e6", Only("d6")),
            Step::new(
                "moves-squeeze",
                Reversi,
                "c4 c3 f5 c5 b4 g5 d6 e3 f3 a5 a3 b5 c6 c7 f6 f4 d3 g3 g4 e6 h4 a4 a6 h5 g6 e7",
                Only("h6"),
            )
            .followed_by(2),
        ],
    },
    Lesson {
        id: "reversi-parity",
        kind: Kind::Reversi,
        steps: &[
            Step::new(
                "parity-single",
                Reversi,
                "f5 f6 c4 g5 g6 h6 h5 c5 f7 f4 b5 b4 g4 b6 f3 h4 g3 e2 c3 d2 h3 c6 d3 f2 a5 e3 h7 d6 a4 e7 d8 a6 \
                 f1 g2 c2 c1 h2 g7 a7 e6 b3 d7 g1 e1 h1 a3 b7 c7 b8 c8 a2 a8 e8 a1 d1 g8 h8",
                Only("f8"),
            ),
            Step::new(
                "parity-corner",
                Reversi,
                "c4 c5 b6 e3 f6 d3 e6 b5 c3 b4 a3 b2 b3 f5 c6 a5 g4 c7 d6 d7 f2 e7 f8 f7 a6 f3 g8 f1 a4 g5 c8 d8 \
                 e8 h5 g6 h6 c2 b8 a8 g7 d2 e2 b7 a7 h4 h3 h8 h7 f4 g3 b1 c1 d1 e1 g1 a1 h2",
                Only("a2"),
            ),
            Step::new(
                "parity-odd",
                Reversi,
                "e6 d6 c3 f3 c6 e7 f8 c4 g2 d7 c7 f4 f6 d3 b3 b2 g4 b4 d2 g7 g6 g3 a2 c5 a1 f5 h8 f2 a5 e3 b5 h4 \
                 f1 h1 e2 g1 h5 c2 e1 d1 b1 a6 c1 c8 h2 a4 a3 b6 a7 d8 h3 e8 f7",
                Only("b7"),
            ),
        ],
    },
];
