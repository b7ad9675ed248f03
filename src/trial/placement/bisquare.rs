//! Least squares with Tukey's bisquare weights, by iterative reweighting.

/// In robust deviations. It gives 95% of least squares' efficiency on normal errors.
const CUT_OFF: f64 = 4.685;
/// The median of |N(0, 1)|.
const MEDIAN_DEVIATION: f64 = 0.674_489_750_196_081_7;
const MOST_ROUNDS: usize = 200;

pub struct Regression<const N: usize> {
    pub coefficients: [f64; N],
    /// For each row, from 1 down to 0 for an outlier.
    pub weights: Vec<f64>,
    /// The residuals' robust deviation.
    pub scale: f64,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// By modified Gram-Schmidt. None if the rows do not tell the terms apart.
fn weighted<const N: usize>(rows: &[([f64; N], f64)], weights: &[f64]) -> Option<[f64; N]> {
    let column = |index: usize| -> Vec<f64> {
        let cells = rows.iter().map(|(terms, value)| *terms.get(index).unwrap_or(value));
        cells.zip(weights).map(|(cell, weight)| cell * weight.sqrt()).collect()
    };
    // The values go along as one more column.
    let mut columns: Vec<_> = (0..=N).map(column).collect();
    let sizes: Vec<_> = columns.iter().map(|column| dot(column, column)).collect();
    let mut shares = vec![vec![0.0; N + 1]; N];
    for index in 0..N {
        let basis = columns[index].clone();
        let size = Some(dot(&basis, &basis)).filter(|&size| size > 1e-10 * sizes[index])?;
        for (later, share) in columns.iter_mut().zip(&mut shares[index]).skip(index + 1) {
            *share = dot(&basis, later) / size;
            later.iter_mut().zip(&basis).for_each(|(cell, part)| *cell -= *share * part);
        }
    }
    let mut coefficients = [0.0; N];
    for index in (0..N).rev() {
        coefficients[index] = shares[index][N] - dot(&shares[index][..N], &coefficients);
    }
    Some(coefficients)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Each row is its terms and its value. It starts from plain least squares.
pub fn regress<const N: usize>(rows: &[([f64; N], f64)]) -> Option<Regression<N>> {
    let weights = vec![1.0; rows.len()];
    let mut fit = Regression { coefficients: weighted(rows, &weights)?, weights, scale: 0.0 };
    for _ in 0..MOST_ROUNDS {
        let misses: Vec<_> = rows.iter().map(|(terms, value)| (value - dot(terms, &fit.coefficients)).abs()).collect();
        fit.scale = median(misses.clone()) / MEDIAN_DEVIATION;
        // Rounding is no ground for calling a row an outlier.
        let cut_off = (CUT_OFF * fit.scale).max(1e-3);
        let weights: Vec<_> = misses.iter().map(|miss| (1.0 - (miss / cut_off).powi(2)).max(0.0).powi(2)).collect();
        let Some(next) = weighted(rows, &weights) else { break };
        let is_settled = next.iter().zip(fit.coefficients).all(|(next, last)| (next - last).abs() < 1e-10);
        fit.coefficients = next;
        fit.weights = weights;
        if is_settled {
            break;
        }
    }
    Some(fit)
}
