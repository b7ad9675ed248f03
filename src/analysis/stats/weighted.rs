//! The rank tests of one factor, where participants fall into groups of unequal size by other factors.
//!
//! Each group weighs the same. Each variance is that over the relabellings which the plain test allows, and with one
//! group each statistic is the plain test's.

use super::ranks::Ranks;
use super::shift::PairSums;
use super::{PValueMethod, Statistic, chi_squared, effect, mean, normal_p};

/// One for each member of each group in turn. They add up to the number of members.
fn weights<T>(groups: &[Vec<T>]) -> Vec<f64> {
    let share = groups.iter().map(Vec::len).sum::<usize>() as f64 / groups.len() as f64;
    groups.iter().flat_map(|group| vec![share / group.len() as f64; group.len()]).collect()
}

fn of_correlation(value: f64, z: f64, [r, variance]: [f64; 2], estimates: &[f64]) -> Statistic {
    Statistic {
        value,
        p: normal_p(z),
        method: PValueMethod::WeightedNormal,
        effect: Some(r),
        effect_interval: (variance > 0.0).then(|| effect::of_correlation(r, variance)),
        estimate: Some(mean(estimates)),
        ..Statistic::default()
    }
}

/// `groups` holds each group's differences.
pub fn signed_rank(groups: &[Vec<f64>]) -> Option<Statistic> {
    let nonzero: Vec<_> = groups.concat().into_iter().zip(weights(groups)).filter(|(it, _)| *it != 0.0).collect();
    let ranks = Ranks::new(&nonzero.iter().map(|(difference, _)| difference.abs()).collect::<Vec<_>>());
    let (mut signed, mut total, mut squares) = (0.0, 0.0, 0.0);
    for ((difference, weight), rank) in nonzero.into_iter().zip(ranks.of) {
        signed += (weight * rank).copysign(difference);
        total += weight * rank;
        squares += (weight * rank).powi(2);
    }
    let estimates: Vec<_> = groups.iter().map(|group| PairSums::averages(group).median()).collect();
    let smaller = (total - signed.abs()) / 2.0;
    let effect = [signed / total, squares / (total * total)];
    (total > 0.0).then(|| of_correlation(smaller, signed / squares.sqrt(), effect, &estimates))
}

/// `groups` holds each group's rows, and a row a participant's value under each condition.
pub fn friedman(groups: &[Vec<Vec<f64>>]) -> Option<Statistic> {
    let rows = groups.concat();
    let count = groups.first()?.first()?.len();
    let (mut sums, mut squares, df) = (vec![0.0; count], 0.0, count as f64 - 1.0);
    for (row, weight) in rows.iter().zip(weights(groups)) {
        for (sum, rank) in sums.iter_mut().zip(Ranks::new(row).of) {
            let deviation = weight * (rank - df / 2.0 - 1.0);
            *sum += deviation;
            squares += deviation * deviation;
        }
    }
    let value = df * sums.iter().map(|sum| sum * sum).sum::<f64>() / Some(squares).filter(|&it| it > 0.0)?;
    Some(Statistic { method: PValueMethod::WeightedChiSquared, ..chi_squared(value, df, rows.len() as f64 * df)? })
}

/// Independent samples, ranked within each group as in van Elteren's test.
pub struct Strata<'a> {
    /// By group and condition. None may be empty.
    values: &'a [Vec<Vec<f64>>],
    /// For each condition, its mean rank as a share of its group's size, added over the groups; and that sum's
    /// variance.
    sums: Vec<[f64; 2]>,
}

impl<'a> Strata<'a> {
    pub fn new(values: &'a [Vec<Vec<f64>>]) -> Self {
        let mut sums = vec![[0.0; 2]; values[0].len()];
        for samples in values {
            let ranks = Ranks::new(&samples.concat());
            let count = ranks.of.len() as f64;
            let mut rest = &ranks.of[..];
            let variance = (count.powi(3) - count - ranks.ties) / (12.0 * (count - 1.0) * count * count);
            for ([sum, spread], sample) in sums.iter_mut().zip(samples) {
                *sum += rest.split_off(..sample.len()).map_or(0.0, mean) / count;
                *spread += variance / sample.len() as f64;
            }
        }
        Self { values, sums }
    }

    pub fn kruskal_wallis(&self) -> Option<Statistic> {
        let precision =
            Some(self.sums.iter().map(|[_, spread]| 1.0 / spread).sum::<f64>()).filter(|it| it.is_finite())?;
        let centre = self.sums.iter().map(|[sum, spread]| sum / spread).sum::<f64>() / precision;
        let h = self.sums.iter().map(|[sum, spread]| (sum - centre).powi(2) / spread).sum();
        let count = self.values.iter().flatten().map(Vec::len).sum::<usize>() as f64;
        Some(Statistic {
            method: PValueMethod::WeightedChiSquared,
            ..chi_squared(h, self.sums.len() as f64 - 1.0, count - 1.0)?
        })
    }

    /// z is positive if `one` ranks higher. The effect is the mean of the groups' rank-biserial correlations.
    pub fn dunn(&self, one: usize, other: usize) -> Option<Statistic> {
        let contrast = |[[first, spread], [second, more]]: [[f64; 2]; 2]| (first - second, spread + more);
        let (difference, variance) = contrast([self.sums[one], self.sums[other]]);
        let z = difference / Some(variance).filter(|&it| it > 0.0)?.sqrt();
        let pairs: Vec<_> = self.values.iter().map(|it| vec![it[one].clone(), it[other].clone()]).collect();
        let alone = Strata::new(&pairs).sums;
        let scale = 2.0 / pairs.len() as f64;
        let (difference, variance) = contrast([alone[0], alone[1]]);
        let estimates: Vec<_> = pairs.iter().map(|pair| PairSums::differences(&pair[0], &pair[1]).median()).collect();
        Some(of_correlation(z, z, [scale * difference, scale * scale * variance], &estimates))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{RankedGroups, friedman as plain_friedman, signed_rank as plain_signed_rank};
    use super::*;

    #[test]
    fn with_one_group_each_is_the_plain_test() {
        let mut chance = base::seed::stream(1, "weighted");
        let mut draw = |count| Vec::from_iter((0..count).map(|_| f64::from((9.0 * chance()).floor() - 3.0)));
        let differences = draw(40);
        let rows = Vec::from_iter((0..12).map(|_| draw(4)));
        let samples = [vec![draw(7), draw(15), draw(10)]];
        let strata = Strata::new(&samples);
        let groups = RankedGroups::new(&samples[0]);
        for (weighted, plain) in [
            (signed_rank(std::slice::from_ref(&differences)), plain_signed_rank(&differences)),
            (friedman(std::slice::from_ref(&rows)), plain_friedman(&rows)),
            (strata.kruskal_wallis(), groups.kruskal_wallis()),
            (strata.dunn(0, 2), groups.dunn(0, 2)),
        ] {
            let figures = |it: Statistic| [it.value, it.p, it.effect.unwrap(), it.effect_interval.unwrap()[1]];
            let weighted = figures(weighted.unwrap());
            let plain = figures(plain.unwrap());
            assert!(
                weighted.iter().zip(plain).all(|(one, other)| (one - other).abs() < 1e-9),
                "{weighted:?} {plain:?}"
            );
        }
    }
}
