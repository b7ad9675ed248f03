//! Shapiro and Wilk's test of normality, after Royston, *Remark AS R94*.

use std::f64::consts::PI;

use statrs::distribution::{ContinuousCDF, Normal};

use super::{PValueMethod, Statistic, difference, mean, normal_quantile, sorted};

/// Royston's approximation holds for these sizes.
const SIZES: std::ops::RangeInclusive<usize> = 3..=5000;

/// What to add to the outermost two weights, as polynomials in 1/√n.
const CORRECTIONS: [[f64; 6]; 2] = [
    [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
    [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// For the upper half of the sample, from the largest value inwards.
fn weights(n: usize) -> Vec<f64> {
    if n == 3 {
        return vec![0.5f64.sqrt()];
    }
    let scores: Vec<_> = (1..=n / 2).map(|rank| -normal_quantile((rank as f64 - 0.375) / (n as f64 + 0.25))).collect();
    let squares = |half: &[f64]| 2.0 * half.iter().map(|value| value * value).sum::<f64>();
    let (outer, inner) = scores.split_at(if n > 5 { 2 } else { 1 });
    let corrected = outer.iter().zip(&CORRECTIONS);
    let mut weights: Vec<_> = corrected
        .map(|(score, correction)| score / squares(&scores).sqrt() + polynomial(correction, (n as f64).powf(-0.5)))
        .collect();
    let scale = ((1.0 - squares(&weights)) / squares(inner)).sqrt();
    weights.extend(inner.iter().map(|score| score * scale));
    weights
}

pub fn shapiro_wilk(values: &[f64]) -> Option<Statistic> {
    let (values, n, centre) = (sorted(values), values.len(), mean(values));
    if !SIZES.contains(&n) || difference(values[0], values[n - 1]) == 0.0 {
        return None;
    }
    let fitted: f64 = weights(n).iter().enumerate().map(|(i, weight)| weight * (values[n - 1 - i] - values[i])).sum();
    let w = (fitted * fitted / values.iter().map(|value| (value - centre).powi(2)).sum::<f64>()).min(1.0);
    let tail = |y: f64, x: f64, mean: &[f64], log_sd: &[f64]| {
        Normal::standard().sf((y - polynomial(mean, x)) / polynomial(log_sd, x).exp())
    };
    let y = (1.0 - w).max(f64::MIN_POSITIVE).ln();
    let size = n as f64;
    let p = match n {
        3 => (1.0 - 6.0 / PI * w.sqrt().acos()).max(0.0),
        4..=11 => {
            let y = -(0.459 * size - 2.273 - y).max(f64::MIN_POSITIVE).ln();
            tail(y, size, &[0.544, -0.39978, 0.025054, -6.714e-4], &[1.3822, -0.77857, 0.062767, -0.0020322])
        }
        _ => tail(y, size.ln(), &[-1.5861, -0.31082, -0.083751, 0.0038915], &[-0.4803, -0.082676, 0.0030302]),
    };
    Some(Statistic {
        value: w,
        p,
        method: if n == 3 { PValueMethod::Exact } else { PValueMethod::Royston },
        ..Statistic::default()
    })
}
