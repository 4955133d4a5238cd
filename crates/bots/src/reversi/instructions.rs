//! Chooses at run time between the instructions that every processor has and faster ones.

use super::{position::Position, square::Square};

/// The operations that a search spends its time on. All implementations give the same results.
pub(super) trait Instructions: Copy {
    /// Compiles `work` for these instructions. That reaches only what is inlined into it, and `work` must be too.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    fn moves(self, position: Position) -> u64;

    fn flips(self, position: Position, square: Square) -> u64;

    /// Starts to load memory that will soon be read.
    fn prefetch<T>(self, place: &T);

    #[inline(always)]
    fn after(self, position: Position, square: Square) -> Position {
        position.after_flipping(square, self.flips(position, square))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Instructions for Portable {
    #[inline]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        position.moves()
    }

    #[inline(always)]
    fn flips(self, position: Position, square: Square) -> u64 {
        position.flips(square)
    }

    fn prefetch<T>(self, _: &T) {}
}

/// The instructions that beat the portable ones, if this processor has them.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn faster() -> Option<impl Instructions> {
    *super::avx2::DETECTED
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn faster() -> Option<impl Instructions> {
    None::<Portable>
}

/// Evaluates an expression with `$cpu` bound to the fastest [`Instructions`] of this processor.
macro_rules! with_fastest {
    (|$cpu:ident| $work:expr) => {
        if let Some($cpu) = $crate::reversi::instructions::faster() {
            $crate::reversi::instructions::Instructions::run(
                $cpu,
                #[inline(always)]
                || $work,
            )
        } else {
            let $cpu = $crate::reversi::instructions::Portable;
            $work
        }
    };
}

pub(super) use with_fastest;
