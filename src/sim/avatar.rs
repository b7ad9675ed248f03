//! An agent whom the user steers.

use hecs::{With, World};

use crate::arbiter::{Priority, SteeringRequests};
use crate::entities::AgentIndex;
use crate::perception::User;
use crate::response::Response;
use crate::systems::Context;
use crate::walker::Walker;
use base::clock::TICK_S;
use base::space::{Placement, heading, turn_towards};

/// It goes where the user goes, and the others see it in the user's place.
pub struct Avatar;

/// Keeps the agent's own behaviours waiting.
pub fn steer(world: &mut World, _: &mut Context) {
    let avatars = world.query_mut::<With<(&mut SteeringRequests, &Walker, &mut Response), &Avatar>>();
    for (requests, walker, response) in avatars {
        requests.make(Priority::AVATAR, || Some(walker.goal));
        *response = Response::default();
    }
}

pub fn follow_user(world: &mut World, Context { now, .. }: &mut Context) {
    for (&AgentIndex(index), walker) in world.query_mut::<With<(&AgentIndex, &mut Walker), &Avatar>>() {
        let (velocity, was_rad) = (now.user.velocity, now.agents[index].place.heading_rad);
        let wanted_rad = if velocity.length() > User::WALKING_MPS { heading(velocity) } else { was_rad };
        let most_rad = 2.0 * now.scene.walking.turn_rate_dps.to_radians() * TICK_S;
        walker.place = Placement { heading_rad: turn_towards(was_rad, wanted_rad, most_rad), ..now.user.place };
        walker.velocity = velocity;
    }
}
