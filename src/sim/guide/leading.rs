//! The guide leads the way to an exhibit, and waits for a visitor who lags.

use glam::Vec2;

use super::floor::FreeFloor;
use crate::steering;
use crate::walker::{SteeringGoal, Walker};
use crate::walking::WalkingArea;
use base::clock::TICK_S;
use base::space::{direction, heading};
use scene::{Exhibit, Guide};

/// Where it stands to show the exhibit: this far off, and this far round from its front.
const BESIDE_M: f32 = 1.3;
const BESIDE_DEG: f32 = 60.0;
/// People in a headset walk slowly.
const SPEED_MPS: f32 = 0.9;
/// It stops when the visitor is further behind than the first, and goes on when they are within the second.
const LAG_M: [f32; 2] = [3.5, 2.3];
const ARRIVED_M: f32 = 2.5;
const GIVES_UP_S: f32 = 25.0;

pub struct Lead {
    pub exhibit: usize,
    /// It stands still for someone who speaks to it.
    pub is_held: bool,
    /// How long it has stood without a break for the visitor to come.
    pub waited_s: f32,
    spot: Vec2,
    anchor: Vec2,
    is_waiting: bool,
}

impl Lead {
    pub fn new(index: usize, exhibit: &Exhibit, guide: &Guide, ground: &WalkingArea, user: Vec2) -> Self {
        let anchor = exhibit.anchor();
        let front_rad = exhibit.heading_deg.map_or(heading(user - anchor), f32::to_radians);
        let [one, other] =
            [1.0, -1.0].map(|side| anchor + direction(front_rad + side * BESIDE_DEG.to_radians()) * BESIDE_M);
        // On the far side, it is not in the way of whoever follows.
        let far = if one.distance(user) > other.distance(user) { one } else { other };
        let floor = FreeFloor::new(&ground.walls, anchor, guide.moving.clearance_m);
        let spot = floor.nearest_free(far).or_else(|| floor.unscreened().nearest_free(far)).unwrap_or(far);
        Self { exhibit: index, is_held: false, waited_s: 0.0, spot, anchor, is_waiting: false }
    }

    pub fn is_over(&self, user: Vec2, interest: Option<usize>) -> bool {
        interest == Some(self.exhibit) || user.distance(self.anchor) < ARRIVED_M || self.waited_s > GIVES_UP_S
    }

    pub(super) fn goal(&mut self, guide: &Guide, user: Vec2, me: &Walker) -> SteeringGoal {
        let position = me.place.position;
        let is_behind = user.distance(self.spot) > position.distance(self.spot);
        self.is_waiting = is_behind && user.distance(position) > LAG_M[usize::from(self.is_waiting)];
        let stands = self.is_waiting || position.distance(self.spot) < 0.3 || me.arrived && me.has_stopped_short;
        self.waited_s = if stands { self.waited_s + TICK_S } else { 0.0 };
        let pull = Some(steering::arrive(self.spot, 0.0));
        if stands || self.is_held {
            return SteeringGoal { pull, facing_rad: Some(heading(user - position)), ..SteeringGoal::default() };
        }
        SteeringGoal { pull, speed_mps: guide.speed.min(SPEED_MPS), ..SteeringGoal::default() }
    }
}
