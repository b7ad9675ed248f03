//! Doirado and Martinho, *DogMate: Intent Recognition through Anticipation*. An unexpected change in the distance
//! from the user to something marks a new action, whose movement and target give its intent.

use std::collections::VecDeque;

use glam::Vec2;
use serde::Deserialize;

use super::predictor::{Predictor, Sensation};
use animation::dog::Emotion;
use scene::parameters::dogmate::{Affordance, Parameters};

/// Section 6.5.
pub const CYCLE_HZ: u64 = 4;
/// From one cycle to the next, a slower move cannot be told from the sway of a head.
const BRISK_MPS: f32 = 0.6;
/// A slow walk stays under this even with its sway.
const FASTEST_SLOW_MPS: f32 = 0.75;
/// About one stride of a slow walk, over which that sway cancels.
const STRIDE_CYCLES: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Actor {
    User,
    Entity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Movement {
    Closer,
    Away,
}

impl Movement {
    fn at(change: f32, least: f32) -> Option<Self> {
        (change.abs() > least).then_some(if change < 0.0 { Self::Closer } else { Self::Away })
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Intent {
    Attack,
    Flee,
    Open,
    /// Of a door.
    Avoid,
    Talk,
    View,
    /// Of a person or a sight.
    Leave,
    /// These two are an enemy's own.
    Threaten,
    Withdraw,
}

impl Intent {
    /// Section 3.3. Where a bystander goes is no concern of the dog's.
    fn of(actor: Actor, movement: Movement, affordance: Affordance) -> Option<Self> {
        use Affordance as Affords;
        use Movement::*;
        Some(match (actor, movement, affordance) {
            (Actor::User, Closer, Affords::Attack) => Self::Attack,
            (Actor::User, Away, Affords::Attack) => Self::Flee,
            (Actor::User, Closer, Affords::Open) => Self::Open,
            (Actor::User, Away, Affords::Open) => Self::Avoid,
            (Actor::User, Closer, Affords::Talk) => Self::Talk,
            (Actor::User, Closer, Affords::View) => Self::View,
            (Actor::User, Away, Affords::Talk | Affords::View) => Self::Leave,
            (Actor::Entity, Closer, Affords::Attack) => Self::Threaten,
            (Actor::Entity, Away, Affords::Attack) => Self::Withdraw,
            (Actor::Entity, ..) => return None,
        })
    }

    pub fn actor(self) -> Actor {
        if matches!(self, Self::Threaten | Self::Withdraw) { Actor::Entity } else { Actor::User }
    }

    pub fn movement(self) -> Movement {
        match self {
            Self::Attack | Self::Open | Self::Talk | Self::View | Self::Threaten => Movement::Closer,
            Self::Flee | Self::Avoid | Self::Leave | Self::Withdraw => Movement::Away,
        }
    }
}

/// Where the dog would have a distance be, or not be, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Desire {
    Desired(f32),
    Undesired(f32),
}

impl Desire {
    /// Section 4.3, with the names of section 5.2.
    pub fn appraise(self, distance: &Sensation) -> Emotion {
        let worth = |distance_m: f32| match self {
            Self::Desired(desired_m) => -(distance_m - desired_m).abs(),
            Self::Undesired(undesired_m) => (distance_m - undesired_m).abs(),
        };
        let is_positive = worth(distance.sensed) > worth(distance.before);
        let is_better_than_expected = worth(distance.sensed) > worth(distance.expected);
        match (is_positive, is_better_than_expected) {
            (true, true) => Emotion::Happy,
            (true, false) => Emotion::Confused,
            (false, true) => Emotion::Surprised,
            (false, false) => Emotion::Angry,
        }
    }
}

/// What the dog believes of one thing.
#[derive(Clone, Copy, Debug)]
pub struct Entity {
    pub position: Vec2,
    /// It moves by itself.
    pub is_intentional: bool,
    pub affordance: Affordance,
    pub desire: Desire,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    pub intent: Intent,
    /// The entity's index, whoever acted.
    pub entity: usize,
    pub emotion: Emotion,
    pub relevance: f32,
}

/// The predictors for the user and one entity.
#[derive(Clone, Copy)]
struct Pair {
    /// The user and the entity, a cycle ago.
    before: [Vec2; 2],
    distance: Predictor,
    /// Of each along the line between them. A static entity's pair has no use for these.
    velocities: [Predictor; 2],
}

pub struct DogMate {
    parameters: Parameters,
    pairs: Vec<Option<Pair>>,
    /// Where the user has been in the last two strides, the latest first.
    trail: VecDeque<Vec2>,
}

impl DogMate {
    pub fn new(parameters: Parameters, entities: usize) -> Self {
        Self { parameters, pairs: vec![None; entities], trail: VecDeque::new() }
    }

    /// One cycle (section 4.4). An entity that is not sensed is `None`, and is forgotten.
    pub fn actions(&mut self, user: Vec2, entities: &[Option<Entity>]) -> Vec<Action> {
        // They stood before the scene began.
        self.trail.push_front(user);
        self.trail.resize(2 * STRIDE_CYCLES + 1, user);
        let (mut actions, strides) = (Vec::new(), [0, 1, 2].map(|ago| self.trail[ago * STRIDE_CYCLES]));
        let is_slow = user.distance(self.trail[2]) * CYCLE_HZ as f32 / 2.0 < FASTEST_SLOW_MPS;
        for (index, (pair, entity)) in self.pairs.iter_mut().zip(entities).enumerate() {
            match entity.filter(|entity| entity.position.distance(user) <= self.parameters.range_m) {
                Some(entity) => {
                    let (before, distance, velocities) = ([user, entity.position], <_>::default(), <_>::default());
                    let pair = pair.get_or_insert(Pair { before, distance, velocities });
                    pair.sense(&self.parameters, user, (index, &entity), &mut actions);
                    actions.extend(slow_action(&self.parameters, strides, index, &entity).filter(|_| is_slow));
                }
                None => *pair = None,
            }
        }
        actions
    }
}

/// Ours. A slow walker changes course too gently to surprise the paper's predictor. So each stride is also expected to
/// repeat the one before. `strides` are where the user is, and was one and two strides ago.
fn slow_action(it: &Parameters, strides: [Vec2; 3], index: usize, entity: &Entity) -> Option<Action> {
    let ([now, before, earlier], stride_s) = (strides, STRIDE_CYCLES as f32 / CYCLE_HZ as f32);
    if now.distance(before) > BRISK_MPS * stride_s {
        return None;
    }
    let [sensed, before, expected] = [now, before, 2.0 * before - earlier].map(|it| it.distance(entity.position));
    let least_m = (it.least_speed_mps * stride_s).max(it.least_error_m);
    let distance = Sensation { before, sensed, expected, expected_error: least_m };
    // To slow down is no new action.
    let movement =
        Movement::at(sensed - before, least_m).filter(|&it| Movement::at(sensed - expected, least_m) == Some(it))?;
    Some(Action {
        intent: Intent::of(Actor::User, movement, entity.affordance)?,
        entity: index,
        emotion: entity.desire.appraise(&distance),
        relevance: distance.relevance(),
    })
}

impl Pair {
    fn sense(&mut self, it: &Parameters, user: Vec2, (index, entity): (usize, &Entity), actions: &mut Vec<Action>) {
        let now = [user, entity.position];
        let before = std::mem::replace(&mut self.before, now);
        let distance = self.distance.sense(user.distance(entity.position), it.k, it.least_error_m);
        // Section 3.2: whoever's velocity was unexpected too is the one who moved.
        let causes = if entity.is_intentional {
            let along = (entity.position - user).normalize_or_zero();
            [0, 1].map(|who| {
                let velocity_mps = (now[who] - before[who]).dot(along) * CYCLE_HZ as f32;
                self.velocities[who].sense(velocity_mps, it.k, it.least_error_mps).filter(Sensation::is_salient)
            })
        } else {
            [distance, None]
        };
        let Some(distance) = distance.filter(Sensation::is_salient) else { return };
        // Section 3.1.
        let speed_mps = (distance.sensed - distance.before) * CYCLE_HZ as f32;
        let Some(movement) = Movement::at(speed_mps, it.least_speed_mps.max(BRISK_MPS)) else { return };
        actions.extend([Actor::User, Actor::Entity].into_iter().zip(causes).filter_map(|(actor, cause)| {
            Some(Action {
                intent: Intent::of(actor, movement, entity.affordance)?,
                entity: index,
                emotion: entity.desire.appraise(&distance),
                relevance: distance.relevance().max(cause?.relevance()),
            })
        }));
    }
}
