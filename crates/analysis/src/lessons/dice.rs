//! The lessons of dice poker. A comment names the faces that a seed brings.

use visavis_rules::{Kind, Variant};

use super::{Lesson, Step, step::Right::Only};

const SOLO: Variant = Variant::Dice { solo: true };

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        id: "dice-rules",
        kind: Kind::Dice,
        steps: &[
            // J 9 K 10 Q
            Step::new("dice-straight", SOLO, "roll, 7455", Only("score straight")),
            Step::new("dice-throw", SOLO, "roll, 7455, score straight", Only("roll")).throwing(8227),
            // A 9 A J A
            Step::new("dice-keep", SOLO, "roll, 7455, score straight, roll, 8227", Only("roll 1 3 5")).throwing(2984),
            // A A A Q A
            Step::new(
                "dice-third",
                SOLO,
                "roll, 7455, score straight, roll, 8227, roll 1 3 5, 2984",
                Only("roll 1 2 3 5"),
            )
            .throwing(9082),
            // A A A 10 A
            Step::new(
                "dice-poker",
                SOLO,
                "roll, 7455, score straight, roll, 8227, roll 1 3 5, 2984, roll 1 2 3 5, 9082",
                Only("score poker"),
            ),
            // J J 9 J 9
            Step::new(
                "dice-full",
                SOLO,
                "roll, 7455, score straight, roll, 9082, score poker, roll, 1, roll, 2, roll, 1822",
                Only("score full"),
            ),
            // 10 K Q A 9
            Step::new(
                "dice-nothing",
                SOLO,
                "roll, 7455, score straight, roll, 9082, score poker, roll, 1822, score full, roll, 1, roll, 2, \
                 roll, 9898",
                Only("score nines"),
            ),
        ],
    },
    Lesson {
        id: "dice-keeping",
        kind: Kind::Dice,
        steps: &[
            // K 9 K Q K
            Step::new("keep-three", SOLO, "roll, 4700", Only("roll 1 3 5")).throwing(7394),
            // 9 Q J A Q
            Step::new("keep-pair", SOLO, "roll, 14553", Only("roll 2 5")).throwing(6130),
            // 10 J Q K 10
            Step::new("keep-run", SOLO, "roll, 11625", Only("roll 1 2 3 4, roll 2 3 4 5")).throwing(7455),
            // 10 J Q K K
            Step::new("keep-for-sheet", SOLO, "roll, 7455, score straight, roll, 7394", Only("roll 4 5"))
                .throwing(4700),
            // Q Q Q 9 Q
            Step::new("keep-four", SOLO, "roll, 11065", Only("roll 1 2 3 5")).throwing(9263),
        ],
    },
];
