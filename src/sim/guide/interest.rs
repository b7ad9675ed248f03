//! The object of interest (section 5.1).

use std::f32::consts::PI;

use base::clock::TICK_S;
use base::space::{Placement, heading};
use scene::parameters::interest::Parameters;
use scene::{Exhibit, Polygon, Scene};

/// F (Eq. 4). An exhibit without a front counts as facing the user.
pub fn feasibility(model: &Parameters, user: Placement, exhibit: &Exhibit, distance_m: f32) -> f32 {
    let to_user = user.position - exhibit.anchor();
    let front_rad = exhibit.heading_deg.map_or(heading(to_user), f32::to_radians);
    let distance = (-model.falloff_per_m2 * distance_m * distance_m).exp(); // F_p
    let orientation = ((user.heading_rad - (front_rad - PI)).cos() + 1.0) / 2.0; // F_θ
    model.distance_weight * distance + model.orientation_weight * orientation
}

pub struct Interest {
    candidates: Vec<usize>,
    /// Ours: an exhibit in the next room is no candidate.
    walls: Vec<Polygon>,
    current: Option<usize>,
    /// The latest choice, and how long it has lasted.
    choice: (Option<usize>, f32),
}

impl Interest {
    /// A lower obstacle can be seen over.
    const WALL_M: f32 = 1.5;

    pub fn new(scene: &Scene) -> Self {
        let tall = scene.obstacles.iter().filter(|obstacle| obstacle.height_m >= Self::WALL_M).map(|it| &it.polygon);
        let walls = tall.chain(scene.models.iter().flat_map(|model| &model.screens)).cloned().collect();
        Self { candidates: scene.toured_exhibits(), walls, current: None, choice: (None, 0.0) }
    }

    pub fn advance(&mut self, parameters: &Parameters, scene: &Scene, user: Placement) -> Option<usize> {
        let score = |index: usize| {
            let (exhibit, anchor) = (&scene.exhibits[index], scene.exhibits[index].anchor());
            let mut distance_m = anchor.distance(user.position);
            let is_in_range = if self.current == Some(index) {
                if anchor != exhibit.position {
                    distance_m = distance_m.min(exhibit.plinth().distance(user.position) + parameters.depth_m);
                }
                distance_m <= parameters.range_m + parameters.margin_m
            } else {
                // What hangs on a wall, or stands inside a fence, is not hidden by it.
                let hides = |wall: &Polygon| wall.blocks(user.position, anchor, 0.0) && !wall.touches(anchor, 0.01);
                distance_m <= parameters.range_m && !self.walls.iter().any(hides)
            };
            is_in_range.then(|| (feasibility(parameters, user, exhibit, distance_m), index))
        };
        // Eq. 5, which is printed as an argmin.
        let best = self.candidates.iter().copied().filter_map(score).max_by(|a, b| a.0.total_cmp(&b.0));
        let best = best.map(|(_, index)| index);
        self.choice = (best, if best == self.choice.0 { self.choice.1 + TICK_S } else { 0.0 });
        if self.choice.1 > parameters.hold_s - TICK_S / 2.0 {
            self.current = best;
        }
        self.current
    }
}
