//! Where each of a group walks and stands: abreast where there is room, and else in file.

use glam::Vec2;

use super::Group;
use crate::steering;
use crate::walker::{SteeringGoal, Walker};
use crate::{AgentState, Snapshot};
use base::space::{direction, heading};

/// From the leader, to its left and ahead. Those at the sides lead a little, so that all can see each other.
const ABREAST: [Vec2; 2] = [Vec2::new(-0.68, 0.08), Vec2::new(0.68, 0.08)];
const IN_FILE_M: f32 = 0.85;
/// A place abreast needs this much free ground before it.
const FORESIGHT_M: f32 = 1.8;
/// In a denser crowd they walk in file.
const ROOMY_PER_M2: f32 = 1.2;
const ARRANGE_EVERY_TICKS: u64 = 18;
/// A companion aims to be in its place after this long.
const CATCHING_UP_S: f32 = 1.0;
const HURRYING: f32 = 1.3;
/// When the leader stands, a companion stops within the first distance, and follows again from the second.
const STANDING_M: [f32; 2] = [1.0, 1.9];

pub(super) struct Companion {
    pub agent: usize,
    /// In the leader's frame.
    pub slot: Vec2,
    /// Which of the leader's visits to a state it has shared.
    pub shared_visit: Option<u32>,
    is_standing: bool,
}

/// Each takes the nearest place that is open, so that nobody changes sides without need.
pub(super) fn arrange(group: &mut Group, leader: &Walker, now: &Snapshot) {
    if !leader.has_turn(now.ticks, ARRANGE_EVERY_TICKS) && now.ticks > 1 {
        return;
    }
    let (place, router) = (leader.place, &now.ground.router);
    let is_open = |slot: &Vec2| {
        let (spot, later) = (place.point(*slot), place.point(*slot + Vec2::Y * FORESIGHT_M));
        router.is_free(spot)
            && router.is_free(later)
            && router.is_clear(place.position, spot)
            && router.is_clear(spot, later)
    };
    let is_roomy = leader.ahead.people_per_m2 < ROOMY_PER_M2;
    let sides: Vec<_> = ABREAST.into_iter().filter(|slot| is_roomy && is_open(slot)).collect();
    let row = |rank: u8| {
        [Vec2::ZERO]
            .into_iter()
            .chain(sides.iter().copied())
            .map(move |slot| slot - Vec2::Y * IN_FILE_M * f32::from(rank))
    };
    let mut slots: Vec<_> = (0..).flat_map(row).skip(1).take(group.companions.len().max(sides.len())).collect();
    let mut unplaced: Vec<_> = group.companions.iter_mut().map(|(_, companion)| companion).collect();
    let off_m =
        |companion: &Companion, slot: Vec2| now.agents[companion.agent].place.position.distance(place.point(slot));
    while let Some((who, slot)) = (0..unplaced.len())
        .flat_map(|who| (0..slots.len()).map(move |slot| (who, slot)))
        .min_by_key(|&(who, slot)| off_m(unplaced[who], slots[slot]).to_bits())
    {
        unplaced.swap_remove(who).slot = slots.swap_remove(slot);
    }
}

/// A free spot for a companion to come back into the scene on.
pub(super) fn room_beside(leader: &AgentState, companion: usize, now: &Snapshot) -> Option<Vec2> {
    let (router, at) = (&now.ground.router, leader.place.position);
    let others = now.agents.iter().filter(|agent| agent.is_present).map(|agent| agent.place.position);
    // Each has its own bearings, as several may come back on one tick.
    let mut spots = (0..3).map(|turn| at + direction((companion + 2 * turn) as f32 * 1.05) * IN_FILE_M);
    spots.find(|&spot| {
        let is_apart = |other: Vec2| other.distance(spot) > 3.0 * now.scene.walking.radius_m;
        router.is_free(spot)
            && router.is_clear(at, spot)
            && others.clone().chain([now.user.place.position]).all(is_apart)
    })
}

impl Companion {
    pub fn new(agent: usize) -> Self {
        Self { agent, slot: Vec2::ZERO, shared_visit: None, is_standing: false }
    }

    pub fn goal(&mut self, leader: usize, leader_stands: bool, me: &Walker, now: &Snapshot) -> SteeringGoal {
        let (speed_mps, leader, position) = (now.scene.agents[leader].speed, &now.agents[leader], me.place.position);
        let (router, to_leader) = (&now.ground.router, leader.place.position - position);
        let towards = |pull, speed_mps| SteeringGoal { pull: Some(pull), speed_mps, ..SteeringGoal::default() };
        if leader_stands {
            let near_m = STANDING_M[usize::from(self.is_standing || me.is_impatient)];
            self.is_standing = to_leader.length() < near_m && (self.is_standing || router.is_free(position));
            if !self.is_standing {
                return towards(steering::arrive(leader.place.position, 0.7), speed_mps);
            }
            // Half to the leader, and half to whatever the leader faces.
            let facing = to_leader + leader.place.forward() * 0.6 * to_leader.length();
            return SteeringGoal { facing_rad: Some(heading(facing)), ..SteeringGoal::default() };
        }
        self.is_standing = false;
        let (forward, spot) = (leader.place.forward(), leader.place.point(self.slot));
        let wanted = leader.velocity + (spot - position) / CATCHING_UP_S;
        // One who is ahead lets the leader come up, and does not turn back.
        let is_near = to_leader.length() < STANDING_M[1];
        let way = if is_near { wanted + forward * (0.3 - wanted.dot(forward)).max(0.0) } else { wanted };
        let point = position + way.clamp_length_min(0.6);
        let point =
            if router.is_free(point) && router.is_clear(position, point) { point } else { leader.place.position };
        towards(steering::seek(point), wanted.length().clamp(0.2, HURRYING * speed_mps.max(0.5)))
    }
}
