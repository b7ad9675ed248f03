//! From positioning to locomotion (section 5.4), with no needless movement (guideline DG3).

use glam::Vec2;

use super::passing::Passing;
use crate::perception::User;
use crate::route::Router;
use crate::steering;
use crate::walker::{SteeringGoal, Walker};
use base::clock::TICK_S;
use base::space::{Placement, heading, wrap};
use scene::Guide;

#[derive(Default)]
pub struct Mobility {
    is_walking: bool,
    is_turning: bool,
    /// How long it has been outside each dead band.
    away_s: f32,
    askew_s: f32,
    /// A spot that it has come as near to as the walls let it.
    out_of_reach: Option<Vec2>,
    passing: Passing,
}

impl Mobility {
    pub fn is_in_place(&self) -> bool {
        !self.is_walking && self.away_s == 0.0
    }

    pub fn advance(
        &mut self,
        guide: &Guide,
        router: &Router,
        stance: Placement,
        user: &User,
        me: &mut Walker,
    ) -> SteeringGoal {
        let (model, user_stands, user) = (&guide.moving, !user.is_walking(), user.place.position);
        let is_off = |point: Vec2| point.distance(stance.position) > model.dead_band_m;
        if self.is_walking && me.arrived {
            self.is_walking = false;
            self.is_turning = true;
            self.out_of_reach = is_off(me.place.position).then_some(stance.position);
        }
        self.out_of_reach.take_if(|spot| is_off(*spot));
        let is_away = !self.is_walking && is_off(me.place.position) && self.out_of_reach.is_none();
        self.away_s = if is_away { self.away_s + TICK_S } else { 0.0 };
        self.is_walking |= self.away_s > model.dead_band_s;
        if self.is_walking {
            let via = self.passing.via(router, me.place.position, stance.position, user, model.passing_m);
            let pull = via.map_or(steering::arrive(stance.position, 0.0), steering::seek);
            // Avoidance would only fight the planned way round a user who stands.
            me.keeps_from_user_m = Some(if user_stands { 0.0 } else { 0.9 * model.passing_m });
            let meets_user = user_stands && via.is_some();
            return SteeringGoal { pull: Some(pull), speed_mps: guide.speed, meets_user, ..SteeringGoal::default() };
        }

        // Away from its spot, the method's orientation means nothing.
        let facing_rad = self.out_of_reach.map_or(stance.heading_rad, |_| heading(user - me.place.position));
        let off_deg = if is_away { 0.0 } else { wrap(facing_rad - me.place.heading_rad).abs().to_degrees() };
        self.askew_s = if off_deg > model.dead_band_deg { self.askew_s + TICK_S } else { 0.0 };
        let is_at_rest = off_deg < 0.1 && me.velocity == Vec2::ZERO;
        self.is_turning = !is_away && (self.is_turning && !is_at_rest || self.askew_s > model.dead_band_s);
        SteeringGoal { facing_rad: self.is_turning.then_some(facing_rad), ..SteeringGoal::default() }
    }
}

/// With no dead band. A walker ignores the last few centimetres, so it slides those.
pub fn exactly_to(spot: Placement, speed_mps: f32, me: &mut Walker) -> SteeringGoal {
    const SLIDING_MPS: f32 = 0.3;
    let off_m = me.place.position.distance(spot.position);
    if me.arrived && off_m < 0.2 {
        me.place.position = me.place.position.move_towards(spot.position, SLIDING_MPS * TICK_S);
    }
    me.keeps_from_user_m = Some(0.0);
    let (pull, facing_rad) = (Some(steering::arrive(spot.position, 0.0)), Some(spot.heading_rad));
    SteeringGoal { pull, speed_mps, facing_rad, only_shuffles: off_m < 0.7, ..SteeringGoal::default() }
}
