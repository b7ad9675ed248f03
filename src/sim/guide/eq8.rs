//! One side's half of Eq. 8, and its exact maximum.

use glam::Vec2;

use super::floor::FreeFloor;
use super::search;

pub struct Objective<'a> {
    pub predicted: Vec2,
    /// The last solution.
    pub previous: Vec2,
    pub sigma_m: f32,
    pub is_free: &'a dyn Fn(Vec2) -> bool,
}

impl Objective<'_> {
    pub fn value(&self, point: Vec2) -> f64 {
        let bell = |centre: Vec2| (-f64::from(point.distance_squared(centre) / (2.0 * self.sigma_m.powi(2)))).exp();
        bell(self.predicted) + bell(self.previous) // Eq. 6 and 7
    }

    fn has_two_peaks(&self) -> bool {
        self.predicted.distance(self.previous) > 2.0 * self.sigma_m
    }

    /// Of two equal peaks only the one by the prediction counts, or the guide would never come.
    pub fn allows(&self, point: Vec2) -> bool {
        (!self.has_two_peaks() || point.distance(self.predicted) <= point.distance(self.previous))
            && (self.is_free)(point)
    }

    /// The maximum on open ground. With the two centres at ±h, it lies at u = h tanh(u h / σ²) between them.
    fn peak(&self) -> Vec2 {
        let middle = self.predicted.midpoint(self.previous);
        if !self.has_two_peaks() {
            return middle;
        }
        let steepness = (self.predicted.distance(middle) / self.sigma_m).powi(2);
        let (mut low, mut high) = (0.0f32, 1.0f32);
        for _ in 0..24 {
            let share = low.midpoint(high);
            *(if share < (share * steepness).tanh() { &mut low } else { &mut high }) = share;
        }
        middle.lerp(self.predicted, high)
    }

    pub fn maximum(&self) -> Option<Vec2> {
        search::best(
            self.peak(),
            FreeFloor::REACH_M + self.sigma_m,
            |point| self.value(point),
            |point| self.allows(point),
        )
    }
}
