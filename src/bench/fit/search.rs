//! Minimises a cost that has steps and no gradient: Beyer and Sendhoff's matrix adaptation evolution strategy, from
//! *Simplify Your Covariance Matrix Adaptation Evolution Strategy*.

use rayon::prelude::*;

use base::seed::{self, Stream};

const CANDIDATES: usize = 32;
const KEPT: usize = CANDIDATES / 2;

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Returns the middle of the last round. A single best candidate would fit the noise of the cost more.
pub fn minimise(
    cost: impl Fn(&[f32]) -> f32 + Sync,
    start: Vec<f32>,
    first_step: f32,
    rounds: u32,
    chance: &mut Stream,
) -> Vec<f32> {
    let (size, n) = (start.len(), start.len() as f32);
    let ranks = (1..=KEPT).map(|rank| (KEPT as f32 + 0.5).ln() - (rank as f32).ln());
    let weights: Vec<_> = ranks.clone().map(|weight| weight / ranks.clone().sum::<f32>()).collect();
    let mass = 1.0 / dot(&weights, &weights);
    let (path_rate, one_rate) = ((mass + 2.0) / (n + mass + 5.0), 2.0 / ((n + 1.3).powi(2) + mass));
    let kept_rate = (2.0 * (mass - 2.0 + 1.0 / mass) / ((n + 2.0).powi(2) + mass)).min(1.0 - one_rate);

    let (mut middle, mut step, mut path) = (start, first_step, vec![0.0; size]);
    let mut shape: Vec<Vec<f32>> =
        (0..size).map(|row| (0..size).map(|column| f32::from(row == column)).collect()).collect();
    for _ in 0..rounds {
        let draws: Vec<Vec<f32>> = (0..CANDIDATES).map(|_| (0..size).map(|_| seed::normal(chance)).collect()).collect();
        let point = |draw: &[f32]| -> Vec<f32> {
            middle.iter().zip(&shape).map(|(at, row)| at + step * dot(row, draw)).collect()
        };
        let mut ranked: Vec<_> = draws.into_par_iter().map(|draw| (cost(&point(&draw)), draw)).collect();
        ranked.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let kept = || ranked.iter().map(|(_, draw)| draw).zip(&weights);
        let mean: Vec<f32> = (0..size).map(|index| kept().map(|(draw, weight)| weight * draw[index]).sum()).collect();
        middle = point(&mean);
        for (way, mean) in path.iter_mut().zip(mean) {
            *way = (1.0 - path_rate) * *way + (mass * path_rate * (2.0 - path_rate)).sqrt() * mean;
        }
        // The shape grows along the path and the draws that did well, and shrinks otherwise.
        for row in &mut shape {
            let ways = kept().map(|(draw, weight)| (draw, kept_rate * weight)).chain([(&path, one_rate)]);
            let pulls: Vec<_> = ways.map(|(way, rate)| (way, rate / 2.0 * dot(row, way))).collect();
            for (index, cell) in row.iter_mut().enumerate() {
                *cell = *cell * (1.0 - (one_rate + kept_rate) / 2.0)
                    + pulls.iter().map(|(way, pull)| pull * way[index]).sum::<f32>();
            }
        }
        step *= (path_rate / 2.0 * (dot(&path, &path) / n - 1.0)).min(1.0).exp();
    }
    middle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_rosenbrocks_valley_to_the_end() {
        let cost =
            |at: &[f32]| at.windows(2).map(|it| 100.0 * (it[1] - it[0] * it[0]).powi(2) + (1.0 - it[0]).powi(2)).sum();
        let found = minimise(cost, vec![-1.0; 6], 0.3, 200, &mut seed::stream(0, "test"));
        assert!(found.iter().all(|value| (value - 1.0).abs() < 0.01), "{found:?}");
    }
}
