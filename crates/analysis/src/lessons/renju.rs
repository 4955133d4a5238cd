//! The lessons of Renju.

use visavis_rules::{Fouls, Kind, Opening, Variant};

use super::{
    Lesson, Step,
    step::Right::{AnyPoint, Only},
};

const MARKED: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Blocked };
/// Here a foul can be played, so that it is seen on the board.
const UNMARKED: Variant = Variant::Renju { opening: Opening::Free, fouls: Fouls::Lose };
const CENTER: Variant = Variant::Renju { opening: Opening::Center, fouls: Fouls::Blocked };
const RIF: Variant = Variant::Renju { opening: Opening::Rif, fouls: Fouls::Blocked };
const TARAGUCHI: Variant = Variant::Renju { opening: Opening::Taraguchi10, fouls: Fouls::Blocked };

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "renju-rules",
        kind: Kind::Renju,
        steps: &[
            Step::new("renju-five", MARKED, "h8 h7 g7 g8 i9 f9 j10 k11", Only("f6")),
            Step::new("renju-center", CENTER, "", Only("h8")),
            Step::new("renju-three", MARKED, "h8 h7 g7 g8", Only("i9, f6, j10, e5")).marking("g7 h8").followed_by(1),
            Step::new("renju-threes", UNMARKED, "h8 h7 g8 g9 i7 h9 i6 f7", Only("i8")).marking("i8"),
            Step::new("renju-fours", UNMARKED, "h8 h9 i8 j8 g8 g7 f7 h7 f9 f10 f6 i9", Only("f8")).marking("f8"),
            Step::new("renju-six", UNMARKED, "h8 h9 g8 g7 j8 j9 k8 k7 f8 e8", Only("i8")).marking("i8"),
            Step::new("renju-white", MARKED, "h8 g7 i9 f7 f6 e6 f8 e5 g5", Only("e7")).marking("e7").followed_by(4),
        ],
    },
    Lesson {
        id: "renju-double-three",
        kind: Kind::Renju,
        steps: &[
            Step::new("threes-find", UNMARKED, "h8 i7 j8 i8 j9 i10 i9 g9", Only("j10")),
            Step::new(
                "threes-avoid",
                MARKED,
                "h8 i7 j8 i8 j9 i10 i9 g9",
                Only("j7, j6, j11, g7, f6, k11, k9, l9, h10, g11, k7, l6"),
            )
            .followed_by(1),
            Step::new("threes-blocked", MARKED, "h8 h7 g8 f8 i7 h9 i6 g9", Only("i8")).marking("g8 h8 i7 i6"),
            Step::new("threes-four-three", UNMARKED, "h8 g9 g8 i9 j8 i8 i7 j9 h9 k10 h7 h10", Only("h6"))
                .followed_by(4),
        ],
    },
    Lesson {
        id: "renju-double-four",
        kind: Kind::Renju,
        steps: &[
            Step::new("fours-find", UNMARKED, "h8 j6 g8 i8 h9 h10 i9 g9 e7 i11 f8 f7 f6 g7 g5 h4", Only("d8")),
            Step::new("fours-one-line", UNMARKED, "h8 h9 j8 i7 f8 g7 l8 k9", Only("i8")).marking("f8 h8 j8 l8"),
            Step::new("fours-five-first", UNMARKED, "h8 h7 g8 g9 i7 j6 h9 i10 j7 k7 i6 f7 k6 h10 g10 f11", Only("i8")),
        ],
    },
    Lesson {
        id: "renju-overline",
        kind: Kind::Renju,
        steps: &[
            Step::new(
                "six-find",
                UNMARKED,
                "h8 g8 g9 i7 i9 h7 h9 f9 e10 i6 j5 h5 j7 f6 j10 k11 i8 k6 g10 f11 j9 k9 j8 j11",
                Only("j6"),
            ),
            Step::new("six-or-five", UNMARKED, "h8 h9 g8 g7 j8 j9 k8 k7 f8 e8 h7 i6 h6 f9 h5 i10", Only("h4")),
            Step::new("six-white", UNMARKED, "h8 g7 g8 f7 j8 j7 k6 k7 f6 h7 e7", Only("i7")),
            Step::new("six-no-threat", UNMARKED, "g8 g9 f8 h9 j8 j7 k8 i9 h8", Only("j9, f9"))
                .marking("i8")
                .followed_by(2),
        ],
    },
    Lesson {
        id: "renju-traps",
        kind: Kind::Renju,
        steps: &[
            Step::new("trap-threes", UNMARKED, "h8 g9 i9 g7 g10 f7 h6 i7 h7 h9 h5 h4 j9 g8 e6", Only("g5"))
                .marking("g6")
                .followed_by(1),
            Step::new(
                "trap-fours",
                UNMARKED,
                "h8 i7 j8 k8 h6 h9 i5 k7 j4 g7 k3 l2 k9 j7 h7 l9 i6 l7 m7 m6 j9 g10 i8 g6 h5 h4 k4",
                Only("g9"),
            )
            .marking("g8")
            .followed_by(1),
            Step::new("trap-six", UNMARKED, "g8 i9 f8 e8 j8 i10 k8 h9 h8 i11 i12", Only("i7")).followed_by(1),
        ],
    },
    Lesson {
        id: "renju-rif",
        kind: Kind::Renju,
        steps: &[
            Step::new("rif-open", RIF, "h8 h9", AnyPoint("j10")),
            Step::new("rif-choose", RIF, "h8 h9 i9", Only("black")),
            Step::new("rif-fourth", RIF, "h8 h9 i9 black", AnyPoint("g7")),
            Step::new("rif-offer", RIF, "h8 h9 h10 black h7 g9", AnyPoint("g8")).marking("i9"),
            Step::new("rif-pick", RIF, "h8 h9 i9 black g7 i8 l4", Only("l4")),
        ],
    },
    Lesson {
        id: "renju-taraguchi10",
        kind: Kind::Renju,
        steps: &[
            Step::new("taraguchi-swap", TARAGUCHI, "h8", Only("white, black")),
            Step::new("taraguchi-fourth", TARAGUCHI, "h8 white h9 black i9 white", AnyPoint("g7")),
            Step::new("taraguchi-choose", TARAGUCHI, "h8 white h9 black i9 white g7", Only("black, white")),
            Step::new("taraguchi-offer", TARAGUCHI, "h8 white h9 black i9 white g7", AnyPoint("i8")),
            Step::new(
                "taraguchi-pick",
                TARAGUCHI,
                "h8 white h9 black i9 white g7 i8 i10 g9 j8 j9 i7 h10 j10 g8 h7",
                AnyPoint("h7"),
            ),
        ],
    },
];
