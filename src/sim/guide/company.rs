//! With no exhibit near, the guide walks beside the user. The paper says only that it follows (section 5.1).
//!
//! It goes by where the user walks and never by where they look.

use glam::Vec2;

use super::Situation;
use base::space::{Placement, heading};
use scene::parameters::company::Parameters;

#[derive(Default)]
pub struct Escort {
    /// A point that the user drags along on a cord one stride long. A sway leaves the cord slack.
    trail: Option<Vec2>,
    /// The way that the user walks, while the cord is taut.
    way: Option<Vec2>,
    spot: Option<Vec2>,
}

impl Escort {
    pub fn watch(&mut self, parameters: &Parameters, situation: &Situation) {
        let user = situation.user.position;
        let trail = self.trail.get_or_insert(user);
        self.way = (trail.distance(user) > parameters.stride_m + 0.01).then(|| (user - *trail).normalize());
        *trail = self.way.map_or(*trail, |way| user - way * parameters.stride_m);
    }

    /// The method has a stance of its own.
    pub fn part(&mut self, stance: Placement) -> Placement {
        self.spot = None;
        stance
    }

    pub fn stance(&mut self, parameters: &Parameters, &Situation { user, guide, floor, .. }: &Situation) -> Placement {
        let (user, to_guide) = (user.position, guide.position - user.position);
        let kept = self.spot.unwrap_or(guide.position);
        let wanted = match self.way {
            Some(way) => {
                let aside = way.perp() * parameters.beside_m.copysign(way.perp_dot(to_guide));
                let beside = user + aside + way * parameters.ahead_m;
                if floor.is_free(beside) { beside } else { user - way * parameters.behind_m }
            }
            None if kept.distance(user) <= parameters.farthest_m => kept,
            None => user + to_guide.clamp_length_max(parameters.behind_m),
        };
        // Once it has a spot, a user who sways behind a pillar does not drive it off.
        let free = if self.spot == Some(wanted) {
            floor.unscreened().nearest_free(wanted)
        } else {
            floor.nearest_free(wanted)
        };
        let position = *self.spot.insert(free.unwrap_or(guide.position));
        Placement { position, heading_rad: heading(-to_guide) }
    }
}
