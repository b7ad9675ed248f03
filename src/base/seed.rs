//! Chance from a seed and a label. It rests on SHA-256 alone, so that no library upgrade can
//! change the orders of a study that is under way.

use std::fmt::Display;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

pub fn derive(seed: u64, label: impl Display) -> u64 {
    let digest = Sha256::digest(format!("{seed}/{label}"));
    digest[..8].iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Uniform in [0, 1).
pub fn unit(seed: u64, label: impl Display) -> f32 {
    (derive(seed, label) >> 40) as f32 / (1 << 24) as f32
}

/// Each call gives the next number in [0, 1).
pub type Stream = Box<dyn FnMut() -> f32 + Send + Sync>;

/// For where a hash for each number would be too slow. ChaCha's output is as fixed as SHA-256's.
pub fn stream(seed: u64, label: impl Display) -> Stream {
    let mut generator = ChaCha8Rng::from_seed(Sha256::digest(format!("{seed}/{label}")).into());
    Box::new(move || (generator.next_u32() >> 8) as f32 / (1 << 24) as f32)
}

/// With mean 0 and deviation 1, by Box and Muller's transform.
pub fn normal(random: &mut Stream) -> f32 {
    (-2.0 * (1.0 - random()).ln()).sqrt() * (std::f32::consts::TAU * random()).cos()
}

/// One of `choices`, by their weights.
pub fn draw<T>(choices: impl Iterator<Item = (T, f32)>, random: &mut Stream) -> Option<T> {
    let mut choices: Vec<_> = choices.filter(|(_, weight)| *weight > 0.0).collect();
    let mut left = random() * choices.iter().map(|(_, weight)| weight).sum::<f32>();
    let drawn = choices.iter().position(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    Some(choices.swap_remove(drawn.or(choices.len().checked_sub(1))?).0)
}

/// A uniformly random order of `0..count`.
pub fn shuffled(seed: u64, label: impl Display, count: usize) -> Vec<usize> {
    let seed = derive(seed, label);
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_cached_key(|index| derive(seed, index));
    order
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn shuffles_are_uniform() {
        let mut counts = BTreeMap::new();
        for seed in 0..6000 {
            *counts.entry(shuffled(seed, "order", 3)).or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|n: &f64| (n - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(counts.len(), 6);
        assert!(chi_squared < 20.5, "{counts:?}"); // p = 0.001 at 5 degrees of freedom
    }
}
