//! Agents step away from a user who comes too near.

use hecs::World;

use crate::arbiter::{Priority, SteeringRequests};
use crate::steering;
use crate::systems::Context;
use crate::walker::{SteeringGoal, Walker};

const TOO_NEAR_M: f32 = 1.0;

pub fn steer(world: &mut World, context: &mut Context) {
    let user = context.now.user.place.position;
    for (walker, requests) in world.query_mut::<(&Walker, &mut SteeringRequests)>() {
        if walker.place.position.distance(user) < TOO_NEAR_M {
            let pull = steering::flee(&walker.place, user, &context.now.ground.router);
            let goal = SteeringGoal { pull: Some(pull), speed_mps: 0.6, ..SteeringGoal::default() };
            requests.make(Priority(35), || Some(goal));
        }
    }
}
