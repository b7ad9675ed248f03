//! What describes a sample.

use super::{difference, sorted, student};

/// The descriptive statistics of one sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    pub mean: f64,
    /// None for one value.
    pub sd: Option<f64>,
    /// Of the mean.
    pub interval: Option<[f64; 2]>,
    pub min: f64,
    /// Linear between ranks, as NumPy and R have them.
    pub quartiles: [f64; 3],
    pub max: f64,
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

impl Summary {
    pub fn of(values: &[f64]) -> Option<Self> {
        let values = sorted(values);
        let min = *values.first()?;
        let max = *values.last()?;
        let mean = mean(&values);
        let df = values.len() as f64 - 1.0;
        let squares: f64 = values.iter().map(|&value| difference(value, mean).powi(2)).sum();
        let sd = (df > 0.0).then(|| (squares / df).sqrt());
        let reach = sd.and_then(|sd| Some(student::critical(df)? * sd / (df + 1.0).sqrt()));
        let quartiles = [0.25, 0.5, 0.75].map(|share| {
            let place = share * df;
            let below = values[place as usize];
            let above = values[place.ceil() as usize];
            below + place.fract() * (above - below)
        });
        Some(Self { mean, sd, interval: reach.map(|reach| [mean - reach, mean + reach]), min, quartiles, max })
    }

    /// Each group weighs the same, whatever its size. None of them may be empty.
    pub fn of_groups(groups: &[Vec<f64>]) -> Option<Self> {
        let plain = Self::of(&groups.concat())?;
        if groups.iter().all(|group| group.len() == groups[0].len()) {
            return Some(plain);
        }
        let weigh = |group: &Vec<f64>| {
            let weight = 1.0 / (groups.len() * group.len()) as f64;
            Vec::from_iter(group.iter().map(|&value| (value, weight)))
        };
        let mut weighted: Vec<_> = groups.iter().flat_map(weigh).collect();
        weighted.sort_by(|one, other| one.0.total_cmp(&other.0));
        let total = |term: &dyn Fn(f64, f64) -> f64| weighted.iter().map(|&(value, weight)| term(value, weight)).sum();
        let (centre, squared_weights): (f64, f64) = (total(&|it, weight| it * weight), total(&|_, it| it * it));
        let spread: f64 = total(&|value, weight| weight * difference(value, centre).powi(2));
        // The mean's error comes from the variance within the groups.
        let df = (weighted.len() - groups.len()) as f64;
        let squares = groups.iter().filter_map(|it| Some(Self::of(it)?.sd?.powi(2) * (it.len() - 1) as f64));
        let reach = student::critical(df)? * (squares.sum::<f64>() / df * squared_weights).sqrt();
        let value_at = |share: f64| {
            let mut below = 0.0;
            let reached = weighted.iter().find(|(_, weight)| {
                below += weight;
                below >= share
            });
            reached.map_or(plain.max, |(value, _)| *value)
        };
        Some(Self {
            mean: centre,
            sd: Some((spread / (1.0 - squared_weights)).sqrt()),
            interval: Some([centre - reach, centre + reach]),
            quartiles: [0.25, 0.5, 0.75].map(|share| value_at(share - 1e-9).midpoint(value_at(share + 1e-9))),
            ..plain
        })
    }

    pub fn median(&self) -> f64 {
        self.quartiles[1]
    }
}
