//! Two refinements that DogMate's authors propose and leave undone (sections 6.2 and 6.4).

use glam::Vec2;

use super::dogmate::{Action, Actor, Entity, Movement};
use base::space::{Placement, heading, wrap};

/// Remembers what the dog last took the user to be doing.
#[derive(Default)]
pub struct History {
    latest: Option<(Action, f32)>,
}

impl History {
    /// For this long, the same intent again is the same action going on.
    const REPEAT_S: f32 = 8.0;
    /// For this long after setting out for one thing, getting away from others only follows from that.
    const SIDE_EFFECT_S: f32 = 4.0;

    pub fn note(&mut self, action: Action, time_s: f32) {
        if action.intent.actor() == Actor::User {
            self.latest = Some((action, time_s));
        }
    }

    pub fn prune(&self, actions: &mut Vec<Action>, time_s: f32) {
        let within = |for_s: f32| self.latest.filter(|(_, at_s)| time_s - at_s < for_s).map(|(action, _)| action);
        let is_users =
            |action: &Action, movement| (action.intent.actor(), action.intent.movement()) == (Actor::User, movement);
        let recent = actions.iter().copied().chain(within(Self::SIDE_EFFECT_S));
        let sought: Vec<_> = recent.filter(|it| is_users(it, Movement::Closer)).map(|it| it.entity).collect();
        actions.retain(|action| {
            let repeats =
                within(Self::REPEAT_S).is_some_and(|it| (it.intent, it.entity) == (action.intent, action.entity));
            let is_side_effect = is_users(action, Movement::Away) && sought.iter().any(|&it| it != action.entity);
            !repeats && !is_side_effect
        });
    }
}

/// People go for what they look at, and get away from what they have just seen.
pub struct FieldOfView {
    /// When each entity was last in it.
    seen_s: Vec<f32>,
}

impl FieldOfView {
    /// Narrower than a headset's, as the head turns to what matters.
    const HALF_ANGLE_DEG: f32 = 30.0;
    const MEMORY_S: f32 = 3.0;

    pub fn new(entities: usize) -> Self {
        Self { seen_s: vec![f32::MIN; entities] }
    }

    /// From 1 straight ahead to 0 at the edge, and below that outside.
    fn centrality(user: &Placement, point: Vec2) -> f32 {
        1.0 - wrap(heading(point - user.position) - user.heading_rad).abs().to_degrees() / Self::HALF_ANGLE_DEG
    }

    /// Call it on every cycle. It drops what the view rules out, and favours the approach that is straight ahead.
    pub fn weigh(&mut self, actions: &mut Vec<Action>, user: &Placement, entities: &[Option<Entity>], time_s: f32) {
        let centrality = |index: usize| entities[index].map_or(0.0, |it| Self::centrality(user, it.position));
        for (_, seen_s) in self.seen_s.iter_mut().enumerate().filter(|(index, _)| centrality(*index) > 0.0) {
            *seen_s = time_s;
        }
        actions.retain_mut(|action| match (action.intent.actor(), action.intent.movement()) {
            (Actor::Entity, _) => true,
            (Actor::User, Movement::Away) => time_s - self.seen_s[action.entity] <= Self::MEMORY_S,
            (Actor::User, Movement::Closer) => {
                action.relevance *= 1.0 + 3.0 * centrality(action.entity);
                centrality(action.entity) > 0.0
            }
        });
    }
}
