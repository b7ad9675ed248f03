//! PAVAL: the guide's position (section 5.2), then its orientation (section 5.3).

use glam::Vec2;

use super::eq8::Objective;
use super::floor::{FreeFloor, off_sight_line};
use super::{Positioning, Situation, annealing, search};
use base::seed::{self, Stream};
use base::space::Placement;
use scene::Guide;
use scene::parameters::guide_model::{self, Curves, Side, Sides};
use scene::parameters::paval::{Parameters, Solver};

pub struct Paval {
    parameters: Parameters,
    annealing: scene::parameters::annealing::Parameters,
    curves: Sides<Curves>,
    chance: Stream,
    /// The last solution of Eq. 8, with its exhibit and side.
    previous: Option<(Vec2, usize, Side)>,
}

impl Paval {
    /// Shifts that differ by less are alike.
    const ALIKE_M: f32 = 0.01;

    pub fn new(guide: &Guide, seed: u64) -> Self {
        let (curves, chance) = (guide.model.paval, seed::stream(seed, "annealing"));
        Self { parameters: guide.paval, annealing: guide.annealing, curves, chance, previous: None }
    }

    /// The sides that Eq. 8 chooses between. Left to itself it would keep the guide pressed against a wall.
    fn open_sides(&self, predicted: &Sides<Vec2>, held: Option<Side>, is_free: &dyn Fn(Vec2) -> bool) -> Vec<Side> {
        let shifts_m = Side::BOTH.map(|side| {
            let spot = search::nearest(predicted[side], FreeFloor::REACH_M, is_free);
            spot.map_or(f32::INFINITY, |spot| spot.distance(predicted[side]))
        });
        let least_m = shifts_m[0].min(shifts_m[1]);
        let slack_m = |side| Self::ALIKE_M + if held == Some(side) { self.parameters.loyalty_m } else { 0.0 };
        let sides = Side::BOTH.into_iter().zip(shifts_m);
        sides.filter(|&(side, shift_m)| shift_m < least_m + slack_m(side)).map(|(side, _)| side).collect()
    }
}

impl Positioning for Paval {
    fn stance(&mut self, &Situation { user, guide, interest, floor }: &Situation) -> Option<Placement> {
        let (last, (index, exhibit)) = (self.previous.take(), interest?);
        let Parameters { solver, sigma_m, radius_ratio, least_radius_m, farthest_m, sight_line_m, .. } =
            self.parameters;
        let (frame, distance_m) =
            (guide_model::frame(exhibit.anchor(), user), exhibit.anchor().distance(user.position));
        let predict = |side| frame.point(self.curves[side].position(distance_m.min(farthest_m))); // Eq. 1, 2
        let predicted = Sides { left: predict(Side::Left), right: predict(Side::Right) };
        let is_free = |point: Vec2| {
            point.distance(frame.position) <= (radius_ratio * distance_m).max(least_radius_m)
                && off_sight_line(point, user.position, frame.position).0 >= sight_line_m
                && floor.is_free(point)
        };

        let previous = last.map_or(guide.position, |(solution, ..)| solution);
        let held = last.filter(|(_, exhibit, _)| *exhibit == index).map(|(.., side)| side);
        let solutions = self.open_sides(&predicted, held, &is_free).into_iter().filter_map(|side| {
            let objective = Objective { predicted: predicted[side], previous, sigma_m, is_free: &is_free };
            let point = match solver {
                Solver::Exact => objective.maximum(),
                Solver::Annealing => annealing::search(&self.annealing, &objective, &mut self.chance),
            };
            // From afar the two sides' maxima round to the same value.
            point.map(|point| (objective.value(point) - 1e-9 * f64::from(point.distance(previous)), point, side))
        });
        let (_, position, side) = solutions.max_by(|a, b| a.0.total_cmp(&b.0))?; // Eq. 8
        self.previous = Some((position, index, side));

        let local = frame.inverse().point(guide.position);
        let heading_rad = frame.heading_rad + self.curves[Side::of(local)].orientation_rad(local); // Eq. 3
        Some(Placement { position, heading_rad })
    }
}
