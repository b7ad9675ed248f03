//! What the unit tests of every crate share.

use proptest::test_runner::{Config, RngSeed};

/// Property tests are seeded, so that a failure repeats.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
