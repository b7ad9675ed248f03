//! Seeded random numbers.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Each use of chance has its own stream, so the order of draws within a frame cannot matter.
#[derive(Clone, Copy)]
pub enum Stream {
    Style,
    Weight,
    Saccades,
    Blinks,
    Actions,
}

pub fn seeded_rng(seed: u64, stream: Stream) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(stream as u64);
    rng
}

/// A number from 0 up to 1 for each `key`, for what is decided anew in every frame (SplitMix64).
pub fn hash_to_unit(seed: u64, key: u64) -> f32 {
    let mut bits = seed.wrapping_add(key.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 40) as f32 / (1 << 24) as f32
}
