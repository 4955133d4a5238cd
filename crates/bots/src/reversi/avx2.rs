//! Moves and flips on x86-64 processors with AVX2. Each of a vector's four lanes follows one direction.

use std::{arch::x86_64::*, ptr, sync::LazyLock};

use fearless_simd::{Avx2, Level, Simd, kernel};

use super::{
    instructions::Instructions,
    position::{INNER_COLUMNS, Position},
    square::Square,
};

pub(super) static DETECTED: LazyLock<Option<Avx2>> = LazyLock::new(|| Level::new().as_avx2());

/// How many bits apart two neighbors are, in the order of a square's rays.
const STEPS: [u64; 4] = [1, 8, 9, 7];

impl Instructions for Avx2 {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }

    #[inline(always)]
    fn moves(self, position: Position) -> u64 {
        moves(self, position)
    }

    #[inline(always)]
    fn flips(self, position: Position, square: Square) -> u64 {
        flips(self, position, square)
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        prefetch(self, ptr::from_ref(place).cast());
    }
}

kernel!(
    #[inline(always)]
    fn moves(_avx2: Avx2, position: Position) -> u64 {
        let (own, step) = (vector([position.own; 4]), vector(STEPS));
        let stride = _mm256_add_epi64(step, step);
        let runs =
            _mm256_and_si256(vector([position.other; 4]), vector([INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS]));
        let mut up = _mm256_and_si256(runs, _mm256_sllv_epi64(own, step));
        let mut down = _mm256_and_si256(runs, _mm256_srlv_epi64(own, step));
        up = _mm256_or_si256(up, _mm256_and_si256(runs, _mm256_sllv_epi64(up, step)));
        down = _mm256_or_si256(down, _mm256_and_si256(runs, _mm256_srlv_epi64(down, step)));
        let pairs_up = _mm256_and_si256(runs, _mm256_sllv_epi64(runs, step));
        let pairs_down = _mm256_srlv_epi64(pairs_up, step);
        for _ in 0..2 {
            up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, stride)));
            down = _mm256_or_si256(down, _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, stride)));
        }
        union(_mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step))) & position.empty()
    }
);

kernel!(
    #[inline(always)]
    fn flips(_avx2: Avx2, position: Position, square: Square) -> u64 {
        let (own, other) = (vector([position.own; 4]), vector([position.other; 4]));
        let &[a, b, c, d, e, f, g, h] = square.rays();
        let (upward, downward) = (vector([a, b, c, d]), vector([e, f, g, h]));

        // A run ends at the first square without an opponent's disc. Upward that is the lowest bit.
        let stops = _mm256_andnot_si256(other, upward);
        let reach = _mm256_and_si256(_mm256_xor_si256(stops, _mm256_add_epi64(stops, vector([!0; 4]))), upward);
        let is_open = _mm256_cmpeq_epi64(_mm256_and_si256(reach, own), vector([0; 4]));
        let up = _mm256_andnot_si256(is_open, _mm256_and_si256(reach, other));

        // Downward it is the highest, so the run is closed if the mover's discs are a larger number than the gaps.
        let mut beyond = _mm256_and_si256(own, downward);
        let is_closed = _mm256_cmpgt_epi64(beyond, _mm256_andnot_si256(_mm256_or_si256(own, other), downward));
        let mut stride = vector(STEPS);
        for _ in 0..3 {
            beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, stride));
            stride = _mm256_add_epi64(stride, stride);
        }
        let down = _mm256_andnot_si256(beyond, _mm256_and_si256(is_closed, downward));
        union(_mm256_or_si256(up, down))
    }
);

kernel!(
    #[inline(always)]
    fn prefetch(_avx2: Avx2, place: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(place);
    }
);

#[inline]
#[target_feature(enable = "avx2")]
fn vector([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a.cast_signed(), b.cast_signed(), c.cast_signed(), d.cast_signed())
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(lanes: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))).cast_unsigned()
}
