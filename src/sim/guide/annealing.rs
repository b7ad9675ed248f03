//! The paper's solver for Eq. 8: simulated annealing (section 5.2).
//!
//! As printed it accepts nearly every move, and its step turns negative and grows after 20 iterations, so that its
//! last point is metres out. This keeps the best point seen.

use std::f32::consts::TAU;

use glam::Vec2;

use super::eq8::Objective;
use base::seed::Stream;
use scene::parameters::annealing::Parameters;

pub(super) fn search(model: &Parameters, objective: &Objective, chance: &mut Stream) -> Option<Vec2> {
    let energy = |point: Vec2| objective.allows(point).then(|| objective.value(point));
    let mut current = (objective.predicted, energy(objective.predicted));
    let (mut best, mut way) = (current, Vec2::from_angle(TAU * chance()));
    for iteration in (0..model.iterations).map(|iteration| iteration as f32) {
        if chance() < model.turn_chance {
            way = Vec2::from_angle(TAU * chance());
        }
        let point = current.0 + way * (model.step_m - model.shortening_m * iteration);
        let proposed = (point, energy(point));
        let temperature = f64::from(model.temperature - model.cooling * iteration).max(1e-9);
        let is_accepted = match (current.1, proposed.1) {
            (Some(now), Some(next)) => f64::from(chance()) < ((next - now) / temperature).exp(), // Eq. 9
            // A search that starts in an obstacle wanders until it is out.
            (now, _) => now.is_none(),
        };
        current = if is_accepted { proposed } else { current };
        best = if proposed.1 > best.1 { proposed } else { best };
    }
    best.1.map(|_| best.0)
}
