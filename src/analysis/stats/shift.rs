//! Hodges and Lehmann's estimates of a difference, with the intervals that go with the rank tests.

use super::{ALPHA, bisect, difference, normal_quantile, sorted};

/// Sums of one value from each of two sorted lists. There are too many to write down, so they are counted.
pub struct PairSums {
    left: Vec<f64>,
    right: Vec<f64>,
    /// The lists are the same, and each pair counts once.
    triangular: bool,
}

impl PairSums {
    /// Walsh's averages: those of each two differences, and the differences themselves.
    pub fn averages(differences: &[f64]) -> Self {
        let halves: Vec<_> = sorted(differences).iter().map(|value| value / 2.0).collect();
        Self { left: halves.clone(), right: halves, triangular: true }
    }

    pub fn differences(one: &[f64], other: &[f64]) -> Self {
        let right = sorted(other).iter().rev().map(|value| -value).collect();
        Self { left: sorted(one), right, triangular: false }
    }

    fn count(&self) -> usize {
        let left = self.left.len();
        let right = self.right.len();
        if self.triangular { left * (left + 1) / 2 } else { left * right }
    }

    /// How many sums do not exceed `bound`, and the largest of them.
    fn up_to(&self, bound: f64) -> (usize, f64) {
        let mut count = 0;
        let mut largest = f64::MIN;
        let mut end = self.right.len();
        for (index, &left) in self.left.iter().enumerate() {
            let start = if self.triangular { index } else { 0 };
            while end > start && left + self.right[end - 1] > bound {
                end -= 1;
            }
            if end <= start {
                break;
            }
            count += end - start;
            largest = largest.max(difference(left, -self.right[end - 1]));
        }
        (count, largest)
    }

    /// `rank` counts from 1.
    fn nth(&self, rank: usize) -> f64 {
        let bounds = [self.left[0] + self.right[0], self.left[self.left.len() - 1] + self.right[self.right.len() - 1]];
        self.up_to(bisect(bounds, |bound| self.up_to(bound).0 >= rank)).1
    }

    pub fn median(&self) -> f64 {
        self.nth(self.count().div_ceil(2)).midpoint(self.nth(self.count() / 2 + 1))
    }

    /// From the sum of this rank to its like at the other end. None for rank 0, which no sum has.
    pub fn interval(&self, rank: usize) -> Option<[f64; 2]> {
        (rank > 0).then(|| [self.nth(rank), self.nth(self.count() + 1 - rank)])
    }

    /// The rank for `interval`, by the normal approximation to a test statistic of this variance.
    pub fn approximate_rank(&self, variance: f64) -> usize {
        (self.count() as f64 / 2.0 + normal_quantile(ALPHA / 2.0) * variance.sqrt()).round() as usize
    }
}
