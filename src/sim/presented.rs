//! What a scene's rules have shown, played and made felt so far.

use glam::{Mat4, Quat, Vec2};

use crate::Snapshot;
use crate::attention::eyes;
use base::clock::TICK_S;
use base::space::{Pose, at_height};
use scene::Scene;
use scene::stimulus::{Display, Mount, Stimulus};

/// Where a sign is worn, as a guess: the simulation does not know who plays an agent.
const WORN_BELOW_EYES_M: f32 = 0.35;
const WORN_FROM_MIDDLE_M: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
struct Pulse {
    from_s: f32,
    for_s: f32,
    strength: f32,
}

#[derive(Clone, Debug)]
pub struct Presented {
    signs: Vec<bool>,
    models: Vec<bool>,
    /// For each of the scene's sounds, when it was last begun.
    pub sounds: Vec<Option<f32>>,
    /// For each hand, its latest pulse.
    pulses: [Option<Pulse>; 2],
}

impl Presented {
    pub fn new(scene: &Scene) -> Self {
        Self {
            signs: scene.experiment.signs.iter().map(|sign| !sign.is_hidden).collect(),
            models: scene.models.iter().map(|model| !model.hidden).collect(),
            sounds: vec![None; scene.experiment.sounds.len()],
            pulses: Default::default(),
        }
    }

    pub fn add(&mut self, stimulus: Stimulus, time_s: f32) {
        match stimulus {
            Stimulus::Show(display) | Stimulus::Hide(display) => {
                let is_shown = match display {
                    Display::Sign(index) => &mut self.signs[index],
                    Display::Model(index) => &mut self.models[index],
                };
                *is_shown = matches!(stimulus, Stimulus::Show(_));
            }
            Stimulus::Play(sound) => self.sounds[sound] = Some(time_s),
            Stimulus::Pulse { hands, for_s, strength } => {
                for hand in (0..2).filter(|&hand| hands.has(hand)) {
                    self.pulses[hand] = Some(Pulse { from_s: time_s, for_s, strength });
                }
            }
            Stimulus::Mark(_) => {}
        }
    }

    pub fn shows(&self, display: Display) -> bool {
        match display {
            Display::Sign(index) => self.signs[index],
            Display::Model(index) => self.models[index],
        }
    }
}

impl Snapshot {
    /// Its strength in each hand. One that began in the last `frame_s` is felt even if that frame has outlasted it.
    pub fn pulses(&self, frame_s: f32) -> [Option<f32>; 2] {
        let is_felt = |pulse: &Pulse| !self.is_held && self.now_s() - pulse.from_s < pulse.for_s.max(frame_s + TICK_S);
        self.presented.pulses.map(|pulse| pulse.filter(is_felt).map(|pulse| pulse.strength))
    }

    pub fn shows_sign(&self, index: usize) -> bool {
        let wearer_is_away = matches!(self.scene.experiment.signs[index].mount, Mount::Worn { agent, .. } if !self.agents[agent].is_present);
        self.presented.signs[index] && !wearer_is_away
    }

    /// Takes a sign that faces +Z to where it is, whether it is shown or not.
    pub fn sign_matrix(&self, index: usize, head: &Pose) -> Mat4 {
        let worn = |agent: usize, is_on_back: bool| {
            let (agent, side) = (&self.agents[agent], if is_on_back { -1.0 } else { 1.0 });
            let middle =
                at_height(agent.place.point(Vec2::Y * side * WORN_FROM_MIDDLE_M), eyes(agent).y - WORN_BELOW_EYES_M);
            let heading_rad = base::space::heading(agent.place.forward() * side);
            Some(Mat4::from_rotation_translation(Quat::from_rotation_y(heading_rad), middle))
        };
        self.scene.experiment.signs[index].mount.matrix(Some(head), worn).unwrap_or_default()
    }
}
