//! A pulse in the hand that touches something or somebody.

use glam::{Vec3, Vec3Swizzles};

use super::Locomotion;
use super::items::GRASP_M;
use base::input::UserInput;
use sim::Simulation;

/// A hand touches from this near, and has to leave by the second distance before it can touch again.
const TOUCH_M: [f32; 2] = [0.02, 0.07];
/// A person as an upright cylinder.
const BODY_RADIUS_M: f32 = 0.2;
const BODY_HEIGHT_M: f32 = 1.75;
const THING_STRENGTH: f32 = 0.8;
const PERSON_STRENGTH: f32 = 0.4;

#[derive(Default)]
pub struct Touches {
    /// For each hand: a thing, an item, and a person.
    touching: [[bool; 3]; 2],
}

fn distance_to_people(point: Vec3, simulation: &Simulation) -> f32 {
    let people = simulation.agents.iter().filter(|agent| agent.is_present);
    let across_m = people.map(|agent| agent.place.position.distance(point.xz())).fold(f32::INFINITY, f32::min);
    (across_m - BODY_RADIUS_M).max(0.0).hypot((point.y - BODY_HEIGHT_M).max(0.0))
}

impl Touches {
    /// The strength of each hand's pulse, as a touch begins. `input` is in the scene's frame.
    pub fn follow(&mut self, input: &UserInput, locomotion: &Locomotion, simulation: &Simulation) -> [Option<f32>; 2] {
        [0, 1].map(|side| {
            let tip = input.hands[side].aim?.position;
            let thing_m = locomotion.colliders.felt_distance(tip, TOUCH_M[1], simulation);
            // An item is felt just when it can be taken.
            let item = locomotion.items.nearest(&input.hands[side], &simulation.scene.items);
            let item_m = item.map_or(f32::INFINITY, |(_, gap_m)| gap_m - GRASP_M + TOUCH_M[0]);
            let near = [
                (thing_m, THING_STRENGTH),
                (item_m, THING_STRENGTH),
                (distance_to_people(tip, simulation), PERSON_STRENGTH),
            ];
            let begun = self.touching[side].iter_mut().zip(near).filter_map(|(touching, (distance_m, strength))| {
                let was = std::mem::replace(touching, distance_m < TOUCH_M[usize::from(*touching)]);
                (*touching && !was).then_some(strength)
            });
            begun.reduce(f32::max)
        })
    }
}
