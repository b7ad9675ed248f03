//! Intervals for the rank tests' effect sizes. Each holds the effects that its test, in its approximate form, would
//! not reject. Unlike a bootstrap's or Fisher's z's, they do not shrink to a point when everyone agrees.

use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::gamma::ln_gamma;

use super::{ALPHA, bisect, normal_quantile};

/// For a rank-biserial correlation that has `variance` if there is no effect, and 1 − ρ² of that under an effect ρ.
/// Of signs alone, this is Wilson's score interval.
pub fn of_correlation(r: f64, variance: f64) -> [f64; 2] {
    let k = normal_quantile(ALPHA / 2.0).powi(2) * variance;
    let reach = (k * (1.0 + k - r * r)).sqrt();
    [r - reach, r + reach].map(|end| (end / (1.0 + k)).clamp(-1.0, 1.0))
}

/// For a chi-squared statistic's share of the `most` that it can be: the symmetric range of Kent and Hainsworth,
/// *Confidence intervals for the noncentral chi-squared distribution*. Equal tails would give a small one [0, 0].
pub fn of_share(value: f64, df: f64, most: f64) -> [f64; 2] {
    let root = value.sqrt();
    let is_rejected = |centre: f64| {
        let reach = (root - centre).abs();
        let below = |end: f64| noncentral_cdf(end.max(0.0).powi(2), df, centre * centre);
        below(centre + reach) - below(centre - reach) > 1.0 - ALPHA
    };
    let widest = df.sqrt() + 4.0;
    let low = if is_rejected(0.0) { bisect([(root - widest).max(0.0), root], |it| !is_rejected(it)) } else { 0.0 };
    [low, bisect([root, root + widest], is_rejected)].map(|end| (end * end / most).min(1.0))
}

/// A Poisson mixture of central distributions, summed over the terms that weigh anything.
fn noncentral_cdf(value: f64, df: f64, noncentrality: f64) -> f64 {
    let mean = (noncentrality / 2.0).max(1e-100);
    let half = value / 2.0;
    let poisson = |count: f64, mean: f64| (count * mean.ln() - mean - ln_gamma(count + 1.0)).exp();
    let reach = 7.0 * mean.sqrt() + 12.0;
    let mut count = (mean - reach).max(0.0).floor();
    let mut central = ChiSquared::new(df + 2.0 * count).map_or(0.0, |it| it.cdf(value));
    let mut weight = poisson(count, mean);
    let mut step = poisson(df / 2.0 + count, half);
    let mut sum = 0.0;
    while count < mean + reach {
        sum += weight * central;
        central -= step;
        count += 1.0;
        (weight, step) = (weight * mean / count, step * half / (df / 2.0 + count));
    }
    sum
}
