//! Idle-viewing and visual search, from section 3.3 of Wißner and others.

use glam::Vec2;

use super::look::{Look, Reason};
use super::view::{Aim, Dwell, View};
use animation::HeadTurn;
use base::clock::TICK_S;
use base::seed::Stream;
use scene::parameters::attention::Parameters;
use scene::target::Target;

/// People seldom rest their eyes above the horizon.
const IDLE_UP_SHARE: f32 = 0.15;
/// From the right edge to the left and back: shares of the half-angle, and seconds. The eyes stop on the way.
const SWEEP: [(f32, f32); 6] = [(-1.0, 1.4), (-0.3, 0.45), (0.3, 0.45), (1.0, 1.4), (0.3, 0.45), (-0.3, 0.45)];

/// Each keeps its place while something else has the eyes.
#[derive(Default)]
pub struct Patterns {
    idle: Option<Dwell>,
    /// The stop in the sweep, and how long it has lasted.
    search: (usize, f32),
}

impl Patterns {
    pub fn idle(&mut self, model: &Parameters, view: &View, chance: &mut Stream) -> Option<Look> {
        self.idle.as_mut().and_then(|dwell| dwell.hold(view, Reason::Idle)).or_else(|| {
            let shares = Vec2::new(2.0 * chance() - 1.0, chance() * (1.0 + IDLE_UP_SHARE) - IDLE_UP_SHARE);
            let angles_deg = shares * Vec2::new(model.half_angle_deg.min(90.0), model.vertical_half_angle_deg);
            let aim = Aim::Bearing(Target::Elsewhere, angles_deg.map(f32::to_radians));
            self.idle = Some(Dwell { aim, left_s: model.idle_look_s.at(chance()) });
            view.look(aim, Reason::Idle)
        })
    }

    /// The sweep goes by the heading, so it works as well on the move.
    pub fn search(&mut self, model: &Parameters, view: &View) -> Option<Look> {
        let (stop, since_s) = &mut self.search;
        *since_s += TICK_S;
        if *since_s > SWEEP[*stop].1 {
            *stop = (*stop + 1) % SWEEP.len();
            *since_s = 0.0;
        }
        // The eyes lead, so that it is the head that comes to the edge.
        let edge_rad = (model.half_angle_deg / HeadTurn::Slow.head_share()).min(90.0).to_radians();
        view.look(Aim::Bearing(Target::Elsewhere, Vec2::new(SWEEP[*stop].0 * edge_rad, 0.04)), Reason::Search)
    }
}
